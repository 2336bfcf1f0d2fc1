//! The bit-sliced kernel: adds up planes for every row of a tile at once.
//!
//! Plainly, for each row it computes `start + 2 * (the chosen planes with a 1 for it) <= highest`.
//! A sum lies across vectors, one for each bit, so an addition is a circuit of AND, OR and XOR. Planes
//! enter through a tree of carry-save adders, which takes five operations for each, and only every
//! thirty-second carry has to ripple through the high bits.

use std::ops::{BitAnd, BitOr, BitXor, Not, Range};

use fearless_simd::prelude::*;

use super::slices::{MOST_LEVELS, Slices, WIDEST_TILE};

/// The sums of one tile.
pub(super) struct Sums {
    /// By word of a plane, the rows that passed.
    pub passed: [u64; WIDEST_TILE / 64],
    /// By bit of the sums, a plane.
    bits: [[u64; WIDEST_TILE / 64]; MOST_LEVELS],
    levels: usize,
}

impl Sums {
    pub fn new(levels: usize) -> Self {
        Sums { passed: Default::default(), bits: Default::default(), levels }
    }

    /// The sum of row `64 * lane + bit`.
    #[inline]
    pub fn of(&self, lane: usize, bit: usize) -> u32 {
        let planes = self.bits[..self.levels].iter().rev();
        planes.fold(0, |sum, plane| 2 * sum + (plane[lane] >> bit & 1) as u32)
    }

    /// The rows of `lane` whose sums are at most `highest`.
    #[inline]
    pub fn at_most(&self, lane: usize, highest: u64) -> u64 {
        let highest = highest.min((1 << self.levels) - 1);
        let planes = self.bits[..self.levels].iter().enumerate();
        planes.fold(u64::MAX, |passed, (level, plane)| {
            compare(passed, plane[lane], spread(highest, level))
        })
    }
}

/// The highest sum to pass, with each of its bits filling a word.
pub(super) fn limit<const LEVELS: usize>(highest: u64) -> [u64; LEVELS] {
    let highest = highest.min((1 << LEVELS) - 1);
    std::array::from_fn(|level| spread(highest, level))
}

/// The first of `tiles` in which any sum is within the `limit`, with its sums left in `sums`.
#[inline(always)]
pub(super) fn first_passing<S: Simd, const LEVELS: usize>(
    simd: S,
    slices: &Slices,
    tiles: Range<usize>,
    planes: &[u32],
    limit: &[u64; LEVELS],
    sums: &mut Sums,
) -> Option<usize> {
    debug_assert!(slices.lanes == S::u64s::LEN && LEVELS <= slices.levels());
    debug_assert!(planes.len().is_multiple_of(8) && LEVELS == sums.levels);
    let mask = slices.offset_mask();
    let (thirty_twos, rest) = planes.as_chunks::<32>();
    for number in tiles {
        let tile =
            Tile { simd, words: &slices.starting_at(number)[..mask as usize + S::u64s::LEN], mask };
        let mut sum = [S::u64s::splat(simd, 0); LEVELS];
        for (level, bits) in sum.iter_mut().enumerate() {
            *bits = tile.plane((level * S::u64s::LEN) as u32);
        }
        for planes in thirty_twos {
            let carry = tile.add_32(&mut sum, planes);
            ripple(&mut sum[6..], carry);
        }
        // Fewer than 32 planes carry out of the low bits once at most.
        let mut carries = S::u64s::splat(simd, 0);
        for planes in rest.as_chunks::<8>().0 {
            let carry = tile.add_8(&mut sum, planes);
            carries |= ripple(&mut sum[4..6], carry);
        }
        ripple(&mut sum[6..], carries);

        let mut passed = S::u64s::splat(simd, u64::MAX);
        for (&bits, &limit) in sum.iter().zip(limit) {
            passed = compare(passed, bits, S::u64s::splat(simd, limit));
        }
        if passed.simd_ne(S::u64s::splat(simd, 0)).any_true() {
            passed.store_slice(&mut sums.passed[..S::u64s::LEN]);
            for (bits, plane) in sum.iter().zip(&mut sums.bits) {
                bits.store_slice(&mut plane[..S::u64s::LEN]);
            }
            return Some(number);
        }
    }
    None
}

#[derive(Clone, Copy)]
struct Tile<'a, S> {
    simd: S,
    /// From the tile on, as far as any offset under the `mask` reaches. That changes no true
    /// offset, and spares a check of the bounds for each plane.
    words: &'a [u64],
    mask: u32,
}

/// Each `add_n` adds n planes to the low bits of `sum`, and returns the carry out of those.
impl<S: Simd> Tile<'_, S> {
    #[inline(always)]
    fn plane(self, offset: u32) -> S::u64s {
        let start = (offset & self.mask) as usize;
        S::u64s::from_slice(self.simd, &self.words[start..start + S::u64s::LEN])
    }

    /// Adds `a` and `b` to `bits`, and returns the carry.
    #[inline(always)]
    fn full_adder(bits: &mut S::u64s, a: S::u64s, b: S::u64s) -> S::u64s {
        // The first form has one more operation, but AVX-512 fuses its six into three.
        let carry = match S::u64s::LEN {
            8 => (a & b) | (*bits & (a | b)),
            _ => (a & b) | (*bits & (a ^ b)),
        };
        *bits ^= a ^ b;
        carry
    }

    #[inline(always)]
    fn add_2(self, sum: &mut [S::u64s], planes: &[u32]) -> S::u64s {
        Self::full_adder(&mut sum[1], self.plane(planes[0]), self.plane(planes[1]))
    }

    #[inline(always)]
    fn add_4(self, sum: &mut [S::u64s], planes: &[u32]) -> S::u64s {
        let (a, b) = (self.add_2(sum, &planes[..2]), self.add_2(sum, &planes[2..]));
        Self::full_adder(&mut sum[2], a, b)
    }

    #[inline(always)]
    fn add_8(self, sum: &mut [S::u64s], planes: &[u32]) -> S::u64s {
        let (a, b) = (self.add_4(sum, &planes[..4]), self.add_4(sum, &planes[4..]));
        Self::full_adder(&mut sum[3], a, b)
    }

    #[inline(always)]
    fn add_16(self, sum: &mut [S::u64s], planes: &[u32]) -> S::u64s {
        let (a, b) = (self.add_8(sum, &planes[..8]), self.add_8(sum, &planes[8..]));
        Self::full_adder(&mut sum[4], a, b)
    }

    #[inline(always)]
    fn add_32(self, sum: &mut [S::u64s], planes: &[u32]) -> S::u64s {
        let (a, b) = (self.add_16(sum, &planes[..16]), self.add_16(sum, &planes[16..]));
        Self::full_adder(&mut sum[5], a, b)
    }
}

/// Adds `carry` to a number, lowest bit first, and returns the carry out of it.
#[inline(always)]
fn ripple<T>(number: &mut [T], mut carry: T) -> T
where
    T: Copy + BitAnd<Output = T> + BitXor<Output = T>,
{
    for bits in number {
        (*bits, carry) = (*bits ^ carry, *bits & carry);
    }
    carry
}

/// Whether a number is at most a limit, given that for the bits `below` and one more bit of each.
#[inline(always)]
fn compare<T>(below: T, bits: T, limit: T) -> T
where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + Not<Output = T>,
{
    (below & !bits) | (limit & (below | !bits))
}

/// Bit `level` of `number`, in every bit.
#[inline(always)]
fn spread(number: u64, level: usize) -> u64 {
    (number >> level & 1).wrapping_neg()
}
