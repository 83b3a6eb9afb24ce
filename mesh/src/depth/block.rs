//! One grid of nodes within the field's flat arrays, and interpolation across its cells.

use glam::{UVec3, Vec3, Vec4};

/// The low bits of a link, which hold the number of cells along its brick's side.
pub const SIDE_BITS: u32 = 3;

/// The coarse grid or a brick.
#[derive(Clone, Copy)]
pub struct Block {
    pub first: u32,
    pub cells: UVec3,
}

impl Block {
    #[inline]
    pub fn from_link(link: u32) -> Option<Self> {
        (link != 0).then_some(Self { first: link >> SIDE_BITS, cells: UVec3::splat(link % (1 << SIDE_BITS)) })
    }

    pub fn link(self) -> u32 {
        self.first << SIDE_BITS | self.cells.x
    }

    #[inline]
    pub fn node(self, at: UVec3) -> usize {
        (self.first + at.dot(self.strides())) as usize
    }

    #[inline]
    pub fn strides(self) -> UVec3 {
        UVec3::new(1, self.cells.x + 1, (self.cells.x + 1) * (self.cells.y + 1))
    }

    /// The cell that holds a point, and where in it the point lies.
    #[inline]
    pub fn locate(self, at: Vec3) -> (UVec3, Vec3) {
        let at = at.max(Vec3::ZERO).min(self.cells.as_vec3());
        let cell = at.as_uvec3().min(self.cells - 1);
        (cell, at - cell.as_vec3())
    }
}

/// The values at the corners of a cell: its face at low X and its face at high X, each with Y fastest.
#[derive(Clone, Copy)]
pub struct Corners(pub [Vec4; 2]);

impl Corners {
    #[inline]
    pub fn of(values: &[f32], block: Block, node: usize) -> Self {
        let [_, row, slab] = block.strides().to_array().map(|stride| stride as usize);
        Self([node, node + 1].map(|node| face(values, node, row, slab)))
    }

    #[inline]
    pub fn interpolate(self, at: Vec3) -> f32 {
        (self.0[0] + (self.0[1] - self.0[0]) * at.x).dot(face_weights(at.y, at.z))
    }
}

#[inline]
fn face(values: &[f32], node: usize, near: usize, far: usize) -> Vec4 {
    Vec4::new(values[node], values[node + near], values[node + far], values[node + near + far])
}

#[inline]
pub fn face_weights(near: f32, far: f32) -> Vec4 {
    Vec4::new(1.0 - near, near, 1.0 - near, near) * Vec4::new(1.0 - far, 1.0 - far, far, far)
}
