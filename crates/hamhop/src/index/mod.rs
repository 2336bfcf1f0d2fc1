//! The friendly layer: records and items outside, item numbers inside.

mod catalog;
mod clusters;
mod ladder;
mod ladders;
mod near;
mod pairs;
mod puzzle;
mod stats;

use std::borrow::Cow;

use catalog::Catalog;
pub use clusters::Clusters;
pub use ladder::{NoLadder, Rules, Solver};
pub use ladders::Ladders;
pub use near::{Best, Near, Neighbour};
pub use pairs::{Join, Pair};
pub use puzzle::{NoPuzzle, Wish};
pub use stats::Stats;

use crate::graph::{Moves, Scores, Step, Workspaces};
use crate::items::{Alphabet, pack_codes, pack_texts};
use crate::recent::Recent;
use crate::rows::Layout;
use crate::search::Query;
use crate::{Codes, Error, Item, Items, MAX_RECORDS, Spelling, Texts};

/// A list of items, ready for any question about their neighbours at any distance.
///
/// Each place in the list is a *record*, numbered from 0. Records may be equal, and may lack an
/// item. Items of different lengths are never neighbours.
///
/// An index never changes, and threads may share one. Making it costs about as much as reading the
/// list. Tables that speed up repeated questions are made when they would have paid for themselves.
///
/// ```
/// use hamhop::Index;
///
/// let index = Index::new(["cold", "cord", "card", "ward", "warm", "wasp"])?;
/// assert_eq!(index.ladder("cold", "ward")?, ["cold", "cord", "card", "ward"]);
/// assert_eq!(index.near("warp", 1).len(), 3);
/// assert_eq!(index.pairs(1).len(), 4);
/// assert_eq!(index.clusters(1).len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Index {
    source: Source,
    catalog: Catalog,
    scores: Option<Scores>,
    moves: Recent<Step, Moves>,
    workspaces: Workspaces,
}

#[derive(Debug)]
enum Source {
    Text(Texts, Alphabet),
    /// Codes are their own rows, so nothing else of them is kept.
    Bits(Layout),
}

