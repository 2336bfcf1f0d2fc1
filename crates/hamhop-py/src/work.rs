//! Long work without the GIL.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use hamhop::Error;
use pyo3::prelude::*;

use crate::error::raise;

/// The least time between two visits to Python, each of which waits for the GIL.
const INTERVAL: Duration = Duration::from_millis(50);

/// The threads to use, with 0 for all, and a function to tell of progress.
#[derive(FromPyObject, Default)]
pub struct Work(pub usize, pub Option<Py<PyAny>>);

impl Work {
    /// Runs `work`. Ctrl-C, or an exception from the progress function, stops it and is raised.
    pub fn run<T: Send>(
        self,
        py: Python,
        work: impl FnOnce() -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let Work(threads, progress) = self;
        py.detach(|| {
            let raised = Rc::new(Cell::new(None));
            let (keep, mut due) = (Rc::clone(&raised), None);
            let carry_on = move |done: f64| {
                if Instant::now() < *due.get_or_insert_with(|| Instant::now() + INTERVAL) {
                    return true;
                }
                let told = Python::attach(|py| {
                    py.check_signals()?;
                    progress.iter().try_for_each(|progress| progress.call1(py, (done,)).map(drop))
                });
                due = Some(Instant::now() + INTERVAL);
                told.map_err(|error| keep.set(Some(error))).is_ok()
            };
            match hamhop::work::watch(carry_on, || hamhop::work::with_threads(threads, work)) {
                Some(result) => result.map_err(raise),
                None => Err(raised.take().expect("only an exception stops the work")),
            }
        })
    }
}
