//! Where pixels and layers lie in model coordinates.
//!
//! Mirroring and portrait screens are part of this map, so no image is ever flipped or turned.

use glam::{DVec2, UVec2};
use trabec_mesh::Bounds;

/// An image's grid of pixels, laid over the model's X and Y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Raster {
    pub width: u32,
    pub height: u32,
    /// The millimetres from one column to the next and from one row to the next, with their signs.
    pub pitch: DVec2,
    /// Columns run along Y and rows along X, as on a portrait screen.
    pub transposed: bool,
    /// The model's X and Y at the centre of the image.
    pub centre: DVec2,
}

impl Raster {
    /// Square pixels seen from above, centred on the model and just larger than it.
    pub fn around(bounds: Bounds, pixel: f64) -> Self {
        // The slack keeps a size that is a whole number of pixels from rounding up on float noise.
        let pixels = (bounds.size().truncate().as_dvec2() / pixel - 1e-3).ceil();
        let UVec2 { x: width, y: height } = (pixels + 2.0).as_uvec2();
        let centre = bounds.centre().truncate().as_dvec2();
        Self { width, height, pitch: DVec2::new(pixel, -pixel), transposed: false, centre }
    }

    /// A pixel's width and height in the image, in millimetres.
    pub fn pixel_size(&self) -> DVec2 {
        self.pitch.abs()
    }

    pub fn pixel_area(&self) -> f64 {
        self.pixel_size().element_product()
    }

    /// The model's X and Y at a place in the image. Pixel (0, 0) has its centre at (0.5, 0.5).
    #[inline]
    pub fn to_model(&self, image: DVec2) -> DVec2 {
        self.centre + self.turned((image - self.middle()) * self.pitch)
    }

    #[inline]
    pub fn to_image(&self, model: DVec2) -> DVec2 {
        self.turned(model - self.centre) / self.pitch + self.middle()
    }

    #[inline]
    fn middle(&self) -> DVec2 {
        UVec2::new(self.width, self.height).as_dvec2() / 2.0
    }

    /// Turns a pair by column and row into a pair by X and Y, or back.
    #[inline]
    pub(crate) fn model_axes<T>(&self, [a, b]: [T; 2]) -> [T; 2] {
        if self.transposed { [b, a] } else { [a, b] }
    }

    #[inline]
    fn turned(&self, offset: DVec2) -> DVec2 {
        self.model_axes(offset.to_array()).into()
    }
}

/// The heights at which a model is cut: the middle of each layer, from its lowest point up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heights {
    /// The model's Z at the bottom of layer 0.
    pub bottom: f64,
    pub thickness: f64,
    pub count: usize,
}

impl Heights {
    /// Every layer whose middle is below the model's top, and at least one.
    pub fn through(bounds: Bounds, thickness: f64) -> Self {
        let count = (f64::from(bounds.size().z) / thickness - 0.5).ceil().max(1.0) as usize;
        Self { bottom: bounds.min.z.into(), thickness, count }
    }

    #[inline]
    pub fn z(&self, layer: usize) -> f64 {
        self.bottom + (layer as f64 + 0.5) * self.thickness
    }

    /// The layer that holds a model Z, or the nearest one.
    pub fn layer_at(&self, z: f64) -> usize {
        (((z - self.bottom) / self.thickness) as usize).min(self.count - 1)
    }
}
