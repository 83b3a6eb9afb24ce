//! Presets: the settings that suit any model, kept by name in the user's configuration folder.

use std::fs;
use std::path::{Path, PathBuf};

use trabec_slicing::Catalogue;

use super::file::Contents;
use super::{Problem, Project, ProjectError, Remarks, Settings};

const EXTENSION: &str = "toml";

#[derive(Debug)]
pub struct Preset {
    path: PathBuf,
    contents: Contents,
    /// The file also had settings of one model.
    trimmed: bool,
}

impl Preset {
    /// A project will do as well: what belongs to its model is left out.
    pub fn read(path: &Path) -> Result<Self, ProjectError> {
        let mut contents = Contents::read(path)?;
        let trimmed = contents.forget_the_model();
        Ok(Self { path: path.into(), contents, trimmed })
    }

    pub fn write(path: &Path, settings: &Settings) -> Result<(), ProjectError> {
        let mut contents = Contents::of(settings).map_err(|problem| problem.of(path))?;
        contents.forget_the_model();
        contents.omit_untouched_layers();
        contents.write(path)
    }

    pub fn has_printer(&self) -> bool {
        self.contents.printer_name().is_some()
    }

    pub fn to_toml(&self) -> String {
        self.contents.to_toml()
    }

    /// Leaves the model's placement, holes and labels alone, and the printer unless the preset has one.
    pub fn apply(&self, settings: &mut Settings) -> Result<Remarks, ProjectError> {
        let mut remarks = self.contents.apply(&self.path, settings)?;
        remarks.notes.extend(self.trimmed.then(|| {
            format!(
                "Placement, holes and labels belong to one model, so none is taken from {}.",
                self.path.display()
            )
        }));
        Ok(remarks)
    }
}

/// A folder of presets, each known by its file's name in any case.
#[derive(Clone, Debug)]
pub struct Presets {
    pub folder: PathBuf,
}

impl Presets {
    /// They are kept beside the user's printers.
    pub fn of_user() -> Result<Self, Problem> {
        Ok(Self { folder: Catalogue::user_folder().ok_or(Problem::NoFolder)?.with_file_name("presets") })
    }

    /// In alphabetical order.
    pub fn names(&self) -> Vec<String> {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let presets = paths.filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
        let mut names: Vec<String> =
            presets.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())).collect();
        names.retain(|name| !name.starts_with('.'));
        names.sort_by_key(|name| name.to_lowercase());
        names
    }

    pub fn load(&self, name: &str) -> Result<Preset, ProjectError> {
        Preset::read(&self.path_of(name)?)
    }

    /// Replaces any preset of this name, and says where it went.
    pub fn save(&self, name: &str, settings: &Settings) -> Result<PathBuf, ProjectError> {
        let name = name.trim();
        let forbidden = |letter: char| letter.is_control() || r#"<>:"/\|?*"#.contains(letter);
        let dotted = name.starts_with('.') || name.ends_with('.');
        if !(1..=64).contains(&name.chars().count()) || name.contains(forbidden) || dotted {
            return Err(Problem::PresetName.of(name));
        }
        // `--preset` would take such a name for a file.
        let name = if Project::is_named_by(name.as_ref()) { name.replace('.', " ") } else { name.into() };
        let path = self.path_of(&name).unwrap_or_else(|_| self.file(&name));
        fs::create_dir_all(&self.folder).map_err(|cause| Problem::Save(cause).of(&path))?;
        Preset::write(&path, settings)?;
        Ok(path)
    }

    pub fn remove(&self, name: &str) -> Result<(), ProjectError> {
        let path = self.path_of(name)?;
        fs::remove_file(&path).map_err(|cause| Problem::Remove(cause).of(path))
    }

    /// The file of a preset that exists.
    pub fn path_of(&self, name: &str) -> Result<PathBuf, ProjectError> {
        let names = self.names();
        let exact = names.iter().find(|known| *known == name);
        let known = exact.or_else(|| names.iter().find(|known| known.to_lowercase() == name.to_lowercase()));
        known.map(|known| self.file(known)).ok_or_else(|| {
            let choices = match names.is_empty() {
                true => "none has been saved yet".into(),
                false => format!("choose one of: {}", names.join(", ")),
            };
            Problem::UnknownPreset(choices).of(name)
        })
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.{EXTENSION}"))
    }
}
