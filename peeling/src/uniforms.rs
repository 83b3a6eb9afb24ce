//! A scene and a part in the terms that the kernels take.

use bytemuck::Zeroable;
use glam::{UVec2, Vec2, Vec3};
use trabec_infill::{MAX_PARAMETERS, Solid};
use trabec_mesh::{Bounds, FillRule};
use trabec_shaders::{Band, COUNT_LAYERS, Eye, Look, Part, Uniforms};

use crate::rect::Rect;
use crate::{Camera, Legend, MAX_BATCH, Plate, Projection, Scene, Shell, Show};

/// How far the march may overstep, in pixels: enough to nibble sharp edges in a quick frame, and not at rest.
const QUICK_STRIDE: f32 = 3.0;
const FINE_STRIDE: f32 = 1.0;
/// The pixels to a cell between which a lattice fades. One ray to a pixel needs larger cells than many do.
const ROUGH_FADING: [f32; 2] = [4.0, 10.0];
const SMOOTH_FADING: [f32; 2] = [2.0, 5.0];
/// The key light's radius, in radians, when its shadows are softest.
const WIDEST_LIGHT: f32 = 0.24;

/// Everything but the eyes, the band's place and the grid of exposures, for a model of this bounding radius.
pub fn uniforms(solid: &Solid, scene: &Scene, radius: f32, sample: u32) -> Uniforms {
    let band = Band {
        batch: scene.batch.clamp(1, MAX_BATCH),
        winding_mask: if solid.model.fill == FillRule::EvenOdd { 1 } else { !0 },
        layer: if let Show::Layer(layer) = scene.show { layer.min(COUNT_LAYERS - 1) } else { COUNT_LAYERS },
        ..Band::zeroed()
    };
    let fading = if sample > 0 && scene.is_smoothed() { SMOOTH_FADING } else { ROUGH_FADING };
    Uniforms {
        band,
        part: Part { fading, ..part(solid, scene, radius) },
        look: Look { sample, wander: wander(sample).into(), ..look(scene, solid.model.bounds, radius) },
        ..Uniforms::zeroed()
    }
}

fn part(solid: &Solid, scene: &Scene, radius: f32) -> Part {
    let mut parameters = [0.0; MAX_PARAMETERS];
    parameters[..solid.infill.parameters().len()].copy_from_slice(solid.infill.parameters());
    let section = scene.section.map_or([0.0; 4], |section| {
        section.normal().extend(section.normal().element_sum() * section.at).into()
    });
    // Without a lattice, the whole model counts as one cell that never fades.
    let measures = solid.infill.measures();
    Part {
        parameters,
        section,
        wall: solid.infill.wall(),
        cell: measures.map_or(1e4 * radius, |measures| measures.cell),
        thinnest: measures.map_or(radius, |measures| measures.thinnest),
        density: measures.map_or(1.0, |measures| measures.density / 100.0),
        radius,
        holes: solid.corrections.holes.len() as u32,
        selected_hole: scene.selected_hole.map_or(u32::MAX, |hole| hole as u32),
        ghost: (scene.shell == Shell::Ghost).into(),
        scale: Legend::of(solid, scene.show).map_or([0.0, 1.0], |legend| legend.ends),
        labels: solid.labels.len() as u32,
        // The blend reaches a quarter further than the depths at which it is measured.
        fillet_end: solid
            .infill
            .depths()
            .map_or(0.0, |depths| depths.end + (depths.end - depths.start) / 4.0),
        ..Part::zeroed()
    }
}

fn look(scene: &Scene, model: Bounds, radius: f32) -> Look {
    let grid = 10_f32.powf((radius * 0.8).log10().floor());
    let (plate, grid, fits) = match scene.plate {
        Some(Plate::Printer(volume)) => {
            let slack = 1e-4 * radius;
            (
                volume,
                10.0,
                model.min.cmpge(volume.min - slack).all() && model.max.cmple(volume.max + slack).all(),
            )
        }
        _ => {
            let half =
                Vec2::splat(((model.max.truncate().max_element() + 0.4 * radius) / grid).ceil() * grid);
            (Bounds { min: (-half).extend(model.min.z), max: half.extend(model.min.z) }, grid, true)
        }
    };
    let Scene { material, lights, .. } = scene;
    Look {
        size: scene.size.into(),
        skin: material.surface.map(linear),
        lattice: material.lattice.map(linear),
        cut: material.cut.map(linear),
        gloss: material.gloss / 100.0,
        brightness: lights.brightness / 100.0,
        contrast: lights.contrast / 100.0,
        spread: WIDEST_LIGHT * lights.softness / 100.0,
        ink: if scene.dark { [0.55, 0.6, 0.68] } else { [0.03, 0.04, 0.06] },
        grid,
        plate_low: plate.min.into(),
        plate_high: plate.max.into(),
        fits: fits.into(),
        ..Look::zeroed()
    }
}

fn linear(srgb: u8) -> f32 {
    let share = f32::from(srgb) / 255.0;
    if share <= 0.04045 { share / 12.92 } else { ((share + 0.055) / 1.055).powf(2.4) }
}

/// How far from the centres of their pixels the rays of frame `sample` are, which is what smooths the edges.
///
/// The first 2, 4, 8 or 16 refining frames each make a slanted grid, with one ray in every row and column.
fn wander(sample: u32) -> Vec2 {
    let across = sample.saturating_sub(1).reverse_bits();
    Vec2::from([across, across.wrapping_mul(27)].map(|bits| bits.cast_signed() as f32 / 2_f32.powi(32)))
}

/// The eye of frame `sample`, yet to be stamped.
pub fn eye(camera: &Camera, size: UVec2, radius: f32, sample: u32) -> Eye {
    let (axes, position) = (camera.axes(), camera.eye(radius));
    Eye {
        position: position.into(),
        perspective: (camera.projection == Projection::Perspective).into(),
        right: axes.x_axis.into(),
        scale: camera.scale(size.y as f32),
        down: (-axes.y_axis).into(),
        near: camera.near(),
        forward: (-axes.z_axis).into(),
        far: 3.0 * radius,
        centre: (size.as_vec2() / 2.0 - 0.5 - wander(sample)).into(),
        stamp: 0,
        stride: if sample == 0 { QUICK_STRIDE } else { FINE_STRIDE },
    }
}

/// The pixels that may show a model, and whether the near plane may cut it.
pub fn area(camera: &Camera, size: UVec2, model: Bounds, radius: f32) -> (Rect, bool) {
    let (mut low, mut high) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
    let margin = 1e-4 * radius;
    for corner in 0..8 {
        let is_high = glam::BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
        let point = Vec3::select(is_high, model.max + margin, model.min - margin);
        let Some(pixel) = camera.project(point, size.as_vec2()) else { return (Rect::whole(size), true) };
        (low, high) = (low.min(pixel), high.max(pixel));
    }
    // The bounding sphere is often the tighter of the two.
    let (centre, reach) =
        camera.circle_round(radius + margin, size.as_vec2()).unwrap_or((Vec2::ZERO, f32::INFINITY));
    let (low, high) = (low.max(centre - reach), high.min(centre + reach));
    let area = Rect { low: (low - 1.0).as_uvec2().min(size), high: (high + 2.0).as_uvec2().min(size) };
    (area.on_tiles(), false)
}
