//! The check's findings against closed forms.

use std::f64::consts::PI;

use glam::{Quat, vec3};
use trabec_samples::{cube, cuboid, cup, merge, reversed, rotated, tube};

use super::*;

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found / expected - 1.0).abs() < 0.01, "{found}, not {expected}");
}

#[test]
fn an_undrained_hollow_is_sealed_and_the_export_warns() {
    let print = print(cube(20.0), &undrained(Pattern::Hollow));
    let found = findings(&print);
    let [void] = found.sealed_voids[..] else { panic!("{found:?}") };
    assert_near(void.volume_mm3, 16.0_f64.powi(3));
    assert!(!void.pinhole && void.at.length() < 0.2);
    assert_near(found.solid_volume_mm3, 8000.0);
    assert_near(found.volume_mm3, 8000.0 - 4096.0);
    assert_near(found.areas_mm2[100].into(), 400.0 - 256.0);
    assert!(found.spoils() && says(&print, "resin may be sealed"));
}

#[test]
fn a_cup_or_a_tube_is_never_sealed_but_may_suck() {
    let turned = |mesh, degrees: f32| rotated(mesh, Quat::from_rotation_x(degrees.to_radians()));
    let (cup, tube) = (|| cup(8.0, 6.0, 12.0, 96), || tube(8.0, 6.0, 12.0, 96));
    let cases = [(cup(), 10.0), (turned(cup(), 180.0), 10.0), (tube(), 12.0), (turned(tube(), 90.0), 0.0)];
    for (mesh, depth) in cases {
        let found = findings(&print(mesh, &part(Pattern::Solid)));
        assert_eq!(found.sealed_voids, []);
        assert_eq!(found.suction_cups.len(), usize::from(depth > 0.0));
        found.suction_cups.iter().for_each(|cup| assert_near(cup.volume_mm3, PI * 36.0 * depth));
        assert_eq!(found.spoils(), depth > 0.0);
    }
}

#[test]
fn a_pinhole_is_no_drain_but_a_real_hole_is() {
    for (width, sealed) in [(0.1, 1), (2.0, 0)] {
        let passage = cuboid(vec3(0.0, 0.0, 8.0), vec3(width, width, 10.0));
        let mesh = merge([cube(20.0), reversed(cube(16.0)), reversed(passage)]);
        let voids = findings(&print(mesh, &part(Pattern::Solid))).sealed_voids;
        assert_eq!(voids.len(), sealed);
        assert!(voids.iter().all(|void| void.pinhole && (void.volume_mm3 / 4096.0 - 1.0).abs() < 0.05));
    }
}

#[test]
fn islands_behind_the_wall_are_told_from_those_outside() {
    let post = cuboid(Vec3::ZERO, vec3(2.0, 2.0, 12.0));
    let beam = cuboid(vec3(0.0, 0.0, 10.0), vec3(10.0, 2.0, 12.0));
    let hanging = cuboid(vec3(7.0, 0.0, 5.0), vec3(10.0, 2.0, 11.0));
    let found = findings(&print(merge([post, beam, hanging]), &Part::default()));
    let [island] = found.islands[..] else { panic!("{found:?}") };
    assert_eq!((island.layer, island.serious, found.inner_islands.len()), (50, true, 0));
    assert_near(island.area_mm2, 6.0);
    assert_near(island.volume_mm3, 30.0);

    // A blind hole in the top has a wall round it, which hangs down into the hollow.
    let pit = reversed(cuboid(vec3(-1.0, -1.0, 2.0), vec3(1.0, 1.0, 10.0)));
    let found = findings(&print(merge([cube(20.0), pit]), &part(Pattern::Hollow)));
    assert_eq!(found.islands, []);
    assert!(found.inner_islands[0].serious && found.inner_islands[0].at.z.abs() < 0.2);
}

#[test]
fn a_drained_cube_spoils_nothing() {
    assert!(!findings(&print(cube(25.0), &Part::default())).spoils());
}

#[test]
fn a_print_with_nothing_in_it_does_not_pass() {
    let found = findings(&print(cube(12.0), &Part { cell: [1000.0; 3], wall: 0.0, ..Part::default() }));
    assert!(found.is_blank() && found.spoils());
}

#[test]
fn a_hole_too_narrow_for_resin_is_pointed_out() {
    for (hole_size, narrow) in [(0.6, true), (1.5, false)] {
        let print = print(cube(12.0), &Part { hole_size, ..part(Pattern::Hollow) });
        assert_eq!(says(&print, "too narrow to drain"), narrow, "{:?}", print.notes());
    }
}
