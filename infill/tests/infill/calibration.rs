//! Calibration against published figures and closed forms.

use std::f32::consts::{FRAC_PI_4, SQRT_2, TAU};

use glam::Vec3;
use strum::VariantArray;
use trabec_infill::Form::{Sheet, Skeletal};
use trabec_infill::Pattern::{Diamond, Gyroid, Octet, SchwarzP};
use trabec_infill::{Amount, Form, Infill, MAX_PARAMETERS, Measures, Part, PartError, Pattern};

use crate::{assert_near, model};

const CELL: f32 = 10.0;

fn bare(pattern: Pattern, form: Form, amount: Amount) -> Part {
    Part { pattern, form: Some(form), amount, cell: [CELL; 3], wall: 0.0, ..Part::default() }
}

fn measures(pattern: Pattern, form: Form, amount: Amount) -> Measures {
    Infill::new(&bare(pattern, form, amount), &model()).unwrap().measures().unwrap()
}

/// The figures come from 6 million random samples, and are good to about 0.002.
#[test]
fn thresholds_agree_with_random_sampling() {
    let table: [(_, _, &[(f32, f32)]); 6] = [
        (Gyroid, Sheet, &[(10.0, 0.155), (20.0, 0.310), (30.0, 0.464), (40.0, 0.616), (50.0, 0.766)]),
        (SchwarzP, Sheet, &[(10.0, 0.175), (20.0, 0.350), (30.0, 0.525), (40.0, 0.700), (50.0, 0.873)]),
        (Diamond, Sheet, &[(10.0, 0.122), (20.0, 0.244), (30.0, 0.366), (40.0, 0.487), (50.0, 0.606)]),
        (Gyroid, Skeletal, &[(10.0, -1.197), (20.0, -0.914), (30.0, -0.617), (40.0, -0.311), (50.0, 0.0)]),
        (SchwarzP, Skeletal, &[(30.0, -0.700), (40.0, -0.351), (50.0, 0.0)]),
        (Diamond, Skeletal, &[(10.0, -0.956), (20.0, -0.724), (30.0, -0.486), (40.0, -0.243), (50.0, 0.0)]),
    ];
    for (pattern, form, rows) in table {
        for &(density, threshold) in rows {
            assert_near(measures(pattern, form, Amount::Density(density)).threshold, threshold, 0.002);
        }
    }
    for (density, diameter) in
        [(10.0, 0.0931), (20.0, 0.1369), (30.0, 0.1735), (40.0, 0.2072), (50.0, 0.2399)]
    {
        assert_near(measures(Octet, Skeletal, Amount::Density(density)).thickness / CELL, diameter, 0.0005);
    }
}

#[test]
fn a_sheet_is_as_thick_as_its_volume_over_its_area() {
    for (pattern, area) in [(Gyroid, 3.09), (SchwarzP, 2.35), (Diamond, 3.84)] {
        let sheet = measures(pattern, Sheet, Amount::Density(20.0));
        assert_near(sheet.thickness, 0.2 * CELL / area, 0.005);
        // Each of these formulas has a greatest slope of √3.
        assert_near(sheet.thinnest, 2.0 * sheet.threshold / 3f32.sqrt() * CELL / TAU, 0.01);
    }
}

#[test]
fn waists_and_channels_match_their_closed_forms() {
    // Across Schwarz-P's neck, f = -cos x - cos y + 1, which rises most steeply along the diagonal.
    let struts = measures(SchwarzP, Skeletal, Amount::Density(35.0));
    let diameter = |t: f32| 2.0 * SQRT_2 * ((1.0 - t) / 2.0).acos() * CELL / TAU;
    assert_near(struts.thickness, diameter(struts.threshold), 0.02);
    assert_near(struts.narrowest_channel, diameter(-struts.threshold), 0.04);
    // An octet's windows are triangles of side cell ÷ √2.
    let truss = measures(Octet, Skeletal, Amount::Thickness(1.0));
    assert_near(truss.narrowest_channel, CELL / 6f32.sqrt() - 1.0, 0.03);
}

#[test]
fn thickness_and_density_each_give_the_other() {
    for pattern in [Gyroid, SchwarzP, Diamond, Octet] {
        for &form in Form::VARIANTS {
            let thickness = measures(pattern, form, Amount::Density(35.0)).thickness;
            assert_near(measures(pattern, form, Amount::Thickness(thickness)).density, 35.0, 0.01);
        }
    }
}

