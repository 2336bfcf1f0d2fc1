//! Chooses masks and a sketch for a set of rows, by trying them on a sample.

use std::cmp::Reverse;
use std::ops::Range;

use super::cover::{Cover, Position};
use super::members::Members;
use super::partition::hash;
use super::rule::Rule;
use super::sketches::sketch;
use super::tuning::Tuning;
use crate::rows::{Layout, Rows};
use crate::trace;

/// How many of a family's masks are tried on the sample.
const TRIED_MASKS: usize = 12;

/// The bytes that the tables of a lookup may take, beyond which it does with fewer masks.
const LOOKUP_BYTES: usize = 1 << 30;

/// How to search one set of rows.
#[derive(Debug)]
pub(super) struct Plan {
    /// The words in a sketch.
    pub sketch_words: usize,
    /// The masks, end to end. With none, every row is compared with every other.
    pub masks: Vec<u64>,
}

/// What a plan is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// All pairs. A row meets the later half of its bucket, and only one table lives at a time.
    Join,
    /// Queries. Each meets a whole bucket, and all tables are kept.
    Lookup,
}

/// The question that a plan answers.
#[derive(Clone, Copy)]
pub(super) struct Planner<'a> {
    pub rows: &'a Rows,
    pub k: usize,
    pub purpose: Purpose,
    /// How many more times the rows may be split by masks. With 0, every plan is a scan.
    pub splits: usize,
    pub tuning: &'a Tuning,
}

impl Planner<'_> {
    /// The most rows with sketches of `sketch_words` words for which masks cannot pay.
    pub fn most_uncrowded(&self, sketch_words: usize) -> usize {
        let least_cost = 2.0 * (self.k + 1) as f64 * self.table_cost();
        if self.splits == 0 {
            usize::MAX
        } else {
            (least_cost / (self.met(1) * self.comparison_cost(sketch_words))).max(1.0) as usize
        }
    }

    /// The planner for a crowded bucket.
    pub fn nested(self) -> Self {
        Planner { splits: self.splits.saturating_sub(1), ..self }
    }

    /// The cheapest plan for `members`, whose pairs matter only if they agree on `agreed`.
    pub fn plan(&self, members: &Members, agreed: &[u64]) -> Plan {
        let len = members.len();
        let crowded = |sketch_words| len > self.most_uncrowded(sketch_words);
        if self.rows.layout.stride == 1 && !crowded(1) {
            return Plan { sketch_words: 1, masks: Vec::new() };
        }
        let sample = self.sample(members);
        let sketch_words = self.sketch_words(&sample);
        let mut best = Plan { sketch_words, masks: Vec::new() };
        trace::reached(
            ["one-word sketch", "two-word sketch", "long sketch"][sketch_words.min(3) - 1],
        );
        if !crowded(sketch_words) {
            return best;
        }

        let positions = weigh(&self.rows.layout, &sample, agreed);
        let most_masks = match self.purpose {
            Purpose::Lookup => (LOOKUP_BYTES / len / (5 + 8 * sketch_words)).clamp(8, 256),
            Purpose::Join => 1 << 12,
        };
        // Estimates are rough, so masks must promise a clear gain over a scan.
        let mut least = 0.7 * self.met(len) * self.comparison_cost(sketch_words);
        let mut cover = Cover { k: self.k, bands: self.k + 1 };
        while cover.bands > 0
            && cover.len() <= most_masks as f64
            && cover.len() * self.table_cost() < least
        {
            let masks = cover.masks(&positions, agreed);
            let each = || masks.chunks_exact(agreed.len());
            // A mask that adds no position would make the same bucket again, for ever.
            if each().all(|mask| mask != agreed) {
                let tried = (0..each().len()).step_by(each().len().div_ceil(TRIED_MASKS));
                let rules = tried.map(|mask| Rule::new(&masks, agreed.len(), mask));
                let pair_cost = rules
                    .clone()
                    .map(|rule| self.pair_cost(&sample, rule, sketch_words))
                    .sum::<f64>()
                    / rules.len() as f64;
                let cost = cover.len() * (self.table_cost() + pair_cost * self.met(len));
                if cost < least {
                    trace::reached(if cover.bands > self.k { "pigeonholes" } else { "covering" });
                    (least, best.masks) = (cost, masks);
                }
            }
            cover.bands = (cover.bands - 1).min(cover.bands * 5 / 6);
        }
        best
    }

    /// The rows that one meets in a bucket of `len`.
    fn met(&self, len: usize) -> f64 {
        len as f64 / if self.purpose == Purpose::Join { 2.0 } else { 1.0 }
    }

    fn comparison_cost(&self, sketch_words: usize) -> f64 {
        sketch_words as f64 * if self.rows.layout.bits == 1 { 1.0 } else { 1.5 }
    }

    /// What the average pair of the sample costs under one mask. It is compared if it agrees on the
    /// mask, and checked in vain if it is also within k and an earlier mask has reported it.
    fn pair_cost(&self, sample: &[&[u64]], rule: Rule, sketch_words: usize) -> f64 {
        let mut buckets = hashbrown::HashMap::with_capacity(sample.len());
        let (mut compared, mut in_vain) = (0.0, 0.0);
        for &row in sample {
            // The last row of a bucket stands for all that are in it.
            let (len, last) = buckets.entry(hash(row, rule.agreed)).or_insert((0.0, row));
            let (distance, belongs) = rule.judge(&self.rows.layout, self.k, row, last);
            compared += *len;
            in_vain += if distance as usize <= self.k && !belongs { *len } else { 0.0 };
            (*len, *last) = (*len + 1.0, row);
        }
        let pairs = (sample.len() as f64 * (sample.len() - 1) as f64 / 2.0).max(1.0);
        (compared * self.comparison_cost(sketch_words) + in_vain * self.tuning.table_cost) / pairs
    }

    /// What one row pays for each mask.
    fn table_cost(&self) -> f64 {
        let cache_misses = if self.purpose == Purpose::Join { 1.0 } else { 3.0 };
        self.tuning.table_cost * (cache_misses + self.rows.layout.stride as f64 / 6.0)
    }

    /// About 3√n of the rows: their pairs are enough to see any bucket size that matters.
    fn sample(&self, members: &Members) -> Vec<&[u64]> {
        let len = members.len();
        let size = (3 * len.isqrt()).min(len);
        let mut random = fastrand::Rng::with_seed(len as u64);
        let mut pick = |slice| random.u64(slice_of(len, size, slice));
        let mut sample: Vec<_> =
            (0..size).map(|slice| self.rows.row(members.id(pick(slice) as usize))).collect();
        // Sorted input would make neighbours in the sample look too much alike.
        (1..size).for_each(|at| sample.swap(at, random.u64(..=at as u64) as usize));
        sample
    }

    /// The shortest sketch that still sets nearly all far rows clearly apart.
    fn sketch_words(&self, sample: &[&[u64]]) -> usize {
        let layout = &self.rows.layout;
        let clear = (self.k + self.k.isqrt() + 1) as u32;
        let blurs = |pair: &[&[u64]], sketch_words| {
            let column = |column| {
                sketch(pair[0], sketch_words, column) ^ sketch(pair[1], sketch_words, column)
            };
            (0..sketch_words).map(|at| layout.nonzero(column(at)).count_ones()).sum::<u32>()
                <= clear
                && layout.distance(pair[0], pair[1]) > clear + 2
        };
        let mut sketch_words = 1;
        while sketch_words < layout.stride
            && sample.windows(2).filter(|pair| blurs(pair, sketch_words)).count()
                > sample.len() / 64
        {
            sketch_words += sketch_words.div_ceil(3);
        }
        sketch_words.min(layout.stride)
    }
}

