//! `ladder`: its options, and the list and rules that they make.

mod many;
mod one;

use std::path::PathBuf;

use anyhow::Result;
use hamhop::{Rules, Solver, english};

use super::{check_one_stdin, finite};
use crate::input::{self, List, QueryOptions, Reading, Request, trim};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hamhop ladder cold warm
  hamhop ladder head tail --all --common
  hamhop ladder 사랑 이별 --in korean.txt --unit jamo --svg ladder.svg
  hamhop ladder VDGV FWAA --in gb1.csv --column sequences --score fitness --uphill")]
pub struct Arguments {
    /// The start, which need not be listed
    #[arg(required_unless_present = "queries", allow_negative_numbers = true)]
    from: Option<String>,
    /// The target, which must be
    #[arg(required_unless_present = "queries", allow_negative_numbers = true)]
    to: Option<String>,
    /// The items to step on [default: the built-in English words]
    #[arg(long = "in", value_name = "FILE")]
    list: Option<PathBuf>,
    /// Print the steps for each line of two items in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "count", "all", "svg"])]
    queries: Option<PathBuf>,

    /// The most positions that one step may change
    #[arg(short, value_name = "N", default_value_t = 1, help_heading = "Rules")]
    k: u32,
    /// Let a step add or remove one letter instead
    #[arg(long, help_heading = "Rules")]
    resize: bool,
    /// Items that the ladder may not use
    #[arg(
        long,
        value_name = "A,B",
        value_delimiter = ',',
        allow_negative_numbers = true,
        help_heading = "Rules"
    )]
    avoid: Vec<String>,
    /// Use only familiar built-in words
    #[arg(long, conflicts_with_all = ["list", "min_score"], help_heading = "Rules")]
    common: bool,
    /// The column of scores; among equally short ladders the highest total wins
    #[arg(long, value_name = "COLUMN", requires = "list", help_heading = "Rules")]
    score: Option<String>,
    /// Leave out items with a lower score; built-in words score from 30 to 90
    #[arg(long, value_name = "X", allow_negative_numbers = true, value_parser = finite)]
    #[arg(help_heading = "Rules")]
    min_score: Option<f64>,
    /// Make each step raise the score
    #[arg(long, help_heading = "Rules")]
    uphill: bool,

    /// Print only the number of steps
    #[arg(long, group = "answer", help_heading = "Output")]
    steps: bool,
    /// Print only the number of shortest ladders
    #[arg(long, group = "answer", help_heading = "Output")]
    count: bool,
    /// Print every shortest ladder, one a line, in sorted order
    #[arg(long, group = "answer", help_heading = "Output")]
    all: bool,
    /// Also draw the shortest ladders in this file; with -, print only the picture
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,
    /// How to write the answer
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    format: Format,
    /// Leave out the header line of the table for --queries
    #[arg(long, help_heading = "Output")]
    no_header: bool,

    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    query_options: QueryOptions,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// Lines of text
    #[default]
    Tsv,
    /// One JSON value a line
    Json,
    /// All shortest ladders as a Graphviz graph
    Dot,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        check_one_stdin(self.list.as_deref(), self.queries.as_deref())?;
        if self.format == Format::Dot && (self.queries.is_some() || self.steps || self.count) {
            anyhow::bail!(
                "--format dot prints ladders, so it does not go with --queries, --steps or --count"
            );
        } else if self.list.is_some()
            && self.score.is_none()
            && (self.uphill || self.min_score.is_some())
        {
            anyhow::bail!("--uphill and --min-score need scores; name their column with --score");
        }
        let target =
            self.to.iter().filter(|_| !self.reading.has_codes() && self.query_options.are_whole());
        let lengths = self.reading.spelling().lengths_for(target, self.resize);
        let length = Some(*lengths.start()).filter(|length| length == lengths.end());
        let request = Request {
            scores: self.score.as_deref(),
            unprinted: self.queries.is_some(),
            length,
            ..Request::default()
        };
        let list = List::load(self.list.as_deref(), &self.reading, request, lengths)?;
        let solver = self.solver(&list)?;
        match &self.queries {
            Some(queries) => many::run(&self, &list, &solver, queries),
            None => one::run(&self, &list, &solver),
        }
    }

    fn solver<'a>(&self, list: &'a List) -> Result<Solver<'a>> {
        let avoid: Vec<&String> = self.avoid.iter().filter(|item| !trim(item).is_empty()).collect();
        let avoid = input::arguments(&avoid, &list.reading.for_queries(Default::default()))?;
        Ok(list.index.solver(&Rules {
            k: self.k,
            resize: self.resize,
            uphill: self.uphill,
            min_score: if self.common { Some(english::COMMON) } else { self.min_score },
            avoid: avoid.items.iter().flatten().collect(),
            ..Rules::default()
        })?)
    }

    fn table_format(&self) -> crate::output::Format {
        if self.format == Format::Json {
            crate::output::Format::Json
        } else {
            crate::output::Format::Tsv
        }
    }
}
