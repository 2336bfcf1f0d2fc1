//! Distinct rows of every length under one numbering, and the searches on them.

use std::ops::Range;
use std::sync::Arc;

use super::exact::Exact;
use super::found::Hit;
use super::join::Edges;
use super::lookup::{Lookup, Scratch};
use super::radius::Radius;
use super::task::Question;
use super::tuning::Tuning;
use crate::cache::Recent;
use crate::error::Result;
use crate::rows::Rows;

/// The distinct items of a list. They are numbered from 0, one length after another.
#[derive(Clone, Debug)]
pub(crate) struct Space {
    /// Shortest first.
    classes: Vec<Class>,
    len: usize,
    pub(super) tuning: Tuning,
}

/// The items of one length.
#[derive(Clone, Debug)]
struct Class {
    rows: Arc<Rows>,
    first: u32,
    exact: Exact,
    lookups: Recent<usize, Lookup>,
}

/// A row to search for. It need not be listed.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub class: usize,
    pub row: &'a [u64],
}

impl Space {
    /// A space of `sets`: distinct rows of one length each, shortest first.
    pub fn new(sets: impl IntoIterator<Item = Rows>) -> Self {
        let mut len = 0;
        let class = |rows: Rows| {
            let first = len as u32;
            len += rows.len();
            Class { rows: rows.into(), first, exact: Exact::default(), lookups: Recent::default() }
        };
        let classes: Vec<Class> = sets.into_iter().map(class).collect();
        debug_assert!(classes.is_sorted_by(|a, b| a.rows.layout.length < b.rows.layout.length));
        Space { classes, len, tuning: Tuning::default() }
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The number of lengths.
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

    /// The class of the items with `length` positions, if there are any.
    #[inline]
    pub fn class_of_length(&self, length: usize) -> Option<usize> {
        self.classes.binary_search_by_key(&length, |class| class.rows.layout.length).ok()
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

    /// Something to put queries to at one radius.
    pub fn searcher(&self, radius: Radius) -> Searcher<'_> {
        Searcher { space: self, radius, lookups: Vec::new(), scratch: Scratch::default() }
    }

    /// Every two items within `radius`, in an order that depends on the rows alone.
    pub fn edges(&self, radius: Radius) -> Edges {
        let question = |Class { rows, first, .. }: &Class| Question {
            rows: Arc::clone(rows),
            first: *first,
            k: radius.at(rows.layout.length) as usize,
            tuning: self.tuning,
        };
        Edges::new(self.classes.iter().map(question), self.tuning)
    }
}

/// Finds the items near queries, on one thread. Searchers of one space share their tables.
pub(crate) struct Searcher<'a> {
    space: &'a Space,
    radius: Radius,
    /// By class, once used.
    lookups: Vec<Option<Arc<Lookup>>>,
    scratch: Scratch,
}

impl Searcher<'_> {
    /// The items within the radius of `query`, in no order.
    #[inline]
    pub fn near(&mut self, query: Query) -> Result<&mut [Hit]> {
        let Class { rows, first, lookups, .. } = &self.space.classes[query.class];
        let k = self.radius.at(rows.layout.length) as usize;
        self.lookups.resize(self.space.classes.len(), None);
        let lookup = self.lookups[query.class].get_or_insert_with(|| lookups.get(k));
        self.scratch.hits.clear();
        lookup.near(rows, k, query.row, &self.space.tuning, &mut self.scratch)?;
        self.scratch.hits.iter_mut().for_each(|hit| hit.item += first);
        Ok(&mut self.scratch.hits)
    }

    /// Makes, on all threads, the tables that this many `queries` in `class` would make on one.
    pub fn expect(&self, class: usize, queries: usize) -> Result<()> {
        let Class { rows, lookups, .. } = &self.space.classes[class];
        let k = self.radius.at(rows.layout.length) as usize;
        lookups.get(k).expect(rows, k, queries, &self.space.tuning).map(drop)
    }
}
