//! The exported mesh, against the part's definition, its layers, and shapes whose answers are known.

mod bodies;
mod details;
mod lattices;
mod limits;
mod topology;
mod truth;

use std::sync::Arc;

use glam::{UVec2, UVec3, Vec3};
use trabec_infill::{Drain, Part, Pattern, Solid};
use trabec_mesh::{Mesh, Model, Progress, places};
use trabec_slicing::meshing::{DEFAULT_TOLERANCE, Mesher};
use trabec_slicing::{Heights, Layer, Print, Raster, SOLID_FROM, Slicer};

use self::topology::{Topology, topology};
use self::truth::Truth;

const PIXEL: f64 = 0.05;
const SAMPLES: usize = 5000;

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

fn print(solid: Solid, part: &Part) -> Print {
    let (raster, heights) =
        (Raster::around(solid.model.bounds, PIXEL), Heights::through(solid.model.bounds, PIXEL));
    Print::plan(solid, part, raster, heights, true, &Progress::default()).unwrap()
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
    let (progress, solid) = (Progress::default(), solid(model, part));
    let mesher = Mesher::new(&solid, part, tolerance, &progress).unwrap();
    let print = print(solid, part);
    let (estimate, origin) = (mesher.estimate(), mesher.origin());
    let mut mesh = mesher.mesh(&print, &progress).unwrap();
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

    /// The volume is the layers', and the surface is the part's.
    #[track_caller]
    fn assert_true(&self) {
        let layers = (0..self.print.heights().count).map(|layer| self.print.layer(layer).coverage());
        self.assert_volume(layers.sum::<f64>() * PIXEL.powi(3), 0.01);
        let truth = Truth::new(self.print.solid());
        let strays = truth.strays(&self.mesh, SAMPLES, self.tolerance);
        assert!(strays.is_empty(), "beyond the tolerance: {strays:?}");
    }

    /// The centres of the pixels that are solid or void in one stack of layers, and wholly the opposite for a pixel
    /// and a layer all round in the other. One stack is the part's, and the other is that of the mesh.
    fn stray_pixels(&self, every: usize) -> Vec<Vec3> {
        let (print, raster, heights) = (&self.print, self.print.raster(), self.print.heights());
        let model =
            Model { mesh: self.mesh.clone(), fill: Default::default(), ..(*print.solid().model).clone() };
        let (slicer, mut strays) =
            (Slicer::new(&solid(model, &bare(Pattern::Solid)), raster, true), Vec::new());
        for layer in (1..heights.count - 1).step_by(every) {
            let about = [layer - 1, layer, layer + 1];
            let stacks =
                [about.map(|layer| print.layer(layer)), about.map(|layer| slicer.layer(heights.z(layer)))];
            let greys = stacks[0][1].to_pixels().into_iter().zip(stacks[1][1].to_pixels());
            for (index, (one, other)) in (0..).zip(greys).filter(|(_, (one, other))| one != other) {
                let pixel = UVec2::new(index % raster.width, index / raster.width);
                let lacks = |stack: &[Layer; 3], grey: u8| {
                    places(UVec3::splat(3)).all(|step| {
                        let near = (pixel + step.truncate()).saturating_sub(UVec2::ONE);
                        let near = near.min(UVec2::new(raster.width, raster.height) - 1);
                        stack[step.z as usize].grey_at(near.x, near.y)
                            == if grey >= SOLID_FROM { 0 } else { u8::MAX }
                    })
                };
                if lacks(&stacks[1], one) || lacks(&stacks[0], other) {
                    strays.push(raster.to_model(pixel.as_dvec2() + 0.5).extend(heights.z(layer)).as_vec3());
                }
            }
        }
        strays
    }

    #[track_caller]
    fn assert_same_layers(&self, every: usize) {
        let strays = self.stray_pixels(every);
        assert!(strays.is_empty(), "{} pixels stray: {:?}", strays.len(), &strays[..strays.len().min(9)]);
    }
}
