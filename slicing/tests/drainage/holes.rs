//! Where holes go, and what they leave alone.

use glam::{Quat, vec3};
use trabec_infill::{Amount, Form, UserHole};
use trabec_samples::{
    Sample, cube, cuboid, cup, cylinder, merge, reversed, rotated, scaled, sphere, translated,
};

use super::*;

fn sheet(pattern: Pattern) -> Part {
    Part { form: Some(Form::Sheet), ..part(pattern) }
}

/// The part has drains, and every one of them passes the test.
#[track_caller]
fn assert_drains(print: &Print, test: impl Fn(&Hole) -> bool) {
    let drains = holes(print, Purpose::Drain);
    assert!(drains.len() >= 2 && drains.iter().all(test), "{:?}", print.notes());
}

#[test]
fn a_cube_gets_two_full_holes_far_apart_and_just_clear_of_the_plate() {
    for pattern in [Pattern::Hollow, Pattern::Gyroid] {
        let print = print(cube(30.0), &part(pattern));
        let [a, b] = holes(&print, Purpose::Drain)[..] else { panic!("{:?}", print.notes()) };
        for hole in [a, b] {
            assert_eq!(hole.radius, 2.0);
            assert!((2.5..5.0).contains(&(hole.outer.z + 15.0)), "{hole:?}");
            assert!((hole.outer.truncate().abs().max_element() - 15.0).abs() < 0.25, "{hole:?}");
            assert!(says(&print, &print.position(hole.outer)));
        }
        assert!(a.outer.distance(b.outer) > 20.0);
        assert_eq!(print.layer(0).coverage().round(), 300.0 * 300.0);
        assert_clean(&print);
    }
}

#[test]
fn a_wide_flat_base_does_not_exhaust_the_search() {
    let print =
        print_with(cuboid(Vec3::ZERO, vec3(150.0, 110.0, 12.0)), &part(Pattern::Hollow), 0.125, false);
    let drains = holes(&print, Purpose::Drain);
    assert!(drains.len() == 2 && drains.iter().all(|hole| hole.radius == 2.0), "{:?}", print.notes());
    assert!(drains[0].outer.distance(drains[1].outer) > 90.0);
    assert_clean(&print);
}

#[test]
fn mirrored_and_portrait_screens_get_the_same_holes_and_clean_layers() {
    let part = sheet(Pattern::Gyroid);
    let pocket = translated(cube(8.0), vec3(3.0, -6.0, 18.0));
    let usual = print(merge([sphere(13.0, 32), pocket]), &part);
    assert!(!usual.solid().corrections.patches.words.is_empty());
    let pitch = glam::dvec2(-0.07, 0.11);
    let raster = Raster { width: 500, height: 300, pitch, transposed: true, centre: glam::dvec2(1.0, -2.0) };
    let turned =
        Print::plan(usual.solid().clone(), &part, raster, usual.heights(), true, &Progress::default())
            .unwrap();
    assert_eq!(turned.solid().corrections.holes, usual.solid().corrections.holes);
    assert!((findings(&turned).volume_mm3 / findings(&usual).volume_mm3 - 1.0).abs() < 0.002);
    assert!((0..20).all(|step| is_solid_at(&turned, vec3(3.0, -8.0 + 0.2 * step as f32, 13.5))));
    assert_clean(&turned);
}

#[test]
fn basins_between_struts_pass_air_on_instead_of_piercing_the_skin() {
    let print = print(cuboid(Vec3::ZERO, vec3(40.0, 30.0, 20.0)), &part(Pattern::Diamond));
    assert!(holes(&print, Purpose::Vent).is_empty() && !holes(&print, Purpose::InnerVent).is_empty());
    assert_clean(&print);
}

#[test]
fn a_rough_skin_or_a_very_thin_wall_is_still_drained() {
    let mut rough = sphere(16.0, 72);
    for vertex in &mut rough.vertices {
        *vertex *= 1.0 + 0.06 * (*vertex * 2.5).map(f32::sin).element_product().signum();
    }
    for (mesh, wall, least) in [(rough, 2.0, 7000.0), (cube(20.0), 0.12, 7000.0)] {
        let print = print(mesh, &Part { wall, ..part(Pattern::Hollow) });
        let found = findings(&print);
        assert_eq!(holes(&print, Purpose::Drain).len(), 2, "{:?}", print.notes());
        assert!(
            found.sealed_voids.is_empty() && found.solid_volume_mm3 - found.volume_mm3 > least,
            "{found:?}"
        );
    }
}

