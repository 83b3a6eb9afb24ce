//! The nodes at which a field is sampled.

use glam::{UVec3, Vec3};
use trabec_mesh::Bounds;

use super::folds::Node;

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

    /// Beyond the ends, planes come round again if the grid wraps, and otherwise stay where they are.
    pub(super) fn plane(&self, axis: usize, index: i32) -> f32 {
        let last = self.cubes()[axis] as i32;
        self.planes[axis][if self.wraps { index.rem_euclid(last) } else { index.clamp(0, last) } as usize]
    }

    /// A node's number in the whole grid. A wrap gives it two places, but one name.
    #[inline]
    pub(super) fn name(&self, node: UVec3) -> u64 {
        let [x, y, z] = if self.wraps { node % self.cubes() } else { node }.as_u64vec3().to_array();
        x | y << 21 | z << 42
    }

    /// The one place of an edge that a wrap gives two.
    #[inline]
    pub(super) fn wrapped(&self, ends: [Node; 2]) -> [Node; 2] {
        if !self.wraps {
            return ends;
        }
        let (first, last) = (self.position(UVec3::ZERO), self.position(self.cubes()));
        let is_last = ends[0].position.cmpeq(last) & ends[1].position.cmpeq(last);
        ends.map(|end| Node { position: Vec3::select(is_last, first, end.position), ..end })
    }
}
