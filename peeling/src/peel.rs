//! Depth peeling in batches: finds what every ray of a picture meets, however deep.
//!
//! One pass lists all the crossings of each pixel that has no more than a batch, and marches its ray.
//! Deeper rays then take the next batch in order, round after round, until each has met something
//! or run out. A picture whose lists would not fit a buffer is done in bands.

use glam::UVec2;
use trabec_shaders::{Band, Eye, Kernel, Record, Uniforms};
use wgpu::{BindingResource, Buffer, BufferUsages, CommandEncoder, ComputePass};

use crate::kernels::{Kernels, Threads};
use crate::lists::{HEADER, Later, Lists, Peeled, Rasteriser, Sheet};
use crate::rays::{Cover, Rays};
use crate::rect::Rect;
use crate::{Gpu, RenderError};

/// The bands whose lists are kept for reuse: two cover the model in a 4K window.
const KEPT_BANDS: usize = 2;

#[derive(Default)]
pub struct Traced {
    /// The most crossings on any ray.
    pub layers: u32,
    /// Passes over the triangles.
    pub passes: u32,
    /// Whether the work that was to follow ran after the last ray.
    pub followed: bool,
}

/// Work to follow the rays in the same submission, which saves a round trip if no ray needs more.
pub type Follow<'a> = &'a dyn Fn(&mut Kernels, &mut CommandEncoder);

/// What the GPU tells of a round.
struct Report {
    jobs: u32,
    layers: u32,
    unfinished: Rect,
}

pub struct Peeler {
    gpu: Gpu,
    rasteriser: Rasteriser,
    lists: [Lists; KEPT_BANDS],
    later: Later,
    unfinished: Buffer,
    report: Buffer,
}

impl Peeler {
    pub fn new(gpu: &Gpu) -> Self {
        let copied = BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        Self {
            gpu: gpu.clone(),
            rasteriser: Rasteriser::new(gpu),
            lists: std::array::from_fn(|_| Lists::new(gpu, 0, 0)),
            later: Later::new(gpu, 1),
            unfinished: gpu.buffer("unfinished", HEADER, BufferUsages::STORAGE | copied),
            report: gpu.buffer("report", 3 * HEADER, BufferUsages::MAP_READ | BufferUsages::COPY_DST),
        }
    }

    /// Call when the mesh changes.
    pub fn forget(&mut self) {
        self.lists.iter_mut().for_each(|lists| lists.holds = None);
    }

    pub fn trace(
        &mut self,
        kernels: &mut Kernels,
        rays: &Rays,
        follow: Option<Follow>,
    ) -> Result<Traced, RenderError> {
        let batch = rays.uniforms.band.batch;
        let per_pixel = Later::BYTES_PER_PIXEL.max(4 * u64::from(batch));
        // One dispatch covers at most 65,535 tiles.
        let most_pixels = (self.gpu.largest_buffer() / per_pixel).min(64 * u64::from(u16::MAX));
        let row = Rect { high: rays.area.high.with_y(rays.area.low.y + 1), ..rays.area }.tiled_pixels();
        if u64::from(row) > most_pixels {
            let most = most_pixels as u32 / 64 * 8;
            let [width, height] = rays.uniforms.look.size;
            return Err(RenderError::Size { width, height, most });
        }
        if let Some(Cover { list, marks, afresh: true }) = rays.cover {
            let mut commands = self.gpu.encoder();
            commands.clear_buffer(marks, 0, None);
            self.rasteriser.empty(&mut commands, list);
            self.gpu.submit(commands);
        }
        let mut waiting = rays.area.bands(most_pixels as u32);
        let mut traced = Traced::default();
        let mut done = 0;
        while let Some(band) = waiting.pop() {
            let (kept, pixels) = (done % KEPT_BANDS, u64::from(band.tiled_pixels()));
            if !self.lists[kept].has_room(pixels, batch) {
                // Growing by half at least, a zoom does not allocate on every frame.
                let room = (self.lists[kept].pixels() * 3 / 2).min(most_pixels).max(pixels);
                self.lists[kept] = Lists::new(&self.gpu, room, batch);
            }
            let follow = follow.filter(|_| waiting.is_empty());
            let mut report = self.first_round(kernels, rays, band, kept, follow, &mut traced.passes)?;
            if report.jobs > self.rasteriser.room() {
                self.lists[kept].holds = None;
                waiting.extend(self.make_room(report.jobs, band)?);
                continue;
            }
            traced.layers = traced.layers.max(report.layers);
            traced.followed = follow.is_some() && report.unfinished.is_empty();
            let mut round = 0;
            while !report.unfinished.is_empty() {
                round += 1;
                report = self.later_round(kernels, rays, band, kept, round, report.unfinished)?;
                traced.passes += 2;
            }
            done += 1;
        }
        Ok(traced)
    }

