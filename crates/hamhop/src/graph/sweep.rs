//! Breadth-first search from many starts at once, with one bit for each.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::components::Components;
use super::walker::{Walker, Way};
use crate::work;

/// The most starts in one sweep.
pub(super) const STARTS: usize = 512;

/// A set of starts, by their number in the sweep.
#[derive(Clone, Copy, Debug, Default)]

pub(super) struct Starts([u64; STARTS / 64]);

impl Starts {
    fn only(start: usize) -> Self {
        Starts(std::array::from_fn(|word| u64::from(word == start / 64) << (start % 64)))
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn add(&mut self, other: &Starts) {
        self.0 = std::array::from_fn(|word| self.0[word] | other.0[word]);
    }

    #[inline(always)]
    fn without(&self, other: &Starts) -> Self {
        Starts(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline]
    pub fn contains(&self, start: usize) -> bool {
        self.0[start / 64] >> (start % 64) & 1 == 1
    }
}

/// One sweep over one component. Items go by their place in it, counted from its first.
#[derive(Debug, Default)]
pub(super) struct Sweep {
    /// By place, the starts that have reached it.
    pub seen: Vec<Starts>,
    /// The items that the last level reached, each with the starts that were new to it.
    pub frontier: Vec<(u32, Starts)>,
    items: Arrivals,
    cliques: Arrivals,
}

/// The starts that arrive somewhere in one level.
#[derive(Debug, Default)]
struct Arrivals {
    starts: Vec<Starts>,
    /// Whether each place has had an arrival, which gives them in order and without a branch.
    touched: Vec<[u8; 64]>,
}

impl Arrivals {
    fn resize(&mut self, len: usize) {
        self.starts.resize(len, Starts::default());
        self.touched.resize(len.div_ceil(64), [0; 64]);
    }

    #[inline(always)]
    fn add(&mut self, place: usize, starts: &Starts) {
        self.starts[place].add(starts);
        self.touched[place / 64][place % 64] = 1;
    }

    #[inline(always)]
    fn drain<S: Simd>(&mut self, simd: S, mut visit: impl FnMut(usize, Starts)) {
        for (chunk, touched) in self.touched.iter_mut().enumerate() {
            let mut places = u8x64::from_slice(simd, &std::mem::replace(touched, [0; 64]))
                .simd_ne(0)
                .to_bitmask();
            while places != 0 {
                let place = 64 * chunk + places.trailing_zeros() as usize;
                places &= places - 1;
                visit(place, std::mem::take(&mut self.starts[place]));
            }
        }
    }
}

impl Sweep {
    /// Sweeps from `starts`, which share a component. After each level that reaches anything new, it
    /// calls `carry_on` with the depth.
    pub fn run(
        &mut self,
        walker: &mut Walker,
        components: &Components,
        starts: &[u32],
        mut carry_on: impl FnMut(u32, &Sweep) -> bool,
    ) {
        let span = components.span_of(starts[0]);
        let place = |item: u32| components.places[item as usize] as usize - span.start;
        self.seen.clear();
        self.seen.resize(span.len(), Starts::default());
        self.items.resize(span.len());
        self.cliques.resize(walker.cliques());
        self.frontier.clear();
        self.frontier.extend(
            starts.iter().enumerate().map(|(number, &start)| (start, Starts::only(number))),
        );
        self.frontier.iter().for_each(|(start, bit)| self.seen[place(*start)].add(bit));

        for depth in 1.. {
            work::checkpoint();
            dispatch!(Level::new(), simd => self.advance(simd, walker, components, span.start));
            if self.frontier.is_empty() || !carry_on(depth, self) {
                return;
            }
        }
    }

    /// Moves the frontier on by one step. The component's places start at `first`.
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        walker: &mut Walker,
        components: &Components,
        first: usize,
    ) {
        let place = |item: u32| components.places[item as usize] as usize - first;
        for &(item, starts) in &self.frontier {
            let put_off = |clique| {
                self.cliques.add(clique as usize, &starts);
                false
            };
            for &other in walker.steps(&[item], Way::Forward, put_off) {
                self.items.add(place(other), &starts);
            }
        }
        self.frontier.clear();
        self.cliques.drain(
            simd,
            #[inline(always)]
            |clique, starts| {
                for item in walker.members(clique as u32) {
                    self.items.add(place(item), &starts);
                }
            },
        );
        self.items.drain(
            simd,
            #[inline(always)]
            |place, starts| {
                let (new, len) = (starts.without(&self.seen[place]), self.frontier.len());
                self.seen[place].add(&new);
                self.frontier.push((components.items[first + place], new));
                self.frontier.truncate(len + usize::from(!new.is_empty()));
            },
        );
    }
}
