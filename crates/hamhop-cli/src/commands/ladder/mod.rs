//! `ladder`: its options, and the list that they make.

mod explain;
mod many;
mod one;

use std::path::PathBuf;

use anyhow::{Result, bail};
use hamhop::english;

use super::check_one_stdin;
use super::rules::RuleOptions;
use crate::input::{InputOptions, List, QueryOptions, trim};
use crate::output::{self, TableOptions};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hamhop ladder cold warm
  hamhop ladder head tail --all --common
  hamhop ladder cat dog --via pig --explain
  hamhop ladder 사랑 이별 --in korean.txt --unit jamo --svg ladder.svg
  hamhop ladder VDGV FWAA --in gb1.csv --column sequences --score fitness --uphill")]
pub struct Arguments {
    /// The start, which need not be listed
    #[arg(required_unless_present = "queries", allow_negative_numbers = true)]
    from: Option<String>,
    /// The target, which must be
    #[arg(required_unless_present = "queries", allow_negative_numbers = true)]
    to: Option<String>,
    /// Items to visit on the way, in this order; each leg is a shortest one
    #[arg(long, value_name = "A,B", value_delimiter = ',', allow_negative_numbers = true)]
    via: Vec<String>,
    /// Print the steps for each line of two items in this file
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["from", "via", "count", "all", "explain", "svg"])]
    queries: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleOptions,

    /// Print only the number of steps
    #[arg(long, group = "answer", help_heading = "Output")]
    steps: bool,
    /// Print only the number of shortest ladders
    #[arg(long, group = "answer", help_heading = "Output")]
    count: bool,
    /// Print every shortest ladder, one a line, in sorted order
    #[arg(long, group = "answer", help_heading = "Output")]
    all: bool,
    /// Print the search level by level; without a ladder, what each end can reach
    #[arg(long, group = "answer", help_heading = "Output")]
    explain: bool,
    /// Also draw the shortest ladders in this file; with -, print only the picture
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,
    /// How to write the answer
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    format: Format,
    /// Leave out the header line of the table for --queries or --explain
    #[arg(long, help_heading = "Output")]
    no_header: bool,

    #[command(flatten)]
    input: InputOptions,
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
        check_one_stdin(self.rules.list.as_deref(), self.queries.as_deref())?;
        let prints_ladders = self.queries.is_none() && !(self.steps || self.count || self.explain);
        if self.format == Format::Dot && !prints_ladders {
            bail!(
                "--format dot prints ladders, so it does not go with --queries, --steps, --count \
                 or --explain"
            );
        }
        let list = self.rules.allow(self.load()?)?;
        let solver = self.rules.solver(&list)?;
        match &self.queries {
            Some(queries) => many::run(&self, &list, &solver, queries),
            None => one::run(&self, &list, &solver),
        }
    }

    /// The list, or as much of it as the answer can touch.
    fn load(&self) -> Result<List> {
        let Arguments { rules, input, .. } = self;
        let are_words = !input.has_codes() && self.query_options.are_whole();
        let is_one_leg = are_words && self.via.is_empty() && !self.explain;
        if let Some((from, to)) = self.from.as_ref().zip(self.to.as_ref())
            && (is_one_leg && rules.resize && rules.list.is_none())
        {
            // The rules are read as the list's words are, and only they tell which words matter.
            let mut list = rules.load(input, 0..=0, false)?;
            let avoided = rules.avoided(&list)?;
            let (rules, spelling) = (rules.rules(&avoided), input.spelling());
            list.index = english::index_between(trim(from), trim(to), &rules, spelling)?;
            return Ok(list);
        }
        let targets = self.via.iter().chain(&self.to).filter(|_| are_words);
        let lengths = input.spelling().lengths_for(targets, rules.resize);
        rules.load(input, lengths, self.queries.is_some())
    }

    fn table_options(&self) -> TableOptions {
        let is_json = self.format == Format::Json;
        let format = if is_json { output::Format::Json } else { output::Format::Tsv };
        TableOptions { format, no_header: self.no_header }
    }
}
