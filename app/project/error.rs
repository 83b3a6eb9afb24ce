//! Why a project or a preset cannot be opened or saved.

use std::io;
use std::path::{Path, PathBuf};

use trabec_infill::OutOfRange;
use trabec_slicing::{MOST_TEXT_BYTES, ProfileError, SettingsError};

use super::Project;
use super::file::VERSION;

pub const BACKSLASHES: &str = "Write a path with / between its folders, or in 'single quotes'";

#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct ProjectError {
    pub path: PathBuf,
    pub problem: Box<Problem>,
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("cannot read it: {0}")]
    Read(io::Error),
    #[error("cannot save it: {0}. Check that its folder exists, and has room")]
    Save(io::Error),
    #[error("cannot remove it: {0}")]
    Remove(io::Error),
    #[error("it would be over {} MB, which is too large to open again", MOST_TEXT_BYTES / 1_000_000)]
    TooLarge,
    #[error("line {line}, `{text}`: {cause}")]
    Syntax { line: usize, text: String, cause: String },
    #[error("there are too many numbers {0}. Write each with a decimal point, and not a comma")]
    LongList(String),
    #[error("it is not a Trabec project or preset, which begins with `version = {VERSION}`")]
    NoVersion,
    #[error(
        "a newer Trabec saved it, as version {0}, and this one reads up to version {VERSION}; update Trabec"
    )]
    Newer(i64),
    #[error("it gives both `{0}` and `{1}`; keep one of them")]
    Both(&'static str, &'static str),
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error(transparent)]
    Layers(#[from] SettingsError),
    #[error(
        "it names no model. Add a line such as `model = \"part.stl\"` below its version, or apply it to a model as a preset"
    )]
    NoModel,
    #[error("there is no sample called `{0}`; name a file with `model` instead")]
    UnknownSample(String),
    #[error(
        "its model is not at {}. Put it back or beside the project, or give its new place (to a command, with --model)",
        .0.display()
    )]
    ModelMoved(PathBuf),
    #[error("its model is not at {0:?}, in which a backslash was read as an escape. {BACKSLASHES}")]
    Escaped(String),
    #[error("the model's path, {}, cannot be written as text; rename the model or its folder", .0.display())]
    PathNotText(PathBuf),
    #[error("its printer cannot be used: {0}")]
    Printer(ProfileError),
    #[error("the name of a project or a preset must end in .{} or .toml", Project::EXTENSION)]
    Extension,
    #[error(
        "another kind of file has this name, or one that cannot be read; remove it, or choose another name"
    )]
    InTheWay,
    #[error("there is no such preset; {0}")]
    UnknownPreset(String),
    #[error(r#"a preset's name has 1 to 64 characters, none of < > : " / \ | ? *, and no dot at either end"#)]
    PresetName,
    #[error("there is no home folder to keep presets in")]
    NoFolder,
}

impl Problem {
    pub(super) fn of(self, path: impl AsRef<Path>) -> ProjectError {
        ProjectError { path: path.as_ref().into(), problem: Box::new(self) }
    }
}
