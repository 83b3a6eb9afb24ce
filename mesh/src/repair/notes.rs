//! What was repaired, counted and then put in plain words.

use crate::FillRule;
use crate::wording::{counted, figure};

/// Past this share of the surface, stray faces are more than litter.
const MUCH_STRAY: f64 = 0.1;
const UNCARVED: &str = "Could not wholly hollow out # where shells overlap, so some of it may print solid. Unite the model's bodies in a modelling program.";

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
    pub spanning_cavities: usize,
    pub uncarved_cavities: usize,
}

impl Repairs {
    pub fn surface_was_missing(&self) -> bool {
        self.holes > 0 || self.stray_faces > 0
    }

    /// `magnification` turns the file's units into millimetres.
    pub fn notes(&self, fill: FillRule, magnification: f64) -> Vec<String> {
        let width = figure(f64::from(self.crack_width) * magnification);
        let cracks = format!("Closed cracks under {width} mm wide, by joining #.");
        let inner = match fill {
            FillRule::Nonzero => {
                "Found # wholly inside another, which will print solid. To make a cavity instead, use --fill even-odd."
            }
            FillRule::EvenOdd => "Found # wholly inside another, which the even-odd rule leaves empty.",
        };
        let mut strays = "Dropped # that enclosed nothing.".to_owned();
        if self.stray_share > MUCH_STRAY {
            strays += &format!(
                " That is {:.0}% of the surface, so part of the model may be missing: look at it before printing.",
                100.0 * self.stray_share
            );
        }
        let sentences = [
            ("Dropped # of no area.", self.collapsed_faces, "triangle"),
            ("Dropped # that repeated another.", self.doubled_faces, "triangle"),
            (&cracks, self.cracked_corners, "corner"),
            ("Stitched #, where a corner lay on another triangle's edge.", self.t_junctions, "T-junction"),
            ("Bridged # between surfaces.", self.gaps, "narrow gap"),
            ("Joined bodies that touch, and dropped # between them.", self.shared_faces, "triangle"),
            (&strays, self.stray_faces, "stray triangle"),
            ("Capped # in the surface.", self.holes, "hole"),
            ("Turned # the right way out.", self.reversed_faces, "reversed triangle"),
            (inner, self.inner_bodies, "body"),
            ("Hollowed out # that ran through more than one body.", self.spanning_cavities, "cavity"),
            (UNCARVED, self.uncarved_cavities, "cavity"),
        ];
        sentences
            .into_iter()
            .filter(|&(_, count, _)| count > 0)
            .map(|(sentence, count, thing)| sentence.replace('#', &counted(count, thing)))
            .collect()
    }
}
