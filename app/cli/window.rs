//! `trabec [FILE]`: the window, with the options laid over whatever it opens.

use std::path::PathBuf;

use anyhow::ensure;

use super::input::Base;
use super::overrides::{Overrides, PartArgs, PrintArgs};
use super::{Status, Usage};
use crate::project::{Project, Settings};

#[derive(clap::Args)]
pub struct Args {
    /// A model (STL, 3MF or OBJ) or a project to open in the window [default: a sample]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    part: PartArgs,
    #[command(flatten)]
    print: PrintArgs,
}

pub fn run(Args { mut files, part, print }: Args) -> anyhow::Result<Status> {
    let file = files.pop();
    ensure!(
        files.is_empty(),
        Usage("the window opens one file at a time; commands such as `trabec slice` take many".into())
    );
    let overrides = Overrides::new(&part, Some(&print.layers), Some(&print.mesh))?;
    // A fault in a project is for the window to show, since it may have been started without a terminal.
    let project = file.as_deref().filter(|file| Project::is_named_by(file)).map(Project::load);
    let settled = match project.and_then(Result::ok) {
        Some(loaded) => {
            let base = Base { missing_printer: None, ..Base::from(loaded) };
            Some(base.overridden(&overrides)?.settings)
        }
        None => None,
    };
    let adjust = move |settings: Settings| match &settled {
        Some(settled) => Ok(settled.clone()),
        None => Ok::<_, anyhow::Error>(overrides.apply(settings, false)?.0),
    };
    // Wrong usage is refused before there is a window.
    adjust(Settings::default())?;
    crate::window::run(file, Box::new(adjust))?;
    Ok(Status::Done)
}
