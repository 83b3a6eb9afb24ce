//! The camera's maths, and that the picture follows it.

use glam::{UVec2, Vec2, Vec3};
use strum::VariantArray;
use trabec_peeling::{Camera, Projection, Scene, View};
use trabec_samples::{cube, model, sphere};

use crate::{covered, draw, scene, unfilled};

const SIZE: Vec2 = Vec2::new(640.0, 400.0);

fn cameras() -> impl Iterator<Item = Camera> {
    let cube = model(cube(20.0));
    let each = |&view| Projection::VARIANTS.iter().map(move |&projection| (view, projection));
    View::VARIANTS
        .iter()
        .flat_map(each)
        .map(move |(view, projection)| Camera::fitted(&cube, view, projection))
}

#[test]
fn a_point_on_a_pixels_ray_projects_to_that_pixel() {
    let pixel = Vec2::new(100.5, 333.0);
    for camera in cameras() {
        let ray = camera.ray(pixel, SIZE);
        assert!(camera.project(ray.origin + ray.direction * 50.0, SIZE).unwrap().distance(pixel) < 0.01);
    }
}

#[test]
fn zooming_keeps_the_point_under_the_cursor_and_panning_carries_it() {
    for mut camera in cameras() {
        let point = camera.axes() * Vec3::new(7.0, -3.0, 0.0);
        let cursor = camera.project(point, SIZE).unwrap();
        camera.zoom(3.0, cursor, SIZE);
        assert!(camera.project(point, SIZE).unwrap().distance(cursor) < 0.01);
        camera.pan(Vec2::new(30.0, -20.0), SIZE);
        assert!(camera.project(point, SIZE).unwrap().distance(cursor + Vec2::new(30.0, -20.0)) < 0.01);
    }
}

#[test]
fn standard_views_have_their_axes_right_and_up() {
    let cube = model(cube(20.0));
    let views =
        [(View::Top, Vec3::X, Vec3::Y), (View::Front, Vec3::X, Vec3::Z), (View::Right, Vec3::Y, Vec3::Z)];
    for (view, right, up) in views {
        let axes = Camera::fitted(&cube, view, Projection::Orthographic).axes();
        assert!(axes.x_axis.abs_diff_eq(right, 1e-6) && axes.y_axis.abs_diff_eq(up, 1e-6), "{view}");
    }
}

#[test]
fn a_camera_faces_any_direction_and_stays_put_for_none() {
    for mut camera in cameras() {
        let outward = Vec3::new(-2.0, 3.0, -6.0);
        camera.face(outward);
        camera.face(Vec3::ZERO);
        assert!(camera.axes().z_axis.abs_diff_eq(outward / 7.0, 1e-5));
    }
}

#[test]
fn the_bounding_sphere_fills_the_height() {
    let ball = unfilled(model(sphere(15.0, 128)));
    for &projection in Projection::VARIANTS {
        let scene = Scene { size: UVec2::new(300, 200), ..scene(&ball, View::Iso, projection, 0) };
        let disc = std::f64::consts::PI * 100.0 * 100.0;
        let share = covered(&draw(&ball, &scene).0) as f64 / disc;
        assert!((share - 1.0).abs() < 0.003, "{projection:?}: {share}");
    }
}

#[test]
fn a_model_at_the_side_is_whole_and_leaves_nothing_where_it_was() {
    let ball = unfilled(model(sphere(15.0, 128)));
    let mut scene =
        Scene { size: UVec2::new(800, 100), ..scene(&ball, View::Front, Projection::Perspective, 0) };
    draw(&ball, &scene);
    scene.camera.pan(Vec2::new(250.0, 0.0), scene.size.as_vec2());
    let (picture, _) = draw(&ball, &scene);
    for (index, pixel) in (0..).zip(picture.pixels()) {
        let ray =
            scene.camera.ray(UVec2::new(index % 800, index / 800).as_vec2() + 0.5, scene.size.as_vec2());
        let miss = ray.origin.cross(ray.direction).length() - 15.0;
        assert!(miss.abs() < 0.05 || (miss < 0.0) == (pixel[3] == 255), "pixel {index}");
    }
}
