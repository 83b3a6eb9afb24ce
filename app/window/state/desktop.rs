//! What the window takes from the system round it. Tests put their own in its place.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::chooser::{FileDialog, system_dialog};
use crate::project::Presets;

/// The name by which the desktop knows the window, and of the folder for what it remembers.
pub const APP_ID: &str = "trabec";

pub struct Desktop {
    pub dialog: FileDialog,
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
            presets: Presets::of_user().ok(),
            unsaved: eframe::storage_dir(APP_ID).map(|folder| folder.join("unsaved")),
            interrupted: Arc::default(),
        }
    }
}
