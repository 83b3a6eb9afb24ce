//! The command line: one module for each command, and the options that they share.

mod batch;
mod check;
mod completions;
mod info;
mod input;
mod labels;
mod layers;
mod mesh;
mod outputs;
mod overrides;
mod part;
mod presets;
mod printers;
mod render;
mod save;
mod scene;
mod slice;
mod studio;
mod terminal;
mod values;
mod window;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::ensure;
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

const EXAMPLES: &str = "Examples:
  trabec model.stl                                      # open it in the window
  trabec slice model.stl -o model.goo --printer saturn-3-ultra
  trabec check model.stl --pattern octet --density 30   # will it print? what does it save?
  trabec slice --help                                   # a command's options and examples

The window takes the same settings as `trabec save`, such as --pattern, --printer and --preset.

Exit status: 0 done, 1 failed, 2 wrong usage, 3 `check` found something that would spoil the print.";

/// Fills a model with a lattice, and slices it for resin printers.
#[derive(Parser)]
#[command(name = "trabec", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print the result as one JSON object
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    #[command(flatten)]
    window: window::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Write the layers as PNGs, or as a file for a printer
    #[command(after_help = slice::EXAMPLES)]
    Slice(Box<slice::Args>),
    /// Write the filled part as a watertight STL or 3MF
    #[command(after_help = mesh::EXAMPLES)]
    Mesh(Box<mesh::Args>),
    /// Draw the window's 3D picture, without a window
    #[command(after_help = render::EXAMPLES)]
    Render(Box<render::Args>),
    /// Find sealed resin, loose pieces, islands and suction cups, and work out the resin saved
    #[command(after_help = check::EXAMPLES)]
    Check(Box<check::Args>),
    /// Say what a file holds, and what was repaired
    #[command(after_help = info::EXAMPLES)]
    Info(Box<info::Args>),
    /// Save a model's path and every setting as a project
    #[command(after_help = save::EXAMPLES)]
    Save(Box<save::Args>),
    /// List, save, show or remove the settings that --preset applies
    #[command(after_help = presets::EXAMPLES)]
    Presets(presets::Args),
    /// List the printers
    #[command(after_help = printers::EXAMPLES)]
    Printers(printers::Args),
    /// Print the script that completes these commands in a shell
    #[command(after_help = completions::EXAMPLES)]
    Completions(completions::Args),
}

/// Options that cannot work together, found only after parsing. The exit status is 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

/// Exit statuses, of which a run on many files ends with the last in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done,
    Spoiled,
    Usage,
    Failed,
}

impl Status {
    /// Tells the user of an error.
    fn after(error: &anyhow::Error) -> Self {
        terminal::say(format_args!("error: {error:#}"));
        if error.is::<Usage>() { Self::Usage } else { Self::Failed }
    }

    fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Failed => 1,
            Self::Usage => 2,
            Self::Spoiled => 3,
        }
    }
}

pub fn run() -> ExitCode {
    // Windows leaves `*.stl` for the program to expand.
    let cli = parse(wild::args_os().collect()).unwrap_or_else(|error| error.exit());
    dispatch(cli).unwrap_or_else(|error| Status::after(&error)).code().into()
}

fn parse(mut words: Vec<OsString>) -> Result<Cli, clap::Error> {
    // Options before a command are the window's, but this one is every command's.
    if words.len() > 2 && words[1] == "--json" {
        words.swap(1, 2);
    }
    // A mistyped command would be taken for the window's FILE. Parsed without that, it gets a suggestion.
    let is_bare = |word: &OsString| word.to_str().is_some_and(|word| word.chars().all(char::is_alphabetic));
    if let Some(word) = words.get(1).filter(|word| is_bare(word) && !Path::new(word).exists())
        && let Err(error) =
            Command::augment_subcommands(clap::Command::new("trabec")).try_get_matches_from([&words[0], word])
        && error.kind() == ErrorKind::InvalidSubcommand
    {
        return Err(error);
    }
    // The window's options would bury the list of commands.
    let brief = Cli::command().mut_args(|option| {
        let is_setting = option.get_help_heading().is_some();
        option.hide(is_setting)
    });
    Cli::from_arg_matches(&brief.try_get_matches_from(words)?)
}

fn dispatch(Cli { command, json, window }: Cli) -> anyhow::Result<Status> {
    // Passing a limit on file size then fails a write, instead of ending the process before it cleans up.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default())?;
    let has_result = !matches!(command, None | Some(Command::Completions(_)));
    ensure!(has_result || !json, Usage("--json is for a command that has a result, such as info".into()));
    match command {
        None => window::run(window),
        Some(Command::Slice(args)) => slice::run(&args, json),
        Some(Command::Mesh(args)) => mesh::run(&args, json),
        Some(Command::Render(args)) => render::run(&args, json),
        Some(Command::Check(args)) => check::run(&args, json),
        Some(Command::Info(args)) => info::run(&args, json),
        Some(Command::Save(args)) => save::run(&args, json),
        Some(Command::Presets(args)) => presets::run(&args, json),
        Some(Command::Printers(args)) => printers::run(&args, json),
        Some(Command::Completions(args)) => completions::run(&args, Cli::command()),
    }
}
