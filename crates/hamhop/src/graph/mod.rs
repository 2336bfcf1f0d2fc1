//! Ladders, clusters and statistics. Everything here sees only item numbers.

mod clusters;
mod components;
mod diameter;
mod layers;
mod limits;
mod marks;
mod meet;
mod moves;
mod puzzle;
mod resize;
mod scores;
mod steps;
mod stored;
mod sweep;
mod terrain;
mod union_find;
mod walker;

use std::sync::Mutex;

use crate::work::lock;

pub use clusters::Method;
pub(crate) use clusters::{census, leaders};
pub(crate) use diameter::diameter;
pub(crate) use layers::Layers;
pub(crate) use limits::Limits;
pub(crate) use moves::{Moves, Step};
pub(crate) use puzzle::{Shortfall, Wanted, puzzles};
pub(crate) use scores::Scores;
pub(crate) use steps::steps_each;
pub(crate) use terrain::Terrain;
pub(crate) use walker::Walker;

/// The memory that searches on one thread reuse, so that none pays to clear it.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    pub meeting: meet::Meeting,
    pub layers: Layers,

    pub row: Vec<u64>,
    flood: marks::Flood,
    ways: Vec<puzzle::Ways>,
    sweep: sweep::Sweep,
}

/// Workspaces that are not in use.
#[derive(Debug, Default)]
#[expect(clippy::vec_box, reason = "a workspace is large, and moves in and out for every query")]
pub(crate) struct Workspaces(Mutex<Vec<Box<Workspace>>>);

impl Workspaces {
    /// Lends a workspace to `work`. If the work is stopped, its half-used workspace is dropped.
    pub fn lend<T>(&self, work: impl FnOnce(&mut Workspace) -> T) -> T {
        let mut workspace = lock(&self.0).pop().unwrap_or_default();
        let result = work(&mut workspace);
        lock(&self.0).push(workspace);
        result
    }
}
