"""The index, and the one-call ladder."""

from __future__ import annotations

import functools
import math
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from . import _convert, _native
from ._convert import Progress, choice, radius, whole, working
from ._results import Best, Ladders, Pairs

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

Method = Literal["components", "directional"]


class Rules(TypedDict, total=False):
    """The keywords that every ladder question takes. See `Index.ladder`."""

    k: int
    resize: bool
    avoid: Iterable[Any]
    common: bool
    min_score: float | None
    uphill: bool


class Index:
    """A list of items, ready for any question about their neighbours at any distance.

    `items` is a list, a numpy array, or a pandas, polars or Arrow column. Strings are compared by
    letter, and integers and rows of a uint8 array by bit. Missing values and empty strings keep
    their positions and match nothing. Items of different lengths are never neighbours.

    Args:
        kind: "hex" or "int" to read strings as codes, or "text" for letters that look like hashes.
        width: The bits in a code. Integers have 64 by default; negative ones are two's complement.
        case_sensitive: Whether capitals differ from small letters.
        unit: "jamo" makes each Hangul syllable three positions.
        scores: A number for each item. Among equally short ladders, the highest total wins.

    Wherever `k` appears it is the most positions that may differ; for pairs, queries and clusters
    it may be a share of the length, such as "15%". `threads` limits the cores used. `progress` is
    True to print the share done, or a function to call with it, from 0 to 1.
    """

    def __init__(
        self,
        items: Iterable[Any],
        *,
        kind: Literal["text", "hex", "int"] | None = None,
        width: int | None = None,
        case_sensitive: bool = False,
        unit: Literal["letter", "jamo"] = "letter",
        scores: Iterable[float] | None = None,
        threads: int | None = None,
    ) -> None:
        found = _convert.values(items, "items")
        self._rows = getattr(found, "ndim", 1) == 2
        column = _convert.items(found, kind, None if width is None else whole(width, "width", 1))
        spelling = (bool(case_sensitive), choice(unit, "unit", "letter", "jamo"))
        make = functools.partial(_native.Index, column, *spelling, _convert.scores(scores))
        self._native: _native.Index = working(threads, False, make)
        self._options = {"kind": kind, "case_sensitive": case_sensitive, "unit": unit}
        self._familiar: float | None = None

    @classmethod
    def english(cls, length: int | None = None) -> Index:
        """The built-in English words, or those of one `length`. Familiar words score higher."""
        index = cls([])
        lengths = (0, sys.maxsize) if length is None else (whole(length, "length"),) * 2
        index._native, index._familiar = _native.Index.english(*lengths), _native.COMMON
        return index

    def __len__(self) -> int:
        return len(self._native)

    def __repr__(self) -> str:
        width = self._native.width
        return f"<Index of {len(self)} {f'codes of {width} bits' if width else 'texts'}>"

    def items(self) -> list[Any]:
        """The items by position, with `None` for a missing one. Codes are as in a ladder."""
        texts = self._native.items()
        return (
            [text and self._read([text])[0] for text in texts] if self._native.width else [*texts]
        )

    def pairs(
        self,
        k: int | str = 1,
        *,
        groups: Iterable[Any] | None = None,
        unique: bool = False,
        threads: int | None = None,
        progress: Progress = False,
    ) -> Pairs:
        """Each pair of items within `k`, once. Their order is fixed, but not always sorted.

        Args:
            groups: A value for each item, or a table of several. Only equal groups are compared.
            unique: Whether to keep only the first of each set of equal items.

        Raises:
            MemoryError: If the pairs do not fit. See `pair_batches` and `count_pairs`.
        """
        call = functools.partial(self._native.pairs, self._within(k, groups, unique))
        return self._pairs(working(threads, progress, call))

    def pair_batches(
        self,
        k: int | str = 1,
        *,
        size: int = 1_000_000,
        groups: Iterable[Any] | None = None,
        unique: bool = False,
        threads: int | None = None,
    ) -> Iterator[Pairs]:
        """The same as `pairs`, `size` at a time, in memory that does not grow with their number."""
        within, size = self._within(k, groups, unique), whole(size, "size", 1)
        batches = working(
            threads, False, lambda work: self._native.pair_batches(within, size, work[0])
        )
        return map(self._pairs, batches)

    def count_pairs(
        self,
        k: int | str = 1,
        *,
        groups: Iterable[Any] | None = None,
        unique: bool = False,
        threads: int | None = None,
        progress: Progress = False,
    ) -> int:
        """The number of `pairs`, none of which is kept."""
        call = functools.partial(self._native.count_pairs, self._within(k, groups, unique))
        return working(threads, progress, call)

    def clusters(
        self,
        k: int | str = 1,
        *,
        method: Method = "components",
        counts: Iterable[int] | None = None,
        groups: Iterable[Any] | None = None,
        labels: Literal["numbers", "representatives"] = "numbers",
        threads: int | None = None,
        progress: Progress = False,
    ) -> NDArray[np.int64]:
        """A label for each item, or -1 for a missing one.

        Args:
            method: "components" joins any chain of neighbours. "directional" is the rule of
                UMI-tools: a absorbs a neighbour b when count(a) >= 2 count(b) - 1.
            counts: How often each item was seen; once by default. Equal items add up.
            groups: As for `pairs`.
            labels: "numbers" counts clusters from 0 by first appearance. "representatives" gives
                the position of the cluster's item with the highest count; ties go by sorted order.
        """
        call = functools.partial(
            self._native.clusters,
            self._within(k, groups, unique=False),
            choice(method, "method", "components", "directional"),
            _convert.counts(counts, self._native),
            choice(labels, "labels", "numbers", "representatives"),
        )
        return working(threads, progress, call)

    def near(
        self,
        queries: Any,
        k: int | str = 1,
        *,
        threads: int | None = None,
        progress: Progress = False,
    ) -> Pairs:
        """Each query (`a`) with each item within `k` (`b`), in query order and nearest first."""
        column = _convert.queries(queries, self._native, self._rows)
        a, b, distance = working(
            threads, progress, functools.partial(self._native.near, column, radius(k))
        )
        return Pairs(a, b, distance, (len(column), len(self)), symmetric=False)

    def best(
        self,
        queries: Any,
        k: int | str = 1,
        *,
        threads: int | None = None,
        progress: Progress = False,
    ) -> Best:
        """The nearest item within `k` of each query."""
        call = functools.partial(
            self._native.best, _convert.queries(queries, self._native, self._rows), radius(k)
        )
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
        column = _convert.queries(queries, self._native, self._rows)
        return working(
            threads, progress, functools.partial(self._native.count_near, column, radius(k))
        )

    def ladder(self, start: Any, target: Any, **rules: Unpack[Rules]) -> list[Any] | None:
        """A shortest ladder with both ends, or `None`. The start need not be listed.

        Keyword Args:
            k: The most positions that one step may change; 1 by default.
            resize: Whether a step may instead add or remove one letter.
            avoid: Items that the ladder may not use.
            common: Whether to use only familiar words of the English list.
            min_score: Leaves out the items with a lower score.
            uphill: Whether each step must raise the score.
        """
        found = self._native.ladder([start, target], self._rules(**rules) if rules else None)
        return found and self._read(found)

    def ladders(self, start: Any, target: Any, **rules: Unpack[Rules]) -> Ladders | None:
        """Every shortest ladder, or `None`. The keywords are those of `ladder`."""
        found = self._native.ladders([start, target], self._rules(**rules))
        return None if found is None else Ladders(found, self._read)

    def steps(
        self,
        starts: Any,
        targets: Any,
        *,
        threads: int | None = None,
        progress: Progress = False,
        **rules: Unpack[Rules],
    ) -> NDArray[np.int64]:
        """The steps from each start to its target, or -1 where there is no ladder."""
        froms = _convert.queries(starts, self._native, self._rows, "starts")
        tos = _convert.queries(targets, self._native, self._rows, "targets")
        return working(
            threads,
            progress,
            functools.partial(self._native.steps, froms, tos, self._rules(**rules)),
        )

    def stats(
        self,
        k: int = 1,
        *,
        diameter: bool = False,
        threads: int | None = None,
        progress: Progress = False,
    ) -> dict[str, Any]:
        """Counts for the graph of distinct items and their neighbours.

        The keys are items, edges, components, largest_component, isolated, max_degree and
        degree_histogram. `diameter` adds diameter and longest_ladder.
        """
        k = whole(k, "k")
        stats = working(threads, progress, functools.partial(self._native.stats, k))
        if diameter:
            longest = working(threads, progress, functools.partial(self._native.longest_ladders, k))
            stats["diameter"] = longest.steps() if longest else 0
            stats["longest_ladder"] = self._read(longest.best()) if longest else []
        return stats

    def puzzles(
        self,
        n: int = 1,
        *,
        length: int | None = None,
        steps: int | None = None,
        unique: bool = False,
        min_score: float | None = None,
        seed: int = 0,
        threads: int | None = None,
        progress: Progress = False,
    ) -> list[list[Any]]:
        """`n` puzzles, each as a shortest solution from its start to its target.

        Args:
            steps: The steps in the solution; 4 to 6 by default.
            unique: Whether each must have only one shortest solution.
            min_score: The lowest score on the solution; for English, that of familiar words.

        Raises:
            ValueError: If the list does not have such puzzles. It says what is possible.
        """
        wish = (
            whole(n, "n"),
            None if length is None else whole(length, "length", 1),
            None if steps is None else whole(steps, "steps", 1),
            bool(unique),
            self._familiar if min_score is None else min_score,
            whole(seed, "seed", 0, 2**64 - 1),
        )
        found = working(threads, progress, functools.partial(self._native.puzzles, wish))
        return [self._read(puzzle.best()) for puzzle in found]

    def __getstate__(self) -> dict[str, Any]:
        """Plain values only, so that any later release can rebuild the index from them."""
        options = {**self._options, "width": self._native.width, "scores": self._native.scores()}
        if self._native.width is None:
            options["kind"] = "text"
        elif options["kind"] != "hex":
            options["kind"] = "int"
        return {
            "version": 1,
            "items": self.items(),
            "options": options,
            "familiar": self._familiar,
            "rows": self._rows,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] != 1:
            raise ValueError("this index was pickled by a newer hamhop")
        Index.__init__(self, state["items"], **state["options"])
        self._familiar, self._rows = state["familiar"], state["rows"]

    def _pairs(self, arrays: _native.Arrays) -> Pairs:
        return Pairs(arrays[0], arrays[1], arrays[2], (len(self), len(self)), symmetric=True)

    def _within(self, k: int | str, groups: Iterable[Any] | None, unique: bool) -> _native.Within:
        return radius(k), _convert.groups(groups), bool(unique)

    def _rules(
        self,
        k: int = 1,
        resize: bool = False,
        avoid: Iterable[Any] | None = None,
        common: bool = False,
        min_score: float | None = None,
        uphill: bool = False,
        **others: object,
    ) -> _native.Rules:
        if others:
            raise TypeError(f"{min(others)!r} is not a rule of ladders; item options go to Index")
        if common and (self._familiar is None or min_score is not None):
            raise ValueError("common is for the English list, and takes the place of min_score")
        if min_score is not None and math.isnan(min_score):
            raise ValueError("min_score is not a number")
        banned = (
            None if avoid is None else _convert.queries(avoid, self._native, self._rows, "avoid")
        )
        return (
            whole(k, "k"),
            bool(resize),
            bool(uphill),
            self._familiar if common else min_score,
            banned,
        )

    def _read(self, ladder: list[str]) -> list[Any]:
        """Ladders come as text, with codes in hex. Codes that were integers become so again."""
        if self._native.width is None or self._options["kind"] == "hex":
            return ladder
        return [int(code, 16) for code in ladder]


def ladder(
    start: str, target: str, words: Iterable[Any] | None = None, **rules: Unpack[Rules]
) -> list[Any] | None:
    """A shortest ladder through `words`, or through the built-in English list, or `None`.

    The keywords are those of `Index.ladder`. For many ladders on one list, make an `Index`.

    >>> ladder("hit", "cog", ["hot", "dot", "dog", "lot", "log", "cog"])
    ['hit', 'hot', 'dot', 'dog', 'cog']
    """
    if words is not None:
        return Index(words).ladder(start, target, **rules)
    one_length = isinstance(target, str) and not rules.get("resize")
    return _english(len(target.strip()) if one_length else None).ladder(start, target, **rules)


_english = functools.lru_cache(maxsize=32)(Index.english)
