//! `distance`.

use anyhow::{Context, Result, bail};
use hamhop::Error;
use hamhop::column::Reading;

use super::NoAnswer;
use crate::input::{ItemOptions, arguments, explain_column, quoted, trim};
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hamhop distance cold cord
  hamhop distance 0f ff --as hex")]
pub struct Arguments {
    /// One item
    #[arg(allow_negative_numbers = true)]
    a: String,
    /// Another of the same length
    #[arg(allow_negative_numbers = true)]
    b: String,
    #[command(flatten)]
    options: ItemOptions,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let Arguments { a, b, options } = &self;
        let mut column_options = options.column_options();
        column_options.missing = Some(Vec::new());
        let reading =
            Reading::learn([trim(a), trim(b)], &column_options).map_err(explain_column)?;
        let items = arguments(&[a, b], &reading)?.items;
        let (first, second) = items.get(0).zip(items.get(1)).context("an item is empty")?;
        match reading.positions().distance(first, second) {
            Ok(distance) => output::write(format!("{distance}\n")),
            Err(Error::Lengths(one, other)) => bail!(NoAnswer(format!(
                "no distance: the lengths differ: {} has {one} and {} has {other}",
                quoted(a),
                quoted(b)
            ))),
            Err(error) => Err(error.into()),
        }
    }
}
