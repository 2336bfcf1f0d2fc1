import numpy as np
import pytest
from hamhop import next_within, prev_within


def scan(x, k):
    return next(y for y in range(x + 1, 2 * x + 2) if (x ^ y).bit_count() <= k)


def test_integers_and_lists_of_any_size():
    assert next_within(7) == next_within(np.int8(7)) == 11
    assert next_within(2**200 - 1) == 2**200 - 1 + 2**199
    assert next_within(range(200), k=3) == [scan(x, 3) for x in range(200)]
    assert prev_within([8, 0]) == [4, None]


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", ">u4", "i4", "u8", "i8"])
def test_arrays_keep_their_shape_and_type(dtype):
    numbers = np.arange(120, dtype=dtype).reshape(10, 12)[::2, ::3]
    answers = next_within(numbers)
    assert answers.tolist() == [[scan(x, 2) for x in row] for row in numbers.tolist()]
    assert answers.dtype == numbers.dtype.newbyteorder("=")
    assert next_within(np.array([], dtype)).shape == (0,)


@pytest.mark.parametrize("dtype", ["u1", "i1", "u8", "i8"])
def test_overflow_raises_instead_of_wrapping(dtype):
    with pytest.raises(OverflowError, match="position 1"):
        next_within(np.array([1, np.iinfo(dtype).max], dtype))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: next_within(-1), ValueError, "negative"),
        (lambda: next_within([1, -1]), ValueError, "position 1"),
        (lambda: next_within(np.array([1, 2, -1])), ValueError, "position 2"),
        (lambda: next_within([1, 2.5]), TypeError, "position 1"),
        (lambda: next_within(np.array([1.0])), TypeError, "position 0"),
        (lambda: next_within(np.ma.array([2, 7], mask=[0, 1])), TypeError, "position 1"),
        (lambda: next_within("7"), TypeError, "integer"),
        (lambda: next_within(7, k=0), ValueError, "k must"),
        (lambda: prev_within(np.array([1, 0])), ValueError, "position 1"),
    ],
)
def test_bad_numbers(call, error, message):
    with pytest.raises(error, match=message):
        call()
