//! Writes a file under another name and renames it, so that it is either whole or as it was before.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// How our temporary files and folders begin.
pub const PREFIX: &str = ".trabec-";

pub fn replace_file<T, E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<T, E>,
) -> Result<T, E> {
    // A link stays a link, and the file behind it is replaced.
    let earlier = fs::canonicalize(path).ok();
    let path = std::path::absolute(earlier.as_deref().unwrap_or(path))?;
    if let Ok(metadata) = path.metadata() {
        if !metadata.is_file() {
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, "it is not a plain file").into());
        }
        if metadata.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only").into());
        }
    }
    let folder = path.parent().unwrap_or(&path);
    // Made by hand, for the permissions of an ordinary file rather than a private one.
    let mut staged =
        tempfile::Builder::new().prefix(PREFIX).make_in(folder, |path| File::create_new(path))?;
    let result = write(staged.as_file_mut())?;
    if earlier.is_some() {
        // The old file is given up only once the new one is on the disk.
        staged.as_file().sync_data()?;
    }
    staged.persist(&path).map_err(|failure| failure.error)?;
    Ok(result)
}
