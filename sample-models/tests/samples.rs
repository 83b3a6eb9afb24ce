//! The generated models are closed, have the volumes of their closed forms, and match the committed files.

use std::collections::HashSet;
use std::f64::consts::PI;
use std::io::Cursor;

use glam::Vec3;
use strum::VariantArray;
use trabec_mesh::Mesh;
use trabec_samples::*;

/// Asserts that each edge is used once in each direction, and returns V − E + F.
fn euler_number(mesh: &Mesh) -> i64 {
    let mut edges = HashSet::new();
    for &[a, b, c] in &mesh.triangles {
        assert!([(a, b), (b, c), (c, a)].into_iter().all(|edge| edges.insert(edge)), "an edge is repeated");
    }
    assert!(edges.iter().all(|&(a, b)| edges.contains(&(b, a))), "an edge is open");
    (mesh.vertices.len() + mesh.triangles.len()) as i64 - edges.len() as i64 / 2
}

#[test]
fn committed_files_are_current() {
    let advice = "is stale: cargo run --release --bin make-samples -p trabec-samples all sample-models/stl";
    for sample in Sample::VARIANTS {
        let mesh = sample.mesh();
        let mut file = Cursor::new(sample.stl());
        let records: Vec<_> = stl_io::create_stl_reader(&mut file).unwrap().map(Result::unwrap).collect();
        assert_eq!(records.len(), mesh.triangles.len(), "{sample} {advice}");
        for (triangle, record) in records.iter().enumerate() {
            for (made, stored) in mesh.corners(triangle).into_iter().zip(record.vertices) {
                assert!(made.distance(Vec3::from(stored.0)) < 1e-4, "{sample} {advice}");
            }
        }
    }
}

#[test]
fn samples_are_closed_and_face_outwards() {
    for sample in Sample::VARIANTS {
        let mesh = sample.mesh();
        let euler = euler_number(&mesh);
        match sample {
            Sample::Housing => assert_eq!(euler, 2 - 2 * 5, "one shell with five holes through it"),
            Sample::Torus | Sample::TorusKnot => assert_eq!(euler, 0),
            Sample::Figurine => assert!(euler > 2 * 30, "many separate supports"),
            _ => assert_eq!(euler, 2, "{sample}"),
        }
        assert!(mesh.signed_volume() > 7000.0, "{sample}");
    }
}

#[test]
fn shapes_have_their_volumes() {
    let cases = [
        (cube(3.0), 27.0),
        (sphere(2.0, 256), PI * 32.0 / 3.0),
        (cylinder(2.0, 5.0, 256), PI * 20.0),
        (cone(2.0, 6.0, 256), PI * 8.0),
        (tube(3.0, 2.0, 4.0, 256), PI * 20.0),
        (cup(3.0, 2.0, 4.0, 256), PI * 24.0),
        (torus(5.0, 2.0, 256), PI * PI * 40.0),
        (merge([cube(3.0), reversed(cube(2.0))]), 19.0),
        (scaled(cube(1.0), -2.0), 8.0),
    ];
    for (mesh, volume) in cases {
        euler_number(&mesh);
        assert!((mesh.signed_volume() / volume - 1.0).abs() < 1e-3, "{} for {volume}", mesh.signed_volume());
    }
}

#[test]
fn benchmark_inputs_have_the_triangles_asked_for() {
    for triangles in [300, 20_000] {
        let (creature, knot) = (creature(triangles), torus_knot(100.0, triangles));
        assert_eq!((euler_number(&creature), euler_number(&knot)), (2, 0));
        for mesh in [&creature, &knot] {
            assert!(mesh.triangles.len().abs_diff(triangles) <= triangles / 25);
        }
        assert!(creature.bounds().size().distance(Vec3::new(80.0, 65.0, 100.0)) < 1e-3);
        let volume = creature.signed_volume();
        assert!((170e3..230e3).contains(&volume), "{volume}");
    }
}
