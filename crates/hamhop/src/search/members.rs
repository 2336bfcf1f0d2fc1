//! The rows that a search is about.

/// Some of the rows of a set, in ascending order.
#[derive(Clone, Debug)]
pub(super) enum Members {
    All(usize),
    These(Vec<u32>),
}

impl Members {
    pub fn len(&self) -> usize {
        match self {
            Members::All(len) => *len,
            Members::These(ids) => ids.len(),
        }
    }

    #[inline(always)]
    pub fn id(&self, at: usize) -> u32 {
        match self {
            Members::All(_) => at as u32,
            Members::These(ids) => ids[at],
        }
    }
}
