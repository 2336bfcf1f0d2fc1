//! Ladders, their rules, and puzzles.

use hamhop::{BigUint, NoLadder, NoPuzzle, Solver, Spelling, Wish};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arrays::{Integers, integers};
use crate::error::{raise, value_error};
use crate::index::Index;
use crate::items::Items;
use crate::work::Work;

/// The fields of [`hamhop::Rules`], in their order.
#[derive(FromPyObject)]
pub struct Rules<'py>(u32, bool, bool, Option<f64>, Option<PyRef<'py, Items>>);

fn solver<'a>(engine: &'a hamhop::Index, rules: Option<Rules>) -> PyResult<Solver<'a>> {
    let plain = hamhop::Rules::default();
    let Some(Rules(k, resize, uphill, min_score, avoid)) = rules else {
        return engine.solver(&plain).map_err(raise);
    };
    let avoid = avoid.iter().flat_map(|avoid| avoid.items.iter().flatten()).collect();
    engine.solver(&hamhop::Rules { k, resize, uphill, min_score, avoid, ..plain }).map_err(raise)
}

/// The shortest and longest built-in words that a ladder to `target` can use.
#[pyfunction]
pub fn ladder_lengths(target: &str, resize: bool) -> (usize, usize) {
    Spelling::default().lengths_for([target], resize).into_inner()
}

#[pyfunction]
pub fn ladder<'py>(
    py: Python<'py>,
    index: &Index,
    ends: &Bound<PyList>,
    rules: Option<Rules>,
) -> PyResult<Option<Bound<'py, PyList>>> {
    let (engine, ends) = (index.engine(), index.queries(ends)?);
    let (solver, (from, to)) = (solver(&engine, rules)?, ends.two()?);
    let ladder = Work::default().run(py, || NoLadder::optional(solver.ladder(from, to)))?;
    ladder
        .map(|items| PyList::new(py, items.into_iter().map(|item| engine.label(item))))
        .transpose()
}

#[pyfunction]
pub fn ladders(
    py: Python,
    index: &Index,
    ends: &Bound<PyList>,
    rules: Option<Rules>,
) -> PyResult<Option<Ladders>> {
    let (engine, ends) = (index.engine(), index.queries(ends)?);
    let (solver, (from, to)) = (solver(&engine, rules)?, ends.two()?);
    Ok(Work::default().run(py, || NoLadder::optional(solver.ladders(from, to)))?.map(Ladders))
}

#[pyfunction]
pub fn steps<'py>(
    py: Python<'py>,
    index: &Index,
    froms: &Items,
    tos: &Items,
    rules: Option<Rules>,
    work: Work,
) -> PyResult<Integers<'py>> {
    let engine = index.engine();
    let solver = solver(&engine, rules)?;
    integers(py, work.run(py, || solver.steps_each(&froms.items, &tos.items))?.into_iter())
}

#[pyfunction]
pub fn longest_ladders(py: Python, index: &Index, k: u32, work: Work) -> PyResult<Option<Ladders>> {
    let engine = index.engine();
    Ok(work.run(py, || engine.longest_ladders(k))?.map(Ladders))
}

#[pyfunction]
pub fn puzzles(
    py: Python,
    index: &Index,
    wish: (usize, Option<usize>, Option<u32>, bool, Option<f64>, u64),
    work: Work,
) -> PyResult<Vec<Ladders>> {
    let (engine, (count, length, steps, unique, familiar, seed)) = (index.engine(), wish);
    let wish = Wish { count, length, steps, unique, familiar, seed, ..Wish::default() };
    match work.run(py, || Ok(engine.puzzles(&wish)))? {
        Ok(puzzles) => Ok(puzzles.into_iter().map(Ladders).collect()),
        Err(NoPuzzle::Invalid(error)) => Err(raise(error)),
        Err(why) => Err(value_error(why)),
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
