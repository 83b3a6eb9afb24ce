//! Moving and combining meshes.

use glam::{Affine3A, Quat, Vec3};
use trabec_mesh::{FillRule, Mesh, Model};

/// The union of a mesh's bodies, centred on its bounding box.
pub fn model(mesh: Mesh) -> Model {
    Model::new(mesh, FillRule::Nonzero)
}

/// All the bodies in one mesh. They may overlap: nothing is cut or welded.
pub fn merge(bodies: impl IntoIterator<Item = Mesh>) -> Mesh {
    let mut all = Mesh::default();
    bodies.into_iter().for_each(|body| all.append(body));
    all
}

/// Inside out, which makes a cavity when merged into a body around it.
pub fn reversed(mut mesh: Mesh) -> Mesh {
    mesh.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    mesh
}

/// Every triangle in four, so many times over. The new triangles of two old ones share no vertex.
pub fn subdivided(mesh: &Mesh, times: usize) -> Mesh {
    let quarters = |[a, b, c]: [Vec3; 3]| Mesh {
        vertices: vec![a, b, c, a.midpoint(b), b.midpoint(c), c.midpoint(a)],
        triangles: vec![[0, 3, 5], [3, 1, 4], [5, 4, 2], [3, 4, 5]],
    };
    (0..times).fold(mesh.clone(), |mesh, _| {
        merge((0..mesh.triangles.len()).map(|face| quarters(mesh.corners(face))))
    })
}

/// A mirrored mesh still faces outwards.
pub fn transformed(mut mesh: Mesh, transform: Affine3A) -> Mesh {
    mesh.vertices.iter_mut().for_each(|vertex| *vertex = transform.transform_point3(*vertex));
    if transform.matrix3.determinant() < 0.0 { reversed(mesh) } else { mesh }
}

pub fn translated(mesh: Mesh, by: Vec3) -> Mesh {
    transformed(mesh, Affine3A::from_translation(by))
}

/// About the origin.
pub fn rotated(mesh: Mesh, by: Quat) -> Mesh {
    transformed(mesh, Affine3A::from_quat(by))
}

/// About the origin.
pub fn scaled(mesh: Mesh, by: f32) -> Mesh {
    transformed(mesh, Affine3A::from_scale(Vec3::splat(by)))
}
