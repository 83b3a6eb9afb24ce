//! Ways to spoil a mesh that leave the solid meant unchanged.

use std::collections::HashSet;

use glam::{Quat, Vec3, vec3};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use trabec_mesh::Mesh;
pub use trabec_samples::subdivided;
use trabec_samples::{cuboid, merge, rotated};

pub struct Dice(TestRng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, seed.to_le_bytes().repeat(4).as_slice()))
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.0.random_bool(share)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    /// Within one of the origin on each axis.
    pub fn point(&mut self) -> Vec3 {
        Vec3::from_array(std::array::from_fn(|_| self.0.random_range(-1.0..1.0)))
    }
}

pub fn block(min: [i16; 3], max: [i16; 3]) -> Mesh {
    cuboid(min.map(f32::from).into(), max.map(f32::from).into())
}

pub fn cube() -> Mesh {
    block([0; 3], [20; 3])
}

pub fn soup(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Mesh {
    merge(triangles.into_iter().map(|corners| Mesh { vertices: corners.into(), triangles: vec![[0, 1, 2]] }))
}

pub fn faces(mesh: &Mesh) -> impl Iterator<Item = [Vec3; 3]> {
    (0..mesh.triangles.len()).map(|face| mesh.corners(face))
}

pub fn area(mesh: &Mesh) -> f32 {
    faces(mesh).map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

/// Without the faces whose corners all pass the test.
pub fn without(mesh: &Mesh, test: impl Fn(Vec3) -> bool) -> Mesh {
    soup(faces(mesh).filter(|corners| !corners.iter().all(|&corner| test(corner))))
}

/// Cuts faces finer than their neighbours.
pub fn with_t_junctions(mesh: &Mesh, dice: &mut Dice) -> Mesh {
    merge(faces(mesh).map(|face| subdivided(&soup([face]), dice.below(3))))
}

/// No two faces share a corner exactly.
pub fn cracked(mesh: &Mesh, by: f32, dice: &mut Dice) -> Mesh {
    soup(faces(mesh).map(|face| face.map(|corner| corner + by * dice.point())))
}

pub fn partly_reversed(mesh: &Mesh, share: f64, dice: &mut Dice) -> Mesh {
    soup(faces(mesh).map(|[a, b, c]| if dice.chance(share) { [a, c, b] } else { [a, b, c] }))
}

pub fn partly_doubled(mesh: &Mesh, share: f64, dice: &mut Dice) -> Mesh {
    soup(faces(mesh).flat_map(|face| vec![face; 1 + usize::from(dice.chance(share))]))
}

pub fn holed(mesh: &Mesh, dice: &mut Dice) -> Mesh {
    let mut mesh = mesh.clone();
    mesh.triangles.remove(dice.below(mesh.triangles.len()));
    mesh
}

/// With a triangle that hangs from one of its edges.
pub fn with_a_flap(mesh: &Mesh, dice: &mut Dice) -> Mesh {
    let [a, b, _] = mesh.corners(dice.below(mesh.triangles.len()));
    merge([mesh.clone(), soup([[a, b, a + 15.0 * dice.point()]])])
}

pub fn shuffled(mesh: &Mesh, dice: &mut Dice) -> Mesh {
    let mut mesh = mesh.clone();
    for face in 0..mesh.triangles.len() {
        mesh.triangles[face].rotate_left(dice.below(3));
        mesh.triangles.swap(face, dice.below(face + 1));
    }
    mesh
}

pub fn turned(mesh: &Mesh, dice: &mut Dice) -> Mesh {
    rotated(mesh.clone(), Quat::from_scaled_axis(3.0 * dice.point()))
}

/// Two squares at a right angle, standing on the line from the origin along x.
pub fn folded_sheet() -> Mesh {
    let row = |y: f32, z: f32| [vec3(0.0, y, z), vec3(20.0, y, z)];
    let rows = [row(0.0, 0.0), row(-10.0, -10.0), row(0.0, -20.0)];
    soup(rows.windows(2).flat_map(|it| [[it[0][0], it[0][1], it[1][1]], [it[0][0], it[1][1], it[1][0]]]))
}

/// The least and the greatest corner of a block.
pub type Span = [[i16; 3]; 2];

/// The volume within any of the `bodies` and none of the `cavities`, by counting unit cubes.
pub fn volume_of(bodies: &[Span], cavities: &[Span]) -> f64 {
    let cubes = |spans: &[Span]| {
        let mut all = HashSet::new();
        for &[[x, y, z], max] in spans {
            for (x, y) in (x..max[0]).flat_map(|x| (y..max[1]).map(move |y| (x, y))) {
                all.extend((z..max[2]).map(|z| [x, y, z]));
            }
        }
        all
    };
    cubes(bodies).difference(&cubes(cavities)).count() as f64
}

pub fn blocks(spans: &[Span]) -> Mesh {
    merge(spans.iter().map(|&[min, max]| block(min, max)))
}
