//! The lengths of many ladders at once.

use super::components::Components;
use super::sweep::STARTS;
use super::{Terrain, Walker, Workspace};
use crate::lists::Lists;

use crate::work;

/// The answer for two items that no ladder joins.
pub(crate) const NO_LADDER: u32 = u32::MAX;

/// The queries in one job.
const CHUNK: usize = 1 << 12;
/// With fewer queries than this, storing the graph would cost more than it saves.
const FEW: usize = 8;
/// A sweep costs about as much as looking at this many steps for each item of its component.
const SWEEP_COST: usize = 30;

/// The fewest steps for each `(start, target)`.
pub(crate) fn steps_each(terrain: Terrain, ends: &[(u32, u32)]) -> Vec<u32> {
    if ends.len() < FEW {
        let mut walker = terrain.walker();
        return terrain.workspaces.lend(|workspace| {
            ends.iter().map(|&ends| search(&mut walker, workspace, ends)).collect()
        });
    }
    let components = terrain.components();
    let mut answers = vec![NO_LADDER; ends.len()];

    // First the queries that need no search. The rest are kept with the place of their start.
    let open = work::map(
        answers.chunks_mut(CHUNK).zip(ends.chunks(CHUNK)).enumerate(),
        |(chunk, (answers, ends))| {
            let mut open = Vec::new();
            for (number, (answer, &(start, target))) in
                (chunk * CHUNK..).zip(answers.iter_mut().zip(ends))
            {
                if start == target {
                    *answer = 0;
                } else if components.of[start as usize] == components.of[target as usize] {
                    open.push((components.places[start as usize], number as u32));
                }
            }
            open
        },
    );
    let by_start = Lists::group(terrain.space.len(), open.iter().flatten().copied());
    let starts: Vec<u32> = (0..)
        .zip(&components.items)
        .filter(|&(place, _)| !by_start.of(place).is_empty())
        .map(|(_, &item)| item)
        .collect();
    let same_component =
        |a: &u32, b: &u32| components.of[*a as usize] == components.of[*b as usize];
    let batches: Vec<&[u32]> =
        starts.chunk_by(same_component).flat_map(|starts| starts.chunks(STARTS)).collect();

    let found = work::map(batches.iter().enumerate(), |(done, starts)| {
        work::report(done as f64 / batches.len() as f64);
        let queries = (0..).zip(*starts).flat_map(|(bit, &start)| {
            let numbers = by_start.of(components.places[start as usize]);
            numbers.iter().map(move |&number| Open { number, bit, target: ends[number as usize].1 })
        });
        terrain.workspaces.lend(|workspace| {
            batch(&mut terrain.walker(), workspace, components, starts, queries.collect())
        })
    });
    found.into_iter().flatten().for_each(|(number, steps)| answers[number as usize] = steps);
    answers
}

/// A query that still needs a search.
#[derive(Clone, Copy)]
struct Open {
    number: u32,
    /// The number of its start in its batch.
    bit: u32,
    target: u32,
}

/// Answers `queries` one by one, until their cost shows that a sweep is cheaper for the rest.
fn batch(
    walker: &mut Walker,
    workspace: &mut Workspace,
    components: &Components,
    starts: &[u32],
    mut queries: Vec<Open>,
) -> Vec<(u32, u32)> {
    let span = components.span_of(starts[0]);
    let cost_before = workspace.meeting.cost();
    let mut answers = Vec::with_capacity(queries.len());
    while let Some(query) = queries.pop() {
        work::checkpoint();
        answers.push((
            query.number,
            search(walker, workspace, (starts[query.bit as usize], query.target)),
        ));
        let each = workspace.meeting.cost().wrapping_sub(cost_before) / answers.len();
        if answers.len() >= 4 && each.saturating_mul(queries.len()) > SWEEP_COST * span.len() {
            queries.iter_mut().for_each(|query| {
                query.target = components.places[query.target as usize] - span.start as u32
            });
            workspace.sweep.run(walker, components, starts, |depth, sweep| {
                queries.retain(|query| {
                    let reached = sweep.seen[query.target as usize].contains(query.bit as usize);
                    answers.extend(reached.then_some((query.number, depth)));
                    !reached
                });
                !queries.is_empty()
            });
            break;
        }
    }
    answers
}

fn search(walker: &mut Walker, workspace: &mut Workspace, (start, target): (u32, u32)) -> u32 {
    workspace.meeting.steps(walker, start, target).unwrap_or(NO_LADDER)
}
