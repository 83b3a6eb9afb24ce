//! A small picture of each pattern, drawn by the real renderer, so a new pattern needs no artwork.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use egui::{ColorImage, TextureHandle, TextureId, TextureOptions};
use glam::UVec2;
use strum::VariantArray;
use trabec_infill::{Part, Pattern, Solid};
use trabec_mesh::Progress;
use trabec_peeling::{Axis, Camera, Projection, Renderer, Scene, Section, View};

use crate::window::scene::open_renderer;
use crate::window::state::Job;

const SIDE: u32 = 112;
const CELLS_ACROSS: f32 = 1.5;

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
                    let image = draw(&mut renderer, pattern, progress)?;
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

fn draw(renderer: &mut Renderer, pattern: Pattern, progress: &Progress) -> Result<ColorImage> {
    let hollow = pattern == Pattern::Hollow;
    let part = Part { pattern, wall: if hollow { 1.5 } else { 0.0 }, ..Part::default() };
    let side = CELLS_ACROSS * part.cell[0];
    let model = Arc::new(trabec_samples::model(trabec_samples::cube(side)));
    let mut scene =
        Scene::new(Camera::fitted(&model, View::Iso, Projection::Orthographic), UVec2::splat(SIDE));
    scene.section = hollow.then_some(Section { axis: Axis::Z, at: 0.3 * side, flip: false });
    let solid = Solid::new(model, &part, progress)?;
    Ok(ColorImage::from_rgba_unmultiplied([SIDE as usize; 2], &renderer.finish(&solid, &scene)?.rgba))
}
