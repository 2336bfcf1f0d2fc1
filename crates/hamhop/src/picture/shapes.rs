//! The SVG elements that pictures are made of.
//!
//! The page shows through, and may be light or dark. So items sit on their own light tiles, and all
//! that touches the page is in middle tones.

use super::label::Label;

/// No picture is larger than this, which has the proportions of A4.
pub(super) const PAGE_WIDTH: f64 = 980.0;
pub(super) const PAGE_HEIGHT: f64 = 1386.0;
pub(super) const MARGIN: f64 = 14.0;

pub(super) const TILE_HEIGHT: f64 = 30.0;
/// The width of a letter in a tile, and in a note.
const LETTER: f64 = 9.7;
pub(super) const NOTE_LETTER: f64 = 7.9;

pub(super) const GREY: &str = "#868e98";
pub(super) const ORANGE: &str = "#e07b12";

const FONTS: &str = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', 'Noto Sans Mono CJK KR', \
                     monospace";

/// A whole picture. `title` and `body` are markup.
pub(super) fn document(width: f64, height: f64, title: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" role=\"img\" font-size=\"16\" \
         text-anchor=\"middle\" font-family=\"{FONTS}\">\n\
         <title>{title}</title>\n{body}</svg>\n"
    )
}

/// The width of a tile that can hold any of `labels`.
pub(super) fn tile_width<'a>(labels: impl IntoIterator<Item = &'a Label>) -> f64 {
    let columns = labels.into_iter().map(|label| label.columns).max().unwrap_or(0);
    (columns as f64 * LETTER + 18.0).round()
}

/// An item on its tile, around this centre.
pub(super) fn tile((x, y): (f64, f64), width: f64, label: &Label, highlighted: bool) -> String {
    let (left, top, baseline) = (x - width / 2.0, y - TILE_HEIGHT / 2.0, y + 5.5);
    let (fill, stroke, thickness) =
        if highlighted { ("#fff3dc", ORANGE, 2) } else { ("#f6f8fa", GREY, 1) };
    format!(
        "<rect x=\"{left:.1}\" y=\"{top:.1}\" width=\"{width}\" height=\"{TILE_HEIGHT}\" \
         rx=\"7\" fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"{thickness}\"/>\n\
         <text x=\"{x:.1}\" y=\"{baseline:.1}\" fill=\"#1f2328\" \
         xml:space=\"preserve\">{}</text>\n",
        label.markup
    )
}

/// Small grey `markup`, around this centre.
pub(super) fn note((x, y): (f64, f64), markup: &str) -> String {
    let baseline = y + 4.5;
    format!(
        "<text x=\"{x:.1}\" y=\"{baseline:.1}\" font-size=\"13\" fill=\"#757d87\">{markup}</text>\n"
    )
}

/// Such as "1 step" or "2 steps".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
