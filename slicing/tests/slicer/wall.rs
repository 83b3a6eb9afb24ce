//! The wall in the layers, against true depths.

use glam::{Quat, Vec3};
use proptest::prelude::*;
use trabec_infill::{Part, Pattern};
use trabec_mesh::Mesh;
use trabec_samples::{Sample, cube, cuboid, merge, rotated, sphere};
use trabec_slicing::{Heights, Raster, SOLID_FROM, Slicer};

use crate::{assert_same_solid, assert_well_formed, filled, pixels, point, seeded};

/// Checks every pixel of several layers against the true depth, for thin and thick walls.
/// It may be thicker where `at_crease` says so.
fn assert_true_wall(mesh: &Mesh, depth: impl Fn(Vec3) -> f32, at_crease: impl Fn(Vec3, f32) -> bool) {
    for (wall, pixel) in [(0.8, 0.05), (2.0, 0.05), (2.0, 0.02), (4.0, 0.08)] {
        let solid = filled(mesh.clone(), &Part { pattern: Pattern::Hollow, wall, ..Part::default() });
        let (raster, heights) =
            (Raster::around(solid.model.bounds, pixel), Heights::through(solid.model.bounds, 2.3));
        let slicer = Slicer::new(&solid, raster, true);
        let (tolerance, mut hollow) = ((0.02 * wall).max(0.03), 0);
        for z in (0..heights.count).map(|layer| heights.z(layer)) {
            for (centre, grey) in pixels(&slicer.layer(z)) {
                let point = point(&raster, centre, z) + solid.model.centre.as_vec3();
                let depth = depth(point);
                if grey >= SOLID_FROM {
                    assert!(
                        depth < wall + tolerance || at_crease(point, wall),
                        "{wall} mm: solid at depth {depth}"
                    );
                } else if depth > 0.01 {
                    assert!(depth > wall - tolerance, "{wall} mm: empty at depth {depth}, at {point}");
                    hollow += 1;
                }
            }
        }
        assert!(hollow > 1000);
    }
}

/// Whether two of the faces at these depths are both near enough to shape the wall.
fn is_crease(depths: impl IntoIterator<Item = f32>, wall: f32) -> bool {
    depths.into_iter().filter(|&depth| depth < 1.35 * wall + 0.1).count() >= 2
}

#[test]
fn the_wall_of_a_sphere_is_true() {
    assert_true_wall(&sphere(9.0, 256), |point| 9.0 - point.length(), |_, _| false);
}

#[test]
fn the_wall_of_a_tilted_cube_is_true() {
    let tilt = Quat::from_axis_angle(Vec3::new(1.0, 2.0, 3.0).normalize(), 0.7);
    let faces = |point: Vec3| 7.0 - (tilt.inverse() * point).abs();
    let crease = |point, wall| is_crease(faces(point).to_array(), wall);
    assert_true_wall(&rotated(cube(14.0), tilt), |point| faces(point).min_element(), crease);
}

/// Their union is an L. Its outside is that of the bounding box, and the notch.
#[test]
fn faces_buried_in_another_box_grow_no_wall() {
    let mesh = merge([
        cuboid(Vec3::ZERO, Vec3::new(20.0, 11.0, 12.0)),
        cuboid(Vec3::ZERO, Vec3::new(11.0, 20.0, 12.0)),
    ]);
    let faces = |point: Vec3| {
        let notch = (11.0 - point.truncate()).max(glam::Vec2::ZERO).length();
        point.min(Vec3::new(20.0, 20.0, 12.0) - point).extend(notch)
    };
    assert_true_wall(
        &mesh,
        |point| faces(point).min_element(),
        |point, wall| is_crease(faces(point).to_array(), wall),
    );
}

#[test]
fn an_inner_face_exactly_on_a_layer_leaves_no_speckle() {
    let solid = filled(cube(20.0), &Part { pattern: Pattern::Hollow, ..Part::default() });
    let slicer = Slicer::new(&solid, Raster::around(solid.model.bounds, 0.05), true);
    for z in [-8.0, 8.0] {
        let missing = slicer.outline(z).subtract(&slicer.layer(z));
        assert_eq!(pixels(&missing).find(|&(_, grey)| grey > 0), None, "{} pixels", missing.coverage());
    }
}

