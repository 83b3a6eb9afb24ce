//! Follows solids and voids up through a stack of layers, holding only the latest few.
//!
//! Voids connect by faces, solids also by edges and corners. Workers label each layer and link it to
//! its neighbours; all that is left to do in order is a union-find over whole regions.

mod regions;
#[cfg(test)]
mod tests;
mod turns;

use std::sync::{Arc, Mutex};

use glam::UVec3;
use trabec_mesh::{Cancelled, Progress, Sets};

use self::regions::OUTSIDE;
pub use self::regions::Regions;
use crate::stream;

/// The columns `start..end` of one row of one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    pub layer: u32,
    pub row: u32,
    pub start: u32,
    pub end: u32,
}

impl Run {
    pub fn len(self) -> u32 {
        self.end - self.start
    }

    pub fn pixel(self, column: u32) -> UVec3 {
        UVec3::new(column, self.row, self.layer)
    }

    /// The runs of the box from `min` up to but not including `max`.
    pub fn filling(min: UVec3, max: UVec3) -> impl Iterator<Item = Self> {
        let rows = move |layer| (min.y..max.y).map(move |row| Self { layer, row, start: min.x, end: max.x });
        (min.z..max.z).filter(move |_| min.x < max.x).flat_map(rows)
    }

    /// Longer at each end, and on every side, as far as a stack of `size` allows.
    pub fn grown(self, by: u32, size: UVec3) -> impl Iterator<Item = Self> {
        let min = self.pixel(self.start).saturating_sub(UVec3::splat(by));
        Self::filling(min, (self.pixel(self.end - 1) + by + 1).min(size))
    }
}

/// A connected solid or void, in the layers seen so far. Places are column, row and layer.
#[derive(Clone, Debug, Default)]
pub struct Component {
    pub solid: bool,
    pub pixels: u64,
    /// Its first pixel in printing order, and the area of the region that holds it.
    pub first: UVec3,
    pub first_area: u64,
    /// A pixel in its largest cross-section, and the area of that.
    pub middle: UVec3,
    pub middle_area: u64,
    /// For how many layers that cross-section has repeated, as in a box. `middle` is halfway up them.
    repeats: u32,
    /// All of it, in no order, if it was always to be kept.
    pub runs: Option<Vec<Run>>,
    /// The indices of the probes that lie in it.
    pub probes: Vec<usize>,
}

impl Component {
    /// It reaches the first layer, which is printed on the build plate.
    pub fn on_plate(&self) -> bool {
        self.first.z == 0
    }

    /// Parts of the print are in this order, and anything comes after what encloses it.
    pub fn order(&self) -> [u32; 3] {
        [self.first.z, self.first.y, self.first.x]
    }

    fn absorb(&mut self, younger: Self) {
        self.pixels += younger.pixels;
        if younger.middle_area > self.middle_area {
            (self.middle, self.middle_area, self.repeats) =
                (younger.middle, younger.middle_area, younger.repeats);
        } else if younger.middle_area == self.middle_area
            && younger.middle == self.middle + UVec3::Z * (self.repeats / 2 + 1)
        {
            self.repeats += 1;
            self.middle.z += self.repeats % 2;
        }
        self.probes.extend(younger.probes);
        self.runs = self.runs.take().zip(younger.runs).map(|(a, b)| {
            let (mut long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
            long.extend(short);
            long
        });
    }
}

pub enum Event<'a> {
    /// The component is whole: a piece, or a void that is open to nothing but, perhaps, the plate.
    Complete(Component),
    /// A void has met the outside air. Until this layer it was a suction cup.
    Opened(Component),
    /// A solid has met one that began before it. Until this layer it was an island, or stood on the plate.
    Joined(&'a Component),
}

/// What to find out beyond sizes and places.
pub struct Questions<'a> {
    /// Whether a component's runs are still wanted. Once they are not, they are gone.
    pub keep: &'a dyn Fn(&Component) -> bool,
    pub probes: &'a [UVec3],
}

