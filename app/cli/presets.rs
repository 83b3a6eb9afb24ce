//! `trabec presets`: the user's saved settings, which `--preset` applies to any model.

use std::path::Path;

use glam::Vec3;
use serde_json::json;
use trabec_infill::{Extent, Infill};
use trabec_mesh::Bounds;

use super::overrides::{Overrides, PartArgs, PrintArgs};
use super::{Status, Usage, terminal};
use crate::project::{Preset, Presets, Problem, Project, ProjectError, Settings};

pub const EXAMPLES: &str = "Examples:
  trabec presets save light --density 12 --wall 1.5 --printer saturn-3-ultra
  trabec presets save lighter --preset light --density 10
  trabec slice model.stl -o model.goo --preset light
  trabec presets show light";

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the presets, as without a command
    List,
    /// Save the options as a preset. To start from another preset or a project, add --preset
    #[command(after_help = EXAMPLES)]
    Save(Box<SaveArgs>),
    /// Print a preset's settings
    Show { name: String },
    /// Delete a preset
    Remove { name: String },
}

#[derive(clap::Args)]
struct SaveArgs {
    /// A name, or a .toml file to write instead. A preset of this name is replaced
    name: String,
    #[command(flatten)]
    part: PartArgs,
    #[command(flatten)]
    print: PrintArgs,
}

pub fn run(args: &Args, json: bool) -> anyhow::Result<Status> {
    match args.action.as_ref().unwrap_or(&Action::List) {
        Action::List => list(json)?,
        Action::Save(args) => save(args, json)?,
        Action::Show { name } => {
            let text = find(name)?.to_toml();
            terminal::print_result(json, &text.parse::<toml::Table>()?, text.trim_end())?;
        }
        Action::Remove { name } => {
            Presets::of_user()?.remove(name).map_err(blame)?;
            terminal::print_result(json, &json!({ "removed": name }), format_args!("Removed {name}"))?;
        }
    }
    Ok(Status::Done)
}

/// The preset of this name or in this file.
pub fn find(name: &str) -> anyhow::Result<Preset> {
    let path = Path::new(name);
    if Project::is_named_by(path) { Preset::read(path) } else { Presets::of_user()?.load(name) }
        .map_err(blame)
}

/// A wrong name is wrong usage, as a printer's is.
fn blame(error: ProjectError) -> anyhow::Error {
    match *error.problem {
        Problem::UnknownPreset(_) | Problem::PresetName => Usage(error.to_string()).into(),
        _ => error.into(),
    }
}

fn list(json: bool) -> anyhow::Result<()> {
    let presets = Presets::of_user()?;
    let (names, folder) = (presets.names(), presets.folder.display().to_string());
    if json {
        return terminal::print_json(&json!({ "presets": names, "folder": folder }));
    }
    names.iter().try_for_each(terminal::print)?;
    terminal::say(format_args!("`trabec presets save NAME [OPTIONS]` saves a preset in {folder}"));
    Ok(())
}

fn save(SaveArgs { name, part, print }: &SaveArgs, json: bool) -> anyhow::Result<()> {
    let overrides = Overrides::new(part, Some(&print.layers), Some(&print.mesh))?;
    let (settings, mut notes) = overrides.apply(Settings::default(), false)?;
    let mut general = settings.clone();
    general.forget_the_model();
    if general != settings {
        notes.push("Placement, holes and labels belong to one model, so the preset leaves them out.".into());
    }
    // It is not refused, since what a formula gives may depend on the model.
    let cube = Extent::of_box(Bounds { min: Vec3::splat(-25.0), max: Vec3::splat(25.0) });
    let fault = Infill::new(&general.part, &cube).err();
    notes.extend(fault.map(|cause| format!("It would not fill a 50 mm cube: {cause}.")));
    let path = match Path::new(name) {
        path if Project::is_named_by(path) => Preset::write(path, &settings).map(|()| path.to_owned()),
        _ => Presets::of_user()?.save(name, &settings),
    };
    let path = path.map_err(blame)?.display().to_string();
    terminal::show_notes(&notes);
    terminal::print_result(json, &json!({ "path": path, "notes": notes }), format_args!("Saved {path}"))
}
