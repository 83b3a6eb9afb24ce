//! Line icons, drawn on a grid of 16 so that they are sharp at any scale and take any colour.

use egui::{Color32, Painter, Rect, Shape, Stroke, vec2};

#[derive(Clone, Copy)]
pub struct Icon(&'static [Mark]);

enum Mark {
    Line(&'static [[f32; 2]]),
    Loop(&'static [[f32; 2]]),
    Ring([f32; 2], f32),
    Dot([f32; 2], f32),
}

use Mark::{Dot, Line, Loop, Ring};

const HEXAGON: Mark = Loop(&[[8.0, 1.0], [14.0, 4.5], [14.0, 11.5], [8.0, 15.0], [2.0, 11.5], [2.0, 4.5]]);

#[rustfmt::skip]
impl Icon {
    pub const TRABEC: Self = Self(&[
        HEXAGON, Line(&[[8.0, 8.0], [8.0, 1.0]]), Line(&[[2.0, 11.5], [8.0, 8.0], [14.0, 11.5]]),
        Dot([8.0, 8.0], 2.1), Dot([8.0, 1.4], 1.4), Dot([2.3, 11.3], 1.4), Dot([13.7, 11.3], 1.4),
    ]);
    pub const MODEL: Self = Self(&[HEXAGON, Line(&[[2.0, 4.5], [8.0, 8.0], [14.0, 4.5]]), Line(&[[8.0, 8.0], [8.0, 15.0]])]);
    pub const INFILL: Self = Self(&[
        Loop(&[[1.5, 1.5], [14.5, 1.5], [14.5, 14.5], [1.5, 14.5]]),
        Loop(&[[8.0, 1.5], [14.5, 8.0], [8.0, 14.5], [1.5, 8.0]]),
        Line(&[[1.5, 1.5], [14.5, 14.5]]), Line(&[[14.5, 1.5], [1.5, 14.5]]),
    ]);
    pub const LABEL: Self = Self(&[Line(&[[2.5, 14.5], [8.0, 1.5], [13.5, 14.5]]), Line(&[[4.4, 10.0], [11.6, 10.0]])]);
    pub const DROP: Self = Self(&[Loop(&[
        [8.0, 1.5], [12.0, 7.2], [12.8, 9.0], [12.9, 10.9], [12.1, 12.9], [10.3, 14.4], [8.0, 15.0],
        [5.7, 14.4], [3.9, 12.9], [3.1, 10.9], [3.2, 9.0], [4.0, 7.2],
    ])]);
    pub const PRINTER: Self = Self(&[
        Loop(&[[2.5, 1.5], [13.5, 1.5], [13.5, 14.5], [2.5, 14.5]]),
        Line(&[[2.5, 10.5], [13.5, 10.5]]), Line(&[[8.0, 1.5], [8.0, 6.0]]), Line(&[[5.0, 6.0], [11.0, 6.0]]),
    ]);
    pub const EXPORT: Self = Self(&[
        Line(&[[2.0, 10.0], [2.0, 14.5], [14.0, 14.5], [14.0, 10.0]]),
        Line(&[[8.0, 11.0], [8.0, 2.0]]), Line(&[[4.5, 5.5], [8.0, 2.0], [11.5, 5.5]]),
    ]);
    pub const OPEN: Self = Self(&[Loop(&[[1.5, 3.0], [6.0, 3.0], [7.5, 5.0], [14.5, 5.0], [14.5, 13.5], [1.5, 13.5]])]);
    pub const SAVE: Self = Self(&[
        Loop(&[[2.0, 2.0], [11.5, 2.0], [14.0, 4.5], [14.0, 14.0], [2.0, 14.0]]),
        Line(&[[5.0, 2.0], [5.0, 5.5], [10.0, 5.5]]), Line(&[[4.8, 14.0], [4.8, 9.0], [11.2, 9.0], [11.2, 14.0]]),
    ]);
    pub const UNDO: Self = Self(&[
        Line(&[[5.5, 2.5], [2.0, 6.0], [5.5, 9.5]]),
        Line(&[[2.0, 6.0], [10.0, 6.0], [12.7, 7.1], [13.8, 9.7], [12.7, 12.4], [10.0, 13.5], [7.0, 13.5]]),
    ]);
    pub const REDO: Self = Self(&[
        Line(&[[10.5, 2.5], [14.0, 6.0], [10.5, 9.5]]),
        Line(&[[14.0, 6.0], [6.0, 6.0], [3.3, 7.1], [2.2, 9.7], [3.3, 12.4], [6.0, 13.5], [9.0, 13.5]]),
    ]);
    pub const FIT: Self = Self(&[
        Line(&[[2.0, 6.0], [2.0, 2.0], [6.0, 2.0]]), Line(&[[10.0, 2.0], [14.0, 2.0], [14.0, 6.0]]),
        Line(&[[14.0, 10.0], [14.0, 14.0], [10.0, 14.0]]), Line(&[[6.0, 14.0], [2.0, 14.0], [2.0, 10.0]]),
    ]);
    pub const TURNTABLE: Self = Self(&[
        Line(&[[8.0, 1.5], [8.0, 8.5]]), Line(&[[5.5, 9.6], [8.0, 12.0], [5.5, 14.4]]),
        Line(&[[8.0, 12.0], [4.6, 11.5], [2.1, 10.2], [1.2, 8.5], [2.1, 6.8], [5.0, 5.5]]),
        Line(&[[11.0, 5.5], [13.9, 6.8], [14.8, 8.5], [13.9, 10.2], [11.0, 11.5]]),
    ]);
    pub const LIGHT: Self = Self(&[
        Ring([8.0, 8.0], 2.8), Line(&[[8.0, 1.0], [8.0, 3.0]]), Line(&[[8.0, 13.0], [8.0, 15.0]]),
        Line(&[[1.0, 8.0], [3.0, 8.0]]), Line(&[[13.0, 8.0], [15.0, 8.0]]), Line(&[[3.0, 3.0], [4.4, 4.4]]),
        Line(&[[11.6, 11.6], [13.0, 13.0]]), Line(&[[13.0, 3.0], [11.6, 4.4]]), Line(&[[4.4, 11.6], [3.0, 13.0]]),
    ]);
    pub const FLIP: Self = Self(&[
        Line(&[[2.0, 5.0], [14.0, 5.0]]), Line(&[[11.0, 2.0], [14.0, 5.0], [11.0, 8.0]]),
        Line(&[[14.0, 11.0], [2.0, 11.0]]), Line(&[[5.0, 8.0], [2.0, 11.0], [5.0, 14.0]]),
    ]);
    pub const LAY_FLAT: Self = Self(&[
        Line(&[[1.5, 14.0], [14.5, 14.0]]), Line(&[[8.0, 2.0], [8.0, 11.0]]), Line(&[[4.5, 7.5], [8.0, 11.0], [11.5, 7.5]]),
    ]);
    pub const PLUS: Self = Self(&[Line(&[[8.0, 3.0], [8.0, 13.0]]), Line(&[[3.0, 8.0], [13.0, 8.0]])]);
    pub const CLOSE: Self = Self(&[Line(&[[4.0, 4.0], [12.0, 12.0]]), Line(&[[12.0, 4.0], [4.0, 12.0]])]);
    pub const BIN: Self = Self(&[
        Line(&[[2.5, 4.0], [13.5, 4.0]]), Line(&[[6.0, 4.0], [6.0, 1.8], [10.0, 1.8], [10.0, 4.0]]),
        Line(&[[4.0, 4.0], [4.7, 14.2], [11.3, 14.2], [12.0, 4.0]]), Line(&[[8.0, 7.0], [8.0, 11.5]]),
    ]);
    pub const FOLDED: Self = Self(&[Line(&[[6.0, 4.0], [10.0, 8.0], [6.0, 12.0]])]);
    pub const UNFOLDED: Self = Self(&[Line(&[[4.0, 6.0], [8.0, 10.0], [12.0, 6.0]])]);
    pub const GOOD: Self = Self(&[Ring([8.0, 8.0], 6.5), Line(&[[5.0, 8.2], [7.2, 10.4], [11.0, 6.0]])]);
    pub const NOTE: Self = Self(&[Ring([8.0, 8.0], 6.5), Line(&[[8.0, 7.2], [8.0, 11.5]]), Dot([8.0, 5.0], 0.9)]);
    pub const WARNING: Self = Self(&[
        Loop(&[[8.0, 2.0], [14.6, 13.8], [1.4, 13.8]]), Line(&[[8.0, 6.2], [8.0, 9.8]]), Dot([8.0, 11.6], 0.85),
    ]);
    pub const ERROR: Self = Self(&[Ring([8.0, 8.0], 6.5), Line(&[[8.0, 4.5], [8.0, 8.8]]), Dot([8.0, 11.0], 0.9)]);
}

impl Icon {
    pub const SIZE: f32 = 16.0;

    pub fn paint(self, painter: &Painter, rect: Rect, colour: Color32) {
        let scale = rect.size().min_elem() / Self::SIZE;
        let place = |&[x, y]: &[f32; 2]| rect.center() + (vec2(x, y) - vec2(8.0, 8.0)) * scale;
        let stroke = Stroke::new(1.35, colour);
        painter.extend(self.0.iter().map(|mark| match mark {
            Line(points) => Shape::line(points.iter().map(place).collect(), stroke),
            Loop(points) => Shape::closed_line(points.iter().map(place).collect(), stroke),
            Ring(centre, radius) => Shape::circle_stroke(place(centre), radius * scale, stroke),
            Dot(centre, radius) => Shape::circle_filled(place(centre), radius * scale, colour),
        }));
    }

    /// The icon as part of a button's contents.
    pub fn atom(self, colour: Color32) -> egui::Atom<'static> {
        egui::Atom::paint([Self::SIZE; 2], move |ui, place| self.paint(ui.painter(), place.rect, colour))
    }
}
