//! Cell placement, cell maps, grades and stars.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Quat, Vec2, Vec3};
use strum::VariantArray;
use trabec_infill::{
    Amount, CellMap, Form, Grade, GradeAlong, Infill, MAX_PARAMETERS, Part, PartError, Pattern, Star,
};

use crate::{assert_near, model, points};

fn bare(pattern: Pattern, map: CellMap) -> Part {
    Part { pattern, map, wall: 0.0, cell: [5.0; 3], amount: Amount::Density(25.0), ..Part::default() }
}

fn infill(part: &Part) -> Infill {
    Infill::new(part, &model()).unwrap()
}

#[test]
fn an_offset_and_a_rotation_move_the_lattice_rigidly() {
    for &map in CellMap::VARIANTS {
        let upright = Part { cell: [5.0, 6.0, 7.0], ..bare(Pattern::SchwarzP, map) };
        let moved =
            Part { cell_offset: [1.0, -2.0, 0.5], cell_rotation: [20.0, 0.0, 90.0], ..upright.clone() };
        let turn = Quat::from_rotation_z(FRAC_PI_2) * Quat::from_rotation_x(20f32.to_radians());
        let [upright, moved] = [upright, moved].each_ref().map(infill);
        assert_eq!(upright.wgsl(), moved.wgsl());
        for point in points(500) {
            assert_near(
                moved.value(turn * point + Vec3::new(1.0, -2.0, 0.5), 0.0),
                upright.value(point, 0.0),
                2e-3,
            );
        }
    }
}

/// The seams would be on the four half-planes where the longitude is a multiple of 90°.
#[test]
fn mapped_lattices_have_no_seams() {
    let mapped = [
        (Pattern::Gyroid, CellMap::Cylindrical),
        (Pattern::Octet, CellMap::Cylindrical),
        (Pattern::SchwarzP, CellMap::Spherical),
        (Pattern::Diamond, CellMap::Spherical),
        (Pattern::Octet, CellMap::Spherical),
    ];
    for (pattern, map) in mapped {
        let infill = infill(&bare(pattern, map));
        for (quarter, point) in (0..4).cycle().zip(points(2000)) {
            let outward = Vec2::from_angle(quarter as f32 * FRAC_PI_2);
            let beside =
                |side: f32| (outward * point.x.abs() + outward.perp() * side * 0.002).extend(point.z);
            assert_near(infill.value(beside(1.0), 0.0), infill.value(beside(-1.0), 0.0), 0.01);
        }
    }
}

#[test]
fn a_pattern_that_would_tear_on_the_sphere_is_refused_with_those_that_would_not() {
    let refusal = Infill::new(&bare(Pattern::Gyroid, CellMap::Spherical), &model()).unwrap_err();
    assert!(
        refusal.to_string().ends_with("these patterns have it: schwarz-p, diamond, octet, star"),
        "{refusal}"
    );
}

#[test]
fn a_ray_can_step_by_the_value_of_any_design() {
    for pattern in [Pattern::SchwarzP, Pattern::Octet] {
        for &map in CellMap::VARIANTS {
            let part =
                Part { grade: Some(Grade { along: GradeAlong::Z, density: 50.0 }), ..bare(pattern, map) };
            let infill = infill(&part);
            assert!(infill.parameters().len() <= MAX_PARAMETERS);
            for (point, direction) in points(3000).zip(points(6000).skip(3000)) {
                let value = infill.value(point, 0.0).max(0.0);
                let reached = infill.value(point + direction.normalize() * value, 0.0);
                assert!(value == 0.0 || reached > -0.05, "{pattern} {map}: {reached} from {point}");
            }
        }
    }
}

#[test]
fn the_local_density_of_a_grade_is_the_one_asked_for() {
    let half = Vec3::splat(10.0);
    let expected = [(GradeAlong::X, 0.75), (GradeAlong::Radial, 0.5), (GradeAlong::Depth, 0.25)];
    for (along, share) in expected {
        let graded =
            Part { grade: Some(Grade { along, density: 45.0 }), ..bare(Pattern::Gyroid, CellMap::Cartesian) };
        let density = 25.0 + 20.0 * share;
        let even = Part { amount: Amount::Density(density), ..bare(Pattern::Gyroid, CellMap::Cartesian) };
        assert_near(infill(&graded).density(half, 5.0) * 100.0, density, 0.01);
        // The two differ only by their allowance for slope.
        assert_near(infill(&graded).value(half, 5.0) / infill(&even).value(half, 5.0), 1.0, 0.03);
        assert_eq!(infill(&graded).depths().is_some(), along == GradeAlong::Depth);
    }
}

#[test]
fn either_end_of_a_grade_is_refused_and_mended() {
    let mut part = Part { form: Some(Form::Skeletal), ..bare(Pattern::SchwarzP, CellMap::Cartesian) };
    (part.amount, part.grade) = (Amount::Density(10.0), Some(Grade { along: GradeAlong::Z, density: 90.0 }));
    for _ in 0..2 {
        Infill::new(&part, &model()).unwrap_err().mend(&mut part);
    }
    assert_eq!((part.amount, part.grade.unwrap().density), (Amount::Density(22.0), 78.0));
}

#[test]
fn a_star_has_its_exact_distance() {
    for (points_of_star, ratio) in [(3, 0.4), (5, 0.5), (8, 0.75), (6, 1.0)] {
        let star = Star { points: points_of_star, ratio };
        let part = Part {
            star,
            cell: [60.0; 3],
            amount: Amount::Thickness(30.0 * ratio),
            ..bare(Pattern::Star, CellMap::Cartesian)
        };
        let corner = |index: u32| {
            let angle = FRAC_PI_2 + index as f32 * PI / points_of_star as f32;
            Vec2::from_angle(angle) * if index.is_multiple_of(2) { 15.0 } else { 15.0 * ratio }
        };
        let infill = infill(&part);
        for point in points(1000) {
            let (mut nearest, mut turned) = (f32::MAX, 0.0);
            for index in 0..2 * points_of_star {
                let [a, b] = [index, index + 1].map(|index| corner(index) - point.truncate());
                nearest =
                    nearest.min(a.lerp(b, (a.dot(a - b) / a.distance_squared(b)).clamp(0.0, 1.0)).length());
                turned += a.angle_to(b);
            }
            assert_near(infill.value(point, 0.0), if turned > TAU / 2.0 { -nearest } else { nearest }, 1e-3);
        }
    }
    let crowded = Part { amount: Amount::Density(40.0), ..bare(Pattern::Star, CellMap::Cartesian) };
    let nearest = Amount::Density(36.0);
    assert_eq!(
        Infill::new(&crowded, &model()).unwrap_err(),
        PartError::PillarsTouch { asked: crowded.amount, nearest }
    );
}
