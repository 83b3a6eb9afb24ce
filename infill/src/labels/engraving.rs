//! A label fitted to the model: one image that holds the letters' field and the surface's height.
//!
//! It removes what lies in a letter and within `depth` of that height. Nothing farther than `depth`
//! from the surface is touched, so a depth short of the wall cannot break through it. A bare
//! lattice has no wall, so there it also adds a plaque: all that lies under the image, to a greater depth.

use glam::{Affine3A, IVec2, Vec2, Vec3, Vec4};
use trabec_mesh::Bounds;

use super::lettering::Lettering;
use super::msdf::{Image, median, places};
use super::plaque::{self, BORDER};
use super::relief::Relief;
use super::sheet::Sheet;
use super::{Label, Side};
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
    text: String,
    /// The height of a capital and the depth, as they are cut.
    pub size: f32,
    pub depth: f32,
    /// How far its plaque reaches below the surface. Zero where it has none.
    pub plaque_depth: f32,
    pub(super) holds_firmly: bool,
    /// The side that was found for it, if it was given no place.
    pub(super) chosen_side: Option<Side>,
    /// Round all that it removes or adds.
    pub bounds: Bounds,
    /// The side of a texel, in millimetres.
    pub texel: f32,
    /// Turns a difference of heights into no more than a distance.
    pub level: f32,
    pub notes: Vec<String>,
    sheet: Sheet,
    image: Image<Vec4>,
}

impl Engraving {
    /// `None` if the surface under the letters has a gap or a step in it.
    pub(super) fn new(
        solid: &Solid,
        label: &Label,
        lettering: &Lettering,
        sheet: Sheet,
        size: f32,
    ) -> Option<Self> {
        let (texel, grid) = (size / lettering.capital, lettering.field.size);
        let relief = Relief::new(&solid.model, sheet, texel, grid);
        let spans = Image { size: grid, texels: relief.spans.texels.iter().copied().collect::<Option<_>>()? };
        let thinnest = spans.texels.iter().map(|span| span.length).fold(f32::INFINITY, f32::min);
        let wall = if solid.infill.wall() > 0.0 { solid.infill.wall() } else { f32::INFINITY };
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
        let (plaque_depth, holds_firmly) =
            if solid.is_bare() { plaque::depth(solid, &relief, depth) } else { (0.0, true) };
        let ends = places(grid).flat_map(|place| {
            [-depth.max(plaque_depth), depth].map(|end| relief.point(place, image.at(place).w + end))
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
            text: text.clone(),
            size,
            depth: depth * TIE_BREAK,
            plaque_depth: plaque_depth * TIE_BREAK,
            holds_firmly,
            chosen_side: None,
            bounds: Bounds::around(ends),
            texel,
            level: (1.0 + 2.0 * (rise / texel).powi(2)).sqrt().recip(),
            notes,
            sheet,
            image,
        })
    }

    /// Where it went, for a user who left that to us.
    pub fn whereabouts(&self) -> Option<String> {
        let Self { text, size, .. } = self;
        self.chosen_side
            .map(|side| format!("The label {text:?} is on the {side}, with capitals {size:.1} mm high."))
    }

    /// The image's columns and rows, and its texels: three distances in texels, and the surface's height.
    pub fn image(&self) -> (IVec2, &[Vec4]) {
        (self.image.size, &self.image.texels)
    }

    /// From model coordinates to the plane that touches the text's middle, and the text's curvature.
    pub fn frame(&self) -> (Affine3A, f32) {
        (self.sheet.to_tangent(), self.sheet.bend)
    }

    /// The signed distances to the letters' sides and to their floor, or a little less.
    /// A point is removed where both are negative.
    #[inline]
    pub fn distances(&self, point: Vec3) -> Vec2 {
        let at = self.sheet.flatten(point);
        let (outside, texel) = self.under(at);
        let to_sides = median(texel.truncate());
        let to_sides = if outside > 0.0 { to_sides.max(outside) } else { to_sides };
        Vec2::new(
            self.straight(to_sides * self.texel, at),
            ((at.z - texel.w).abs() - self.depth) * self.level,
        )
    }

    pub fn has_plaque(&self) -> bool {
        self.plaque_depth > 0.0
    }

    /// The signed distance to the plaque, or a little less. What lies in both it and the model is solid.
    #[inline]
    pub fn plaque(&self, point: Vec3) -> f32 {
        let (at, radius) = (self.sheet.flatten(point), self.plaque_radius());
        let past = at.truncate().abs() - (self.middle() * self.texel - radius);
        let to_rim = past.max(Vec2::ZERO).length() + past.max_element().min(0.0) - radius;
        let height = at.z - self.under(at).1.w;
        self.straight(to_rim, at).max((height - self.depth).max(-height - self.plaque_depth) * self.level)
    }

    /// Of the plaque's corners.
    pub fn plaque_radius(&self) -> f32 {
        BORDER * self.size
    }

    /// Whether a point is within about `margin` of the patch of surface that the text covers.
    pub fn is_near(&self, point: Vec3, margin: f32) -> bool {
        let at = self.sheet.flatten(point);
        let (outside, texel) = self.under(at);
        outside * self.texel <= margin && (at.z - texel.w).abs() < margin + self.depth
    }

    pub(super) fn outward(&self) -> Vec3 {
        self.sheet.axes.z_axis
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let on_surface = |place: IVec2| {
            let across = (place.as_vec2() - self.middle()) * self.texel;
            self.sheet.to_model(across.extend(self.image.at(place).w))
        };
        places(self.image.size / 4).any(|place| other.is_near(on_surface(4 * place), 0.0))
    }

    #[inline]
    fn middle(&self) -> Vec2 {
        (self.image.size - 1).as_vec2() / 2.0
    }

    /// How many texels a point of the sheet lies beside the image, and the nearest texel.
    #[inline]
    fn under(&self, at: Vec3) -> (f32, Vec4) {
        let place = at.truncate() / self.texel + self.middle();
        let within = place.clamp(Vec2::ZERO, 2.0 * self.middle());
        (within.distance(place), self.image.sample(within))
    }

    /// A distance along a bent sheet, less what a short cut or a place nearer to the axis would save.
    #[inline]
    fn straight(&self, along: f32, at: Vec3) -> f32 {
        let bend = self.sheet.bend;
        along * (1.0 + bend * at.z).min(1.0) / (along * bend).max(1.0)
    }
}
