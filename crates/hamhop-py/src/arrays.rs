//! numpy arrays, in and out.

use numpy::{Element, IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::error::raise;

pub type Integers<'py> = Bound<'py, PyArray1<i64>>;

/// A copy of an array. Other threads may change the array once the GIL is released.
pub fn copied<T: Element + Copy>(array: &PyReadonlyArray1<T>) -> PyResult<Vec<T>> {
    let (array, mut copy) = (array.as_array(), Vec::new());
    hamhop::reserve(&mut copy, array.len()).map_err(raise)?;
    match array.as_slice() {
        Some(values) => copy.extend_from_slice(values),
        None => copy.extend(array),
    }
    Ok(copy)
}

/// The same for an argument that may be `None`.
pub fn column<T: Element + Copy>(array: &Bound<PyAny>) -> PyResult<Option<Vec<T>>> {
    array.extract::<Option<PyReadonlyArray1<T>>>()?.as_ref().map(copied).transpose()
}

/// An array with -1 for each `None`.
pub fn integers(
    py: Python<'_>,
    values: impl ExactSizeIterator<Item = Option<impl TryInto<i64>>>,
) -> PyResult<Integers<'_>> {
    let mut all = Vec::new();
    hamhop::reserve(&mut all, values.len()).map_err(raise)?;
    all.extend(values.map(|value| value.and_then(|value| value.try_into().ok()).unwrap_or(-1)));
    Ok(all.into_pyarray(py))
}
