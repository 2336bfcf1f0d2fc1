//! Pairs of items that make good puzzles.

use std::ops::RangeInclusive;

use foldhash::HashSet;

use super::diameter::has_ladder_of;
use super::flood::Flood;
use super::limits::Limits;
use super::view::Graph;
use super::walker::{Walker, Way};
use super::workspace::{Ways, Workspace};
use crate::error::Result;
use crate::work;

/// The starts that are tried side by side. It is fixed, so that a seed means the same on any
/// threads.
const WAVE: usize = 64;
/// With searches that reach this many items, trying every start is far slower than a diameter.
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
pub(crate) fn puzzles(
    graph: Graph,
    mut wanted: Wanted,
) -> Result<Result<Vec<(u32, u32)>, Shortfall>> {
    let mut random = fastrand::Rng::with_seed(wanted.seed);
    let mut starts = std::mem::take(&mut wanted.starts);
    starts.retain(|&start| wanted.familiar.admits(start));
    shuffle(&mut starts, &mut random);

    let (mut chosen, mut used) = (Vec::new(), HashSet::default());
    let (mut longest, mut share) = (0, 1);
    let mut is_possible = false;
    // Each pass takes a larger share of puzzles from each start, and drops the starts that run out.
    while chosen.len() < wanted.count && !starts.is_empty() {
        let (mut fruitful, mut rest) = (Vec::new(), &starts[..]);
        while chosen.len() < wanted.count && !rest.is_empty() {
            work::report(1.0 - rest.len() as f64 / starts.len() as f64)?;
            graph.store_if_due()?;
            // Waves start small, as the first start is often enough.
            let tried = starts.len() - rest.len();
            let wave = &rest[..(1 + tried / 2).min(WAVE).min(rest.len())];
            rest = &rest[wave.len()..];
            let reaches = work::map(wave.iter(), |&start| Reach::from(graph, &wanted, start))?;
            longest = reaches.iter().map(|reach| reach.longest).fold(longest, u32::max);
            let is_doubtful = wave.len() == WAVE && longest < *wanted.steps.start();
            if is_doubtful && !is_possible && reaches.iter().any(|reach| reach.cost > COSTLY) {
                is_possible = has_ladder_of(graph, *wanted.steps.start())?;
                if !is_possible {
                    return Ok(Err(Shortfall { found: 0, longest }));
                }
            }
            for (&start, mut reach) in wave.iter().zip(reaches) {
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
    let found = chosen.len();
    Ok(if found == wanted.count { Ok(chosen) } else { Err(Shortfall { found, longest }) })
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
    /// The items that the search came to.
    cost: usize,
}

impl Reach {
    /// Searches outwards while there is any solution to extend.
    fn from(graph: Graph, wanted: &Wanted, start: u32) -> Result<Self> {
        let mut walker = graph.walker();
        let (mut targets, mut longest) = (Vec::new(), 0);
        graph.workspaces.lend(|Workspace { flood, ways, .. }| {
            ways.resize(graph.len(), Ways::default());
            ways[start as usize].solved = true;
            flood.begin(&walker, start)?;
            let mut before = 0;
            while longest < *wanted.steps.end() && flood.advance(&mut walker)? {
                extend_solutions(&mut walker, flood, before, ways, wanted)?;
                let new = &flood.order[flood.rim..];
                let mut solved = new.iter().filter(|&&item| ways[item as usize].solved).peekable();
                if solved.peek().is_none() {
                    break;
                }
                (longest, before) = (longest + 1, flood.rim);
                if wanted.steps.contains(&longest) {
                    targets.extend(solved);
                }
            }
            targets.sort_unstable();
            Ok(Reach { targets, longest, cost: flood.order.len() })
        })
    }
}

/// Works out the ways to the rim of `flood` from those of the level `before`. Only familiar items
/// carry a solution on, but where it must be unique, a second way through any item spoils it.
fn extend_solutions(
    walker: &mut Walker,
    flood: &Flood,
    before: usize,
    ways: &mut [Ways],
    wanted: &Wanted,
) -> Result<()> {
    let (last, rim) = (&flood.order[before..flood.rim], &flood.order[flood.rim..]);
    let any_will_do = wanted.familiar.is_free() && !wanted.unique;
    rim.iter().for_each(|&item| ways[item as usize] = Ways { steps_in: 0, solved: any_will_do });
    if any_will_do {
        return Ok(());
    }
    let depth = Some(flood.farthest().1);
    for &item in last {
        let solved = ways[item as usize].solved;
        let steps = if solved || wanted.unique {
            walker.steps(&[item], Way::Forward, |_| true)?
        } else {
            &[]
        };
        for &next in steps.iter().filter(|&&next| flood.depth(next) == depth) {
            ways[next as usize].steps_in += 1;
            ways[next as usize].solved |= solved;
        }
    }
    for &item in rim {
        let ways = &mut ways[item as usize];
        ways.solved &= wanted.familiar.admits(item) && (!wanted.unique || ways.steps_in == 1);
    }
    Ok(())
}
