//! The holes that the user can see and edit.
//!
//! The user's own come first in the list, and the automatic ones follow. Editing an automatic hole
//! first makes all of them the user's, in the same order, so the others stay where they are.

use glam::{DVec3, Vec3};
use trabec_infill::{Hole, Part, Purpose, UserHole};

use super::State;

pub struct ListedHole {
    /// In model coordinates.
    pub at: Vec3,
    /// Zero until the hole has been cut.
    pub outward: Vec3,
    pub size: f32,
    pub kind: &'static str,
    /// Its place among the holes of the solid on show.
    pub cut: Option<usize>,
}

impl State {
    pub fn holes(&self) -> Vec<ListedHole> {
        let Some(solid) = self.pipeline.solid() else { return Vec::new() };
        let part = &self.settings.part;
        let up_to_date = self.pipeline.draft().is_some_and(|draft| draft.part.holes == part.holes);
        let cuts = || solid.corrections.holes.iter().enumerate().filter(|_| up_to_date);
        let listed = |(index, hole): (usize, &Hole), size, kind| ListedHole {
            at: hole.outer,
            outward: hole.outer - hole.inner,
            size,
            kind,
            cut: Some(index),
        };
        let own = part.holes.iter().enumerate().map(|(index, hole)| {
            let (size, kind) = (hole.size.unwrap_or(part.hole_size), "Yours");
            let at = (DVec3::from(hole.at) - solid.model.centre).as_vec3();
            let cut = cuts().find(|(_, cut)| cut.purpose == Purpose::User(index));
            cut.map_or(ListedHole { at, outward: Vec3::ZERO, size, kind, cut: None }, |cut| {
                listed(cut, size, kind)
            })
        });
        let automatic = cuts().filter(|_| part.auto_holes).filter_map(|cut| match cut.1.purpose {
            Purpose::Drain => Some(listed(cut, 2.0 * cut.1.radius, "Drain")),
            Purpose::Vent => Some(listed(cut, 2.0 * cut.1.radius, "Vent")),
            _ => None,
        });
        own.chain(automatic).collect()
    }

    fn user_hole(&self, at: Vec3, size: Option<f32>) -> Option<UserHole> {
        Some(UserHole { at: (at.as_dvec3() + self.pipeline.model()?.centre).into(), size })
    }

    pub(super) fn add_hole(&mut self, at: Vec3) {
        self.view.selected_hole = Some(self.settings.part.holes.len());
        self.settings.part.holes.extend(self.user_hole(at, None));
    }

    /// Makes the hole the user's own, if it is not yet.
    pub fn own_hole(&mut self, index: usize) -> Option<&mut UserHole> {
        let own = self.settings.part.holes.len();
        if index >= own {
            let automatic = self.holes().split_off(own);
            automatic.get(index - own)?;
            let pinned: Vec<_> =
                automatic.iter().filter_map(|hole| self.user_hole(hole.at, Some(hole.size))).collect();
            self.settings.part.holes.extend(pinned);
            self.settings.part.auto_holes = false;
        }
        self.settings.part.holes.get_mut(index)
    }

    pub(super) fn move_hole(&mut self, index: usize, to: Vec3) {
        if let (Some(moved), Some(hole)) = (self.user_hole(to, None), self.own_hole(index)) {
            hole.at = moved.at;
        }
    }

    pub fn remove_hole(&mut self, index: usize) {
        if self.own_hole(index).is_some() {
            self.settings.part.holes.remove(index);
        }
        self.view.selected_hole = None;
    }

    pub fn reset_holes(&mut self) {
        let Part { holes, auto_holes, .. } = Part::default();
        (self.settings.part.holes, self.settings.part.auto_holes) = (holes, auto_holes);
        self.view.selected_hole = None;
    }
}
