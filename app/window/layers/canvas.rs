//! A layer's pixels, with pan and zoom.
//!
//! Only the visible rectangle becomes a texture, at about the screen's resolution, so a 12K layer
//! costs no more to show than a small one. Zoomed in, one texel is one exported pixel.

use std::sync::Arc;

use egui::{
    Align2, Color32, ColorImage, CursorIcon, Painter, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind,
    TextureFilter, TextureHandle, TextureOptions, Ui, WidgetInfo, pos2, vec2,
};
use glam::{DVec2, UVec2};
use trabec_mesh::Bounds;
use trabec_slicing::{Bins, Layer, Raster};

use crate::figures::trimmed;
use crate::window::state::{Framing, Same};
use crate::window::theme::{self, DARK};
use crate::window::widgets;

/// The widest that a pixel can be zoomed to, and the width from which its grid shows, in points.
const LARGEST_PIXEL: f64 = 64.0;
const GRID_FROM: f64 = 9.0;
const SURROUND: Color32 = Color32::from_rgb(0x12, 0x14, 0x18);

/// The map between a layer's image and the screen.
pub struct Lens {
    pub raster: Raster,
    pub rect: Rect,
    pub framing: Framing,
}

impl Lens {
    /// The framing that shows all of the model.
    pub fn fitting(bounds: Bounds, raster: &Raster, rect: Rect) -> Framing {
        let [low, high] =
            [bounds.min, bounds.max].map(|corner| raster.to_image(corner.truncate().as_dvec2()));
        let size = (high - low).abs().max(DVec2::ONE) * raster.pixel_size();
        let room = DVec2::new(rect.width().into(), rect.height().into()).max(DVec2::ONE);
        Framing {
            centre: bounds.centre().truncate().as_dvec2(),
            points_per_mm: 0.86 * (room / size).min_element(),
        }
    }

    fn points_per_pixel(&self) -> DVec2 {
        self.raster.pixel_size() * self.framing.points_per_mm
    }

    pub fn to_screen(&self, image: DVec2) -> Pos2 {
        let offset = (image - self.raster.to_image(self.framing.centre)) * self.points_per_pixel();
        self.rect.center() + vec2(offset.x as f32, offset.y as f32)
    }

    fn to_image(&self, screen: Pos2) -> DVec2 {
        let offset = screen - self.rect.center();
        self.raster.to_image(self.framing.centre)
            + DVec2::new(offset.x.into(), offset.y.into()) / self.points_per_pixel()
    }

    fn image_size(&self) -> DVec2 {
        UVec2::new(self.raster.width, self.raster.height).as_dvec2()
    }

    fn screen_rect(&self, low: DVec2, high: DVec2) -> Rect {
        Rect::from_min_max(self.to_screen(low), self.to_screen(high))
    }

    /// Follows the pointer, and returns whether it moved the view.
    pub fn steer(&mut self, ui: &Ui, response: &Response) -> bool {
        let before = self.framing;
        if response.dragged() {
            self.centre_on(self.to_image(self.rect.center() - response.drag_delta()));
        }
        let zoom = f64::from(widgets::wheel_zoom(ui));
        if let Some(pointer) = response.hover_pos().filter(|_| zoom != 1.0) {
            let held = self.to_image(pointer);
            let nearest = LARGEST_PIXEL / self.raster.pixel_size().max_element();
            let farthest = 100.0 / (self.image_size() * self.raster.pixel_size()).max_element();
            self.framing.points_per_mm = (self.framing.points_per_mm * zoom).max(farthest).min(nearest);
            self.centre_on(self.to_image(self.rect.center()) + held - self.to_image(pointer));
        }
        self.framing != before
    }

    fn centre_on(&mut self, image: DVec2) {
        self.framing.centre = self.raster.to_model(image.clamp(DVec2::ZERO, self.image_size()));
    }

    /// Bins over the visible pixels. They are aligned to the image, so that a pan does not shimmer.
    fn bins(&self, pixels_per_point: f32) -> Bins {
        let size = (self.points_per_pixel() * f64::from(pixels_per_point)).recip().floor().max(DVec2::ONE);
        let [low, high] = [self.rect.min, self.rect.max]
            .map(|at| self.to_image(at).clamp(DVec2::ZERO, self.image_size()) / size);
        Bins {
            origin: (low.floor() * size).as_uvec2(),
            size: size.as_uvec2(),
            count: (high.ceil() - low.floor()).as_uvec2(),
        }
    }
}