#[test]
fn a_fillet_only_adds_material_and_only_near_the_wall() {
    let [sharp, round] =
        [0.0, 1.0].map(|fillet| filled(cube(20.0), &Part { fillet: Some(fillet), ..Part::default() }));
    let raster = Raster::around(sharp.model.bounds, 0.05);
    let [sharp, round] = [sharp, round].map(|solid| Slicer::new(&solid, raster, false).layer(1.3));
    assert!(sharp.subtract(&round).coverage() < 10.0);
    let added = round.subtract(&sharp);
    assert!(added.coverage() * raster.pixel_area() > 1.0);
    for (centre, _) in pixels(&added).filter(|&(_, grey)| grey > 0) {
        assert!(raster.to_model(centre).abs().max_element() > 6.9);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_walled_part_keeps_its_outline_and_matches_brute_force(
        pattern in prop::sample::select(&[Pattern::Gyroid, Pattern::SchwarzP, Pattern::Diamond, Pattern::Octet][..]),
        wall in 1.0..2.5f32,
        pixel in 0.04..0.12f64,
        z in -8.0..8f64,
    ) {
        let solid = filled(trabec_samples::scaled(Sample::Housing.mesh(), 0.6), &Part { pattern, wall, ..Part::default() });
        let raster = Raster::around(solid.model.bounds, pixel);
        let [slicer, hard] = [true, false].map(|antialias| Slicer::new(&solid, raster, antialias));
        let (layer, field) = (slicer.layer(z), solid.depth.as_ref().unwrap());
        assert_well_formed(&layer);
        assert_same_solid(&layer, &hard.layer(z));
        for ((centre, grey), outline) in pixels(&layer).zip(slicer.outline(z).to_pixels()) {
            if outline < u8::MAX {
                prop_assert_eq!(grey, outline);
            } else {
                let point = point(&raster, centre, z);
                let value = solid.infill.value(point, field.sample(point));
                let slack = if grey >= SOLID_FROM { 0.02_f32.max(pixel as f32 / 2.0) } else { 0.02 };
                prop_assert!((grey >= SOLID_FROM) == (value < 0.0) || value.abs() < slack, "{centre}: {value}");
            }
        }
    }
}

#[test]
fn the_edges_of_a_cavity_are_as_sharp_as_the_depth_has_them() {
    let mut wedge = cuboid(Vec3::new(-9.0, -12.0, -9.0), Vec3::new(9.0, 12.0, 9.0));
    wedge.vertices.iter_mut().for_each(|vertex| vertex.x *= 0.55 + vertex.y / 24.0);
    let turn = Quat::from_rotation_z(0.4) * Quat::from_rotation_x(0.2);
    let solid = filled(rotated(wedge, turn), &Part { pattern: Pattern::Hollow, ..Part::default() });
    for (pixel, z) in [(0.04, -3.3), (0.04, 0.4), (0.04, 5.1), (0.08, 1.7)] {
        let raster = Raster::around(solid.model.bounds, pixel);
        let (slicer, field) = (Slicer::new(&solid, raster, true), solid.depth.as_ref().unwrap());
        let inside = pixels(&slicer.layer(z))
            .zip(slicer.outline(z).to_pixels())
            .filter(|(_, outline)| *outline == u8::MAX)
            .collect::<Vec<_>>();
        assert!(inside.iter().any(|((_, grey), _)| *grey == 0));
        for ((centre, grey), _) in inside {
            let beyond = (field.sample(point(&raster, centre, z)) - 2.0) / pixel as f32;
            assert!((grey < SOLID_FROM) == (beyond > 0.0) || beyond.abs() < 0.4, "{centre}: {beyond} pixels");
            assert!(grey == 0 || grey == u8::MAX || beyond.abs() < 1.5, "{centre}: a streak of {grey}");
        }
    }
}

#[test]
fn a_wall_that_cannot_be_measured_closely_comes_with_a_note() {
    for (side, noted) in [(20.0, false), (900.0, true)] {
        let solid = filled(cube(side), &Part { pattern: Pattern::Hollow, ..Part::default() });
        assert_eq!(solid.notes().iter().any(|note| note.contains("thinner in places")), noted, "{side} mm");
    }
}
