//! Breadth-first search, a level at a time, with marks that never need clearing.

use super::walker::{Walker, Way};

/// How far each item is from the start, or from the target, of the current search.
///
/// A mark is `base + 2 * depth + way`. Each search starts above every mark of the one before, so
/// an item is unseen exactly when its mark is below `base`.
#[derive(Debug, Default)]
pub(super) struct Marks {
    items: Vec<u32>,
    /// `base + way` for the cliques that this search has entered that way.
    cliques: Vec<u32>,
    base: u32,
    highest: u32,
    /// The steps that have been looked at, as a measure of cost.
    pub looked_at: usize,
}

impl Marks {
    /// Forgets the last search.
    pub fn begin(&mut self, walker: &Walker) {
        if self.highest > u32::MAX / 2 {
            *self = Marks::default();
        }
        if self.items.is_empty() {
            self.items = vec![0; walker.outside() as usize + 1];
        }
        if self.cliques.len() < walker.cliques() {
            self.cliques = vec![0; walker.cliques()];
        }
        self.base = self.highest + 2;
        self.highest = self.base;
    }

    #[inline]
    pub fn mark(&self, depth: u32, way: Way) -> u32 {
        self.base + 2 * depth + way as u32
    }

    #[inline]
    pub fn has(&self, item: u32, mark: u32) -> bool {
        self.items[item as usize] == mark
    }

    /// Makes `item` the one at depth 0.
    pub fn origin(&mut self, item: u32, way: Way) {
        self.items[item as usize] = self.mark(0, way);
    }

    /// Marks the unseen items one step from `frontier` as being at `depth`, and puts them in
    /// `next`. It calls `met` with each item it comes to that has the mark `goal`, and stops if
    /// that says so.
    #[inline]
    pub fn grow(
        &mut self,
        walker: &mut Walker,
        (frontier, next): (&[u32], &mut Vec<u32>),
        (depth, way): (u32, Way),
        goal: u32,
        mut met: impl FnMut(u32) -> bool,
    ) {
        let (base, mark, entered) = (self.base, self.mark(depth, way), self.mark(0, way));
        self.highest = self.highest.max(mark);
        let (items, cliques) = (&mut self.items[..], &mut self.cliques[..]);
        let mut len = 0;
        next.clear();
        for some in frontier.chunks(16) {
            let steps = walker.steps(some, way, |clique| {
                std::mem::replace(&mut cliques[clique as usize], entered) != entered
            });
            self.looked_at += steps.len() + some.len();
            next.resize(len + steps.len(), 0);
            let next = &mut next[..];
            // Whether an item is new cannot be predicted, so it is written either way.
            for &other in steps {
                let old = items[other as usize];
                if old == goal && met(other) {
                    return;
                }
                items[other as usize] = std::hint::select_unpredictable(old < base, mark, old);
                next[len] = other;
                len += usize::from(old < base);
            }
        }
        next.truncate(len);
    }
}

/// A search from one item to all that it reaches.
#[derive(Debug, Default)]
pub(super) struct Flood {
    marks: Marks,
    level: Vec<u32>,
    /// The items reached, nearest first.
    pub order: Vec<u32>,
    /// Where the farthest of them start.
    pub rim: usize,
}

impl Flood {
    /// Reaches all that can be reached from `start`.
    pub fn run(&mut self, walker: &mut Walker, start: u32) {
        self.begin(walker, start);
        while self.advance(walker) {}
    }

    pub fn begin(&mut self, walker: &Walker, start: u32) {
        self.marks.begin(walker);
        self.marks.origin(start, Way::Forward);
        self.order.clear();
        self.order.push(start);
        self.rim = 0;
    }

    /// Reaches one step further, and returns whether anything was there.
    pub fn advance(&mut self, walker: &mut Walker) -> bool {
        let depth = self.farthest().1 + 1;
        let levels = (&self.order[self.rim..], &mut self.level);
        self.marks.grow(walker, levels, (depth, Way::Forward), u32::MAX, |_| false);
        self.rim = self.order.len();
        self.order.extend(&self.level);
        !self.level.is_empty()
    }

    /// The steps from the start to `item`, if it was reached.
    #[inline]
    pub fn depth(&self, item: u32) -> Option<u32> {
        Some(self.marks.items[item as usize].checked_sub(self.marks.base)? / 2)
    }

    /// The last item reached, and its depth.
    pub fn farthest(&self) -> (u32, u32) {
        let item = self.order[self.order.len() - 1];
        (item, self.depth(item).unwrap_or_default())
    }
}
