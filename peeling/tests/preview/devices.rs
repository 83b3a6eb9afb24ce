//! Whatever the device and the size, there is a picture or a clear error, and never a panic.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use glam::{UVec2, Vec2, Vec3};
use trabec_infill::Part;
use trabec_peeling::{
    Adapter, Axis, Gpu, Plate, Projection, RenderError, Renderer, Scene, Section, Turns, View,
};
use trabec_samples::{cube, model, sphere};
use wgpu::Limits;

use crate::{GPU, bare, count, covered, differences, draw, filled, pierced, renderer, scene, unfilled};

fn limited(limits: Limits) -> Renderer {
    Renderer::new(&Gpu::with_limits(limits).unwrap())
}

#[test]
fn the_shaders_for_graphics_cards_draw_what_those_for_software_do() {
    let solid = filled(model(sphere(15.0, 24)), &Part::default());
    let solid = pierced(&solid, 2.0, &[[Vec3::new(0.0, 0.0, 16.0), Vec3::new(0.0, 0.0, 10.0)]]);
    // With one crossing to a batch and the eye near the model, every kernel of a lit picture runs.
    let mut scene = Scene {
        section: Some(Section { axis: Axis::Y, at: 1.0, flip: false }),
        plate: Some(Plate::Grid),
        batch: 1,
        samples: 1,
        ..scene(&solid, View::Iso, Projection::Perspective, 96)
    };
    scene.camera.zoom(2.3, Vec2::splat(48.0), Vec2::splat(96.0));
    let [hardware, software] = [Adapter::Hardware, Adapter::Software]
        .map(|adapter| Renderer::new(&Gpu { adapter, ..GPU.clone() }).finish(&solid, &scene).unwrap());
    assert!(count(&hardware, |[red, _, blue, _]| red > blue.saturating_add(40)) > 1000);
    // Their sines differ in the fifth place, which moves a few rays past an edge.
    assert!(differences(&hardware, &software) < 96 * 96 / 100, "{}", differences(&hardware, &software));
}

#[test]
fn a_lost_device_is_an_error_at_every_stage() {
    let solid = unfilled(model(cube(10.0)));
    let scene = Scene { samples: 4, ..scene(&solid, View::Iso, Projection::Perspective, 32) };
    for frames_before in [0, 2] {
        let gpu = Gpu::new().unwrap();
        let mut renderer = Renderer::new(&gpu);
        (0..frames_before).for_each(|_| _ = renderer.draw(&solid, &scene).unwrap());
        gpu.device.destroy();
        assert!(renderer.read().is_err());
        for _ in 0..2 {
            let outcome = renderer.draw(&solid, &scene);
            assert!(matches!(outcome, Err(RenderError::Lost)), "{outcome:?}");
        }
    }
}

#[test]
fn impossible_sizes_are_refused() {
    let solid = unfilled(model(cube(1.0)));
    let mut renderer = renderer();
    for size in [UVec2::ZERO, UVec2::new(0, 10), UVec2::new(10, 8193)] {
        let scene = Scene { size, ..scene(&solid, View::Iso, Projection::Perspective, 0) };
        assert!(matches!(renderer.draw(&solid, &scene), Err(RenderError::Size { most: 8192, .. })));
        assert!(matches!(renderer.read(), Err(RenderError::NotDrawn)));
    }
}

#[test]
fn pictures_from_one_pixel_to_8k_are_filled_by_a_close_cube() {
    let solid = unfilled(model(cube(10.0)));
    for (size, samples) in [([1, 1], 2), ([8192, 1], 2), ([3, 8192], 2), ([7680, 4320], 0)] {
        let size = UVec2::from(size);
        let mut scene = Scene { size, samples, ..scene(&solid, View::Front, Projection::Orthographic, 0) };
        let wide = size.x as f32 / size.y as f32;
        scene.camera.zoom(2.0 * wide.max(1.0), size.as_vec2() / 2.0, size.as_vec2());
        let picture = draw(&solid, &scene).0;
        // The camera comes no closer than would make the cube 1,100 times the picture's height.
        let expected = size.with_x(size.x.min(1100 * size.y)).element_product() as usize;
        assert!(picture.size == size && count(&picture, |pixel| pixel[3] == 255) >= expected, "{size}");
    }
}

#[test]
fn a_model_or_a_wall_too_large_for_the_device_is_refused_and_the_next_is_drawn() {
    let mut renderer = limited(Limits { max_texture_dimension_2d: 64, ..Limits::defaults() });
    let [dense, walled] =
        [unfilled(model(sphere(15.0, 128))), filled(model(sphere(15.0, 16)), &Part::default())];
    for (solid, words) in [(dense, "triangles"), (walled, "samples of the wall")] {
        let refusal =
            renderer.draw(&solid, &scene(&solid, View::Iso, Projection::Perspective, 64)).unwrap_err();
        assert!(
            refusal.to_string().contains(&format!("{words}, and the graphics adapter has room for 4096"))
        );
    }
    let solid = filled(model(sphere(15.0, 16)), &bare());
    let scene = scene(&solid, View::Iso, Projection::Perspective, 64);
    assert_eq!(differences(&renderer.finish(&solid, &scene).unwrap(), &draw(&solid, &scene).0), 0);
}

#[test]
fn small_buffers_only_mean_more_bands_until_one_row_is_too_long() {
    let mut renderer = limited(Limits { max_storage_buffer_binding_size: 100_000, ..Limits::defaults() });
    let solid = filled(model(sphere(15.0, 16)), &bare());
    let scene = |side| Scene { samples: 2, ..scene(&solid, View::Iso, Projection::Perspective, side) };
    let banded = renderer.finish(&solid, &scene(100));
    // The shadow map is at least 256 pixels wide.
    assert!(matches!(banded, Err(RenderError::Size { most: 192, .. })), "{banded:?}");

    let mut renderer = limited(Limits { max_storage_buffer_binding_size: 300_000, ..Limits::defaults() });
    assert!(renderer.draw(&solid, &scene(200)).unwrap().passes >= 8);
    assert_eq!(differences(&renderer.finish(&solid, &scene(200)).unwrap(), &draw(&solid, &scene(200)).0), 0);
}

#[test]
fn on_a_windows_device_nothing_is_submitted_until_the_window_gives_a_turn() {
    let (ask, asked) = mpsc::channel();
    let turns = Arc::new(Turns::new(move || _ = ask.send(())));
    let gpu = Gpu { turns: Some(turns.clone()), ..GPU.clone() };
    let (finish, finished) = mpsc::channel();
    std::thread::spawn(move || {
        let solid = unfilled(model(cube(10.0)));
        finish
            .send(Renderer::new(&gpu).finish(&solid, &scene(&solid, View::Iso, Projection::Perspective, 32)))
    });
    asked.recv().unwrap();
    assert!(finished.recv_timeout(Duration::from_millis(300)).is_err());
    turns.give(|| assert!(covered(&finished.recv().unwrap().unwrap()) > 400));
}
