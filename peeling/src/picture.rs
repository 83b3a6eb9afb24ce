//! A finished picture, read back from the GPU.

use std::io::{self, Write};

use glam::UVec2;
use wgpu::BufferUsages;

use crate::{Gpu, RenderError};

/// The rows read at a time: even 16,384 pixels wide, they fit a buffer.
const STRIP: u32 = 2048;

/// As a PNG holds it: sRGB, rows from the top, and alpha not premultiplied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub size: UVec2,
    pub rgba: Vec<u8>,
}

impl Picture {
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgba)?;
        Ok(writer.finish()?)
    }

    /// Reads a texture of premultiplied colours, each pixel through `convert`.
    pub(crate) fn read(
        gpu: &Gpu,
        texture: &wgpu::Texture,
        convert: impl Fn([u8; 4]) -> [u8; 4],
    ) -> Result<Self, RenderError> {
        let size = UVec2::new(texture.width(), texture.height());
        let pitch = (4 * size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
        let buffer = &gpu.buffer("picture", (pitch * size.y.min(STRIP)).into(), usage);
        let mut rgba = Vec::with_capacity(4 * size.element_product() as usize);
        for top in (0..size.y).step_by(STRIP as usize) {
            let rows = STRIP.min(size.y - top);
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch), ..Default::default() };
            let mut commands = gpu.encoder();
            commands.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y: top, z: 0 },
                    ..texture.as_image_copy()
                },
                wgpu::TexelCopyBufferInfo { buffer, layout },
                wgpu::Extent3d { height: rows, ..texture.size() },
            );
            gpu.finish(commands, buffer, |bytes| {
                for row in bytes.chunks(pitch as usize).take(rows as usize) {
                    rgba.extend(
                        row.as_chunks().0[..size.x as usize].iter().flat_map(|&pixel| convert(pixel)),
                    );
                }
            })?;
        }
        Ok(Self { size, rgba })
    }
}

pub(crate) fn straight([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let whole = u32::from(alpha).max(1);
    let [red, green, blue] =
        [red, green, blue].map(|part| ((u32::from(part) * 255 + whole / 2) / whole).min(255) as u8);
    [red, green, blue, alpha]
}
