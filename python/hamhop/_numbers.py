"""The next and previous number that differs in at most k bits."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar, overload

from . import _native
from ._columns import values
from ._convert import whole

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Integer = TypeVar("Integer", bound=np.integer[Any])


class Overflow(OverflowError, ValueError):
    """An answer does not fit in the type of its array."""


@overload
def next_within(x: int, k: int = 2) -> int: ...
@overload
def next_within(x: NDArray[Integer], k: int = 2) -> NDArray[Integer]: ...
@overload
def next_within(x: list[int], k: int = 2) -> list[int]: ...
def next_within(x: Any, k: int = 2) -> Any:
    """The smallest number above `x` that differs from it in at most `k` bits.

    `x` is an integer of any size, a list of them, or an array. An array keeps its shape and type,
    and an answer that does not fit raises `OverflowError`.

    >>> next_within([2, 7])
    [3, 11]
    """
    return _step(x, k, up=True)


@overload
def prev_within(x: int, k: int = 2) -> int | None: ...
@overload
def prev_within(x: NDArray[Integer], k: int = 2) -> NDArray[Integer]: ...
@overload
def prev_within(x: list[int], k: int = 2) -> list[int | None]: ...
def prev_within(x: Any, k: int = 2) -> Any:
    """The largest number below `x` that differs from it in at most `k` bits.

    0 has no answer: that is `None`, or a `ValueError` in an array.

    >>> prev_within([8, 0])
    [4, None]
    """
    return _step(x, k, up=False)


def _step(x: Any, k: int, up: bool) -> Any:
    k = whole(k, "k", 1)
    if isinstance(x, str | bytes) or not isinstance(x, Iterable):
        return _native.step_number(_natural(x, None), k, up)
    if hasattr(x, "__array__"):
        return _step_array(x, k, up)
    return [_native.step_number(_natural(number, at), k, up) for at, number in enumerate(x)]


def _natural(number: Any, position: int | None) -> Any:
    is_integer = hasattr(number, "__index__")
    if is_integer and number >= 0:
        return number
    name = "the number" if position is None else f"the number at position {position}"
    if is_integer:
        raise ValueError(f"{name} is negative; numbers start at 0")
    raise TypeError(f"{name} must be an integer, not {type(number).__name__}")


def _step_array(x: Any, k: int, up: bool) -> NDArray[Any]:
    import numpy as np

    array = np.asarray(x)
    if array.dtype.kind not in "iu" or np.ma.is_masked(x):
        # Python integers of any size pass, and anything else is refused with its position.
        exact = values(x if array.ndim == 1 else np.ma.ravel(x), "numbers")
        return np.array(_step(list(exact), k, up), object).reshape(array.shape)
    numbers = np.require(array, array.dtype.newbyteorder("="), ["C", "A"]).ravel()
    signed = numbers.dtype.kind == "i"
    # An answer has at most one more bit, so only the largest numbers can reach the sign.
    bits = np.bitwise_or.reduce(numbers) if signed else 0
    if bits < 0:
        _natural(bits, int((numbers < 0).argmax()))
    answers = np.empty_like(numbers)
    unsigned = f"u{numbers.itemsize}"
    failed = _native.step_array(numbers.view(unsigned), answers.view(unsigned), k, up)
    if bits >> (8 * numbers.itemsize - 2) and answers.min() < 0:
        failed = int((answers < 0).argmax())
    if failed is not None and up:
        raise Overflow(f"the answer at position {failed} does not fit in {numbers.dtype}")
    if failed is not None:
        raise ValueError(f"the number at position {failed} is 0, and nothing comes before it")
    return answers.reshape(array.shape)
