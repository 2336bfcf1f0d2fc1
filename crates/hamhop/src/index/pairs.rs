//! Pairs of records within a radius.

use std::convert::Infallible;

use super::{Catalog, Index};
use crate::search::Edge;
use crate::work::{self, Halted, Outbox};
use crate::{Error, Radius};

/// The pairs that gather before they are handed on.
const BATCH: usize = 1024;

/// The pairs of a list this short may be read by a person, so they are sorted.
const SORTED_RECORDS: usize = 500;

/// Two records and the number of positions in which they differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair {
    /// The earlier record, or the query.
    pub a: u32,
    /// The later record, or the one near the query.
    pub b: u32,
    /// 0 for equal records.
    pub distance: u32,
}

/// The records of an index that lie within a radius of each other. See [`Index::within`].
#[derive(Debug)]
pub struct Join<'a> {
    index: &'a Index,
    pub(super) radius: Radius,
    grouped: Option<Catalog>,
    unique: bool,
}

impl Index {
    /// Each pair of records within `radius`, once. Their order is fixed, and sorted only for up to
    /// 500 records.
    ///
    /// ```
    /// use hamhop::{Index, Pair};
    ///
    /// let index = Index::new(["ACGT", "TTTT", "acga"])?;
    /// assert_eq!(index.pairs(1), [Pair { a: 0, b: 2, distance: 1 }]);
    /// # Ok::<(), hamhop::Error>(())
    /// ```
    pub fn pairs(&self, radius: impl Into<Radius>) -> Vec<Pair> {
        self.within(radius).pairs()
    }

    /// Pairs and clusters with options: in groups, counted, or streamed.
    ///
    /// ```
    /// let index = hamhop::Index::new(["CASS", "CASS", "CAST", "CAST"])?;
    /// assert_eq!(index.within(1).count(), 6);
    /// assert_eq!(index.within(1).unique().count(), 1);
    /// assert_eq!(index.within(1).grouped(&[7, 8, 7, 8])?.count(), 2);
    /// # Ok::<(), hamhop::Error>(())
    /// ```
    pub fn within(&self, radius: impl Into<Radius>) -> Join<'_> {
        Join { index: self, radius: radius.into(), grouped: None, unique: false }
    }
}

