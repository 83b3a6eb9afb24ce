//! Each setting of the material and the lights does what it says, and none compiles a shader.

use glam::Vec3;
use trabec_infill::Solid;
use trabec_peeling::{Lights, Material, Picture, Plate, Projection, Scene, View};
use trabec_samples::{cuboid, merge, model, sphere};

use crate::{count, covered, differences, draw, renderer, scene, unfilled};

const SIDE: u32 = 120;

fn lit(solid: &Solid, view: View) -> Scene {
    Scene { samples: 1, ..scene(solid, view, Projection::Orthographic, SIDE) }
}

fn colour_at(picture: &Picture, scene: &Scene, point: Vec3) -> [u8; 4] {
    let pixel = scene.camera.project(point, scene.size.as_vec2()).unwrap().as_uvec2();
    picture.pixels()[(pixel.y * SIDE + pixel.x) as usize]
}

/// A wall 10 mm tall on a floor, along Y, with its faces at X = ±1.
fn wall_on_a_floor() -> Solid {
    let floor = cuboid(Vec3::new(-20.0, -20.0, -6.0), Vec3::new(20.0, 20.0, -4.0));
    unfilled(model(merge([floor, cuboid(Vec3::new(-1.0, -20.0, -5.0), Vec3::new(1.0, 20.0, 6.0))])))
}

#[test]
fn every_number_changes_the_picture_and_compiles_nothing() {
    let solid = wall_on_a_floor();
    let usual = Scene { plate: Some(Plate::Grid), ..lit(&solid, View::Iso) };
    let changes: [fn(&mut Scene); 7] = [
        |scene| scene.material.surface = [200, 90, 60],
        |scene| scene.material.gloss = 0.0,
        |scene| scene.lights.turn = 20.0,
        |scene| scene.lights.height = 70.0,
        |scene| scene.lights.brightness = 150.0,
        |scene| scene.lights.contrast = 0.0,
        |scene| scene.lights.softness = 0.0,
    ];
    let mut renderer = renderer();
    let before = renderer.finish(&solid, &usual).unwrap();
    for (index, change) in changes.into_iter().enumerate() {
        let mut scene = usual.clone();
        change(&mut scene);
        assert_eq!(renderer.refine(&solid, &scene).unwrap().compiled, 0, "change {index}");
        assert!(differences(&before, &renderer.read().unwrap()) > 50, "change {index}");
    }
}

#[test]
fn a_shadow_falls_away_from_the_light_and_is_as_long_as_its_angle_makes_it() {
    let solid = wall_on_a_floor();
    for side in [-1.0, 1.0] {
        let lights =
            Lights { turn: 45.0 * side, height: 0.0, contrast: 100.0, softness: 0.0, ..Lights::default() };
        let scene = Scene { lights, ..lit(&solid, View::Top) };
        let picture = draw(&solid, &scene).0;
        let green = |x: f32| colour_at(&picture, &scene, Vec3::new(x * side, 0.0, -4.0))[1];
        // It ends 10 mm from the wall.
        assert!(green(-9.5) + 60 < green(-12.5) && green(-9.5) + 60 < green(9.5), "{side}");
    }
}

#[test]
fn occlusion_darkens_a_corner_smoothly_in_one_frame() {
    let solid = wall_on_a_floor();
    let scene = Scene { lights: Lights { contrast: 0.0, ..Lights::default() }, ..lit(&solid, View::Top) };
    let picture = draw(&solid, &scene).0;
    let green = |x: f32, y: f32| colour_at(&picture, &scene, Vec3::new(x, y, -4.0))[1];
    assert!(green(2.5, 0.0) + 10 < green(18.0, 0.0), "{} and {}", green(2.5, 0.0), green(18.0, 0.0));
    for x in [2.5, 4.0, 7.0] {
        let along_the_wall = (-10..10).map(|step| green(x, 0.5 * step as f32));
        assert!(along_the_wall.clone().max().unwrap() - along_the_wall.min().unwrap() <= 2, "{x}");
    }
}

#[test]
fn four_times_the_light_clips_nothing_and_keeps_the_hue() {
    let solid = unfilled(model(sphere(10.0, 48)));
    let material = Material { surface: [220, 120, 60], gloss: 0.0, ..Material::default() };
    let lights = Lights { brightness: 400.0, ..Lights::default() };
    let picture = draw(&solid, &Scene { material, lights, ..lit(&solid, View::Front) }).0;
    assert!(count(&picture, |[red, ..]| red > 240) > 2000);
    let is_orange = |[red, green, blue, _]: [u8; 4]| red < 255 && red > green && green > blue;
    assert_eq!(count(&picture, is_orange), covered(&picture));
}

#[test]
fn grain_is_in_the_shading_only_and_fades_before_it_sparkles() {
    let solid = unfilled(model(sphere(10.0, 48)));
    let pair = |side| {
        [false, true].map(|grain| {
            let material = Material { grain, ..Material::default() };
            draw(&solid, &Scene { material, ..scene(&solid, View::Front, Projection::Orthographic, side) }).0
        })
    };
    let [smooth, grained] = pair(600);
    assert!(differences(&smooth, &grained) > covered(&smooth) / 10);
    assert!(smooth.pixels().iter().zip(grained.pixels()).all(|(a, b)| a[3] == b[3]));
    let [smooth, grained] = pair(200);
    assert_eq!(differences(&smooth, &grained), 0);
}

#[test]
fn a_crease_is_drawn_between_faces_that_are_lit_alike_and_a_smooth_skin_has_none() {
    // The darkest pixel across the middle of the picture, against the darker of its neighbours three away.
    let dip = |mesh| {
        let solid = unfilled(model(mesh));
        let mut scene = Scene { samples: 8, ..lit(&solid, View::Front) };
        scene.camera.orbit(glam::Vec2::new(0.7, 0.0));
        let picture = draw(&solid, &scene).0;
        let row = &picture.pixels()[(SIDE * SIDE / 2) as usize..][30..90];
        row.windows(7).map(|seven| seven[0][1].min(seven[6][1]).saturating_sub(seven[3][1])).max().unwrap()
    };
    let [crease, smooth] = [cuboid(Vec3::ZERO, Vec3::ONE), sphere(10.0, 48)].map(dip);
    assert!(crease > 15 && smooth <= 1, "{crease} and {smooth}");
}
