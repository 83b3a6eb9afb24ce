//! A part's arrays on the GPU. Each is sent again only when its `Arc` is another one.

use std::sync::Arc;

use bytemuck::Zeroable;
use glam::{Mat4, UVec3, Vec4};
use rayon::prelude::*;
use trabec_infill::{Corrections, Engraving, Solid};
use trabec_mesh::{DepthField, Model};
use trabec_shaders::{Depth, Hole, Patches};
use wgpu::TextureFormat::{R32Float, R32Uint, Rgba32Float, Rgba32Uint};
use wgpu::{BindingResource, Buffer, BufferUsages, TextureView};

use crate::camera::bounding_radius;
use crate::normals::corner_normals;
use crate::{Gpu, RenderError};

pub struct GpuMesh {
    pub vertices: TextureView,
    pub triangles: TextureView,
    pub normals: TextureView,
    /// Room for the vertices as the eye sees them.
    pub projected: TextureView,
    pub vertex_count: u32,
    pub triangle_count: u32,
    pub radius: f32,
}

impl GpuMesh {
    fn new(gpu: &Gpu, model: &Model) -> Result<Self, RenderError> {
        let mesh = &model.mesh;
        gpu.check_room("triangles", mesh.triangles.len())?;
        let triangles = mesh.triangles.par_iter().map(|&corners| UVec3::from(corners).extend(0));
        let vertices = mesh.vertices.par_iter().map(|vertex| vertex.extend(0.0));
        // Each array is dropped before the next is made.
        let triangles = gpu.table("triangles", &triangles.collect::<Vec<_>>(), Rgba32Uint)?;
        let vertices = gpu.table("vertices", &vertices.collect::<Vec<_>>(), Rgba32Float)?;
        Ok(Self {
            triangles,
            vertices,
            normals: gpu.table("triangles", &corner_normals(mesh), Rgba32Uint)?,
            projected: gpu.blank_table("vertices", mesh.vertices.len(), Rgba32Float)?,
            vertex_count: mesh.vertices.len() as u32,
            triangle_count: mesh.triangles.len() as u32,
            radius: bounding_radius(model),
        })
    }
}

pub struct GpuDepth {
    pub grid: Depth,
    values: TextureView,
    links: TextureView,
}

impl GpuDepth {
    fn new(gpu: &Gpu, field: Option<&DepthField>) -> Result<Self, RenderError> {
        let (values, links) = field.map(|field| (field.values(), field.links())).unwrap_or_default();
        let grid = field.map(DepthField::grid).map(|grid| Depth {
            origin: grid.origin.into(),
            per_millimetre: grid.spacing.recip(),
            cells: grid.cells.into(),
            links: links.len() as u32,
        });
        Ok(Self {
            grid: grid.unwrap_or(Depth::zeroed()),
            values: gpu.table("samples of the wall", values, R32Float)?,
            links: gpu.table("samples of the wall", links, R32Uint)?,
        })
    }
}

pub struct GpuCorrections {
    pub grid: Patches,
    holes: Buffer,
    patches: TextureView,
}

impl GpuCorrections {
    fn new(gpu: &Gpu, corrections: &Corrections) -> Result<Self, RenderError> {
        let hole = |hole: &trabec_infill::Hole| {
            let (axis, reach) = (hole.inner - hole.outer).normalize_and_length();
            Hole { outer: hole.outer.into(), radius: hole.radius, axis: axis.into(), reach }
        };
        // A binding cannot be empty, so one blank hole follows those that are counted.
        let holes: Vec<_> = corrections.holes.iter().map(hole).chain([Hole::zeroed()]).collect();
        let bytes: &[u8] = bytemuck::cast_slice(&holes);
        let holes = gpu.buffer("holes", bytes.len() as u64, BufferUsages::STORAGE | BufferUsages::COPY_DST);
        gpu.queue.write_buffer(&holes, 0, bytes);
        let trabec_infill::Patches { origin, voxel, bricks, index, words } = &corrections.patches;
        Ok(Self {
            grid: Patches {
                origin: (*origin).into(),
                voxel: *voxel,
                bricks: (*bricks).into(),
                first_word: index.len() as u32,
            },
            holes,
            patches: gpu.table("samples of filled pockets", &[index.as_slice(), words].concat(), R32Uint)?,
        })
    }
}

