"""Lists, arrays and the columns of any frame, as lists and numpy arrays.

numpy is imported where it is used, so that the `hamhop` command starts without it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

Values: TypeAlias = "list[Any] | NDArray[Any]"


def values(column: Any, name: str) -> Values:
    """A column as a numeric array if that loses nothing, and otherwise as a list."""
    if isinstance(column, list):
        return column
    if isinstance(column, Mapping):
        raise TypeError(f"{name} must be a column, not a mapping; give its .values() or .keys()")
    if isinstance(column, str | bytes) or not isinstance(column, Iterable):
        raise TypeError(f"{name} must be a list, an array or a column, not {type(column).__name__}")
    if not hasattr(column, "__array__"):
        return list(column)

    import numpy as np

    if cell := re.match(r"\w*(?:list|array)\W.*?\b(uint8|int8|bool)", type_name(column)):
        return _rows_of_bytes(column, cell[1])
    # Through numpy, the nulls of an Arrow dictionary would become its last value, and polars would
    # pad its strings only for them to be taken out again.
    has_nulls = hasattr(column, "to_pylist") and getattr(column, "null_count", None)
    if has_nulls or re.match("string$|binary$|list|array", type_name(column)):
        return _exact(column)
    array = np.asarray(column)
    if array.ndim != 1:
        raise ValueError(f"{name} must be one column, not of shape {array.shape}")
    # Integers with missing values would come through numpy as rounded floats, or unmasked.
    if array.dtype.kind == "f" or isinstance(column, np.ma.MaskedArray):
        return _exact(column)
    return array if array.dtype.kind in "iub" else array.tolist()


def rows(table: Any, name: str, has_tokens: bool) -> Values:
    """The same, but a frame or 2-D array gives its rows: as a matrix if they are bytes or bits."""
    if not is_table(table):
        return values(table, name)

    import numpy as np

    if type(table) is not np.ma.MaskedArray and hasattr(table, "dtype"):
        array = np.asarray(table)
        if is_binary(array) and not has_tokens:
            return array
        if array.dtype.kind in "iuf" and not has_tokens:
            raise ValueError(
                f"{name} of shape {table.shape} must be rows of uint8, int8 or bool, "
                "or else need unit='token'"
            )
        return list(array.tolist())
    found = [values(column, name) for column in columns(table)]
    if not has_tokens and all(map(is_binary, found)) and len({type_name(c) for c in found}) == 1:
        return np.column_stack(found)
    return found[0] if len(found) == 1 else list(zip(*map(listed, found), strict=True))


def is_table(table: Any) -> bool:
    return len(getattr(table, "shape", ())) == 2


def columns(table: Any) -> Iterable[Any]:
    """The columns of a frame or a 2-D array. They go by position, as names may repeat."""
    if hasattr(table, "iloc"):
        return (table.iloc[:, at] for at in range(table.shape[1]))
    if hasattr(table, "get_columns"):
        return list(table.get_columns())
    return list(table.columns if hasattr(table, "columns") else table.T)


def headings(table: Any) -> list[str]:
    """The names of a frame's columns, if it has any that are text."""
    names = getattr(table, "column_names", getattr(table, "columns", ())) if is_table(table) else ()
    return [name for name in names if isinstance(name, str)]


def ordered_like(table: Any, names: list[str]) -> Any:
    """`table` with its columns in the order of `names`, if those are its headings."""
    own = headings(table) if names else []
    if own == names or sorted(own) != sorted(set(names)):
        return table
    return table.select(names) if hasattr(table, "column_names") else table[names]


def listed(found: Values) -> list[Any]:
    return found if isinstance(found, list) else list(found.tolist())


def type_name(column: Any) -> str:
    """The type of the values in a column, in small letters, as its own library names it."""
    kind = getattr(column, "dtype", None)
    return str(getattr(column, "type", "") if kind is None else kind).lower()


def is_binary(array: Any) -> bool:
    """Whether `array` is a numpy array of bytes or bits."""
    return hasattr(array, "flags") and getattr(array.dtype, "char", "") in ("B", "b", "?")


def is_missing(value: object) -> bool:
    if isinstance(value, float):
        return value != value
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def _exact(column: Any) -> list[Any]:
    exact = (name for name in ("to_pylist", "to_list", "tolist") if hasattr(column, name))
    return list(getattr(column, next(exact, "__iter__"))())


def _rows_of_bytes(column: Any, cell: str) -> Values:
    """A column whose values are lists of the type `cell`, which must not be lost on the way."""
    import numpy as np

    array = np.asarray(column)
    if array.dtype == cell:
        return array
    if array.dtype == object and all(getattr(row, "dtype", None) == cell for row in array):
        return list(array)
    return [None if is_missing(row) else np.array(row, cell) for row in _exact(column)]
