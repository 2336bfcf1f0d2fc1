//! The next and previous number, for one number or an array.

use hamhop::{BigUint, Number};
use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::prelude::*;

/// The answer for `x`, going `up` or down.
#[pyfunction]
pub fn step_number(x: BigUint, k: u32, up: bool) -> Option<BigUint> {
    if up { x.next_within(k) } else { x.prev_within(k) }
}

/// Fills `answers` from `numbers`, which are flat arrays of one unsigned type. Returns the position
/// of the first number without an answer, if there is one.
#[pyfunction]
pub fn step_array(
    numbers: &Bound<PyAny>,
    answers: &Bound<PyAny>,
    k: u32,
    up: bool,
) -> PyResult<Option<usize>> {
    match numbers.getattr("itemsize")?.extract()? {
        1 => step_each::<u8>(numbers.cast()?, answers.cast()?, k, up),
        2 => step_each::<u16>(numbers.cast()?, answers.cast()?, k, up),
        4 => step_each::<u32>(numbers.cast()?, answers.cast()?, k, up),
        _ => step_each::<u64>(numbers.cast()?, answers.cast()?, k, up),
    }
}

fn step_each<N: Number + Element + Copy>(
    numbers: &Bound<PyArray1<N>>,
    answers: &Bound<PyArray1<N>>,
    k: u32,
    up: bool,
) -> PyResult<Option<usize>> {
    let (py, numbers, mut answers) =
        (numbers.py(), numbers.try_readonly()?, answers.try_readwrite()?);
    let (numbers, answers) = (numbers.as_slice()?, answers.as_slice_mut()?);
    let step = if up { hamhop::next_within_slice } else { hamhop::prev_within_slice };
    Ok(py.detach(|| step(numbers, k, answers)).err())
}
