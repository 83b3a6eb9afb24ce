//! The renderer, at work on another thread, and the way from its picture to the screen.
//!
//! Uploading a large model, compiling a pattern or tracing on a slow adapter can each take a second.
//! On a graphics card the renderer shares the window's device, and the picture never leaves it. On a
//! software driver it has a device of its own, and each picture is copied across.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use eframe::egui_wgpu::RenderState;
use egui::{ColorImage, Context, TextureHandle, TextureId, TextureOptions};
use trabec_infill::Solid;
use trabec_mesh::Progress;
use trabec_peeling::{Frame, Gpu, RenderError, Renderer, Scene, Turns};

/// How often a picture is shown while a slow adapter refines it.
const SHOW_EVERY: Duration = Duration::from_millis(500);

pub enum Texture {
    Copied(TextureHandle),
    Shared(TextureId, Arc<RenderState>),
}

impl Texture {
    pub fn id(&self) -> TextureId {
        match self {
            Self::Copied(handle) => handle.id(),
            Self::Shared(id, _) => *id,
        }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        if let Self::Shared(id, window) = self {
            window.renderer.write().free_texture(id);
        }
    }
}

pub struct Drawn {
    pub texture: Texture,
    pub scene: Scene,
    pub refining: bool,
    /// The first of the frames that were drawn for it, and how long that took.
    pub first: (Frame, Duration),
}

struct Painter {
    renderer: Renderer,
    /// If the renderer is on the window's device.
    window: Option<Arc<RenderState>>,
}

pub struct Easel {
    context: Context,
    /// If there is none, the next picture opens a device.
    painter: Mutex<Option<Painter>>,
    turns: Option<Arc<Turns>>,
}

impl Easel {
    pub fn new(context: &Context, window: &RenderState) -> Self {
        let waker = context.clone();
        let gpu = Gpu::of_window(&window.device, &window.queue, Turns::new(move || waker.request_repaint()));
        let painter = gpu
            .as_ref()
            .map(|gpu| Painter { renderer: Renderer::new(gpu), window: Some(Arc::new(window.clone())) });
        Self { context: context.clone(), painter: painter.into(), turns: gpu.and_then(|gpu| gpu.turns) }
    }

    /// What the window must give the renderer, if they share a device.
    pub fn turns(&self) -> Option<&Turns> {
        self.turns.as_deref()
    }

    /// With `lit`, a new picture starts with its occlusion and shadow. A lost device is replaced.
    pub fn draw(
        &self,
        solid: &Solid,
        scene: &Scene,
        lit: bool,
        progress: &Progress,
    ) -> Result<Drawn, RenderError> {
        let mut slot = self.painter.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(painter) = slot.as_mut() {
            match painter.draw(&self.context, solid, scene, lit, progress) {
                Err(RenderError::Lost) => *slot = None,
                drawn => return drawn,
            }
        }
        let own = Painter { renderer: Renderer::new(&Gpu::new()?), window: None };
        slot.insert(own).draw(&self.context, solid, scene, lit, progress)
    }
}

impl Painter {
    fn draw(
        &mut self,
        context: &Context,
        solid: &Solid,
        scene: &Scene,
        lit: bool,
        progress: &Progress,
    ) -> Result<Drawn, RenderError> {
        let (renderer, start) = (&mut self.renderer, Instant::now());
        let mut frame = if lit { renderer.refine(solid, scene)? } else { renderer.draw(solid, scene)? };
        let first = (frame, start.elapsed());
        // A quick frame is shown at once, since the next change may be waiting.
        while frame.refining && frame.sample > 0 && progress.check().is_ok() && start.elapsed() < SHOW_EVERY {
            frame = renderer.draw(solid, scene)?;
        }
        let texture = match &self.window {
            Some(window) => {
                let (copy, filter) = (renderer.copy()?, wgpu::FilterMode::Linear);
                let id = window.renderer.write().register_native_texture(&window.device, &copy, filter);
                Texture::Shared(id, window.clone())
            }
            None => {
                let size = scene.size.as_usizevec2().into();
                let image = ColorImage::from_rgba_premultiplied(size, &renderer.read_premultiplied()?);
                Texture::Copied(context.load_texture("part", image, TextureOptions::LINEAR))
            }
        };
        Ok(Drawn { texture, scene: scene.clone(), refining: frame.refining, first })
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;
    use trabec_infill::{Part, Pattern};
    use trabec_peeling::{Camera, Projection, View};

    use super::*;
    use crate::window::scene::picture::Picture;
    use crate::window::{Desktop, Window};

    fn easel(context: &Context, gpu: &Gpu) -> Easel {
        let painter = Some(Painter { renderer: Renderer::new(gpu), window: None }).into();
        Easel { context: context.clone(), painter, turns: None }
    }

    #[test]
    fn a_model_too_large_for_the_device_is_explained_and_checked_and_the_next_is_drawn() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("dense.stl");
        std::fs::write(&path, trabec_samples::to_stl(&trabec_samples::sphere(5.0, 540))).unwrap();
        let limits = wgpu::Limits { max_texture_dimension_2d: 512, ..wgpu::Limits::defaults() };
        let gpu = Gpu::with_limits(limits).unwrap();
        let mut harness = Harness::builder().with_size([1100.0, 560.0]).build_eframe(|creation| {
            let mut window = Window::new(creation, Some(path), Box::new(Ok), Desktop::within(folder.path()));
            window.state.settings.part.pattern = Pattern::Solid;
            window.scene.picture = Some(Picture::new(easel(&creation.egui_ctx, &gpu)));
            window
        });
        let wait = |harness: &mut Harness<Window>, done: &dyn Fn(&Harness<Window>) -> bool| {
            let start = Instant::now();
            while !done(harness) {
                assert!(start.elapsed() < Duration::from_secs(120), "{harness:#?}");
                std::thread::sleep(Duration::from_millis(20));
                harness.step();
            }
        };
        let sees = |harness: &Harness<Window>, text| harness.query_by_label_contains(text).is_some();
        wait(&mut harness, &|harness| sees(harness, "room for 262144") && sees(harness, "Islands:"));
        assert!(!harness.state().state.is_refused());

        harness.state_mut().state.open_sample(Default::default());
        wait(&mut harness, &|harness| harness.state().scene.picture.as_ref().unwrap().latest().is_some());
        assert!(!sees(&harness, "room for"));
    }

    #[test]
    fn a_lost_device_is_replaced_without_the_user_seeing_it() {
        let (model, progress) =
            (Arc::new(trabec_samples::model(trabec_samples::cube(10.0))), Progress::default());
        let scene =
            Scene::new(Camera::fitted(&model, View::Iso, Projection::Perspective), glam::UVec2::splat(32));
        let solid =
            Solid::new(model, &Part { pattern: Pattern::Solid, ..Part::default() }, &progress).unwrap();
        let gpu = Gpu::new().unwrap();
        let easel = easel(&Context::default(), &gpu);
        let next_sample = || easel.draw(&solid, &scene, false, &progress).unwrap().first.0.sample;
        assert_eq!(next_sample(), 0);
        gpu.device.destroy();
        // The new device starts the picture again, and then refines it.
        assert_eq!([next_sample(), next_sample()], [0, 1]);
    }
}
