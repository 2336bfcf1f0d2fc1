//! Many queries at once, on all threads.

use std::ops::Range;

use super::base::Index;
use super::expand::{BATCH, Repeats};
use super::near::{Best, Count, Near};
use super::pair::{Pair, PairColumns, copy};
use crate::error::{Error, Record, Result};
use crate::items::{Item, Items, Texts};
use crate::memory;
use crate::search::{Hit, Radius};
use crate::work::{self, Halted, Outbox};

/// The queries in one job.
const CHUNK: usize = 1 << 10;

/// What to look for around each of many queries. See [`Index::search`].
///
/// A missing query is near nothing. Each question fails with [`Error::WrongKind`] or
/// [`Error::WrongWidth`] if the queries cannot be compared with the list, or [`Error::Memory`].
#[derive(Debug)]
pub struct Search<'a> {
    index: &'a Index,
    radius: Radius,
    repeats: Repeats,
    /// By record, whether it is the first of some equal ones whose ids differ.
    shared: Vec<bool>,
}

impl Index {
    /// Something to put batches of queries to.
    ///
    /// ```
    /// use hamhop::{Best, Index};
    ///
    /// let barcodes = Index::new(["AACC", "AAGG", "AACC"])?;
    /// let reads = ["AACN", "TTTT"].into_iter().collect();
    /// assert_eq!(barcodes.search(1).columns(&reads)?.b, [0, 2]);
    /// assert_eq!(barcodes.search(1).unique().columns(&reads)?.b, [0]);
    /// assert_eq!(barcodes.search(1).best(&reads)?[1], Best::None);
    /// # Ok::<(), hamhop::Error>(())
    /// ```
    pub fn search(&self, radius: impl Into<Radius>) -> Search<'_> {
        Search { index: self, radius: radius.into(), repeats: Repeats::All, shared: Vec::new() }
    }

    /// The answer of `ask` for each of `queries`, worked out on all threads. A missing query is
    /// asked as an empty text, which is near nothing.
    ///
    /// ```
    /// let index = hamhop::Index::new(["cat", "cot", "cut"])?;
    /// let queries = ["cat", "dog"].into_iter().collect();
    /// assert_eq!(index.ask_each(&queries, 1, |near, query| near.count(query))?, [2, 0]);
    /// # Ok::<(), hamhop::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first from `ask`, or those of a [`Search`].
    pub fn ask_each<T: Send>(
        &self,
        queries: &Items,
        radius: impl Into<Radius>,
        ask: impl Fn(&mut Near, Item) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let search = self.search(radius);
        let answers = work::map(search.jobs(queries)?, |chunk| {
            let mut near = self.searcher(search.radius);
            each_query(queries, chunk)?
                .map(|(_, query)| ask(&mut near, query))
                .collect::<Result<Vec<T>>>()
        })?;
        let mut all = memory::with_capacity(queries.len())?;
        answers.into_iter().for_each(|answers| all.extend(answers));
        Ok(all)
    }
}

impl Search<'_> {
    /// Finds only the first of each set of equal records.
    pub fn unique(self) -> Self {
        Search { repeats: Repeats::First, ..self }
    }

    /// Says what each record stands for, such as its sample. An item that records with different
    /// ids share names none of them, so as a [`best`](Search::best) match it is ambiguous.
    ///
    /// # Errors
    ///
    /// [`Error::Uneven`] unless there is one for each record, or [`Error::Memory`].
    pub fn with_ids(self, ids: &Texts) -> Result<Self> {
        Error::check_len("ids", ids.len(), self.index.len())?;
        let mut shared = memory::zeroed(ids.len())?;
        for records in self.index.catalog.iter() {
            let first = records[0] as usize;
            shared[first] = records[1..].iter().any(|&other| ids[other as usize] != ids[first]);
        }
        Ok(Search { shared, ..self })
    }

    /// The nearest item to each query.
    pub fn best(&self, queries: &Items) -> Result<Vec<Best>> {
        self.index.ask_each(queries, self.radius, |near, query| {
            let best = near.best(query)?;
            let is_shared = |record| self.shared.get(record as usize) == Some(&true);
            Ok(match best.record().zip(best.distance()) {
                Some((record, distance)) if is_shared(record) => Best::Ambiguous(distance),
                _ => best,
            })
        })
    }

    /// How much is near each query.
    pub fn count(&self, queries: &Items) -> Result<Vec<Count>> {
        self.index.ask_each(queries, self.radius, |near, query| near.tally(query))
    }

    /// Each query (`a`) with each record near it (`b`), in the order of the queries and nearest first.
    pub fn columns(&self, queries: &Items) -> Result<PairColumns> {
        let mut all = PairColumns::default();
        self.stream(queries, copy, |pairs| all.append(pairs))?;
        Ok(all)
    }

    /// Streams the same pairs. `convert` and `take` are as in [`Join::stream`](crate::Join::stream).
    pub fn stream<T: Send, E: Send + From<Error>>(
        &self,
        queries: &Items,
        convert: impl Fn(&[Pair], &mut Vec<T>) + Sync,
        mut take: impl FnMut(&[T]) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let failure = std::sync::OnceLock::new();
        let answer = |chunk, outbox: &mut Outbox<T>| {
            let (mut near, mut pairs) = (self.index.searcher(self.radius), Vec::new());
            for (a, query) in each_query(queries, chunk)? {
                let hits = near.sorted_hits(query).map_err(|error| {
                    _ = failure.set(error);
                    Halted
                })?;
                for &Hit { item, distance } in hits {
                    let records = self.repeats.records(&self.index.catalog, item);
                    pairs.extend(records.iter().map(|&b| Pair { a, b, distance }));
                }
                if pairs.len() >= BATCH {
                    convert(&pairs, outbox);
                    pairs.clear();
                    outbox.spill()?;
                }
            }
            convert(&pairs, outbox);
            Ok(())
        };
        work::in_order(self.jobs(queries)?, answer, |output| take(output))?;
        work::checkpoint().map_err(Error::from)?;
        Ok(failure.into_inner().map_or(Ok(()), Err)?)
    }

    /// Cuts `queries` into jobs, after making on all threads the tables that those will want.
    fn jobs(&self, queries: &Items) -> Result<impl Iterator<Item = Range<usize>> + Send + use<>> {
        self.index.check_kind(queries)?;
        Error::check_count(queries.len())?;
        let space = &self.index.catalog.space;
        if queries.len() > CHUNK {
            let mut asked = vec![0; space.classes()];
            for query in queries.iter().take(4 * CHUNK).flatten() {
                space
                    .class_of_length(self.index.length(query)?)
                    .inspect(|&class| asked[class] += 1);
            }
            let searcher = space.searcher(self.radius);
            for (class, &asked) in asked.iter().enumerate().filter(|&(_, &asked)| asked > 0) {
                searcher.expect(class, asked)?;
            }
        }
        Ok(work::ranges(queries.len(), CHUNK))
    }
}

/// The queries in `chunk` with their numbers.
fn each_query(
    queries: &Items,
    chunk: Range<usize>,
) -> Result<impl Iterator<Item = (Record, Item<'_>)>, Halted> {
    work::report(chunk.start as f64 / queries.len() as f64)?;
    let numbers = chunk.start as Record..chunk.end as Record;
    Ok(numbers.map(|number| (number, queries.get(number).unwrap_or(Item::Text("")))))
}
