//! The passes that turn the surfaces that rays met into a picture.
//!
//! Occlusion and shadow cost more than all the rest, so only the first refining frame finds them. The
//! backdrop is painted then too, and later frames touch only the tiles that the mesh does.

use trabec_shaders::{Ground, Kernel, Shading};
use wgpu::BindingResource::{self, TextureView as Texture};
use wgpu::{CommandEncoder, ComputePass, TextureView};

use crate::kernels::{Kernels, Threads};
use crate::rect::Rect;
use crate::targets::Targets;
use crate::upload::GpuMesh;

pub struct Shader<'a> {
    pub targets: &'a Targets,
    pub mesh: &'a GpuMesh,
    pub shading: Shading,
    /// Whether the frame starts the picture again: the quick one, and the first refining one.
    pub afresh: bool,
    /// The texels of exposure that the picture needs.
    pub region: Rect,
}

impl<'a> Shader<'a> {
    pub fn record(&self, kernels: &mut Kernels, commands: &mut CommandEncoder) {
        let Shading { refine, ground, .. } = self.shading;
        let targets = self.targets;
        if self.afresh && ground == Ground::Nothing {
            clear(commands, &targets.picture);
            targets.average.iter().filter(|_| refine).for_each(|half| clear(commands, half));
        }
        let pass = &mut commands.begin_compute_pass(&Default::default());
        if self.afresh && refine {
            self.expose(kernels, pass);
        }
        let film = [
            (2, Texture(&targets.picture)),
            (7, Texture(&targets.exposures[1])),
            (8, Texture(&targets.average[0])),
            (9, Texture(&targets.average[1])),
        ];
        if self.afresh && ground != Ground::Nothing {
            let everywhere = Threads::Groups(Rect::whole(targets.size).tiles());
            kernels.run(pass, &Kernel::Backdrop { ground, refine }, &film, everywhere);
        }
        let resources = [&film[..], &self.surfaces(), &[(10, targets.covered.as_entire_binding())]].concat();
        kernels.run(pass, &Kernel::Shade(self.shading), &resources, Threads::Listed(&targets.covered));
    }

    fn expose(&self, kernels: &mut Kernels, pass: &mut ComputePass) {
        let (threads, [found, blended]) = (Threads::Groups(self.region.tiles()), &self.targets.exposures);
        let own = [(2, Texture(found)), (6, Texture(&self.targets.shadow_map))];
        let resources = [&own[..], &self.surfaces()].concat();
        kernels.run(pass, &Kernel::Occlusion(self.shading.ground), &resources, threads);
        kernels.run(pass, &Kernel::Blend, &[(2, Texture(blended)), (7, Texture(found))], threads);
    }

    /// What the rays met, and the mesh that gives the skin its normals.
    fn surfaces(&self) -> [(u32, BindingResource<'a>); 4] {
        [
            (1, Texture(&self.targets.surfaces)),
            (3, Texture(&self.mesh.vertices)),
            (4, Texture(&self.mesh.triangles)),
            (5, Texture(&self.mesh.normals)),
        ]
    }
}

/// An empty render pass is the only way to clear a texture that every device has.
fn clear(commands: &mut CommandEncoder, view: &TextureView) {
    let ops =
        wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT), store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    commands.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    });
}
