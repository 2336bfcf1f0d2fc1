//! Every plan and every SIMD level against brute force.

use std::collections::BTreeSet;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::cover::{Cover, Position};
use super::plan::{Planner, Purpose};
use super::*;
use crate::rows::{Layout, Rows};
use crate::work::with_threads;

/// The levels that this processor can run.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[allow(unused_mut)]
    let mut levels = vec![best, Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)]
            .into_iter()
            .flatten(),
    );
    levels
}

/// Distinct items as plain letters, in families of near copies so that every radius finds some.
#[derive(Clone, Debug)]
struct Case {
    items: Vec<Vec<u64>>,
    bits: usize,
    k: usize,
    tuning: Tuning,
}

impl Case {
    fn new(seed: u64, len: usize, length: usize, letters: u64, k: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut items: Vec<Vec<u64>> = Vec::new();
        let fresh = random.f64();
        for _ in 0..len {
            let mut item = match random.choice(&items) {
                Some(parent) if random.f64() > fresh => parent.clone(),
                _ => (0..length).map(|_| random.u64(..letters)).collect(),
            };
            for _ in 0..random.usize(..=k + 1) {
                item[random.usize(..length)] = random.u64(..letters);
            }
            items.push(item);
        }
        let mut seen = BTreeSet::new();
        items.retain(|item| seen.insert(item.clone()));
        let tuning = Tuning {
            level: Level::new(),
            table_cost: [1.0, 2.0, 4.0, 10.0, 120.0][random.usize(..5)],
            table_rows: [16, 64, 4096][random.usize(..3)],
            round_rows: [1, 500, 100_000][random.usize(..3)],
        };
        Case { items, bits: (letters - 1).ilog2() as usize + 1, k, tuning }
    }

    fn rows(&self) -> Rows {
        let length = self.items[0].len();
        let layout =
            if self.bits == 1 { Layout::code(length) } else { Layout::letters(length, self.bits) };
        let mut words = vec![0; layout.width * self.items.len()];
        for (item, row) in self.items.iter().zip(words.chunks_mut(layout.width)) {
            item.iter().enumerate().for_each(|(at, &letter)| layout.set(row, at, letter));
        }
        Rows { layout, words }
    }

    fn space(&self, level: Level) -> Space {
        let mut space = Space::new([self.rows()]);
        space.tuning = Tuning { level, ..self.tuning };
        space
    }

    fn near(&self, a: usize) -> impl Iterator<Item = Hit> {
        let distance =
            move |other: &Vec<u64>| self.items[a].iter().zip(other).filter(|(a, b)| a != b).count();
        let hits = (0..)
            .zip(&self.items)
            .map(move |(item, other)| Hit { distance: distance(other) as u32, item });
        hits.filter(|hit| hit.distance as usize <= self.k)
    }
}

fn cases() -> impl Strategy<Value = Case> {
    let length =
        prop_oneof![1..26usize, 31..34usize, 62..67usize, 127..130usize, Just(256), Just(700)];
    let letters = prop::sample::select(vec![2, 2, 2, 4, 5, 26, 3000, 1 << 21]);
    let k = prop_oneof![4 => 0..5usize, 1 => 5..40usize];
    (any::<u64>(), 1..300usize, length, letters, k)
        .prop_map(|(seed, len, length, letters, k)| Case::new(seed, len, length, letters, k))
}

fn edges(space: &Space, k: usize, threads: usize) -> Vec<Edge> {
    let mut all = Vec::new();
    with_threads(threads, || {
        space.each_edge(k.into(), |edges, out| out.extend(edges), |edges| all.extend(edges))
    });
    all
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 250,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn join_equals_brute_force_in_one_order(case in cases()) {
        let expected: Vec<Edge> = (0..case.items.len() as u32)
            .flat_map(|a| {
                case.near(a as usize).map(move |hit| Edge {
                    a,
                    b: hit.item,
                    distance: hit.distance,
                })
            })
            .filter(|edge| edge.a < edge.b)
            .collect();
        let mut found = edges(&case.space(Level::new()), case.k, 1);
        for level in levels() {
            prop_assert_eq!(&edges(&case.space(level), case.k, 3), &found);
        }
        found.sort();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn lookup_equals_brute_force(case in cases(), level in prop::sample::select(levels())) {
        let space = case.space(level);
        let mut searcher = space.searcher(case.k.into());
        for item in 0..space.len() as u32 {
            let hits = searcher.near(space.query(item));
            hits.sort_by_key(|hit| hit.item);
            prop_assert_eq!(hits.to_vec(), case.near(item as usize).collect::<Vec<_>>());
            prop_assert_eq!(space.find(space.query(item)), Some(item));
        }
    }
}

#[test]
fn the_cases_reach_every_kind_of_plan() {
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let mut kinds = BTreeSet::new();
    for _ in 0..250 {
        let case = proptest::strategy::ValueTree::current(&cases().new_tree(&mut runner).unwrap());
        let rows = case.rows();
        let width = rows.layout.width;
        let planner = Planner {
            rows: &rows,
            k: case.k,
            purpose: Purpose::Join,
            splits: 1,
            tuning: &case.tuning,
        };
        let plan = planner.plan(&Members::All(rows.len()), &vec![0; width]);
        kinds.insert(match plan.masks.len() / width {
            0 => "scan",
            masks if masks == case.k + 1 => "blocks",
            _ => "covering",
        });
        kinds.insert(["one word", "two words", "many words"][plan.depth.min(3) - 1]);
    }
    assert_eq!(kinds.len(), 6, "{kinds:?}");
}

#[test]
fn every_cover_avoids_every_set_of_k_positions() {
    let positions: Vec<_> =
        (0..12).map(|at| Position { word: 0, field: 1 << at, weight: 12 - at }).collect();
    for k in 0..=6 {
        for parts in 1..=k + 1 {
            let cover = Cover { k, parts };
            let masks = cover.masks(&positions, &[0]);
            assert_eq!(masks.len() as f64, cover.len());
            for changed in (0u64..1 << 12).filter(|changed| changed.count_ones() as usize <= k) {
                assert!(
                    masks.iter().any(|mask| mask & changed == 0),
                    "{cover:?} misses {changed:b}"
                );
            }
        }
    }
}