/// Slice `number` of `0..len` cut into `slices`. The products pass 32 bits, which a `usize` may not.
fn slice_of(len: usize, slices: usize, number: usize) -> Range<u64> {
    let start = |number: usize| number as u64 * len as u64 / slices as u64;
    start(number)..start(number + 1)
}

/// The positions outside `agreed`, heaviest first. A weight is the position's collision entropy,
/// and never zero, so that positions too calm for the sample to see are still dealt evenly.
fn weigh(layout: &Layout, sample: &[&[u64]], agreed: &[u64]) -> Vec<Position> {
    let sample = &sample[..sample.len().min(256)];
    let free = (0..layout.length)
        .map(|at| layout.field(at))
        .filter(|&(word, field)| agreed[word] & field == 0);
    let mut positions: Vec<Position> = free
        .map(|(word, field)| {
            let equal = sample
                .windows(2)
                .filter(|pair| (pair[0][word] ^ pair[1][word]) & field == 0)
                .count();
            // Whole numbers keep the plan the same on every machine: log2 of x^8 is 8 log2 x.
            let eighths = |count: usize| (count as u128).pow(8).ilog2();
            Position {
                word,
                field,
                weight: 1 + 64 * u64::from(eighths(sample.len()) - eighths(equal + 1)),
            }
        })
        .collect();
    positions.sort_by_key(|position| Reverse(position.weight));
    positions
}

#[test]
fn the_slices_of_the_longest_list_follow_one_another() {
    let (len, slices) = (u32::MAX as usize, 196_605);
    assert_eq!(slice_of(len, slices, 1).start, slice_of(len, slices, 0).end);
    assert_eq!(slice_of(len, slices, slices - 1), 4_294_945_449..4_294_967_295);
}
