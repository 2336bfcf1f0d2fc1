"""What every kind of question needs from an index."""

from __future__ import annotations

import base64
from typing import Any

from . import _items
from ._native import Index, Items


class Base:
    _native: Index
    _options: dict[str, Any]
    """The keywords of `Index`, and what the items have shown of them."""

    def __len__(self) -> int:
        return len(self._native)

    def _queries(self, column: Any, name: str = "queries") -> Items:
        return _items.queries(column, self._native.format, self._options, name)

    def _read(self, ladder: list[str]) -> list[Any]:
        """Ladders come as text, with codes in hex. Codes become what they were."""
        width, kind = self._native.width, self._options["kind"]
        if width is None or kind == "hex":
            return ladder
        if kind == "base64":
            rows = (int(code, 16).to_bytes((width + 7) // 8, "big") for code in ladder)
            return [base64.b64encode(row).decode() for row in rows]
        return [int(code, 16) for code in ladder]
