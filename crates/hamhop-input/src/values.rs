//! Counts and scores as spreadsheets write them.

/// A whole number, which may end in `.0` or `,00`, or have an exponent as in `1e+05`. Three zeros
/// could be thousands, and a spreadsheet rounds from twelve digits on, so those are refused.
pub(crate) fn count(text: &str) -> Option<u64> {
    let (whole, zeros) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let is_whole = zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0');
    whole.parse().ok().filter(|_| is_whole).or_else(|| {
        let value: f64 = text.contains(['e', 'E']).then(|| text.replace(',', "."))?.parse().ok()?;
        ((0.0..1e11).contains(&value) && value.fract() == 0.0).then_some(value as u64)
    })
}

/// What a column of scores has shown about its decimal mark.
#[derive(Debug, Default)]
pub(crate) struct DecimalMark {
    /// Whether some comma can only be a decimal mark.
    is_comma: bool,
    /// The line and text of the first number, such as 1,234, whose comma could also mean thousands.
    doubtful_comma: Option<(usize, String)>,
    /// The same for a point, which is in doubt only among decimal commas.
    doubtful_point: Option<(usize, String)>,
}

impl DecimalMark {
    /// The finite number in `text`, with either decimal mark.
    pub fn score(&mut self, text: &str, line: impl Fn() -> usize) -> Option<f64> {
        if let Some((whole, fraction)) = text.split_once(['.', ',']) {
            let whole = whole.trim_start_matches(['-', '+']);
            let is_doubtful =
                fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
            let place = || (line(), text.to_owned());
            match (text.contains(','), is_doubtful) {
                (true, false) => self.is_comma = true,
                (true, true) => _ = self.doubtful_comma.get_or_insert_with(place),
                (false, true) => _ = self.doubtful_point.get_or_insert_with(place),
                (false, false) => {}
            }
        }
        let score: f64 = text.parse().or_else(|_| text.replace(',', ".").parse()).ok()?;
        score.is_finite().then_some(score)
    }

    pub fn append(&mut self, later: DecimalMark) {
        self.is_comma |= later.is_comma;
        self.doubtful_comma = self.doubtful_comma.take().or(later.doubtful_comma);
        self.doubtful_point = self.doubtful_point.take().or(later.doubtful_point);
    }

    /// The line and text of a score whose value the whole column leaves in doubt.
    pub fn doubt(&self) -> Option<(usize, String)> {
        if self.is_comma { self.doubtful_point.clone() } else { self.doubtful_comma.clone() }
    }
}
