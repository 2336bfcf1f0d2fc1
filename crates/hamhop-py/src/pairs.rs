//! Pairs as three arrays, whole or in batches.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use hamhop::{Index, Join, Pair, Radius};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::value_error;

/// A result may have this many pairs before anyone asks how much memory is free.
const UNCHECKED_PAIRS: usize = 1 << 23;

pub type Arrays<'py> = [Bound<'py, PyArray1<u32>>; 3];

/// The columns `a`, `b` and `distance`.
#[derive(Default)]
pub struct Columns([Vec<u32>; 3]);

impl Columns {
    pub fn append(&mut self, pairs: &[Pair]) -> PyResult<()> {
        let [a, b, distance] = &mut self.0;
        if a.len() + pairs.len() > a.capacity() {
            // Room that is never touched costs nothing, and moving a result costs much.
            let grown =
                if a.len() < 1 << 17 { 2 * a.len() } else { UNCHECKED_PAIRS.max(a.len() / 2 * 3) };
            let more = pairs.len().max(grown - a.len());
            // An allocation can succeed and the system still kill us for using it.
            let fits = a.len() + more <= UNCHECKED_PAIRS
                || (more * size_of::<Pair>()) as u64 <= free_memory() / 2;
            if !fits
                || [&mut *a, b, distance]
                    .into_iter()
                    .any(|column| hamhop::work::try_reserve(column, more).is_err())
            {
                let advice = "count them, take them in batches, or lower k";
                return Err(PyMemoryError::new_err(format!(
                    "more than {} pairs do not fit in memory; {advice}",
                    a.len()
                )));
            }
        }
        a.extend(pairs.iter().map(|pair| pair.a));
        b.extend(pairs.iter().map(|pair| pair.b));
        distance.extend(pairs.iter().map(|pair| pair.distance));
        Ok(())
    }

    pub fn into_arrays(self, py: Python) -> Arrays {
        self.0.map(|mut column| {
            column.shrink_to_fit();
            column.into_pyarray(py)
        })
    }

    fn len(&self) -> usize {
        self.0[0].len()
    }
}

/// The bytes that this process can still use, within its container if it is in one.
fn free_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let contained =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    system.available_memory().min(contained.unwrap_or(u64::MAX))
}

/// Passes pairs on as they are.
pub fn copy(pairs: &[Pair], out: &mut Vec<Pair>) {
    out.extend_from_slice(pairs);
}

/// The radius as text, the groups, and whether to keep only the first of equal items.
#[derive(FromPyObject)]
pub struct Within(String, #[pyo3(from_py_with = crate::index::column)] Option<Vec<u32>>, bool);

impl Within {
    pub fn join<'a>(&self, index: &'a Index) -> PyResult<Join<'a>> {
        let Within(k, groups, unique) = self;
        let join = index.within(radius(k)?);
        let join = if *unique { join.unique() } else { join };
        groups.iter().try_fold(join, |join, groups| join.grouped(groups)).map_err(value_error)
    }
}

pub fn radius(k: &str) -> PyResult<Radius> {
    k.parse().map_err(|error| value_error(format!("k: {error}")))
}

/// Pairs from a search that runs on another thread, one batch ahead of its reader.
#[pyclass(frozen, module = "hamhop._native")]
pub struct Batches {
    batches: Mutex<Receiver<PyResult<Columns>>>,
    /// The search stops when this is gone.
    _wanted: Arc<()>,
}

impl Batches {
    pub fn start(index: Arc<Index>, within: Within, size: usize, threads: usize) -> PyResult<Self> {
        let (sender, batches) = mpsc::sync_channel(0);
        let wanted = Arc::new(());
        let still_wanted = Arc::downgrade(&wanted);
        let search = move || {
            let mut batch = Columns::default();
            let take = |mut pairs: &[Pair]| {
                while let Some(fitting) = pairs
                    .split_off(..pairs.len().min(size - batch.len()))
                    .filter(|pairs| !pairs.is_empty())
                {
                    batch.append(fitting)?;
                    if batch.len() == size {
                        sender.send(Ok(std::mem::take(&mut batch))).map_err(value_error)?;
                    }
                }
                Ok(())
            };
            let searched = within.join(&index).and_then(|join| join.stream(copy, take));
            _ = sender.send(searched.map(|()| batch));
        };
        let watched = move || {
            hamhop::work::watch(
                move |_| still_wanted.strong_count() > 0,
                || hamhop::work::with_threads(threads, search),
            )
        };
        std::thread::Builder::new().spawn(watched)?;
        Ok(Batches { batches: Mutex::new(batches), _wanted: wanted })
    }
}

#[pymethods]
impl Batches {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Arrays<'py>>> {
        loop {
            match py.detach(|| {
                self.batches
                    .lock()
                    .expect("no reader panics")
                    .recv_timeout(Duration::from_millis(50))
            }) {
                Ok(batch) => {
                    return Ok(Some(batch?)
                        .filter(|batch| batch.len() > 0)
                        .map(|batch| batch.into_arrays(py)));
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            }
        }
    }
}
