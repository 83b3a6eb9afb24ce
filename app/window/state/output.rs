//! The kinds of export, and writing each through the same functions as the command line.

use std::path::Path;

use anyhow::Result;
use trabec_mesh::Progress;
use trabec_slicing::meshing::Mesher;
use trabec_slicing::{Format, Layers, MeshFormat, Print, export, export_layer, export_mesh};

use crate::figures::{duration, grouped, rounded};
use crate::project::Settings;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Output {
    PrinterFile(Format),
    Mesh(MeshFormat),
    Stack,
    /// The layer that the layer view shows.
    Layer,
}

/// Everything that an export is made from.
pub(super) struct Material<'a> {
    pub print: &'a Print,
    pub settings: &'a Settings,
    /// What the file calls the part.
    pub name: &'a str,
    pub layer: usize,
}

impl Output {
    pub const MESH: Self = Self::Mesh(MeshFormat::ThreeMf);

    /// A stack is a folder, and has none.
    pub fn extension(self) -> Option<&'static str> {
        match self {
            Self::PrinterFile(format) => Some(format.extension()),
            Self::Mesh(format) => Some(format.extension()),
            Self::Stack => None,
            Self::Layer => Some("png"),
        }
    }

    pub(super) fn file_name(self, stem: &str, layer: usize) -> String {
        match self {
            Self::PrinterFile(format) => format!("{stem}.{}", format.extension()),
            // The model may have the same extension.
            Self::Mesh(format) => format!("{stem}-filled.{}", format.extension()),
            Self::Stack => format!("{stem}-layers"),
            Self::Layer => format!("{stem}-{layer:05}.png"),
        }
    }

    /// Returns a summary, and notes.
    pub(super) fn write(
        self,
        from: Material,
        path: &Path,
        progress: &Progress,
    ) -> Result<(String, Vec<String>)> {
        let Material { print, settings, name, layer } = from;
        match self {
            Self::Layer => {
                let raster = print.raster();
                export_layer(&print.layer(layer), &raster, path)?;
                Ok((
                    format!("Layer {layer}, {} × {} pixels", raster.width, raster.height),
                    print.notes().to_vec(),
                ))
            }
            Self::Mesh(_) => {
                let mesher = Mesher::new(print.solid(), &settings.part, settings.tolerance, progress)?;
                let mesh = export_mesh(mesher, print, name, path, progress)?;
                Ok((format!("{}, {} ml", mesh.size, rounded(mesh.volume_mm3 / 1000.0)), mesh.notes))
            }
            Self::PrinterFile(_) | Self::Stack => {
                let summary = export(Layers::Planned(print), &settings.layers, name, path, progress)?;
                let mut line =
                    format!("{} layers, {} ml of resin", grouped(summary.layers), rounded(summary.resin.ml));
                if let Some(seconds) = summary.print_seconds {
                    line += &format!(", about {} to print", duration(seconds));
                }
                Ok((line, summary.notes))
            }
        }
    }
}
