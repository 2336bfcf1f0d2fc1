//! How far apart neighbours may be.

use std::str::FromStr;

use crate::Error;

/// The most positions in which neighbours may differ: a number, or a share of their length.
///
/// ```
/// use hamhop::Radius;
///
/// assert_eq!(Radius::from(2).at(19), 2);
/// assert_eq!("15%".parse::<Radius>()?.at(19), 2);
/// assert_eq!("15%".parse::<Radius>()?.at(20), 3);
/// # Ok::<(), hamhop::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Radius(Size);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Size {
    Positions(usize),
    /// A whole number, because 0.29 × 100 falls short of 29 in floating point.
    Billionths(u64),
}

impl Radius {
    /// The radius for items of `length` positions. A share is rounded down.
    #[inline]
    pub fn at(self, length: usize) -> usize {
        match self.0 {
            Size::Positions(k) => k.min(length),
            Size::Billionths(share) => {
                (length as u128 * u128::from(share) / 1_000_000_000) as usize
            }
        }
    }
}

impl From<usize> for Radius {
    fn from(k: usize) -> Self {
        Radius(Size::Positions(k))
    }
}

/// Reads `2`, `15%` or `12.5%`.
impl FromStr for Radius {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let size = match text.strip_suffix('%') {
            Some(percent) => (percent.trim().parse().ok())
                .filter(|percent| (0.0..=100.0).contains(percent))
                .map(|percent: f64| Size::Billionths((percent * 1e7).round() as u64)),
            None => text.parse().ok().map(Size::Positions),
        };
        size.map(Radius).ok_or_else(|| Error::BadRadius(text.to_owned()))
    }
}
