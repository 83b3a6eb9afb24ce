//! What the peeler is asked to trace, and where it is to leave what the rays meet.

use trabec_shaders::{Kernel, Uniforms};
use wgpu::{BindingResource, Buffer, TextureView};

use crate::rect::Rect;
use crate::upload::GpuMesh;

/// What is done with the crossings.
pub struct Walker<'a> {
    /// The kernel for a ray's first batch, and the one for its later batches.
    pub kernels: [Kernel; 2],
    /// What they need besides the lists.
    pub resources: Vec<(u32, BindingResource<'a>)>,
}

/// One picture's rays.
pub struct Rays<'a> {
    pub mesh: &'a GpuMesh,
    pub uniforms: Uniforms,
    /// The pixels that may show the model.
    pub area: Rect,
    /// Whether the near plane may cut the mesh.
    pub clip: bool,
    pub walker: &'a Walker<'a>,
    pub surfaces: &'a TextureView,
    pub cover: Option<Cover<'a>>,
}

/// Where to list the picture's tiles that the mesh touches, as `cover.wgsl` does.
#[derive(Clone, Copy)]
pub struct Cover<'a> {
    pub list: &'a Buffer,
    pub marks: &'a Buffer,
    /// Whether to forget the tiles of the frames before.
    pub afresh: bool,
}
