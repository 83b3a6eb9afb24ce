//! The renderer on a real adapter. Without one these tests fail, and say what to install.

mod camera;
mod devices;
mod field;
#[path = "../../../slicing/tests/slicer/formulas.rs"]
mod formulas;
mod frames;
mod march;
mod peel;
mod section;
mod shell;
mod shimmer;
mod studio;
mod views;

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use glam::{UVec2, Vec3};
use trabec_infill::{Amount, Corrections, Extent, Hole, Infill, Part, Pattern, Purpose, Solid};
use trabec_mesh::{Model, Progress};
use trabec_peeling::{Camera, Frame, Gpu, Picture, Projection, Renderer, Scene, View};
use trabec_samples::{cube, model};

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::new().unwrap_or_else(|error| panic!("{error}")));

/// The section's colour in sRGB.
const CUT: [u8; 4] = [239, 111, 75, 255];

/// One renderer for all the tests, which spares compiling its shaders for each.
fn renderer() -> MutexGuard<'static, Renderer> {
    static RENDERER: LazyLock<Mutex<Renderer>> = LazyLock::new(|| Renderer::new(&GPU).into());
    RENDERER.lock().unwrap_or_else(PoisonError::into_inner)
}

fn filled(model: Model, part: &Part) -> Solid {
    Solid::new(Arc::new(model), part, &Progress::default()).unwrap()
}

fn unfilled(model: Model) -> Solid {
    filled(model, &Part { pattern: Pattern::Solid, ..Part::default() })
}

fn pierced(solid: &Solid, radius: f32, ends: &[[Vec3; 2]]) -> Solid {
    let holes =
        ends.iter().map(|&[outer, inner]| Hole { outer, inner, radius, purpose: Purpose::Drain }).collect();
    Solid { corrections: Arc::new(Corrections { holes, ..Corrections::default() }), ..solid.clone() }
}

/// The part at 30%, or at the nearest density that its pattern allows.
fn workable(part: Part) -> Part {
    let asked = Part { amount: Amount::Density(30.0), ..part };
    let refusal = Infill::new(&asked, &Extent::of(&model(cube(30.0)), None)).err();
    Part { amount: refusal.and_then(|refusal| refusal.nearest_amount()).unwrap_or(asked.amount), ..asked }
}

fn bare() -> Part {
    Part { wall: 0.0, ..Part::default() }
}

/// A square picture with one ray through the centre of each pixel.
fn scene(solid: &Solid, view: View, projection: Projection, side: u32) -> Scene {
    Scene { samples: 0, ..Scene::new(Camera::fitted(&solid.model, view, projection), UVec2::splat(side)) }
}

fn draw(solid: &Solid, scene: &Scene) -> (Picture, Frame) {
    let mut renderer = renderer();
    let frame = renderer.draw(solid, scene).unwrap();
    (renderer.finish(solid, scene).unwrap(), frame)
}

fn is_cut(pixel: [u8; 4]) -> bool {
    pixel.iter().zip(CUT).all(|(channel, cut)| channel.abs_diff(cut) <= 1)
}

fn count(picture: &Picture, wanted: impl Fn([u8; 4]) -> bool) -> usize {
    picture.pixels().iter().filter(|&&pixel| wanted(pixel)).count()
}

fn covered(picture: &Picture) -> usize {
    count(picture, |pixel| pixel[3] > 0)
}

/// The pixels that differ by more than rounding.
fn differences(a: &Picture, b: &Picture) -> usize {
    let differ = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 2);
    a.pixels().iter().zip(b.pixels()).filter(differ).count()
}
