//! Draws a part: a quick frame when anything changes, then refining frames, and then nothing.

use std::sync::Arc;

use trabec_infill::Solid;

use crate::frames::Frames;
use crate::{Gpu, Picture, RenderError, Scene, readback};

/// What a call of [`Renderer::draw`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// Another call would improve the picture.
    pub refining: bool,
    /// Which frame of its picture it is: 0 for the quick one, and from 1 for those that refine it.
    pub sample: u32,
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
}

impl Drawn {
    fn shows(&self, solid: &Solid, scene: &Scene) -> bool {
        // A lone refining frame fades fine cells sooner, so no average can be built on it.
        let can_go_on = self.sample == 0 || self.scene.is_smoothed() || !scene.is_smoothed();
        can_go_on
            && is_same(&self.solid, solid)
            && self.scene == Scene { samples: self.scene.samples, ..scene.clone() }
    }
}

/// Whether two solids share all their parts, and so look the same.
pub fn is_same(one: &Solid, other: &Solid) -> bool {
    Arc::ptr_eq(&one.model, &other.model)
        && Arc::ptr_eq(&one.infill, &other.infill)
        && Arc::ptr_eq(&one.labels, &other.labels)
        && Arc::ptr_eq(&one.corrections, &other.corrections)
        && one.depth.as_ref().map(Arc::as_ptr) == other.depth.as_ref().map(Arc::as_ptr)
}

pub struct Renderer {
    gpu: Gpu,
    /// Made by the first frame, and again after the device has failed.
    frames: Option<Frames>,
    drawn: Option<Drawn>,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), frames: None, drawn: None }
    }

    /// Draws one frame and waits for it. It does nothing once an unchanged picture is fully refined.
    pub fn draw(&mut self, solid: &Solid, scene: &Scene) -> Result<Frame, RenderError> {
        self.draw_from(0, solid, scene)
    }

    /// The same, but a new picture starts with its occlusion and shadow unless it has no samples.
    pub fn refine(&mut self, solid: &Solid, scene: &Scene) -> Result<Frame, RenderError> {
        self.draw_from(scene.samples.min(1), solid, scene)
    }

    /// Draws until the picture is fully refined.
    pub fn finish(&mut self, solid: &Solid, scene: &Scene) -> Result<Picture, RenderError> {
        while self.refine(solid, scene)?.refining {}
        self.read()
    }

    pub fn read(&self) -> Result<Picture, RenderError> {
        let picture = self.picture()?;
        let size = glam::UVec2::new(picture.width(), picture.height());
        Ok(Picture::from_premultiplied(size, self.read_premultiplied()?))
    }

    /// The picture's bytes as a window blends them: sRGB, premultiplied, rows from the top.
    pub fn read_premultiplied(&self) -> Result<Vec<u8>, RenderError> {
        self.gpu.guarded(|| readback::bytes(&self.gpu, self.picture()?))
    }

    /// The same bytes in a texture of their own, which never leaves the device and which no later frame changes.
    pub fn copy(&self) -> Result<wgpu::TextureView, RenderError> {
        self.gpu.guarded(|| Ok(readback::copy(&self.gpu, self.picture()?)))
    }

    fn picture(&self) -> Result<&wgpu::Texture, RenderError> {
        let frames = self.frames.as_ref().filter(|_| self.drawn.is_some());
        Ok(frames.ok_or(RenderError::NotDrawn)?.targets.picture.texture())
    }

    fn draw_from(&mut self, first: u32, solid: &Solid, scene: &Scene) -> Result<Frame, RenderError> {
        let earlier = self.drawn.take().filter(|drawn| drawn.shows(solid, scene));
        if let Some(drawn) = earlier.as_ref().filter(|drawn| drawn.sample >= scene.samples) {
            let frame = Frame { sample: drawn.sample, layers: drawn.layers, ..Frame::default() };
            self.drawn = earlier;
            return Ok(frame);
        }
        let (gpu, most) = (&self.gpu, self.gpu.longest_side());
        if scene.size.min_element() == 0 || scene.size.max_element() > most {
            return Err(RenderError::Size { width: scene.size.x, height: scene.size.y, most });
        }
        let sample = earlier.map_or(first, |drawn| drawn.sample + 1);
        let frames = &mut self.frames;
        let frame = gpu.guarded(|| frames.get_or_insert_with(|| Frames::new(gpu)).draw(solid, scene, sample));
        match frame {
            Ok(Frame { layers, .. }) => {
                self.drawn = Some(Drawn { solid: solid.clone(), scene: scene.clone(), sample, layers });
            }
            // Whatever failed to be made would spoil every later frame.
            Err(RenderError::Device(_) | RenderError::Lost) => self.frames = None,
            Err(_) => {}
        }
        frame
    }
}
