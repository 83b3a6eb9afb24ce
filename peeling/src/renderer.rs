//! Draws a part: a quick frame when anything changes, then refining frames, and then nothing.

use std::sync::Arc;

use glam::UVec2;
use trabec_infill::Solid;
use trabec_shaders::{Eye, Kernel, Marching, Shading, Uniforms};
use wgpu::ComputePass;

use crate::kernels::{Kernels, Threads};
use crate::peel::{Peeler, Rays, Traced, Walker};
use crate::rect::Rect;
use crate::targets::Targets;
use crate::uniforms::{area, eye, uniforms};
use crate::upload::{GpuPart, Uploaded};
use crate::{Gpu, Picture, RenderError, Scene, Shell, Show};

/// What a call of [`Renderer::draw`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// Another call would improve the picture.
    pub refining: bool,
    /// It drew the first, quick frame of a new picture.
    pub quick: bool,
    /// The most times that any ray crosses the mesh.
    pub layers: u32,
    /// Passes over the triangles: none when the last peel served.
    pub passes: u32,
    /// Shaders compiled.
    pub compiled: u32,
}

/// What the picture now shows.
struct Drawn {
    solid: Solid,
    scene: Scene,
    sample: u32,
    layers: u32,
    light: Eye,
}

impl Drawn {
    fn shows(&self, solid: &Solid, scene: &Scene) -> bool {
        Arc::ptr_eq(&self.solid.model, &solid.model)
            && Arc::ptr_eq(&self.solid.infill, &solid.infill)
            && Arc::ptr_eq(&self.solid.labels, &solid.labels)
            && Arc::ptr_eq(&self.solid.corrections, &solid.corrections)
            && self.solid.depth.as_ref().map(Arc::as_ptr) == solid.depth.as_ref().map(Arc::as_ptr)
            && self.scene == Scene { samples: self.scene.samples, ..scene.clone() }
    }
}

pub struct Renderer {
    gpu: Gpu,
    kernels: Kernels,
    peeler: Peeler,
    uploaded: Uploaded,
    targets: Targets,
    drawn: Option<Drawn>,
    stamp: u32,
}

