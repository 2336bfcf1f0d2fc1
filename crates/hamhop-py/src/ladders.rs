//! Ladders and their rules.

use hamhop::{BigUint, Item, NoLadder, Solver, Spelling};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arrays::{Integers, integers};
use crate::error::{raise, value_error};
use crate::index::Index;
use crate::items::Items;
use crate::work::Work;

/// The fields of [`hamhop::Rules`], in their order.
#[derive(FromPyObject)]
pub struct Rules<'py>(u32, bool, bool, Option<f64>, bool, Option<PyRef<'py, Items>>);

pub fn solver<'a>(engine: &'a hamhop::Index, rules: Option<Rules>) -> PyResult<Solver<'a>> {
    let plain = hamhop::Rules::default();
    let Some(Rules(k, resize, uphill, min_score, common, avoid)) = rules else {
        return engine.solver(&plain).map_err(raise);
    };
    let avoid = present(avoid.as_deref());
    let rules = hamhop::Rules { k, resize, uphill, min_score, common, avoid, ..plain };
    engine.solver(&rules).map_err(raise)
}

/// The items of a set, in which a missing one means nothing.
pub fn present(items: Option<&Items>) -> Vec<Item<'_>> {
    items.into_iter().flat_map(|items| items.items.iter().flatten()).collect()
}

/// The items of a sequence called `name`, none of which may be missing.
pub fn sequence<'a>(items: &'a Items, name: &str) -> PyResult<Vec<Item<'a>>> {
    let missing = |at| value_error(format!("position {at} of {name} is empty or missing"));
    items.items.iter().enumerate().map(|(at, item)| item.ok_or_else(|| missing(at))).collect()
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
    via: &Items,
    rules: Option<Rules>,
) -> PyResult<Option<Ladders>> {
    let (engine, ends, via) = (index.engine(), index.queries(ends)?, sequence(via, "via")?);
    let (solver, (from, to)) = (solver(&engine, rules)?, ends.two()?);
    let find = || NoLadder::optional(solver.ladders_via(from, &via, to).map_err(|leg| leg.why));
    Ok(Work::default().run(py, find)?.map(Ladders))
}

#[pyfunction]
pub fn explain(
    py: Python,
    index: &Index,
    ends: &Bound<PyList>,
    rules: Option<Rules>,
) -> PyResult<Explanation> {
    let (engine, ends) = (index.engine(), index.queries(ends)?);
    let (solver, (from, to)) = (solver(&engine, rules)?, ends.two()?);
    Work::default().run(py, || Ok(solver.explain(from, to)))?.map(Explanation).map_err(no_ladder)
}

pub fn no_ladder(why: NoLadder) -> PyErr {
    match why {
        NoLadder::Invalid(error) => raise(error),
        why => value_error(format!("no ladder: {why}")),
    }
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

#[pyclass(frozen, module = "hamhop._native")]
pub struct Explanation(hamhop::Explanation);

#[pymethods]
impl Explanation {
    fn ladders(&self) -> Option<Ladders> {
        self.0.ladders().cloned().map(Ladders)
    }

    fn levels(&self) -> [&[Vec<String>]; 2] {
        [self.0.from_start(), self.0.to_target()]
    }

    fn svg(&self, py: Python) -> String {
        py.detach(|| self.0.svg())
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