    /// Runs other work alone, and waits for it.
    pub fn run(&self, kernels: &mut Kernels, work: Follow) -> Result<(), RenderError> {
        let mut commands = self.gpu.encoder();
        work(kernels, &mut commands);
        self.gpu.finish(commands, &self.report, |_| ())
    }

    /// Enlarges the queue, and returns the band, in halves if its jobs would still not fit.
    fn make_room(&mut self, jobs: u32, band: Rect) -> Result<Vec<Rect>, RenderError> {
        self.rasteriser.enlarge(&self.gpu, jobs);
        if jobs <= self.rasteriser.room() {
            return Ok(vec![band]);
        }
        if band.tiles().y == 1 {
            let (count, most) = (jobs as usize, self.rasteriser.room() as usize);
            return Err(RenderError::TooLarge { what: "pieces of triangle in one row", count, most });
        }
        Ok(band.bands(band.tiled_pixels() / 2))
    }

    fn first_round(
        &mut self,
        kernels: &mut Kernels,
        rays: &Rays,
        band: Rect,
        kept: usize,
        follow: Option<Follow>,
        passes: &mut u32,
    ) -> Result<Report, RenderError> {
        let eye = Eye { stamp: 0, stride: 0.0, ..rays.uniforms.eye };
        let wanted = Some(Peeled { eye, band, batch: rays.uniforms.band.batch });
        let is_stale = self.lists[kept].holds.take() != wanted;
        let lists = &self.lists[kept];
        let sheet = Sheet {
            mesh: rays.mesh,
            clip: rays.clip,
            lists,
            tallies: &lists.tallies,
            walks: &self.later.walks,
        };
        let mut commands = self.begin(kernels, rays, band, 0, band);
        if is_stale {
            commands.clear_buffer(&lists.tallies, 0, Some(4 * u64::from(band.tiled_pixels())));
            self.rasteriser.empty(&mut commands, &lists.tiles);
        }
        let mut pass = commands.begin_compute_pass(&Default::default());
        if is_stale {
            Rasteriser::project(kernels, &mut pass, rays.mesh);
            self.rasteriser.record(kernels, &mut pass, Record::Gather, &sheet);
            Rasteriser::list_tiles(kernels, &mut pass, lists, band.tiles());
            *passes += 1;
        }
        self.walk(kernels, &mut pass, rays, &rays.walker.kernels[0], &sheet);
        if let Some(Cover { list, marks, .. }) = rays.cover {
            let resources =
                [(1, &lists.tiles), (2, marks), (3, list)].map(|(at, it)| (at, it.as_entire_binding()));
            kernels.run(
                &mut pass,
                &Kernel::Cover,
                &resources,
                Threads::Items(band.tiles().element_product()),
            );
        }
        drop(pass);
        if let Some(follow) = follow {
            follow(kernels, &mut commands);
        }
        let report = self.end(commands, lists)?;
        self.lists[kept].holds = wanted;
        Ok(report)
    }

