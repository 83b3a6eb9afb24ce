//! Text set in centred lines, as one distance field. Glyphs stand on whole texels, so none is resampled.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use glam::{IVec2, Vec2, Vec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::font::Outline;
use super::msdf::{self, Image, RANGE, median, places};
use super::{Label, LabelError};

/// In capitals.
const LINE_PITCH: f32 = 1.5;
/// Blank texels round the ink.
const MARGIN: i32 = 2;

struct Glyph {
    /// From the pen to the field's first texel. The field reaches [`RANGE`] past the ink.
    corner: IVec2,
    field: Image<Vec3>,
    advance: i32,
}

pub struct Lettering {
    pub field: Image<Vec3>,
    /// The height of a capital, in texels.
    pub capital: f32,
}

impl Lettering {
    /// `None` if the text has no ink.
    pub fn new(text: &str) -> Result<Option<Self>, LabelError> {
        static CAPITAL: LazyLock<f32> = LazyLock::new(|| {
            ink_box(&Outline::of('H').expect("the font has an H")).map_or(0.0, |[_, high]| high.y)
        });
        if text.chars().nth(Label::MOST_CHARACTERS).is_some() || text.lines().count() > Label::MOST_LINES {
            return Err(LabelError::TooLong);
        }
        let mut set = Vec::new();
        for (row, line) in text.lines().enumerate() {
            let glyphs: Vec<_> = line.trim().par_chars().map(glyph).collect();
            let glyphs = glyphs.into_iter().collect::<Result<Vec<_>, _>>()?;
            let width: i32 = glyphs.iter().map(|glyph| glyph.advance).sum();
            let mut pen = IVec2::new(-width / 2, -(row as f32 * LINE_PITCH * *CAPITAL) as i32);
            for glyph in glyphs {
                let corner = pen + glyph.corner;
                pen.x += glyph.advance;
                set.extend((!glyph.field.texels.is_empty()).then_some((corner, glyph)));
            }
        }

        let spare = RANGE as i32 - MARGIN;
        let boxes = set.iter().map(|(corner, glyph)| (corner + spare, corner + glyph.field.size - spare));
        let Some((low, high)) = boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else { return Ok(None) };
        let mut field = Image::from_fn(high - low, |_| Vec3::splat(RANGE));
        for (corner, glyph) in &set {
            for (place, &texel) in places(glyph.field.size).zip(&glyph.field.texels) {
                let place = corner + place;
                if place.cmpge(low).all() && place.cmplt(high).all() {
                    let index = field.index(place - low);
                    if median(texel) < median(field.texels[index]) {
                        field.texels[index] = texel;
                    }
                }
            }
        }
        Ok(Some(Self { field, capital: *CAPITAL }))
    }

    /// The same with a blank border, `capitals` wide.
    pub fn bordered(&self, capitals: f32) -> Self {
        let border = (capitals * self.capital) as i32;
        let field = Image::from_fn(self.field.size + 2 * border, |place| {
            let inner = (place - border).clamp(IVec2::ZERO, self.field.size - 1);
            let texel = self.field.at(inner);
            let outside = (place - border - inner).as_vec2().length();
            if outside == 0.0 { texel } else { Vec3::splat(median(texel).max(outside)) }
        });
        Self { field, ..*self }
    }

    /// Half its width and height in millimetres, with capitals of `size`.
    pub fn reach(&self, size: f32) -> Vec2 {
        (self.field.size - 1).as_vec2() / 2.0 * size / self.capital
    }
}

/// Each is made once, since the window sets a label afresh at every key.
fn glyph(character: char) -> Result<Arc<Glyph>, LabelError> {
    static MADE: LazyLock<Mutex<FxHashMap<char, Arc<Glyph>>>> = LazyLock::new(Mutex::default);
    let made = || MADE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(glyph) = made().get(&character) {
        return Ok(glyph.clone());
    }
    let outline = Outline::of(character).ok_or(LabelError::MissingCharacter(character))?;
    let [corner, end] = ink_box(&outline).map_or([IVec2::ZERO; 2], |[low, high]| {
        [(low - RANGE).floor().as_ivec2(), (high + RANGE).ceil().as_ivec2() + 1]
    });
    let field = msdf::field(&outline, corner, end - corner);
    let glyph = Arc::new(Glyph { corner, field, advance: outline.advance.round() as i32 });
    made().insert(character, glyph.clone());
    Ok(glyph)
}

fn ink_box(outline: &Outline) -> Option<[Vec2; 2]> {
    let points = outline.contours.iter().flatten().map(|edge| [edge.from; 2]);
    points.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}
