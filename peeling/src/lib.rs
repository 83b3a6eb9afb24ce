//! The preview: depth peeling and raymarching on wgpu.
//!
//! Compute shaders list where each pixel's ray crosses the mesh, sphere-trace the infill between
//! those crossings, and shade what the rays meet. [`Renderer`] draws a [`Scene`] of a `Solid`.

mod camera;
mod error;
mod frames;
mod gpu;
mod kernels;
mod legend;
mod lists;
mod normals;
mod peel;
mod picture;
mod rays;
mod readback;
mod rect;
mod renderer;
mod scene;
mod shading;
mod studio;
mod tables;
mod targets;
mod turns;
mod uniforms;
mod upload;

pub use camera::{Camera, Projection, Ray, View};
pub use error::RenderError;
pub use gpu::Gpu;
pub use legend::Legend;
pub use picture::Picture;
pub use renderer::{Frame, Renderer, is_same};
pub use scene::{Axis, MAX_BATCH, MAX_SIDE, Plate, Scene, Section, Shell, Show};
pub use studio::{Lights, Material};
pub use trabec_shaders::Adapter;
pub use turns::Turns;