impl Renderer {
    /// The device needs no feature, and no more than wgpu's default limits.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let gpu = Gpu { device: device.clone(), queue: queue.clone() };
        Self {
            kernels: Kernels::new(&gpu),
            peeler: Peeler::new(&gpu),
            uploaded: Uploaded::default(),
            targets: Targets::new(&gpu, UVec2::ONE),
            drawn: None,
            stamp: 0,
            gpu,
        }
    }

    /// Draws one frame and waits for it. It does nothing once an unchanged picture is fully refined.
    pub fn draw(&mut self, solid: &Solid, scene: &Scene) -> Result<Frame, RenderError> {
        let earlier = self.drawn.take().filter(|drawn| drawn.shows(solid, scene));
        if let Some(drawn) = earlier.as_ref().filter(|drawn| drawn.sample >= scene.samples) {
            let frame = Frame { layers: drawn.layers, ..Frame::default() };
            self.drawn = earlier;
            return Ok(frame);
        }
        let gpu = self.gpu.clone();
        let frame = gpu.guarded(|| self.draw_after(earlier, solid, scene));
        if let Err(RenderError::Device(_)) = frame {
            // Whatever failed to be made would spoil every later frame.
            *self = Self::new(&gpu.device, &gpu.queue);
        }
        frame
    }

    /// Draws until the picture is fully refined.
    pub fn finish(&mut self, solid: &Solid, scene: &Scene) -> Result<Picture, RenderError> {
        while self.draw(solid, scene)?.refining {}
        self.read()
    }

    pub fn read(&self) -> Result<Picture, RenderError> {
        Ok(Picture::from_premultiplied(self.targets.size, self.read_premultiplied()?))
    }

    /// The picture's bytes as a window blends them: sRGB, premultiplied, rows from the top.
    pub fn read_premultiplied(&self) -> Result<Vec<u8>, RenderError> {
        self.gpu.guarded(|| self.targets.read(&self.gpu))
    }

    fn draw_after(
        &mut self,
        earlier: Option<Drawn>,
        solid: &Solid,
        scene: &Scene,
    ) -> Result<Frame, RenderError> {
        let compiled = self.kernels.compiled;
        let most = self.gpu.device.limits().max_texture_dimension_2d;
        if scene.size.min_element() == 0 || scene.size.max_element() > most {
            return Err(RenderError::Size { width: scene.size.x, height: scene.size.y, most });
        }
        if self.uploaded.is_of_another_model(solid) {
            self.peeler.forget();
        }
        let part = self.uploaded.of(&self.gpu, solid)?;
        if self.targets.size != scene.size {
            self.targets = Targets::new(&self.gpu, scene.size);
        }
        let Self { kernels, peeler, targets, stamp, .. } = self;
        let (mesh, bounds, radius) = (part.mesh, solid.model.bounds, part.mesh.radius);
        let sample = earlier.as_ref().map_or(0, |drawn| drawn.sample + 1);
        let walker = &walker(solid, scene, &part);
        let mut uniforms = Uniforms {
            depth: part.depth.grid,
            patches: part.corrections.grid,
            ..uniforms(solid, scene, radius)
        };
        let mut next_stamp = || {
            *stamp = *stamp % Eye::LAST_STAMP + 1;
            *stamp
        };

        let mut passes = 0;
        uniforms.look.light = match earlier {
            Some(drawn) if sample > 1 => drawn.light,
            _ => {
                let (camera, size) = (scene.camera.key_light(radius), Targets::shadow_size(scene.size));
                let eye = eye(&camera, size, radius, 1, next_stamp());
                if sample == 1 {
                    let (area, clip) = area(&camera, size, bounds, radius);
                    let uniforms = Uniforms { eye, ..uniforms };
                    let rays = Rays { mesh, uniforms, area, clip, walker, surfaces: &targets.shadow_map };
                    passes += peeler.trace(kernels, &rays, None)?.passes;
                }
                eye
            }
        };

        let (area, clip) = area(&scene.camera, scene.size, bounds, radius);
        let wanted = if scene.plate.is_some() { Rect::whole(scene.size) } else { area };
        let region = wanted.union(targets.painted);
        targets.painted = region;
        uniforms.eye = eye(&scene.camera, scene.size, radius, sample, next_stamp());
        uniforms.look.region = region.sides();
        uniforms.look.sample = sample;
        let shading = Kernel::Shade(Shading {
            refine: sample > 0,
            plate: scene.plate.is_some(),
            ghost: shell(solid, scene) == Shell::Ghost,
            layers: scene.show.is_peel(),
            paint: scene.show.paint(),
        });
        let resources = targets.resources(mesh, sample);
        let shade = |kernels: &mut Kernels, pass: &mut ComputePass| {
            kernels.run(pass, &shading, &resources, Threads::Groups(region.tiles()));
        };

        let rays = Rays { mesh, uniforms, area, clip, walker, surfaces: &targets.surfaces };
        // The colours of the layer count depend on a total that is known only afterwards.
        let follow = (scene.show != Show::LayerCount).then_some(&shade as _);
        let Traced { layers, passes: own_passes, followed } = peeler.trace(kernels, &rays, follow)?;
        if !followed {
            uniforms.look.layers = layers;
            kernels.tell(&uniforms);
            peeler.run(kernels, &shade)?;
        }
        targets.painted = wanted;
        self.drawn = Some(Drawn {
            solid: solid.clone(),
            scene: scene.clone(),
            sample,
            layers,
            light: uniforms.look.light,
        });
        let compiled = self.kernels.compiled - compiled;
        Ok(Frame {
            refining: sample < scene.samples,
            quick: sample == 0,
            layers,
            passes: passes + own_passes,
            compiled,
        })
    }
}

/// A part without a wall has no shell to see through, and an X-ray sees through it anyway.
fn shell(solid: &Solid, scene: &Scene) -> Shell {
    let is_moot = solid.infill.wall() == 0.0 || (scene.show, scene.shell) == (Show::XRay, Shell::Ghost);
    if is_moot { Shell::Solid } else { scene.shell }
}

fn walker<'a>(solid: &Solid, scene: &Scene, part: &GpuPart<'a>) -> Walker<'a> {
    if scene.show.is_peel() {
        return Walker {
            kernels: [false, true].map(|resume| Kernel::Layers { resume }),
            resources: Vec::new(),
        };
    }
    let marching = Marching {
        infill: solid.infill.wgsl(),
        shell: shell(solid, scene) == Shell::Solid,
        depth: solid.infill.depths().is_some(),
        holes: !solid.corrections.holes.is_empty(),
        patches: part.corrections.grid.bricks != [0; 3],
        labels: !solid.labels.is_empty() && shell(solid, scene) == Shell::Solid,
        paint: scene.show.paint(),
    };
    let kernels = [false, true].map(|resume| Kernel::March { marching: marching.clone(), resume });
    Walker { kernels, resources: part.resources() }
}
