//! `dedupe`.

use anyhow::Result;

use super::clusters::{Clustering, Method};
use crate::input::{InputOptions, Wanted};
use crate::output::{self, Screen, counted};

#[derive(clap::Args)]
#[command(after_help = "The output is a file of the same kind as the input, without compression.

Examples:
  hamhop dedupe hashes.csv --column phash --as hex -k 6 > kept.csv
  hamhop dedupe reads.fastq.gz -k 2 | gzip > kept.fastq.gz")]
pub struct Arguments {
    #[command(flatten)]
    clustering: Clustering,
    /// How neighbours become clusters. Only with greedy is each dropped record within k of a kept one
    #[arg(long, default_value = "greedy")]
    method: Method,
    #[command(flatten)]
    input: InputOptions,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let wanted = Wanted { verbatim: true, unprinted: true, ..Wanted::default() };
        let (list, clusters) = self.clustering.run(self.method, &self.input, wanted)?;
        let kept = clusters.kept();
        if kept.len() > clusters.len() {
            let records = counted(kept.len() - clusters.len(), "record");
            output::note(&format!(
                "nothing is near a record that was left out, so the output keeps {records} of that kind"
            ));
        }
        let kept = kept.iter().map(|&record| record as usize);
        match &list.extras.verbatim {
            Some((records, frame)) => {
                write(frame.around(kept.map(|record| &records[record])), |text| {
                    output::write(frame.encode(text))
                })
            }
            None => write(kept.flat_map(|record| [&list.texts()[record], "\n"]), |text| {
                output::write(text)
            }),
        }
    }
}

/// Gives `pieces` of text to `to_file`, many at a time, unless they are for a person to read.
fn write<'a>(
    pieces: impl Iterator<Item = &'a str>,
    to_file: impl Fn(&str) -> Result<()>,
) -> Result<()> {
    let (screen, mut text) = (Screen::detect(), String::new());
    let flush = |text: &str| {
        if screen.terminal { output::write(screen.show_lines(text)) } else { to_file(text) }
    };
    for piece in pieces {
        text += piece;
        if text.len() >= 1 << 16 {
            flush(&text)?;
            text.clear();
        }
    }
    flush(&text)
}
