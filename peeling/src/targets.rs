//! The textures of one size of picture, and the way from the last of them back to the host.

use std::sync::OnceLock;

use glam::UVec2;
use wgpu::BindingResource::{self, TextureView as Texture};
use wgpu::{Buffer, BufferUsages, TextureFormat, TextureView};

use crate::rect::Rect;
use crate::upload::GpuMesh;
use crate::{Gpu, RenderError};

/// The rows read back at a time: even 16,384 pixels wide, they fit a buffer.
const STRIP: u32 = 2048;

pub struct Targets {
    pub size: UVec2,
    pub surfaces: TextureView,
    pub shadow_map: TextureView,
    /// Outside this the picture is blank.
    pub painted: Rect,
    /// Each refining frame reads one and writes the other.
    averages: [TextureView; 2],
    picture: TextureView,
    strip: OnceLock<Buffer>,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        Self {
            size,
            surfaces: gpu.texture("surfaces", size, TextureFormat::Rgba32Uint),
            shadow_map: gpu.texture("shadow map", Self::shadow_size(size), TextureFormat::Rgba32Uint),
            painted: Rect::EMPTY,
            averages: [(); 2].map(|()| gpu.texture("average", size, TextureFormat::Rgba16Float)),
            picture: gpu.texture("picture", size, TextureFormat::Rgba8Unorm),
            strip: OnceLock::new(),
        }
    }

    pub fn shadow_size(size: UVec2) -> UVec2 {
        UVec2::splat(size.y.clamp(256, 1440))
    }

    /// What the shading of frame `sample` reads and writes.
    pub fn resources<'a>(&'a self, mesh: &'a GpuMesh, sample: u32) -> [(u32, BindingResource<'a>); 8] {
        [
            (1, Texture(&self.surfaces)),
            (2, Texture(&self.picture)),
            (3, Texture(&mesh.vertices)),
            (4, Texture(&mesh.triangles)),
            (5, Texture(&mesh.normals)),
            (6, Texture(&self.shadow_map)),
            (7, Texture(&self.averages[sample as usize % 2])),
            (8, Texture(&self.averages[(sample as usize + 1) % 2])),
        ]
    }

    /// The picture's premultiplied bytes. Only what was painted crosses the bus.
    pub fn read(&self, gpu: &Gpu) -> Result<Vec<u8>, RenderError> {
        let pitch_for = |width: u32| (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
        let room = pitch_for(self.size.x) * self.size.y.min(STRIP);
        let buffer = self.strip.get_or_init(|| gpu.buffer("strip", room.into(), usage));
        let line = 4 * self.size.x as usize;
        let mut rgba = vec![0; line * self.size.y as usize];
        if self.painted.is_empty() {
            return Ok(rgba);
        }
        let (Rect { low, high }, width) = (self.painted, self.painted.size().x);
        for top in (low.y..high.y).step_by(STRIP as usize) {
            let height = STRIP.min(high.y - top);
            let origin = wgpu::Origin3d { x: low.x, y: top, z: 0 };
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch_for(width)), ..Default::default() };
            let mut commands = gpu.encoder();
            commands.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo { origin, ..self.picture.texture().as_image_copy() },
                wgpu::TexelCopyBufferInfo { buffer, layout },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
            gpu.finish(commands, buffer, |bytes| {
                let rows = rgba.chunks_mut(line).skip(top as usize).take(height as usize);
                let length = 4 * width as usize;
                for (row, read) in rows.zip(bytes.chunks(pitch_for(width) as usize)) {
                    row[4 * low.x as usize..][..length].copy_from_slice(&read[..length]);
                }
            })?;
        }
        Ok(rgba)
    }
}
