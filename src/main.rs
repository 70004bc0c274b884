//! The `viva` program: joins the two front ends, which do not know each other.

use std::process::ExitCode;

/// Parsing and compiling patterns make many small allocations, which this serves faster.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    viva::cli::main(viva::tui::run)
}
