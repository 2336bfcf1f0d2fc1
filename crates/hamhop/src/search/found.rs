//! What searches find.

/// Two items within k, the lower number first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    pub a: u32,
    pub b: u32,
    pub distance: u32,
}

/// An item near a query. Hits sort nearest first, and then in list order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hit {
    pub distance: u32,
    pub item: u32,
}