impl Join<'_> {
    /// Compares only records with the same number in `groups`.
    pub fn grouped(self, groups: &[u32]) -> Result<Self, Error> {
        Error::check_len("groups", groups.len(), self.index.len())?;
        Ok(Join { grouped: Some(self.index.catalog.grouped(groups)), ..self })
    }

    /// Pairs only the first of each set of equal records.
    pub fn unique(self) -> Self {
        Join { unique: true, ..self }
    }

    /// The number of pairs. Equal records are multiplied, not listed.
    pub fn count(&self) -> u64 {
        let catalog = self.catalog();
        let copies = |item| if self.has_repeats() { catalog.of(item).len() as u64 } else { 1 };
        let classes = || {
            (0..catalog.space.classes())
                .map(|class| (class, catalog.space.rows(class).layout.length))
        };
        if self.grouped.is_none() && classes().all(|(_, length)| self.radius.at(length) == length) {
            let records =
                classes().map(|(class, _)| catalog.space.items(class).map(copies).sum::<u64>());
            return records.map(|records| records * (records - 1) / 2).sum();
        }
        let equal =
            (0..catalog.space.len() as u32).map(|item| copies(item) * (copies(item) - 1) / 2);
        let mut count = equal.sum();
        catalog.space.each_edge(
            self.radius,
            |edges, counts| {
                counts.push(edges.iter().map(|edge| copies(edge.a) * copies(edge.b)).sum())
            },
            |counts| count += counts.iter().sum::<u64>(),
        );
        count
    }

    /// All the pairs.
    pub fn pairs(&self) -> Vec<Pair> {
        let mut all = Vec::new();
        let Ok(()) = self.stream(copy, |pairs| keep(&mut all, pairs));
        all
    }

    /// Streams the pairs in memory that does not grow with their number. All threads `convert`
    /// batches of pairs into output, such as the bytes of a table. `take` gets that output in the
    /// same order on any number of threads, and its first error ends the search.
    ///
    /// ```
    /// use std::io::Write;
    ///
    /// let index = hamhop::Index::new(["cat", "cot", "dog"])?;
    /// let mut table = Vec::new();
    /// index.within(1).stream(
    ///     |pairs, out| pairs.iter().for_each(|pair| out.extend(format!("{} {}\n", pair.a, pair.b).bytes())),
    ///     |bytes| table.write_all(bytes),
    /// )?;
    /// assert_eq!(table, b"0 1\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stream<T: Send, E: Send>(
        &self,
        convert: impl Fn(&[Pair], &mut Vec<T>) + Sync,
        mut take: impl FnMut(&[T]) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        if self.index.len() > SORTED_RECORDS {
            return self.search(convert, take);
        }
        let (mut pairs, mut output) = (Vec::new(), Vec::new());
        let Ok(()) = self.search(copy, |found| keep(&mut pairs, found));
        pairs.sort_unstable();
        convert(&pairs, &mut output);
        take(&output)
    }

    fn search<T: Send, E: Send>(
        &self,
        convert: impl Fn(&[Pair], &mut Vec<T>) + Sync,
        mut take: impl FnMut(&[T]) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let catalog = self.catalog();
        let mut take = |output: &mut Vec<T>| take(output);
        if self.has_repeats() {
            let equal = |items: std::ops::Range<usize>, outbox: &mut Outbox<T>| {
                let pairs = items.map(|item| catalog.of(item as u32)).flat_map(|records| {
                    (1..records.len()).flat_map(move |later| {
                        records[later..].iter().map(move |&b| pair(records[later - 1], b, 0))
                    })
                });
                send(pairs, &convert, outbox)
            };
            work::in_order(work::ranges(catalog.space.len(), 1 << 14), equal, &mut take)?;
        }
        let unequal = |edges: &[Edge], outbox: &mut Outbox<T>| {
            // The first records come in a loop without branches, whose trips to memory overlap.
            let first = |item| catalog.first(item) as u32;
            let pairs: Vec<Pair> = edges
                .iter()
                .map(|edge| pair(first(edge.a), first(edge.b), edge.distance))
                .collect();
            convert(&pairs, outbox);
            let repeated = |edge: &&Edge| catalog.of(edge.a).len() + catalog.of(edge.b).len() > 2;
            let edges = if self.has_repeats() { edges } else { &[] };
            let others = edges.iter().filter(repeated).flat_map(|edge| {
                let with =
                    move |&a| catalog.of(edge.b).iter().map(move |&b| pair(a, b, edge.distance));
                catalog.of(edge.a).iter().flat_map(with).skip(1)
            });
            send(others, &convert, outbox)
        };
        catalog.space.join(self.radius, unequal, take)
    }

    pub(super) fn catalog(&self) -> &Catalog {
        self.grouped.as_ref().unwrap_or(&self.index.catalog)
    }

    fn has_repeats(&self) -> bool {
        self.catalog().has_repeats() && !self.unique
    }
}

fn copy(pairs: &[Pair], out: &mut Vec<Pair>) {
    out.extend_from_slice(pairs);
}

fn keep(all: &mut Vec<Pair>, pairs: &[Pair]) -> Result<(), Infallible> {
    copy(pairs, all);
    Ok(())
}

#[inline]
fn pair(a: u32, b: u32, distance: u32) -> Pair {
    Pair { a: a.min(b), b: a.max(b), distance }
}

/// Converts `pairs` a batch at a time, as equal records can make them endless.
pub(super) fn send<T>(
    mut pairs: impl Iterator<Item = Pair>,
    convert: impl Fn(&[Pair], &mut Vec<T>),
    outbox: &mut Outbox<T>,
) -> Result<(), Halted> {
    let mut batch = Vec::new();
    pairs.try_for_each(|pair| {
        batch.push(pair);
        if batch.len() < BATCH {
            return Ok(());
        }
        convert(&batch, outbox);
        batch.clear();
        outbox.spill()
    })?;
    convert(&batch, outbox);
    outbox.spill()
}
