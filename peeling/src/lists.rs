//! The buffers in which one band's pixels list their crossings, and the passes that fill them.

use glam::UVec2;
use trabec_shaders::{Eye, Kernel, Record};
use wgpu::BindingResource::TextureView;
use wgpu::{Buffer, BufferUsages, CommandEncoder, ComputePass};

use crate::Gpu;
use crate::kernels::{Kernels, Threads};
use crate::rect::Rect;
use crate::upload::GpuMesh;

/// The queue and the lists of tiles each start with a dispatch of three words, and one more to report.
pub const HEADER: u64 = 16;
const JOB: u64 = 48;
const WALK: u64 = 20;
pub const LISTED: BufferUsages = BufferUsages::STORAGE
    .union(BufferUsages::INDIRECT)
    .union(BufferUsages::COPY_SRC)
    .union(BufferUsages::COPY_DST);
pub const CLEARED: BufferUsages = BufferUsages::STORAGE.union(BufferUsages::COPY_DST);

/// All that decides what the first pass over a mesh lists.
#[derive(Clone, Copy, PartialEq)]
pub struct Peeled {
    pub eye: Eye,
    pub band: Rect,
    pub batch: u32,
}

pub struct Lists {
    pub tallies: Buffer,
    pub keys: Buffer,
    pub crossed: Buffer,
    pub tiles: Buffer,
    pub holds: Option<Peeled>,
}

impl Lists {
    pub fn new(gpu: &Gpu, pixels: u64, batch: u32) -> Self {
        let slots = 4 * pixels * u64::from(batch);
        Self {
            tallies: gpu.buffer("tallies", 4 * pixels, CLEARED),
            keys: gpu.buffer("keys", slots, BufferUsages::STORAGE),
            crossed: gpu.buffer("crossed", slots, BufferUsages::STORAGE),
            tiles: gpu.buffer("tiles", HEADER + 4 * pixels.div_ceil(64), LISTED),
            holds: None,
        }
    }

    pub fn pixels(&self) -> u64 {
        self.tallies.size() / 4
    }

    pub fn has_room(&self, pixels: u64, batch: u32) -> bool {
        self.pixels() >= pixels && self.keys.size() >= 4 * pixels * u64::from(batch)
    }
}

/// What rays need only when they have more crossings than one batch.
pub struct Later {
    pub tallies: Buffer,
    pub walks: Buffer,
}

impl Later {
    pub const BYTES_PER_PIXEL: u64 = WALK;

    pub fn new(gpu: &Gpu, pixels: u64) -> Self {
        Self {
            tallies: gpu.buffer("later tallies", 4 * pixels, CLEARED),
            walks: gpu.buffer("walks", WALK * pixels, BufferUsages::STORAGE),
        }
    }

    pub fn has_room(&self, pixels: u64) -> bool {
        self.tallies.size() >= 4 * pixels
    }
}

/// Rasterises a mesh in compute shaders: small triangles at once, and large ones through a queue of jobs.
pub struct Rasteriser {
    pub queue: Buffer,
    empty_header: Buffer,
}

/// The buffers that one pass over the triangles reads and writes.
pub struct Sheet<'a> {
    pub mesh: &'a GpuMesh,
    /// Whether the near plane may cut the mesh.
    pub clip: bool,
    pub lists: &'a Lists,
    pub tallies: &'a Buffer,
    pub walks: &'a Buffer,
}

impl Rasteriser {
    pub fn new(gpu: &Gpu) -> Self {
        let empty_header =
            gpu.buffer("empty header", HEADER, BufferUsages::COPY_SRC | BufferUsages::COPY_DST);
        gpu.queue.write_buffer(&empty_header, 0, bytemuck::bytes_of(&[0_u32, 1, 1, 0]));
        let size = (HEADER + JOB * (1 << 17)).min(gpu.largest_buffer());
        Self { queue: gpu.buffer("queue", size, LISTED), empty_header }
    }

    /// How many jobs the queue holds.
    pub fn room(&self) -> u32 {
        ((self.queue.size() - HEADER) / JOB) as u32
    }

    /// Makes room for this many jobs and half as many again, as far as the device allows.
    pub fn enlarge(&mut self, gpu: &Gpu, jobs: u32) {
        let size = (HEADER + JOB * (u64::from(jobs) * 3 / 2)).min(gpu.largest_buffer());
        if size > self.queue.size() {
            self.queue = gpu.buffer("queue", size, LISTED);
        }
    }

    /// Empties the queue, or a list of tiles.
    pub fn empty(&self, commands: &mut CommandEncoder, list: &Buffer) {
        commands.copy_buffer_to_buffer(&self.empty_header, 0, list, 0, HEADER);
    }

    pub fn project(kernels: &mut Kernels, pass: &mut ComputePass, mesh: &GpuMesh) {
        let resources = [(1, TextureView(&mesh.vertices)), (2, TextureView(&mesh.projected))];
        kernels.run(pass, &Kernel::Project, &resources, Threads::Items(mesh.vertex_count));
    }

    /// Records every crossing within the scissor. The queue must be empty.
    pub fn record(&self, kernels: &mut Kernels, pass: &mut ComputePass, record: Record, sheet: &Sheet) {
        let Sheet { mesh, clip, lists, tallies, walks } = *sheet;
        let resources = [
            (1, tallies.as_entire_binding()),
            (2, lists.keys.as_entire_binding()),
            (3, lists.crossed.as_entire_binding()),
            (4, walks.as_entire_binding()),
            (5, self.queue.as_entire_binding()),
            (6, TextureView(&mesh.triangles)),
            (7, TextureView(&mesh.projected)),
        ];
        let triangles = Threads::Items(mesh.triangle_count);
        kernels.run(pass, &Kernel::Triangles(record), &resources, triangles);
        if clip {
            kernels.run(pass, &Kernel::Clip, &resources[4..], triangles);
        }
        kernels.run(pass, &Kernel::Jobs(record), &resources[..5], Threads::Listed(&self.queue));
    }

    pub fn list_tiles(kernels: &mut Kernels, pass: &mut ComputePass, lists: &Lists, tiles: UVec2) {
        let resources = [(1, lists.tallies.as_entire_binding()), (2, lists.tiles.as_entire_binding())];
        kernels.run(pass, &Kernel::Tiles, &resources, Threads::Items(tiles.element_product()));
    }
}
