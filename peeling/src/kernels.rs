//! Compiles each kernel when it is first needed, and records its dispatches.

use std::collections::HashMap;

use glam::UVec2;
use trabec_shaders::{Kernel, Target, Uniforms};
use wgpu::{BindingResource, Buffer, BufferUsages, ComputePass, ComputePipeline};

use crate::Gpu;

/// Typed formulas make new kernels without end, so past this many the marching ones are dropped.
const MOST_KEPT: usize = 128;

/// The threads in each workgroup of a kernel that runs over a list.
const GROUP: u32 = 64;

/// How many threads run.
#[derive(Clone, Copy)]
pub enum Threads<'a> {
    Items(u32),
    /// Workgroups across and down.
    Groups(UVec2),
    /// As many workgroups as an earlier kernel wrote at the start of this buffer.
    Listed(&'a Buffer),
}

pub struct Kernels {
    gpu: Gpu,
    target: Target,
    uniforms: Buffer,
    pipelines: HashMap<Kernel, ComputePipeline>,
    /// How many have been compiled in all.
    pub compiled: u32,
}

impl Kernels {
    pub fn new(gpu: &Gpu) -> Self {
        let uniforms = gpu.buffer(
            "uniforms",
            size_of::<Uniforms>() as u64,
            BufferUsages::STORAGE | BufferUsages::UNIFORM | BufferUsages::COPY_DST,
        );
        let target = Target { adapter: gpu.adapter, table_width: gpu.table_width() };
        Self { gpu: gpu.clone(), target, uniforms, pipelines: HashMap::new(), compiled: 0 }
    }

    /// Sets the uniforms for all of the next submission.
    pub fn tell(&self, uniforms: &Uniforms) {
        self.gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(uniforms));
    }

    /// Records a dispatch. `resources` are numbered as in the kernel's WGSL, where 0 is the uniforms.
    pub fn run(
        &mut self,
        pass: &mut ComputePass,
        kernel: &Kernel,
        resources: &[(u32, BindingResource)],
        threads: Threads,
    ) {
        let pipeline = self.pipeline(kernel);
        let entries: Vec<_> = [(0, self.uniforms.as_entire_binding())]
            .iter()
            .chain(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding: *binding, resource: resource.clone() })
            .collect();
        let layout = &pipeline.get_bind_group_layout(0);
        let group = wgpu::BindGroupDescriptor { label: Some(kernel.name()), layout, entries: &entries };
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &self.gpu.device.create_bind_group(&group), &[]);
        match threads {
            Threads::Items(items) => {
                let groups = items.div_ceil(GROUP).max(1);
                let rows = groups.div_ceil(u16::MAX.into());
                pass.dispatch_workgroups(groups.div_ceil(rows), rows, 1);
            }
            Threads::Groups(groups) => pass.dispatch_workgroups(groups.x, groups.y, 1),
            Threads::Listed(list) => pass.dispatch_workgroups_indirect(list, 0),
        }
    }

    fn pipeline(&mut self, kernel: &Kernel) -> ComputePipeline {
        if let Some(pipeline) = self.pipelines.get(kernel) {
            return pipeline.clone();
        }
        if self.pipelines.len() >= MOST_KEPT {
            self.pipelines.retain(|kept, _| !matches!(kept, Kernel::March { .. }));
        }
        let label = Some(kernel.name());
        let source = wgpu::ShaderSource::Wgsl(kernel.wgsl(self.target).into());
        let pipeline = self.gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label,
            layout: None,
            module: &self.gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        self.compiled += 1;
        self.pipelines.insert(kernel.clone(), pipeline.clone());
        pipeline
    }
}
