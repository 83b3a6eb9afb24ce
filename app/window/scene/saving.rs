//! Saves the 3D view as a PNG. It is drawn again, larger, on a device and a thread of its own.

use std::path::PathBuf;

use anyhow::Context as _;
use egui::Context;
use glam::UVec2;
use trabec_infill::Solid;
use trabec_peeling::{Gpu, MAX_SIDE, Renderer, Scene};
use trabec_slicing::replace_file;

use crate::window::state::{Job, State};
use crate::window::widgets::Tone;

/// Enough for a page or a slide.
const LEAST_HEIGHT: f32 = 1600.0;

pub struct Saving {
    path: PathBuf,
    size: UVec2,
    job: Job<()>,
}

impl Saving {
    pub fn start(context: &Context, path: PathBuf, solid: Solid, shown: Scene) -> Self {
        let size = shown.size.as_vec2();
        let scale = (LEAST_HEIGHT / size.y).max(1.0).min(MAX_SIDE as f32 / size.max_element());
        let size = (size * scale).round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(MAX_SIDE));
        // The background is transparent, and most often ends up on white.
        let scene = Scene { size, samples: shown.samples.max(Scene::SAMPLES), dark: false, ..shown };
        let out = path.clone();
        let job = Job::start(context, move |progress| {
            let mut renderer = Renderer::new(&Gpu::new()?);
            while renderer.refine(&solid, &scene)?.refining {
                progress.check()?;
            }
            let picture = renderer.read()?;
            replace_file(&out, |file| picture.write_png(file))
                .with_context(|| format!("cannot write {}", out.display()))
        });
        Self { path, size, job }
    }

    /// Tells the user how it went, once it has.
    pub fn has_ended(&self, state: &mut State) -> bool {
        match self.job.poll() {
            None => return false,
            Some(Ok(())) => {
                let line = format!("{} is {} × {} pixels", self.path.display(), self.size.x, self.size.y);
                state.tell(Tone::Good, "Picture saved", vec![line]);
            }
            Some(Err(error)) => {
                state.tell(Tone::Error, "The picture was not saved", vec![format!("{error:#}")])
            }
        }
        true
    }
}

/// A driver can crash if the program exits while a thread is inside it.
impl Drop for Saving {
    fn drop(&mut self) {
        self.job.stop();
    }
}
