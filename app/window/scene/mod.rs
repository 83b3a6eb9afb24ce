//! The 3D view: steers the camera, shows the renderer's picture, and lays the controls over it.

mod dimensions;
mod easel;
mod gizmo;
mod handles;
mod legend;
mod picture;
mod saving;
mod section;
mod steering;
mod studio;
mod toolbars;

use eframe::CreationContext;
use egui::{Align2, Color32, Pos2, Rect, Role, Sense, Ui, WidgetInfo};
use glam::{Vec2, Vec3};
use trabec_mesh::{Bounds, Model};
use trabec_peeling::{Camera, Plate, Ray, Scene};

use self::easel::Easel;
use self::picture::Picture;
use self::saving::Saving;
use super::state::{Appearance, State, Step, View};
use super::theme::Palette;
use super::widgets;

/// What the toolbars need, in points.
pub const LEAST_WIDTH: f32 = 380.0;
/// A fitted model leaves room for the toolbars.
const FIT_ZOOM: f32 = 0.88;
/// A draft is soon replaced, so it is refined less.
const DRAFT_SAMPLES: u32 = 2;

/// The camera as it applies to a rectangle of the window.
#[derive(Clone, Copy)]
struct Viewport {
    camera: Camera,
    rect: Rect,
}

fn to_glam(vector: egui::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

impl Viewport {
    fn ray(&self, pointer: Pos2) -> Ray {
        self.camera.ray(to_glam(pointer - self.rect.min), to_glam(self.rect.size()))
    }

    fn project(&self, point: Vec3) -> Option<Pos2> {
        let pixel = self.camera.project(point, to_glam(self.rect.size()))?;
        Some(self.rect.min + egui::vec2(pixel.x, pixel.y))
    }
}

pub struct SceneView {
    /// `None` where the window itself is not drawn by a graphics adapter.
    picture: Option<Picture>,
    saving: Option<Saving>,
    /// The model's diagonal when the camera last framed it.
    framed: f32,
}

impl SceneView {
    pub fn new(creation: &CreationContext) -> Self {
        let easel = creation.wgpu_render_state.as_ref().map(|window| Easel::new(&creation.egui_ctx, window));
        Self { picture: easel.map(Picture::new), saving: None, framed: 0.0 }
    }

    /// What it is busy with, for the status bar.
    pub fn activity(&self) -> Option<&'static str> {
        let refining = self.picture.as_ref().is_some_and(Picture::is_refining);
        self.saving.as_ref().map(|_| "Saving the picture…").or(refining.then_some("Refining the picture…"))
    }

    /// Returns the rectangle that it took.
    pub fn show(&mut self, ui: &mut Ui, state: &mut State) -> Rect {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "3D view"));
        let rect = response.rect;
        let [top, bottom] = Palette::of(ui).backdrop;
        widgets::gradient(&painter, rect, [top, top, bottom, bottom]);
        self.saving.take_if(|saving| saving.has_ended(state));
        let Some(solid) = state.pipeline.solid().filter(|_| rect.size().min_elem() >= 1.0) else {
            self.picture.iter_mut().for_each(Picture::clear);
            return rect;
        };
        // The part holds still for as long as the pointer has it, or is aiming at it.
        let turning = state.view.turntable && !response.dragged() && !state.view.is_pointing();
        let camera = self.camera(&mut state.view, &solid.model, to_glam(rect.size()));
        let moving = steering::steer(ui, &response, camera) || turning || ui.dragged_id().is_some();
        if turning {
            steering::turn_the_table(ui, camera);
        }
        let (mut viewport, bounds) = (Viewport { camera: *camera, rect }, solid.model.bounds);
        let scene = scene(ui, state, viewport, bounds);
        if let Some(path) = state.picture_path.take_if(|_| self.saving.is_none()) {
            self.saving = Some(Saving::start(ui, path, solid.clone(), scene.clone()));
        }

        let mut peel_layers = 0;
        if let Some(picture) = &mut self.picture {
            picture.request(ui, solid, scene, state.view.appearance.quality, moving);
            if let Some(drawn) = picture.latest() {
                // The camera's scale follows the height, so a picture from before a resize still lines up.
                let size = drawn.scene.size.as_vec2() * rect.height() / drawn.scene.size.y as f32;
                let place = Rect::from_center_size(rect.center(), egui::vec2(size.x, size.y));
                painter.image(drawn.texture.id(), place, widgets::WHOLE_TEXTURE, Color32::WHITE);
                // Handles and clicks go by the picture on show, which may be a frame behind.
                (viewport.camera, peel_layers) = (drawn.scene.camera, drawn.first.0.layers);
            } else if let Some(cause) = picture.error() {
                state.view.turntable = false;
                widgets::floating(ui, "No picture", rect, Align2::CENTER_CENTER, |ui| {
                    ui.set_width(320.0);
                    widgets::callout(ui, widgets::Tone::Error, &cause.to_string());
                });
            }
        }
        if let Some(model) = state.pipeline.model().filter(|_| state.view.step == Step::Model) {
            dimensions::paint(&painter, Palette::of(ui), viewport, model.bounds);
        }
        if let Some(plane) =
            state.view.section_plane(bounds).filter(|_| !turning && !state.view.show.is_peel())
        {
            section::show(ui, &painter, &mut state.view, viewport, bounds, plane);
        }
        handles::show(ui, &painter, state, viewport);
        steering::follow_clicks(ui, &response, state, viewport);
        gizmo::show(ui, state, viewport);
        toolbars::show(ui, state, rect, peel_layers);
        if state.view.studio {
            studio::show(ui, &mut state.view, rect);
        }
        rect
    }

    /// The view's camera, which frames the model again when that has changed much in size.
    fn camera<'a>(&mut self, view: &'a mut View, model: &Model, size: Vec2) -> &'a mut Camera {
        let diagonal = model.bounds.size().length();
        let refit = std::mem::take(&mut view.refit) || view.camera.is_none();
        let camera = view.camera.unwrap_or_else(|| view.meet(model));
        let camera = view.camera.insert(camera);
        camera.projection = view.projection;
        if refit || !(0.55 * self.framed..=1.5 * self.framed).contains(&diagonal) {
            camera.fit(model, size);
            camera.zoom(FIT_ZOOM, size / 2.0, size);
            self.framed = diagonal;
        }
        camera
    }
}

fn scene(ui: &Ui, state: &State, viewport: Viewport, bounds: Bounds) -> Scene {
    let view = &state.view;
    let Appearance { material, lights, plate, quality } = view.appearance;
    let size = quality.size(to_glam(viewport.rect.size()) * ui.pixels_per_point());
    let is_final = state.pipeline.solid_is_checked() || state.is_refused();
    Scene {
        section: view.section_plane(bounds),
        samples: if is_final { quality.samples() } else { DRAFT_SAMPLES },
        plate: plate.then(|| Plate::of(state.settings.layers.build_volume(bounds))),
        material,
        lights,
        selected_hole: view.selected_hole.and_then(|index| state.holes().get(index)?.cut),
        shell: view.shell,
        show: view.show,
        dark: ui.visuals().dark_mode,
        ..Scene::new(viewport.camera, size)
    }
}
