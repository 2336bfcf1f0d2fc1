//! The longest shortest ladder.
//!
//! Two items at most d steps from a centre are at most 2d apart. So the items are swept from the
//! rim inwards, until the longest ladder found is twice the depth of all that remain. This is the
//! iFUB method of Crescenzi and others.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::components::Components;
use super::flood::Flood;
use super::sweep::STARTS;
use super::view::Graph;
use super::walker::Walker;
use crate::error::Result;
use crate::{memory, trace, work};

/// The sweeps that run side by side. It is fixed, so that the answer is the same on any threads.
const WAVE: usize = 4;

/// Two items and the fewest steps between them.
#[derive(Clone, Copy)]
pub(crate) struct Longest {
    pub steps: u32,
    pub ends: (u32, u32),
}

/// The two connected items that are farthest apart, unless there are no items.
pub(crate) fn diameter(graph: Graph) -> Result<Option<Longest>> {
    longest_within(graph, 0..=u32::MAX)
}

/// Whether any two items are at least `steps` apart.
pub(super) fn has_ladder_of(graph: Graph, steps: u32) -> Result<bool> {
    Ok(longest_within(graph, steps..=steps)?.is_some_and(|longest| longest.steps >= steps))
}

/// The diameter if that is in `range`, and otherwise some ladder on the same side of the range.
fn longest_within(graph: Graph, range: RangeInclusive<u32>) -> Result<Option<Longest>> {
    let could_matter = |steps: usize, longest: &Longest| {
        longest.steps < *range.end()
            && steps > longest.steps as usize
            && steps >= *range.start() as usize
    };
    let components = graph.components()?;
    let mut spans: Vec<_> = components.spans.iter().collect();
    spans.sort_by_key(|span| Reverse(span.len()));
    let Some(&first) = components.items.first() else { return Ok(None) };
    let mut longest = Longest { steps: 0, ends: (first, first) };
    let mut walker = graph.walker();

    for span in spans {
        if !could_matter(span.len() - 1, &longest) {
            break;
        }
        let items = &components.items[span.clone()];
        let rim = graph
            .workspaces
            .lend(|workspace| rim_first(&mut walker, &mut workspace.flood, items, &mut longest))?;
        for (done, wave) in rim.chunks(WAVE * STARTS).enumerate() {
            work::report((done * WAVE * STARTS) as f64 / rim.len() as f64)?;
            let open = &wave
                [..wave.partition_point(|&(_, depth)| could_matter(2 * depth as usize, &longest))];
            let farthest =
                work::map(open.chunks(STARTS), |starts| farthest(graph, components, starts))?;
            for found in farthest {
                if found.steps > longest.steps {
                    trace::reached("sweep improves");
                    longest = found;
                }
            }
        }
    }
    Ok(Some(longest))
}

/// The `items` of a component with their depths from a central one, deepest first.
fn rim_first(
    walker: &mut Walker,
    flood: &mut Flood,
    items: &[u32],
    longest: &mut Longest,
) -> Result<Vec<(u32, u32)>> {
    // By item, the most steps to any of a few far items. The least of those marks a good centre.
    let mut reach = memory::zeroed::<u32>(items.len())?;
    let mut from = items[items.len() - 1];
    for round in 1..=6 {
        work::checkpoint()?;
        flood.run(walker, from)?;
        let (far, steps) = flood.farthest();
        if steps > longest.steps {
            *longest = Longest { steps, ends: (from, far) };
        }
        reach
            .iter_mut()
            .zip(items)
            .for_each(|(reach, &item)| *reach = flood.depth(item).unwrap_or(0).max(*reach));
        let centre = || reach.iter().zip(items).min().map_or(far, |(_, &item)| item);
        from = if round == 2 || round == 5 { centre() } else { far };
    }
    memory::collect(flood.order.iter().rev().map(|&item| (item, flood.depth(item).unwrap_or(0))))
}

/// The longest ladder from any of `starts`.
fn farthest(graph: Graph, components: &Components, starts: &[(u32, u32)]) -> Result<Longest> {
    let starts: Vec<u32> = starts.iter().map(|&(item, _)| item).collect();
    let mut longest = Longest { steps: 0, ends: (starts[0], starts[0]) };
    graph.workspaces.lend(|workspace| {
        workspace.sweep.run(&mut graph.walker(), components, &starts, |steps, sweep| {
            let start =
                (0..starts.len()).find(|&start| sweep.fresh[0].contains(start)).unwrap_or(0);
            longest = Longest { steps, ends: (starts[start], sweep.frontier[0]) };
            true
        })
    })?;
    Ok(longest)
}
