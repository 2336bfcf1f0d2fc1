//! Long work without the GIL.

use std::cell::Cell;
use std::rc::Rc;

use pyo3::prelude::*;

/// The threads to use, with 0 for all, and a function to tell of progress.
#[derive(FromPyObject, Default)]
pub struct Work(pub usize, pub Option<Py<PyAny>>);

impl Work {
    /// Runs `work`. Ctrl-C, or an exception from the progress function, stops it and is raised.
    pub fn run<T: Send>(self, py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        let Work(threads, progress) = self;
        py.detach(|| {
            let raised = Rc::new(Cell::new(None));
            let raise = Rc::clone(&raised);
            let carry_on = move |done: f64| {
                let told = Python::attach(|py| {
                    py.check_signals()?;
                    progress.iter().try_for_each(|progress| progress.call1(py, (done,)).map(drop))
                });
                told.map_err(|error| raise.set(Some(error))).is_ok()
            };
            let result =
                hamhop::work::watch(carry_on, || hamhop::work::with_threads(threads, work));
            result.ok_or_else(|| raised.take().expect("only an exception stops the work"))
        })
    }
}
