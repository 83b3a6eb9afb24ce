//! Projects and presets: the settings as a small TOML file, which the window and every command share.
//!
//! A file that cannot be understood is refused whole. One whose model or printer is missing still
//! opens and says so, so that the user can supply another and lose nothing.

mod error;
mod file;
mod location;
mod origin;
mod presets;
mod settings;
mod syntax;
mod tables;

use std::path::Path;

pub use error::{Problem, ProjectError};
pub use file::Remarks;
pub use origin::Origin;
pub use presets::{Preset, Presets};
pub use settings::Settings;

use file::Contents;

#[derive(Clone, Debug, PartialEq)]
pub struct Project {
    pub model: Origin,
    pub settings: Settings,
}

/// A project as it was found.
#[derive(Debug)]
pub struct Loaded {
    pub project: Project,
    /// Set when the project's model is not where it says. The settings are good all the same.
    pub missing_model: Option<ProjectError>,
    pub remarks: Remarks,
}

impl Project {
    pub const EXTENSION: &str = "trabec";

    /// Whether a file is named as a project or a preset is, and not as a model.
    pub fn is_named_by(path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        [Self::EXTENSION, "toml"].iter().any(|ours| extension.eq_ignore_ascii_case(ours))
    }

    pub fn load(path: &Path) -> Result<Loaded, ProjectError> {
        let contents = Contents::read(path)?;
        let mut settings = Settings::default();
        let mut remarks = contents.apply(path, &mut settings)?;
        let mut missing_model = None;
        let model = match (contents.model.as_ref().filter(|path| !path.is_empty()), &contents.sample) {
            (Some(written), None) => Origin::File(match location::find(path, written) {
                Ok((model, note)) => {
                    remarks.notes.extend(note);
                    model
                }
                Err(expected) => {
                    let problem = match written.contains(char::is_control) {
                        true => Problem::Escaped(written.clone()),
                        false => Problem::ModelMoved(expected.clone()),
                    };
                    missing_model = Some(problem.of(path));
                    expected
                }
            }),
            (None, Some(name)) => {
                Origin::Sample(name.parse().map_err(|_| Problem::UnknownSample(name.clone()).of(path))?)
            }
            (None, None) => return Err(Problem::NoModel.of(path)),
            (Some(_), Some(_)) => return Err(Problem::Both("model", "sample").of(path)),
        };
        Ok(Loaded { project: Self { model, settings }, missing_model, remarks })
    }

    /// The file is replaced only once the new one is whole.
    pub fn save(&self, path: &Path) -> Result<(), ProjectError> {
        let mut contents = Contents::of(&self.settings).map_err(|problem| problem.of(path))?;
        match &self.model {
            Origin::Sample(sample) => contents.sample = Some(sample.to_string()),
            Origin::File(model) => {
                contents.model = Some(location::spell(path, model).map_err(|problem| problem.of(path))?)
            }
        }
        contents.write(path)
    }
}
