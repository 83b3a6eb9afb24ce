//! The nodes at which a field is sampled.

use glam::{UVec3, Vec3};
use trabec_mesh::Bounds;

/// The planes of nodes along each axis, which need not be evenly spaced.
pub struct Grid {
    pub planes: [Vec<f32>; 3],
    /// Whether the last plane is the first again, a period on.
    pub wraps: bool,
}

impl Grid {
    /// `spacing` is asked how far the next plane is, given an axis and the coordinate of the last.
    pub fn over(bounds: Bounds, spacing: impl Fn(usize, f32) -> f32) -> Self {
        let planes = [0, 1, 2].map(|axis| {
            let next = |&last: &f32| (last < bounds.max[axis]).then(|| last + spacing(axis, last));
            std::iter::successors(Some(bounds.min[axis]), next).collect()
        });
        Self { planes, wraps: false }
    }

    #[inline]
    pub fn cubes(&self) -> UVec3 {
        UVec3::from(self.planes.each_ref().map(|planes| planes.len() as u32 - 1))
    }

    #[inline]
    pub fn position(&self, node: UVec3) -> Vec3 {
        let [x, y, z] = &self.planes;
        Vec3::new(x[node.x as usize], y[node.y as usize], z[node.z as usize])
    }

    /// The one name of a node that a wrap gives two.
    #[inline]
    pub(super) fn wrapped(&self, node: UVec3) -> UVec3 {
        if self.wraps { node % self.cubes() } else { node }
    }
}
