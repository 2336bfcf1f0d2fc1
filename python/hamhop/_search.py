"""Questions about what is near some queries."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _convert, _native
from ._base import Base
from ._convert import Progress, radius, working
from ._results import Best, Pairs

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class SearchQuestions(Base):
    def near(
        self,
        queries: Any,
        k: int | str = 1,
        *,
        threads: int | None = None,
        progress: Progress = False,
    ) -> Pairs:
        """Each query (`a`) with each item within `k` (`b`), in query order and nearest first."""
        column = self._queries(queries)
        a, b, distance = working(threads, progress, functools.partial(self._search(k).near, column))
        return Pairs(a, b, distance, (len(column), len(self)), symmetric=False)

    def best(
        self,
        queries: Any,
        k: int | str = 1,
        *,
        ids: Iterable[Any] | None = None,
        threads: int | None = None,
        progress: Progress = False,
    ) -> Best:
        """The nearest item within `k` of each query.

        Args:
            ids: What each item stands for, such as its sample. An item that is listed under
                different ids names none of them, and is ambiguous.
        """
        names = (
            None
            if ids is None
            else _native.Items.from_list(_convert.keys(ids, "ids"), "text", None)
        )
        call = functools.partial(self._search(k).best, self._queries(queries), names)
        return Best(*working(threads, progress, call))

    def count_near(
        self,
        queries: Any,
        k: int | str = 1,
        *,
        threads: int | None = None,
        progress: Progress = False,
    ) -> NDArray[np.int64]:
        """For each query, the number of distinct items at distance 1 to `k`."""
        column = self._queries(queries)
        return working(threads, progress, functools.partial(self._search(k).count, column))[0]

    def _search(self, k: int | str) -> _native.Search:
        return _native.Search(self._native, radius(k))
