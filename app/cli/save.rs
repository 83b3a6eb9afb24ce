//! `trabec save`: a model and the options, or a project and changes to it, as a project.

use std::path::PathBuf;

use anyhow::ensure;
use serde_json::json;

use super::batch::{FileArgs, Report};
use super::input::Opened;
use super::overrides::PrintArgs;
use super::{Status, Usage, terminal};
use crate::project::Project;

pub const EXAMPLES: &str = r#"Examples:
  trabec save model.stl -o job.trabec --pattern octet --printer saturn-3-ultra
  trabec save job.trabec -o job.trabec --density 30     # change one setting
  trabec save left.stl right.stl -o "{name}.trabec" --preset job.trabec"#;

#[derive(clap::Args)]
pub struct Args {
    /// The project to write. With many files, {name} stands for each one's name
    #[arg(short, long, value_name = "OUT.trabec")]
    output: PathBuf,
    #[command(flatten)]
    files: FileArgs,
    #[command(flatten)]
    print: PrintArgs,
}

pub fn run(args: &Args, json: bool) -> anyhow::Result<Status> {
    ensure!(
        Project::is_named_by(&args.output),
        Usage(format!(
            "{} is not a project's name; end it in .{}",
            args.output.display(),
            Project::EXTENSION
        ))
    );
    let batch = args.files.batch(Some(&args.print.layers), Some(&args.print.mesh), json)?;
    batch.write(&args.output, |input, output| {
        // Settings that make no part of this model are better refused now than when the project is used.
        let Opened { solid, mut notes } = terminal::with_progress(|progress| input.open(progress))?;
        // It may be wanted for a mesh, which needs no layers.
        let misfit = input.settings.layers.grid(solid.model.bounds).err();
        notes.extend(misfit.map(|cause| format!("It cannot be sliced as it is: {cause}.")));
        Project { model: input.model.clone(), settings: input.settings.clone() }.save(output)?;
        terminal::show_notes(&notes);
        let text = format!("{}: a project of {}", output.display(), input.model);
        Ok(Report::new(json!({ "model": input.model.to_string(), "notes": notes }), text))
    })
}
