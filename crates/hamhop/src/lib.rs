//! An exact Hamming-distance engine. Two things are neighbours when they differ in at most *k*
//! positions: bits for numbers and hashes, letters for words and sequences.
//!
//! ```
//! // Which neighbour comes next in order?
//! assert_eq!(hamhop::next_within(7u64, 2), Some(11));
//!
//! // What is the shortest way from here to there?
//! let words = hamhop::english::index(4..=4);
//! assert_eq!(words.ladder("cold", "warm")?, ["cold", "cord", "card", "ward", "warm"]);
//!
//! // Who is near whom?
//! let reads = hamhop::Index::new(["ACGT", "ACGA", "TTTT"])?;
//! assert_eq!(reads.pairs(1), [hamhop::Pair { a: 0, b: 1, distance: 1 }]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Start at [`Index`]. Every answer is exact, and the same on any number of threads. Work uses all
//! cores and the best vector instructions that the processor has; [`work`] limits, watches and
//! stops it.

// Each group of modules imports only from those above it.
mod error;
mod pages;
mod rows;

mod lists;
pub mod work;

mod items;
mod number;
mod recent;

mod search;

mod graph;
mod picture;

mod index;

pub mod english;
pub mod lessons;

pub use error::{Error, MAX_LETTERS, MAX_RECORDS};
pub use graph::Method;
pub use index::{
    Best, Clusters, Index, Join, Ladders, Near, Neighbour, NoLadder, NoPuzzle, Pair, Rules, Solver,
    Stats, Wish,
};
pub use items::{CodeError, CodeFormat, Codes, Item, Items, Notation, Spelling, Texts, Unit, trim};
pub use num_bigint::BigUint;
pub use number::{Number, next_within, next_within_slice, prev_within, prev_within_slice};
pub use search::Radius;
