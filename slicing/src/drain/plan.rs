//! Decides, on the survey, which voids and suction cups get holes and which are filled.

use glam::Vec3;
use trabec_infill::{Drain, Hole, Part, Solid};
use trabec_mesh::{Bounds, Cancelled, Progress};

use super::bits::Bits;
use super::drill::Drill;
use super::gauge::Gauge;
use super::survey::{Survey, Void, Voids};
use super::user;
use crate::label::Run;

/// A vent at the bottom of a cup can reveal that it was two. Each round finds the next.
const VENTING_ROUNDS: usize = 8;
/// In voxels. Less is mostly a stray voxel in a corner, and is filled pixel by pixel if it is sealed.
const LEAST_PLUG: f32 = 64.0;

/// What the survey calls for.
#[derive(Default)]
pub struct Plan {
    /// In model coordinates.
    pub holes: Vec<Hole>,
    /// The voxels to make solid, from the plate up.
    pub plugs: Vec<Run>,
    /// The user's holes that meet no void.
    pub blind: Vec<usize>,
    /// The volume of each void or cup that was filled although it was no pocket.
    pub filled_mm3: Vec<f64>,
    /// The volume of all the others together.
    pub pockets_mm3: f64,
}

struct Planner<'a> {
    drill: Drill<'a>,
    gauge: Gauge,
    /// The voids to fill. They are already material in the drill's survey.
    filled: Vec<Void>,
    /// The volume of the largest void.
    largest: f32,
    plan: Plan,
}

impl Plan {
    pub fn new(
        solid: &Solid,
        part: &Part,
        gauge: Gauge,
        survey: Survey,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let Survey { grid, material, unresolved_cell } = survey;
        let Voids { sealed, cups } = Voids::among(&material, progress)?;
        let mut body = material.clone();
        body.paint(sealed.iter().flat_map(|void| void.runs.iter().copied()), true);
        let mut drill = Drill::new(grid, gauge, solid, material, body);
        drill.shut_in.paint(cups.into_iter().flat_map(|cup| cup.runs), true);
        drill.delve = grid.voxels((unresolved_cell - gauge.hole / 2.0).max(0.0));

        let pocket = grid.volume(gauge.pocket());
        let largest = sealed.iter().map(Void::volume).fold(0.0, f32::max);
        let (voids, pockets): (Vec<_>, Vec<_>) = sealed.into_iter().partition(|void| void.volume() >= pocket);
        let mut planner = Planner { drill, gauge, filled: Vec::new(), largest, plan: Self::default() };
        planner.cut_user_holes(solid, part, [&voids, &pockets]);
        if part.drain == Drain::Auto {
            planner.drain(voids, part.auto_holes, progress)?;
            let sealed = planner.vent(part.auto_holes, progress)?;
            let pockets = sealed.into_iter().filter(|void| (LEAST_PLUG..pocket).contains(&void.volume()));
            pockets.for_each(|void| planner.fill(void));
            planner.plan.plugs = planner.plugs();
        }

        let unit = part.hole_size / 32.0;
        let Planner { drill, mut plan, .. } = planner;
        plan.holes.extend(drill.holes[plan.holes.len()..].iter().map(|hole| Hole {
            outer: grid.to_model(hole.outer),
            inner: grid.to_model(hole.inner),
            // Every size is a whole number of these, but for the rounding to voxels.
            radius: (hole.radius * grid.voxel as f32 / unit).round() * unit,
            purpose: hole.purpose,
        }));
        Ok(plan)
    }
}

