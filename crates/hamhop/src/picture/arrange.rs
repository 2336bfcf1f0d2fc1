//! The order of the nodes in each layer, chosen for few crossings.

use super::Diagram;
use crate::lists::Lists;

/// The passes over the layers, each way in turn.
const PASSES: usize = 12;

/// By node, its distance from the centre line, in nodes.
///
/// Each pass sorts a layer by the mean place of its neighbours in the layer before, and then swaps
/// adjacent nodes while that uncrosses links. The best arrangement seen is kept.
pub(super) fn arrange(diagram: &Diagram) -> Vec<f64> {
    let sides = [&diagram.previous(), &diagram.next];
    let mut layers: Vec<Vec<u32>> = diagram.layers().map(Iterator::collect).collect();
    let mut places = vec![0.0; diagram.labels.len()];
    layers.iter().for_each(|layer| place(layer, &mut places));
    let mut best = (usize::MAX, Vec::new());

    for pass in 0..PASSES {
        let side = sides[pass % 2];
        for layer in &mut layers {
            let mean = |node| {
                side.of(node).iter().map(|&other| places[other as usize]).sum::<f64>()
                    / side.of(node).len().max(1) as f64
            };
            layer.sort_by(|&a, &b| mean(a).total_cmp(&mean(b)));
            place(layer, &mut places);
        }
        for layer in &mut layers {
            let crossed =
                |a, b| sides.iter().map(|side| crossings(side, &places, a, b)).sum::<usize>();
            while let Some(at) = (1..layer.len())
                .find(|&at| crossed(layer[at], layer[at - 1]) < crossed(layer[at - 1], layer[at]))
            {
                layer.swap(at - 1, at);
            }
            place(layer, &mut places);
        }
        let pairs = layers.iter().flat_map(|layer| {
            (1..layer.len()).flat_map(move |b| (0..b).map(move |a| (layer[a], layer[b])))
        });
        let total = pairs.map(|(a, b)| crossings(&diagram.next, &places, a, b)).sum();
        if total < best.0 {
            best = (total, places.clone());
        }
        layers.reverse();
    }
    best.1
}

fn place(layer: &[u32], places: &mut [f64]) {
    for (at, &node) in layer.iter().enumerate() {
        places[node as usize] = at as f64 - (layer.len() - 1) as f64 / 2.0;
    }
}

/// The links of `a` and `b` towards one `side` that cross when `a` comes first.
fn crossings(side: &Lists, places: &[f64], a: u32, b: u32) -> usize {
    let before =
        |&x: &u32| side.of(b).iter().filter(|&&y| places[y as usize] < places[x as usize]).count();
    side.of(a).iter().map(before).sum()
}
