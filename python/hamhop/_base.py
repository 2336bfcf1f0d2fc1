"""What every kind of question needs from an index."""

from __future__ import annotations

from typing import Any

from . import _convert
from ._native import Index, Items


class Base:
    _native: Index
    _options: dict[str, Any]
    _rows: bool
    """Whether the items were rows of bytes."""

    def __len__(self) -> int:
        return len(self._native)

    def _queries(self, column: Any, name: str = "queries") -> Items:
        return _convert.queries(column, self._native, self._rows, name)

    def _read(self, ladder: list[str]) -> list[Any]:
        """Ladders come as text, with codes in hex. Codes that were integers become so again."""
        if self._native.width is None or self._options["kind"] == "hex":
            return ladder
        return [int(code, 16) for code in ladder]
