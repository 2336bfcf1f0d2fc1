//! The listed items near a query.

use std::ops::Range;

use super::pairs::send;
use super::{Index, Pair};
use crate::search::{Hit, Searcher};
use crate::work::{self, Outbox};
use crate::{Item, Items, Radius};

/// The queries in one job.
const CHUNK: usize = 1 << 10;

/// A listed item near a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbour<'a> {
    /// The item, as its first record has it.
    pub item: Item<'a>,
    /// The records that hold it, in order. There is at least one.
    pub records: &'a [u32],
    /// The positions in which it differs from the query.
    pub distance: u32,
}

/// The listed item nearest to a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Best {
    /// The query is listed, first as this record.
    Exact(usize),
    /// One item is nearer than all others.
    Corrected {
        /// Its first record.
        record: usize,
        /// Its distance.
        distance: u32,
    },
    /// Different items tie for nearest, at this distance.
    Ambiguous(u32),
    /// Nothing is within the radius.
    None,
}

impl Best {
    /// The first record of the nearest item, if there is one such item.
    pub fn record(self) -> Option<usize> {
        match self {
            Best::Exact(record) | Best::Corrected { record, .. } => Some(record),
            Best::Ambiguous(_) | Best::None => None,
        }
    }

    /// The distance to the nearest items, if any is within the radius.
    pub fn distance(self) -> Option<u32> {
        match self {
            Best::Exact(_) => Some(0),
            Best::Corrected { distance, .. } | Best::Ambiguous(distance) => Some(distance),
            Best::None => None,
        }
    }

    /// `exact`, `corrected`, `ambiguous` or `none`.
    pub fn status(self) -> &'static str {
        match self {
            Best::Exact(_) => "exact",
            Best::Corrected { .. } => "corrected",
            Best::Ambiguous(_) => "ambiguous",
            Best::None => "none",
        }
    }
}

/// Answers queries at one radius, on one thread. See [`Index::searcher`].
pub struct Near<'a> {
    index: &'a Index,
    searcher: Searcher<'a>,
    row: Vec<u64>,
}

