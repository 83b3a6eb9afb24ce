//! What the window takes from the system round it. Tests put their own in its place.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use trabec_slicing::Catalogue;

use super::chooser::{FileDialog, system_dialog};
use crate::project::Presets;

/// The name by which the desktop knows the window, and of the folder for what it remembers.
pub const APP_ID: &str = "trabec";

pub struct Desktop {
    pub dialog: FileDialog,
    /// The folder of the user's own profiles.
    pub printers: Option<PathBuf>,
    pub presets: Option<Presets>,
    /// The folder for copies of unsaved work.
    pub unsaved: Option<PathBuf>,
    /// The system has told the program to end, so there is nobody to ask.
    pub interrupted: Arc<AtomicBool>,
}

impl Desktop {
    pub(crate) fn of_user() -> Self {
        Self {
            dialog: Arc::new(system_dialog),
            printers: Catalogue::user_folder(),
            presets: Presets::of_user().ok(),
            unsaved: eframe::storage_dir(APP_ID).map(|folder| folder.join("unsaved")),
            interrupted: Arc::default(),
        }
    }

    /// One that keeps everything in this folder, and has no file dialog.
    pub fn within(home: &Path) -> Self {
        Self {
            dialog: Arc::new(|_| None),
            printers: Some(home.join("printers")),
            presets: Some(Presets { folder: home.join("presets") }),
            unsaved: Some(home.join("unsaved")),
            interrupted: Arc::default(),
        }
    }
}
