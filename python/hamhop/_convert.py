"""Python arguments as the native module takes them.

numpy is imported where it is used, so that the `hamhop` command starts without it.
"""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from . import _native

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

T = TypeVar("T")
Progress = bool | Callable[[float], object]
Work = tuple[int, Callable[[float], object] | None]


def whole(value: Any, name: str, least: int = 0, most: int = 2**32 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def radius(k: int | str) -> str:
    return k if isinstance(k, str) else str(whole(k, "k"))


def choice(value: str, name: str, first: str, second: str) -> bool:
    """Whether `value` is the second of its two choices."""
    if value not in (first, second):
        raise ValueError(f"{name} must be {first!r} or {second!r}, not {value!r}")
    return value == second


def spelling(case_sensitive: bool, unit: str) -> _native.Spelling:
    return bool(case_sensitive), choice(unit, "unit", "letter", "jamo")


def working(threads: int | None, progress: Progress, call: Callable[[Work], T]) -> T:
    """The result of `call` with these settings. Progress that was shown is shown to end."""
    count = 0 if threads is None else whole(threads, "threads", 1, 1024)
    if not progress:
        return call((count, None))
    if callable(progress):
        result = call((count, progress))
        progress(1.0)
        return result
    try:
        return working(threads, lambda done: print(f"\r{done:4.0%}", end="", file=sys.stderr), call)
    finally:
        print(file=sys.stderr)


def values(column: Any, name: str) -> list[Any] | NDArray[Any]:
    """A column as a numeric array if that loses nothing, and otherwise as a list."""
    if isinstance(column, list):
        is_rows = bool(column) and all(getattr(row, "ndim", 0) == 1 for row in column)
        return values(sys.modules["numpy"].stack(column), name) if is_rows else column
    if isinstance(column, str | bytes) or not isinstance(column, Iterable):
        raise TypeError(f"{name} must be a list, an array or a column, not {type(column).__name__}")
    if not hasattr(column, "__array__"):
        return list(column)

    import numpy as np

    # Through numpy, the nulls of an Arrow dictionary would become its last value.
    if hasattr(column, "to_pylist") and getattr(column, "null_count", None):
        return list(column.to_pylist())
    # polars would pad its strings into a numpy array only for them to be taken out again.
    if hasattr(column, "to_list") and str(getattr(column, "dtype", "")) == "String":
        return list(column.to_list())
    array = np.asarray(column)
    if array.ndim != 1 and not (array.ndim == 2 and array.dtype == np.uint8):
        raise ValueError(f"{name} must be one column, or rows of uint8, not of shape {array.shape}")
    # Integers with missing values would come through numpy as rounded floats, or unmasked.
    if array.dtype.kind == "f" or isinstance(column, np.ma.MaskedArray):
        exact = (name for name in ("to_pylist", "to_list", "tolist") if hasattr(column, name))
        return list(getattr(column, next(exact, "__iter__"))())
    return array if array.dtype.kind in "iu" else array.tolist()


def items(found: list[Any] | NDArray[Any], kind: str | None, width: int | None) -> _native.Items:
    """The items of a new index."""
    if isinstance(found, list):
        return _native.Items.from_list(found, kind, width)
    if found.ndim == 2 and width not in (None, 8 * found.shape[1]):
        raise ValueError(f"rows of {found.shape[1]} bytes do not have a width of {width} bits")
    if found.ndim == 1 and (kind not in (None, "int") or width not in (None, 64)):
        return _native.Items.from_list(found.tolist(), kind, width)
    return _codes(found)


def queries(column: Any, index: _native.Index, rows: bool, name: str = "queries") -> _native.Items:
    """Items of the kind that `index` holds. A lone string, integer or row is a column of one.

    An array of uint8 is one row only if the index was made of `rows`.
    """
    lone = isinstance(column, str | bytes) or not isinstance(column, Iterable)
    found = [column] if lone else values(column, name)
    if isinstance(found, list):
        return index.queries(found)
    if found.ndim == 1 and found.dtype == "u1" and rows:
        return _codes(found[None])
    if found.ndim == 1 and index.width != 64:
        return index.queries(found.tolist())
    return _codes(found)


def _codes(array: NDArray[Any]) -> _native.Items:
    import numpy as np

    if array.ndim == 2:
        return _native.Items.from_bytes(np.ascontiguousarray(array))
    if array.itemsize < 8 and (array < 0).any():
        raise ValueError(
            f"the item at position {(array < 0).argmax()} is a negative {array.dtype}; "
            "view the array as unsigned, or give its width"
        )
    return _native.Items.from_words(np.require(array, np.uint64, "A"))


def counts(column: Any, index: _native.Index) -> NDArray[np.uint64] | None:
    import numpy as np

    if column is None:
        return None
    found = values(column, "counts")
    if not isinstance(found, list) and found.ndim == 1 and not (found < 0).any():
        return found.astype(np.uint64)
    if any(map(_is_missing, found)):
        # A missing item needs no count.
        absent = {at for at, item in enumerate(index.items()) if item is None}
        found = [0 if at in absent else n for at, n in enumerate(found)]
    exact = (int(n) if isinstance(n, float) and n.is_integer() else n for n in found)
    checked = (whole(n, f"the count at position {at}", 0, 2**64 - 1) for at, n in enumerate(exact))
    return np.fromiter(checked, np.uint64)


def scores(column: Any) -> NDArray[np.float64] | None:
    if column is None:
        return None

    import numpy as np

    array = np.array(values(column, "scores"), np.float64)
    if array.ndim != 1:
        raise ValueError(f"scores must be one column, not of shape {array.shape}")
    return array


def groups(column: Any) -> _native.Groups | None:
    """The groups of a column of keys, of tuples of keys, or of a table of them."""
    return None if column is None else _native.Groups(key_columns(column))


def key_columns(table: Any) -> list[list[Any]]:
    if len(getattr(table, "shape", ())) == 2:
        return [keys(column, "groups") for column in _columns(table)]
    found = values(table, "groups")
    if isinstance(found, list) and found and isinstance(found[0], tuple):
        width = len(found[0])
        rows = (row if isinstance(row, tuple) else (row,) * width for row in found)
        return [keys(list(column), "groups") for column in zip(*rows, strict=True)]
    return [keys(found, "groups")]


def _columns(table: Any) -> Iterable[Any]:
    """The columns of a frame or a 2-D array. They go by position, as names may repeat."""
    if hasattr(table, "iloc"):
        return (table.iloc[:, at] for at in range(table.shape[1]))
    if hasattr(table, "get_columns"):
        return list(table.get_columns())
    return list(table.columns if hasattr(table, "columns") else table.T)


def keys(column: Any, name: str) -> list[Any]:
    """A column of any values as a file would write them, with `None` for a missing one."""
    found = values(column, name)
    cells = found if isinstance(found, list) else found.tolist()
    texts = {cell: _key(cell) for cell in dict.fromkeys(cells)}
    return list(map(texts.__getitem__, cells))


def _key(value: object) -> str | None:
    if isinstance(value, str):
        return value
    if _is_missing(value):
        return None
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _is_missing(value: object) -> bool:
    return value is None or type(value).__name__ == "NAType" or value != value
