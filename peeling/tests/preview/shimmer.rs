//! Fine cells do not shimmer: when the picture moves by a fraction of a pixel, it hardly changes.

use glam::{U8Vec4, UVec2, Vec2, Vec3};
use trabec_infill::{Form, Part, Pattern};
use trabec_peeling::{Picture, Projection, Scene, View};
use trabec_samples::{cube, model};

use crate::{bare, draw, filled, scene};

const SIDE: u32 = 96;
const CUBE: f32 = 60.0;

/// How much the colour of a patch of 4×4 pixels flickers, out of 255, as the cube moves by a third of a pixel.
fn flicker(part: &Part, pixels_to_a_cell: f32, samples: u32) -> f32 {
    let cell = pixels_to_a_cell * CUBE * 3_f32.sqrt() / SIDE as f32;
    let solid = filled(model(cube(CUBE)), &Part { cell: [cell; 3], ..part.clone() });
    let mut scene = Scene { samples, ..scene(&solid, View::Front, Projection::Orthographic, SIDE) };
    scene.camera.orbit(Vec2::new(0.13, 0.08));
    let before = patches(&draw(&solid, &scene).0);
    scene.camera.pan(Vec2::new(0.3, 0.15), scene.size.as_vec2());
    let changes =
        before.iter().zip(patches(&draw(&solid, &scene).0)).map(|(a, b)| (*a - b).abs().element_sum());
    changes.sum::<f32>() / (3 * before.len()) as f32
}

/// In the middle of the front face, clear of the cube's own edges.
fn patches(picture: &Picture) -> Vec<Vec3> {
    let square = |side: u32| (0..side * side).map(move |index| UVec2::new(index % side, index / side));
    let colour =
        |at: UVec2| U8Vec4::from(picture.pixels()[(at.y * SIDE + at.x) as usize]).truncate().as_vec3();
    let mean = |corner: UVec2| square(4).map(|within| colour(corner + within)).sum::<Vec3>() / 16.0;
    square(8).map(|patch| mean(UVec2::new(36, 32) + 4 * patch)).collect()
}

#[test]
fn fine_cells_are_steady_in_a_drag_and_at_rest() {
    for part in [Part { form: Some(Form::Sheet), ..bare() }, Part { pattern: Pattern::Octet, ..bare() }] {
        for (samples, faded, fading) in [
            (0, [1.0, 3.0, 6.0], [7.0, 10.0]),
            (1, [1.0, 4.0, 5.0], [8.0, 10.0]),
            (8, [0.5, 2.0, 3.0], [4.0, 5.0]),
        ] {
            // Coarse cells are plainly seen, so what changes in them is their true movement.
            let moving = flicker(&part, 24.0, samples);
            let bounds = [
                faded.map(|pixels| (pixels, 0.1)).to_vec(),
                fading.map(|pixels| (pixels, 2.0 * moving)).to_vec(),
            ];
            for (pixels, most) in bounds.concat() {
                let found = flicker(&part, pixels, samples);
                assert!(
                    found < most,
                    "{found} with {samples} samples and {pixels} pixels to a cell of {part:?}"
                );
            }
        }
    }
}
