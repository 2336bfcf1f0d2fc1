//! How a ladder is found, or why there is none.

use super::ladders::Ladders;
use super::rules::NoLadder;
use super::solver::Solver;
use crate::error::Record;
use crate::graph::{levels_from, levels_to};
use crate::items::Item;
use crate::picture;

/// A plain breadth-first search, level by level. Codes are written as hex digits.
///
/// ```
/// use hamhop::{Index, Rules};
///
/// let index = Index::new(["cot", "cut", "cog", "dog", "elk", "elm"])?;
/// let solver = index.solver(&Rules::default())?;
/// let found = solver.explain("cat", "cog")?;
/// assert_eq!(found.from_start(), [&["cat"][..], &["cot", "cut"], &["cog"]]);
/// let apart = solver.explain("cat", "elm")?;
/// assert!(apart.ladders().is_none());
/// assert_eq!(apart.to_target(), [["elm"], ["elk"]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explanation {
    ladders: Option<Ladders>,
    /// The levels from the start, and those to the target.
    labels: [Vec<Vec<String>>; 2],
    /// The first record of each label, in the same order.
    records: Vec<Option<Record>>,
}

impl Solver<'_> {
    /// The search from `from` to `to`. It costs a search around every item that it shows.
    ///
    /// # Errors
    ///
    /// The reason that there is no ladder, if that takes no search to see.
    pub fn explain<'q>(
        &self,
        from: impl Into<Item<'q>>,
        to: impl Into<Item<'q>>,
    ) -> Result<Explanation, NoLadder> {
        let (from, to) = (from.into(), to.into());
        let solver = self.between(from, to)?;
        let ladders = match solver.ladders(from, to) {
            Err(NoLadder::Unconnected) => None,
            found => Some(found?),
        };
        let mut sides = solver.search(from, to, |walker, _, start, target| {
            let back = if ladders.is_none() { levels_to(walker, target)? } else { Vec::new() };
            Ok(Some([levels_from(walker, start, target)?, back]))
        })?;
        let (index, neighbours) = (solver.index, solver.graph().neighbours);
        for level in sides.iter_mut().flatten() {
            level.sort_unstable_by(|&a, &b| neighbours.order(a, b));
        }

        let record = |&item: &u32| solver.listed(item).map(|item| index.catalog.first(item));
        let label = |item: u32| {
            index.label(solver.listed(item).map_or(from, |item| index.item(item))).into_owned()
        };
        let labels = |level: Vec<u32>| level.into_iter().map(label).collect();
        Ok(Explanation {
            ladders,
            records: sides.iter().flatten().flatten().map(record).collect(),
            labels: sides.map(|levels| levels.into_iter().map(labels).collect()),
        })
    }
}

impl Explanation {
    /// The shortest ladders, if there are any.
    pub fn ladders(&self) -> Option<&Ladders> {
        self.ladders.as_ref()
    }

    /// The items by their steps from the start, each level sorted. The last level holds the target,
    /// or else is as far as the start reaches.
    pub fn from_start(&self) -> &[Vec<String>] {
        &self.labels[0]
    }

    /// Where there is no ladder, the items by their steps to the target. Otherwise it is empty.
    pub fn to_target(&self) -> &[Vec<String>] {
        &self.labels[1]
    }

    /// A picture of the ladders or, if there are none, of what each end can reach.
    pub fn svg(&self) -> String {
        let apart = || picture::apart([self.from_start(), self.to_target()]);
        self.ladders().map_or_else(apart, Ladders::svg)
    }

    /// Renames each item, as [`Ladders::rename`] does.
    #[doc(hidden)]
    pub fn rename(mut self, mut name: impl FnMut(Option<Record>) -> String) -> Self {
        for (label, &record) in self.labels.iter_mut().flatten().flatten().zip(&self.records) {
            *label = name(record);
        }
        Explanation { ladders: self.ladders.map(|ladders| ladders.rename(name)), ..self }
    }
}
