//! Long arrays as textures, row after row, as `tables.wgsl` reads them.

use glam::UVec2;
use wgpu::{TextureFormat, TextureView};

use crate::{Gpu, MAX_SIDE, RenderError};

impl Gpu {
    /// A power of two, so that kernels find a texel without dividing.
    pub(crate) fn table_width(&self) -> u32 {
        1 << self.longest_side().min(MAX_SIDE).ilog2()
    }

    /// `what` names the items to users if there are too many for one table.
    pub(crate) fn check_room(&self, what: &'static str, count: usize) -> Result<(), RenderError> {
        let most = self.table_width() as usize * self.longest_side() as usize;
        if count > most { Err(RenderError::TooLarge { what, count, most }) } else { Ok(()) }
    }

    /// A texture with room for this many texels.
    pub(crate) fn blank_table(
        &self,
        what: &'static str,
        count: usize,
        format: TextureFormat,
    ) -> Result<TextureView, RenderError> {
        let width = self.table_width();
        self.check_room(what, count)?;
        Ok(self.texture(what, UVec2::new(width, (count as u32).div_ceil(width).max(1)), format))
    }

    /// An array as a texture, one item to a texel.
    pub(crate) fn table<T: bytemuck::Pod>(
        &self,
        what: &'static str,
        items: &[T],
        format: TextureFormat,
    ) -> Result<TextureView, RenderError> {
        let view = self.blank_table(what, items.len(), format)?;
        let row = self.table_width();
        let whole_rows = items.len() / row as usize;
        let (rows, rest) = items.split_at(whole_rows * row as usize);
        for (y, texels) in
            [(0, rows), (whole_rows as u32, rest)].into_iter().filter(|(_, texels)| !texels.is_empty())
        {
            let (width, height) = (row.min(texels.len() as u32), (texels.len() as u32).div_ceil(row));
            self.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y, z: 0 },
                    ..view.texture().as_image_copy()
                },
                bytemuck::cast_slice(texels),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(size_of::<T>() as u32 * width),
                    ..Default::default()
                },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
        }
        Ok(view)
    }
}
