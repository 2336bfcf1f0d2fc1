//! The rows within k of a query: the tables of a join, kept.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::found::Hit;
use super::members::Members;
use super::partition::{Partitions, Source, hash, shard_of};
use super::plan::{Planner, Purpose};
use super::rule::{Rule, group_mask};
use super::sketches::{Sketches, Within, sketch};
use super::table::Table;
use super::tuning::Tuning;
use crate::cache::Lazy;
use crate::error::Result;
use crate::rows::Rows;
use crate::{memory, trace, work};

/// Making tables costs about as much as this many scans, so it waits until they have been spent.
const SCANS_BEFORE_TABLES: usize = 64;

/// How many times rows may be split by masks. Each time multiplies their memory.
const MOST_SPLITS: usize = 3;

/// Answers queries on one set of rows at one radius. It scans until tables are worth making.
#[derive(Debug, Default)]
pub(super) struct Lookup {
    asked: AtomicUsize,
    scan: Lazy<Node>,
    tables: Lazy<Node>,
}

/// Memory that queries reuse.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    sketch: Vec<u64>,
    candidates: Vec<u32>,
    pub hits: Vec<Hit>,
}

impl Lookup {
    /// Adds the rows within `k` of `query` to the hits of `scratch`, in no order.
    #[inline]
    pub fn near(
        &self,
        rows: &Rows,
        k: usize,
        query: &[u64],
        tuning: &Tuning,
        scratch: &mut Scratch,
    ) -> Result<()> {
        let within = Within { layout: &rows.layout, k, level: tuning.level };
        self.expect(rows, k, 1, tuning)?.near(rows, within, query, scratch);
        Ok(())
    }

    /// What should answer the next `queries`.
    #[inline]
    pub fn expect(&self, rows: &Rows, k: usize, queries: usize, tuning: &Tuning) -> Result<&Node> {
        if let Some(tables) = self.tables.get() {
            return Ok(tables);
        }
        let (node, splits) = match self.asked.fetch_add(queries, Relaxed) + queries {
            ..=SCANS_BEFORE_TABLES => (&self.scan, 0),
            _ => (&self.tables, MOST_SPLITS),
        };
        let planner = Planner { rows, k, purpose: Purpose::Lookup, splits, tuning };
        let rule = Rule { earlier: &[], agreed: &group_mask(&rows.layout) };
        node.get_or_make(|| Node::new(planner, Members::All(rows.len()), rule))
    }
}

/// A set of rows made ready for queries.
#[derive(Debug)]
pub(super) struct Node {
    /// The masks that came before this node, then its own, end to end.
    masks: Vec<u64>,
    /// The number of the first mask of its own.
    own: usize,
    search: Search,
}

#[derive(Debug)]
enum Search {
    Scan(Sketches),
    /// For each mask, its tables.
    Tables(Vec<Vec<NestedTable>>),
}

/// A table, with a node for each of its crowded buckets.
#[derive(Debug)]
struct NestedTable {
    table: Table,
    /// By the start of the bucket, ascending.
    crowded: Vec<(usize, Node)>,
}

impl Node {
    fn new(planner: Planner, members: Members, rule: Rule) -> Result<Self> {
        let (rows, stride) = (planner.rows, rule.agreed.len());
        let plan = planner.plan(&members, rule.agreed);
        let own = rule.earlier.len() / stride;
        let copies = (plan.masks.len() / stride).max(1);
        memory::ensure(members.len().saturating_mul(copies * (5 + 8 * plan.sketch_words)))?;
        if plan.masks.is_empty() {
            let search = Search::Scan(Sketches::of(rows, &members, plan.sketch_words));
            return Ok(Node { masks: [rule.earlier, rule.agreed].concat(), own, search });
        }
        let masks = [rule.earlier, &plan.masks].concat();
        let mut partitions = Partitions::default();
        let shards = |mask| {
            let rule = Rule::new(&masks, stride, mask);
            let source = Source {
                rows,
                members: &members,
                mask: rule.agreed,
                sketch_words: plan.sketch_words,
            };
            partitions.fill(&[source], planner.tuning)?;
            let nest = |shard| {
                let table = Table::new(rows, plan.sketch_words, partitions.shard(0, shard));
                // Splitting takes memory, so a bucket must be well past the point where it pays.
                let crowded = (table
                    .crowded(planner.nested().most_uncrowded(plan.sketch_words).saturating_mul(2)))
                .map(|bucket| {
                    let members = Members::These(table.sketches.ids[bucket.clone()].to_vec());
                    trace::reached("tables within tables");
                    Ok((bucket.start, Node::new(planner.nested(), members, rule)?))
                })
                .collect::<Result<_>>()?;
                Ok(NestedTable { table, crowded })
            };
            work::alone_if(partitions.shards(0) <= 4, || work::map(0..partitions.shards(0), nest))
        };
        let search =
            Search::Tables((own..masks.len() / stride).map(shards).collect::<Result<_>>()?);
        Ok(Node { masks, own, search })
    }

    fn near(&self, rows: &Rows, within: Within, query: &[u64], scratch: &mut Scratch) {
        let rule = |mask| Rule::new(&self.masks, query.len(), self.own + mask);
        let scan = |sketches: &Sketches, bucket, rule: Rule, scratch: &mut Scratch| {
            scratch.sketch.clear();
            scratch.sketch.extend(
                (0..sketches.sketch_words)
                    .map(|column| sketch(query, sketches.sketch_words, column)),
            );
            sketches.near(within, &scratch.sketch, bucket, &mut scratch.candidates);
            for item in scratch.candidates.drain(..) {
                if let (distance, true) = rule.judge(within.layout, within.k, query, rows.row(item))
                {
                    scratch.hits.push(Hit { distance, item });
                }
            }
        };
        match &self.search {
            Search::Scan(sketches) => scan(sketches, 0..sketches.len(), rule(0), scratch),
            Search::Tables(tables) => {
                for (mask, shards) in tables.iter().enumerate() {
                    let rule = rule(mask);
                    let hash = hash(query, rule.agreed);
                    let NestedTable { table, crowded } = &shards[shard_of(hash, shards.len())];
                    let bucket = table.bucket(hash);
                    match crowded.binary_search_by_key(&bucket.start, |&(start, _)| start) {
                        Ok(at) if !bucket.is_empty() => {
                            crowded[at].1.near(rows, within, query, scratch)
                        }
                        _ => scan(&table.sketches, bucket, rule, scratch),
                    }
                }
            }
        }
    }
}
