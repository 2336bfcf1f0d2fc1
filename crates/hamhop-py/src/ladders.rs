//! Ladders and their rules.

use hamhop::{BigUint, Index, Solver};
use pyo3::prelude::*;

use crate::items::Items;
use crate::value_error;

/// The fields of [`hamhop::Rules`], in their order.
#[derive(FromPyObject)]
pub struct Rules<'py>(usize, bool, bool, Option<f64>, Option<PyRef<'py, Items>>);

impl Rules<'_> {
    pub fn solver(rules: Option<Self>, index: &Index) -> PyResult<Solver<'_>> {
        let Some(Rules(k, resize, uphill, min_score, avoid)) = rules else {
            return index.solver(&hamhop::Rules::default()).map_err(value_error);
        };
        let avoid = avoid
            .iter()
            .flat_map(|avoid| (0..avoid.items.len()).filter_map(|at| avoid.items.get(at)))
            .collect();
        index.solver(&hamhop::Rules { k, resize, uphill, min_score, avoid }).map_err(value_error)
    }
}

#[pyclass(frozen, module = "hamhop._native")]
pub struct Ladders(pub hamhop::Ladders);

#[pymethods]
impl Ladders {
    fn steps(&self) -> usize {
        self.0.steps()
    }

    fn count(&self) -> BigUint {
        self.0.count()
    }

    fn best(&self) -> Vec<&str> {
        self.0.best()
    }

    fn svg(&self, py: Python) -> String {
        py.detach(|| self.0.svg())
    }

    fn dot(&self, py: Python) -> String {
        py.detach(|| self.0.dot())
    }

    fn __iter__(&self) -> Each {
        Each(Box::new(self.0.to_iter()))
    }
}

#[pyclass(module = "hamhop._native")]
struct Each(Box<dyn Iterator<Item = Vec<String>> + Send + Sync>);

#[pymethods]
impl Each {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self) -> Option<Vec<String>> {
        self.0.next()
    }
}
