//! What an index remembers about one kind of step.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::components::Components;
use super::stored::Stored;
use crate::search::Space;

/// What one step may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// The most positions that it may change.
    pub k: usize,
    /// Whether it may instead add or remove one letter.
    pub resize: bool,
}

/// The steps between items. One ladder touches few items, so their neighbours are searched for as
/// they are needed. Once that has cost about as much as finding all of them, they are stored.
#[derive(Debug)]
pub(crate) struct Moves {
    pub step: Step,
    /// The items whose neighbours have been searched for.
    searched: AtomicUsize,
    /// `None` if the steps turned out to be too many to store.
    stored: OnceLock<Option<Stored>>,
    pub(super) components: OnceLock<Components>,
}

impl Moves {
    pub fn new(step: Step) -> Self {
        Moves {
            step,
            searched: AtomicUsize::new(0),
            stored: OnceLock::new(),
            components: OnceLock::new(),
        }
    }

    pub(super) fn note_searched(&self, items: usize) {
        self.searched.fetch_add(items, Relaxed);
    }

    /// Whether searching has cost enough that storing would have been cheaper.
    pub(super) fn is_worth_storing(&self, space: &Space) -> bool {
        self.searched.load(Relaxed) > space.len() / 4
    }

    /// Stores the steps, unless they are too many.
    pub(super) fn store(&self, space: &Space) {
        self.stored.get_or_init(|| Stored::new(space, self.step));
    }

    #[inline]
    pub(super) fn stored(&self) -> Option<&Stored> {
        self.stored.get()?.as_ref()
    }
}
