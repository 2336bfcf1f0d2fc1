//! What an index remembers about one kind of step.

use std::sync::atomic::AtomicUsize;

use super::components::Components;
use super::stored::Stored;
use crate::cache::Lazy;

/// One ladder touches few items, so their neighbours are searched for as they are needed. Once that
/// has cost about as much as finding all of them, they are stored.
#[derive(Debug, Default)]
pub(crate) struct Memo {
    /// The items whose neighbours have been searched for.
    pub(super) searched: AtomicUsize,
    /// `None` if the steps turned out to be too many to store.
    pub(super) stored: Lazy<Option<Stored>>,
    pub(super) components: Lazy<Components>,
}