#[test]
fn a_plate_that_is_too_thin_to_hollow_is_not_riddled_with_holes() {
    let plate = |thickness| print(cuboid(Vec3::ZERO, vec3(60.0, 60.0, thickness)), &Part::default());
    let thin = plate(5.0);
    assert!(thin.solid().corrections.holes.is_empty() && says(&thin, "Filled"), "{:?}", thin.notes());
    assert_clean(&thin);
    assert_eq!(holes(&plate(6.5), Purpose::Drain).len(), 2);
}

#[test]
fn a_cavity_that_is_a_mere_pocket_to_a_huge_hole_is_not_filled_in_silence() {
    let print = print(cube(24.0), &Part { hole_size: 20.0, ..part(Pattern::Hollow) });
    let total = print.notes().iter().find_map(|note| note.split_once("about ")?.1.split_once(" ml in all"));
    let millilitres: f64 = total.unwrap_or_else(|| panic!("{:?}", print.notes())).0.parse().unwrap();
    assert!((millilitres / 8.0 - 1.0).abs() < 0.1, "{millilitres}");
}

#[test]
fn both_labyrinths_of_a_sheet_drain() {
    let print = print(cube(28.0), &sheet(Pattern::Gyroid));
    assert_eq!(holes(&print, Purpose::Drain).len(), 4);
    assert_clean(&print);
    // Neither was filled instead: 20% of the 24 mm core is solid.
    let open = 28.0_f64.powi(3) - findings(&print).volume_mm3;
    assert!(open > 0.75 * 24.0_f64.powi(3), "{open}");
}

#[test]
fn a_ball_drains_from_its_underside_in_every_pattern() {
    let parts =
        [Pattern::Gyroid, Pattern::SchwarzP, Pattern::Diamond, Pattern::Octet, Pattern::Hollow].map(part);
    for part in parts.into_iter().chain([sheet(Pattern::Gyroid), sheet(Pattern::Diamond)]) {
        let print = print(sphere(15.0, 48), &part);
        assert_drains(&print, |hole| hole.outer.z < -5.0);
        assert_clean(&print);
    }
}

#[test]
fn the_supported_figurine_keeps_its_supports_and_its_outline() {
    let solid = print(Sample::Figurine.mesh(), &part(Pattern::Solid));
    // Where a tip meets the body, the pixels of the solid model itself seal in a few specks.
    let specks = findings(&solid).sealed_voids;
    assert!(specks.iter().all(|speck| !speck.serious));
    for part in [part(Pattern::Gyroid), sheet(Pattern::Gyroid), part(Pattern::Hollow)] {
        let print = print(Sample::Figurine.mesh(), &part);
        assert_clean(&print);
        assert_drains(&print, |hole| hole.outer.z < 0.0 && hole.radius == 2.0);
        let (depth, all_holes) = (print.solid().depth.clone().unwrap(), &print.solid().corrections.holes);
        for layer in 0..print.heights().count {
            differences(
                &print,
                layer,
                [&print.layer(layer), &solid.layer(layer)],
                |point, grey, solid_grey| {
                    // What is lost short of the wall's inner face is in a bore, and has the cavity behind it.
                    let in_bore = |hole: &Hole| {
                        let behind = (point - hole.outer).dot((hole.inner - hole.outer).normalize());
                        hole.purpose != Purpose::InnerVent && hole.distance(point) < 0.1 && behind > -0.6
                    };
                    let allowed =
                        grey < solid_grey && (depth.sample(point) > 1.85 || all_holes.iter().any(in_bore));
                    let is_speck =
                        solid_grey < SOLID_FROM && specks.iter().any(|speck| speck.at.distance(point) < 0.3);
                    assert!(allowed || is_speck, "{point} is {grey}, not {solid_grey}");
                },
            );
        }
    }
}

