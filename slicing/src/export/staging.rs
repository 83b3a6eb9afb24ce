//! Writes a file under another name and renames it, so that it is either whole or as it was before.
//!
//! A temporary file is locked while it is in use. One that is not locked was left by a process that was
//! killed, and the next write to its folder removes it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempDir};

const PREFIX: &str = ".trabec-";
const SUFFIX: &str = ".partial";
/// The extension of the folder that may go with a temporary file.
const FOLDER: &str = "layers";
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
    let mut staged = temporary_file(path.parent().unwrap_or(&path))?;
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

/// The folders that were made for an output. Those that are still empty go when this is dropped.
#[must_use]
pub struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    pub fn down_to(folder: &Path) -> io::Result<Self> {
        let missing =
            Self(folder.ancestors().take_while(|folder| !folder.exists()).map(Into::into).collect());
        fs::create_dir_all(folder).map(|()| missing)
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        self.0.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

/// A folder that goes when it is dropped.
pub struct StagedFolder {
    folder: TempDir,
    /// Folders cannot be locked everywhere, so a file of the same name stands for it.
    _lock: NamedTempFile,
}

impl StagedFolder {
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        let lock = temporary_file(parent)?;
        let path = lock.path().with_extension(FOLDER);
        let name = path.file_name().unwrap_or_default();
        Ok(Self {
            folder: tempfile::Builder::new().prefix(name).rand_bytes(0).tempdir_in(parent)?,
            _lock: lock,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    remove_abandoned(folder);
    // Made by hand, for the permissions of an ordinary file rather than a private one.
    tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| {
        let file = File::create_new(path)?;
        // Where there are no locks, nothing is ever taken for abandoned.
        let _ = file.lock();
        // Another process may have removed it just before it was locked. This error draws a new name.
        if path.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
    })
}

/// This is only tidying, so a failure is no reason to stop.
fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_ours =
            entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        if is_ours
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::options().write(true).open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_dir_all(entry.path().with_extension(FOLDER));
            let _ = fs::remove_file(entry.path());
        }
    }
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
