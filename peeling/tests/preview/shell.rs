//! The wall, solid, ghostly or hidden, and the holes through it.

use glam::Vec3;
use trabec_infill::{Part, Pattern, Solid};
use trabec_peeling::{Projection, Scene, Shell, View};
use trabec_samples::{cube, merge, model, sphere, translated};

use crate::{bare, count, covered, differences, draw, filled, pierced, scene, unfilled};

#[test]
fn a_solid_shell_looks_like_the_model() {
    let walled = filled(model(sphere(15.0, 64)), &Part::default());
    let scene = scene(&walled, View::Iso, Projection::Perspective, 200);
    assert_eq!(differences(&draw(&walled, &scene).0, &draw(&unfilled(model(sphere(15.0, 64))), &scene).0), 0);
}

#[test]
fn without_its_shell_a_part_is_the_lattice_of_its_cavity() {
    let walled = filled(model(cube(24.0)), &Part::default());
    let scene = scene(&walled, View::Iso, Projection::Perspective, 200);
    let opaque = |solid: &Solid, shell| {
        count(&draw(solid, &Scene { shell, ..scene.clone() }).0, |pixel| pixel[3] == 255)
    };
    let cavity = opaque(&filled(model(cube(20.0)), &bare()), Shell::Solid);
    for shell in [Shell::Hidden, Shell::Ghost] {
        let lattice = opaque(&walled, shell);
        assert!(lattice.abs_diff(cavity) * 25 < cavity, "{shell}: {lattice} against {cavity}");
    }
    let outline = |shell| covered(&draw(&walled, &Scene { shell, ..scene.clone() }).0);
    assert_eq!(outline(Shell::Ghost), outline(Shell::Solid));
    assert_eq!(outline(Shell::Hidden), opaque(&walled, Shell::Hidden));
}

#[test]
fn light_passes_through_a_hole_and_the_selected_one_stands_out() {
    let hollow = filled(model(cube(20.0)), &Part { pattern: Pattern::Hollow, ..Part::default() });
    let pierced = pierced(&hollow, 3.0, &[10.0, -10.0].map(|z| [Vec3::Z * z, Vec3::Z * z * 0.6]));
    let top = scene(&hollow, View::Top, Projection::Orthographic, 346);
    let open = (covered(&draw(&hollow, &top).0) - covered(&draw(&pierced, &top).0)) as f32 * 0.01;
    assert!((open / (std::f32::consts::PI * 9.0) - 1.0).abs() < 0.02, "{open}");

    let iso = scene(&hollow, View::Iso, Projection::Orthographic, 346);
    let selected = Scene { selected_hole: Some(0), ..iso.clone() };
    assert!(differences(&draw(&pierced, &iso).0, &draw(&pierced, &selected).0) > 300);
}

#[test]
fn faces_where_bodies_touch_grow_no_wall() {
    let stack = model(merge([cube(20.0), translated(cube(20.0), Vec3::Z * 20.0)]));
    let hollow = filled(stack, &Part { pattern: Pattern::Hollow, ..Part::default() });
    let pierced = pierced(&hollow, 3.0, &[20.0, -20.0].map(|z| [Vec3::Z * z, Vec3::Z * z * 0.8]));
    let (picture, _) = draw(&pierced, &scene(&pierced, View::Top, Projection::Perspective, 201));
    assert!(picture.pixels()[100 * 201 + 95..][..10].iter().all(|pixel| pixel[3] == 0));
}