/// Labels `make(0..count)`, each layer being one step of the stage that the caller has begun.
pub fn label(
    count: usize,
    progress: &Progress,
    make: impl Fn(usize) -> Regions + Sync,
    questions: Questions,
    mut report: impl FnMut(Event),
) -> Result<(), Cancelled> {
    // Of two neighbouring layers, the one that is ready first waits here, and the other links them.
    let waiting: Vec<Mutex<Option<Arc<Regions>>>> = (0..=count).map(|_| Mutex::default()).collect();
    let meet = |boundary: usize, regions: &Arc<Regions>| {
        let mut place = waiting[boundary].lock().expect("nothing panics while holding the lock");
        let other = place.take();
        *place = other.is_none().then(|| regions.clone());
        other
    };
    let linked = |layer: usize| {
        let regions = Arc::new(make(layer));
        let below = meet(layer, &regions).map(|lower| lower.links(&regions));
        let above = meet(layer + 1, &regions).map(|upper| regions.links(&upper));
        (regions, below, above)
    };
    let mut tracker = Tracker::new(questions);
    let mut handed_up = None;
    stream(count, progress, linked, |layer, (regions, below, above)| {
        let links = std::mem::replace(&mut handed_up, above).or(below).unwrap_or_default();
        tracker.add(layer as u32, &regions, &links, &mut report);
        Ok(())
    })?;
    for component in tracker.alive.into_iter().skip(1) {
        report(if component.solid { Event::Complete(component) } else { Event::Opened(component) });
    }
    Ok(())
}

struct Tracker<'a> {
    questions: Questions<'a>,
    /// The probes not yet reached, the highest first.
    probes: Vec<usize>,
    /// The components in the last layer, oldest first, after a place for the outside.
    alive: Vec<Component>,
    /// The index in `alive` of each region of the last layer.
    owners: Vec<u32>,
}

impl<'a> Tracker<'a> {
    fn new(questions: Questions<'a>) -> Self {
        let mut probes: Vec<usize> = (0..questions.probes.len()).collect();
        probes.sort_by_key(|&probe| std::cmp::Reverse(questions.probes[probe].z));
        Self { questions, probes, alive: vec![Component::default()], owners: vec![OUTSIDE] }
    }

    fn add(&mut self, layer: u32, regions: &Regions, links: &[[u32; 2]], report: &mut impl FnMut(Event)) {
        let mut sets = Sets::default();
        sets.grow(self.alive.len());
        let first_region = sets.grow(regions.regions.len());
        sets.join(OUTSIDE, first_region + OUTSIDE);
        let mut goes_on = vec![false; self.alive.len()];
        for &[lower, upper] in links {
            let owner = self.owners[lower as usize];
            goes_on[owner as usize] = true;
            sets.join(owner, first_region + upper);
        }

        let newcomers = regions.regions.iter().map(|region| Component {
            solid: region.solid,
            pixels: region.area,
            first: region.first.extend(layer),
            first_area: region.area,
            middle: region.middle.extend(layer),
            middle_area: region.area,
            runs: Some(Vec::new()),
            ..Component::default()
        });
        let earlier = std::mem::replace(&mut self.alive, vec![Component::default()]);
        let mut places = vec![OUTSIDE; earlier.len() + regions.regions.len()];
        for (member, component) in (0..).zip(earlier.into_iter().chain(newcomers)).skip(1) {
            let (root, is_earlier) = (sets.find(member), member < first_region);
            if root == OUTSIDE {
                if is_earlier {
                    report(Event::Opened(component));
                }
            } else if root != member {
                if is_earlier && component.solid {
                    report(Event::Joined(&component));
                }
                places[member as usize] = places[root as usize];
                self.alive[places[root as usize] as usize].absorb(component);
            } else if is_earlier && !goes_on[member as usize] {
                report(Event::Complete(component));
            } else {
                places[member as usize] = self.alive.len() as u32;
                self.alive.push(component);
            }
        }
        self.owners = places.split_off(first_region as usize);
        self.answer(layer, regions);
    }

    fn answer(&mut self, layer: u32, regions: &Regions) {
        let Questions { keep, probes } = self.questions;
        while let Some(probe) = self.probes.pop_if(|probe| probes[*probe].z == layer) {
            let owner = self.owners[regions.label_at(probes[probe].truncate()) as usize];
            self.alive[owner as usize].probes.push(probe);
        }
        for component in &mut self.alive {
            if component.runs.is_some() && !keep(component) {
                component.runs = None;
            }
        }
        let wanted: Vec<bool> =
            self.owners.iter().map(|&at| self.alive[at as usize].runs.is_some()).collect();
        if wanted.contains(&true) {
            regions.runs(&wanted, layer, |label, run| {
                if let Some(runs) = &mut self.alive[self.owners[label as usize] as usize].runs {
                    runs.push(run);
                }
            });
        }
    }
}
