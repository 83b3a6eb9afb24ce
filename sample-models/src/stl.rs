//! A mesh as the bytes of a binary STL file.

use stl_io::{Normal, Triangle, Vertex};
use trabec_mesh::Mesh;

pub fn to_stl(mesh: &Mesh) -> Vec<u8> {
    let records = (0..mesh.triangles.len()).map(|triangle| {
        let [a, b, c] = mesh.corners(triangle);
        Triangle {
            normal: Normal::new((b - a).cross(c - a).normalize_or_zero().to_array()),
            vertices: [a, b, c].map(|corner| Vertex::new(corner.to_array())),
        }
    });
    let mut bytes = Vec::new();
    stl_io::write_stl(&mut bytes, records).expect("writing to memory cannot fail");
    bytes
}