impl Planner<'_> {
    /// Each hole makes for one of the first `targets` if it can.
    fn cut_user_holes(&mut self, solid: &Solid, part: &Part, targets: [&[Void]; 2]) {
        let grid = self.drill.grid;
        for mut hole in user::user_holes(solid, part) {
            let (outer, radius) = (grid.to_voxels(hole.outer), grid.voxels(hole.radius.into()));
            let mut bore = Hole { outer, inner: grid.to_voxels(hole.inner), radius, ..hole };
            match targets.iter().find_map(|voids| user::reach(&bore, voids, &self.drill.skin.body)) {
                Some(inner) => {
                    bore.inner = inner + (inner - outer).normalize_or_zero() * self.drill.delve;
                    hole.inner = grid.to_model(bore.inner);
                }
                None => self.plan.blind.push(self.plan.holes.len()),
            }
            self.drill.cut(bore);
            self.plan.holes.push(hole);
        }
    }

    /// Unless it may `pierce` the skin, a large void that has no hole stays sealed.
    fn drain(&mut self, voids: Vec<Void>, pierce: bool, progress: &Progress) -> Result<(), Cancelled> {
        for void in voids {
            progress.check()?;
            let affordable = self.is_affordable(&void);
            let spared = self.may_be_head(&void) && void.volume() < self.largest / 4.0
                || affordable && self.is_slit(&void);
            let (served, drains) = self.drill.within(&void, |drill| {
                let existing = drill.serving();
                let drains = (pierce && !spared).then(|| drill.drains(&void, &existing));
                (!existing.is_empty(), drains.unwrap_or_default())
            });
            if served || drains.len() >= if affordable { 2 } else { 1 } {
                drains.into_iter().for_each(|hole| self.drill.cut(hole));
            } else if pierce || affordable || spared {
                self.fill(void);
            }
        }
        Ok(())
    }

    /// Vents or fills the suction cups in what were sealed voids, and returns the voids still sealed.
    fn vent(&mut self, pierce: bool, progress: &Progress) -> Result<Vec<Void>, Cancelled> {
        // The survey's volumes are estimates.
        let harmless = self.drill.grid.volume(0.9 * self.gauge.cup());
        let mut hopeless = Vec::new();
        for _ in 0..VENTING_ROUNDS {
            let Voids { sealed, mut cups } = Voids::among(&self.drill.material, progress)?;
            let mut airless = Bits::new(self.drill.grid.size);
            airless.paint(sealed.iter().chain(&cups).flat_map(|void| void.runs.iter().copied()), true);
            cups.retain(|cup| cup.volume() >= harmless && self.drill.skin.body.at(cup.middle));
            cups.retain(|cup| !hopeless.contains(&cup.middle));
            let holes = self.drill.holes.len();
            hopeless.extend(self.vent_each(cups, airless, pierce, progress)?);
            if self.drill.holes.len() == holes {
                return Ok(sealed);
            }
        }
        Ok(Voids::among(&self.drill.material, progress)?.sealed)
    }

    /// The skin is pierced only when no cup at all can be vented from within, since one that has air
    /// may pass it on to its neighbours. Returns the middles of the cups for which nothing worked.
    fn vent_each(
        &mut self,
        cups: Vec<Void>,
        mut airless: Bits,
        pierce: bool,
        progress: &Progress,
    ) -> Result<Vec<Vec3>, Cancelled> {
        struct Waiting {
            cup: Void,
            bounds: Bounds,
            tried_within: bool,
        }
        let waiting = cups.into_iter().map(|cup| Waiting { bounds: cup.bounds(), cup, tried_within: false });
        let (mut waiting, mut hopeless) = (waiting.collect::<Vec<_>>(), Vec::new());
        while let Some(lowest) = waiting.first() {
            progress.check()?;
            let (index, vent) = match waiting.iter().position(|one| !one.tried_within) {
                Some(index) => (index, self.drill.inner_vent(&waiting[index].cup, &airless)),
                None if !pierce || self.is_pocket(&lowest.cup) || self.may_be_head(&lowest.cup) => (0, None),
                None => (0, self.drill.within(&lowest.cup, |drill| drill.vent(&lowest.cup))),
            };
            if !std::mem::replace(&mut waiting[index].tried_within, true) && vent.is_none() {
                continue;
            }
            let Waiting { cup, bounds, .. } = waiting.remove(index);
            match vent {
                Some((hole, sill)) => {
                    self.drill.cut(hole);
                    airless.paint(cup.runs.into_iter().filter(|run| run.layer as f32 > sill), false);
                    for other in &mut waiting {
                        let gap = (other.bounds.min - bounds.max).max(bounds.min - other.bounds.max);
                        other.tried_within &= gap.max_element() > self.drill.inner_reach();
                    }
                }
                None if self.is_affordable(&cup) || self.may_be_head(&cup) => self.fill(cup),
                None => hopeless.push(cup.middle),
            }
        }
        Ok(hopeless)
    }

    fn is_pocket(&self, void: &Void) -> bool {
        void.volume() < self.drill.grid.volume(self.gauge.pocket())
    }

    fn is_affordable(&self, void: &Void) -> bool {
        void.volume() <= self.drill.grid.volume(self.gauge.affordable())
    }

    /// It lies in the upper half of the part, where a hole would show, and filling it costs little.
    fn may_be_head(&self, void: &Void) -> bool {
        let is_high = 2.0 * void.floor() > self.drill.grid.size.z as f32;
        is_high && (self.is_affordable(void) || void.volume() < self.largest / 10.0)
    }

    /// The model is barely thicker than its two walls there. A lattice cuts such a gap into many
    /// voids, and two holes for each would riddle the skin to save next to nothing.
    fn is_slit(&self, void: &Void) -> bool {
        let Gauge { wall, hole, .. } = self.gauge;
        let depths = 0.0..self.drill.grid.voxels(wall + wall.min(hole / 2.0) / 2.0);
        let mut voxels = void.runs.iter().flat_map(|run| (run.start..run.end).map(|x| run.pixel(x)));
        voxels.all(|voxel| self.drill.depth_at(voxel.as_vec3() + 0.5).is_some_and(|at| depths.contains(&at)))
    }

    fn fill(&mut self, void: Void) {
        let volume = f64::from(void.volume()) * self.drill.grid.voxel.powi(3);
        if self.is_pocket(&void) {
            self.plan.pockets_mm3 += volume;
        } else {
            self.plan.filled_mm3.push(volume);
        }
        self.drill.material.paint(void.runs.iter().copied(), true);
        self.filled.push(void);
    }

    /// The filled voids, grown into the material round them, but not up to another void or out of the model.
    fn plugs(&self) -> Vec<Run> {
        if self.filled.is_empty() {
            return Vec::new();
        }
        let cores = || self.filled.iter().flat_map(|void| void.runs.iter().copied());
        let size = self.drill.grid.size;
        let mut plugs = Bits::new(size);
        plugs.paint(cores().flat_map(|run| run.grown(2, size)), true);
        plugs.keep_within(&self.drill.material);
        plugs.paint(cores(), true);

        let least_depth = (self.drill.grid.voxels(self.gauge.wall) - 1.0).max(1.2);
        let deep = |point: Vec3| self.drill.depth_at(point) > Some(least_depth);
        let mut runs = Vec::new();
        for run in plugs.runs() {
            let mut start = run.start;
            for x in run.start..=run.end {
                if x == run.end || !deep(run.pixel(x).as_vec3() + 0.5) {
                    runs.extend((start < x).then_some(Run { start, end: x, ..run }));
                    start = x + 1;
                }
            }
        }
        runs
    }
}
