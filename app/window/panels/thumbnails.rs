//! A small picture of each pattern, drawn by the real renderer, so a new pattern needs no artwork.
//! The default pattern's is also the window's icon.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use egui::{ColorImage, TextureHandle, TextureId, TextureOptions};
use glam::UVec2;
use strum::VariantArray;
use trabec_infill::{Part, Pattern, Solid};
use trabec_mesh::Progress;
use trabec_peeling::{Axis, Camera, Picture, Projection, Renderer, Scene, Section, View};

use crate::window::scene::open_renderer;
use crate::window::state::Job;

const SIDE: u32 = 112;
const SAMPLES: u32 = 12;
const CELLS_ACROSS: f32 = 2.0;

pub struct Thumbnails {
    job: Option<Job<HashMap<Pattern, TextureHandle>>>,
    pictures: HashMap<Pattern, TextureHandle>,
}

impl Thumbnails {
    pub fn new(context: &egui::Context, has_gpu: bool) -> Self {
        let job = has_gpu.then(|| {
            let textures = context.clone();
            Job::start(context, move |progress| {
                let mut renderer = open_renderer()?;
                let texture = |&pattern| {
                    let picture = draw(&mut renderer, pattern, progress)?;
                    if pattern == Pattern::default() {
                        let icon = egui::IconData { rgba: picture.rgba.clone(), width: SIDE, height: SIDE };
                        textures.send_viewport_cmd(egui::ViewportCommand::Icon(Some(Arc::new(icon))));
                    }
                    let image = ColorImage::from_rgba_unmultiplied([SIDE as usize; 2], &picture.rgba);
                    Ok((pattern, textures.load_texture(pattern.to_string(), image, TextureOptions::LINEAR)))
                };
                Pattern::VARIANTS.iter().map(texture).collect()
            })
        });
        Self { job, pictures: HashMap::new() }
    }

    /// Without a picture the pattern's name stands alone, and the 3D view says what is wrong.
    pub fn of(&mut self, pattern: Pattern) -> Option<TextureId> {
        if let Some(Ok(pictures)) = self.job.as_ref().and_then(Job::poll) {
            self.pictures = pictures;
        }
        self.pictures.get(&pattern).map(TextureHandle::id)
    }
}

/// A driver can crash if the program exits while a thread is inside it.
impl Drop for Thumbnails {
    fn drop(&mut self) {
        self.job.iter().for_each(Job::stop);
    }
}

fn draw(renderer: &mut Renderer, pattern: Pattern, progress: &Progress) -> Result<Picture> {
    progress.check()?;
    let hollow = pattern == Pattern::Hollow;
    let part = Part { pattern, wall: if hollow { 1.5 } else { 0.0 }, ..Part::default() };
    let side = CELLS_ACROSS * part.cell[0];
    let model = Arc::new(trabec_samples::model(trabec_samples::cube(side)));
    let mut scene =
        Scene::new(Camera::fitted(&model, View::Iso, Projection::Orthographic), UVec2::splat(SIDE));
    scene.camera.orbit(glam::vec2(0.2, -0.15));
    scene.samples = SAMPLES;
    scene.section = hollow.then_some(Section { axis: Axis::Z, at: 0.3 * side, flip: false });
    let solid = Solid::new(model, &part, progress)?;
    Ok(renderer.finish(&solid, &scene)?)
}
