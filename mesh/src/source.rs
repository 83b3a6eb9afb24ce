//! A model file, read and repaired once, and then placed as often as the user likes.

use std::fs::{self, File};
use std::io::{Cursor, Read, Seek};
use std::path::Path;
use std::sync::OnceLock;

use glam::{DMat3, DVec3};
use rayon::prelude::*;
use serde::Serialize;

use crate::mesh::CHUNK;
use crate::read::read;
use crate::repair::{Repairs, repair};
use crate::wording::figure;
use crate::{Bounds, FillRule, Mesh, Model, Placement, ReadError, Units, UnitsAdvice, Unreadable, volume};

const NOTHING: &str = "encloses nothing: its triangles are loose sheets, with no inside to print";

#[derive(Debug)]
pub struct Source {
    name: String,
    /// Closed, in the file's units, and measured from `origin`.
    mesh: Mesh,
    bounds: Bounds,
    origin: DVec3,
    /// Millimetres per unit, where the file says.
    unit: Option<f64>,
    triangles: usize,
    reading_notes: Vec<String>,
    repairs: Repairs,
    /// By each fill rule. Slicing has no use for them, so they wait until asked for.
    volumes: OnceLock<[f64; 2]>,
}

/// What a file holds and what was repaired.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// As in the file.
    pub triangles: usize,
    pub size_mm: [f64; 3],
    /// Before repair.
    pub closed: bool,
    /// As it would print solid.
    pub volume_mm3: f64,
    pub notes: Vec<String>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PlaceError {
    #[error("a scale of {0} is out of range. Choose one from {min} to {max}", min = Placement::SCALES.start(), max = Placement::SCALES.end())]
    Scale(f64),
    #[error("the rotation is not a finite number. Give three angles in degrees")]
    Rotation,
    #[error("{name}: {advice} Give its units, or --units mm to keep it as it is")]
    Speck { name: String, advice: UnitsAdvice },
    #[error("{name}: the model {NOTHING}. Give the surface a thickness, and export it as a solid")]
    EnclosesNothing { name: String },
}

