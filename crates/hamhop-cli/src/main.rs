//! The `hamhop` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(hamhop_cli::run(std::env::args_os()))
}
