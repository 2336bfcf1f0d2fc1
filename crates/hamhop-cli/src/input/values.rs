//! Counts and scores as spreadsheets write them.

use super::quoted;

/// A whole number, which may end in `.0` or `,00`, or have an exponent as in `1e+05`. Three zeros
/// could be thousands, and a spreadsheet rounds from twelve digits on, so those are refused.
pub(super) fn count(text: &str) -> Result<u64, String> {
    let (whole, zeros) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let plain =
        whole.parse().ok().filter(|_| zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0'));
    let count = plain.or_else(|| {
        let value: f64 = text.contains(['e', 'E']).then(|| text.replace(',', "."))?.parse().ok()?;
        ((0.0..1e11).contains(&value) && value.fract() == 0.0).then_some(value as u64)
    });
    count.ok_or_else(|| {
        format!("the count {} is not a whole number in plain digits, such as 1234", quoted(text))
    })
}

/// What a column of scores has shown about its decimal mark.
#[derive(Default)]
pub(super) struct Marks {
    /// Whether some comma can only be a decimal mark.
    decimal_comma: bool,
    /// The line and text of the first number, such as 1,234, whose comma could also mean thousands.
    doubtful_comma: Option<(usize, String)>,
    /// The same for a point, which is in doubt only among decimal commas.
    doubtful_point: Option<(usize, String)>,
}

impl Marks {
    /// The finite number in `text`, with either decimal mark.
    pub fn score(&mut self, text: &str, line: usize) -> Result<f64, String> {
        if let Some((whole, fraction)) = text.split_once(['.', ',']) {
            let whole = whole.trim_start_matches(['-', '+']);
            let doubtful =
                fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
            match (text.contains(','), doubtful) {
                (true, false) => self.decimal_comma = true,
                (true, true) => {
                    _ = self.doubtful_comma.get_or_insert_with(|| (line, text.to_owned()))
                }
                (false, true) => {
                    _ = self.doubtful_point.get_or_insert_with(|| (line, text.to_owned()))
                }
                (false, false) => {}
            }
        }
        let score = text
            .parse()
            .or_else(|_| text.replace(',', ".").parse())
            .ok()
            .filter(|score: &f64| score.is_finite());
        score.ok_or_else(|| {
            format!("the score {} is not a plain number, such as 1234.5", quoted(text))
        })
    }

    pub fn append(&mut self, later: Marks) {
        self.decimal_comma |= later.decimal_comma;
        self.doubtful_comma = self.doubtful_comma.take().or(later.doubtful_comma);
        self.doubtful_point = self.doubtful_point.take().or(later.doubtful_point);
    }

    /// The line and cause, if the whole column leaves the value of some score in doubt.
    pub fn doubt(&self) -> Option<(usize, String)> {
        let (line, text) =
            if self.decimal_comma { &self.doubtful_point } else { &self.doubtful_comma }
                .as_ref()?;
        Some((
            *line,
            format!(
                "the mark in {} could mean decimals or thousands; write scores as in 1234.5",
                quoted(text)
            ),
        ))
    }
}
