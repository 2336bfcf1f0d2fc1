//! `ladder --explain`: the levels of the search, as a table.

use anyhow::Result;
use hamhop::Explanation;

use crate::output::{self, Format, Screen, TableOptions};

/// The most items of a level that a terminal shows. Thousands would bury the rest of the table.
const ON_SCREEN: usize = 10;

/// A row for each level of each leg. `end` is the item that its steps are counted from, and `ladder`
/// the one of its items that is on the best ladder.
pub(super) fn write(legs: &[Explanation], options: &TableOptions) -> Result<()> {
    let table = options.begin(&["end", "steps", "ladder", "count", "items"], None)?;
    let (mut out, is_terminal) = (Vec::new(), Screen::detect().terminal);
    for leg in legs {
        let best = leg.ladders().map(|ladders| ladders.best()).unwrap_or_default();
        for levels in [leg.from_start(), leg.to_target()] {
            for (steps, level) in levels.iter().enumerate() {
                let row = table.row(&mut out).text(&levels[0][0]).number(steps);
                let row = row.cell(best.get(steps).unwrap_or(&"")).number(level.len());
                match options.format {
                    Format::Json => row.json(level).end(),
                    Format::Tsv if is_terminal && level.len() > ON_SCREEN => {
                        row.text(&(level[..ON_SCREEN].join(" ") + " …")).end();
                    }
                    Format::Tsv => row.text(&level.join(" ")).end(),
                }
            }
        }
    }
    output::write(out)
}
