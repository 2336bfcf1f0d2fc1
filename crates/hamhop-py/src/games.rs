//! Puzzles and hints.

use hamhop::{Clue, NoHint, NoPuzzle, Reveal};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::error::{raise, value_error};
use crate::index::Index;
use crate::items::Items;
use crate::ladders::{Ladders, Rules, no_ladder, present, sequence, solver};
use crate::work::Work;

pyo3::create_exception!(
    hamhop,
    IllegalMove,
    PyValueError,
    "A move that breaks the rules. `move` is its number, and so the position of its word."
);

/// The fields of [`hamhop::Wish`].
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wish<'py> {
    count: usize,
    length: Option<usize>,
    steps: Option<(u32, u32)>,
    unique: bool,
    familiar: Option<f64>,
    common: bool,
    to: Option<PyRef<'py, Items>>,
    avoid: Option<PyRef<'py, Items>>,
    seed: u64,
}

#[pyfunction]
pub fn puzzles(py: Python, index: &Index, wish: Wish, work: Work) -> PyResult<Vec<Ladders>> {
    let Wish { count, length, steps, unique, familiar, common, to, avoid, seed } = wish;
    let (engine, plain) = (index.engine(), hamhop::Wish::default());
    let steps = steps.map_or(plain.steps, |(fewest, most)| fewest..=most);
    let to = to.as_deref().map(|to| sequence(to, "to")).transpose()?.and_then(|mut to| to.pop());
    let avoid = present(avoid.as_deref());
    let wish =
        hamhop::Wish { count, length, steps, unique, familiar, common, to, avoid, seed, ..plain };
    match work.run(py, || Ok(engine.puzzles(&wish)))? {
        Ok(puzzles) => Ok(puzzles.into_iter().map(Ladders).collect()),
        Err(NoPuzzle::Invalid(error)) => Err(raise(error)),
        Err(why) => Err(value_error(why)),
    }
}

/// The fields of the hint, by name. `target` is a list of one.
#[pyfunction]
pub fn hint<'py>(
    py: Python<'py>,
    index: &Index,
    played: &Items,
    target: &Bound<PyList>,
    reveal: Option<&str>,
    rules: Option<Rules>,
) -> PyResult<Bound<'py, PyDict>> {
    let reveal = match reveal {
        None => Reveal::Nothing,
        Some("position") => Reveal::Position,
        Some("letter") => Reveal::Letter,
        Some("word") => Reveal::Word,
        Some(_) => return Err(value_error("reveal must be 'position', 'letter', 'word' or None")),
    };
    let (engine, target) = (index.engine(), index.queries(target)?);
    let (played, target) = (sequence(played, "played")?, sequence(&target, "target")?[0]);
    let solver = solver(&engine, rules)?;
    let hint = Work::default().run(py, || Ok(solver.hint(&played, target, reveal)))?;
    let hint = hint.map_err(|why| no_hint(py, why))?;

    let fields = PyDict::new(py);
    for (name, steps) in [("taken", hint.taken), ("left", hint.left), ("par", hint.par)] {
        fields.set_item(name, steps)?;
    }
    let lost: Vec<_> = hint.lost.iter().map(|loss| (loss.number, loss.steps)).collect();
    fields.set_item("lost", lost)?;
    match hint.clue {
        Some(Clue::Position(position)) => fields.set_item("position", position)?,
        Some(Clue::Letter(letter)) => fields.set_item("letter", letter)?,
        Some(Clue::Word(word)) => fields.set_item("word", engine.label(word))?,
        _ => {}
    }
    Ok(fields)
}

fn no_hint(py: Python, why: NoHint) -> PyErr {
    match why {
        NoHint::NoLadder(why) => no_ladder(why),
        NoHint::Illegal(number, _) => {
            let error = IllegalMove::new_err(why.to_string());
            error.value(py).setattr("move", number).err().unwrap_or(error)
        }
        why => value_error(why),
    }
}
