//! A diagram as an SVG picture.
//!
//! The page shows through, and may be light or dark. So items sit on their own light tiles, and all
//! that touches the page is in middle tones.

use std::ops::Range;

use num_bigint::BigUint;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::arrange::arrange;
use super::trim::trim;
use super::{Diagram, printable};

/// The most items drawn in one layer.
const MOST_IN_LAYER: usize = 14;
/// The most letters shown of one item.
const MOST_LETTERS: usize = 32;
/// A picture wider than this runs downwards instead.
const WIDEST: f64 = 1400.0;

const LETTER: f64 = 9.7;
const TILE_HEIGHT: f64 = 30.0;
const MARGIN: f64 = 14.0;
const CAPTION_HEIGHT: f64 = 30.0;
const CAPTION_LETTER: f64 = 7.9;

const FONTS: &str = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', 'Noto Sans Mono CJK KR', \
                     monospace";
const GREY: &str = "#868e98";
const ORANGE: &str = "#e07b12";

pub(crate) fn svg(whole: &Diagram) -> String {
    let diagram = &trim(whole, MOST_IN_LAYER);
    let caption = caption(diagram.count(), whole.count(), diagram.chosen.len() - 1);
    let previous = diagram.previous();
    let labels: Vec<Label> = (diagram.nodes())
        .map(|node| {
            // Where ladders merge, the letter marked is the one that the best of them changes.
            let before = previous.of(node).iter().min_by_key(|&&before| !diagram.is_chosen(before));
            let changes = before.map(|&before| {
                diagram.spelling.changes(diagram.label(before), diagram.label(node))
            });
            Label::new(diagram.label(node), &changes.unwrap_or_default())
        })
        .collect();
    let sheet =
        Sheet::new(diagram, labels.iter().map(|label| label.columns).max().unwrap_or(0), &caption);

    let (width, height) = (sheet.width, sheet.height);
    let ends = [0, diagram.chosen.len() - 1]
        .map(|depth| Label::new(diagram.label(diagram.chosen[depth]), &[]).markup);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" role=\"img\" font-size=\"16\" \
         text-anchor=\"middle\" font-family=\"{FONTS}\">\n\
         <title>{} to {}: {caption}</title>\n",
        ends[0], ends[1]
    );
    for (chosen, stroke, thickness) in [(false, GREY, 1.2), (true, ORANGE, 3.0)] {
        svg += &format!("<g fill=\"none\" stroke=\"{stroke}\" stroke-width=\"{thickness}\">\n");
        let links = diagram
            .links()
            .filter(|&(a, b)| chosen == (diagram.is_chosen(a) && diagram.is_chosen(b)));
        svg.extend(links.map(|(from, to)| sheet.link(from, to)));
        svg += "</g>\n";
    }
    svg.extend(
        diagram
            .nodes()
            .zip(&labels)
            .map(|(node, label)| sheet.tile(node, label, diagram.is_chosen(node))),
    );
    let (x, y) = (width / 2.0, height - MARGIN);
    svg + &format!(
        "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"13\" fill=\"#757d87\">{caption}</text>\n\
         </svg>\n"
    )
}

fn caption(shown: BigUint, all: BigUint, steps: usize) -> String {
    let steps = format!("{steps} step{}", if steps == 1 { "" } else { "s" });
    if shown < all {
        format!("Showing {shown} of {all} shortest ladders, {steps} each")
    } else if all == BigUint::from(1u8) {
        format!("The one shortest ladder, {steps}")
    } else {
        format!("All {all} shortest ladders, {steps} each")
    }
}

/// An item as SVG text, with its changed letters marked.
struct Label {
    markup: String,
    /// Its width in narrow letters.
    columns: usize,
}

