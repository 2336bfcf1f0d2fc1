"""The index, and the questions that take one call."""

from __future__ import annotations

import functools
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

from . import _convert, _native
from ._convert import whole, working
from ._games import GameQuestions, Reveal
from ._join import JoinQuestions
from ._ladders import Rules
from ._results import Hint
from ._search import SearchQuestions

if TYPE_CHECKING:
    from typing_extensions import Unpack

Kind = Literal["text", "hex", "int"]
Unit = Literal["letter", "jamo"]


class Index(GameQuestions, SearchQuestions, JoinQuestions):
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
        kind: Kind | None = None,
        width: int | None = None,
        case_sensitive: bool = False,
        unit: Unit = "letter",
        scores: Iterable[float] | None = None,
        threads: int | None = None,
    ) -> None:
        found = _convert.values(items, "items")
        self._rows = getattr(found, "ndim", 1) == 2
        column = _convert.items(found, kind, None if width is None else whole(width, "width", 1))
        spelling = _convert.spelling(case_sensitive, unit)
        make = functools.partial(_native.Index, column, spelling, _convert.scores(scores))
        self._native = working(threads, False, make)
        self._options = {"kind": kind, "case_sensitive": case_sensitive, "unit": unit}

    @classmethod
    def english(cls, length: int | None = None) -> Index:
        """The built-in English words, or those of one `length`. Familiar words score higher.

        Rude words are not among its items. Ladders and hints accept them when they are typed.
        """
        lengths = (0, sys.maxsize) if length is None else (whole(length, "length"),) * 2
        return cls._english(*lengths)

    @classmethod
    def _english(cls, shortest: int, longest: int) -> Index:
        index = cls([])
        index._native = _native.Index.english(shortest, longest)
        return index

    def __repr__(self) -> str:
        width = self._native.width
        return f"<Index of {len(self)} {f'codes of {width} bits' if width else 'texts'}>"

    def items(self) -> list[Any]:
        """The items by position, with `None` for a missing one. Codes are as in a ladder."""
        texts = self._native.items()
        return (
            [text and self._read([text])[0] for text in texts] if self._native.width else [*texts]
        )

    def __getstate__(self) -> dict[str, Any]:
        """Plain values only, so that any later release can rebuild the index from them."""
        options = {**self._options, "width": self._native.width, "scores": self._native.scores()}
        if self._native.width is None:
            options["kind"] = "text"
        elif options["kind"] != "hex":
            options["kind"] = "int"
        tiers = self._native.tiers()
        return {
            # The first release would open an index that has tiers, and silently lose them.
            "version": 1 if tiers is None else 2,
            "items": self.items(),
            "options": options,
            "familiar": _native.COMMON if self._native.is_english() else None,
            "tiers": tiers,
            "rows": self._rows,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] not in (1, 2):
            raise ValueError("this index was pickled by a newer hamhop")
        Index.__init__(self, state["items"], **state["options"])
        self._rows = state["rows"]
        if state["familiar"] is not None:
            self._native = self._native.as_english(state.get("tiers"))


def ladder(
    start: str,
    target: str,
    words: Iterable[Any] | None = None,
    *,
    via: Iterable[Any] | None = None,
    **rules: Unpack[Rules],
) -> list[Any] | None:
    """A shortest ladder through `words`, or through the built-in English list, or `None`.

    The keywords are those of `Index.ladder`. For many ladders on one list, make an `Index`.

    >>> ladder("hit", "cog", ["hot", "dot", "dog", "lot", "log", "cog"])
    ['hit', 'hot', 'dot', 'dog', 'cog']
    """
    return _index_for(target, words, rules).ladder(start, target, via=via, **rules)


def hint(
    played: Iterable[str],
    target: str,
    words: Iterable[Any] | None = None,
    *,
    reveal: Reveal | None = None,
    **rules: Unpack[Rules],
) -> Hint:
    """`Index.hint` for a game with `words`, or with the built-in English list.

    >>> hint(["cold", "cord"], "warm", reveal="position")
    Hint(taken=1, left=3, par=4, lost=[], position=1, letter=None, word=None)
    """
    return _index_for(target, words, rules).hint(played, target, reveal=reveal, **rules)


def _index_for(target: str, words: Iterable[Any] | None, rules: Rules) -> Index:
    if words is not None:
        return Index(words)
    return _english(*_native.ladder_lengths(str(target), bool(rules.get("resize"))))


_english = functools.lru_cache(maxsize=32)(Index._english)


def distance(
    a: Any,
    b: Any,
    *,
    kind: Kind | None = None,
    width: int | None = None,
    case_sensitive: bool = False,
    unit: Unit = "letter",
) -> int:
    """The number of positions in which two items differ. The keywords are those of `Index`.

    >>> distance("cold", "cord"), distance(0b0111, 0b1011), distance("0f", "ff", kind="hex")
    (1, 2, 4)

    Raises:
        ValueError: If their lengths differ.
    """
    found = _convert.values([a, b], "items")
    items = _convert.items(found, kind, None if width is None else whole(width, "width", 1))
    return _native.distance(items, _convert.spelling(case_sensitive, unit))