impl Index {
    /// An index of `texts`, with the default [`Spelling`]. An empty string is a missing item.
    pub fn new(texts: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, Error> {
        Index::from_items(texts.into_iter().collect(), Spelling::default())
    }

    /// An index of `codes`.
    ///
    /// ```
    /// let index = hamhop::Index::from_codes(vec![0b0000, 0b0111, 0b1111])?;
    /// assert_eq!(index.within(3).count(), 2);
    /// # Ok::<(), hamhop::Error>(())
    /// ```
    pub fn from_codes(codes: impl Into<Codes>) -> Result<Self, Error> {
        Index::from_items(Items::Bits(codes.into()), Spelling::default())
    }

    /// An index of text or codes. `spelling` matters only to text.
    pub fn from_items(items: Items, spelling: Spelling) -> Result<Self, Error> {
        let len = items.len();
        if len > MAX_RECORDS {
            return Err(Error::TooMany);
        }
        let (source, packed) = match items {
            Items::Text(texts) => {
                let (alphabet, packed) = pack_texts(&texts, spelling)?;
                (Source::Text(texts, alphabet), packed)
            }
            Items::Bits(codes) => {
                (Source::Bits(Layout::code(codes.width())), vec![pack_codes(codes)])
            }
        };
        let catalog = Catalog::new(packed, len);
        Ok(Index {
            source,
            catalog,
            scores: None,
            moves: Recent::default(),
            workspaces: Workspaces::default(),
        })
    }

    /// Gives each record a score, which ladders prefer high. Equal records share their highest.
    pub fn with_scores(mut self, scores: &[f64]) -> Result<Self, Error> {
        Error::check_len("scores", scores.len(), self.len())?;
        let score = |&record: &u32| scores[record as usize];
        if let Some(&record) =
            self.catalog.iter().flatten().filter(|record| !score(record).is_finite()).min()
        {
            return Err(Error::BadScore(record as usize));
        }
        let highest =
            self.catalog.iter().map(|records| records.iter().map(score).fold(f64::MIN, f64::max));
        self.scores = Some(Scores::new(highest.collect()));
        Ok(self)
    }

    /// The number of records.
    pub fn len(&self) -> usize {
        self.catalog.records
    }

    /// Whether there are no records.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The records as they were written, if they are text.
    #[inline]
    pub fn texts(&self) -> Option<&Texts> {
        match &self.source {
            Source::Text(texts, _) => Some(texts),
            Source::Bits(_) => None,
        }
    }

    /// The bits in each item, if they are codes.
    pub fn width(&self) -> Option<usize> {
        match &self.source {
            Source::Text(..) => None,
            Source::Bits(layout) => Some(layout.length),
        }
    }

    /// How text is cut into positions.
    pub fn spelling(&self) -> Spelling {
        match &self.source {
            Source::Text(_, alphabet) => alphabet.spelling,
            Source::Bits(_) => Spelling::default(),
        }
    }

    /// A copy of the records.
    pub fn to_items(&self) -> Items {
        match &self.source {
            Source::Text(texts, _) => Items::Text(texts.clone()),
            Source::Bits(layout) => {
                let rows = self
                    .catalog
                    .items_by_record()
                    .map(|item| Some(self.catalog.space.query(item?).row));
                Items::Bits(Codes::from_rows(layout.length, rows))
            }
        }
    }

    /// The score of each record, if there are scores. A record without an item has 0.
    pub fn to_scores(&self) -> Option<Vec<f64>> {
        let scores = self.scores.as_ref()?;
        Some(
            self.catalog
                .items_by_record()
                .map(|item| item.map_or(0.0, |item| scores.of(item)))
                .collect(),
        )
    }

    /// `item` as text: itself, or as many hex digits as the codes here need.
    pub fn label<'a>(&self, item: Item<'a>) -> Cow<'a, str> {
        match (item, self.width()) {
            (Item::Text(text), _) => text.into(),
            (code, width) => {
                let mut digits = code.to_string();
                digits.drain(
                    ..width.map_or(0, |width| digits.len().saturating_sub(width.div_ceil(4))),
                );
                digits.into()
            }
        }
    }

    /// The item with this number, as its first record has it.
    #[inline]
    fn item(&self, item: u32) -> Item<'_> {
        match &self.source {
            Source::Text(texts, _) => Item::Text(&texts[self.catalog.first(item)]),
            Source::Bits(_) => Item::Bits(self.catalog.space.query(item).row),
        }
    }

    /// The number of positions in `item`, if it is of the kind that is listed.
    #[inline]
    fn length(&self, item: Item) -> Option<usize> {
        match (&self.source, item) {
            (Source::Text(_, alphabet), Item::Text(text)) => Some(alphabet.spelling.length(text)),
            (Source::Bits(layout), Item::Bits(code)) => {
                let fits = code.len() == layout.width
                    && code[0].leading_zeros() as usize >= 64 * layout.width - layout.length;
                fits.then_some(layout.length)
            }
            _ => None,
        }
    }

    /// Packs `item` into `row`, for which it has the right length.
    #[inline]
    fn pack(&self, item: Item, layout: &Layout, row: &mut Vec<u64>) {
        row.resize(layout.width, 0);
        match (&self.source, item) {
            (Source::Text(_, alphabet), Item::Text(text)) => alphabet.pack(text, layout, row),
            (_, Item::Bits(code)) => row.copy_from_slice(code),
            (Source::Bits(_), Item::Text(_)) => unreachable!("text has no length among codes"),
        }
    }

    /// `item` as a query packed into `row`, unless nothing listed has its `length`.
    #[inline]
    fn query<'r>(&self, item: Item, length: usize, row: &'r mut Vec<u64>) -> Option<Query<'r>> {
        let class = self.catalog.space.class_of_length(length)?;
        self.pack(item, &self.catalog.space.rows(class).layout, row);
        Some(Query { class, row })
    }
}