impl Index {
    /// The distinct items within `radius` of `query`: nearest first, and then in list order.
    pub fn near<'q>(
        &self,
        query: impl Into<Item<'q>>,
        radius: impl Into<Radius>,
    ) -> Vec<Neighbour<'_>> {
        self.searcher(radius).all(query.into()).collect()
    }

    /// Something to put many queries to. It reuses its memory, so make one for each thread.
    ///
    /// ```
    /// use hamhop::{Best, Index};
    ///
    /// let barcodes = Index::new(["AACC", "AAGG"])?;
    /// let mut near = barcodes.searcher(1);
    /// assert_eq!(near.best("aacn".into()), Best::Corrected { record: 0, distance: 1 });
    /// assert_eq!(near.best("AACG".into()), Best::Ambiguous(1));
    /// # Ok::<(), hamhop::Error>(())
    /// ```
    pub fn searcher(&self, radius: impl Into<Radius>) -> Near<'_> {
        Near { index: self, searcher: self.catalog.space.searcher(radius.into()), row: Vec::new() }
    }

    /// The answer of `ask` for each of `queries`, worked out on all threads.
    ///
    /// ```
    /// let index = hamhop::Index::new(["cat", "cot", "cut"])?;
    /// let queries = ["cat", "dog"].into_iter().collect();
    /// assert_eq!(index.ask_each(&queries, 1, |near, query| near.count(query)), [2, 0]);
    /// # Ok::<(), hamhop::Error>(())
    /// ```
    pub fn ask_each<T: Send>(
        &self,
        queries: &Items,
        radius: impl Into<Radius>,
        ask: impl Fn(&mut Near, Item) -> T + Sync,
    ) -> Vec<T> {
        let radius = radius.into();
        let answers = work::map(work::ranges(queries.len(), CHUNK), |chunk| {
            let mut near = self.searcher(radius);
            each_query(queries, chunk).map(|(_, query)| ask(&mut near, query)).collect::<Vec<T>>()
        });
        answers.into_iter().flatten().collect()
    }

    /// Streams a [`Pair`] for each query and each record within `radius` of it, in the order of the
    /// queries and nearest first. `convert` and `take` are as in
    /// [`Join::stream`](super::Join::stream).
    pub fn stream_near<T: Send, E: Send>(
        &self,
        queries: &Items,
        radius: impl Into<Radius>,
        convert: impl Fn(&[Pair], &mut Vec<T>) + Sync,
        mut take: impl FnMut(&[T]) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let radius = radius.into();
        let answer = |chunk, outbox: &mut Outbox<T>| {
            let (mut near, mut pairs) = (self.searcher(radius), Vec::new());
            for (a, query) in each_query(queries, chunk) {
                for &Hit { item, distance } in near.sorted_hits(query) {
                    pairs.extend(self.catalog.of(item).iter().map(|&b| Pair {
                        a: a as u32,
                        b,
                        distance,
                    }));
                }
                if pairs.len() >= CHUNK {
                    send(pairs.drain(..), &convert, outbox)?;
                }
            }
            send(pairs.into_iter(), &convert, outbox)
        };
        work::in_order(work::ranges(queries.len(), CHUNK), answer, |output| take(output))
    }

    /// Whether any listed item has the length of `query`. If not, nothing is near it.
    pub fn has_length_of<'q>(&self, query: impl Into<Item<'q>>) -> bool {
        self.length(query.into())
            .and_then(|length| self.catalog.space.class_of_length(length))
            .is_some()
    }

    /// Up to `most` listed items that `query` may have been meant as: the nearest within two
    /// positions, and among those the highest scores.
    pub fn suggestions<'q>(&self, query: impl Into<Item<'q>>, most: usize) -> Vec<Neighbour<'_>> {
        let query = query.into();
        // An item that shares no letter with it is no suggestion.
        let mut near = self.searcher(self.length(query).unwrap_or(0).saturating_sub(1).min(2));
        let mut hits = near.sorted_hits(query).to_vec();
        let score = |hit: &Hit| self.scores.as_ref().map_or(0.0, |scores| scores.of(hit.item));
        hits.sort_by(|a, b| a.distance.cmp(&b.distance).then(score(b).total_cmp(&score(a))));
        hits.iter().take(most).map(|hit| self.neighbour(hit)).collect()
    }

    #[inline]
    fn neighbour(&self, hit: &Hit) -> Neighbour<'_> {
        Neighbour {
            item: self.item(hit.item),
            records: self.catalog.of(hit.item),
            distance: hit.distance,
        }
    }
}

/// The queries in `chunk` with their numbers. A missing one is empty, and so near nothing.
fn each_query(queries: &Items, chunk: Range<usize>) -> impl Iterator<Item = (usize, Item<'_>)> {
    work::report(chunk.start as f64 / queries.len() as f64);
    chunk.map(|number| (number, queries.get(number).unwrap_or(Item::Text(""))))
}

impl<'a> Near<'a> {
    /// The distinct items within the radius of `query`: nearest first, and then in list order.
    #[inline]
    pub fn all(&mut self, query: Item) -> impl Iterator<Item = Neighbour<'a>> + use<'a, '_> {
        let index = self.index;
        self.sorted_hits(query).iter().map(|hit| index.neighbour(hit))
    }

    /// The number of distinct items within the radius, without `query` itself.
    pub fn count(&mut self, query: Item) -> usize {
        self.hits(query).iter().filter(|hit| hit.distance > 0).count()
    }

    /// The item nearest to `query`.
    pub fn best(&mut self, query: Item) -> Best {
        let catalog = &self.index.catalog;
        let hits = self.hits(query);
        match hits.iter().min() {
            None => Best::None,
            Some(&Hit { distance: 0, item }) => Best::Exact(catalog.first(item)),
            Some(&Hit { distance, item }) => {
                match hits.iter().filter(|hit| hit.distance == distance).count() {
                    1 => Best::Corrected { record: catalog.first(item), distance },
                    _ => Best::Ambiguous(distance),
                }
            }
        }
    }

    #[inline]
    fn sorted_hits(&mut self, query: Item) -> &[Hit] {
        let hits = self.hits(query);
        hits.sort_unstable();
        hits
    }

    fn hits(&mut self, query: Item) -> &mut [Hit] {
        match self
            .index
            .length(query)
            .and_then(|length| self.index.query(query, length, &mut self.row))
        {
            Some(query) => self.searcher.near(query),
            None => &mut [],
        }
    }
}
