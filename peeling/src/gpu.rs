//! A device without a window, and the few things that every part of the renderer asks of a device.

use std::sync::mpsc;

use glam::UVec2;
use trabec_shaders::TABLE_WIDTH;
use wgpu::{Buffer, BufferUsages, CommandEncoder, TextureFormat, TextureUsages, TextureView};

use crate::RenderError;

#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Opens the fastest adapter with wgpu's default limits.
    pub fn new() -> Result<Self, RenderError> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor { backends: wgpu::Backends::PRIMARY, ..descriptor }.with_env(),
        );
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|_| RenderError::NoAdapter("none was found".to_owned()))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))
            .map_err(|cause| RenderError::NoAdapter(cause.to_string()))?;
        Ok(Self { device, queue })
    }

    /// The adapter's name and its API, such as "NVIDIA GeForce RTX 4070 (Vulkan)".
    pub fn name(&self) -> String {
        let info = self.device.adapter_info();
        format!("{} ({:?})", info.name, info.backend)
    }

    /// The most bytes that a kernel can see of one buffer.
    pub(crate) fn largest_buffer(&self) -> u64 {
        let limits = self.device.limits();
        limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
    }

    pub(crate) fn buffer(&self, label: &str, size: u64, usage: BufferUsages) -> Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// A texture that one kernel writes and another reads.
    pub(crate) fn texture(&self, label: &str, size: UVec2, format: TextureFormat) -> TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::STORAGE_BINDING
                | TextureUsages::TEXTURE_BINDING
                | TextureUsages::COPY_SRC
                | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    /// A texture with room for this many texels, in rows of [`TABLE_WIDTH`].
    pub(crate) fn blank_table(
        &self,
        what: &'static str,
        count: usize,
        format: TextureFormat,
    ) -> Result<TextureView, RenderError> {
        let most = TABLE_WIDTH as usize * self.device.limits().max_texture_dimension_2d as usize;
        if count > most {
            return Err(RenderError::TooLarge { what, count, most });
        }
        Ok(self.texture(what, UVec2::new(TABLE_WIDTH, (count as u32).div_ceil(TABLE_WIDTH).max(1)), format))
    }

    /// An array as a texture, one item to a texel. `what` names the items to users if there are too many.
    pub(crate) fn table<T: bytemuck::Pod>(
        &self,
        what: &'static str,
        items: &[T],
        format: TextureFormat,
    ) -> Result<TextureView, RenderError> {
        let view = self.blank_table(what, items.len(), format)?;
        let whole_rows = items.len() / TABLE_WIDTH as usize;
        let (rows, rest) = items.split_at(whole_rows * TABLE_WIDTH as usize);
        for (y, texels) in
            [(0, rows), (whole_rows as u32, rest)].into_iter().filter(|(_, texels)| !texels.is_empty())
        {
            let (width, height) =
                (TABLE_WIDTH.min(texels.len() as u32), (texels.len() as u32).div_ceil(TABLE_WIDTH));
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

    pub(crate) fn encoder(&self) -> CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Runs the commands, waits for them, and reads the mappable buffer that they filled.
    pub(crate) fn finish<T>(
        &self,
        commands: CommandEncoder,
        filled: &Buffer,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, RenderError> {
        let submission_index = Some(self.queue.submit([commands.finish()]));
        let (sender, receiver) = mpsc::channel();
        filled.map_async(wgpu::MapMode::Read, .., move |mapped| drop(sender.send(mapped)));
        self.device
            .poll(wgpu::PollType::Wait { submission_index, timeout: None })
            .map_err(RenderError::device)?;
        receiver.recv().map_err(RenderError::device)?.map_err(RenderError::device)?;
        let value = read(&filled.get_mapped_range(..).map_err(RenderError::device)?);
        filled.unmap();
        Ok(value)
    }

    /// Runs `work`, and returns what the device objects to, which would otherwise be a panic.
    pub(crate) fn guarded<T>(&self, work: impl FnOnce() -> Result<T, RenderError>) -> Result<T, RenderError> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes = [Validation, Internal, OutOfMemory].map(|filter| self.device.push_error_scope(filter));
        let result = work();
        let errors: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        errors.first().map_or(result, |error| Err(RenderError::device(error)))
    }
}
