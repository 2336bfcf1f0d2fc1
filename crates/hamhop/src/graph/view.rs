//! All that a walk needs, which threads can share.

use std::sync::atomic::Ordering::Relaxed;

use super::components::Components;
use super::limits::Limits;
use super::memo::Memo;
use super::stored::Stored;
use super::walker::Walker;
use super::workspace::Workspace;
use crate::cache::Spares;
use crate::error::Result;
use crate::search::Neighbours;

/// Items, the steps between them, and the limits on both.
#[derive(Clone, Copy)]
pub(crate) struct Graph<'a> {
    pub neighbours: Neighbours<'a>,
    pub limits: &'a Limits<'a>,
    pub memo: &'a Memo,
    pub workspaces: &'a Spares<Workspace>,
}

impl<'a> Graph<'a> {
    /// The number of items.
    #[inline]
    pub fn len(self) -> usize {
        self.neighbours.len()
    }

    /// A walker for one thread.
    #[inline]
    pub fn walker(self) -> Walker<'a> {
        let stored = self.memo.stored.get().and_then(Option::as_ref);
        Walker::new(self.neighbours, stored, self.limits, &self.memo.searched)
    }

    /// Stores the steps, if by now that would have paid. It takes all threads, so it is called
    /// between jobs and not inside them.
    #[inline]
    pub fn store_if_due(self) -> Result<()> {
        if self.memo.searched.load(Relaxed) > self.len() / 4 { self.store() } else { Ok(()) }
    }

    /// The components without limits. Work that asks for them walks widely, so steps get stored.
    pub(super) fn components(self) -> Result<&'a Components> {
        self.memo.components.get_or_make(|| {
            self.store()?;
            let limits = &Limits::default();
            let mut walker = Graph { limits, ..self }.walker();
            self.workspaces.lend(|workspace| Components::new(&mut walker, &mut workspace.flood))
        })
    }

    #[inline]
    pub fn store(self) -> Result<()> {
        self.memo.stored.get_or_make(|| Stored::new(self.neighbours)).map(drop)
    }
}
