//! The steps of many ladders at once.

use std::ops::Range;

use super::base::Index;
use super::rules::NoLadder;
use super::solver::Solver;
use crate::error::{Error, Record, Result};
use crate::graph::steps_each;
use crate::items::Items;
use crate::search::Query;
use crate::{memory, work};

/// The queries in one job.
const CHUNK: usize = 1 << 11;

impl Solver<'_> {
    /// The steps from each of `froms` to the same place in `tos`, where there is a ladder. Many
    /// queries share their searches, so this is far faster than asking one at a time.
    ///
    /// # Errors
    ///
    /// [`Error::Uneven`], [`Error::WrongKind`] or [`Error::WrongWidth`] if the ends do not suit,
    /// or [`Error::Memory`].
    pub fn steps_each(&self, froms: &Items, tos: &Items) -> Result<Vec<Option<u32>>> {
        Error::check_len("targets", tos.len(), froms.len())?;
        self.index.check_kind(froms)?;
        self.index.check_kind(tos)?;
        let none = self.graph().len() as u32;
        let may_be_rude = self.index.tiers().is_some();
        let mut ends = memory::zeroed(froms.len())?;
        let number_ends = |(numbers, ends): (Range<usize>, &mut [(u32, u32)])| {
            let starts = self.index.find_each(froms, numbers.clone());
            let targets = self.index.find_each(tos, numbers.clone());
            let mut unusual = Vec::new();
            for (at, number) in numbers.enumerate() {
                ends[at] = (none, none);
                match (starts[at], self.check_ends(starts[at], targets[at])) {
                    (Some(start), Ok(target)) if self.limits.admits(target) => {
                        ends[at] = (start, target);
                    }
                    (_, Ok(_)) => unusual.push(number),
                    (_, Err(NoLadder::Unlisted)) if may_be_rude => unusual.push(number),
                    (_, Err(_)) => {}
                }
            }
            Ok(unusual)
        };
        let jobs = work::ranges(ends.len(), CHUNK).zip(ends.chunks_mut(CHUNK));
        let unusual = work::map(jobs, number_ends)?.concat();
        let mut answers = steps_each(self.graph(), &ends)?;

        // A start that is not listed, or a target that is let in as an exception, shares no search.
        let ask = |&number: &usize| {
            let ends = froms.get(number as Record).zip(tos.get(number as Record));
            ends.map_or(Ok(None), |(from, to)| NoLadder::optional(self.steps(from, to)))
        };
        let found = work::map(unusual.chunks(CHUNK / 8), |numbers| {
            numbers.iter().map(ask).collect::<Result<Vec<_>>>()
        })?;
        unusual.iter().zip(found.concat()).for_each(|(&number, steps)| answers[number] = steps);
        Ok(answers)
    }
}

impl Index {
    /// The number of the listed item that equals each of `records`. All are packed first, so that
    /// their trips to memory overlap.
    fn find_each(&self, items: &Items, records: Range<usize>) -> Vec<Option<u32>> {
        let (mut rows, mut row) = (Vec::new(), Vec::new());
        let pack = |record| {
            let item = items.get(record as Record)?;
            let (query, start) = (self.query(item, self.length(item).ok()?, &mut row)?, rows.len());
            rows.extend(query.row.iter().copied());
            Some((query.class, start..rows.len()))
        };
        let packed: Vec<_> = records.map(pack).collect();
        let find = |(class, words): (usize, Range<usize>)| {
            self.catalog.space.find(Query { class, row: &rows[words] })
        };
        packed.into_iter().map(|query| query.and_then(find)).collect()
    }
}