#[test]
fn a_hole_never_cuts_a_pillar() {
    // The whole underside is taken, so the holes must go in the sides.
    let places = (0..49).map(|i| vec3((i % 7) as f32 * 3.0 - 9.0, (i / 7) as f32 * 3.0 - 9.0, -15.0));
    let pillars = places.clone().map(|place| translated(cylinder(0.2, 5.5, 8), place));
    let print = print(merge(pillars.chain([cube(20.0)])), &part(Pattern::Hollow));
    assert_eq!(holes(&print, Purpose::Drain).len(), 2);
    for (place, height) in places.flat_map(|place| (0..11).map(move |step| (place, step as f32 / 2.0))) {
        assert!(is_solid_at(&print, place.with_z(height - 12.45)), "{place}");
    }
    assert_clean(&print);
}

#[test]
fn ten_times_the_size_gives_the_same_layers() {
    let tilted = rotated(cube(22.0), Quat::from_euler(glam::EulerRot::XYZ, 0.3, 0.5, 0.1));
    for (mesh, small) in [
        (cube(24.0), part(Pattern::Hollow)),
        (sphere(14.0, 40), part(Pattern::Gyroid)),
        (tilted, sheet(Pattern::Gyroid)),
    ] {
        let large = Part { cell: [80.0; 3], wall: 20.0, hole_size: 40.0, ..small.clone() };
        let (large, small) =
            (print_with(scaled(mesh.clone(), 10.0), &large, 10.0 * PIXEL, true), print(mesh, &small));
        assert_eq!(small.heights().count, large.heights().count);
        for layer in 0..small.heights().count {
            differences(&small, layer, [&small.layer(layer), &large.layer(layer)], |point, a, b| {
                assert!(
                    a.abs_diff(b) <= 16,
                    "{point}: {a} and {b}\n{:?}\n{:?}",
                    small.notes(),
                    large.notes()
                );
            });
        }
    }
}

#[test]
fn every_leg_that_would_suck_is_vented_and_the_head_is_spared() {
    let leg = |x, y| translated(cylinder(5.0, 16.0, 32), vec3(x, y, 0.0));
    let body = cuboid(vec3(-15.0, -15.0, 12.0), vec3(15.0, 15.0, 24.0));
    let neck = translated(cylinder(1.5, 6.0, 16), Vec3::Z * 22.0);
    let head = translated(sphere(7.0, 32), Vec3::Z * 33.0);
    let mesh = merge([body, neck, head, leg(-9.0, -9.0), leg(9.0, -9.0), leg(-9.0, 9.0), leg(9.0, 9.0)]);
    let print = print(mesh, &part(Pattern::Hollow));
    assert!(
        print.solid().corrections.holes.iter().all(|hole| hole.outer.z + 20.0 < 12.5),
        "{:?}",
        print.notes()
    );
    assert!(holes(&print, Purpose::Vent).len() >= 2);
    assert!(is_solid_at(&print, Vec3::Z * 13.0));
    assert_clean(&print);
}

#[test]
fn a_mug_is_not_drilled_through() {
    let print = print(cup(16.0, 9.0, 24.0, 48), &part(Pattern::Hollow));
    assert_drains(&print, |hole| hole.outer.truncate().length() > 15.5);
    let found = findings(&print);
    assert_eq!(
        (found.sealed_voids.len(), found.suction_cups.iter().filter(|cup| cup.serious).count()),
        (0, 1)
    );
}

#[test]
fn a_cavity_of_the_model_itself_drains_even_through_a_thin_shell_or_despite_a_pinhole() {
    let pinhole = reversed(cuboid(vec3(0.0, 0.0, 9.0), vec3(0.1, 0.1, 10.0)));
    let thick = merge([cube(30.0), reversed(cube(10.0))]);
    let thin = merge([cube(20.0), reversed(cube(19.8))]);
    let pinholed = merge([cube(20.0), reversed(cube(18.0)), pinhole]);
    for mesh in [thick, thin, pinholed] {
        let print = print(mesh, &part(Pattern::Gyroid));
        assert!(holes(&print, Purpose::Drain).len() >= 2, "{:?}", print.notes());
        assert!(!is_solid_at(&print, Vec3::ZERO));
        assert_eq!(findings(&print).sealed_voids, []);
    }
}

