//! The two ways out for a finished picture: to another texture, and to the host.

use glam::UVec2;
use wgpu::{BufferUsages, Texture, TextureView};

use crate::{Gpu, RenderError};

/// The most bytes read back at a time.
const STRIP: u64 = 16 << 20;

pub fn copy(gpu: &Gpu, picture: &Texture) -> TextureView {
    let copy = gpu.texture("shown", UVec2::new(picture.width(), picture.height()), picture.format());
    let mut commands = gpu.encoder();
    commands.copy_texture_to_texture(picture.as_image_copy(), copy.texture().as_image_copy(), picture.size());
    gpu.submit(commands);
    copy
}

pub fn bytes(gpu: &Gpu, picture: &Texture) -> Result<Vec<u8>, RenderError> {
    let (width, line) = (picture.width(), 4 * picture.width());
    let pitch = line.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let rows = (STRIP.min(gpu.largest_buffer()) as u32 / pitch).clamp(1, picture.height());
    let buffer = &gpu.buffer("strip", (pitch * rows).into(), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
    let mut rgba = Vec::with_capacity(line as usize * picture.height() as usize);
    for top in (0..picture.height()).step_by(rows as usize) {
        let (origin, height) = (wgpu::Origin3d { x: 0, y: top, z: 0 }, rows.min(picture.height() - top));
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch), ..Default::default() };
        let mut commands = gpu.encoder();
        commands.copy_texture_to_buffer(
            wgpu::TexelCopyTextureInfo { origin, ..picture.as_image_copy() },
            wgpu::TexelCopyBufferInfo { buffer, layout },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
        gpu.finish(commands, buffer, |bytes| {
            let rows = bytes.chunks(pitch as usize).take(height as usize);
            rows.for_each(|row| rgba.extend_from_slice(&row[..line as usize]));
        })?;
    }
    Ok(rgba)
}