impl Source {
    /// Reads an STL, 3MF or OBJ file, and repairs it.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let name = path.display().to_string();
        // Opening a pipe would wait for ever.
        let source = fs::metadata(path).map_err(Unreadable::Io).and_then(|metadata| {
            if metadata.is_file() { Self::load(&name, File::open(path)?) } else { Err(Unreadable::NotAFile) }
        });
        source.map_err(|cause| ReadError { name, cause })
    }

    /// The same for a file in memory. Only OBJ is told by the name's ending.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, ReadError> {
        Self::load(name, Cursor::new(bytes)).map_err(|cause| ReadError { name: name.into(), cause })
    }

    fn load(name: &str, file: impl Read + Seek + Send) -> Result<Self, Unreadable> {
        let contents = read(name, file)?;
        let triangles = contents.mesh.triangles.len();
        let (mesh, repairs) = repair(contents.mesh);
        if let Some(sign) = contents.unfinished.filter(|_| repairs.surface_was_missing()) {
            return Err(Unreadable::Truncated(sign));
        }
        Ok(Self {
            name: name.into(),
            bounds: mesh.bounds(),
            mesh,
            origin: contents.origin,
            unit: contents.unit,
            triangles,
            reading_notes: contents.notes,
            repairs,
            volumes: OnceLock::new(),
        })
    }

    /// The path or name that it was opened by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// If so, its model has a size but no triangles.
    pub fn encloses_nothing(&self) -> bool {
        self.mesh.triangles.is_empty()
    }

    /// The model, however small or empty. Call [`Self::check_printable`] before slicing it.
    pub fn place(&self, placement: &Placement) -> Result<Model, PlaceError> {
        Ok(self.frame(placement)?.hold(self.mesh.clone(), placement.fill))
    }

    /// The same without a copy of the mesh, for a model that is placed only once.
    pub fn into_model(self, placement: &Placement) -> Result<Model, PlaceError> {
        Ok(self.frame(placement)?.hold(self.mesh, placement.fill))
    }

    /// Where a point of the model goes when its placement changes, in the coordinates that users read.
    pub fn carry(&self, point: DVec3, from: &Placement, to: &Placement) -> DVec3 {
        to.rotation()
            * (from.rotation().transpose() * point)
            * (self.magnification(to) / self.magnification(from))
    }

    /// Refuses a model that encloses nothing, and a speck whose units were not given.
    pub fn check_printable(&self, placement: &Placement) -> Result<(), PlaceError> {
        self.transform(placement)?;
        let name = self.name.clone();
        match self.units_advice(placement) {
            _ if self.encloses_nothing() => Err(PlaceError::EnclosesNothing { name }),
            Some(advice) if advice.is_speck() => Err(PlaceError::Speck { name, advice }),
            _ => Ok(()),
        }
    }

    /// The likely units of a small model, unless the file or the user gave them.
    pub fn units_advice(&self, placement: &Placement) -> Option<UnitsAdvice> {
        let unknown = self.unit.is_none() && placement.units.is_none() && !self.encloses_nothing();
        UnitsAdvice::for_size(self.across(placement)).filter(|_| unknown)
    }

    /// What was repaired, and what else the user should know, in sentences.
    pub fn notes(&self, placement: &Placement) -> Vec<String> {
        let mut notes = self.reading_notes.clone();
        if self.encloses_nothing() {
            notes.push(format!("The model {NOTHING}."));
            return notes;
        }
        notes.extend(self.repairs.notes(placement.fill, self.magnification(placement)));
        if let Some(advice) = self.units_advice(placement) {
            notes.push(advice.to_string());
        } else if placement.units.is_none() && self.across(placement) < 1.0 {
            notes.push(format!(
                "In the file's own units the model is only {} mm across.",
                figure(self.across(placement))
            ));
        }
        notes
    }

    /// The first call measures the volume, which can take half as long as opening the file.
    pub fn report(&self, placement: &Placement) -> Result<Report, PlaceError> {
        let frame = self.frame(placement)?;
        let [nonzero, even_odd] = *self.volumes.get_or_init(|| volume::filled(&self.mesh));
        let volume = if placement.fill == FillRule::Nonzero { nonzero } else { even_odd };
        Ok(Report {
            triangles: self.triangles,
            size_mm: (frame.max - frame.min).to_array(),
            closed: self.repairs.was_closed,
            volume_mm3: volume * self.magnification(placement).powi(3),
            notes: self.notes(placement),
        })
    }

    fn magnification(&self, placement: &Placement) -> f64 {
        placement.units.map(Units::millimetres).or(self.unit).unwrap_or(1.0) * placement.scale
    }

    fn across(&self, placement: &Placement) -> f64 {
        f64::from(self.bounds.size().max_element()) * self.magnification(placement)
    }

    fn transform(&self, placement: &Placement) -> Result<DMat3, PlaceError> {
        if !Placement::SCALES.contains(&placement.scale) {
            return Err(PlaceError::Scale(placement.scale));
        }
        if !placement.rotate.iter().all(|angle| angle.is_finite()) {
            return Err(PlaceError::Rotation);
        }
        Ok(placement.rotation() * self.magnification(placement))
    }

    fn frame(&self, placement: &Placement) -> Result<Frame, PlaceError> {
        let transform = self.transform(placement)?;
        // Unturned, the corners of the box stand for all the vertices.
        let corners = [self.bounds.min, self.bounds.max];
        let points = if placement.rotate == [0.0; 3] { &corners[..] } else { &self.mesh.vertices };
        let (min, max) = (points.iter().map(|point| transform * point.as_dvec3()))
            .fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(min, max), at| (min.min(at), max.max(at)));
        Ok(Frame { transform, min, max, origin: transform * self.origin })
    }
}

/// A placement worked out for one mesh.
struct Frame {
    transform: DMat3,
    /// The mesh's bounds and its origin, once transformed.
    min: DVec3,
    max: DVec3,
    origin: DVec3,
}

impl Frame {
    fn hold(&self, mut mesh: Mesh, fill: FillRule) -> Model {
        let centre = (self.min + self.max) / 2.0;
        let centred = |point: DVec3| (point - centre).as_vec3();
        mesh.vertices
            .par_iter_mut()
            .with_min_len(CHUNK)
            .for_each(|vertex| *vertex = centred(self.transform * vertex.as_dvec3()));
        let bounds = Bounds { min: centred(self.min), max: centred(self.max) };
        Model { mesh, bounds, centre: centre + self.origin, fill }
    }
}
