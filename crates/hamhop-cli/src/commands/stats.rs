//! `stats`.

use anyhow::Result;
use hamhop::Ladders;

use super::WholeList;
use crate::input::{InputOptions, Wanted};
use crate::output::{self, Format, Screen, TableOptions};

/// The most bars in a histogram, and the longest, on a terminal.
const BARS: usize = 30;
const BAR_WIDTH: usize = 50;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hamhop stats --english --diameter
  hamhop stats barcodes.txt -k 2 --format json")]
pub struct Arguments {
    #[command(flatten)]
    list: WholeList,
    /// The most positions in which neighbours differ
    #[arg(short, value_name = "N", default_value_t = 1)]
    k: u32,
    /// Also find the longest shortest ladder
    #[arg(long)]
    diameter: bool,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    input: InputOptions,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let list = self
            .list
            .load(&self.input, Wanted { unprinted: !self.diameter, ..Wanted::default() })?;
        let stats = list.index.within(self.k).stats()?;
        let longest = self.diameter.then(|| list.index.longest_ladders(self.k)).transpose()?;
        let longest = longest.map(|found| found.map(|ladders| list.as_written(ladders, "")));
        let longest =
            longest.as_ref().map(|ladders| ladders.as_ref().map_or(Vec::new(), Ladders::best));

        let mut counts = stats.counts().to_vec();
        counts.extend(
            longest.as_ref().map(|ladder| ("diameter", ladder.len().saturating_sub(1) as u64)),
        );
        let report = Report { counts, longest, degrees: &stats.degrees };
        match (self.table.format, Screen::detect()) {
            (Format::Json, _) => report.write_json(&self.table),
            (Format::Tsv, screen) if screen.terminal => output::write(report.for_people(screen)),
            (Format::Tsv, _) => report.write_table(&self.table),
        }
    }
}

struct Report<'a> {
    counts: Vec<(&'static str, u64)>,
    longest: Option<Vec<&'a str>>,
    degrees: &'a [usize],
}

impl Report<'_> {
    fn write_json(&self, options: &TableOptions) -> Result<()> {
        let names = self
            .counts
            .iter()
            .map(|&(name, _)| name)
            .chain(self.longest.as_ref().map(|_| "longest_ladder"));
        let table = options.begin(&names.chain(["degree_histogram"]).collect::<Vec<_>>(), None)?;
        let mut out = Vec::new();
        let row =
            self.counts.iter().fold(table.row(&mut out), |row, &(_, count)| row.number(count));
        self.longest.iter().fold(row, |row, ladder| row.json(ladder)).json(&self.degrees).end();
        output::write(out)
    }

    fn write_table(&self, options: &TableOptions) -> Result<()> {
        let table = options.begin(&["measure", "value"], None)?;
        let mut out = Vec::new();
        self.counts
            .iter()
            .for_each(|&(name, count)| table.row(&mut out).text(name).number(count).end());
        self.longest.iter().for_each(|ladder| {
            table.row(&mut out).text("longest_ladder").text(&ladder.join(" ")).end()
        });
        for (degree, &items) in self.degrees.iter().enumerate().filter(|&(_, &items)| items > 0) {
            table.row(&mut out).text(&format!("degree_{degree}")).number(items).end();
        }
        output::write(out)
    }

    fn for_people(&self, screen: Screen) -> String {
        let mut text: String =
            self.counts.iter().map(|(name, count)| format!("{name:<18} {count}\n")).collect();
        text.extend(self.longest.iter().map(|ladder| {
            format!("{:<18} {}\n", "longest_ladder", screen.show(&ladder.join(" "), None))
        }));
        text + &histogram(self.degrees)
    }
}

/// A bar for each degree, or for each run of degrees when they are many.
fn histogram(degrees: &[usize]) -> String {
    let lowest = degrees.iter().take_while(|&&items| items == 0).count();
    let run = (degrees.len() - lowest).div_ceil(BARS).max(1);
    let bars: Vec<usize> = degrees[lowest..].chunks(run).map(|run| run.iter().sum()).collect();
    let Some(&tallest) = bars.iter().max() else { return String::new() };
    let mut text = format!("\n{:>11} {:>9}\n", "neighbours", "items");
    for (first, items) in (lowest..).step_by(run).zip(bars) {
        let label =
            if run == 1 { first.to_string() } else { format!("{first}-{}", first + run - 1) };
        let eighths = (8 * BAR_WIDTH * items).div_ceil(tallest);
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        text += format!("{label:>11} {items:>9} {bar}").trim_end();
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::histogram;

    #[test]
    fn the_histogram_fits_a_terminal() {
        assert_eq!(histogram(&[0, 2, 100]).lines().nth(2), Some("          1         2 █"));
        let wide = histogram(&[1; 900]);
        assert_eq!(wide.lines().count(), 32);
        assert!(
            wide.contains("870-899        30 █")
                && wide.lines().all(|line| line.chars().count() <= 80)
        );
    }
}
