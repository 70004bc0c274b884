//! The `viva` program: joins the two front ends, which do not know each other.

use std::process::ExitCode;

fn main() -> ExitCode {
    viva::cli::main(viva::tui::run)
}
