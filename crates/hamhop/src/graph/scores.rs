//! A score for each item, with totals that tie when their decimals do.

/// Finite scores, by item.
#[derive(Debug)]
pub(crate) struct Scores {
    values: Vec<f64>,
    /// The power of ten that gives the largest score fifteen digits before the point.
    scale: f64,
}

impl Scores {
    pub fn new(values: Vec<f64>) -> Self {
        let largest = values.iter().fold(0.0, |largest, value| value.abs().max(largest));
        Scores { values, scale: 10f64.powi((14.0 - largest.log10().floor()).min(300.0) as i32) }
    }

    #[inline]
    pub fn of(&self, item: u32) -> f64 {
        self.values[item as usize]
    }

    /// The score as a whole number. Floats would let the order of additions break a tie.
    #[inline]
    pub fn points(&self, item: u32) -> i128 {
        i128::from((self.of(item) * self.scale).round() as i64)
    }
}