    fn later_round(
        &mut self,
        kernels: &mut Kernels,
        rays: &Rays,
        band: Rect,
        kept: usize,
        round: u32,
        scissor: Rect,
    ) -> Result<Report, RenderError> {
        let lists = &self.lists[kept];
        let pixels = u64::from(band.tiled_pixels());
        if !self.later.has_room(pixels) {
            self.later = Later::new(
                &self.gpu,
                (pixels * 3 / 2).min(self.gpu.largest_buffer() / Later::BYTES_PER_PIXEL),
            );
        }
        let Later { tallies, walks } = &self.later;
        let sheet = Sheet { mesh: rays.mesh, clip: rays.clip, lists, tallies, walks };
        let mut commands = self.begin(kernels, rays, band, round, scissor);
        commands.clear_buffer(tallies, 0, Some(4 * pixels));

        let mut pass = commands.begin_compute_pass(&Default::default());
        let resources = [
            (1, lists.tiles.as_entire_binding()),
            (2, lists.tallies.as_entire_binding()),
            (3, lists.keys.as_entire_binding()),
            (4, walks.as_entire_binding()),
        ];
        kernels.run(&mut pass, &Kernel::Rewind, &resources, Threads::Listed(&lists.tiles));
        self.rasteriser.record(kernels, &mut pass, Record::Select, &sheet);
        drop(pass);

        self.rasteriser.empty(&mut commands, &self.rasteriser.queue);
        let mut pass = commands.begin_compute_pass(&Default::default());
        self.rasteriser.record(kernels, &mut pass, Record::Collect, &sheet);
        self.walk(kernels, &mut pass, rays, &rays.walker.kernels[1], &sheet);
        drop(pass);
        self.end(commands, lists)
    }

    fn begin(&self, kernels: &Kernels, rays: &Rays, band: Rect, round: u32, scissor: Rect) -> CommandEncoder {
        let band = Band {
            scissor: scissor.sides(),
            corner: band.low.as_ivec2().into(),
            tiles_across: band.tiles().x,
            pixels: band.tiled_pixels(),
            round,
            vertices: rays.mesh.vertex_count,
            triangles: rays.mesh.triangle_count,
            ..rays.uniforms.band
        };
        kernels.tell(&Uniforms { band, ..rays.uniforms });
        let mut commands = self.gpu.encoder();
        commands.clear_buffer(&self.unfinished, 0, None);
        self.rasteriser.empty(&mut commands, &self.rasteriser.queue);
        commands
    }

    fn walk(
        &self,
        kernels: &mut Kernels,
        pass: &mut ComputePass,
        rays: &Rays,
        kernel: &Kernel,
        sheet: &Sheet,
    ) {
        let mut resources = vec![
            (1, sheet.lists.tiles.as_entire_binding()),
            (2, sheet.tallies.as_entire_binding()),
            (3, sheet.lists.keys.as_entire_binding()),
            (4, sheet.lists.crossed.as_entire_binding()),
            (5, sheet.walks.as_entire_binding()),
            (6, self.unfinished.as_entire_binding()),
            (7, BindingResource::TextureView(rays.surfaces)),
        ];
        resources.extend_from_slice(&rays.walker.resources);
        kernels.run(pass, kernel, &resources, Threads::Listed(&sheet.lists.tiles));
    }

    fn end(&self, mut commands: CommandEncoder, lists: &Lists) -> Result<Report, RenderError> {
        for (place, header) in (0..).zip([&self.rasteriser.queue, &lists.tiles, &self.unfinished]) {
            commands.copy_buffer_to_buffer(header, 0, &self.report, place * HEADER, HEADER);
        }
        self.gpu.finish(commands, &self.report, |bytes| {
            let [[.., jobs], [.., layers], [left, top, right, bottom]]: [[u32; 4]; 3] =
                bytemuck::pod_read_unaligned(bytes);
            Report {
                jobs,
                layers,
                unfinished: Rect { low: UVec2::new(!left, !top), high: UVec2::new(right, bottom) },
            }
        })
    }
}
