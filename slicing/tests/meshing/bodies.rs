//! The outside: the model's own triangles, and bodies that overlap or touch.

use std::f64::consts::PI;

use glam::{DVec3, IVec3, Quat, Vec3, vec3};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use trabec_infill::{Part, Pattern, UserHole};
use trabec_mesh::{FillRule, Mesh, Model};
use trabec_samples::{Sample, cube, cuboid, merge, reversed, rotated, sphere, torus, translated};
use trabec_slicing::meshing::Mesher;

use crate::{Topology, bare, export, export_within, undrained};

fn shifted_cubes(by: Vec3) -> Mesh {
    merge([cube(10.0), translated(cube(10.0), by)])
}

#[test]
fn a_solid_model_keeps_its_own_triangles() {
    let export = export(torus(10.0, 4.0, 24), &bare(Pattern::Solid));
    assert_eq!(export.mesh.triangles.len(), torus(10.0, 4.0, 24).triangles.len());
    assert_eq!(export.topology, Topology { pieces: 1, voids: 0, genus: 1 });
    export.assert_volume(torus(10.0, 4.0, 24).signed_volume(), 1e-6);
}

#[test]
fn a_filled_cube_keeps_its_corners_and_its_twelve_triangles() {
    let export = export(cube(20.0), &undrained(Part::default()));
    let is_outside =
        |&face: &usize| export.mesh.corners(face).iter().any(|corner| corner.abs().max_element() > 8.1);
    let outside: Vec<_> = (0..export.mesh.triangles.len()).filter(is_outside).collect();
    assert_eq!(outside.len(), 12);
    assert!(
        outside
            .iter()
            .flat_map(|&face| export.mesh.corners(face))
            .all(|corner| corner.abs() == Vec3::splat(10.0))
    );
}

#[test]
fn a_hollow_cube_has_a_cube_for_a_cavity_and_a_round_hole() {
    let holes = vec![UserHole { at: [1.0, 2.0, 10.0], size: None }];
    let export = export(cube(20.0), &undrained(Part { pattern: Pattern::Hollow, holes, ..Part::default() }));
    assert_eq!(export.topology, Topology { pieces: 1, voids: 0, genus: 0 });
    export.assert_volume(8000.0 - 4096.0 - PI * 4.0 * 2.0, 0.004);
    assert!(export.mesh.triangles.len() < 2000, "{} triangles", export.mesh.triangles.len());
}

#[test]
fn bodies_that_overlap_or_share_a_face_become_their_union() {
    for (by, volume) in [
        (Vec3::splat(5.0), 1875.0),
        (Vec3::X * 5.0, 1500.0),
        (Vec3::Z * 10.0, 2000.0),
        (vec3(3.0, 4.0, 10.0), 2000.0),
        (Vec3::ZERO, 1000.0),
    ] {
        for turn in [Quat::IDENTITY, Quat::from_rotation_x(0.4) * Quat::from_rotation_y(0.9)] {
            let export = export(rotated(shifted_cubes(by), turn), &bare(Pattern::Solid));
            assert_eq!(export.topology, Topology { pieces: 1, voids: 0, genus: 0 }, "{by}");
            export.assert_volume(volume, 1e-4);
        }
    }
}

#[test]
fn under_even_odd_an_overlap_is_empty() {
    let model = || Model::new(shifted_cubes(Vec3::splat(5.0)), FillRule::EvenOdd);
    export_within(model(), &bare(Pattern::Solid), 0.02).assert_volume(1750.0, 1e-4);
    export_within(model(), &bare(Pattern::Gyroid), 0.02).assert_true();
}

#[test]
fn a_cavity_of_the_model_stays_and_a_buried_body_goes() {
    let hollow = export(merge([cube(10.0), reversed(cube(4.0))]), &bare(Pattern::Solid));
    assert_eq!(hollow.topology, Topology { pieces: 1, voids: 1, genus: 0 });
    assert_eq!(export(merge([cube(10.0), cube(4.0)]), &bare(Pattern::Solid)).mesh.triangles.len(), 12);
}

