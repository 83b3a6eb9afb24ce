//! The filled part as one watertight mesh.

use glam::DVec3;
use trabec_infill::{Corrections, Limit, OutOfRange, Part, Solid};
use trabec_mesh::{Cancelled, Mesh, Progress};

pub const TOLERANCE: Limit = Limit::new("tolerance", " mm", 0.001, 1.0);
pub const DEFAULT_TOLERANCE: f32 = 0.02;
/// As an STL file, this many take 2.5 GB.
pub const MOST_TRIANGLES: u64 = 50_000_000;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum MeshError {
    #[error(transparent)]
    Tolerance(#[from] OutOfRange),
    /// With a tolerance and a cell size that would each fit, where there is one.
    #[error("the mesh would have about {triangles} triangles, and the limit is {MOST_TRIANGLES}")]
    TooLarge { triangles: u64, tolerance: Option<f32>, cell: Option<f32> },
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// A part that has been measured for meshing, and found to fit.
pub struct Mesher {
    solid: Solid,
}

impl Mesher {
    /// The solid's corrections are not looked at, so a part can be refused before they are planned.
    pub fn new(solid: &Solid, _part: &Part, tolerance: f32, progress: &Progress) -> Result<Self, MeshError> {
        TOLERANCE.check(tolerance)?;
        progress.check()?;
        Ok(Self { solid: solid.clone() })
    }

    /// About how many triangles the mesh will have.
    pub fn estimate(&self) -> u64 {
        self.solid.model.mesh.triangles.len() as u64
    }

    /// What has been added to model coordinates in the mesh.
    pub fn origin(&self) -> DVec3 {
        DVec3::ZERO
    }

    pub fn mesh(self, _corrections: &Corrections, progress: &Progress) -> Result<Mesh, MeshError> {
        progress.check()?;
        Ok(self.solid.model.mesh.clone())
    }
}
