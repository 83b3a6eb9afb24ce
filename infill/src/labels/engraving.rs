//! A label fitted to the model: one image that holds the letters' field and the surface's height.
//!
//! It removes what lies in a letter and within `depth` of that height. Nothing farther than `depth`
//! from the surface is touched, so a depth short of the wall cannot break through it.

use glam::{Affine3A, IVec2, Vec2, Vec3, Vec4};
use trabec_mesh::Bounds;

use super::Label;
use super::lettering::Lettering;
use super::msdf::{Image, median, places};
use super::relief::{Plane, Relief};
use crate::Solid;

/// The slope, about 63°, beyond which letters would be stretched out of shape.
pub const STEEPEST: f32 = 2.0;
/// The most that a label takes of the wall, and of the model's thickness, which two may share.
const OF_WALL: f32 = 1.0 / 2.0;
const OF_THICKNESS: f32 = 1.0 / 3.0;
/// A flat floor often lies exactly on a layer. This settles the tie, as solid.
const TIE_BREAK: f32 = 0.999;
/// Smaller capitals have strokes under 0.3 mm wide.
pub const LEAST_LEGIBLE: f32 = 2.5;

#[derive(Clone, Debug)]
pub struct Engraving {
    /// Its index in [`crate::Part::labels`].
    pub label: usize,
    /// The height of a capital and the depth, as they are cut.
    pub size: f32,
    pub depth: f32,
    /// Round all that it removes.
    pub bounds: Bounds,
    /// From model coordinates to a column, a row, and a height in millimetres.
    pub to_image: Affine3A,
    /// The side of a texel, in millimetres.
    pub texel: f32,
    /// Turns a difference of heights into no more than a distance.
    pub level: f32,
    pub notes: Vec<String>,
    image: Image<Vec4>,
}

impl Engraving {
    /// `None` if the surface under the letters has a gap or a step in it.
    pub(super) fn new(
        solid: &Solid,
        label: &Label,
        lettering: &Lettering,
        plane: Plane,
        size: f32,
    ) -> Option<Self> {
        let (texel, grid) = (size / lettering.capital, lettering.field.size);
        let relief = Relief::new(&solid.model, plane, texel, grid);
        let spans = Image { size: grid, texels: relief.spans.texels.iter().copied().collect::<Option<_>>()? };
        let thinnest = spans.texels.iter().map(|span| span.length).fold(f32::INFINITY, f32::min);
        let wall = if solid.infill.is_solid() { f32::INFINITY } else { solid.infill.wall() };
        let depth = label.depth.min(OF_WALL * wall).min(OF_THICKNESS * thinnest);
        let rise = places(grid).map(|place| relief.rise(place)).fold(0.0, f32::max);
        if rise > STEEPEST * texel + depth / 2.0 {
            return None;
        }

        let height = |place: IVec2| spans.at(place).height;
        let image = Image::from_fn(grid, |place| {
            // Interpolation cuts under a ridge by as much as this, which would deepen the letters.
            let inner = place.clamp(IVec2::ONE, grid - 2);
            let ridge =
                |step: IVec2| (height(inner) - height(inner - step).midpoint(height(inner + step))).max(0.0);
            lettering.field.at(place).extend(height(place) + ridge(IVec2::X) + ridge(IVec2::Y))
        });
        let to_model = relief.to_grid.inverse();
        let ends = places(grid).flat_map(|place| {
            [-depth, depth]
                .map(|end| to_model.transform_point3(place.as_vec2().extend(image.at(place).w + end)))
        });

        let (text, mut notes) = (&label.text, Vec::new());
        if depth < label.depth {
            let thin = if depth == OF_WALL * wall { "wall" } else { "model" };
            notes.push(format!(
                "The label {text:?} is only {depth:.2} mm deep, so as not to break through the {thin}."
            ));
        }
        if size < LEAST_LEGIBLE {
            notes.push(format!(
                "The label {text:?} is {size} mm high. Under {LEAST_LEGIBLE} mm, its strokes may fill with resin."
            ));
        }
        Some(Self {
            label: 0,
            size,
            depth: depth * TIE_BREAK,
            bounds: Bounds::around(ends),
            to_image: relief.to_grid,
            texel,
            level: (1.0 + 2.0 * (rise / texel).powi(2)).sqrt().recip(),
            notes,
            image,
        })
    }

    /// The image's columns and rows, and its texels: three distances in texels, and the surface's height.
    pub fn image(&self) -> (IVec2, &[Vec4]) {
        (self.image.size, &self.image.texels)
    }

    /// The signed distances to the letters' sides and to their floor, or a little less.
    /// A point is removed where both are negative.
    #[inline]
    pub fn distances(&self, point: Vec3) -> Vec2 {
        let (outside, texel, height) = self.over(point);
        let to_sides = median(texel.truncate());
        let to_sides = if outside > 0.0 { to_sides.max(outside) } else { to_sides };
        Vec2::new(to_sides * self.texel, (height.abs() - self.depth) * self.level)
    }

    /// Whether a point is within about `margin` of the patch of surface that the text covers.
    pub fn is_near(&self, point: Vec3, margin: f32) -> bool {
        let (outside, _, height) = self.over(point);
        outside * self.texel < margin && height.abs() < margin + self.depth
    }

    /// How many texels a point lies beside the image, the nearest texel, and its height above the surface.
    #[inline]
    fn over(&self, point: Vec3) -> (f32, Vec4, f32) {
        let at = self.to_image.transform_point3(point);
        let within = at.truncate().clamp(Vec2::ZERO, (self.image.size - 1).as_vec2());
        let texel = self.image.sample(within);
        (within.distance(at.truncate()), texel, at.z - texel.w)
    }
}
