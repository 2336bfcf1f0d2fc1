//! The sets of items that ladders connect.

use std::ops::Range;

use super::Terrain;

/// The items laid out component by component, each in breadth-first order, so that items that are
/// close in the graph have close places.
#[derive(Debug)]
pub(super) struct Components {
    /// By place.
    pub items: Vec<u32>,
    /// By item.
    pub places: Vec<u32>,
    /// By item, its component.
    pub of: Vec<u32>,
    /// By component, its places.
    pub spans: Vec<Range<usize>>,
}

impl Components {
    pub fn new(terrain: Terrain) -> Self {
        let len = terrain.space.len();
        let mut all = Components {
            items: Vec::with_capacity(len),
            places: vec![0; len],
            of: vec![u32::MAX; len],
            spans: Vec::new(),
        };
        let mut walker = terrain.walker();
        terrain.workspaces.lend(|workspace| {
            for start in 0..len {
                if all.of[start] != u32::MAX {
                    continue;
                }
                workspace.flood.run(&mut walker, start as u32);
                let first = all.items.len();
                for &item in &workspace.flood.order {
                    (all.of[item as usize], all.places[item as usize]) =
                        (all.spans.len() as u32, all.items.len() as u32);
                    all.items.push(item);
                }
                all.spans.push(first..all.items.len());
            }
        });
        all
    }

    /// The places of the component that holds `item`.
    pub fn span_of(&self, item: u32) -> Range<usize> {
        self.spans[self.of[item as usize] as usize].clone()
    }
}
