//! The index and its questions.

use std::sync::Arc;

use hamhop::{CodeFormat, Method, Spelling, Texts, Unit, Wish};
use numpy::{Element, IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::items::Items;
use crate::ladders::{Ladders, Rules};
use crate::pairs::{Arrays, Batches, Columns, Within, copy, radius};
use crate::value_error;
use crate::work::Work;

type Integers<'py> = Bound<'py, PyArray1<i64>>;

#[pyclass(frozen, module = "hamhop._native")]
pub struct Index {
    index: Arc<hamhop::Index>,
    pub format: Option<CodeFormat>,
}

#[pymethods]
impl Index {
    /// Takes the contents of `items`.
    #[new]
    fn new(
        py: Python,
        items: &mut Items,
        case_sensitive: bool,
        jamo: bool,
        #[pyo3(from_py_with = column)] scores: Option<Vec<f64>>,
        work: Work,
    ) -> PyResult<Self> {
        let spelling =
            Spelling { case_sensitive, unit: if jamo { Unit::Jamo } else { Unit::Letter } };
        let (items, format) =
            (std::mem::replace(&mut items.items, Texts::default().into()), items.format.take());
        let build = || {
            scores.iter().try_fold(hamhop::Index::from_items(items, spelling)?, |index, scores| {
                index.with_scores(scores)
            })
        };
        Ok(Index { index: Arc::new(work.run(py, build)?.map_err(value_error)?), format })
    }

    #[staticmethod]
    fn english(py: Python, shortest: usize, longest: usize) -> Self {
        Index {
            index: Arc::new(py.detach(|| hamhop::english::index(shortest..=longest))),
            format: None,
        }
    }

    fn __len__(&self) -> usize {
        self.index.len()
    }

    #[getter]
    fn width(&self) -> Option<usize> {
        self.index.width()
    }

    /// Each record as text, with codes in hex.
    fn items(&self) -> Vec<Option<String>> {
        let items = self.index.to_items();
        (0..items.len())
            .map(|record| Some(self.index.label(items.get(record)?).into_owned()))
            .collect()
    }

    fn scores(&self) -> Option<Vec<f64>> {
        self.index.to_scores()
    }

    fn pairs<'py>(&self, py: Python<'py>, within: Within, work: Work) -> PyResult<Arrays<'py>> {
        let mut columns = Columns::default();
        work.run(py, || within.join(&self.index)?.stream(copy, |pairs| columns.append(pairs)))??;
        Ok(columns.into_arrays(py))
    }

    fn pair_batches(&self, within: Within, size: usize, threads: usize) -> PyResult<Batches> {
        Batches::start(Arc::clone(&self.index), within, size, threads)
    }

    fn count_pairs(&self, py: Python, within: Within, work: Work) -> PyResult<u64> {
        work.run(py, || Ok(within.join(&self.index)?.count()))?
    }

    /// By record, its cluster or else the record that represents that.
    fn clusters<'py>(
        &self,
        py: Python<'py>,
        within: Within,
        directional: bool,
        #[pyo3(from_py_with = column)] counts: Option<Vec<u64>>,
        representatives: bool,
        work: Work,
    ) -> PyResult<Integers<'py>> {
        let method = if directional { Method::Directional } else { Method::Components };
        let clusters = work.run(py, || {
            within.join(&self.index)?.clusters(method, counts.as_deref()).map_err(value_error)
        })??;
        let name =
            |cluster| if representatives { clusters.representative(cluster) } else { cluster };
        Ok(integers(py, (0..self.index.len()).map(|record| clusters.of(record).map(name))))
    }

    fn near<'py>(
        &self,
        py: Python<'py>,
        queries: &Items,
        k: &str,
        work: Work,
    ) -> PyResult<Arrays<'py>> {
        let (queries, k, mut columns) = (self.suitable(queries)?, radius(k)?, Columns::default());
        work.run(py, || self.index.stream_near(queries, k, copy, |pairs| columns.append(pairs)))??;
        Ok(columns.into_arrays(py))
    }

    fn count_near<'py>(
        &self,
        py: Python<'py>,
        queries: &Items,
        k: &str,
        work: Work,
    ) -> PyResult<Integers<'py>> {
        let (queries, k) = (self.suitable(queries)?, radius(k)?);
        Ok(work
            .run(py, || self.index.ask_each(queries, k, |near, query| near.count(query) as i64))?
            .into_pyarray(py))
    }

    /// By query, the nearest record and its distance.
    fn best<'py>(
        &self,
        py: Python<'py>,
        queries: &Items,
        k: &str,
        work: Work,
    ) -> PyResult<[Integers<'py>; 2]> {
        let (queries, k) = (self.suitable(queries)?, radius(k)?);
        let best =
            work.run(py, || self.index.ask_each(queries, k, |near, query| near.best(query)))?;
        Ok([
            integers(py, best.iter().map(|best| best.record())),
            integers(py, best.iter().map(|best| best.distance())),
        ])
    }

    fn ladder<'py>(
        &self,
        py: Python<'py>,
        ends: &Bound<PyList>,
        rules: Option<Rules>,
    ) -> PyResult<Option<Bound<'py, PyList>>> {
        let (solver, ends) = (Rules::solver(rules, &self.index)?, Items::like(self, ends)?);
        let (from, to) = ends.two()?;
        let ladder = Work::default().run(py, || solver.ladder(from, to).ok())?;
        ladder
            .map(|ladder| PyList::new(py, ladder.into_iter().map(|item| self.index.label(item))))
            .transpose()
    }

    fn ladders(
        &self,
        py: Python,
        ends: &Bound<PyList>,
        rules: Option<Rules>,
    ) -> PyResult<Option<Ladders>> {
        let (solver, ends) = (Rules::solver(rules, &self.index)?, Items::like(self, ends)?);
        let (from, to) = ends.two()?;
        Work::default().run(py, || solver.ladders(from, to).ok().map(Ladders))
    }

    fn steps<'py>(
        &self,
        py: Python<'py>,
        froms: &Items,
        tos: &Items,
        rules: Option<Rules>,
        work: Work,
    ) -> PyResult<Integers<'py>> {
        let (solver, froms, tos) =
            (Rules::solver(rules, &self.index)?, self.suitable(froms)?, self.suitable(tos)?);
        Ok(integers(
            py,
            work.run(py, || solver.steps_each(froms, tos))?.map_err(value_error)?.into_iter(),
        ))
    }

    fn stats<'py>(&self, py: Python<'py>, k: usize, work: Work) -> PyResult<Bound<'py, PyDict>> {
        let (stats, dict) = (work.run(py, || self.index.stats(k))?, PyDict::new(py));
        stats.counts().into_iter().try_for_each(|(name, count)| dict.set_item(name, count))?;
        dict.set_item("degree_histogram", stats.degrees)?;
        Ok(dict)
    }

    fn longest_ladders(&self, py: Python, k: usize, work: Work) -> PyResult<Option<Ladders>> {
        work.run(py, || self.index.longest_ladders(k).map(Ladders))
    }

    fn puzzles(
        &self,
        py: Python,
        wish: (usize, Option<usize>, Option<u32>, bool, Option<f64>, u64),
        work: Work,
    ) -> PyResult<Vec<Ladders>> {
        let (count, length, steps, unique, familiar, seed) = wish;
        let puzzles = work.run(py, || {
            self.index.puzzles(&Wish { count, length, steps, unique, familiar, seed })
        })?;
        Ok(puzzles.map_err(value_error)?.into_iter().map(Ladders).collect())
    }
}

