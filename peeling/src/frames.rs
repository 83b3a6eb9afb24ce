//! One frame, from the part and the scene to the picture: the rays, the shadow map, and then the shading.

use glam::UVec2;
use trabec_infill::Solid;
use trabec_shaders::{Eye, Ground, Kernel, Marching, Shading, Uniforms};
use wgpu::CommandEncoder;

use crate::kernels::Kernels;
use crate::peel::{Peeler, Traced};
use crate::rays::{Cover, Rays, Walker};
use crate::rect::Rect;
use crate::shading::Shader;
use crate::targets::Targets;
use crate::uniforms::{area, eye, uniforms};
use crate::upload::{GpuPart, Uploaded};
use crate::{Frame, Gpu, Plate, RenderError, Scene, Shell, Show};

/// All that is kept on the device from one frame to the next.
pub struct Frames {
    gpu: Gpu,
    kernels: Kernels,
    peeler: Peeler,
    uploaded: Uploaded,
    pub targets: Targets,
}

impl Frames {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            kernels: Kernels::new(gpu),
            peeler: Peeler::new(gpu),
            uploaded: Uploaded::default(),
            targets: Targets::new(gpu, UVec2::ONE),
        }
    }

    /// Frame 0 is the quick one. Refining starts afresh at 1, and each frame after that follows the last.
    pub fn draw(&mut self, solid: &Solid, scene: &Scene, sample: u32) -> Result<Frame, RenderError> {
        let Self { gpu, kernels, peeler, uploaded, targets } = self;
        let (compiled, afresh) = (kernels.compiled, sample <= 1);
        if uploaded.is_of_another_model(solid) {
            peeler.forget();
        }
        let part = uploaded.of(gpu, solid)?;
        if afresh && !targets.suit(scene.size) {
            *targets = Targets::new(gpu, scene.size);
        }
        let (mesh, bounds, radius) = (part.mesh, solid.model.bounds, part.mesh.radius);
        let walker = &walker(solid, scene, &part);
        let mut uniforms = Uniforms {
            depth: part.depth.grid,
            patches: part.corrections.grid,
            ..uniforms(solid, scene, radius, sample)
        };

        let (light, shadow_size) =
            (scene.camera.key_light(scene.lights.key(), radius), targets.shadow_size());
        let stamp = targets.next_stamp();
        uniforms.look.light = Eye { stamp, ..eye(&light, shadow_size, radius, 1) };
        uniforms.eye = Eye { stamp, ..eye(&scene.camera, scene.size, radius, sample) };

        let (seen, clip) = area(&scene.camera, scene.size, bounds, radius);
        let lit = if scene.plate.is_some() { Rect::whole(scene.size) } else { seen };
        let region = lit.coarsened(targets.pitch);
        (uniforms.look.region, uniforms.look.pitch) = (region.sides(), targets.pitch);
        let shader = Shader { targets, mesh, shading: shading(solid, scene, sample), afresh, region };
        let shade = |kernels: &mut Kernels, commands: &mut CommandEncoder| shader.record(kernels, commands);

        let cover = Some(Cover { list: &targets.covered, marks: &targets.is_covered, afresh });
        let rays = Rays { mesh, uniforms, area: seen, clip, walker, surfaces: &targets.surfaces, cover };
        // Shading that follows at once may have to be done again, which would spoil an average. And the
        // colours of the layer count depend on a total that is known only afterwards.
        let follow = (sample == 0 && scene.show != Show::LayerCount).then_some(&shade as _);
        let Traced { layers, mut passes, followed } = peeler.trace(kernels, &rays, follow)?;
        if sample == 1 {
            let (area, clip) = area(&light, shadow_size, bounds, radius);
            let uniforms = Uniforms { eye: uniforms.look.light, ..uniforms };
            let rays = Rays { uniforms, area, clip, surfaces: &targets.shadow_map, cover: None, ..rays };
            passes += peeler.trace(kernels, &rays, None)?.passes;
        }
        if !followed {
            uniforms.look.layers = layers;
            kernels.tell(&uniforms);
            peeler.run(kernels, &shade)?;
        }
        Ok(Frame {
            refining: sample < scene.samples,
            sample,
            layers,
            passes,
            compiled: kernels.compiled - compiled,
        })
    }
}

/// A part without a wall has no shell to see through, and an X-ray sees through it anyway.
fn shell(solid: &Solid, scene: &Scene) -> Shell {
    let is_moot = solid.infill.wall() == 0.0 || (scene.show, scene.shell) == (Show::XRay, Shell::Ghost);
    if is_moot { Shell::Solid } else { scene.shell }
}

fn shading(solid: &Solid, scene: &Scene, sample: u32) -> Shading {
    Shading {
        refine: sample > 0,
        ground: match scene.plate {
            None => Ground::Nothing,
            Some(Plate::Grid) => Ground::Plate,
            Some(Plate::Printer(_)) => Ground::Volume,
        },
        ghost: shell(solid, scene) == Shell::Ghost,
        grain: scene.material.grain,
        layers: scene.show.is_peel(),
        paint: scene.show.paint(),
    }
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
        labels: !solid.labels.is_empty() && shell(solid, scene) != Shell::Hidden,
        plaques: !solid.labels.is_empty() && solid.infill.wall() == 0.0,
        paint: scene.show.paint(),
    };
    let kernels = [false, true].map(|resume| Kernel::March { marching: marching.clone(), resume });
    Walker { kernels, resources: part.resources() }
}
