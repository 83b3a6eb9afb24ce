//! Rectangles of pixels, and their division into tiles and bands.

use glam::{IVec2, UVec2};

/// The side of the tiles in which rays are marched.
const TILE: u32 = 8;

/// From `low` up to, but without, `high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub low: UVec2,
    pub high: UVec2,
}

impl Rect {
    pub fn whole(size: UVec2) -> Self {
        Self { low: UVec2::ZERO, high: size }
    }

    pub fn size(self) -> UVec2 {
        self.high.saturating_sub(self.low)
    }

    pub fn is_empty(self) -> bool {
        self.size().min_element() == 0
    }

    /// Grown up and to the left, so that its tiles are among those of the whole picture.
    pub fn on_tiles(self) -> Self {
        Self { low: self.low / TILE * TILE, ..self }
    }

    /// The texels that cover it, on a grid of every `pitch`th pixel.
    pub fn coarsened(self, pitch: u32) -> Self {
        Self { low: self.low / pitch, high: (self.high + pitch - 1) / pitch }
    }

    /// Left, top, right and bottom.
    pub fn sides(self) -> [i32; 4] {
        let (IVec2 { x: left, y: top }, IVec2 { x: right, y: bottom }) =
            (self.low.as_ivec2(), self.high.as_ivec2());
        [left, top, right, bottom]
    }

    pub fn tiles(self) -> UVec2 {
        self.size().map(|side| side.div_ceil(TILE))
    }

    /// The pixels in the tiles that cover it.
    pub fn tiled_pixels(self) -> u32 {
        self.tiles().element_product() * TILE * TILE
    }

    /// Splits it from the top into bands of whole tiles, each within `pixels` if one row of tiles is.
    pub fn bands(self, pixels: u32) -> Vec<Self> {
        if self.is_empty() {
            return Vec::new();
        }
        let rows = (pixels / (self.tiles().x * TILE * TILE)).max(1) * TILE;
        let band =
            |top| Self { low: self.low.with_y(top), high: self.high.with_y(self.high.y.min(top + rows)) };
        (self.low.y..self.high.y).step_by(rows as usize).map(band).collect()
    }
}