#[test]
fn a_lattice_in_pieces_or_bubbles_is_refused_with_the_nearest_that_works() {
    let table = [
        (Gyroid, Skeletal, 1.5, 1.9, 2.0),
        (SchwarzP, Skeletal, 21.2, 21.5, 22.0),
        (Diamond, Skeletal, 7.9, 8.3, 9.0),
        (Gyroid, Sheet, 96.9, 96.5, 96.0),
        (SchwarzP, Sheet, 57.5, 57.1, 57.0),
        (Diamond, Sheet, 84.1, 83.7, 83.0),
    ];
    for (pattern, form, refused, accepted, nearest) in table {
        let infill = |density| Infill::new(&bare(pattern, form, Amount::Density(density)), &model());
        assert_eq!(infill(refused).unwrap_err().nearest_amount(), Some(Amount::Density(nearest)));
        assert!(infill(accepted).is_ok() && infill(nearest).is_ok(), "{pattern} {form}");
    }
    let octet = |amount| Infill::new(&bare(Octet, Skeletal, amount), &model());
    assert!(octet(Amount::Thickness(0.405 * CELL)).is_ok());
    let refusal = octet(Amount::Thickness(0.41 * CELL)).unwrap_err();
    assert!(matches!(refusal, PartError::ClosesUp { .. }));
    assert!(octet(refusal.nearest_amount().unwrap()).is_ok());
}

#[test]
fn patterns_follow_their_published_formulas() {
    type OfSinesAndCosines = fn(Vec3, Vec3) -> f32;
    let published: [(_, OfSinesAndCosines); 3] = [
        (Gyroid, |s, c| s.x * c.y + s.y * c.z + s.z * c.x),
        (SchwarzP, |_, c| c.x + c.y + c.z),
        (Diamond, |s, c| s.x * s.y * s.z + s.x * c.y * c.z + c.x * s.y * c.z + c.x * c.y * s.z),
    ];
    let points = crate::points(4000).map(|point| 0.75 * point);
    for (pattern, formula) in published {
        let infill = Infill::new(&bare(pattern, Skeletal, Amount::Density(30.0)), &model()).unwrap();
        for point in points.clone() {
            let phase = point * TAU / CELL;
            let excess =
                formula(phase.map(f32::sin), phase.map(f32::cos)) - infill.measures().unwrap().threshold;
            assert_near(infill.value(point, 0.0), excess / 3f32.sqrt() * CELL / TAU, 0.03);
        }
    }

    // Each node of a face-centred cubic lattice lies on six lines of struts.
    let infill = Infill::new(&bare(Octet, Skeletal, Amount::Thickness(1.0)), &model()).unwrap();
    let grid = (0..729).map(|i| glam::IVec3::new(i % 9, i / 9 % 9, i / 81) - 4);
    let nodes: Vec<_> =
        grid.filter(|node| node.element_sum() % 2 == 0).map(|n| n.as_vec3() * CELL / 2.0).collect();
    let lines = Vec3::AXES.map(|axis| {
        [-1.0, 1.0].map(|sign| Vec3::new(axis.y, axis.z, axis.x).rotate_axis(axis, sign * FRAC_PI_4))
    });
    for point in points.take(300) {
        let distances = nodes
            .iter()
            .flat_map(|node| lines.as_flattened().iter().map(move |line| line.cross(point - node).length()));
        assert_near(infill.value(point, 0.0), distances.fold(f32::MAX, f32::min) - 0.5, 0.04);
    }
}

#[test]
fn no_slider_changes_the_shader() {
    for &pattern in Pattern::VARIANTS {
        let first = Part { pattern, ..Part::default() };
        let amount = Amount::Thickness(0.5);
        let second = Part { cell: [5.0, 6.0, 7.0], amount, wall: 1.0, fillet: Some(0.0), ..first.clone() };
        let [first, second] = [first, second].map(|part| Infill::new(&part, &model()).unwrap());
        assert_eq!(first.wgsl(), second.wgsl());
        assert!(first.parameters().len() <= MAX_PARAMETERS);
    }
}

#[test]
fn absurd_settings_are_named() {
    let message = |part| Infill::new(&part, &model()).unwrap_err().to_string();
    let part = Part::default;
    assert_eq!(
        message(Part { cell: [0.0; 3], ..part() }),
        "the cell size must be from 0.1 mm to 1000 mm, not 0"
    );
    assert!(message(Part { amount: Amount::Density(f32::NAN), ..part() }).contains("density"));
    assert!(message(Part { wall: -1.0, ..part() }).contains("wall"));
    assert!(message(Part { pattern: Pattern::Hollow, wall: 0.0, ..part() }).contains("nothing left"));
}

#[test]
fn notes_name_what_is_too_thin_or_too_narrow() {
    let notes =
        |cell| Infill::new(&Part { cell: [cell; 3], ..Part::default() }, &model()).unwrap().notes().join(" ");
    assert_eq!(notes(8.0), "");
    assert!(notes(1.0).contains("too thin to print") && notes(1.0).contains("too narrow to drain"));
}
