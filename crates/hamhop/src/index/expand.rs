//! Edges between distinct items, as pairs of the records that hold them.

use std::ops::Range;

use super::catalog::Catalog;
use super::pair::Pair;
use crate::error::Record;
use crate::search::Edge;

/// The pairs that gather before they are handed on.
pub(super) const BATCH: usize = 1 << 12;
/// The items whose [`loops`] are made at a time.
pub(super) const LOOP_ITEMS: usize = 1 << 14;
/// The pairs of a list this short may be read by a person, so they are sorted.
pub(super) const SORTED_RECORDS: usize = 500;

/// Which records of an item take part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Repeats {
    All,
    First,
}

impl Repeats {
    #[inline]
    pub fn records(self, catalog: &Catalog, item: u32) -> &[Record] {
        let records = catalog.of(item);
        if self == Repeats::All { records } else { &records[..1] }
    }
}

/// An edge from each of `items` that has several records to itself, which stands for their pairs.
pub(super) fn loops(catalog: &Catalog, items: Range<usize>) -> Vec<Edge> {
    let repeated = items.map(|item| item as u32).filter(|&item| catalog.of(item).len() > 1);
    repeated.map(|item| Edge { a: item, b: item, distance: 0 }).collect()
}

/// How far some edges have been turned into pairs. One edge can stand for billions.
#[derive(Debug, Default)]
pub(super) struct Expansion {
    edge: usize,
    /// The places of the next pair among the records of the edge's two items.
    places: (usize, usize),
}

impl Expansion {
    /// Replaces `pairs` with up to `most` more of those of `edges`, and returns whether there were
    /// any. The order is that of the edges, wherever the batches end.
    pub fn fill(
        &mut self,
        catalog: &Catalog,
        repeats: Repeats,
        edges: &[Edge],
        most: usize,
        pairs: &mut Vec<Pair>,
    ) -> bool {
        pairs.clear();
        let some = &edges[self.edge..edges.len().min(self.edge.saturating_add(most))];
        if repeats == Repeats::First {
            let first = |edge: &Edge| pair(catalog.first(edge.a), catalog.first(edge.b), edge);
            pairs.extend(some.iter().map(first));
            self.edge += some.len();
            return !pairs.is_empty();
        }
        for some in some.chunks(64) {
            // These trips to memory overlap, as they cannot in the loops below.
            let firsts = some.iter().map(|edge| catalog.first(edge.a) ^ catalog.first(edge.b));
            std::hint::black_box(firsts.fold(0, |all, first| all ^ first));
            for edge in some {
                if !self.fill_from(catalog, edge, most, pairs) {
                    return true;
                }
                (self.edge, self.places) = (self.edge + 1, (0, 0));
            }
        }
        !pairs.is_empty()
    }

    /// Adds pairs of `edge` until there are `most`, and returns whether that finished it.
    #[inline]
    fn fill_from(
        &mut self,
        catalog: &Catalog,
        edge: &Edge,
        most: usize,
        out: &mut Vec<Pair>,
    ) -> bool {
        let (firsts, seconds) = (catalog.of(edge.a), catalog.of(edge.b));
        if let ([a], [b], true) = (firsts, seconds, out.len() < most) {
            out.push(pair(*a, *b, edge));
            return true;
        }
        let (first, second) = &mut self.places;
        while let Some(&a) = firsts.get(*first) {
            // In a loop, a record meets only the later ones.
            let rest = &seconds[if edge.a == edge.b { *first + 1 } else { 0 }..][*second..];
            let room = most - out.len();
            out.extend(rest.iter().take(room).map(|&b| pair(a, b, edge)));
            if rest.len() > room {
                *second += room;
                return false;
            }
            (*first, *second) = (*first + 1, 0);
        }
        true
    }
}

#[inline]
fn pair(a: Record, b: Record, edge: &Edge) -> Pair {
    Pair { a: a.min(b), b: a.max(b), distance: edge.distance }
}
