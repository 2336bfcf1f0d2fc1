//! An item as SVG text, with its changed letters marked.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::printable;

/// The most letters shown of one item.
const MOST_LETTERS: usize = 32;

/// The letters in these bytes are drawn in this colour.
pub(super) struct Mark {
    pub bytes: Range<usize>,
    pub colour: &'static str,
}

pub(super) struct Label {
    pub markup: String,
    /// Its width in narrow letters.
    pub columns: usize,
}

impl Label {
    /// Of several `marks` on one letter, the first counts.
    pub fn new(text: &str, marks: &[Mark]) -> Self {
        let letters: Vec<(usize, &str)> = text.grapheme_indices(true).collect();
        let shown = stretch(&letters, marks.first());
        let mut label = Label { markup: String::new(), columns: 0 };
        for number in shown.clone() {
            let (at, letter) = letters[number];
            let is_cut = (number == shown.start && number > 0)
                || (number + 1 == shown.end && shown.end < letters.len());
            let letter: String =
                if is_cut { "…".into() } else { letter.chars().map(printable).collect() };
            label.columns += letter.width();
            let letter = letter.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            label.markup += &match marks.iter().find(|mark| mark.bytes.contains(&at)) {
                Some(Mark { colour, .. }) => format!(
                    "<tspan fill=\"{colour}\" font-weight=\"bold\" \
                     text-decoration=\"underline\">{letter}</tspan>"
                ),
                None => letter,
            };
        }
        label
    }
}

/// The letters to show: all, or of a long item those around the `mark`.
fn stretch(letters: &[(usize, &str)], mark: Option<&Mark>) -> Range<usize> {
    let marked = mark.map_or(0, |mark| letters.partition_point(|&(at, _)| at < mark.bytes.start));
    let last_start = letters.len().saturating_sub(MOST_LETTERS);
    let start = marked.saturating_sub(MOST_LETTERS / 2).min(last_start);
    start..letters.len().min(start + MOST_LETTERS)
}
