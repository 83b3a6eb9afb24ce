//! Layers as runs of pixels, printers and their files, and print checks.

mod check;
mod drain;
mod engraving;
mod export;
mod field;
mod label;
mod layer;
mod mesh_file;
pub mod meshing;
mod order;
mod outline;
mod overlay;
mod printer;
mod raster;
mod resample;
mod slicer;
mod stream;

pub use check::{Finding, Findings, check};
pub use drain::{Print, amount, user_holes};
pub use export::{Destination, ExportError, Layers, NewFolders, Summary, export, export_layer, replace_file};
pub use layer::{Layer, SOLID_FROM, Step};
pub use mesh_file::{MeshFileError, MeshFormat, MeshSize, MeshSummary, export_mesh};
pub use printer::{
    Catalogue, Exposure, Format, LayerSettings, MOST_TEXT_BYTES, Printer, ProfileError, Resin, Setting,
    SettingSpec, SettingsError, read_text,
};
pub use raster::{Heights, Raster};
pub use resample::Bins;
pub use slicer::Slicer;
use stream::stream;
pub use trabec_mesh::counted;
