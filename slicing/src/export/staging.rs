//! Writes a file under another name and renames it, so that it is either whole or as it was before.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// How our temporary files and folders begin.
pub const PREFIX: &str = ".trabec-";
const MOST_LINKS: usize = 40;

pub fn replace_file<T, E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<T, E>,
) -> Result<T, E> {
    // A link stays a link, and the file behind it is replaced.
    let path = behind_links(path)?;
    let earlier = path.metadata().ok();
    if let Some(metadata) = &earlier {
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
    if let Some(metadata) = &earlier {
        // A private file stays private. The FAT of a USB stick has no permissions, and may refuse.
        let _ = staged.as_file().set_permissions(metadata.permissions());
    }
    let result = write(staged.as_file_mut())?;
    if earlier.is_some() {
        // The old file is given up only once the new one is on the disk.
        staged.as_file().sync_data()?;
    }
    staged.persist(&path).map_err(|failure| failure.error)?;
    Ok(result)
}

/// The file that a path leads to, which need not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("it is a link to itself"))
}