impl Label {
    fn new(text: &str, changes: &[Range<usize>]) -> Self {
        let letters: Vec<(usize, &str)> = text.grapheme_indices(true).collect();
        // Of a long item, the stretch around the first change is shown.
        let change = changes
            .first()
            .map_or(0, |change| letters.partition_point(|&(at, _)| at < change.start));
        let first =
            change.saturating_sub(MOST_LETTERS / 2).min(letters.len().saturating_sub(MOST_LETTERS));
        let shown = first..letters.len().min(first + MOST_LETTERS);

        let mut label = Label { markup: String::new(), columns: 0 };
        for (number, &(at, letter)) in shown.clone().zip(&letters[shown.clone()]) {
            let cut = (number == shown.start && number > 0)
                || (number + 1 == shown.end && shown.end < letters.len());
            let letter: String =
                if cut { "…".into() } else { letter.chars().map(printable).collect() };
            label.columns += letter.width();
            let letter = letter.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            label.markup += &match changes.iter().any(|change| change.start == at) {
                true => format!(
                    "<tspan fill=\"#c2410c\" font-weight=\"bold\" \
                     text-decoration=\"underline\">{letter}</tspan>"
                ),
                false => letter,
            };
        }
        label
    }
}

/// Where everything goes.
struct Sheet {
    width: f64,
    height: f64,
    tile_width: f64,
    /// Whether the layers run left to right, rather than downwards.
    across: bool,
    centres: Vec<(f64, f64)>,
}

impl Sheet {
    fn new(diagram: &Diagram, columns: usize, caption: &str) -> Self {
        let tile_width = (columns as f64 * LETTER + 18.0).round();
        let fullest = diagram.layers().map(|layer| layer.len()).max().unwrap_or(1) as f64;
        let (steps, gap) = ((diagram.chosen.len() - 1) as f64, 24.0 + 2.0 * fullest);
        let wide = steps * (tile_width + gap) + tile_width;
        let across = wide <= WIDEST.max(fullest * tile_width);
        let (along, beside) = if across {
            (tile_width + gap, TILE_HEIGHT + 12.0)
        } else {
            (TILE_HEIGHT + gap, tile_width + 12.0)
        };
        let turn = |along: f64, beside: f64| if across { (along, beside) } else { (beside, along) };

        let span = turn(steps * along, (fullest - 1.0) * beside);
        let width = (span.0 + tile_width).max(caption.len() as f64 * CAPTION_LETTER) + 2.0 * MARGIN;
        let height = span.1 + TILE_HEIGHT + 2.0 * MARGIN;
        let centre = |(place, &depth): (f64, &usize)| {
            let (x, y) = turn((depth as f64 - steps / 2.0) * along, place * beside);
            (width / 2.0 + x, height / 2.0 + y)
        };
        let centres = arrange(diagram).into_iter().zip(&diagram.depths).map(centre).collect();
        Sheet { width, height: height + CAPTION_HEIGHT, tile_width, across, centres }
    }

    fn link(&self, from: u32, to: u32) -> String {
        let (dx, dy) =
            if self.across { (self.tile_width / 2.0, 0.0) } else { (0.0, TILE_HEIGHT / 2.0) };
        let ((x1, y1), (x2, y2)) = (self.centres[from as usize], self.centres[to as usize]);
        let (x1, y1, x2, y2) = (x1 + dx, y1 + dy, x2 - dx, y2 - dy);
        let (x, y) = (x1.midpoint(x2), y1.midpoint(y2));
        let [a, b, c, d] = if self.across { [x, y1, x, y2] } else { [x1, y, x2, y] };
        format!("<path d=\"M{x1:.1} {y1:.1}C{a:.1} {b:.1} {c:.1} {d:.1} {x2:.1} {y2:.1}\"/>\n")
    }

    fn tile(&self, node: u32, label: &Label, chosen: bool) -> String {
        let (x, y) = self.centres[node as usize];
        let (left, top, baseline) = (x - self.tile_width / 2.0, y - TILE_HEIGHT / 2.0, y + 5.5);
        let (fill, stroke, thickness) =
            if chosen { ("#fff3dc", ORANGE, 2) } else { ("#f6f8fa", GREY, 1) };
        format!(
            "<rect x=\"{left:.1}\" y=\"{top:.1}\" width=\"{}\" height=\"{TILE_HEIGHT}\" \
             rx=\"7\" fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"{thickness}\"/>\n\
             <text x=\"{x:.1}\" y=\"{baseline:.1}\" fill=\"#1f2328\" \
             xml:space=\"preserve\">{}</text>\n",
            self.tile_width, label.markup
        )
    }
}
