//! From a part to a mesh on the disk, as STL or 3MF. Earlier output is replaced only once it is complete.

mod format;
mod stl;
#[cfg(test)]
mod tests;
mod three_mf;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use glam::DVec3;
use serde::Serialize;
use trabec_mesh::{Mesh, Progress};

pub use self::format::{MeshFormat, MeshSize};
use crate::export::Failure;
use crate::meshing::{MeshError, Mesher};
use crate::{ExportError, Print, replace_file};

const STAGE: &str = "Writing the mesh";

#[derive(Debug, thiserror::Error)]
pub enum MeshFileError {
    #[error("cannot write {}: a mesh's name must end in .stl or .3mf", .0.display())]
    UnknownFormat(PathBuf),
    #[error(transparent)]
    Mesh(#[from] MeshError),
    #[error(transparent)]
    Export(#[from] ExportError),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MeshSummary {
    #[serde(flatten)]
    pub size: MeshSize,
    /// Of the triangles that were written.
    pub volume_mm3: f64,
    pub notes: Vec<String>,
}

/// Why an export stopped. A failed write has yet to be put into words with the output's name.
enum Stop {
    Write(Failure),
    Mesh(MeshError),
}

impl From<io::Error> for Stop {
    fn from(cause: io::Error) -> Self {
        Self::Write(cause.into())
    }
}

/// Meshes the part with the corrections of `print`, in the format that `path` names. `name` is the model's.
pub fn export_mesh(
    mesher: Mesher,
    print: &Print,
    name: &str,
    path: &Path,
    progress: &Progress,
) -> Result<MeshSummary, MeshFileError> {
    let (format, solid) = (MeshFormat::of(path)?, print.solid());
    let notes = print.notes().iter().cloned().chain(moved(mesher.origin() - solid.model.centre)).collect();
    // The file is made first, so that a place that cannot be written to is found before the wait.
    let written = replace_file(path, |file| {
        let mesh = mesher.mesh(print, progress).map_err(Stop::Mesh)?;
        write(&mesh, format, name, file, progress).map_err(Stop::Write)?;
        let size = MeshSize { triangles: mesh.triangles.len() as u64, bytes: file.metadata()?.len() };
        Ok(MeshSummary { size, volume_mm3: mesh.signed_volume(), notes })
    });
    written.map_err(|stop| match stop {
        Stop::Write(failure) => failure.at(path).into(),
        Stop::Mesh(error) => error.into(),
    })
}

fn write(
    mesh: &Mesh,
    format: MeshFormat,
    name: &str,
    file: &mut File,
    progress: &Progress,
) -> Result<(), Failure> {
    match format {
        MeshFormat::Stl => stl::write(mesh, file, progress),
        MeshFormat::ThreeMf => three_mf::write(mesh, name, file, progress),
    }
}

/// A note, if the mesh does not lie where the model does.
fn moved(by: DVec3) -> Option<String> {
    let [x, y, z] = (by + 0.0).to_array();
    (by.length() > 1e-3).then(|| {
        format!(
            "The mesh is moved by {x:.3},{y:.3},{z:.3} mm, since a file loses detail so far from the origin."
        )
    })
}
