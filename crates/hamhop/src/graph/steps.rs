//! The lengths of many ladders at once.

use super::components::Components;
use super::sweep::STARTS;
use super::{Terrain, Walker, Workspace};
use crate::lists::Lists;

use crate::{pages, work};

/// The queries in one job.
const CHUNK: usize = 1 << 12;
/// With fewer queries than this, storing the graph would cost more than it saves.
const FEW: usize = 8;
/// A sweep costs about as much as looking at this many steps for each item of its component.
const SWEEP_COST: usize = 30;

/// The fewest steps for each `(start, target)`. A query whose ends are past the items has none.
pub(crate) fn steps_each(terrain: Terrain, ends: &[(u32, u32)]) -> Vec<Option<u32>> {
    let is_asked = |&(start, _): &(u32, u32)| (start as usize) < terrain.space.len();
    if ends.len() < FEW {
        let mut walker = terrain.walker();
        let search = |ends| {
            is_asked(ends).then(|| {
                terrain
                    .workspaces
                    .lend(|workspace| workspace.meeting.steps(&mut walker, ends.0, ends.1))
            })?
        };
        return ends.iter().map(search).collect();
    }
    let components = terrain.components();
    let mut answers = Vec::new();
    pages::reserve(&mut answers, ends.len());
    answers.extend(ends.iter().map(|ends| (ends.0 == ends.1 && is_asked(ends)).then_some(0)));

    // Only ends in one component need a search. Those queries are kept with the place of their
    // start.
    let open = work::map(work::ranges(ends.len(), CHUNK), |numbers| {
        let is_open = |&number: &usize| {
            let (start, target) = ends[number];
            start != target && components.of[start as usize] == components.of[target as usize]
        };
        numbers
            .filter(is_open)
            .map(|number| (components.places[ends[number].0 as usize], number as u32))
            .collect::<Vec<_>>()
    });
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
) -> Vec<(u32, Option<u32>)> {
    let span = components.span_of(starts[0]);
    let cost_before = workspace.meeting.cost();
    let mut answers = Vec::with_capacity(queries.len());
    while let Some(query) = queries.pop() {
        work::checkpoint();
        answers.push((
            query.number,
            workspace.meeting.steps(walker, starts[query.bit as usize], query.target),
        ));
        let each = workspace.meeting.cost().wrapping_sub(cost_before) / answers.len();
        if answers.len() >= 4 && each.saturating_mul(queries.len()) > SWEEP_COST * span.len() {
            queries.iter_mut().for_each(|query| {
                query.target = components.places[query.target as usize] - span.start as u32
            });
            workspace.sweep.run(walker, components, starts, |depth, sweep| {
                queries.retain(|query| {
                    let reached = sweep.seen[query.target as usize].contains(query.bit as usize);
                    answers.extend(reached.then_some((query.number, Some(depth))));
                    !reached
                });
                !queries.is_empty()
            });
            break;
        }
    }
    answers
}
