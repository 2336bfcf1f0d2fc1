//! A score for each item, with totals that tie exactly when their decimals do.

use num_bigint::BigInt;

/// Finite scores, by item.
#[derive(Clone, Debug)]
pub(crate) struct Scores(Vec<f64>);

/// Some scores as whole numbers of one unit. Floats would let the order of additions break a tie,
/// and would lose a small score beside a large one.
pub(super) enum Points {
    /// No sum of these overflows.
    Small(Vec<i128>),
    Big(Vec<BigInt>),
}

impl Scores {
    pub fn new(values: Vec<f64>) -> Self {
        debug_assert!(values.iter().all(|value| value.is_finite()));
        Scores(values)
    }

    #[inline]
    pub fn of(&self, item: u32) -> f64 {
        self.0[item as usize]
    }

    /// The scores of `items`. A start that is not listed has 0.
    pub(super) fn points(&self, items: &[u32]) -> Points {
        let decimal = |&item: &u32| self.0.get(item as usize).copied().map_or((0, 0), decimal);
        let decimals: Vec<(i64, i32)> = items.iter().map(decimal).collect();
        let unit = decimals.iter().map(|&(_, exponent)| exponent).min().unwrap_or(0);
        let scaled = decimals.iter().map(|&(digits, exponent)| (digits, exponent.abs_diff(unit)));
        // Seventeen digits, eleven zeros and 2^32 terms fit in 127 bits.
        if scaled.clone().all(|(_, zeros)| zeros <= 11) {
            Points::Small(scaled.map(|(n, zeros)| i128::from(n) * 10i128.pow(zeros)).collect())
        } else {
            Points::Big(scaled.map(|(n, zeros)| BigInt::from(10).pow(zeros) * n).collect())
        }
    }
}

/// The shortest decimal that reads as `value`, as its digits and their power of ten.
fn decimal(value: f64) -> (i64, i32) {
    if f64::from(value as i32) == value {
        return (value as i64, 0);
    }
    let text = format!("{value:e}");
    let parsed = text.split_once('e').and_then(|(mantissa, exponent)| {
        let decimals = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
        Some((mantissa.replace('.', "").parse().ok()?, exponent.parse::<i32>().ok()? - decimals))
    });
    parsed.expect("a finite number is written as in -1.25e-3")
}
