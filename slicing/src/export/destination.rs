//! What an output's name asks for.

use std::path::{Path, is_separator};

use super::ExportError;
use crate::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// A PNG for every layer.
    Folder,
    /// A PNG of one cross-section.
    Image,
    File(Format),
}

impl Destination {
    /// Refuses a name such as `part.ctb`, for which a folder would be a surprise.
    pub fn of(path: &Path) -> Result<Self, ExportError> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        if path.as_os_str().to_string_lossy().ends_with(is_separator) {
            Ok(Self::Folder)
        } else if let Ok(format) = extension.parse() {
            Ok(Self::File(format))
        } else if extension.eq_ignore_ascii_case("png") {
            Ok(Self::Image)
        } else if path.is_dir() || !names_a_file_type(&extension) {
            Ok(Self::Folder)
        } else {
            Err(ExportError::UnknownFormat(path.into()))
        }
    }
}

/// As against the end of a name like `layers-0.05` or `part.stl-layers`.
fn names_a_file_type(extension: &str) -> bool {
    let word = extension.chars().all(|c| c.is_ascii_alphanumeric());
    word && (extension.starts_with(char::is_alphabetic) || extension == "3mf")
}
