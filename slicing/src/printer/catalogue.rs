//! The printers on offer: the built-in ones, and the user's own as one TOML file each.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Printer, SettingsError, read_text};
use crate::export::replace_file;

/// The version of the profile files that this program reads and writes.
const VERSION: i64 = 1;

#[derive(Debug, thiserror::Error)]
pub enum ProfileError {
    #[error("there is no printer `{id}`; give a TOML profile or one of: {choices}")]
    Unknown { id: String, choices: String },
    #[error("cannot read the printer profile {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot save the printer profile {}: {cause}", path.display())]
    Save { path: PathBuf, cause: io::Error },
    #[error(
        "{} is not a printer profile: {}; `trabec printers ID` prints one to start from",
        path.display(), cause.to_string().trim_end()
    )]
    Syntax { path: PathBuf, cause: Box<toml::de::Error> },
    #[error("{}: this Trabec reads profiles that begin with `version = {VERSION}`", path.display())]
    Version { path: PathBuf },
    #[error("{}: {cause}", path.display())]
    Invalid { path: PathBuf, cause: Box<SettingsError> },
    #[error("`{0}` cannot be a printer's ID; use up to 64 letters, digits, hyphens and underscores")]
    BadId(String),
    #[error("there is no home folder to keep printer profiles in")]
    NoFolder,
}

#[derive(Debug)]
pub struct Catalogue {
    pub printers: Vec<Printer>,
    /// The ID and the file of each of the user's profiles, usable or not.
    pub own: Vec<(String, PathBuf)>,
    /// The user's profiles that could not be used, by ID.
    pub problems: Vec<(String, ProfileError)>,
}

impl Catalogue {
    pub fn built_in() -> Self {
        #[derive(Deserialize)]
        struct File {
            printer: Vec<Printer>,
        }
        let file: File = toml::from_str(include_str!("built_in.toml")).expect("a test reads this file");
        Self { printers: file.printer, own: Vec::new(), problems: Vec::new() }
    }

    /// Where the user's profiles are kept.
    pub fn user_folder() -> Option<PathBuf> {
        Some(directories::ProjectDirs::from("", "", "trabec")?.config_dir().join("printers"))
    }

    /// The built-in printers and the user's. One of the user's replaces a built-in one of its ID.
    pub fn load() -> Self {
        Self::load_in(Self::user_folder().as_deref())
    }

    /// The same, with the user's in this folder.
    pub fn load_in(folder: Option<&Path>) -> Self {
        let mut catalogue = Self::built_in();
        let entries = folder.and_then(|folder| fs::read_dir(folder).ok());
        let mut paths: Vec<_> = entries.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        paths.sort();
        // The shell empties the file before `trabec printers ID > ID.toml` can look the printer up.
        paths.retain(|path| !path.metadata().is_ok_and(|metadata| metadata.len() == 0));
        for path in paths.iter().filter(|path| Self::is_profile(path)) {
            let id = id_of(path);
            catalogue.printers.retain(|printer| !printer.id.eq_ignore_ascii_case(&id));
            catalogue.own.push((id.clone(), path.clone()));
            match Printer::read(path) {
                Ok(printer) => catalogue.printers.push(printer),
                Err(problem) => catalogue.problems.push((id, problem)),
            }
        }
        catalogue
    }

    /// The printer of this ID, or the one in the profile at this path.
    pub fn find(mut self, id: &str) -> Result<Printer, ProfileError> {
        if Self::is_profile(Path::new(id)) {
            return Printer::read(Path::new(id));
        }
        if let Some(index) = self.problems.iter().position(|(broken, _)| broken.eq_ignore_ascii_case(id)) {
            return Err(self.problems.swap_remove(index).1);
        }
        let found = self.printers.iter().find(|printer| printer.id.eq_ignore_ascii_case(id));
        found.cloned().ok_or_else(|| ProfileError::Unknown { id: id.into(), choices: self.ids() })
    }

    /// Whether a name is that of a profile's file, and not an ID.
    pub fn is_profile(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    }

    /// Every ID, as a list for a message.
    pub fn ids(&self) -> String {
        self.printers.iter().map(|printer| printer.id.as_str()).collect::<Vec<_>>().join(", ")
    }
}

fn id_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Printer {
    pub fn read(path: &Path) -> Result<Self, ProfileError> {
        let text = read_text(path).map_err(|cause| ProfileError::Read { path: path.into(), cause })?;
        let syntax = |cause| ProfileError::Syntax { path: path.into(), cause: Box::new(cause) };
        let mut table: toml::Table = text.parse().map_err(syntax)?;
        if table.remove("version") != Some(VERSION.into()) {
            return Err(ProfileError::Version { path: path.into() });
        }
        let mut printer = Self { id: id_of(path), ..table.try_into().map_err(syntax)? };
        if printer.name.trim().is_empty() {
            printer.name = printer.id.clone();
        }
        printer.validate_as(path)?;
        Ok(printer)
    }

    /// The text of this printer's profile.
    pub fn to_toml(&self) -> String {
        let nameless = Self { id: String::new(), ..self.clone() };
        format!("version = {VERSION}\n{}", toml::to_string(&nameless).expect("a profile is a plain table"))
    }

    /// Adds this printer to a folder of profiles, in place of any with its ID, and says where it went.
    pub fn save_in(&self, folder: &Path) -> Result<PathBuf, ProfileError> {
        let plain = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
        if !(1..=64).contains(&self.id.len()) || !self.id.chars().all(plain) {
            return Err(ProfileError::BadId(self.id.clone()));
        }
        let path = folder.join(format!("{}.toml", self.id));
        self.validate_as(&path)?;
        fs::create_dir_all(folder)
            .and_then(|()| replace_file(&path, |file| file.write_all(self.to_toml().as_bytes())))
            .map_err(|cause| ProfileError::Save { path: path.clone(), cause })?;
        Ok(path)
    }

    fn validate_as(&self, path: &Path) -> Result<(), ProfileError> {
        self.validate().map_err(|cause| ProfileError::Invalid { path: path.into(), cause: Box::new(cause) })
    }
}
