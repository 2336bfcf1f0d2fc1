//! `distance`.

use anyhow::{Context, Result, bail};
use hamhop::{CodeFormat, Error, Notation};

use super::NoAnswer;
use crate::input::{Column, Reading, quoted};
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
    reading: Reading,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let (Arguments { a, b, reading }, texts) = (&self, [self.a.as_str(), self.b.as_str()]);
        if reading.kind.is_none() && Notation::suits(texts) {
            bail!("the items look like hashes; give --as hex, --as int or --as text");
        }
        let format = reading.notation().map(|kind| CodeFormat::new(kind, reading.width, texts));
        let items = Column::of_arguments(&texts, format.transpose()?.as_ref())?;
        let (first, second) = items.item(0).zip(items.item(1)).context("an item is empty")?;
        match reading.spelling().distance(first, second) {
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
