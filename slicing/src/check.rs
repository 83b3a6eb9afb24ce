//! Will it print? One pass over the final layers finds what would spoil them.

use std::sync::OnceLock;

use glam::{DVec2, UVec3, Vec3};
use trabec_mesh::{Cancelled, Progress};

use crate::Print;
use crate::label::{Component, Event, Questions, Regions, label};

/// From this volume, in mm³, a suction cup can tear layers apart or the part from the plate.
const SERIOUS_CUP: f64 = 100.0;
/// Smaller cups are not worth a line.
const LISTED_CUP: f64 = 20.0;
/// A smaller void is a few pixels in a crevice, which the light that spills round them will cure.
const SERIOUS_VOID: f64 = 0.01;
/// An island that joins the part before it has grown to this volume is held by the resin round it.
const SERIOUS_ISLAND: f64 = 1.0;

/// One place to look at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    /// In model coordinates: where an island or a cup begins, and well within a void or a piece.
    pub at: Vec3,
    pub layer: usize,
    /// For an island, until it joins the part, and for a cup, until air gets in.
    pub volume_mm3: f64,
    /// Of an island's first layer, and of the largest layer of anything else.
    pub area_mm2: f64,
    /// It would spoil the print.
    pub serious: bool,
    /// The void has a way out, but too narrow a one for resin.
    pub pinhole: bool,
}

/// Each list has its largest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    pub volume_mm3: f64,
    pub solid_volume_mm3: f64,
    /// The lit area of each layer.
    pub areas_mm2: Vec<f32>,
    pub sealed_voids: Vec<Finding>,
    /// Solids that are not attached to their body of the model.
    pub loose_pieces: Vec<Finding>,
    /// Regions that begin in mid-air, where a support could reach them.
    pub islands: Vec<Finding>,
    /// Those that begin behind the wall, where none can.
    pub inner_islands: Vec<Finding>,
    pub suction_cups: Vec<Finding>,
}

impl Findings {
    pub fn spoils(&self) -> bool {
        let lists =
            [&self.sealed_voids, &self.loose_pieces, &self.islands, &self.inner_islands, &self.suction_cups];
        self.is_blank() || lists.into_iter().flatten().any(|finding| finding.serious)
    }

    /// No pixel is lit, as when a bare lattice's cells are far larger than the model.
    pub fn is_blank(&self) -> bool {
        self.volume_mm3 == 0.0
    }

    fn add_island(&mut self, print: &Print, island: &Component) {
        if !island.on_plate() {
            let area_mm2 = island.first_area as f64 * print.raster().pixel_area();
            let finding = Finding::of(print, island, island.first, SERIOUS_ISLAND);
            let list = if print.is_behind_wall(print.place(island.first)) {
                &mut self.inner_islands
            } else {
                &mut self.islands
            };
            list.push(Finding { area_mm2, ..finding });
        }
    }

    fn add_cup(&mut self, print: &Print, cup: &Component) {
        if print.volume(cup.pixels) >= LISTED_CUP {
            self.suction_cups.push(Finding::of(print, cup, cup.first, SERIOUS_CUP));
        }
    }
}

impl Finding {
    fn of(print: &Print, component: &Component, pixel: UVec3, serious_from: f64) -> Self {
        let volume_mm3 = print.volume(component.pixels);
        Self {
            at: print.place(pixel),
            layer: pixel.z as usize,
            volume_mm3,
            area_mm2: component.middle_area as f64 * print.raster().pixel_area(),
            serious: volume_mm3 >= serious_from,
            pinhole: false,
        }
    }
}

/// Judges the very layers that an export of `print` would hold.
pub fn check(print: &Print, progress: &Progress) -> Result<Findings, Cancelled> {
    let (count, pixel_area) = (print.heights().count, print.raster().pixel_area());
    let choked = print.choked_voids(progress)?;
    let probes: Vec<UVec3> = choked.iter().map(|&(pixel, _)| pixel).collect();
    let mut pinholed = vec![true; probes.len()];

    // Of the part, and of the model as if it were solid.
    let areas = vec![OnceLock::new(); count];
    let regions = |index: usize| {
        let outline = print.outline(index);
        let (solid, layer) = (outline.coverage(), print.layer_within(outline, index));
        areas[index].get_or_init(|| DVec2::new(layer.coverage(), solid) * pixel_area);
        Regions::of(&layer)
    };
    let (mut findings, mut pieces) = (Findings::default(), Vec::new());
    progress.begin("Checking", count);
    label(count, progress, regions, Questions { keep: &|_| false, probes: &probes }, |event| match event {
        Event::Joined(island) => findings.add_island(print, island),
        Event::Opened(cup) => findings.add_cup(print, &cup),
        Event::Complete(component) => {
            // Such a void was filled, or is sealed outright, or is open once it leaves the plate.
            component.probes.iter().for_each(|&probe| pinholed[probe] = false);
            if component.solid {
                findings.add_island(print, &component);
                return pieces.push(component);
            }
            findings.add_cup(print, &component);
            if !component.on_plate() {
                findings.sealed_voids.push(Finding::of(print, &component, component.middle, SERIOUS_VOID));
            }
        }
    })?;
    for ((pixel, volume_mm3), _) in choked.into_iter().zip(pinholed).filter(|&(_, pinholed)| pinholed) {
        let finding = Finding::of(print, &Component::default(), pixel, 0.0);
        findings.sealed_voids.push(Finding { volume_mm3, pinhole: true, ..finding });
    }

    let strays = print.strays(pieces, progress)?;
    findings.loose_pieces = strays.iter().map(|piece| Finding::of(print, piece, piece.middle, 0.0)).collect();

    let areas = || areas.iter().filter_map(OnceLock::get);
    [findings.volume_mm3, findings.solid_volume_mm3] =
        (areas().sum::<DVec2>() * print.heights().thickness).into();
    findings.areas_mm2 = areas().map(|area| area.x as f32).collect();
    let Findings { sealed_voids, loose_pieces, islands, inner_islands, suction_cups, .. } = &mut findings;
    for list in [sealed_voids, loose_pieces, islands, inner_islands, suction_cups] {
        list.sort_by(|a, b| b.volume_mm3.total_cmp(&a.volume_mm3));
    }
    Ok(findings)
}
