//! The steps that add or remove one letter.

use crate::rows::Layout;
use crate::search::{Query, Searcher, Space};

/// Finds the listed items one letter shorter or longer than a row.
pub(super) struct Resizer<'a> {
    space: &'a Space,
    searcher: Searcher<'a>,
}

impl<'a> Resizer<'a> {
    pub fn new(space: &'a Space) -> Self {
        Resizer { space, searcher: space.searcher(1.into()) }
    }

    /// Adds to `found`, once each, the items that are `row` without one letter.
    pub fn shorter(&mut self, layout: &Layout, row: &[u64], found: &mut Vec<u32>) {
        let Some(class) = self.space.class_of_length(layout.length.wrapping_sub(1)) else { return };
        let to = &self.space.rows(class).layout;
        let mut short = vec![0; to.width];
        (1..layout.length).for_each(|at| to.set(&mut short, at - 1, layout.get(row, at)));
        // The gap moves right. Taking any letter out of a run gives the same item.
        for gap in 0..layout.length {
            if gap > 0 {
                let passed = layout.get(row, gap - 1);
                if passed == layout.get(row, gap) {
                    continue;
                }
                to.set(&mut short, gap - 1, passed);
            }
            found.extend(self.space.find(Query { class, row: &short }));
        }
    }

    /// Adds to `found`, once each, the items that are `row` with one more letter.
    pub fn longer(&mut self, layout: &Layout, row: &[u64], found: &mut Vec<u32>) {
        let Some(class) = self.space.class_of_length(layout.length + 1) else { return };
        let to = &self.space.rows(class).layout;
        let mut long = vec![0; to.width];
        (0..layout.length).for_each(|at| to.set(&mut long, at + 1, layout.get(row, at)));
        // Code 0 matches no listed letter, so an item within one of `long` differs only at the gap.
        for gap in 0..=layout.length {
            let passed = gap.checked_sub(1).map(|at| layout.get(row, at));
            if let Some(passed) = passed {
                to.set(&mut long, gap - 1, passed);
                to.set(&mut long, gap, 0);
            }
            let items = self.searcher.near(Query { class, row: &long }).iter().map(|hit| hit.item);
            found.extend(
                items.filter(|&item| Some(to.get(self.space.query(item).row, gap)) != passed),
            );
        }
    }
}
