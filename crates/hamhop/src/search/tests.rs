//! Every plan and every SIMD level against brute force.

use std::collections::BTreeSet;
use std::sync::Mutex;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestCaseResult, TestRunner};

use super::cover::{Cover, Position};
use super::tuning::Tuning;
use super::*;
use crate::rows::{Layout, Rows, SCATTER};
use crate::work::{Outbox, with_threads};
use crate::{Error, trace};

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
    /// By item, if they are in groups.
    groups: Option<Vec<u64>>,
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
        let kinds = [1, 1, 2, 40][random.usize(..4)];
        let groups = (kinds > 1).then(|| items.iter().map(|_| random.u64(..kinds)).collect());
        Case { items, groups, bits: (letters - 1).ilog2() as usize + 1, k, tuning }
    }

    fn rows(&self) -> Rows {
        let length = self.items[0].len();
        let layout =
            if self.bits == 1 { Layout::code(length) } else { Layout::letters(length, self.bits) };
        let layout = if self.groups.is_some() { layout.with_group() } else { layout };
        let mut words = vec![0; layout.stride * self.items.len()];
        for (item, row) in self.items.iter().zip(words.chunks_mut(layout.stride)) {
            item.iter().enumerate().for_each(|(at, &letter)| layout.set(row, at, letter));
        }
        for (group, row) in self.groups.iter().flatten().zip(words.chunks_mut(layout.stride)) {
            row[layout.stride - 1] = group.wrapping_mul(SCATTER);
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
        let group = |item: usize| self.groups.as_ref().map(|groups| groups[item]);
        hits.filter(move |hit| {
            hit.distance as usize <= self.k && group(hit.item as usize) == group(a)
        })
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

/// Runs `check` on the same seeded cases every time.
fn each_case(check: impl Fn(Case) -> TestCaseResult) {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    let config = ProptestConfig { cases: 300, rng_seed, failure_persistence, ..Default::default() };
    TestRunner::new(config).run(&cases(), check).unwrap();
}

/// The edges, with a pause whenever `ahead` more have been found.
fn edges(space: &Space, k: usize, threads: usize, ahead: usize) -> Vec<Edge> {
    let (mut search, all) = (space.edges((k as u32).into()), Mutex::new(Vec::new()));
    loop {
        let before = all.lock().unwrap().len();
        let enough = || all.lock().unwrap().len() - before >= ahead;
        let copy = |edges: &[Edge], out: &mut Outbox<Edge>| {
            out.extend(edges);
            Ok(())
        };
        let keep = |edges: &mut Vec<Edge>| {
            all.lock().unwrap().append(edges);
            Ok::<_, Error>(())
        };
        with_threads(threads, || search.run_until(enough, copy, keep)).unwrap();
        if !enough() {
            return all.into_inner().unwrap();
        }
    }
}

#[test]
fn join_equals_brute_force_in_one_order() {
    each_case(|case| {
        let from =
            |a| case.near(a as usize).map(move |Hit { distance, item: b }| Edge { a, b, distance });
        let expected: Vec<Edge> =
            (0..case.items.len() as u32).flat_map(from).filter(|edge| edge.a < edge.b).collect();
        let mut found = edges(&case.space(Level::new()), case.k, 1, usize::MAX);
        for (level, ahead) in levels().into_iter().zip([1, 100, usize::MAX, 7]) {
            prop_assert_eq!(&edges(&case.space(level), case.k, 3, ahead), &found);
        }
        found.sort();
        prop_assert_eq!(found, expected);
        Ok(())
    });
    trace::assert_reached(&[
        "pigeonholes",
        "covering",
        "one-word sketch",
        "two-word sketch",
        "long sketch",
        "crowded",
        "crowded group",
        "masks within masks",
    ]);
}

#[test]
fn lookup_equals_brute_force() {
    each_case(|case| {
        let levels = levels();
        let space = case.space(levels[case.items.len() % levels.len()]);
        let mut searcher = space.searcher((case.k as u32).into());
        for item in 0..space.len() as u32 {
            let mut hits = with_threads(1, || searcher.near(space.query(item)).unwrap().to_vec());
            hits.sort_by_key(|hit| hit.item);
            prop_assert_eq!(hits, case.near(item as usize).collect::<Vec<_>>());
            prop_assert_eq!(space.find(space.query(item)), Some(item));
        }
        Ok(())
    });
    trace::assert_reached(&["pigeonholes", "covering", "tables within tables"]);
}

#[test]
fn every_cover_avoids_every_set_of_k_positions() {
    let positions: Vec<_> =
        (0..12).map(|at| Position { word: 0, field: 1 << at, weight: 12 - at }).collect();
    for k in 0..=6 {
        for bands in 1..=k + 1 {
            let cover = Cover { k, bands };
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
