//! Lights a relief, and warps it into pictures of any size.

use glam::{Affine2, DVec2, Mat2, UVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::{TOWARDS_EYE, View};

/// How many cells away the shading looks.
pub const REACH: usize = 4;
/// Neighbours more than this many levels apart lie on different surfaces.
const CLIFF: i32 = 12;
/// Slopes that differ by more than this, in levels per cell, are on different faces.
const CREASE: f32 = 1.1;
const RESIN: Vec3 = Vec3::new(255.0, 196.0, 120.0);
/// Behind the part, for formats without transparency.
const BACKDROP: Vec3 = Vec3::new(24.0, 26.0, 30.0);
/// The share of the picture that the part spans.
const FILL: f32 = 0.92;

pub struct Picture {
    size: UVec2,
    /// Each cell's brightness and coverage.
    cells: Vec<Vec2>,
    /// From millimetres right and down of the part's middle, to cells.
    to_cells: Affine2,
    /// The part's width and height as seen, in millimetres.
    extent: Vec2,
}

impl Picture {
    pub(super) fn new(view: &View, levels: &[u16]) -> Self {
        let eye = TOWARDS_EYE.as_vec3();
        let right = Vec3::Z.cross(eye).normalize();
        let down = right.cross(eye);
        let light = (eye - 0.55 * right - 0.75 * down).normalize();
        let moved = |cells, level| (view.point(cells, level) - view.point(DVec2::ZERO, 0.0)).as_vec3();
        let (across, along, rise) = (moved(DVec2::X, 0.0), moved(DVec2::Y, 0.0), moved(DVec2::ZERO, 1.0));
        let seen = |offset: Vec3| Vec2::new(offset.dot(right), offset.dot(down));
        let to_screen = Mat2::from_cols(seen(across), seen(along));
        // A surface's normal is linear in its two slopes.
        let facing = across.cross(along).dot(eye).signum();
        let [flat, by_x, by_y] =
            [across.cross(along), rise.cross(along), across.cross(rise)].map(|n| n * facing);

        let width = view.size.x as usize;
        let (mut low, mut high) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        let solid: Vec<usize> = (0..levels.len()).filter(|&at| levels[at] != 0).collect();
        let slopes = slopes(levels, &solid, width);
        let mut cells = vec![Vec2::ZERO; levels.len()];
        for &at in &solid {
            let place = to_screen * Vec2::new((at % width) as f32, (at / width) as f32);
            (low, high) = (low.min(place), high.max(place));
            let rise_to = |other: usize| i32::from(levels[other]) - i32::from(levels[at]);
            let normal = (flat + by_x * slopes[at].x + by_y * slopes[at].y).normalize();
            // Whatever stands well in front of a cell's surroundings casts a soft shadow on it.
            let around = [REACH, REACH * width].map(|far| rise_to(at - far).max(rise_to(at + far)));
            let shadow = around.map(|rise| (rise - 2 * CLIFF).clamp(0, 40) as f32 / 160.0);
            let lit = 0.2 + 0.12 * normal.dot(eye) + 0.68 * normal.dot(light).max(0.0);
            cells[at] = Vec2::new(lit * (1.0 - shadow[0] - shadow[1]), 1.0);
        }
        let (middle, extent) =
            if low.is_finite() { ((low + high) / 2.0, high - low) } else { Default::default() };
        let to_cells = Affine2::from_mat2(to_screen.inverse()) * Affine2::from_translation(middle);
        Self { size: view.size, cells, to_cells, extent: extent + view.cell as f32 }
    }

    /// The part in the middle of a picture of this size, as rows of RGBA. Where alpha is zero, the
    /// colour is that of a dark backdrop.
    pub fn view(&self, size: UVec2) -> Vec<[u8; 4]> {
        let pixel = (self.extent / size.as_vec2()).max_element() / FILL;
        let corner = (0.5 - size.as_vec2() / 2.0) * pixel;
        let to_cells = self.to_cells * Affine2::from_scale_angle_translation(Vec2::splat(pixel), 0.0, corner);
        // Small pictures take several samples to a pixel, so that a lattice does not sparkle.
        let side = (to_cells.matrix2.x_axis.length().round() as u32).max(1);
        let offset = |n: u32| (UVec2::new(n % side, n / side).as_vec2() + 0.5) / side as f32 - 0.5;
        let offsets: Vec<_> = (0..side * side).map(|n| to_cells.transform_vector2(offset(n))).collect();
        let colour = |place: Vec2| {
            let middle = to_cells.transform_point2(place);
            let sum: Vec2 = offsets.iter().map(|&offset| self.sample(middle + offset)).sum();
            let Vec2 { x: light, y: cover } = sum / offsets.len() as f32;
            let rgba = (RESIN * light + BACKDROP * (1.0 - cover)).extend(cover * 255.0 + 0.5);
            rgba.to_array().map(|channel| channel as u8)
        };
        let mut pixels = vec![[0; 4]; size.element_product() as usize];
        pixels.par_chunks_mut(size.x as usize).enumerate().for_each(|(y, row)| {
            row.iter_mut().enumerate().for_each(|(x, pixel)| *pixel = colour(Vec2::new(x as f32, y as f32)));
        });
        pixels
    }

    #[inline]
    fn sample(&self, place: Vec2) -> Vec2 {
        if place.cmplt(Vec2::ZERO).any() || place.cmpge((self.size - 1).as_vec2()).any() {
            return Vec2::ZERO;
        }
        let cell = place.as_uvec2();
        let (at, share) = ((cell.y * self.size.x + cell.x) as usize, place - cell.as_vec2());
        let row = |at: usize| self.cells[at].lerp(self.cells[at + 1], share.x);
        row(at).lerp(row(at + self.size.x as usize), share.y)
    }
}

/// Levels per cell along each axis, from neighbours on the cell's own surface.
fn slopes(levels: &[u16], solid: &[usize], width: usize) -> Vec<Vec2> {
    let level = |at: usize| i32::from(levels[at]);
    let mut slopes = vec![Vec2::ZERO; levels.len()];
    for &at in solid {
        slopes[at] = Vec2::from([1, width].map(|next| {
            let (before, after) = (level(at) - level(at - next), level(at + next) - level(at));
            if (before - after).abs() <= CLIFF / 2 {
                (before + after) as f32 / 2.0
            } else {
                std::cmp::min_by_key(before, after, |slope| slope.abs()) as f32
            }
        }));
    }
    // Averaging hides the steps between levels, but must not cross a crease or an outline.
    let mut smoothed = slopes.clone();
    for next in [1, width, 2, 2 * width] {
        for &at in solid {
            let alike = |other: usize| {
                let same_face = slopes[other].distance_squared(slopes[at]) < CREASE * CREASE;
                if same_face & (levels[other] != 0) { slopes[other] } else { slopes[at] }
            };
            smoothed[at] = (alike(at - next) + slopes[at] + alike(at + next)) / 3.0;
        }
        std::mem::swap(&mut slopes, &mut smoothed);
    }
    slopes
}
