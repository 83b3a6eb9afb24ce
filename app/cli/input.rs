//! From a command's FILE, which is a model or a project, to the part that it and the options describe.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use trabec_infill::Solid;
use trabec_mesh::{Bounds, Progress, Source};
use trabec_slicing::{Heights, Raster};

use super::overrides::Overrides;
use super::terminal;
use crate::project::{Loaded, Origin, Project, ProjectError, Settings};

/// A FILE before the options.
pub struct Base {
    pub project: Project,
    pub is_project: bool,
    pub notes: Vec<String>,
    pub missing_printer: Option<ProjectError>,
}

impl From<Loaded> for Base {
    fn from(Loaded { project, remarks, .. }: Loaded) -> Self {
        Self { project, is_project: true, notes: remarks.notes, missing_printer: remarks.missing_printer }
    }
}

impl Base {
    /// `model` takes the place of a project's own.
    pub fn load(file: &Path, model: Option<&PathBuf>) -> Result<Self, ProjectError> {
        if !Project::is_named_by(file) {
            let project = Project { model: Origin::File(file.into()), settings: Settings::default() };
            return Ok(Self { project, is_project: false, notes: Vec::new(), missing_printer: None });
        }
        let mut loaded = Project::load(file)?;
        match model {
            Some(model) => loaded.project.model = Origin::File(model.clone()),
            None => loaded.missing_model.take().map_or(Ok(()), Err)?,
        }
        Ok(loaded.into())
    }

    pub fn overridden(self, overrides: &Overrides) -> anyhow::Result<Input> {
        let Self { project: Project { model, mut settings }, is_project, mut notes, missing_printer } = self;
        overrides.do_without(missing_printer.filter(|_| !overrides.preset_has_printer()))?;
        let placement = overrides.placement(settings.part.placement);
        if placement != settings.part.placement && settings.has_points() {
            settings.place(&model.read()?, placement);
        }
        let (settings, more) = overrides.apply(settings, is_project)?;
        notes.extend(more);
        Ok(Input { model, settings, notes })
    }
}

/// What a command works on.
pub struct Input {
    pub model: Origin,
    pub settings: Settings,
    /// On the project and the preset.
    pub notes: Vec<String>,
}

/// A part that is ready to slice or draw, before any corrections.
pub struct Opened {
    pub solid: Solid,
    /// The input's own, what was repaired, and what may spoil the print.
    pub notes: Vec<String>,
}

impl Input {
    pub fn read(&self, progress: &Progress) -> anyhow::Result<Source> {
        progress.begin("Reading", 1);
        let model = self.model.clone();
        Ok(terminal::abandon_if_cancelled(progress, move || model.read())??)
    }

    pub fn open(&self, progress: &Progress) -> anyhow::Result<Opened> {
        Ok(self.open_if(progress, |_| Ok(()))?.0)
    }

    /// The part with its pixels and layers.
    pub fn open_with_grid(&self, progress: &Progress) -> anyhow::Result<(Opened, (Raster, Heights))> {
        self.open_if(progress, |bounds| {
            self.settings.layers.grid(bounds).with_context(|| format!("cannot slice {}", self.model))
        })
    }

    /// `admit` may refuse the model by its size, before the wait for its depth.
    fn open_if<T>(
        &self,
        progress: &Progress,
        admit: impl FnOnce(Bounds) -> anyhow::Result<T>,
    ) -> anyhow::Result<(Opened, T)> {
        let part = &self.settings.part;
        let source = self.read(progress)?;
        source.check_printable(&part.placement)?;
        let mut notes = [self.notes.clone(), source.notes(&part.placement)].concat();
        let model = source.into_model(&part.placement)?;
        let admitted = admit(model.bounds)?;
        let solid = Solid::new(Arc::new(model), part, progress)
            .with_context(|| format!("cannot fill {}", self.model))?;
        notes.extend(solid.notes());
        Ok((Opened { solid, notes }, admitted))
    }
}
