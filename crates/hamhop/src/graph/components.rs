//! The sets of items that ladders connect.

use std::ops::Range;

use super::flood::Flood;
use super::walker::Walker;
use crate::error::Result;
use crate::{memory, work};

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
    pub fn new(walker: &mut Walker, flood: &mut Flood) -> Result<Self> {
        let len = walker.unlisted() as usize;
        let mut all = Components {
            items: memory::with_capacity(len)?,
            places: memory::zeroed(len)?,
            of: memory::filled(u32::MAX, len)?,
            spans: Vec::new(),
        };
        for start in 0..len {
            if start.is_multiple_of(1 << 14) {
                work::checkpoint()?;
            }
            if all.of[start] != u32::MAX {
                continue;
            }
            flood.run(walker, start as u32)?;
            let first = all.items.len();
            for &item in &flood.order {
                all.of[item as usize] = all.spans.len() as u32;
                all.places[item as usize] = all.items.len() as u32;
                all.items.push(item);
            }
            memory::reserve(&mut all.spans, 1)?;
            all.spans.push(first..all.items.len());
        }
        Ok(all)
    }

    /// The places of the component that holds `item`.
    pub fn span_of(&self, item: u32) -> Range<usize> {
        self.spans[self.of[item as usize] as usize].clone()
    }
}
