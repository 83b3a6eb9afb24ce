//! The one file format of projects and presets: its text, and what it does to the settings.
//!
//! Each table that a file has replaces that group of settings, and the others are left alone. A
//! project is such a file applied to the defaults, and a preset is one applied to anything.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use serde::{Deserialize, Serialize};
use trabec_infill::{Label, UserHole};
use trabec_slicing::{Catalogue, Exposure, MOST_TEXT_BYTES, Printer, ProfileError, read_text, replace_file};

use super::syntax::parse;
use super::tables::{DrainageTable, InfillTable, LayersTable, MeshTable, PlacementTable};
use super::{Problem, Project, ProjectError, Settings, location};

/// Raise it with any new key or value, so that older releases say "update" and not "unknown key".
pub const VERSION: i64 = 1;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contents {
    version: i64,
    pub model: Option<String>,
    pub sample: Option<String>,
    placement: Option<PlacementTable>,
    infill: Option<InfillTable>,
    drainage: Option<DrainageTable>,
    #[serde(default, rename = "hole", skip_serializing_if = "Vec::is_empty")]
    holes: Vec<UserHole>,
    #[serde(default, rename = "label", skip_serializing_if = "Vec::is_empty")]
    labels: Vec<Label>,
    layers: Option<LayersTable>,
    #[serde(default, skip_serializing_if = "Exposure::is_empty")]
    exposure: Exposure,
    mesh: Option<MeshTable>,
    /// A copy of a profile that is not built in, by its ID, so that the file works on any computer.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    printers: BTreeMap<String, Printer>,
}

/// What the user should know about a file that has opened.
#[derive(Debug, Default)]
pub struct Remarks {
    pub notes: Vec<String>,
    /// Set when the file's printer cannot be had. The settings then have none.
    pub missing_printer: Option<ProjectError>,
}

impl Contents {
    /// Every setting, and no model yet.
    pub fn of(settings: &Settings) -> Result<Self, Problem> {
        // What is saved must open again.
        settings.check_ranges()?;
        let own = settings.layers.printer.iter().filter(|own| !Catalogue::built_in().printers.contains(own));
        Ok(Self {
            version: VERSION,
            model: None,
            sample: None,
            placement: Some(PlacementTable::of(settings)),
            infill: Some(InfillTable::of(settings)),
            drainage: Some(DrainageTable::of(settings)),
            holes: settings.part.holes.clone(),
            labels: settings.part.labels.clone(),
            layers: Some(LayersTable::of(settings)),
            exposure: settings.layers.exposure.clone(),
            mesh: Some(MeshTable::of(settings)),
            printers: own.map(|own| (own.id.clone(), Printer { id: String::new(), ..own.clone() })).collect(),
        })
    }

    /// Takes out what belongs to one model, and says whether there was any.
    pub fn forget_the_model(&mut self) -> bool {
        let auto_holes = self.drainage.as_mut().and_then(|drainage| drainage.auto_holes.take());
        let placement = self.placement.take();
        (self.model, self.sample) = (None, None);
        let marks = self.holes.drain(..).count() + self.labels.drain(..).count();
        auto_holes.is_some() || placement.is_some() || marks > 0
    }

    /// So that a preset made with no thought of a printer does not undo another's layer height.
    pub fn omit_untouched_layers(&mut self) {
        self.layers.take_if(|layers| *layers == LayersTable::default());
    }

    /// `settings` change only on success. `path` is where this file lies.
    pub fn apply(&self, path: &Path, settings: &mut Settings) -> Result<Remarks, ProjectError> {
        let mut changed = settings.clone();
        let remarks = self.change(path, &mut changed).map_err(|problem| problem.of(path))?;
        *settings = changed;
        Ok(remarks)
    }

    fn change(&self, path: &Path, settings: &mut Settings) -> Result<Remarks, Problem> {
        let mut remarks = Remarks::default();
        self.placement.iter().for_each(|table| table.apply(settings));
        self.infill.iter().try_for_each(|table| table.apply(&mut settings.part))?;
        self.drainage.iter().for_each(|table| table.apply(&mut settings.part));
        settings.part.holes.extend(&self.holes);
        settings.part.labels.extend_from_slice(&self.labels);
        self.layers.iter().for_each(|table| table.apply(&mut settings.layers));
        if let Some(name) = self.printer_name() {
            let printer = self.printer(name, path, &mut remarks.notes);
            settings.layers.printer = printer
                .map_err(|cause| remarks.missing_printer = Some(Problem::Printer(cause).of(path)))
                .ok();
            settings.forget_the_exposure();
        }
        settings.layers.exposure.extend(&self.exposure);
        settings.tolerance = self.mesh.as_ref().map_or(settings.tolerance, |table| table.tolerance);
        settings.check_ranges()?;
        Ok(remarks)
    }

    pub fn printer_name(&self) -> Option<&str> {
        self.layers.as_ref()?.printer.as_deref()
    }

    /// The file's own copy comes first, since the same file must give the same layers everywhere.
    fn printer(&self, name: &str, path: &Path, notes: &mut Vec<String>) -> Result<Printer, ProfileError> {
        let Some(copy) = self.printers.get(name) else {
            if Catalogue::is_profile(Path::new(name)) {
                return Printer::read(&location::resolve(path, name));
            }
            return Catalogue::load().find(name);
        };
        let copy = Printer { id: name.into(), ..copy.clone() };
        if Catalogue::load().find(name).is_ok_and(|here| here != copy) {
            notes.push(format!(
                "The printer `{name}` on this computer differs from the copy in {}, which is used. \
                 To use this computer's, choose the printer again.",
                path.display()
            ));
        }
        Ok(copy)
    }

    pub fn read(path: &Path) -> Result<Self, ProjectError> {
        #[derive(Deserialize)]
        struct Heading {
            version: Option<i64>,
        }
        // The version is read alone first, since a newer file may have keys that are unknown here.
        let text = read_text(path).map_err(Problem::Read);
        let contents = text.and_then(|text| match parse::<Heading>(&text)?.version {
            Some(VERSION) => parse(&text),
            Some(newer) if newer > VERSION => Err(Problem::Newer(newer)),
            _ => Err(Problem::NoVersion),
        });
        contents.map_err(|problem| problem.of(path))
    }

    fn is_project(&self) -> bool {
        self.model.is_some() || self.sample.is_some()
    }

    pub fn to_toml(&self) -> String {
        let kind = if self.is_project() { "project" } else { "preset" };
        let tables = toml::to_string(self).expect("the contents are plain tables");
        format!("# A Trabec {kind}. Lengths are in millimetres, and angles in degrees.\n{tables}")
    }

    /// Whether the file is something else that is named alike, such as a printer's profile.
    fn would_destroy(&self, path: &Path) -> bool {
        let is_ours = path.extension().is_some_and(|end| end.eq_ignore_ascii_case(Project::EXTENSION));
        match Self::read(path) {
            Ok(old) => old.is_project() && !self.is_project(),
            Err(_) => path.is_file() && !(is_ours && self.is_project()),
        }
    }

    pub fn write(&self, path: &Path) -> Result<(), ProjectError> {
        if !Project::is_named_by(path) {
            return Err(Problem::Extension.of(path));
        }
        if self.would_destroy(path) {
            return Err(Problem::InTheWay.of(path));
        }
        let text = self.to_toml();
        let written = if text.len() as u64 > MOST_TEXT_BYTES {
            Err(Problem::TooLarge)
        } else {
            replace_file(path, |file| file.write_all(text.as_bytes())).map_err(Problem::Save)
        };
        written.map_err(|problem| problem.of(path))
    }
}