#[test]
fn a_shell_that_passes_through_itself_is_united_with_itself() {
    let mut ring = torus(6.0, 2.0, 32);
    // Pinched until its two sides overlap.
    ring.vertices
        .iter_mut()
        .for_each(|vertex| vertex.y -= 4.7 * (-vertex.x * vertex.x / 9.0).exp() * vertex.y.signum());
    let export = export(ring, &bare(Pattern::Solid));
    assert_eq!(export.topology, Topology { pieces: 1, voids: 0, genus: 2 });
    export.assert_true();
}

#[test]
fn each_small_body_keeps_its_piece_of_a_bare_lattice() {
    let teeth =
        (0..6).map(|tooth| translated(cuboid(Vec3::ZERO, vec3(0.3, 8.0, 8.0)), Vec3::X * tooth as f32));
    export(merge(teeth), &bare(Pattern::SchwarzP)).assert_true();
}

#[test]
fn the_supported_figurine_is_one_piece() {
    let export = export_within(trabec_samples::model(Sample::Figurine.mesh()), &Part::default(), 0.05);
    assert_eq!((export.topology.pieces, export.topology.voids), (1, 0));
    export.assert_true();
}

#[test]
fn a_part_is_exported_where_the_model_was_unless_that_would_blur_it() {
    for (centre, origin) in
        [(vec3(100.0, -40.0, 5.0), DVec3::new(100.0, -40.0, 5.0)), (Vec3::X * 4096.0, DVec3::ZERO)]
    {
        let part = bare(Pattern::Solid);
        let solid = crate::solid(trabec_samples::model(translated(cube(10.0), centre)), &part);
        let mesher = Mesher::new(&solid, &part, 0.02, &Default::default()).unwrap();
        assert_eq!(mesher.origin(), origin);
        assert_eq!(
            mesher.mesh(&crate::print(solid, &part), &Default::default()).unwrap().bounds().centre(),
            origin.as_vec3()
        );
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(40) })]

    /// On whole numbers, faces, edges and corners coincide in every way.
    #[test]
    fn any_heap_of_boxes_has_the_volume_of_its_cells(
        boxes in prop::collection::vec(([0..4, 0..4, 0..4], [1..4, 1..4, 1..4]), 2..7),
        even_odd: bool,
    ) {
        let fill = if even_odd { FillRule::EvenOdd } else { FillRule::Nonzero };
        let ends = boxes.iter().map(|&(low, size)| [low.into(), IVec3::from(low) + IVec3::from(size)]);
        let is_solid = |cell: &IVec3| {
            fill.is_inside(ends.clone().filter(|[low, high]| cell.cmpge(*low).all() && cell.cmplt(*high).all()).count() as i32)
        };
        let cells = (0..512).map(|index| IVec3::new(index % 8, index / 8 % 8, index / 64)).filter(is_solid).count();
        let heap = merge(ends.clone().map(|[low, high]| cuboid(low.as_vec3(), high.as_vec3())));
        export_within(Model::new(heap, fill), &bare(Pattern::Solid), 0.02).assert_volume(cells as f64, 1e-3);
    }

    #[test]
    fn any_overlapping_balls_trim_any_lattice(
        centres in prop::collection::vec([-3.0..3.0_f32, -3.0..3.0_f32, -3.0..3.0_f32], 1..4),
        pattern in prop::sample::select(&[Pattern::Gyroid, Pattern::SchwarzP, Pattern::Star, Pattern::Octet][..]),
    ) {
        let balls = merge(centres.into_iter().map(|centre| translated(sphere(3.5, 12), centre.into())));
        let part = undrained(Part { cell: [4.0; 3], ..bare(pattern) });
        export_within(trabec_samples::model(balls), &part, 0.04).assert_true();
    }
}
