//! What a label removes from one layer, and what its plaque adds. Each row leaps as far as the field says
//! that nothing changes.

use std::ops::Range;

use glam::{DVec2, UVec2, Vec2, Vec3};

use crate::overlay::RowWriter;
use crate::{Layer, Raster, SOLID_FROM};

/// The share of a distance that is trusted, since interpolation can steepen the field by up to √2.
const TRUSTED: f32 = 0.7;

/// White where both of the distances are negative, among the given pixels.
pub fn cut(
    distances: impl Fn(Vec3) -> Vec2,
    raster: &Raster,
    pixels: Range<UVec2>,
    z: f32,
    antialias: bool,
) -> Layer {
    let distances = |image: DVec2| distances(raster.to_model(image).as_vec2().extend(z));
    let pixel = raster.pixel_size().as_vec2();
    let mut layer = Layer::black(raster.width, raster.height);
    for row in pixels.start.y..pixels.end.y {
        layer.push_row(row, |steps| {
            let (mut out, mut column) = (RowWriter::new(steps), pixels.start.x);
            while column < pixels.end.x {
                let centre = UVec2::new(column, row).as_dvec2() + 0.5;
                let here = distances(centre);
                let clear = here.max_element().abs() * TRUSTED - pixel.max_element() / 2.0;
                let mut from_edge = Vec2::INFINITY;
                if antialias && clear < 0.0 {
                    let [across, down] = DVec2::AXES
                        .map(|axis| distances(centre + axis / 2.0) - distances(centre - axis / 2.0));
                    from_edge =
                        here.abs() / (across * across + down * down).map(f32::sqrt).max(Vec2::splat(1e-30));
                }
                out.set(column, grey(here.x, from_edge.x).min(grey(here.y, from_edge.y)));
                column += 1 + (clear / pixel.x) as u32;
            }
            out.set(pixels.end.x, 0);
        });
    }
    layer
}

/// For a pixel this many pixels from an edge. The sign alone says which side of solid it is on.
fn grey(distance: f32, from_edge: f32) -> u8 {
    let inside = SOLID_FROM + ((from_edge * 255.0) as u8).min(SOLID_FROM - 1);
    if distance < 0.0 { inside } else { !inside }
}