#[derive(Default)]
pub struct Canvas {
    shown: Option<((Same<Layer>, Bins), TextureHandle)>,
}

impl Canvas {
    /// Takes up the room that is left.
    pub fn allocate(ui: &mut Ui) -> (Response, Painter) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Layer view"));
        painter.rect_filled(response.rect, 0, SURROUND);
        if response.dragged() {
            ui.set_cursor_icon(CursorIcon::Grabbing);
        }
        (response, painter)
    }

    pub fn paint(&mut self, painter: &Painter, lens: &Lens, layer: &Arc<Layer>, pointer: Option<Pos2>) {
        let bins = lens.bins(painter.pixels_per_point());
        if bins.count.min_element() > 0 {
            let key = (Same(layer.clone()), bins);
            let (_, texture) = match self.shown.take() {
                Some(shown) if shown.0 == key => self.shown.insert(shown),
                _ => {
                    let image =
                        ColorImage::from_gray(bins.count.as_usizevec2().into(), &layer.resample(bins));
                    let options =
                        TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
                    self.shown.insert((key, painter.ctx().load_texture("layer", image, options)))
                }
            };
            let rect =
                lens.screen_rect(bins.origin.as_dvec2(), (bins.origin + bins.size * bins.count).as_dvec2());
            painter.image(texture.id(), rect, widgets::WHOLE_TEXTURE, Color32::WHITE);
            paint_grid(painter, lens, bins, rect);
        }
        let edge = Stroke::new(1.0, DARK.hovered);
        painter.rect_stroke(lens.screen_rect(DVec2::ZERO, lens.image_size()), 0, edge, StrokeKind::Outside);
        paint_scale_bar(painter, lens);
        if let Some(pointer) = pointer {
            paint_readout(painter, lens, layer, pointer);
        }
    }
}

fn paint_grid(painter: &Painter, lens: &Lens, bins: Bins, rect: Rect) {
    if lens.points_per_pixel().min_element() < GRID_FROM {
        return;
    }
    let stroke = Stroke::new(1.0 / painter.pixels_per_point(), Color32::from_gray(128).gamma_multiply(0.35));
    let corner = |offset: u32| lens.to_screen((bins.origin + offset).as_dvec2());
    for column in 0..bins.count.x {
        painter.vline(corner(column).x, rect.y_range(), stroke);
    }
    for row in 0..bins.count.y {
        painter.hline(rect.x_range(), corner(row).y, stroke);
    }
}

fn paint_scale_bar(painter: &Painter, lens: &Lens) {
    let length = round_length(80.0 / lens.framing.points_per_mm);
    let width = (length * lens.framing.points_per_mm) as f32;
    let text = painter.layout_no_wrap(format!("{} mm", trimmed(length, 6)), theme::semibold(11.0), DARK.text);
    let corner = lens.rect.left_bottom() + vec2(8.0, -8.0);
    let pill =
        Align2::LEFT_BOTTOM.anchor_size(corner, vec2(width + text.size().x + 22.0, text.size().y + 6.0));
    painter.rect_filled(pill, theme::RADIUS, DARK.raised);
    let (left, middle) = (pill.left() + 8.0, pill.center().y);
    let ends = [(0.0, -3.0), (0.0, 3.0), (width, 3.0), (width, -3.0)];
    painter.line(ends.map(|(x, y)| pos2(left + x, middle + y)).into(), Stroke::new(1.0, DARK.text));
    painter.galley(pos2(left + width + 7.0, pill.top() + 3.0), text, DARK.text);
}

/// The largest of 1, 2 and 5 times a power of ten that is no longer than this.
fn round_length(most: f64) -> f64 {
    let decade = 10f64.powf(most.log10().floor());
    [5.0, 2.0].into_iter().map(|digit| digit * decade).find(|&length| length <= most).unwrap_or(decade)
}

fn paint_readout(painter: &Painter, lens: &Lens, layer: &Layer, pointer: Pos2) {
    let image = lens.to_image(pointer).floor();
    if image.cmpge(DVec2::ZERO).all() && image.cmplt(lens.image_size()).all() {
        let UVec2 { x, y } = image.as_uvec2();
        let text = format!("{x}, {y} · grey {}", layer.grey_at(x, y));
        let corner = lens.rect.right_bottom() - vec2(8.0, 8.0);
        widgets::tag(painter, corner, Align2::RIGHT_BOTTOM, &text, DARK.raised, DARK.text);
    }
}