#[test]
fn small_and_narrow_voids_are_filled_without_a_trace() {
    for mesh in [cube(8.0), cuboid(Vec3::ZERO, vec3(90.0, 90.0, 4.2))] {
        let (solid, print) =
            (print(mesh.clone(), &part(Pattern::Solid)), print(mesh, &part(Pattern::Hollow)));
        assert_eq!(print.solid().corrections.holes, []);
        assert!(says(&print, "Pockets under 0.13 ml"));
        assert!((0..print.heights().count).all(|layer| print.layer(layer) == solid.layer(layer)));
        assert_eq!(print.section(0.03), solid.section(0.03));
        assert_eq!(print.solid().corrections.patches.at(Vec3::ZERO), trabec_infill::Patch::Filled);
    }
}

#[test]
fn a_lattice_too_fine_to_survey_is_drained_and_not_filled() {
    let part = Part { cell: [1.5; 3], amount: Amount::Density(30.0), wall: 1.0, ..sheet(Pattern::Gyroid) };
    let print = print_with(cube(14.0), &part, 0.05, true);
    let found = findings(&print);
    assert_eq!((found.sealed_voids, found.loose_pieces), (vec![], vec![]));
    assert!(14.0_f64.powi(3) - found.volume_mm3 > 0.6 * 12.0_f64.powi(3));
}

#[test]
fn a_hole_of_the_users_snaps_to_the_surface_and_counts_as_one_of_the_two() {
    let mut part =
        Part { holes: vec![UserHole { at: [19.0, 1.0, 2.0], size: Some(3.0) }], ..part(Pattern::Gyroid) };
    let drained = print(cube(24.0), &part);
    let [hole] = holes(&drained, Purpose::User(0))[..] else { panic!() };
    assert!(hole.outer.abs_diff_eq(vec3(12.0, 1.0, 2.0), 1e-4) && hole.inner.x <= 10.0 && hole.radius == 1.5);
    assert_eq!(holes(&drained, Purpose::Drain).len(), 1);
    assert_clean(&drained);

    part.auto_holes = false;
    let alone = print(cube(24.0), &part);
    assert!(holes(&alone, Purpose::Drain).is_empty() && holes(&alone, Purpose::Vent).is_empty());
    assert_eq!(findings(&alone).sealed_voids, []);

    part.holes.clear();
    assert!(says(&print(cube(24.0), &part), "Liquid resin is sealed in 1 void"));
}

#[test]
fn a_hole_of_the_users_goes_on_until_it_meets_the_cavity() {
    let holes = vec![UserHole { at: [0.0, -15.0, 0.0], size: None }];
    let part = Part { holes, ..undrained(Pattern::Solid) };
    let hollow = print(merge([cube(30.0), reversed(cube(10.0))]), &part);
    assert_eq!(findings(&hollow).sealed_voids, []);
    assert!(is_solid_at(&hollow, Vec3::Y * 10.0) && !says(&hollow, "reaches no cavity"));
    assert!(says(&print(cube(30.0), &part), "reaches no cavity"));
}

#[test]
fn anti_aliasing_changes_no_pixel_from_solid_to_void() {
    let [smooth, sharp] =
        [true, false].map(|aa| print_with(sphere(12.0, 32), &sheet(Pattern::Diamond), PIXEL, aa));
    for layer in 0..smooth.heights().count {
        differences(&smooth, layer, [&smooth.layer(layer), &sharp.layer(layer)], |point, a, b| {
            assert_eq!(a >= SOLID_FROM, b >= SOLID_FROM, "{point}");
        });
    }
}

#[test]
fn a_hole_stays_open_where_it_passes_a_filled_pocket() {
    let print = print(Sample::Cone.mesh(), &part(Pattern::Octet));
    let (holes, raster, heights) = (&print.solid().corrections.holes, print.raster(), print.heights());
    assert!(!holes.is_empty());
    for layer in 0..heights.count {
        let image = print.layer(layer);
        differences(&print, layer, [&image, &Layer::black(raster.width, raster.height)], |point, _, _| {
            assert!(holes.iter().all(|hole| hole.distance(point) > -0.2), "{point} is in a hole");
        });
    }
    assert_clean(&print);
}
