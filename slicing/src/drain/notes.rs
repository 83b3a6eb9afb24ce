//! What planning did to the part, and what it could not do, in the user's words and coordinates.

use glam::Vec3;
use trabec_infill::{Hole, NARROWEST_DRAINING, Purpose};
use trabec_mesh::counted;

use super::Print;
use super::plan::Plan;
use super::tidy::Tidying;
use crate::label::Component;

pub const UNDRAINED: &str = "Drainage is off, so liquid resin may be sealed inside the print and crack it \
                             later. Turn drainage on, or run the check to find the voids.";

/// In millilitres, unless that would round to nothing.
pub fn amount(cubic_millimetres: f64) -> String {
    match cubic_millimetres {
        10.0.. => format!("{:.2} ml", cubic_millimetres / 1000.0),
        0.01.. => format!("{cubic_millimetres:.2} mm³"),
        _ => "under 0.01 mm³".into(),
    }
}

fn estimate(cubic_millimetres: f64) -> String {
    let amount = amount(cubic_millimetres);
    if amount.starts_with(char::is_numeric) { format!("about {amount}") } else { amount }
}

impl Print {
    /// A point of the model as users read and type it.
    pub fn position(&self, point: Vec3) -> String {
        let [x, y, z] =
            (point.as_dvec3() + self.solid.model.centre).to_array().map(|n| (n * 10.0).round() / 10.0 + 0.0);
        format!("{x:.1},{y:.1},{z:.1}")
    }

    pub(super) fn hole_notes(&self, plan: &Plan) -> Vec<String> {
        let describe = |(index, hole): (usize, &Hole)| {
            let name = match hole.purpose {
                Purpose::User(_) => "Your hole",
                Purpose::Drain => "Drain hole",
                Purpose::Vent => "Vent",
                Purpose::InnerVent => return None,
            };
            let fault = if f64::from(hole.outer.z) < self.heights.bottom + self.gauge.passage() {
                " The build plate blocks it while printing."
            } else if self.solid.labels.iter().any(|label| label.is_near(hole.outer, hole.radius)) {
                " It cuts into a label."
            } else if plan.blind.contains(&index) {
                " It reaches no cavity."
            } else if 2.0 * hole.radius < NARROWEST_DRAINING {
                " It is too narrow to drain well."
            } else {
                ""
            };
            Some(format!(
                "{name}, {:.1} mm wide, at {}.{fault}",
                2.0 * hole.radius,
                self.position(hole.outer)
            ))
        };
        let mut notes: Vec<String> = plan.holes.iter().enumerate().filter_map(describe).collect();
        let inner = plan.holes.len() - notes.len();
        if inner > 0 {
            notes.push(format!(
                "Cut {} in the lattice, out of sight, against suction.",
                counted(inner, "vent")
            ));
        }
        notes
    }

    pub(super) fn tidying_notes(&self, plan: &Plan, tidying: &Tidying) -> Vec<String> {
        let total = |components: &[Component]| amount(self.volume(components.iter().map(|c| c.pixels).sum()));
        let largest = |components: &[Component]| {
            let largest = components.iter().max_by_key(|component| component.pixels);
            largest.map_or_else(String::new, |component| self.position(self.place(component.middle)))
        };
        let Tidying { filled, removed, sealed, loose, .. } = tidying;
        let mut notes = Vec::new();
        if !filled.is_empty() || !plan.plugs.is_empty() {
            notes.push(format!(
                "Pockets under {}, or narrower than {:.2} mm, are filled solid: {} in all.",
                amount(self.gauge.pocket()),
                self.grid.voxel,
                estimate(plan.pockets_mm3 + self.volume(filled.iter().map(|void| void.pixels).sum()))
            ));
        }
        if !plan.filled_mm3.is_empty() {
            notes.push(format!(
                "Filled {} ({}) where a hole would show or would not fit.",
                counted(plan.filled_mm3.len(), "hollow"),
                estimate(plan.filled_mm3.iter().sum())
            ));
        }
        if !removed.is_empty() {
            notes.push(format!("Removed {} ({}).", counted(removed.len(), "loose fragment"), total(removed)));
        }
        if !loose.is_empty() {
            notes.push(format!(
                "The print has {} ({}), the largest at {}. Add a wall, or use smaller cells.",
                counted(loose.len(), "loose piece"),
                total(loose),
                largest(loose)
            ));
        }
        if !sealed.is_empty() {
            notes.push(format!(
                "Liquid resin is sealed in {} ({}), the largest at {}. Add holes there.",
                counted(sealed.len(), "void"),
                total(sealed),
                largest(sealed)
            ));
        }
        notes
    }
}
