//! The rows within k of a query: the tables of a join, kept.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::block::{Block, Within, sketch};
use super::plan::{Planner, Purpose};
use super::rule::{Rule, group_mask};
use super::spread::{Source, hash, part_of, spread};
use super::table::Table;
use super::{Members, Tuning};
use crate::rows::Rows;
use crate::work;

/// Making tables costs about as much as this many scans, so it waits until they have been spent.
const SCANS_BEFORE_TABLES: usize = 64;

/// How many times rows may be split by masks. Each time multiplies their memory.
const MOST_SPLITS: usize = 3;

/// An item near a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hit {
    pub distance: u32,
    pub item: u32,
}

/// Answers queries on one set of rows at one radius. It scans until tables are worth making.
#[derive(Debug, Default)]
pub(super) struct Lookup {
    pub k: usize,
    asked: AtomicUsize,
    scan: OnceLock<Node>,
    tables: OnceLock<Node>,
}

/// Memory that queries reuse.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    sketch: Vec<u64>,
    candidates: Vec<u32>,
    pub hits: Vec<Hit>,
}

impl Lookup {
    pub fn new(k: usize) -> Self {
        Lookup { k, ..Lookup::default() }
    }

    /// Adds the rows within k of `query` to the hits of `scratch`, in no order.
    #[inline]
    pub fn near(&self, rows: &Rows, query: &[u64], tuning: &Tuning, scratch: &mut Scratch) {
        let node = self.tables.get().unwrap_or_else(|| {
            let (node, splits) = match self.asked.fetch_add(1, Relaxed) {
                ..SCANS_BEFORE_TABLES => (&self.scan, 0),
                _ => (&self.tables, MOST_SPLITS),
            };
            let planner = Planner { rows, k: self.k, purpose: Purpose::Lookup, splits, tuning };
            node.get_or_init(|| {
                let rule = Rule { earlier: &[], agreed: &group_mask(&rows.layout) };
                Node::new(planner, Members::All(rows.len()), rule)
            })
        });
        node.near(
            rows,
            Within { layout: &rows.layout, k: self.k, level: tuning.level },
            query,
            scratch,
        );
    }
}

/// A set of rows made ready for queries.
#[derive(Debug)]
struct Node {
    /// The masks that came before this node, then its own, end to end.
    masks: Vec<u64>,
    /// The number of the first mask of its own.
    own: usize,
    search: Search,
}

#[derive(Debug)]
enum Search {
    Scan(Block),
    /// For each mask, its tables.
    Tables(Vec<Vec<Shelf>>),
}

/// A table, with a node for each of its crowded buckets.
#[derive(Debug)]
struct Shelf {
    table: Table,
    /// By the start of the bucket, ascending.
    crowded: Vec<(usize, Node)>,
}

impl Node {
    fn new(planner: Planner, members: Members, rule: Rule) -> Self {
        let (rows, width) = (planner.rows, rule.agreed.len());
        let plan = planner.plan(&members, rule.agreed);
        let own = rule.earlier.len() / width;
        if plan.masks.is_empty() {
            let search = Search::Scan(Block::of(rows, &members, plan.depth));
            return Node { masks: [rule.earlier, rule.agreed].concat(), own, search };
        }
        let masks = [rule.earlier, &plan.masks].concat();
        let mut room = Vec::new();
        let shelves = |mask| {
            let rule = Rule::new(&masks, width, mask);
            let source = Source { rows, members: &members, mask: rule.agreed, depth: plan.depth };
            let spread = &spread(&[source], &mut room, planner.tuning)[0];
            let shelf = |part| {
                let table = Table::new(&source, spread, part);
                // Splitting takes memory, so a bucket must be well past the point where it pays.
                let crowded = (table
                    .crowded(planner.nested().most_uncrowded(plan.depth).saturating_mul(2)))
                .map(|bucket| {
                    let members = Members::These(table.block.ids[bucket.clone()].to_vec());
                    (bucket.start, Node::new(planner.nested(), members, rule))
                })
                .collect();
                Shelf { table, crowded }
            };
            work::alone_if(spread.parts <= 4, || work::map(0..spread.parts, shelf))
        };
        let search = Search::Tables((own..masks.len() / width).map(shelves).collect());
        Node { masks, own, search }
    }

    fn near(&self, rows: &Rows, within: Within, query: &[u64], scratch: &mut Scratch) {
        let rule = |mask| Rule::new(&self.masks, query.len(), self.own + mask);
        let scan = |block: &Block, bucket, rule: Rule, scratch: &mut Scratch| {
            scratch.sketch.clear();
            scratch
                .sketch
                .extend((0..block.depth).map(|column| sketch(query, block.depth, column)));
            block.near(within, &scratch.sketch, bucket, &mut scratch.candidates);
            for item in scratch.candidates.drain(..) {
                if let (distance, true) = rule.judge(within.layout, within.k, query, rows.row(item))
                {
                    scratch.hits.push(Hit { distance, item });
                }
            }
        };
        match &self.search {
            Search::Scan(block) => scan(block, 0..block.len(), rule(0), scratch),
            Search::Tables(tables) => {
                for (mask, shelves) in tables.iter().enumerate() {
                    let rule = rule(mask);
                    let hash = hash(query, rule.agreed);
                    let Shelf { table, crowded } = &shelves[part_of(hash, shelves.len())];
                    let bucket = table.bucket(hash);
                    match crowded.binary_search_by_key(&bucket.start, |&(start, _)| start) {
                        Ok(at) if !bucket.is_empty() => {
                            crowded[at].1.near(rows, within, query, scratch)
                        }
                        _ => scan(&table.block, bucket, rule, scratch),
                    }
                }
            }
        }
    }
}
