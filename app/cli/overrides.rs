//! How the command line changes settings: first a preset, then each option that was given.

use trabec_mesh::Placement;
use trabec_slicing::meshing::TOLERANCE;

use super::layers::LayerArgs;
use super::part::PartOptions;
use super::presets;
use super::values::{with_default, within};
use crate::project::{Preset, ProjectError, Settings};

#[derive(clap::Args)]
pub struct PartArgs {
    /// Start from a preset of `trabec presets`, or from the settings in a preset's or a project's file
    #[arg(long, value_name = "NAME|FILE", help_heading = "The part")]
    preset: Option<String>,
    #[command(flatten)]
    options: PartOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The mesh")]
pub struct MeshArgs {
    #[arg(long, value_name = "MM", value_parser = within(TOLERANCE), allow_negative_numbers = true)]
    #[arg(help = with_default("How far the mesh may lie from the true surface", Settings::default().tolerance))]
    tolerance: Option<f64>,
}

// With the part's, these are every setting.
#[derive(clap::Args)]
pub struct PrintArgs {
    #[command(flatten)]
    pub layers: LayerArgs,
    #[command(flatten)]
    pub mesh: MeshArgs,
}

pub struct Overrides {
    preset: Option<Preset>,
    part: PartOptions,
    /// `None` for a command that has no use for layers.
    layers: Option<LayerArgs>,
    tolerance: Option<f64>,
}

impl Overrides {
    pub fn new(part: &PartArgs, layers: Option<&LayerArgs>, mesh: Option<&MeshArgs>) -> anyhow::Result<Self> {
        Ok(Self {
            preset: part.preset.as_deref().map(presets::find).transpose()?,
            part: part.options.clone(),
            layers: layers.cloned(),
            tolerance: mesh.and_then(|mesh| mesh.tolerance),
        })
    }

    /// The changed settings, and notes on them. `saved` says that they come from a project.
    pub fn apply(&self, mut settings: Settings, saved: bool) -> anyhow::Result<(Settings, Vec<String>)> {
        let mut notes = Vec::new();
        if let Some(preset) = &self.preset {
            let remarks = preset.apply(&mut settings)?;
            self.do_without(remarks.missing_printer)?;
            notes = remarks.notes;
        }
        settings.part = self.part.applied_to(settings.part, saved || self.preset.is_some())?;
        notes.extend(self.part.note_on_idle(&settings.part));
        if let Some(layers) = &self.layers {
            notes.extend(layers.apply(&mut settings.layers)?);
        }
        settings.tolerance = self.tolerance.map_or(settings.tolerance, |tolerance| tolerance as f32);
        Ok((settings, notes))
    }

    /// A file's printer may be missing only where it would not have been used.
    pub fn do_without(&self, printer: Option<ProjectError>) -> Result<(), ProjectError> {
        let is_used = self.layers.as_ref().is_some_and(|layers| !layers.chooses_the_screen());
        printer.filter(|_| is_used).map_or(Ok(()), Err)
    }

    /// Whether the preset has a printer of its own to give.
    pub fn preset_has_printer(&self) -> bool {
        self.preset.as_ref().is_some_and(Preset::has_printer)
    }

    pub fn placement(&self, base: Placement) -> Placement {
        self.part.placement(base)
    }
}
