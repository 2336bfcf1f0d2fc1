//! Questions about what is near some queries.

use hamhop::{Error, Radius};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arrays::{Integers, PairArrays, integers, pair_arrays};
use crate::index::{Index, radius};
use crate::items::Items;
use crate::work::Work;

/// The options of a [`hamhop::Search`].
#[pyclass(frozen, module = "hamhop._native")]
pub struct Search {
    index: Py<Index>,
    radius: Radius,
}

#[pymethods]
impl Search {
    #[new]
    fn new(index: Py<Index>, #[pyo3(from_py_with = radius)] radius: Radius) -> Self {
        Search { index, radius }
    }

    fn near<'py>(&self, py: Python<'py>, queries: &Items, work: Work) -> PyResult<PairArrays<'py>> {
        Ok(pair_arrays(py, self.ask(py, work, |search| search.columns(&queries.items))?))
    }

    /// By query, its neighbours and its equal records.
    fn count<'py>(
        &self,
        py: Python<'py>,
        queries: &Items,
        work: Work,
    ) -> PyResult<[Integers<'py>; 2]> {
        let counts = self.ask(py, work, |search| search.count(&queries.items))?;
        Ok([
            integers(py, counts.iter().map(|count| Some(count.neighbours)))?,
            integers(py, counts.iter().map(|count| Some(count.equal)))?,
        ])
    }

    /// By query, the nearest record, its distance and the number of its status.
    fn best<'py>(
        &self,
        py: Python<'py>,
        queries: &Items,
        ids: Option<&Items>,
        work: Work,
    ) -> PyResult<(Integers<'py>, Integers<'py>, Bound<'py, PyArray1<u8>>)> {
        let best = self.ask(py, work, |search| match ids.map(|ids| &ids.items) {
            Some(hamhop::Items::Text(ids)) => search.with_ids(ids)?.best(&queries.items),
            _ => search.best(&queries.items),
        })?;
        Ok((
            integers(py, best.iter().map(|best| best.record()))?,
            integers(py, best.iter().map(|best| best.distance()))?,
            PyArray1::from_iter(py, best.iter().map(|best| best.status_number())),
        ))
    }
}

impl Search {
    fn ask<T: Send>(
        &self,
        py: Python,
        work: Work,
        question: impl FnOnce(hamhop::Search) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let engine = self.index.get().engine();
        work.run(py, || question(engine.search(self.radius)))
    }
}
