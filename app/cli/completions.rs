//! `trabec completions`: a shell's script for completing commands, options and their values.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::Shell;
use trabec_slicing::Catalogue;

use super::{Status, terminal};

pub const EXAMPLES: &str = "Examples:
  trabec completions bash > trabec.bash     # for ~/.local/share/bash-completion/completions
  trabec completions zsh > _trabec          # for a folder in $fpath
  trabec completions fish > trabec.fish     # for ~/.config/fish/completions";

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args, command: Command) -> anyhow::Result<Status> {
    let printers = Catalogue::built_in().printers.into_iter().map(|printer| &*printer.id.leak());
    let mut command = offering(command, &PossibleValuesParser::new(printers));
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "trabec", &mut script);
    terminal::print(String::from_utf8(script)?.trim_end())?;
    Ok(Status::Done)
}

/// The real option cannot list its values, since it also takes the user's own printers.
fn offering(command: Command, printers: &PossibleValuesParser) -> Command {
    let offer = |option: Arg| match option.get_long() {
        Some("printer") => option.value_parser(printers.clone()),
        _ => option,
    };
    command.mut_args(offer).mut_subcommands(|command| offering(command, printers))
}
