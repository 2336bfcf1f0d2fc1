//! A diagram as an SVG picture that fits a page.

use num_bigint::BigUint;

use super::Diagram;
use super::label::{Label, Mark};
use super::layout::Layout;
use super::shapes::{self, GREY, MARGIN, NOTE_LETTER, ORANGE, PAGE_HEIGHT, counted};
use super::trim::{narrow, shorten};

/// The most items drawn in one layer.
const MOST_IN_LAYER: usize = 14;
/// The most steps drawn. Only the shortest items fill a page with so many.
const MOST_STEPS: usize = 400;
/// A count with more digits than this is given by its size.
const MOST_DIGITS: usize = 15;
const CAPTION_HEIGHT: f64 = 30.0;

/// The letter that the highlighted ladder changes, and one that only another does.
const CHOSEN_LETTER: &str = "#c2410c";
const OTHER_LETTER: &str = "#0b5cad";

pub(crate) fn svg(whole: &Diagram) -> String {
    let steps = whole.chosen.len() - 1;
    // Ever fewer ladders are tried, and then ever less of the one that is left.
    let widths = (1..=MOST_IN_LAYER).rev().filter(|_| steps <= MOST_STEPS);
    let narrowed = widths.map(|most| Drawing::new(narrow(whole, most), None));
    let ends = (1..=steps.min(MOST_STEPS) / 2).rev();
    let shortened = ends.map(|kept| Drawing::new(shorten(whole, kept), Some(kept)));
    let drawing = narrowed.chain(shortened).find(Drawing::fits).expect("three tiles fit a page");
    drawing.svg(&drawing.caption(whole))
}

/// The part of a diagram that is drawn.
struct Drawing {
    diagram: Diagram,
    /// The node that stands for the middle of the ladder, if that is left out.
    gap: Option<usize>,
    labels: Vec<Label>,
    tile_width: f64,
    layout: Layout,
}

impl Drawing {
    fn new(diagram: Diagram, gap: Option<usize>) -> Self {
        let previous = diagram.previous();
        let label = |node: u32| {
            let is_by_gap = gap.is_some_and(|gap| (gap..=gap + 1).contains(&(node as usize)));
            let ways_in = if is_by_gap { &[] } else { previous.of(node) };
            Label::new(diagram.label(node), &marks(&diagram, ways_in, node))
        };
        let labels: Vec<Label> = diagram.nodes().map(label).collect();
        let tile_width = shapes::tile_width(&labels);
        let sizes: Vec<usize> = diagram.layers().map(|layer| layer.len()).collect();
        Drawing { layout: Layout::new(&sizes, tile_width), diagram, gap, labels, tile_width }
    }

    fn height(&self) -> f64 {
        self.layout.height + CAPTION_HEIGHT + MARGIN
    }

    fn fits(&self) -> bool {
        self.height() <= PAGE_HEIGHT
    }

    fn caption(&self, whole: &Diagram) -> String {
        let (shown, all) = (self.diagram.count(), whole.count());
        let steps = counted(whole.chosen.len() - 1, "step");
        if let Some(kept) = self.gap {
            format!("Showing the first and last {kept} items of a shortest ladder, {steps}")
        } else if shown < all {
            format!("Showing {} of {} shortest ladders, {steps} each", brief(shown), brief(all))
        } else if all == BigUint::from(1u8) {
            format!("The one shortest ladder, {steps}")
        } else {
            format!("All {} shortest ladders, {steps} each", brief(all))
        }
    }

    fn svg(&self, caption: &str) -> String {
        let Drawing { diagram, layout, .. } = self;
        let width = layout.width.max(caption.len() as f64 * NOTE_LETTER + 2.0 * MARGIN);
        let spots = layout.spots(diagram, width / 2.0);
        let spot = |node: u32| spots[node as usize];

        let mut body = String::new();
        for (chosen, stroke, thickness) in [(false, GREY, 1.2), (true, ORANGE, 3.0)] {
            body +=
                &format!("<g fill=\"none\" stroke=\"{stroke}\" stroke-width=\"{thickness}\">\n");
            let links = diagram.links().filter(|&(a, b)| diagram.is_chosen_link(a, b) == chosen);
            body.extend(links.map(|(from, to)| layout.link(spot(from), spot(to))));
            body += "</g>\n";
        }
        if layout.is_folded() {
            body += &format!("<g fill=\"{ORANGE}\">\n");
            body.extend(diagram.chosen[1..].iter().map(|&node| layout.arrow(spot(node))));
            body += "</g>\n";
        }
        for (node, label) in diagram.nodes().zip(&self.labels) {
            let highlighted = diagram.is_chosen(node) && self.gap != Some(node as usize);
            let centre = (spot(node).x, spot(node).y);
            body += &shapes::tile(centre, self.tile_width, label, highlighted);
        }
        body += &shapes::note((width / 2.0, layout.height + CAPTION_HEIGHT * 0.8), caption);

        let [from, to] = [diagram.labels.first(), diagram.labels.last()]
            .map(|end| Label::new(end.expect("a ladder has ends"), &[]).markup);
        shapes::document(width, self.height(), &format!("{from} to {to}: {caption}"), &body)
    }
}

/// The letters of `node` that its `ways_in` change, those of the highlighted ladder first.
fn marks(diagram: &Diagram, ways_in: &[u32], node: u32) -> Vec<Mark> {
    let mut marks = Vec::new();
    for &before in ways_in {
        let chosen = diagram.is_chosen_link(before, node);
        let colour = if chosen { CHOSEN_LETTER } else { OTHER_LETTER };
        let changes = diagram.spelling.changes(diagram.label(before), diagram.label(node));
        marks.extend(changes.into_iter().map(|bytes| Mark { bytes, colour }));
    }
    marks.sort_by_key(|mark| mark.colour != CHOSEN_LETTER);
    marks
}

/// `count` in full, or as its power of ten.
fn brief(count: BigUint) -> String {
    let digits = count.to_string();
    if digits.len() <= MOST_DIGITS {
        digits
    } else {
        format!("about {}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1)
    }
}
