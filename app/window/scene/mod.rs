//! The 3D view: steers the camera, shows the renderer's picture, and lays the controls over it.

mod dimensions;
mod gizmo;
mod handles;
mod legend;
mod picture;
mod toolbars;

use egui::{
    Align2, Color32, CursorIcon, Mesh, Painter, PointerButton, Pos2, Rect, Response, Role, Sense, Ui,
    WidgetInfo,
};
use glam::{Vec2, Vec3};
use trabec_mesh::{Bounds, Model};
use trabec_peeling::{Camera, Plate, Ray, Scene, View as Side};

use self::picture::Picture;
use super::state::{Aim, State, Step, View};
use super::theme::Palette;
use super::widgets;

/// What the toolbars need, in points.
pub const LEAST_WIDTH: f32 = 380.0;
const RADIANS_PER_POINT: f32 = 0.008;
/// A fitted model leaves room for the toolbars.
const FIT_ZOOM: f32 = 0.95;
/// From the isometric view to the first one. It faces the section more, and does not look straight
/// down a lattice's diagonal, which flattens it.
const FIRST_TURN: Vec2 = Vec2::new(0.3, -0.17);
/// A draft is soon replaced, so it is refined less.
const DRAFT_SAMPLES: u32 = 4;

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
    /// The model's diagonal when the camera last framed it.
    framed: f32,
}

impl SceneView {
    pub fn new(has_gpu: bool) -> Self {
        Self { picture: has_gpu.then(Picture::default), framed: 0.0 }
    }

    pub fn is_drawing(&self) -> bool {
        self.picture.as_ref().is_some_and(Picture::is_busy)
    }

    /// Returns the rectangle that it took.
    pub fn show(&mut self, ui: &mut Ui, state: &mut State) -> Rect {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "3D view"));
        let rect = response.rect;
        backdrop(&painter, rect, Palette::of(ui));
        let Some(solid) = state.pipeline.solid().filter(|_| rect.size().min_elem() >= 1.0) else {
            if let Some(picture) = &mut self.picture {
                picture.clear();
            }
            return rect;
        };
        let camera = self.camera(&mut state.view, &solid.model, to_glam(rect.size()));
        let steering = steer(ui, &response, camera);
        let mut viewport = Viewport { camera: *camera, rect };

        let mut peel_layers = 0;
        if let Some(picture) = &mut self.picture {
            let scene = scene(ui, state, viewport, solid.model.bounds);
            picture.request(ui, solid, scene, steering || ui.dragged_id().is_some());
            if let Some(drawn) = picture.latest() {
                // The camera's scale follows the height, so a picture from before a resize still lines up.
                let size = drawn.texture.resolution_vec2();
                let place = Rect::from_center_size(rect.center(), size * rect.height() / size.y);
                painter.image(drawn.texture.id(), place, widgets::WHOLE_TEXTURE, Color32::WHITE);
                // Handles and clicks go by the picture on show, which may be a frame behind.
                (viewport.camera, peel_layers) = (drawn.scene.camera, drawn.peel_layers);
            } else if let Some(cause) = picture.error() {
                widgets::floating(ui, "No picture", rect, Align2::CENTER_CENTER, |ui| {
                    ui.set_width(320.0);
                    widgets::callout(ui, widgets::Tone::Error, &cause.to_string());
                });
            }
        }
        if let Some(model) = state.pipeline.model().filter(|_| state.view.step == Step::Model) {
            dimensions::paint(&painter, Palette::of(ui), viewport, model.bounds);
        }
        handles::show(ui, &painter, state, viewport);
        follow_clicks(ui, &response, state, viewport);
        gizmo::show(ui, state, viewport);
        toolbars::show(ui, state, rect, peel_layers);
        rect
    }

    /// The view's camera, which frames the model again when that has changed much in size.
    fn camera<'a>(&mut self, view: &'a mut View, model: &Model, size: Vec2) -> &'a mut Camera {
        let diagonal = model.bounds.size().length();
        let refit = std::mem::take(&mut view.refit) || view.camera.is_none();
        let camera = view.camera.get_or_insert_with(|| {
            let mut camera = Camera::fitted(model, Side::Iso, view.projection);
            camera.orbit(FIRST_TURN);
            camera
        });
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
    let size = (to_glam(viewport.rect.size()) * ui.pixels_per_point()).round().as_uvec2();
    Scene {
        // A click or a dragged hole lands on the whole model, so the whole model must be on show.
        section: view.section_plane(bounds).filter(|_| !view.is_pointing() && view.step != Step::Labels),
        samples: if state.pipeline.print().is_some() || state.is_refused() {
            Scene::SAMPLES
        } else {
            DRAFT_SAMPLES
        },
        plate: Some(state.settings.layers.build_volume(bounds).map_or(Plate::Grid, Plate::Printer)),
        selected_hole: view.selected_hole.and_then(|index| state.holes().get(index)?.cut),
        shell: view.shell,
        show: view.show,
        dark: ui.visuals().dark_mode,
        ..Scene::new(viewport.camera, size)
    }
}

fn backdrop(painter: &Painter, rect: Rect, palette: &Palette) {
    let [top, bottom] = palette.backdrop;
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(rect, top);
    mesh.vertices
        .iter_mut()
        .filter(|vertex| vertex.pos.y > rect.center().y)
        .for_each(|vertex| vertex.color = bottom);
    painter.add(mesh);
}

/// Returns whether the camera moved.
fn steer(ui: &Ui, response: &Response, camera: &mut Camera) -> bool {
    let (before, size, drag) = (*camera, to_glam(response.rect.size()), to_glam(response.drag_delta()));
    if response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
        camera.orbit(drag * RADIANS_PER_POINT);
    } else if response.dragged() {
        camera.pan(drag, size);
    }
    let zoom = widgets::wheel_zoom(ui);
    if let Some(pointer) = ui.pointer_hover_pos().filter(|_| zoom != 1.0 && response.contains_pointer()) {
        camera.zoom(zoom, to_glam(pointer - response.rect.min), size);
    }
    let moved = *camera != before;
    if moved {
        // The picture is refined in the first frame that the camera rests.
        ui.request_repaint();
    }
    moved
}

fn follow_clicks(ui: &Ui, response: &Response, state: &mut State, viewport: Viewport) {
    let click = response.interact_pointer_pos().filter(|_| response.clicked());
    match (state.view.tool.filter(|_| !state.export.is_waiting()), click) {
        (Some(tool), Some(pointer)) => state.picking.cast(Aim::Use(tool), viewport.ray(pointer)),
        (Some(_), None) if response.hovered() => ui.set_cursor_icon(CursorIcon::Crosshair),
        (None, Some(_)) => {
            state.view.selected_hole = None;
            state.view.refit = response.double_clicked();
            ui.request_repaint();
        }
        _ => {}
    }
}
