//! How far apart neighbours may be.

use std::str::FromStr;

use crate::error::Error;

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
    Positions(u32),
    /// A whole number, because 0.29 × 100 falls short of 29 in floating point.
    Billionths(u32),
}

impl Radius {
    /// The radius for items of `length` positions. A share is rounded down.
    #[inline]
    pub fn at(self, length: usize) -> u32 {
        let length = u32::try_from(length).unwrap_or(u32::MAX);
        match self.0 {
            Size::Positions(k) => k.min(length),
            Size::Billionths(share) => {
                (u64::from(length) * u64::from(share) / 1_000_000_000) as u32
            }
        }
    }
}

impl From<u32> for Radius {
    fn from(k: u32) -> Self {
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
                .map(|percent: f64| Size::Billionths((percent * 1e7).round() as u32)),
            None => text.parse().ok().map(|k: u64| Size::Positions(k.min(u32::MAX.into()) as u32)),
        };
        size.map(Radius).ok_or_else(|| Error::BadRadius(text.to_owned()))
    }
}
