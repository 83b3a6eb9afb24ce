//! A device, and the few things that every part of the renderer asks of one.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, mpsc};

use glam::UVec2;
use trabec_shaders::Adapter;
use wgpu::{Buffer, BufferUsages, CommandEncoder, TextureFormat, TextureUsages, TextureView};

use crate::{RenderError, Turns};

/// Set this variable to have a software driver treated as a graphics card, so as to test that code without one.
const AS_CARD: &str = "TRABEC_AS_CARD";

#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Which variant of the shaders it runs.
    pub adapter: Adapter,
    /// For a device that a window draws with too.
    pub turns: Option<Arc<Turns>>,
}

impl Gpu {
    /// Opens the fastest adapter with wgpu's default limits.
    pub fn new() -> Result<Self, RenderError> {
        Self::with_limits(wgpu::Limits::defaults())
    }

    pub fn with_limits(required_limits: wgpu::Limits) -> Result<Self, RenderError> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor { backends: wgpu::Backends::PRIMARY, ..descriptor }.with_env(),
        );
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|_| RenderError::NoAdapter("none was found".to_owned()))?;
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|cause| RenderError::NoAdapter(cause.to_string()))?;
        Ok(Self::on(device, queue))
    }

    /// A window's device, if it is a graphics card that can draw the preview. On a software driver the
    /// window's own frames would queue behind the preview's, and copying the picture across costs less.
    pub fn of_window(device: &wgpu::Device, queue: &wgpu::Queue, turns: Turns) -> Option<Self> {
        let gpu = Self { turns: Some(Arc::new(turns)), ..Self::on(device.clone(), queue.clone()) };
        let is_able = wgpu::Backends::PRIMARY.contains(device.adapter_info().backend.into())
            && wgpu::Limits::defaults().check_limits(&device.limits());
        (is_able && gpu.adapter == Adapter::Hardware).then_some(gpu)
    }

    fn on(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let is_software =
            device.adapter_info().device_type == wgpu::DeviceType::Cpu && std::env::var_os(AS_CARD).is_none();
        let adapter = if is_software { Adapter::Software } else { Adapter::Hardware };
        Self { device, queue, adapter, turns: None }
    }

    /// The adapter's name and its API, such as "NVIDIA GeForce RTX 4070 (Vulkan)".
    pub fn name(&self) -> String {
        let info = self.device.adapter_info();
        format!("{} ({:?})", info.name, info.backend)
    }

    pub(crate) fn longest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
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
                | TextureUsages::RENDER_ATTACHMENT
                | TextureUsages::COPY_SRC
                | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    pub(crate) fn encoder(&self) -> CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    pub(crate) fn submit(&self, commands: CommandEncoder) -> wgpu::SubmissionIndex {
        let commands = commands.finish();
        let submit = || self.queue.submit([commands]);
        match &self.turns {
            Some(turns) => turns.take(submit),
            None => submit(),
        }
    }

    /// Runs the commands, waits for them, and reads the mappable buffer that they filled.
    pub(crate) fn finish<T>(
        &self,
        commands: CommandEncoder,
        filled: &Buffer,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, RenderError> {
        let submission_index = Some(self.submit(commands));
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
        // wgpu panics if the device is lost while it is being waited for, whatever the scopes.
        let outcome = catch_unwind(AssertUnwindSafe(work));
        let has_failed = !matches!(outcome, Ok(Ok(_)));
        let is_lost = has_failed && self.is_lost();
        let errors: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        match (outcome, errors.first()) {
            _ if is_lost => Err(RenderError::Lost),
            (Err(panic), _) => resume_unwind(panic),
            (_, Some(error)) => Err(RenderError::device(error)),
            (Ok(result), None) => result,
        }
    }

    /// A lost device makes no more buffers. Its one callback for that is left for a window to set.
    fn is_lost(&self) -> bool {
        let usage = BufferUsages::MAP_WRITE;
        let probe = wgpu::BufferDescriptor { label: None, size: 4, usage, mapped_at_creation: true };
        self.device.create_buffer(&probe).get_mapped_range_mut(..).is_err()
    }
}
