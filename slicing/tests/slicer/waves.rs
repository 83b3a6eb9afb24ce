//! Mapped and turned lattices, whose pattern is interpolated between the corners of tiles.

use glam::DVec2;
use proptest::prelude::*;
use trabec_infill::{CellMap, Extent, Infill, PRESETS, Part, Pattern};
use trabec_samples::cube;
use trabec_slicing::Raster;

use crate::lattice::{LATTICES, assert_greys_follow_coverage, assert_matches_brute_force, bare, rasters};
use crate::{filled, seeded};

/// Pixels as fine as a printer's, anywhere in a cube of 40 mm.
fn fine_rasters() -> impl Strategy<Value = Raster> {
    (rasters(), prop::array::uniform2(-15.0..15f64)).prop_map(|(raster, centre)| Raster {
        pitch: raster.pitch / 2.0,
        centre: DVec2::from(centre),
        ..raster
    })
}

fn turned_surfaces() -> impl Strategy<Value = Part> {
    let rotation = prop_oneof![Just([0.0; 3]), prop::array::uniform3(-180.0..180f32)];
    (prop::sample::select(&LATTICES[..6]), 2.0..10f32, 23.0..50f32, rotation).prop_map(
        |(lattice, cell, density, cell_rotation)| Part { cell_rotation, ..bare(lattice, [cell; 3], density) },
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn interpolated_patterns_match_brute_force(
        part in turned_surfaces(),
        typed in prop::option::weighted(0.25, prop::sample::select(PRESETS.map(|preset| preset.name).to_vec())),
        map in prop::sample::select(&[CellMap::Cartesian, CellMap::Cylindrical, CellMap::Spherical][..]),
        z in -19.0..19f64,
        raster in fine_rasters(),
    ) {
        let mut part = Part { map, ..part };
        if let Some(preset) = typed {
            (part.pattern, part.formula) = (Pattern::Formula, preset.into());
        }
        prop_assume!(Infill::new(&part, &Extent::of_box(cube(40.0).bounds())).is_ok());
        let solid = filled(cube(40.0), &part);
        prop_assert!(solid.infill.waves().is_some());
        assert_matches_brute_force(&solid, raster, z);
    }

    #[test]
    fn interpolated_greys_follow_coverage(part in turned_surfaces(), z in -19.0..19f64, raster in fine_rasters()) {
        assert_greys_follow_coverage(&filled(cube(40.0), &part), raster, z, true);
    }
}

/// The creases of the spherical map meet at its poles.
#[test]
fn a_pole_matches_brute_force() {
    let solid = filled(cube(40.0), &Part { map: CellMap::Spherical, ..bare(LATTICES[2], [5.0; 3], 30.0) });
    let raster =
        Raster { width: 200, height: 200, pitch: DVec2::splat(0.02), transposed: false, centre: DVec2::ZERO };
    for step in 0..25 {
        assert_matches_brute_force(&solid, raster, 14.0 + 0.2 * f64::from(step));
    }
}

#[test]
fn only_sums_of_waves_are_interpolated() {
    let shortest = |formula: &str| {
        let part =
            Part { pattern: Pattern::Formula, formula: formula.into(), cell: [12.0; 3], ..Part::default() };
        Infill::new(&part, &Extent::of_box(cube(40.0).bounds())).unwrap().waves().map(|waves| waves.shortest)
    };
    let gyroid = "sin(x)*cos(y) + sin(y)*cos(z) + sin(z)*cos(x)";
    assert!((shortest(gyroid).unwrap() - 12.0 / 3f32.sqrt()).abs() < 1e-4);
    let rippled = shortest(&format!("{gyroid} + 0.01*sin(3*x - 20*y)^2")).unwrap();
    assert!((rippled - 12.0 / (36.0 + 1600.0 + 1f32).sqrt()).abs() < 1e-4);
    for kinked in ["0.1*abs(sin(x))", "0.1*sin(cos(y))", "x/100"] {
        assert_eq!(shortest(&format!("{gyroid} + {kinked}")), None, "{kinked}");
    }
}
