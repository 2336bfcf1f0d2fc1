//! A plain breadth-first search that keeps its levels, to show how a ladder is found.

use super::visited::Visited;
use super::walker::{Walker, Way};
use crate::error::Result;

/// The items by their steps from `start`, up to the level that holds `target` if one does.
pub(crate) fn levels_from(walker: &mut Walker, start: u32, target: u32) -> Result<Vec<Vec<u32>>> {
    levels(walker, start, Way::Forward, |level| level.contains(&target))
}

/// All the items that lead to `target`, by their steps to it.
pub(crate) fn levels_to(walker: &mut Walker, target: u32) -> Result<Vec<Vec<u32>>> {
    levels(walker, target, Way::Back, |_| false)
}

fn levels(
    walker: &mut Walker,
    origin: u32,
    way: Way,
    is_last: impl Fn(&[u32]) -> bool,
) -> Result<Vec<Vec<u32>>> {
    let mut visited = Visited::default();
    visited.begin(walker)?;
    visited.origin(origin, way);
    let mut levels = vec![vec![origin]];
    while let Some(level) = levels.last().filter(|level| !level.is_empty() && !is_last(level)) {
        let mut next = Vec::new();
        visited
            .grow(walker, (level, &mut next), (levels.len() as u32, way), u32::MAX, |_| false)?;
        levels.push(next);
    }
    levels.pop_if(|level| level.is_empty());
    Ok(levels)
}
