//! A mesh as the rest of the program sees it: closed, in millimetres, and centred.

use glam::DVec3;

use crate::{Bounds, FillRule, Mesh};

/// A closed mesh in *model coordinates*: millimetres, Z up, from the centre of its bounding box.
///
/// Centring keeps `f32` precise for models that were drawn far from the origin, and puts the
/// lattice's origin at zero.
#[derive(Clone, Debug)]
pub struct Model {
    pub mesh: Mesh,
    pub bounds: Bounds,
    /// Add this to model coordinates for the ones that users read and type.
    pub centre: DVec3,
    pub fill: FillRule,
}

impl Model {
    /// Centres a mesh that is already closed and in millimetres.
    pub fn new(mut mesh: Mesh, fill: FillRule) -> Self {
        let centre = mesh.bounds().centre();
        mesh.vertices.iter_mut().for_each(|vertex| *vertex -= centre);
        Self { bounds: mesh.bounds(), mesh, centre: centre.as_dvec3(), fill }
    }
}
