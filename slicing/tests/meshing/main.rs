//! The exported mesh, against the part's definition, its layers, and shapes whose answers are known.

mod bodies;
mod lattices;
mod limits;
mod topology;
mod truth;

use std::sync::Arc;

use glam::{DVec2, Vec3};
use trabec_infill::{Drain, Part, Pattern, Solid};
use trabec_mesh::{Mesh, Model, Progress};
use trabec_slicing::meshing::{DEFAULT_TOLERANCE, Mesher};
use trabec_slicing::{Heights, Print, Raster, SOLID_FROM, Slicer};

use self::topology::{Topology, topology};
use self::truth::Truth;

const PIXEL: f64 = 0.05;
const SAMPLES: usize = 5000;
/// The share of the surface that may stray in crevices which narrow to less than the grid.
const CREVICES: f64 = 0.002;

struct Export {
    print: Print,
    /// In model coordinates.
    mesh: Mesh,
    topology: Topology,
    estimate: u64,
    tolerance: f32,
}

fn solid(model: Model, part: &Part) -> Solid {
    Solid::new(Arc::new(model), part, &Progress::default()).unwrap()
}

fn bare(pattern: Pattern) -> Part {
    Part { pattern, wall: 0.0, ..Part::default() }
}

fn undrained(part: Part) -> Part {
    Part { drain: Drain::None, ..part }
}

/// Every export is checked to be a manifold.
#[track_caller]
fn export_within(model: Model, part: &Part, tolerance: f32) -> Export {
    let (progress, bounds, solid) = (Progress::default(), model.bounds, solid(model, part));
    let mesher = Mesher::new(&solid, part, tolerance, &progress).unwrap();
    let (raster, heights) = (Raster::around(bounds, PIXEL), Heights::through(bounds, PIXEL));
    let print = Print::plan(solid, part, raster, heights, true, &progress).unwrap();
    let (estimate, origin) = (mesher.estimate(), mesher.origin());
    let mut mesh = mesher.mesh(&print.solid().corrections, &progress).unwrap();
    let topology = topology(&mesh);
    mesh.vertices.iter_mut().for_each(|vertex| *vertex = (vertex.as_dvec3() - origin).as_vec3());
    Export { print, mesh, topology, estimate, tolerance }
}

#[track_caller]
fn export(mesh: Mesh, part: &Part) -> Export {
    export_within(trabec_samples::model(mesh), part, DEFAULT_TOLERANCE)
}

impl Export {
    #[track_caller]
    fn assert_volume(&self, expected: f64, share: f64) {
        let volume = self.mesh.signed_volume();
        assert!((volume / expected - 1.0).abs() < share, "the volume is {volume}, not {expected}");
    }

    /// The volume is the layers', and the surface is the part's but for `stray` of it.
    #[track_caller]
    fn assert_true_but_for(&self, stray: f64) {
        let layers = (0..self.print.heights().count).map(|layer| self.print.layer(layer).coverage());
        self.assert_volume(layers.sum::<f64>() * PIXEL.powi(3), 0.01);
        let truth = Truth::new(self.print.solid());
        let strays = truth.strays(&self.mesh, SAMPLES, self.tolerance);
        assert!(strays.len() as f64 <= stray * SAMPLES as f64, "beyond the tolerance: {strays:?}");
    }

    #[track_caller]
    fn assert_true(&self) {
        self.assert_true_but_for(0.0);
    }

    /// The pixels of some layers that slicing the mesh gets wrong, though the true surface is not near them.
    fn wrong_pixels(&self) -> Vec<Vec3> {
        let (original, raster, heights) = (self.print.solid(), self.print.raster(), self.print.heights());
        let model = Model { mesh: self.mesh.clone(), fill: Default::default(), ..(*original.model).clone() };
        let slicer = Slicer::new(&solid(model, &bare(Pattern::Solid)), raster, false);
        let (truth, mut wrong) = (Truth::new(original), Vec::new());
        for layer in (3..heights.count).step_by(37) {
            let pixels = self
                .print
                .layer(layer)
                .to_pixels()
                .into_iter()
                .zip(slicer.layer(heights.z(layer)).to_pixels());
            for (index, (grey, _)) in
                (0..).zip(pixels).filter(|(_, (a, b))| (*a >= SOLID_FROM) != (*b >= SOLID_FROM))
            {
                let pixel =
                    DVec2::new(f64::from(index % raster.width), f64::from(index / raster.width)) + 0.5;
                let point = raster.to_model(pixel).extend(heights.z(layer)).as_vec3();
                // The layers round the cavity's creases a little, and the mesh does not.
                let is_layer_right = truth.is_solid(point) == (grey >= SOLID_FROM);
                wrong.extend(
                    (is_layer_right && !truth.is_near(point, Vec3::X, self.tolerance)).then_some(point),
                );
            }
        }
        wrong
    }
}
