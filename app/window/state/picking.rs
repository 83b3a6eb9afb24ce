//! Clicks on the model. The ray is cast in the background, since it tries every triangle.

use trabec_infill::Place;
use trabec_mesh::Hit;
use trabec_peeling::Ray;

use super::job::Job;
use super::{State, Tool};

#[derive(Clone, Copy)]
pub enum Aim {
    Use(Tool),
    MoveHole(usize),
}

#[derive(Default)]
pub struct Picking {
    running: Option<(Aim, Job<Option<Hit>>)>,
    /// Only the newest ray of a drag is worth casting.
    next: Option<(Aim, Ray)>,
}

impl Picking {
    pub fn cast(&mut self, aim: Aim, ray: Ray) {
        self.next = Some((aim, ray));
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.next.is_some()
    }
}

impl State {
    pub(super) fn follow_picks(&mut self) {
        if let Some((aim, job)) = &self.picking.running {
            let (aim, Some(outcome)) = (*aim, job.poll()) else { return };
            self.picking.running = None;
            if let Ok(Some(hit)) = outcome {
                self.apply(aim, hit);
            }
        }
        if let Some(((aim, ray), model)) = self.picking.next.take().zip(self.pipeline.model().cloned()) {
            let job = Job::start(&self.context, move |_| Ok(model.pick(ray.origin, ray.direction)));
            self.picking.running = Some((aim, job));
        }
    }

    fn apply(&mut self, aim: Aim, hit: Hit) {
        match aim {
            Aim::Use(Tool::LayFlat) => {
                self.view.tool = None;
                self.place(self.settings.part.placement.laid_flat(hit.normal));
            }
            Aim::Use(Tool::AddHole) => self.add_hole(hit.point),
            Aim::Use(Tool::PlaceLabel(index)) => {
                self.view.tool = None;
                if let Some((label, model)) =
                    self.settings.part.labels.get_mut(index).zip(self.pipeline.model())
                {
                    label.at = Some(Place::Spot((hit.point.as_dvec3() + model.centre).into()));
                }
            }
            Aim::MoveHole(index) => self.move_hole(index, hit.point),
        }
    }
}
