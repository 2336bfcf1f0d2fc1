//! The picture for no ladder: what each end can reach.

use super::label::Label;
use super::shapes::{self, MARGIN, NOTE_LETTER, PAGE_WIDTH, TILE_HEIGHT, counted};

/// The most levels drawn for each end, and the most items in each.
const MOST_LEVELS: usize = 10;
const MOST_IN_LEVEL: usize = 10;
/// From one line to the next.
const LINE: f64 = TILE_HEIGHT + 10.0;
/// The room for the steps before a line of tiles, and for the number left out after it.
const STEPS_WIDTH: f64 = 80.0;
const REST_WIDTH: f64 = 130.0;
const TILE_GAP: f64 = 8.0;

/// `ends` are the items by their steps from the start, and by their steps to the target.
pub(crate) fn apart(ends: [&[Vec<String>]; 2]) -> String {
    let labels = ends.map(|levels| {
        let shown = |level: &Vec<String>| {
            level.iter().take(MOST_IN_LEVEL).map(|item| Label::new(item, &[])).collect()
        };
        levels.iter().take(MOST_LEVELS).map(shown).collect::<Vec<Vec<Label>>>()
    });
    let tile_width = shapes::tile_width(labels.iter().flatten().flatten());
    let stride = tile_width + TILE_GAP;
    let beside = 2.0 * MARGIN + STEPS_WIDTH + REST_WIDTH;
    let fullest = labels.iter().flatten().map(Vec::len).max().unwrap_or(1);
    let in_line = (((PAGE_WIDTH - beside) / stride) as usize).clamp(1, fullest);

    let others = ends.map(|levels| counted(levels[1..].iter().map(Vec::len).sum(), "other item"));
    let headings = [
        format!("The start reaches {}", others[0]),
        format!("The target is reached from {}", others[1]),
    ];
    let width = f64::max(
        beside + in_line as f64 * stride,
        2.0 * MARGIN + headings[1].len() as f64 * NOTE_LETTER,
    );

    let (mut body, mut y) = (String::new(), MARGIN + LINE / 2.0);
    for ((levels, labels), heading) in ends.iter().zip(&labels).zip(&headings) {
        body += &shapes::note((width / 2.0, y), heading);
        for (steps, (level, labels)) in levels.iter().zip(labels).enumerate() {
            y += LINE;
            body += &shapes::note((MARGIN + STEPS_WIDTH / 2.0, y), &counted(steps, "step"));
            let mut left = MARGIN + STEPS_WIDTH;
            for label in labels.iter().take(in_line) {
                body += &shapes::tile((left + stride / 2.0, y), tile_width, label, steps == 0);
                left += stride;
            }
            if level.len() > in_line {
                let rest = format!("and {} more", level.len() - in_line);
                body += &shapes::note((left + REST_WIDTH / 2.0, y), &rest);
            }
        }
        if levels.len() > MOST_LEVELS {
            y += LINE;
            let rest = format!("and so on, up to {} steps", levels.len() - 1);
            body += &shapes::note((width / 2.0, y), &rest);
        }
        y += 1.5 * LINE;
    }
    body += &shapes::note((width / 2.0, y), "No ladder joins them");
    let title = format!("{} to {}: no ladder", labels[0][0][0].markup, labels[1][0][0].markup);
    shapes::document(width, y + LINE / 2.0, &title, &body)
}
