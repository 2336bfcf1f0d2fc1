//! `completions` and `man`, both made from the definitions of the options.

use anyhow::Result;
use clap::CommandFactory;
use clap_mangen::Man;

use super::Cli;
use crate::output;

pub fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "hamhop", &mut script);
    output::write(script)
}

/// One page: the overview, and then a section for each command.
pub fn man_page() -> Result<()> {
    let mut cli = Cli::command().disable_help_subcommand(true);
    cli.build();
    let mut page = Vec::new();
    let overview = Man::new(cli.clone());
    for section in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_extra_section,
    ] {
        section(&overview, &mut page)?;
    }
    for command in cli.get_subcommands() {
        let (man, mut part) = (Man::new(command.clone()), Vec::new());
        for section in [
            Man::render_synopsis_section,
            Man::render_description_section,
            Man::render_options_section,
            Man::render_extra_section,
        ] {
            section(&man, &mut part)?;
        }
        let part = String::from_utf8(part)?.replace(".SH ", ".SS ");
        page.extend(
            format!(".SH \"HAMHOP {}\"\n{part}", command.get_name().to_uppercase()).bytes(),
        );
    }
    // Examples keep their lines.
    let page = String::from_utf8(page)?
        .replace(".SH EXTRA\n", ".SH OVERVIEW\n")
        .replace(".SS EXTRA\n", ".PP\n");
    output::write(page)
}
