//! From layers to the disk: a folder of PNGs, one PNG, or a printer's file.
//!
//! Layers are made and encoded on the worker threads, and written in order as they arrive. Whatever
//! is written takes the place of earlier output only once it is complete.

mod archive;
mod deflate;
mod destination;
mod folder;
mod goo;
mod goo_runs;
mod job;
mod nanodlp;
mod png;
mod runs;
mod sl1;
mod spool;
mod staging;
mod summary;
#[cfg(test)]
mod tests;
mod thumbnail;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use trabec_mesh::{Cancelled, Progress};

pub(crate) use archive::Archive;
pub(crate) use deflate::{Deflated, Table};
pub use destination::Destination;
pub use job::Layers;
pub use staging::{NewFolders, replace_file};
pub use summary::Summary;

use crate::{Catalogue, Format, Layer, LayerSettings, Raster};
use job::Job;

pub(crate) const PROGRAM: &str = "Trabec";
pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("cannot write {}: {cause}; {}", path.display(), remedy(cause))]
    Write { path: PathBuf, cause: io::Error },
    #[error(
        "{} is not a layer that Trabec wrote, and a new layer needs its name; move it or choose another folder",
        .0.display()
    )]
    InTheWay(PathBuf),
    #[error("a .{} file is made for one screen; choose one of: {}", .0.extension(), Catalogue::load().ids())]
    NoPrinter(Format),
    #[error(
        "cannot write {}: use .goo, .sl1, .sl1s or .nanodlp, or end a folder's name with a slash",
        .0.display()
    )]
    UnknownFormat(PathBuf),
    #[error("{} can hold only one cross-section; give its height, or a folder for all the layers", .0.display())]
    OneImage(PathBuf),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

fn remedy(cause: &io::Error) -> &'static str {
    use io::ErrorKind::*;
    match cause.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => "make room or choose another disk",
        NotFound => "make its folder first",
        _ => "choose another name or place",
    }
}

/// Why writing stopped, before it is put into words with the output's name.
pub(crate) enum Failure {
    Write(io::Error),
    InTheWay(PathBuf),
    Cancelled,
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::Write(cause)
    }
}

impl From<Cancelled> for Failure {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl Failure {
    pub(crate) fn at(self, path: &Path) -> ExportError {
        match self {
            Self::Write(cause) => ExportError::Write { path: path.into(), cause },
            Self::InTheWay(file) => ExportError::InTheWay(file),
            Self::Cancelled => Cancelled.into(),
        }
    }
}

/// Writes every layer of a part, on `settings`' grid. `name` is the model's.
pub fn export(
    layers: Layers,
    settings: &LayerSettings,
    name: &str,
    path: &Path,
    progress: &Progress,
) -> Result<Summary, ExportError> {
    let job = Job::new(layers, settings, name, progress);
    let mut notes = Vec::new();
    let volume = match (Destination::of(path)?, &settings.printer) {
        (Destination::Image, _) => return Err(ExportError::OneImage(path.into())),
        (Destination::File(format), None) => return Err(ExportError::NoPrinter(format)),
        (Destination::Folder, _) => folder::write(&job, path, &mut notes),
        (Destination::File(format), Some(printer)) => {
            notes.extend(summary::printer_notes(settings, printer, format));
            replace_file(path, |file| match format {
                Format::Goo => goo::write(&job, printer, file),
                Format::Sl1 | Format::Sl1s => sl1::write(&job, printer, format, file),
                Format::Nanodlp => nanodlp::write(&job, printer, file),
            })
        }
    };
    let volume = volume.map_err(|failure| failure.at(path))?;
    Ok(Summary::new(settings, &job.raster, job.heights.count, volume, [job.notes(), &notes].concat()))
}

/// Writes one cross-section as a PNG.
pub fn export_layer(layer: &Layer, raster: &Raster, path: &Path) -> Result<(), ExportError> {
    let image = png::encode(layer, png::PngStyle::grey(raster.pixel_size()));
    replace_file(path, |file| file.write_all(&image)).map_err(|cause| Failure::from(cause).at(path))
}

/// The date and the time in UTC, with `between` between them.
fn timestamp(between: &str) -> String {
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    now.trim_end_matches('Z').replace('T', between)
}
