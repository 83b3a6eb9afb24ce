//! The textures and the list of tiles that belong to one size of picture.

use glam::UVec2;
use trabec_shaders::Eye;
use wgpu::TextureFormat::{R32Uint, Rg32Uint, Rgba8Unorm, Rgba32Uint};
use wgpu::{Buffer, TextureView};

use crate::Gpu;
use crate::lists::{CLEARED, HEADER, LISTED};
use crate::rect::Rect;

/// Occlusion and shadow are smooth, so they are found on a grid whose shorter side is no more than this.
const MOST_EXPOSURES: u32 = 800;

pub struct Targets {
    pub size: UVec2,
    pub surfaces: TextureView,
    pub shadow_map: TextureView,
    /// Pixels to a texel of exposure, each way.
    pub pitch: u32,
    /// As found, and once blended.
    pub exposures: [TextureView; 2],
    /// Red and green, and blue and alpha.
    pub average: [TextureView; 2],
    pub picture: TextureView,
    /// The tiles to shade, and a word for every tile that says whether it is among them.
    pub covered: Buffer,
    pub is_covered: Buffer,
    stamp: u32,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        let pitch = size.min_element().div_ceil(MOST_EXPOSURES);
        let shadow_side = (size.y * 3 / 4).clamp(256, 1440).min(gpu.longest_side());
        let tiles = u64::from(Rect::whole(size).tiles().element_product());
        Self {
            size,
            surfaces: gpu.texture("surfaces", size, Rgba32Uint),
            shadow_map: gpu.texture("shadow map", UVec2::splat(shadow_side), Rgba32Uint),
            pitch,
            exposures: [(); 2].map(|()| gpu.texture("exposures", (size + pitch - 1) / pitch, Rg32Uint)),
            average: [(); 2].map(|()| gpu.texture("average", size, R32Uint)),
            picture: gpu.texture("picture", size, Rgba8Unorm),
            covered: gpu.buffer("covered tiles", HEADER + 4 * tiles, LISTED),
            is_covered: gpu.buffer("is covered", 4 * tiles, CLEARED),
            stamp: 0,
        }
    }

    pub fn shadow_size(&self) -> UVec2 {
        UVec2::splat(self.shadow_map.texture().width())
    }

    /// A mark that no texel of the surfaces or of the shadow map has had.
    pub fn next_stamp(&mut self) -> u32 {
        self.stamp += 1;
        self.stamp
    }

    /// Whether a new picture can be drawn and refined on them. A turntable uses up the stamps within an hour.
    pub fn suit(&self, size: UVec2) -> bool {
        self.size == size && self.stamp < Eye::LAST_STAMP / 2
    }
}
