//! Distinct rows of every length under one numbering, and the searches on them.

use std::ops::Range;
use std::sync::Arc;

use super::criterion::Criterion;
use super::exact::Exact;
use super::join::Edges;
use super::radius::Radius;
use super::store::Store;
use super::task::Question;
use super::tiers::{self, Tier};
use super::tuning::Tuning;
use crate::error::Result;
use crate::memory;
use crate::rows::{Rows, Shape};

/// The distinct items of a list. They are numbered from 0, one length after another.
#[derive(Clone, Debug)]
pub(crate) struct Space {
    /// Shortest first.
    classes: Vec<Class>,
    len: usize,
    /// By the number in a [`Shape`], the lengths of the parts.
    splits: Arc<[Vec<u32>]>,
    pub(super) store: Store,
    pub(super) tuning: Tuning,
}

/// The items of one shape. If they have groups, they are in the order of those.
#[derive(Clone, Debug)]
struct Class {
    rows: Arc<Rows>,
    first: u32,
    exact: Exact,
    tiers: Vec<Tier>,
}

/// A row to search for. It need not be listed.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub class: usize,
    pub row: &'a [u64],
}

impl Space {
    /// A space of `sets`: distinct rows of one shape each, in the order of the shapes.
    pub fn new(sets: impl IntoIterator<Item = Rows>, splits: Arc<[Vec<u32>]>) -> Self {
        let mut len = 0;
        let class = |rows: Rows| {
            let first = len as u32;
            len += rows.len();
            Class { tiers: tiers::tiers(&rows), rows: rows.into(), first, exact: Exact::default() }
        };
        let classes: Vec<Class> = sets.into_iter().map(class).collect();
        debug_assert!(classes.is_sorted_by(|a, b| a.rows.layout.shape() < b.rows.layout.shape()));
        Space { classes, len, splits, store: Store::default(), tuning: Tuning::default() }
    }

    /// A space of just these `items`, which are ascending, and are numbered afresh.
    pub fn among(&self, items: &[u32]) -> Result<Space> {
        let class_of = |item: u32| self.query(item).class;
        let rows = |items: &[u32]| {
            let layout = self.rows(class_of(items[0])).layout;
            let mut words = memory::with_capacity(items.len() * layout.stride)?;
            items.iter().for_each(|&item| words.extend_from_slice(self.query(item).row));
            Ok(Rows { layout, words })
        };
        let sets = items.chunk_by(|&a, &b| class_of(a) == class_of(b)).map(rows);
        let space = Space::new(sets.collect::<Result<Vec<_>>>()?, self.splits());
        Ok(Space { tuning: self.tuning, ..space })
    }

    pub fn splits(&self) -> Arc<[Vec<u32>]> {
        Arc::clone(&self.splits)
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The number of shapes.
    pub fn classes(&self) -> usize {
        self.classes.len()
    }

    #[inline]
    pub fn rows(&self, class: usize) -> &Rows {
        &self.classes[class].rows
    }

    /// The items in `class`.
    pub fn items(&self, class: usize) -> Range<u32> {
        let Class { rows, first, .. } = &self.classes[class];
        *first..first + rows.len() as u32
    }

    /// The class of the items with this `shape`, if there are any.
    #[inline]
    pub fn class_of(&self, shape: Shape) -> Option<usize> {
        self.classes.binary_search_by_key(&shape, |class| class.rows.layout.shape()).ok()
    }

    /// The same, where items have one part.
    #[inline]
    pub fn class_of_length(&self, length: usize) -> Option<usize> {
        self.class_of(Shape { length, split: 0 })
    }

    /// A listed item as a query. Rows sort as their items do, across lengths too.
    #[inline]
    pub fn query(&self, item: u32) -> Query<'_> {
        let class = self.classes.partition_point(|class| class.first <= item) - 1;
        let Class { rows, first, .. } = &self.classes[class];
        Query { class, row: rows.row(item - first) }
    }

    /// The item that equals `query`.
    #[inline]
    pub fn find(&self, query: Query) -> Option<u32> {
        let Class { rows, first, exact, .. } = &self.classes[query.class];
        Some(first + exact.find(rows, query.row)?)
    }

    /// Every two items within `radius`, in an order that depends on the rows alone.
    pub fn edges(&self, radius: Radius) -> Edges {
        let mut tasks = Vec::new();
        for (class, Class { rows, first, tiers, .. }) in self.classes.iter().enumerate() {
            let criterion = self.criterion(class, radius);
            // Each tier meets itself and those before it.
            for (at, probes) in tiers.iter().enumerate() {
                for (other, listed) in tiers[..=at].iter().enumerate() {
                    let question = Question {
                        rows: Arc::clone(rows),
                        first: *first,
                        queries: None,
                        reach: tiers::reach(
                            &rows.layout,
                            criterion.k,
                            [probes.slack, listed.slack],
                        ),
                        criterion: criterion.clone(),
                        tuning: self.tuning,
                    };
                    let probes = (other < at).then(|| probes.members.clone());
                    tasks.extend(question.into_task(listed.members.clone(), probes));
                }
            }
        }
        Edges::new(tasks.into_iter(), self.tuning)
    }

    /// Whether `radius` makes every two items of one class neighbours.
    pub fn is_all_within(&self, radius: Radius) -> bool {
        (0..self.classes()).map(|class| self.criterion(class, radius)).all(|criterion| {
            !criterion.layout.grouped && criterion.k as usize == criterion.layout.length
        })
    }

    #[inline]
    pub(super) fn criterion(&self, class: usize, radius: Radius) -> Criterion {
        let layout = self.rows(class).layout;
        if radius.parts() == 1 {
            return Criterion::total(layout, radius.at(layout.length));
        }
        let lengths = self.splits[layout.split as usize].iter().map(|&length| length as usize);
        let limits =
            lengths.enumerate().map(|(part, length)| (length, radius.of_part(part).at(length)));
        Criterion::by_part(layout, limits)
    }

    /// The rows of `class`, their tiers, and the item number of the first.
    #[inline]
    pub(super) fn contents(&self, class: usize) -> (&Arc<Rows>, &[Tier], u32) {
        let Class { rows, tiers, first, .. } = &self.classes[class];
        (rows, tiers, *first)
    }

    /// The bytes that all tables and slices together may take.
    pub(super) fn budget(&self) -> usize {
        let rows: usize = self.classes.iter().map(|class| size_of_val(&class.rows.words[..])).sum();
        self.tuning.least_budget.max(rows.saturating_mul(8))
    }
}
