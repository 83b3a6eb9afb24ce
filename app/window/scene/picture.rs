//! The renderer, at work in the background on a device of its own.
//!
//! Uploading a large model, compiling a pattern or tracing on a slow adapter can each take a second.
//! A shared device would make the window's own frames queue behind that, and wgpu refuses to resize
//! a window while another thread submits to its device. Copying each picture across avoids both.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use trabec_infill::Solid;
use trabec_mesh::Progress;
use trabec_peeling::{Gpu, RenderError, Renderer, Scene};

use crate::window::state::{Pace, Same, Stage};

/// How often a picture is shown while a slow adapter refines it.
const SHOW_EVERY: Duration = Duration::from_millis(500);
/// During a drag, the picture is made coarser until a frame takes about this many seconds.
const DRAG_FRAME: f32 = 0.05;
const COARSEST: f32 = 3.0;

#[derive(Clone)]
struct Request {
    context: Context,
    /// Opened by the first request, and again after the device has failed.
    renderer: Same<Mutex<Option<Renderer>>>,
    solid: Solid,
    scene: Scene,
    /// Tells one round of refining from the last.
    round: u64,
}

impl PartialEq for Request {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.solid, &other.solid);
        (self.round, &self.scene) == (other.round, &other.scene)
            && Arc::ptr_eq(&ours.model, &theirs.model)
            && Arc::ptr_eq(&ours.infill, &theirs.infill)
            && Arc::ptr_eq(&ours.corrections, &theirs.corrections)
    }
}

pub struct Drawn {
    pub texture: TextureHandle,
    pub scene: Scene,
    /// The most surfaces that a ray crossed.
    pub peel_layers: u32,
    refining: bool,
    /// Of a drag's frame, unless it also had to compile a shader.
    seconds_per_pixel: Option<f32>,
}

pub struct Picture {
    renderer: Same<Mutex<Option<Renderer>>>,
    stage: Stage<Request, Drawn>,
    round: u64,
    asked: Option<Request>,
    /// A drag has changed the picture, and has not ended.
    rough: bool,
    /// By how much a drag's frames are coarser. It holds for a whole drag, so the peel can be kept.
    coarsening: u32,
    seconds_per_pixel: f32,
}

impl Default for Picture {
    fn default() -> Self {
        let (renderer, stage) = (Same(Arc::default()), Stage::new(Pace::Hurried));
        Self { renderer, stage, round: 0, asked: None, rough: false, coarsening: 1, seconds_per_pixel: 0.0 }
    }
}

impl Picture {
    /// Asks for this picture. Nothing runs once an unchanged picture is refined.
    pub fn request(&mut self, context: &Context, solid: Solid, scene: Scene, dragging: bool) {
        self.stage.collect();
        if let Some(seconds) = self.stage.latest().and_then(|drawn| drawn.seconds_per_pixel) {
            self.seconds_per_pixel = seconds;
        }
        // A drag that leaves the picture as it is, such as one in the layer view, keeps it refined.
        let mut request =
            Request { context: context.clone(), renderer: self.renderer.clone(), solid, scene, round: 0 };
        self.rough = dragging && (self.rough || self.asked.as_ref() != Some(&request));
        self.asked = Some(request.clone());
        let scene = &mut request.scene;
        if self.rough {
            scene.samples = 0;
            scene.size = (scene.size / self.coarsening).max(glam::UVec2::ONE);
        } else {
            let frame = self.seconds_per_pixel * scene.size.as_vec2().element_product();
            self.coarsening = (frame / DRAG_FRAME).sqrt().round().clamp(1.0, COARSEST) as u32;
        }
        self.round += u64::from(self.stage.current().is_some_and(|drawn| drawn.refining));
        self.stage.update(context, Some(Request { round: self.round, ..request }), draw);
    }

    /// Forgets the picture of a model that has been closed.
    pub fn clear(&mut self) {
        self.stage = Stage::new(Pace::Hurried);
    }

    pub fn latest(&self) -> Option<&Drawn> {
        self.stage.latest().filter(|_| self.error().is_none())
    }

    pub fn error(&self) -> Option<&anyhow::Error> {
        self.stage.error()
    }

    pub fn is_busy(&self) -> bool {
        self.stage.progress().is_some()
    }
}

/// A driver can crash if the program exits while a thread is inside it.
impl Drop for Picture {
    fn drop(&mut self) {
        self.stage.stop();
    }
}

pub fn open_renderer() -> Result<Renderer, RenderError> {
    Gpu::new().map(|gpu| Renderer::new(&gpu.device, &gpu.queue))
}

fn draw(Request { context, renderer, solid, scene, .. }: Request, progress: &Progress) -> Result<Drawn> {
    let mut slot = renderer.0.lock().unwrap_or_else(PoisonError::into_inner);
    let mut renderer = slot.take().map_or_else(open_renderer, Ok)?;
    let start = Instant::now();
    let mut frame = renderer.draw(&solid, &scene)?;
    let timed = frame.quick && frame.compiled == 0 && frame.passes > 0;
    let seconds_per_pixel =
        timed.then(|| start.elapsed().as_secs_f32() / scene.size.as_vec2().element_product());
    // A changed picture is shown at once, since the next change may be waiting.
    while frame.refining && !frame.quick && progress.check().is_ok() && start.elapsed() < SHOW_EVERY {
        frame = renderer.draw(&solid, &scene)?;
    }
    let pixels = renderer.read_premultiplied()?;
    *slot = Some(renderer);
    let image = ColorImage::from_rgba_premultiplied(scene.size.as_usizevec2().into(), &pixels);
    let texture = context.load_texture("part", image, TextureOptions::LINEAR);
    Ok(Drawn { texture, scene, peel_layers: frame.layers, refining: frame.refining, seconds_per_pixel })
}
