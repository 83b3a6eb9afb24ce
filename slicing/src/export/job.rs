//! What every writer needs to know, and the stream of encoded layers that each is fed.

use std::io;
use std::sync::OnceLock;

use glam::{DVec2, UVec2};
use trabec_infill::{Part, Solid};
use trabec_mesh::{Bounds, Progress};

use super::Failure;
use super::spool::Spool;
use super::thumbnail::Relief;
use crate::{Heights, Layer, LayerSettings, Print, Raster, stream};

/// Where an export's layers come from.
pub enum Layers<'a> {
    Planned(&'a Print),
    /// Planning slices every layer to find the pockets. An export that does its own planning keeps
    /// those layers, and slices again only the few that get a patch.
    Unplanned {
        solid: &'a Solid,
        part: &'a Part,
        raster: Raster,
        heights: Heights,
    },
}

pub struct Job<'a> {
    layers: Layers<'a>,
    own_print: OnceLock<Print>,
    pub raster: Raster,
    pub heights: Heights,
    pub bounds: Bounds,
    pub hollowed: bool,
    pub settings: &'a LayerSettings,
    pub name: &'a str,
    progress: &'a Progress,
}

impl<'a> Job<'a> {
    pub fn new(
        layers: Layers<'a>,
        settings: &'a LayerSettings,
        name: &'a str,
        progress: &'a Progress,
    ) -> Self {
        let (solid, raster, heights) = match layers {
            Layers::Planned(print) => (print.solid(), print.raster(), print.heights()),
            Layers::Unplanned { solid, raster, heights, .. } => (solid, raster, heights),
        };
        let (bounds, hollowed) = (solid.model.bounds, !solid.infill.is_solid());
        Self {
            layers,
            own_print: OnceLock::new(),
            raster,
            heights,
            bounds,
            hollowed,
            settings,
            name,
            progress,
        }
    }

    /// Encodes the layers in parallel, stores them in order, and returns their volume in mm³.
    ///
    /// `encode` gives a layer's bytes and anything small that goes with them. It may be called for a
    /// layer more than once, and then the last call counts.
    pub(super) fn stream<T: Send>(
        &self,
        mut relief: Option<&mut Relief>,
        encode: impl Fn(usize, &Layer) -> (Vec<u8>, T) + Sync,
        mut store: impl FnMut(usize, &[u8], T) -> io::Result<()>,
    ) -> Result<f64, Failure> {
        let view = relief.as_ref().map(|relief| relief.view());
        let digest = |index, layer: &Layer| {
            let (bytes, extra) = encode(index, layer);
            (bytes, (extra, layer.coverage(), view.map(|view| view.trace(index, layer))))
        };
        let spool = Spool::new(self.heights.count);
        let print = match self.layers {
            Layers::Planned(print) => print,
            Layers::Unplanned { solid, part, raster, heights } => {
                let keep = |index, layer: &Layer| {
                    let (bytes, rest) = digest(index, layer);
                    spool.put(index, &bytes, rest);
                };
                let antialias = self.settings.antialias;
                let print = Print::plan_showing(
                    solid.clone(),
                    part,
                    raster,
                    heights,
                    antialias,
                    Some(&keep),
                    self.progress,
                )?;
                self.own_print.get_or_init(|| print)
            }
        };

        let make = |index| {
            let kept = spool.take(index).filter(|_| !print.is_patched(index));
            kept.unwrap_or_else(|| digest(index, &print.layer(index)))
        };
        let mut lit = 0.0;
        self.progress.begin("Writing layers", self.heights.count);
        stream(self.heights.count, self.progress, make, |index, (bytes, (extra, coverage, trace))| {
            lit += coverage;
            if let Some((relief, trace)) = relief.as_mut().zip(trace) {
                relief.paint(&trace);
            }
            store(index, &bytes, extra).map_err(Failure::from)
        })?;
        Ok(lit * self.raster.pixel_area() * self.heights.thickness)
    }

    /// The print's notes, once its layers have been streamed.
    pub fn notes(&self) -> &[String] {
        match self.layers {
            Layers::Planned(print) => print.notes(),
            Layers::Unplanned { .. } => self.own_print.get().map_or(&[], Print::notes),
        }
    }

    /// The image's width and height in millimetres.
    pub fn screen_size(&self) -> DVec2 {
        self.raster.pixel_size() * UVec2::new(self.raster.width, self.raster.height).as_dvec2()
    }

    pub fn print_seconds(&self) -> f64 {
        self.settings.print_seconds(self.heights.count).unwrap_or(0.0)
    }
}
