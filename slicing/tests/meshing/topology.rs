//! A mesh as a reader of STL sees it: welded by position, and then walked edge by edge.

use rustc_hash::FxHashMap;
use trabec_mesh::Mesh;

#[derive(Debug, PartialEq)]
pub struct Topology {
    pub pieces: usize,
    pub voids: usize,
    /// Of all the shells together.
    pub genus: i64,
}

/// Panics unless the mesh is a closed, oriented manifold whose triangles all have an area.
#[track_caller]
pub fn topology(mesh: &Mesh) -> Topology {
    let mut places: Vec<_> =
        mesh.vertices.iter().map(|vertex| (*vertex + 0.0).to_array().map(f32::to_bits)).collect();
    places.sort_unstable();
    places.dedup();
    assert_eq!(places.len(), mesh.vertices.len(), "welding would merge some vertices");

    // From each directed edge to the third corner of its triangle, and that triangle.
    let mut edges = FxHashMap::default();
    for (face, &[a, b, c]) in mesh.triangles.iter().enumerate() {
        let [p, q, r] = mesh.corners(face).map(|corner| corner.as_dvec3());
        assert!((q - p).cross(r - p).length() > 0.0, "the triangle {p} {q} {r} has no area");
        for (edge, third) in [((a, b), c), ((b, c), a), ((c, a), b)] {
            assert!(edges.insert(edge, (third, face)).is_none(), "an edge at {p} has more than two faces");
        }
    }
    let mut spokes = vec![(0, 0); mesh.vertices.len()];
    for &(a, b) in edges.keys() {
        assert!(edges.contains_key(&(b, a)), "the edge at {} is open", mesh.vertices[a as usize]);
        spokes[a as usize] = (spokes[a as usize].0 + 1, b);
    }
    for (vertex, &(count, first)) in (0..).zip(&spokes) {
        let next = |&end: &u32| Some(edges[&(vertex, end)].0).filter(|&next| next != first);
        assert_eq!(std::iter::successors(Some(first), next).count(), count, "two fans meet at a vertex");
    }

    let (mut seen, mut volumes) = (vec![false; mesh.triangles.len()], Vec::new());
    while let Some(first) = seen.iter().position(|seen| !seen) {
        let (mut front, mut volume) = (vec![first], 0.0);
        while let Some(face) = front.pop() {
            if !std::mem::replace(&mut seen[face], true) {
                let ([a, b, c], [p, q, r]) =
                    (mesh.triangles[face], mesh.corners(face).map(|corner| corner.as_dvec3()));
                volume += p.dot(q.cross(r));
                front.extend([(b, a), (c, b), (a, c)].map(|edge| edges[&edge].1));
            }
        }
        volumes.push(volume);
    }
    let pieces = volumes.iter().filter(|&&volume| volume > 0.0).count();
    let euler = mesh.vertices.len() as i64 - mesh.triangles.len() as i64 / 2;
    Topology { pieces, voids: volumes.len() - pieces, genus: volumes.len() as i64 - euler / 2 }
}
