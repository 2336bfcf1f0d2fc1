//! The native half of the Python package. It converts data and calls the library; the signatures
//! and docstrings that users see are in `python/hamhop`.

mod index;
mod items;
mod ladders;
mod numbers;
mod pairs;
mod work;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        index::Index, items::Items, ladders::Ladders, numbers::step_array, numbers::step_number,
        pairs::Batches,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const COMMON: f64 = hamhop::english::COMMON;

    /// Runs the command line, and returns its exit code.
    #[pyfunction]
    fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| hamhop_cli::run(arguments))
    }
}

fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}