/// As `labels.wgsl` reads them.
fn label_table(gpu: &Gpu, labels: &[Engraving]) -> Result<TextureView, RenderError> {
    let (mut texels, mut first) = (Vec::new(), 6 * labels.len());
    for label in labels {
        let ((size, image), (to_tangent, bend)) = (label.image(), label.frame());
        texels.extend([0, 1, 2].map(|row| Mat4::from(to_tangent).row(row)));
        texels.push(size.as_vec2().extend(first as f32).extend(0.0));
        texels.push(Vec4::new(label.texel, label.depth, label.level, bend));
        texels.push(Vec4::new(label.plaque_depth, label.plaque_radius(), 0.0, 0.0));
        first += image.len();
    }
    texels.extend(labels.iter().flat_map(|label| label.image().1));
    gpu.table("samples of labels", &texels, Rgba32Float)
}

/// Something made from an `Arc`, which it keeps so that no other can take its address.
struct Cached<S, T>(Option<(Option<Arc<S>>, T)>);

impl<S, T> Default for Cached<S, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<S, T> Cached<S, T> {
    fn is_of(&self, source: Option<&Arc<S>>) -> bool {
        self.0.as_ref().is_some_and(|(kept, _)| kept.as_ref().map(Arc::as_ptr) == source.map(Arc::as_ptr))
    }

    fn of(
        &mut self,
        source: Option<&Arc<S>>,
        make: impl FnOnce() -> Result<T, RenderError>,
    ) -> Result<&T, RenderError> {
        let is_current = self.is_of(source);
        // A stale one is dropped first, to make room.
        let entry = match self.0.take().filter(|_| is_current) {
            Some(entry) => entry,
            None => (source.cloned(), make()?),
        };
        Ok(&self.0.insert(entry).1)
    }
}

#[derive(Default)]
pub struct Uploaded {
    mesh: Cached<Model, GpuMesh>,
    depth: Cached<DepthField, GpuDepth>,
    corrections: Cached<Corrections, GpuCorrections>,
    labels: Cached<Vec<Engraving>, TextureView>,
}

pub struct GpuPart<'a> {
    pub mesh: &'a GpuMesh,
    pub depth: &'a GpuDepth,
    pub corrections: &'a GpuCorrections,
    labels: &'a TextureView,
}

impl Uploaded {
    pub fn is_of_another_model(&self, solid: &Solid) -> bool {
        !self.mesh.is_of(Some(&solid.model))
    }

    pub fn of(&mut self, gpu: &Gpu, solid: &Solid) -> Result<GpuPart<'_>, RenderError> {
        let Solid { model, depth, labels, corrections, .. } = solid;
        Ok(GpuPart {
            mesh: self.mesh.of(Some(model), || GpuMesh::new(gpu, model))?,
            depth: self.depth.of(depth.as_ref(), || GpuDepth::new(gpu, depth.as_deref()))?,
            labels: self.labels.of(Some(labels), || label_table(gpu, labels))?,
            corrections: self.corrections.of(Some(corrections), || GpuCorrections::new(gpu, corrections))?,
        })
    }
}

impl<'a> GpuPart<'a> {
    /// What the march needs besides the lists of crossings.
    pub fn resources(&self) -> Vec<(u32, BindingResource<'a>)> {
        vec![
            (8, self.corrections.holes.as_entire_binding()),
            (9, BindingResource::TextureView(&self.depth.values)),
            (10, BindingResource::TextureView(&self.depth.links)),
            (11, BindingResource::TextureView(&self.corrections.patches)),
            (12, BindingResource::TextureView(self.labels)),
        ]
    }
}
