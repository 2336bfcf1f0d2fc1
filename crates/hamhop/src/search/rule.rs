//! The rule that makes each pair belong to exactly one bucket.

use crate::rows::Layout;

/// The masks on the way to a bucket, end to end. A pair belongs to the bucket if it agrees on the
/// last of them and on none of those before, which have reported it already.
#[derive(Clone, Copy)]
pub(super) struct Rule<'a> {
    pub earlier: &'a [u64],
    pub agreed: &'a [u64],
}

impl<'a> Rule<'a> {
    /// The rule for mask number `at` of `masks`, which have `width` words each.
    #[inline]
    pub fn new(masks: &'a [u64], width: usize, at: usize) -> Self {
        let (earlier, rest) = masks.split_at(at * width);
        Rule { earlier, agreed: &rest[..width] }
    }

    /// The distance between rows `a` and `b`, and whether they are within `k` and belong here.
    #[inline(always)]
    pub fn judge(&self, layout: &Layout, k: usize, a: &[u64], b: &[u64]) -> (u32, bool) {
        // Rows of one word are the commonest, and are judged without a branch to mispredict.
        if let ([a], [b], [agreed]) = (a, b, self.agreed) {
            let changed = a ^ b;
            let distance = layout.nonzero(changed).count_ones();
            let first = self.earlier.iter().fold(true, |first, mask| first & (changed & mask != 0));
            return (distance, first & (changed & agreed == 0) & (distance as usize <= k));
        }
        let agree = |mask: &[u64]| {
            a.iter().zip(b).zip(mask).fold(0, |any, ((a, b), mask)| any | (a ^ b) & mask) == 0
        };
        let distance = layout.distance(a, b);
        (
            distance,
            distance as usize <= k
                && agree(self.agreed)
                && !self.earlier.chunks_exact(a.len()).any(agree),
        )
    }
}

/// The mask that all pairs agree on before any plan: the group word, if there is one.
pub(super) fn group_mask(layout: &Layout) -> Vec<u64> {
    let mut mask = vec![0; layout.width];
    if layout.grouped {
        mask[layout.width - 1] = u64::MAX;
    }
    mask
}
