//! The model's own cross-section, against known volumes and sampled coverage.

use std::sync::Arc;

use glam::{DVec2, Quat, Vec3};
use proptest::prelude::*;
use trabec_mesh::{FillRule, Mesh, Model};
use trabec_samples::{Sample, cube, cuboid, merge, reversed, rotated, sphere, translated};
use trabec_slicing::{Layer, Raster, Slicer};

use crate::{assert_same_solid, assert_well_formed, pixels, seeded, sliced_volume, unfilled};

const SCREEN: Raster =
    Raster { width: 120, height: 90, pitch: DVec2::new(0.19, -0.24), transposed: false, centre: DVec2::ZERO };

/// Cuts a mesh where it stands, without centring it.
fn cut(mesh: Mesh, fill: FillRule, z: f64, antialias: bool) -> Layer {
    let mut solid = unfilled(cube(1.0));
    solid.model = Arc::new(Model { bounds: mesh.bounds(), mesh, fill, ..Model::clone(&solid.model) });
    Slicer::new(&solid, SCREEN, antialias).layer(z)
}

#[test]
fn samples_slice_to_their_volumes() {
    for sample in [Sample::Housing, Sample::Box, Sample::Sphere, Sample::Cone, Sample::TorusKnot] {
        let solid = unfilled(sample.mesh());
        let ratio = sliced_volume(&solid, 0.13, 0.05, true) / solid.model.mesh.signed_volume();
        assert!((ratio - 1.0).abs() < 0.001, "{sample:?}: {ratio}");
    }
}

#[test]
fn the_image_is_seen_from_above() {
    let layer =
        cut(cuboid(Vec3::new(1.0, 1.0, -1.0), Vec3::new(5.0, 5.0, 1.0)), FillRule::Nonzero, 0.0, true);
    assert_eq!([layer.grey_at(75, 32), layer.grey_at(45, 32), layer.grey_at(75, 57)], [255, 0, 0]);
}

#[test]
fn a_flat_face_on_the_plane_is_wholly_in_or_out() {
    let steps =
        merge([cuboid(Vec3::splat(-8.0), Vec3::new(8.0, 8.0, 0.0)), translated(cube(4.0), Vec3::ZERO)]);
    assert!(cut(steps, FillRule::Nonzero, 0.0, true) == cut(cube(4.0), FillRule::Nonzero, 0.0, true));
}

#[test]
fn what_lies_outside_the_image_is_cropped() {
    for antialias in [true, false] {
        let layer = cut(sphere(14.0, 64), FillRule::Nonzero, 0.3, antialias);
        assert_well_formed(&layer);
        assert_eq!([layer.grey_at(0, 45), layer.grey_at(119, 45), layer.grey_at(60, 0)], [255; 3]);
        assert_eq!(layer.grey_at(0, 0), 0);
        assert!(
            cut(translated(cube(4.0), Vec3::X * 50.0), FillRule::Nonzero, 0.0, antialias)
                .lit_rows()
                .is_empty()
        );
    }
}

/// Boxes on a coarse grid, so that they often share sides and corners.
fn boxes() -> impl Strategy<Value = Vec<(Vec3, Vec3)>> {
    let corners = (prop::array::uniform2(-3..2i8), prop::array::uniform2(1..3i8)).prop_map(|(low, size)| {
        let [low, size] = [low, size].map(|[x, y]| Vec3::new(x.into(), y.into(), 0.0) * 2.1);
        (low - Vec3::Z, low + size + Vec3::Z)
    });
    prop::collection::vec(corners, 1..6)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn greys_are_the_coverage_of_the_union(
        boxes in boxes(),
        angle in prop_oneof![Just(0.0), -0.02..0.02f32, 0.0..6.3f32],
        rule in prop::sample::select(&[FillRule::Nonzero, FillRule::EvenOdd][..]),
        inside_out in any::<bool>(),
    ) {
        let turn = Quat::from_rotation_z(angle);
        let mesh = rotated(merge(boxes.iter().map(|&(low, high)| cuboid(low, high))), turn);
        let mesh = if inside_out { reversed(mesh) } else { mesh };
        let [grey, hard] = [true, false].map(|antialias| cut(mesh.clone(), rule, 0.1, antialias));
        assert_well_formed(&grey);
        assert_well_formed(&hard);
        assert_same_solid(&grey, &hard);

        let inside = |image: DVec2| {
            let point = turn.inverse() * SCREEN.to_model(image).extend(0.1).as_vec3();
            rule.is_inside(boxes.iter().filter(|(low, high)| point.cmpge(*low).all() && point.cmplt(*high).all()).count() as i32)
        };
        let mut corners = 0;
        for (centre, grey) in pixels(&grey) {
            let ring = (0..8).map(|turn| centre + DVec2::from_angle(f64::from(turn) * std::f64::consts::FRAC_PI_4) * 0.71);
            let side = if ring.clone().all(|near| inside(near) == inside(centre)) { 1 } else { 24 };
            let sample = |i: u32| centre + (DVec2::new((i % side).into(), (i / side).into()) + 0.5) / f64::from(side) - 0.5;
            let coverage = (0..side * side).filter(|&i| inside(sample(i))).count() as f64 / f64::from(side * side);
            let error = (f64::from(grey) / 255.0 - coverage).abs();
            prop_assert!(error < 0.3, "{centre}: grey {grey} for a coverage of {coverage}");
            // At a corner the centre may be inside with less than half covered, or the reverse.
            corners += usize::from(error > 0.04);
        }
        prop_assert!(corners <= 4 * boxes.len(), "{corners} pixels are off");
    }
}
