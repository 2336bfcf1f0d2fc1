//! Pairs of items that make good puzzles.

use std::ops::RangeInclusive;

use foldhash::HashSet;

use super::marks::Flood;
use super::walker::Way;
use super::{Limits, Terrain, Walker};
use crate::work;

/// The starts that are tried side by side. It is fixed, so that a seed means the same on any
/// threads.
const WAVE: usize = 64;
/// A search that reaches this many items is slow enough to rule others out by its result.
const COSTLY: usize = 1 << 14;

/// The puzzles to look for.
pub(crate) struct Wanted<'a> {
    /// The items that a puzzle may start from.
    pub starts: Vec<u32>,
    /// The items that its ends, and one of its shortest solutions, are made of.
    pub familiar: &'a Limits<'a>,
    pub steps: RangeInclusive<u32>,
    pub unique: bool,
    pub count: usize,
    pub seed: u64,
}

/// What there is, when there is less than was wanted.
pub(crate) struct Shortfall {
    pub found: usize,
    /// The most steps of any puzzle seen, up to the most wanted. Every lower number is possible
    /// too.
    pub longest: u32,
}

/// The ends of the puzzles. No pair comes twice, and no start does until all have had a turn.
pub(crate) fn puzzles(terrain: Terrain, mut wanted: Wanted) -> Result<Vec<(u32, u32)>, Shortfall> {
    let mut random = fastrand::Rng::with_seed(wanted.seed);
    let mut starts = std::mem::take(&mut wanted.starts);
    starts.retain(|&start| wanted.familiar.admits(start));
    shuffle(&mut starts, &mut random);

    let (mut chosen, mut used) = (Vec::new(), HashSet::default());
    let (mut longest, mut share) = (0, 1);
    let mut hopeless = vec![false; terrain.space.len()];
    // Each pass takes a larger share of puzzles from each start, and drops the starts that run out.
    while chosen.len() < wanted.count && !starts.is_empty() {
        let (mut fruitful, mut rest) = (Vec::new(), &starts[..]);
        while chosen.len() < wanted.count && !rest.is_empty() {
            work::report(1.0 - rest.len() as f64 / starts.len() as f64);
            let wave;
            (wave, rest) =
                rest.split_at(rest.len().min((1 + (starts.len() - rest.len()) / 2).min(WAVE)));
            let wave: Vec<u32> =
                wave.iter().copied().filter(|&start| !hopeless[start as usize]).collect();
            for (&start, mut reach) in wave
                .iter()
                .zip(work::map(wave.iter(), |&start| Reach::from(terrain, &wanted, start)))
            {
                longest = longest.max(reach.longest);
                reach.hopeless.iter().for_each(|&item| hopeless[item as usize] = true);
                reach
                    .targets
                    .retain(|&target| !used.contains(&(start.min(target), start.max(target))));
                shuffle(&mut reach.targets, &mut random);
                for &target in reach.targets.iter().take(share.min(wanted.count - chosen.len())) {
                    used.insert((start.min(target), start.max(target)));
                    chosen.push((start, target));
                }
                fruitful.extend((reach.targets.len() > share).then_some(start));
            }
        }
        share = (2 * share).max((wanted.count - chosen.len()) / fruitful.len().max(1));
        starts = fruitful;
    }
    if chosen.len() == wanted.count {
        Ok(chosen)
    } else {
        Err(Shortfall { found: chosen.len(), longest })
    }
}

/// Draws 32-bit numbers, which unlike `usize` are the same on every platform.
fn shuffle(items: &mut [u32], random: &mut fastrand::Rng) {
    (1..items.len()).for_each(|at| items.swap(at, random.u32(..=at as u32) as usize));
}

/// The puzzles from one start.
struct Reach {
    /// Ascending.
    targets: Vec<u32>,
    longest: u32,
    /// Items so near this start that nothing is far enough from them.
    hopeless: Vec<u32>,
}

impl Reach {
    fn from(terrain: Terrain, wanted: &Wanted, start: u32) -> Self {
        let mut walker = terrain.walker();
        terrain.workspaces.lend(|workspace| {
            let flood = &mut workspace.flood;
            flood.run(&mut walker, start, *wanted.steps.end());
            let depth = |item: u32| flood.depth(item).unwrap_or(0);
            let ends = solvable(&mut walker, flood, wanted);
            let mut targets: Vec<u32> =
                ends.iter().copied().filter(|&end| wanted.steps.contains(&depth(end))).collect();
            targets.sort_unstable();

            let slack = wanted.steps.start().saturating_sub(flood.farthest().1);
            let near = flood
                .order
                .iter()
                .copied()
                .take_while(|&item| flood.order.len() > COSTLY && depth(item) < slack);
            Reach {
                targets,
                longest: ends.last().map_or(0, |&end| depth(end)),
                hopeless: near.collect(),
            }
        })
    }
}

/// The items of `flood` that a familiar shortest ladder reaches, nearest first. Where it must be
/// unique, no other shortest ladder may reach them, familiar or not.
fn solvable(walker: &mut Walker, flood: &Flood, wanted: &Wanted) -> Vec<u32> {
    if wanted.familiar.is_free() && !wanted.unique {
        return flood.order.clone();
    }
    let mut ends = vec![flood.order[0]];
    let mut known: HashSet<u32> = ends.iter().copied().collect();
    let mut next = 0;
    while let Some(&item) = ends.get(next) {
        let depth = flood.depth(item);
        let further = |&other: &u32| {
            flood.depth(other) > depth && wanted.familiar.admits(other) && known.insert(other)
        };
        let further: Vec<u32> =
            walker.steps(&[item], Way::Forward, |_| true).iter().copied().filter(further).collect();
        ends.extend(further.into_iter().filter(|&other| {
            !wanted.unique
                || walker
                    .steps(&[other], Way::Back, |_| true)
                    .iter()
                    .filter(|&&way| flood.depth(way) == depth)
                    .count()
                    == 1
        }));
        next += 1;
    }
    ends
}
