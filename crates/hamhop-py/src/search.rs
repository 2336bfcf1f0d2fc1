//! Questions about what is near some queries.

use hamhop::{Error, Queries, Radius};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arrays::{Integers, PairArrays, integers, pair_arrays};
use crate::index::{Index, radius};
use crate::items::{Groups, Items};
use crate::work::Work;

/// The options of a [`hamhop::Search`], and its queries.
#[pyclass(frozen, module = "hamhop._native")]
pub struct Search {
    index: Py<Index>,
    /// Without these, the records of the index are the queries.
    queries: Option<Py<Items>>,
    radius: Radius,
    resize: bool,
    /// The groups of the records, and those of the queries.
    groups: Option<(Py<Groups>, Vec<u32>)>,
}

#[pymethods]
impl Search {
    #[new]
    fn new(
        index: Py<Index>,
        queries: Option<Py<Items>>,
        #[pyo3(from_py_with = radius)] radius: Radius,
        resize: bool,
        groups: Option<Py<Groups>>,
        query_keys: Vec<Bound<PyList>>,
    ) -> PyResult<Self> {
        let with_queries =
            |groups: Py<Groups>| groups.get().of(&query_keys).map(|numbers| (groups, numbers));
        Ok(Search { index, queries, radius, resize, groups: groups.map(with_queries).transpose()? })
    }

    /// Every pair, or only the `top` nearest for each query.
    fn near<'py>(
        &self,
        py: Python<'py>,
        top: Option<usize>,
        work: Work,
    ) -> PyResult<PairArrays<'py>> {
        let pairs = self.ask(py, work, |search, queries| match top {
            Some(top) => search.top(top).columns(queries),
            None => search.columns(queries),
        })?;
        Ok(pair_arrays(py, pairs))
    }

    /// By query, its neighbours and its equal records.
    fn count<'py>(&self, py: Python<'py>, work: Work) -> PyResult<[Integers<'py>; 2]> {
        let counts = self.ask(py, work, |search, queries| search.count(queries))?;
        Ok([
            integers(py, counts.iter().map(|count| Some(count.neighbours)))?,
            integers(py, counts.iter().map(|count| Some(count.equal)))?,
        ])
    }

    /// By query, the nearest record, its distance and the number of its status.
    fn best<'py>(
        &self,
        py: Python<'py>,
        ids: Option<&Items>,
        work: Work,
    ) -> PyResult<(Integers<'py>, Integers<'py>, Bound<'py, PyArray1<u8>>)> {
        let best = self.ask(py, work, |search, queries| match ids.map(|ids| &ids.items) {
            Some(hamhop::Items::Text(ids)) => search.with_ids(ids)?.best(queries),
            _ => search.best(queries),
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
        question: impl FnOnce(hamhop::Search, Queries) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let engine = self.index.get().engine();
        let borrowed = self.queries.as_ref().map(|queries| queries.borrow(py));
        let items = borrowed.as_ref().map(|queries| &queries.items);
        work.run(py, || {
            let mut search = engine.search(self.radius);
            if self.resize {
                search = search.resize()?;
            }
            if let Some((groups, _)) = &self.groups {
                search = search.grouped(&groups.get().0)?;
            }
            let queries = match (items, &self.groups) {
                (None, _) => Queries::own(),
                (Some(items), None) => items.into(),
                (Some(items), Some((_, groups))) => Queries::grouped(items, groups),
            };
            question(search, queries)
        })
    }
}
