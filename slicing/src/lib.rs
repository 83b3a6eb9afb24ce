//! Layers as runs of pixels, printers and their files, and print checks.

mod layer;
mod raster;
mod stream;

pub use layer::{Layer, SOLID_FROM, Step};
pub use raster::{Heights, Raster};
pub use stream::stream;
