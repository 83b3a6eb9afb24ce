//! What was repaired, counted and then put in plain words.

use crate::FillRule;
use crate::advice::figure;

/// Past this share of the surface, stray faces are more than litter.
const MUCH_STRAY: f64 = 0.1;

#[derive(Debug, Default)]
pub struct Repairs {
    pub was_closed: bool,
    pub collapsed_faces: usize,
    pub doubled_faces: usize,
    pub cracked_corners: usize,
    /// No crack was wider than this, in the file's units.
    pub crack_width: f32,
    pub t_junctions: usize,
    pub gaps: usize,
    pub shared_faces: usize,
    pub stray_faces: usize,
    /// Of the whole surface's area.
    pub stray_share: f64,
    pub holes: usize,
    pub reversed_faces: usize,
    pub inner_bodies: usize,
}

impl Repairs {
    pub fn surface_was_missing(&self) -> bool {
        self.holes > 0 || self.stray_faces > 0
    }

    /// `magnification` turns the file's units into millimetres.
    pub fn notes(&self, fill: FillRule, magnification: f64) -> Vec<String> {
        let width = figure(f64::from(self.crack_width) * magnification);
        let cracks = format!("Closed cracks under {width} mm wide, by joining # corner(s).");
        let inner = match fill {
            FillRule::Nonzero => {
                "Found # body(s) wholly inside another, which will print solid. To make a cavity instead, use --fill even-odd."
            }
            FillRule::EvenOdd => {
                "Found # body(s) wholly inside another, which the even-odd rule leaves empty."
            }
        };
        let mut strays = "Dropped # stray triangle(s) that enclosed nothing.".to_owned();
        if self.stray_share > MUCH_STRAY {
            strays += &format!(
                " That is {:.0}% of the surface, so part of the model may be missing: look at it before printing.",
                100.0 * self.stray_share
            );
        }
        let sentences = [
            (self.collapsed_faces, "Dropped # triangle(s) of no area."),
            (self.doubled_faces, "Dropped # triangle(s) that repeated another."),
            (self.cracked_corners, &cracks),
            (self.t_junctions, "Stitched # T-junction(s), where a corner lay on another triangle's edge."),
            (self.gaps, "Bridged # narrow gap(s) between surfaces."),
            (self.shared_faces, "Joined bodies that touch, and dropped # triangle(s) between them."),
            (self.stray_faces, &strays),
            (self.holes, "Capped # hole(s) in the surface."),
            (self.reversed_faces, "Turned # reversed triangle(s) the right way out."),
            (self.inner_bodies, inner),
        ];
        sentences
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, sentence)| counted(sentence, count))
            .collect()
    }
}

/// Puts the count in place of `#`, and settles each `(s)`.
pub fn counted(sentence: &str, count: usize) -> String {
    let sentence = sentence.replace('#', &count.to_string());
    if count == 1 { sentence.replace("(s)", "") } else { sentence.replace("y(s)", "ies").replace("(s)", "s") }
}
