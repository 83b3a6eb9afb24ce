//! Keeps the picture up to date with the view: roughly during a drag, and finely once it rests.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::Context;
use glam::UVec2;
use trabec_infill::Solid;
use trabec_peeling::{Scene, is_same};

use super::easel::{Drawn, Easel};
use crate::window::state::{Pace, Quality, Stage};

/// How long the window waits in each of its frames for a renderer that shares its device. A graphics
/// card is usually done by then, so the picture is not a frame behind the pointer.
const TURN: Duration = Duration::from_millis(8);
/// A frame with occlusion and shadow takes about as long as this many without.
const LIT_COST: f32 = 4.0;
/// If it takes fewer seconds than this, no frame goes without.
const UNNOTICED: f32 = 0.012;
const COARSEST: f32 = 3.0;

#[derive(Clone)]
struct Request {
    solid: Solid,
    scene: Scene,
    /// Tells one round of refining from the last.
    round: u64,
}

impl PartialEq for Request {
    fn eq(&self, other: &Self) -> bool {
        (self.round, &self.scene) == (other.round, &other.scene) && is_same(&self.solid, &other.solid)
    }
}

/// How a changing picture is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Haste {
    /// With occlusion and shadow.
    lit: bool,
    coarsening: u32,
}

impl Haste {
    /// `seconds` is what a quick frame takes at full size.
    fn new(seconds: f32, quality: Quality, must_light: bool) -> Self {
        let lit = must_light || (quality != Quality::Fast && seconds * LIT_COST < UNNOTICED);
        let seconds = seconds * if lit { LIT_COST } else { 1.0 };
        Self {
            lit,
            coarsening: (seconds / quality.drag_seconds()).sqrt().round().clamp(1.0, COARSEST) as u32,
        }
    }

    /// A drag goes on as it began, unless that was on a wrong idea of the adapter's speed.
    fn is_far_from(self, held: Self) -> bool {
        (self.lit && !held.lit) || (self.lit == held.lit && self.coarsening.abs_diff(held.coarsening) > 1)
    }
}

pub struct Picture {
    easel: Arc<Easel>,
    stage: Stage<Request, Drawn>,
    round: u64,
    asked: Option<Request>,
    /// A drag has changed the picture, and has not ended.
    rough: bool,
    /// It holds for a whole drag, so that the peel can be kept.
    haste: Option<Haste>,
    /// Of a quick frame, once one has been timed.
    seconds_per_pixel: Option<f32>,
}

impl Picture {
    pub fn new(easel: Easel) -> Self {
        let (easel, stage) = (Arc::new(easel), Stage::new(Pace::Hurried));
        Self { easel, stage, round: 0, asked: None, rough: false, haste: None, seconds_per_pixel: None }
    }

    /// Asks for this picture. Nothing runs once an unchanged picture is refined.
    pub fn request(
        &mut self,
        context: &Context,
        solid: Solid,
        scene: Scene,
        quality: Quality,
        dragging: bool,
    ) {
        self.stage.collect();
        self.seconds_per_pixel = self.stage.latest().and_then(seconds_per_pixel).or(self.seconds_per_pixel);
        let mut request = Request { solid, scene, round: 0 };
        if let Some(asked) = self.asked.as_ref().filter(|asked| asked.scene.samples > request.scene.samples) {
            // There is no gain in refining the same picture less.
            let finer = Request {
                scene: Scene { samples: asked.scene.samples, ..request.scene.clone() },
                ..request.clone()
            };
            request = if finer == *asked { finer } else { request };
        }
        let before = self.asked.replace(request.clone());
        // A drag that leaves the picture as it is, such as one in the layer view, keeps it refined.
        self.rough = dragging && (self.rough || before.as_ref() != Some(&request));

        // Lights cannot be judged without their shadows.
        let scene = &mut request.scene;
        let relit = before
            .is_some_and(|old| (old.scene.lights, old.scene.material) != (scene.lights, scene.material));
        let seconds = self.seconds_per_pixel.map(|each| each * scene.size.as_vec2().element_product());
        let planned = seconds.map(|seconds| Haste::new(seconds, quality, relit || quality == Quality::Best));
        self.haste = self.haste.filter(|held| !planned.is_some_and(|new| new.is_far_from(*held))).or(planned);
        let Haste { lit, coarsening } = self.haste.unwrap_or(Haste { lit: relit, coarsening: 1 });
        if self.rough {
            (scene.samples, scene.size) = (lit.into(), (scene.size / coarsening).max(UVec2::ONE));
        } else {
            self.haste = None;
        }

        self.round += u64::from(self.stage.current().is_some_and(|drawn| drawn.refining));
        let easel = self.easel.clone();
        self.stage.update(
            context,
            Some(Request { round: self.round, ..request }),
            move |wanted, progress| Ok(easel.draw(&wanted.solid, &wanted.scene, lit, progress)?),
        );
        self.give_a_turn();
    }

    fn give_a_turn(&mut self) {
        let (Some(turns), stage, start) = (self.easel.turns(), &mut self.stage, Instant::now()) else {
            return;
        };
        turns.give(|| {
            while stage.progress().is_some() && start.elapsed() < TURN {
                std::thread::sleep(TURN / 32);
                stage.collect();
            }
        });
    }

    /// Forgets the picture of a model that has been closed.
    pub fn clear(&mut self) {
        self.stage = Stage::new(Pace::Hurried);
    }

    pub fn latest(&self) -> Option<&Drawn> {
        self.stage.latest().filter(|_| self.error().is_none())
    }

    pub fn error(&self) -> Option<&anyhow::Error> {
        self.stage.error()
    }

    pub fn is_refining(&self) -> bool {
        !self.rough && (self.stage.progress().is_some() || self.latest().is_some_and(|drawn| drawn.refining))
    }
}

/// A driver can crash if the program exits while a thread is inside it.
impl Drop for Picture {
    fn drop(&mut self) {
        match self.easel.turns() {
            Some(turns) => turns.give(|| self.stage.stop()),
            None => self.stage.stop(),
        }
    }
}

/// Only a frame that started a picture, peeled the mesh and compiled nothing tells what a drag will cost.
fn seconds_per_pixel(drawn: &Drawn) -> Option<f32> {
    let (frame, time) = drawn.first;
    let cost =
        [1.0, LIT_COST].get(frame.sample as usize).filter(|_| frame.compiled == 0 && frame.passes > 0)?;
    Some(time.as_secs_f32() / cost / drawn.scene.size.as_vec2().element_product())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fast_adapter_keeps_the_shadows_in_a_drag_and_a_slow_one_coarsens_it() {
        let haste = |seconds, quality, must_light| {
            let Haste { lit, coarsening } = Haste::new(seconds, quality, must_light);
            (lit, coarsening)
        };
        assert_eq!(haste(0.001, Quality::Balanced, false), (true, 1));
        assert_eq!(haste(0.001, Quality::Fast, false), (false, 1));
        assert_eq!(haste(0.05, Quality::Balanced, false), (false, 1));
        assert_eq!(haste(0.05, Quality::Balanced, true), (true, 2));
        assert_eq!(haste(9.0, Quality::Fast, false), (false, 3));
    }
}
