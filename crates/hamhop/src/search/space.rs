//! Distinct rows of every length under one numbering, and the searches on them.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::Arc;

use super::exact::Exact;
use super::join::{Edge, join};
use super::lookup::{Hit, Lookup, Scratch};
use super::{Radius, Tuning};
use crate::recent::Recent;
use crate::rows::Rows;
use crate::work::{Halted, Outbox};

/// The distinct items of a list. They are numbered from 0, one length after another.
#[derive(Debug)]
pub(crate) struct Space {
    /// Shortest first.
    classes: Vec<Class>,
    len: usize,
    pub(super) tuning: Tuning,
}

/// The items of one length.
#[derive(Debug)]
struct Class {
    rows: Rows,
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
            Class { rows, first, exact: Exact::default(), lookups: Recent::default() }
        };
        let classes = sets.into_iter().map(class).collect();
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

    /// Finds every edge. Threads turn edges into output with `emit`, and `take` gets that output in
    /// an order that depends on the rows alone.
    pub fn join<T: Send, E: Send>(
        &self,
        radius: Radius,
        emit: impl Fn(&[Edge], &mut Outbox<T>) -> Result<(), Halted> + Sync,
        take: impl FnMut(&mut Vec<T>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let sets = self.classes.iter().map(|class| (&class.rows, class.first));
        join(sets, radius, &self.tuning, emit, take)
    }

    /// The same, for output that is always wanted.
    pub fn each_edge<T: Send>(
        &self,
        radius: Radius,
        emit: impl Fn(&[Edge], &mut Vec<T>) + Sync,
        mut take: impl FnMut(&[T]) + Send,
    ) {
        let Ok(()) = self.join(
            radius,
            |edges, outbox| {
                emit(edges, outbox);
                Ok(())
            },
            |output| {
                take(output);
                Ok::<(), Infallible>(())
            },
        );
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
    pub fn near(&mut self, query: Query) -> &mut [Hit] {
        let Class { rows, first, lookups, .. } = &self.space.classes[query.class];
        self.lookups.resize(self.space.classes.len(), None);
        let lookup = self.lookups[query.class].get_or_insert_with(|| {
            let k = self.radius.at(rows.layout.length);
            lookups.get(k, || Lookup::new(k))
        });
        self.scratch.hits.clear();
        lookup.near(rows, query.row, &self.space.tuning, &mut self.scratch);
        self.scratch.hits.iter_mut().for_each(|hit| hit.item += first);
        &mut self.scratch.hits
    }
}
