//! `puzzle`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use hamhop::{NoPuzzle, Wish, english};

use super::{ALL_LENGTHS, NoAnswer, finite};
use crate::input::{List, Reading, Request};
use crate::output::{self, TableOptions};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hamhop puzzle --length 4 --steps 5 -n 10 --seed 7
  hamhop puzzle --in words.txt --unique")]
pub struct Arguments {
    /// The items to make puzzles of [default: the built-in English words]
    #[arg(long = "in", value_name = "FILE")]
    list: Option<PathBuf>,
    /// How many puzzles
    #[arg(short = 'n', value_name = "COUNT", default_value_t = 1)]
    count: usize,
    /// The letters in each word [default: any]
    #[arg(long, value_name = "N")]
    length: Option<usize>,
    /// The steps in the shortest solution [default: 4 to 6]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    steps: Option<u32>,
    /// Make only puzzles with one shortest solution
    #[arg(long)]
    unique: bool,
    /// Another seed gives other puzzles
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The column that says how familiar each item is
    #[arg(long, value_name = "COLUMN", requires = "list")]
    score: Option<String>,
    /// The lowest score in the ends and the solution [default: 65 for built-in words]
    #[arg(long, value_name = "X", allow_negative_numbers = true, value_parser = finite)]
    min_score: Option<f64>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    table: TableOptions,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let length = self.length;
        let request = Request { scores: self.score.as_deref(), ..Request::default() };
        let list = List::load(
            self.list.as_deref(),
            &self.reading,
            request,
            length.map_or(ALL_LENGTHS, |length| length..=length),
        )?;
        let familiar = self.min_score.or(self.list.is_none().then_some(english::COMMON));
        let wish = Wish {
            count: self.count,
            length,
            steps: self.steps,
            unique: self.unique,
            familiar,
            seed: self.seed,
            ..Wish::default()
        };
        let puzzles: Vec<_> = match list.index.puzzles(&wish) {
            Ok(puzzles) => puzzles.into_iter().map(|puzzle| list.as_written(puzzle, "")).collect(),
            Err(NoPuzzle::Invalid(error @ hamhop::Error::NoScores)) => {
                bail!("{error}; name their column with --score")
            }
            Err(NoPuzzle::Invalid(error)) => bail!(error),
            Err(why) => bail!(NoAnswer(format!("no puzzles: {why}"))),
        };

        let table = self.table.begin(&["from", "to", "steps", "solution"], None)?;
        output::write_each(puzzles.len(), |number, out| {
            let solution = puzzles[number].best();
            let steps = solution.len() - 1;
            table
                .row(out)
                .text(solution[0])
                .text(solution[steps])
                .number(steps)
                .text(&solution.join(" "))
                .end();
        })
    }
}