impl Index {
    /// The items of `queries`, if they are of the kind and width of those here.
    fn suitable<'a>(&self, queries: &'a Items) -> PyResult<&'a hamhop::Items> {
        match (&queries.items, self.index.width()) {
            (hamhop::Items::Bits(_), None) if !self.index.is_empty() => {
                Err(PyTypeError::new_err("the index holds text, and the queries are codes"))
            }
            (hamhop::Items::Bits(codes), Some(width)) if codes.width() != width => {
                Err(value_error(format!(
                    "the index holds codes of {width} bits, and the queries have {}",
                    codes.width()
                )))
            }
            (items, _) => Ok(items),
        }
    }
}

/// A copy of an array, or `None`. Other threads may change the array once the GIL is released.
pub fn column<T: Element + Copy>(array: &Bound<PyAny>) -> PyResult<Option<Vec<T>>> {
    Ok(array.extract::<Option<PyReadonlyArray1<T>>>()?.map(|array| array.as_array().to_vec()))
}

/// An array with -1 for each `None`.
fn integers(
    py: Python<'_>,
    values: impl Iterator<Item = Option<impl TryInto<i64>>>,
) -> Integers<'_> {
    PyArray1::from_iter(
        py,
        values.map(|value| value.and_then(|value| value.try_into().ok()).unwrap_or(-1)),
    )
}
