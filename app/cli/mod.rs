//! The command line: one module for each command, and the options that they share.

mod check;
mod info;
mod labels;
mod layers;
mod options;
mod part;
mod printers;
mod render;
mod scene;
mod slice;
mod terminal;
mod values;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use trabec_infill::Part;

use self::options::PartOptions;

const EXAMPLES: &str = "Examples:
  trabec model.stl                                        open it in the window
  trabec slice model.stl -o layers                        a folder of PNGs
  trabec slice model.stl -o model.goo --printer saturn-3-ultra
  trabec check model.stl --pattern octet --density 30     will it print? what does it save?

Exit status: 0 done, 1 failed, 2 wrong usage, 3 `check` found something that would spoil the print.";

/// Fills a model with a lattice, and slices it for resin printers.
#[derive(Parser)]
#[command(name = "trabec", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// An STL, 3MF or OBJ file to open in the window [default: a sample]
    file: Option<PathBuf>,
    #[command(flatten)]
    part: PartOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Write the layers as PNGs, or as a file for a printer
    Slice(Box<slice::Args>),
    /// Draw the window's 3D picture, without a window
    Render(Box<render::Args>),
    /// Find sealed resin, loose pieces, islands and suction cups, and work out the resin saved
    Check(Box<check::Args>),
    /// List the printers
    Printers(printers::Args),
    /// Say what a file holds, and what was repaired
    Info(Box<info::Args>),
}

/// Options that cannot work together, found only after parsing. The exit status is 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

pub fn run() -> ExitCode {
    dispatch(Cli::parse()).unwrap_or_else(|error| {
        terminal::say(format_args!("error: {error:#}"));
        ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
    })
}

fn dispatch(cli: Cli) -> anyhow::Result<ExitCode> {
    let Some(command) = cli.command else {
        crate::window::run(cli.file, cli.part.applied_to(Part::default())?)?;
        return Ok(ExitCode::SUCCESS);
    };
    match command {
        Command::Slice(args) => slice::run(*args),
        Command::Render(args) => render::run(*args),
        Command::Check(args) => check::run(*args),
        Command::Printers(args) => printers::run(args),
        Command::Info(args) => info::run(*args),
    }
}
