//! Grades, cell maps, stars and typed formulas, by their densities and against brute force.

use std::f64::consts::PI;

use glam::Vec3;
use proptest::prelude::*;
use trabec_infill::{Amount, CellMap, Extent, Form, Grade, GradeAlong, Infill, Part, Pattern, Solid, Star};
use trabec_samples::{cube, cuboid, cylinder, sphere};
use trabec_slicing::{Heights, Raster, Slicer};

use crate::formulas::formulas;
use crate::lattice::{LATTICES, assert_matches_brute_force, bare, rasters};
use crate::{filled, pixels, point, seeded};

/// The sliced density, in per cent, of each band that `band` sorts the points into.
fn densities(solid: &Solid, bands: usize, band: impl Fn(Vec3) -> Option<usize>) -> Vec<f64> {
    let (raster, heights) =
        (Raster::around(solid.model.bounds, 0.13), Heights::through(solid.model.bounds, 0.2));
    let (slicer, mut sums) = (Slicer::new(solid, raster, true), vec![(0.0, 0.0); bands]);
    for z in (0..heights.count).map(|layer| heights.z(layer)) {
        for (centre, grey) in pixels(&slicer.layer(z)) {
            if let Some(band) = band(point(&raster, centre, z)) {
                sums[band] = (sums[band].0 + f64::from(grey), sums[band].1 + 2.55);
            }
        }
    }
    sums.into_iter().map(|(grey, white)| grey / white).collect()
}

#[test]
fn a_graded_cube_has_its_density_in_every_band() {
    let grades = [GradeAlong::X, GradeAlong::Y, GradeAlong::Z].into_iter().enumerate().cycle();
    for (lattice, (axis, along)) in LATTICES.into_iter().zip(grades) {
        let start = if lattice == (Pattern::SchwarzP, Form::Skeletal) { 22.0 } else { 10.0 };
        let part = Part { grade: Some(Grade { along, density: 50.0 }), ..bare(lattice, [5.2; 3], start) };
        let solid = filled(cube(26.0), &part);
        let band =
            |point: Vec3| (point.abs().max_element() < 13.0).then(|| ((point[axis] + 13.0) / 5.2) as usize);
        for (band, found) in densities(&solid, 5, band).into_iter().enumerate() {
            let expected = f64::from(start) + f64::from(50.0 - start) * (band as f64 + 0.5) / 5.0;
            assert!((found - expected).abs() < 1.0, "{lattice:?} along {along}: {found}% for {expected}%");
        }
    }
}

#[test]
fn a_mapped_lattice_has_its_density_outside_a_solid_core() {
    for lattice in LATTICES {
        for map in [CellMap::Cylindrical, CellMap::Spherical] {
            if (lattice.0, map) == (Pattern::Gyroid, CellMap::Spherical) {
                continue;
            }
            let round = map == CellMap::Spherical;
            let mesh = if round { sphere(16.2, 64) } else { cylinder(16.2, 4.0, 64) };
            let solid = filled(mesh, &Part { map, ..bare(lattice, [4.0; 3], 30.0) });
            let core = solid.infill.measures().unwrap().core;
            let band = |point: Vec3| match if round { point.length() } else { point.truncate().length() } {
                radius if radius < core - 0.1 => Some(0),
                radius => (core < radius && radius < 16.0).then_some(1),
            };
            let found = densities(&solid, 2, band);
            assert!(found[0] > 99.9 && (found[1] - 30.0).abs() < 2.0, "{lattice:?} {map}: {found:?}");
        }
    }
}

#[test]
fn a_star_slices_to_its_closed_form() {
    for (points, ratio) in [(3, 0.3), (5, 0.5), (12, 0.8)] {
        let amount = Amount::Thickness(2.0 * 3.0 * ratio);
        let part = Part {
            pattern: Pattern::Star,
            star: Star { points, ratio },
            amount,
            wall: 0.0,
            ..Part::default()
        };
        let solid = filled(cuboid(Vec3::ZERO, Vec3::new(24.0, 8.0, 2.0)), &part);
        let raster = Raster::around(solid.model.bounds, 0.05);
        let found = Slicer::new(&solid, raster, true).layer(0.0).coverage() * raster.pixel_area() / 3.0;
        let expected = f64::from(points) * 9.0 * f64::from(ratio) * (PI / f64::from(points)).sin();
        assert!((found / expected - 1.0).abs() < 0.01, "{points} points: {found} for {expected}");
    }
}

#[test]
fn a_typed_gyroid_gives_the_built_in_layers() {
    let formula = "sin(x)*cos(y) + sin(y)*cos(z) + sin(z)*cos(x)".to_owned();
    let built_in = Part { form: Some(Form::Sheet), ..Part::default() };
    let solids = [Part { pattern: Pattern::Formula, formula, ..Part::default() }, built_in]
        .map(|part| filled(cube(20.0), &part));
    let [typed, built_in] =
        solids.map(|solid| Slicer::new(&solid, Raster::around(solid.model.bounds, 0.05), true));
    for z in [-7.9, -3.3, 0.0, 5.1] {
        assert!(typed.layer(z) == built_in.layer(z));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn designed_lattices_match_brute_force(
        pattern in prop::sample::select(&[Pattern::Gyroid, Pattern::SchwarzP, Pattern::Octet, Pattern::Star][..]),
        map in prop::sample::select(&[CellMap::Cartesian, CellMap::Cylindrical, CellMap::Spherical][..]),
        grade in prop::option::of(prop::sample::select(&[GradeAlong::X, GradeAlong::Radial][..])),
        cell_rotation in prop_oneof![Just([0.0; 3]), prop::array::uniform3(-180.0..180f32)],
        z in -12.0..12f64,
        raster in rasters(),
    ) {
        prop_assume!((pattern, map) != (Pattern::Gyroid, CellMap::Spherical));
        let grade = grade.map(|along| Grade { along, density: 35.0 });
        let part = Part { pattern, map, grade, cell_rotation, cell: [3.0; 3], wall: 0.0, ..Part::default() };
        assert_matches_brute_force(&filled(cube(30.0), &part), raster, z);
    }

    #[test]
    fn random_formulas_match_brute_force(formula in formulas(), z in -12.0..12f64, raster in rasters()) {
        let part = Part { pattern: Pattern::Formula, formula, wall: 0.0, ..Part::default() };
        prop_assume!(Infill::new(&part, &Extent::of_box(cube(30.0).bounds())).is_ok());
        assert_matches_brute_force(&filled(cube(30.0), &part), raster, z);
    }
}
