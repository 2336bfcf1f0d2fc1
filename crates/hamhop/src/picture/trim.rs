//! A part of a diagram that is too large to draw.

use std::cmp::Reverse;

use super::Diagram;
use crate::lists::Lists;

/// Whole ladders of `diagram`, the chosen one among them, with at most `most` nodes in a layer.
pub(super) fn narrow(diagram: &Diagram, most: usize) -> Diagram {
    let previous = diagram.previous();
    let mut kept = vec![false; diagram.labels.len()];
    kept[0] = true;
    // Going forward, keep the nodes that the most kept ones lead to: they tie the picture together.
    for layer in diagram.layers().skip(1) {
        let ways_in =
            |node| previous.of(node).iter().filter(|&&before| kept[before as usize]).count();
        let mut reached: Vec<u32> = layer.filter(|&node| ways_in(node) > 0).collect();
        reached.sort_by_cached_key(|&node| Reverse((diagram.is_chosen(node), ways_in(node))));
        reached.iter().take(most).for_each(|&node| kept[node as usize] = true);
    }
    // Going back, drop those that no longer lead anywhere.
    for node in diagram.nodes().rev().skip(1) {
        kept[node as usize] &= diagram.next.of(node).iter().any(|&next| kept[next as usize]);
    }

    let nodes: Vec<u32> = diagram.nodes().filter(|&node| kept[node as usize]).collect();
    let number = |node| nodes.binary_search(&node).ok().map(|number| number as u32);
    Diagram {
        labels: nodes.iter().map(|&node| diagram.label(node).to_owned()).collect(),
        depths: nodes.iter().map(|&node| diagram.depths[node as usize]).collect(),
        next: Lists::group_small(
            nodes.len(),
            diagram.links().filter_map(|(from, to)| number(from).zip(number(to))),
        ),
        chosen: diagram.chosen.iter().filter_map(|&node| number(node)).collect(),
        spelling: diagram.spelling,
    }
}

/// The `kept` first and last items of the chosen ladder, with one node between for the rest.
pub(super) fn shorten(diagram: &Diagram, kept: usize) -> Diagram {
    let (first, last) = (&diagram.chosen[..kept], &diagram.chosen[diagram.chosen.len() - kept..]);
    let label = |&node: &u32| diagram.label(node).to_owned();
    let labels: Vec<String> =
        first.iter().map(label).chain(["…".into()]).chain(last.iter().map(label)).collect();
    let nodes = 0..labels.len() as u32;
    Diagram {
        depths: (0..labels.len()).collect(),
        next: Lists::group_small(labels.len(), nodes.clone().zip(1..nodes.end)),
        chosen: nodes.collect(),
        labels,
        spelling: diagram.spelling,
    }
}
