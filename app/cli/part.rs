//! From a command's file and options to the part that they describe.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use trabec_infill::{Part, Solid};
use trabec_mesh::{Progress, Source};

use super::Usage;
use super::options::PartOptions;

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
        let part = self.part()?;
        progress.begin("Reading", 1);
        let source = Source::open(&self.file)?;
        source.check_printable(&part.placement)?;
        let mut notes = source.notes(&part.placement);
        let model = source.into_model(&part.placement)?;
        let solid = Solid::new(Arc::new(model), &part, progress)
            .with_context(|| format!("cannot fill {}", self.file.display()))?;
        notes.extend(solid.notes());
        Ok(Opened { part, solid, notes })
    }
}
