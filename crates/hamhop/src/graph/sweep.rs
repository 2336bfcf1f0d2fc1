//! Breadth-first search from many starts at once, with one bit for each.
//!
//! Plainly, it is one search for each start. They take their levels together, so an item that
//! several reach at one depth passes them all on to a neighbour with a single OR.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u64x8};

use super::components::Components;
use super::walker::{Walker, Way};
use crate::error::Result;
use crate::{memory, work};

/// The most starts in one sweep.
pub(super) const STARTS: usize = 512;

/// A set of starts, by their number in the sweep.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Starts([u64; STARTS / 64]);

impl Starts {
    fn only(start: usize) -> Self {
        Starts(std::array::from_fn(|word| u64::from(word == start / 64) << (start % 64)))
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0)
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
    /// The items that the last level reached.
    pub frontier: Vec<u32>,
    /// In the same places, the starts that were new to it.
    pub fresh: Vec<Starts>,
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
    fn add<S: Simd>(&mut self, places: impl Iterator<Item = usize>, arriving: u64x8<S>) {
        let (starts, touched) = (&mut self.starts[..], self.touched.as_flattened_mut());
        for place in places {
            (starts[place].load(arriving.simd) | arriving).store_array(&mut starts[place].0);
            touched[place] = 1;
        }
    }

    #[inline(always)]
    fn drain<S: Simd>(&mut self, simd: S, mut visit: impl FnMut(usize, u64x8<S>)) {
        for (chunk, touched) in self.touched.iter_mut().enumerate() {
            let mut places = u8x64::from_slice(simd, &std::mem::replace(touched, [0; 64]))
                .simd_ne(0)
                .to_bitmask();
            while places != 0 {
                let place = 64 * chunk + places.trailing_zeros() as usize;
                places &= places - 1;
                visit(place, std::mem::take(&mut self.starts[place]).load(simd));
            }
        }
    }
}

impl Sweep {
    /// Sweeps from `starts`, which are distinct and share a component. After each level that
    /// reaches anything new, it calls `carry_on` with the depth.
    pub fn run(
        &mut self,
        walker: &mut Walker,
        components: &Components,
        starts: &[u32],
        mut carry_on: impl FnMut(u32, &Sweep) -> bool,
    ) -> Result<()> {
        let span = components.span_of(starts[0]);
        let place = |item: u32| components.places[item as usize] as usize - span.start;
        debug_assert!(starts.len() <= STARTS);
        debug_assert!(starts.iter().all(|&start| components.span_of(start) == span));
        let more = (3 * span.len()).saturating_sub(3 * self.seen.capacity())
            + walker.cliques().saturating_sub(self.cliques.starts.capacity());
        memory::ensure(more.saturating_mul(size_of::<Starts>()))?;
        self.seen.clear();
        self.seen.resize(span.len(), Starts::default());
        self.items.resize(span.len());
        self.cliques.resize(walker.cliques());
        self.frontier = starts.to_vec();
        self.fresh.resize(span.len(), Starts::default());
        (0..starts.len()).for_each(|start| self.fresh[start] = Starts::only(start));
        starts.iter().zip(&self.fresh).for_each(|(&start, &bit)| self.seen[place(start)] = bit);

        for depth in 1.. {
            work::checkpoint()?;
            dispatch!(Level::new(), simd => self.advance(simd, walker, components, span.start))?;
            if self.frontier.is_empty() || !carry_on(depth, self) {
                break;
            }
        }
        Ok(())
    }

    /// Moves the frontier on by one step. The component's places start at `first`.
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        walker: &mut Walker,
        components: &Components,
        first: usize,
    ) -> Result<()> {
        let places = &components.places[..];
        let place = move |item: u32| places[item as usize] as usize - first;
        for (&item, starts) in self.frontier.iter().zip(&self.fresh) {
            let put_off = |clique| {
                self.cliques.add([clique as usize].into_iter(), starts.load(simd));
                false
            };
            let steps = walker.steps(&[item], Way::Forward, put_off)?;
            self.items.add(steps.iter().copied().map(place), starts.load(simd));
        }
        self.cliques.drain(
            simd,
            #[inline(always)]
            |clique, starts| self.items.add(walker.members(clique as u32).map(place), starts),
        );

        // Whether anything is new cannot be predicted, so it is written either way.
        let arrivals = self
            .items
            .touched
            .as_flattened()
            .iter()
            .map(|&touched| u32::from(touched))
            .sum::<u32>();
        self.frontier.resize(arrivals as usize, 0);
        let (seen, frontier, fresh, mut len) =
            (&mut self.seen[..], &mut self.frontier[..], &mut self.fresh[..], 0);
        self.items.drain(
            simd,
            #[inline(always)]
            |place, starts| {
                let before = seen[place].load(simd);
                (starts | before).store_array(&mut seen[place].0);
                (starts & !before).store_array(&mut fresh[len].0);
                frontier[len] = components.items[first + place];
                len += usize::from((starts & !before).simd_ne(0).any_true());
            },
        );
        self.frontier.truncate(len);
        Ok(())
    }
}
