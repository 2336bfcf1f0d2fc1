//! The memory that searches on one thread reuse, so that none pays to clear it.

use super::flood::Flood;
use super::layers::Layers;
use super::meet::Meeting;
use super::sweep::Sweep;

#[derive(Debug, Default)]
pub(crate) struct Workspace {
    pub meeting: Meeting,
    pub layers: Layers,
    /// Room for the caller to pack an end.
    pub row: Vec<u64>,
    pub(super) flood: Flood,
    /// By item, for the search of puzzles.
    pub(super) ways: Vec<Ways>,
    pub(super) sweep: Sweep,
}

/// The shortest ladders to an item: how many steps lead into it, and whether any ends a solution.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ways {
    pub steps_in: u32,
    pub solved: bool,
}
