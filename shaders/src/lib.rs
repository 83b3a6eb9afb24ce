//! The preview's WGSL, composed round a part's formula.
//!
//! Each [`Kernel`] is one compute shader, joined from the files in `wgsl/`. What changes its text is
//! in the kernel; what a slider can change is in the [`Uniforms`], so that no slider recompiles it.

mod kernel;
mod paint;
mod uniforms;

pub use kernel::{Adapter, COUNT_LAYERS, Ground, Kernel, Marching, Record, Shading, Target};
pub use paint::Paint;
pub use uniforms::{Band, Depth, Eye, Hole, Look, Part, Patches, Uniforms};
