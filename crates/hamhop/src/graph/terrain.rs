//! All that a walk needs, which threads can share.

use super::components::Components;
use super::{Limits, Moves, Walker, Workspaces};
use crate::search::Space;

/// Items, the steps between them, and the limits on both.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub space: &'a Space,
    pub moves: &'a Moves,
    pub limits: &'a Limits<'a>,
    pub workspaces: &'a Workspaces,
}

impl<'a> Terrain<'a> {
    /// A walker for one thread. The steps are stored first, if by now that would have paid.
    pub fn walker(self) -> Walker<'a> {
        if self.moves.stored().is_none() && self.moves.is_worth_storing(self.space) {
            self.moves.store(self.space);
        }
        Walker::new(self)
    }

    /// The components without limits. Work that asks for them walks widely, so steps get stored.
    pub(super) fn components(self) -> &'a Components {
        self.moves.components.get_or_init(|| {
            self.moves.store(self.space);
            Components::new(Terrain { limits: &Limits::default(), ..self })
        })
    }
}
