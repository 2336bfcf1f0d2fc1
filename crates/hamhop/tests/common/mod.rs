//! The naive oracle's notion of distance, and lists to try it on.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The positions in which two words of single-character letters differ, if their lengths agree.
pub fn distance(a: &str, b: &str) -> Option<u32> {
    (a.chars().count() == b.chars().count())
        .then(|| a.chars().zip(b.chars()).filter(|(a, b)| a != b).count() as u32)
}

/// Lists in small letters, with repeats and missing items: sparse, dense, of mixed lengths, long,
/// and beyond ASCII.
pub fn lists(most: usize) -> impl Strategy<Value = Vec<String>> {
    let patterns = [
        "[a-c]{0,4}",
        "[ab]{5,6}",
        "[a-e]{3}",
        "[a-z]",
        "[a-z][ab]",
        "[가-갇é]{1,3}",
        "x{19}[a-d]{3,4}",
        "[ab]x{40}[a-c]{2}",
    ];
    prop::sample::select(patterns.to_vec())
        .prop_flat_map(move |pattern| prop::collection::vec(pattern, 1..most))
}
