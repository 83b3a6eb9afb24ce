//! What each frame costs and when frames stop, and what refining adds.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use trabec_infill::{Amount, Extent, Infill, Part, Pattern, Solid};
use trabec_mesh::{Bounds, Mesh, Model};
use trabec_peeling::{Axis, Plate, Projection, Scene, Section, View};
use trabec_samples::{cube, cuboid, model, sphere};

use crate::{bare, count, covered, differences, draw, filled, renderer, scene, unfilled};

fn refilled(solid: &Solid, part: &Part) -> Solid {
    Solid { infill: Arc::new(Infill::new(part, &Extent::of(&solid.model, None)).unwrap()), ..solid.clone() }
}

#[test]
fn sliders_reuse_the_peel_and_the_shaders() {
    let solid = filled(model(sphere(15.0, 32)), &bare());
    let mut scene = scene(&solid, View::Iso, Projection::Perspective, 128);
    let mut renderer = renderer();
    assert_eq!(renderer.draw(&solid, &scene).unwrap().passes, 1);
    let first = renderer.read().unwrap();

    let tuned = refilled(&solid, &Part { cell: [5.0; 3], amount: Amount::Density(35.0), ..bare() });
    scene.section = Some(Section { axis: Axis::X, at: 3.0, flip: false });
    let frame = renderer.draw(&tuned, &scene).unwrap();
    assert_eq!((frame.passes, frame.compiled), (0, 0));
    assert!(differences(&first, &renderer.read().unwrap()) > 1000);

    let octet = refilled(&solid, &Part { pattern: Pattern::Octet, ..bare() });
    assert_eq!(renderer.draw(&octet, &scene).unwrap().passes, 0);
    scene.camera.orbit(Vec2::splat(0.1));
    assert_eq!(renderer.draw(&octet, &scene).unwrap().passes, 1);
}

#[test]
fn another_model_of_the_same_size_is_peeled_afresh() {
    let [coarse, fine] = [4, 64].map(|segments| unfilled(model(sphere(15.0, segments))));
    let scene = scene(&fine, View::Front, Projection::Orthographic, 128);
    assert!(covered(&draw(&coarse, &scene).0) + 1000 < covered(&draw(&fine, &scene).0));
}

#[test]
fn refining_smooths_the_edges_and_then_stops() {
    let solid = unfilled(model(cuboid(Vec3::ZERO, Vec3::new(20.0, 13.0, 7.0))));
    let scene = Scene { samples: 16, ..scene(&solid, View::Top, Projection::Orthographic, 100) };
    let mut renderer = renderer();
    let refining: Vec<_> = (0..17).map(|_| renderer.draw(&solid, &scene).unwrap().refining).collect();
    assert_eq!(refining, [[true; 16].as_slice(), &[false]].concat());
    let idle = renderer.draw(&solid, &scene).unwrap();
    assert_eq!((idle.refining, idle.passes, idle.layers), (false, 0, 2));

    let picture = renderer.read().unwrap();
    assert!(count(&picture, |pixel| (1..255).contains(&pixel[3])) > 150);
    let pixel = Vec3::new(20.0, 13.0, 7.0).length() / 100.0;
    let area: f32 =
        picture.pixels().iter().map(|pixel| f32::from(pixel[3]) / 255.0).sum::<f32>() * pixel * pixel;
    assert!((area / 260.0 - 1.0).abs() < 0.003, "{area}");
}

#[test]
fn cells_smaller_than_a_pixel_fade_to_one_colour() {
    let solid = filled(model(cube(100.0)), &Part { cell: [0.5; 3], ..bare() });
    let (picture, _) = draw(&solid, &scene(&solid, View::Front, Projection::Orthographic, 173));
    let middle = picture.pixels()[86 * 173 + 86];
    assert_eq!(
        count(&picture, |pixel| pixel[3] == 255 && pixel[0].abs_diff(middle[0]) < 8),
        covered(&picture)
    );
    assert!(covered(&picture) >= 99 * 99);
}

#[test]
fn the_plate_is_behind_the_part_and_only_drawn_on_request() {
    let solid = unfilled(model(cube(20.0)));
    let plain = scene(&solid, View::Top, Projection::Perspective, 200);
    let (alone, _) = draw(&solid, &plain);
    let (on_plate, _) = draw(&solid, &Scene { plate: Some(Plate::Grid), ..plain });
    assert!(covered(&on_plate) > 2 * covered(&alone));
    assert_eq!(differences(&alone, &on_plate), covered(&on_plate) - covered(&alone));
}

#[test]
fn the_build_volume_turns_red_when_the_model_sticks_out() {
    let solid = unfilled(model(cube(20.0)));
    let red = |top: f32| {
        let volume = Bounds { min: Vec3::new(-12.0, -12.0, -10.0), max: Vec3::new(12.0, 12.0, top) };
        let scene = Scene {
            plate: Some(Plate::Printer(volume)),
            ..scene(&solid, View::Iso, Projection::Perspective, 200)
        };
        count(&draw(&solid, &scene).0, |[red, green, _, alpha]| alpha > 100 && red > 200 && green < 100)
    };
    assert_eq!(red(10.0), 0);
    assert!(red(9.0) > 200);
}

#[test]
fn an_empty_model_is_a_blank_picture() {
    let solid = unfilled(Model { mesh: Mesh::default(), ..model(cube(1.0)) });
    let scene = Scene { samples: 2, ..scene(&solid, View::Iso, Projection::Perspective, 64) };
    assert_eq!(covered(&draw(&solid, &scene).0), 0);
}
