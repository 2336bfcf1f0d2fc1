"""Questions about ladders."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypedDict

from . import _native
from ._base import Base
from ._convert import Progress, whole, working
from ._results import Ladders

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack


class Rules(TypedDict, total=False):
    """The keywords that every ladder question takes. See `Index.ladder`."""

    k: int
    resize: bool
    avoid: Iterable[Any]
    common: bool
    min_score: float | None
    uphill: bool


class LadderQuestions(Base):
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
        found = _native.ladder(
            self._native, [start, target], self._rules(**rules) if rules else None
        )
        return found and self._read(found)

    def ladders(self, start: Any, target: Any, **rules: Unpack[Rules]) -> Ladders | None:
        """Every shortest ladder, or `None`. The keywords are those of `ladder`."""
        found = _native.ladders(self._native, [start, target], self._rules(**rules))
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
        froms = self._queries(starts, "starts")
        tos = self._queries(targets, "targets")
        return working(
            threads,
            progress,
            functools.partial(_native.steps, self._native, froms, tos, self._rules(**rules)),
        )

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
        found = working(threads, progress, functools.partial(_native.puzzles, self._native, wish))
        return [self._read(puzzle.best()) for puzzle in found]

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
        banned = None if avoid is None else self._queries(avoid, "avoid")
        return (
            whole(k, "k"),
            bool(resize),
            bool(uphill),
            self._familiar if common else min_score,
            banned,
        )
