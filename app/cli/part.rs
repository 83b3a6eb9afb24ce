//! From a command's file and options to the part that they describe.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use trabec_infill::{Part, Solid};
use trabec_mesh::{Bounds, Progress, Source};
use trabec_slicing::{Heights, LayerSettings, Raster};

use super::options::PartOptions;
use super::{Usage, terminal};

#[derive(clap::Args)]
pub struct PartArgs {
    /// An STL, 3MF or OBJ file
    pub file: PathBuf,
    #[command(flatten)]
    options: PartOptions,
}

/// A part that is ready to slice or draw, before any corrections.
pub struct Opened {
    pub part: Part,
    pub solid: Solid,
    /// What was repaired, and what may spoil the print.
    pub notes: Vec<String>,
}

impl PartArgs {
    pub fn part(&self) -> Result<Part, Usage> {
        self.options.applied_to(Part::default())
    }

    pub fn open(&self, progress: &Progress) -> anyhow::Result<Opened> {
        Ok(self.open_if(progress, |_| Ok(()))?.0)
    }

    /// The part with its pixels and layers.
    pub fn open_on(
        &self,
        settings: &LayerSettings,
        progress: &Progress,
    ) -> anyhow::Result<(Opened, (Raster, Heights))> {
        self.open_if(progress, |bounds| {
            settings.grid(bounds).with_context(|| format!("cannot slice {}", self.file.display()))
        })
    }

    /// `admit` may refuse the model by its size, before the wait for its depth.
    fn open_if<T>(
        &self,
        progress: &Progress,
        admit: impl FnOnce(Bounds) -> anyhow::Result<T>,
    ) -> anyhow::Result<(Opened, T)> {
        let part = self.part()?;
        progress.begin("Reading", 1);
        let file = self.file.clone();
        let source = terminal::abandon_if_cancelled(progress, move || Source::open(&file))??;
        source.check_printable(&part.placement)?;
        let mut notes = source.notes(&part.placement);
        let model = source.into_model(&part.placement)?;
        let admitted = admit(model.bounds)?;
        let solid = Solid::new(Arc::new(model), &part, progress)
            .with_context(|| format!("cannot fill {}", self.file.display()))?;
        notes.extend(solid.notes());
        Ok((Opened { part, solid, notes }, admitted))
    }
}
