//! Chooses the best place for one hole, and cuts holes into the survey. Lengths are in voxels.
//!
//! Every fault of a place is priced as the height that it would be worth climbing to avoid it. The
//! search climbs from the void's floor, and stops where height alone costs more than the best so far.

use glam::{IVec3, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use trabec_infill::{Hole, Purpose, Solid};

use super::bits::Bits;
use super::gauge::Gauge;
use super::skin::{SMOOTH, Site, Skin, directions};
use super::survey::{Grid, Void};
use crate::label::Run;

/// The diameters to try, as shares of the hole size.
const DRAIN_SIZES: [f64; 4] = [1.0, 0.75, 0.5, 0.375];
const VENT_SIZES: [f64; 2] = [0.5, 0.375];
const INNER_VENT_SIZE: f64 = 0.375;
/// A thinner hole would not be a passage on the grid.
const LEAST_RADIUS: f32 = 2.0;
/// A search stops after this many places, or ten times as many if none has served.
const MOST_PLACES: usize = 10_000;

pub struct Drill<'a> {
    pub grid: Grid,
    pub material: Bits,
    pub skin: Skin,
    /// Air round the part that is itself shut in while printing, as in a mug.
    pub shut_in: Bits,
    /// All that have been cut, in voxels.
    pub holes: Vec<Hole>,
    /// How far past the wall a hole goes on, to be sure of meeting a lattice's channels.
    pub delve: f32,
    gauge: Gauge,
    solid: &'a Solid,
    /// Clear, except for the void in hand.
    marked: Bits,
    sites: FxHashMap<IVec3, Option<Site>>,
}

/// What is asked of a hole through the skin.
struct Wish<'a> {
    purpose: Purpose,
    sizes: &'a [f64],
    /// The price of letting air in no lower than a height. It never falls as the height rises.
    height: &'a dyn Fn(f32) -> f32,
    /// The price of opening into the void at a point.
    place: &'a dyn Fn(Vec3) -> f32,
}

impl<'a> Drill<'a> {
    pub fn new(grid: Grid, gauge: Gauge, solid: &'a Solid, material: Bits, body: Bits) -> Self {
        let skin = Skin::new(body, grid.voxels(gauge.wall), grid.voxels(gauge.length / 2.0));
        let (shut_in, marked) = (Bits::new(grid.size), Bits::new(grid.size));
        let (holes, sites) = Default::default();
        Self { grid, material, skin, shut_in, holes, delve: 0.0, gauge, solid, marked, sites }
    }

    pub fn cut(&mut self, hole: Hole) {
        let runs: Vec<Run> = self.bore(&hole).collect();
        self.material.paint(runs, false);
        self.holes.push(hole);
    }

    /// The voxels that a hole opens.
    pub fn bore(&self, hole: &Hole) -> impl Iterator<Item = Run> + use<> {
        let (hole, bounds) = (*hole, hole.bounds());
        let (min, max) = (bounds.min.as_uvec3(), (bounds.max + 1.0).as_uvec3().min(self.grid.size));
        Run::filling(min, max).filter_map(move |run| {
            let open = |&x: &u32| hole.distance(run.pixel(x).as_vec3() + 0.5) < -0.5;
            let start = (run.start..run.end).find(open)?;
            Some(Run { start, end: (start..run.end).rfind(open)? + 1, ..run })
        })
    }

    /// Runs `work` with one void in hand.
    pub fn within<T>(&mut self, void: &Void, work: impl FnOnce(&mut Self) -> T) -> T {
        self.marked.paint(void.runs.iter().copied(), true);
        let result = work(self);
        self.marked.paint(void.runs.iter().copied(), false);
        self.sites.clear();
        result
    }

    /// The user's holes that open into the void in hand, and that the build plate leaves clear.
    pub fn serving(&self) -> Vec<Hole> {
        let opens = |run: Run| (run.start..run.end).any(|x| self.marked.get(run.pixel(x).as_ivec3()));
        let users = self.holes.iter().filter(|hole| matches!(hole.purpose, Purpose::User(_)));
        users.filter(|hole| hole.outer.z >= 1.0 && self.bore(hole).any(opens)).copied().collect()
    }

    /// The drains that the void in hand needs beyond those it has: two in all, or as many as fit.
    pub fn drains(&mut self, void: &Void, existing: &[Hole]) -> Vec<Hole> {
        let (length, cup) = (self.grid.voxels(self.gauge.length), self.grid.volume(self.gauge.cup()));
        let bounds = void.bounds();
        let apart = (bounds.size().xy().max_element() * 0.6).max(2.0 * length);
        let mut most = Vec::new();
        // A large first hole may leave no room for a second.
        for smaller in 0..DRAIN_SIZES.len() {
            let count = self.holes.len();
            while existing.len() + self.holes.len() - count < 2 {
                let other = existing.iter().chain(&self.holes[count..]).next().map(|hole| hole.inner);
                let height = |sill: f32| {
                    let left = if other.is_none() { (void.volume_below(sill) / cup).min(1.5) } else { 0.0 };
                    (sill - void.floor()).max(0.0) + left * length
                };
                let place = |point: Vec3| {
                    let distance = other.map_or(f32::INFINITY, |other| other.xy().distance(point.xy()));
                    0.6 * (apart - distance).max(0.0) + 0.05 * (2.0 * apart - distance).max(0.0)
                };
                let wish = Wish {
                    purpose: Purpose::Drain,
                    sizes: &DRAIN_SIZES[smaller..],
                    height: &height,
                    place: &place,
                };
                let Some((hole, _)) = self.best(void, bounds.centre(), &wish) else { break };
                self.holes.push(hole);
            }
            let found = self.holes.split_off(count);
            if existing.len() + found.len() >= 2 || found.is_empty() {
                return if found.is_empty() { most } else { found };
            }
            most = if most.is_empty() { found } else { most };
        }
        most
    }

    /// A small hole through the skin at the bottom of the cup in hand, and its sill.
    pub fn vent(&mut self, cup: &Void) -> Option<(Hole, f32)> {
        let (length, harmless) = (self.grid.voxels(self.gauge.length), self.grid.volume(self.gauge.cup()));
        let height = |sill: f32| match cup.volume_below(sill) {
            left if left > 0.6 * cup.volume() => f32::INFINITY,
            left => (sill - cup.floor()).max(0.0) + 4.0 * length * (left / harmless - 0.5).max(0.0).sqrt(),
        };
        let wish = Wish { purpose: Purpose::Vent, sizes: &VENT_SIZES, height: &height, place: &|_| 0.0 };
        self.best(cup, self.grid.size.as_vec3() / 2.0, &wish)
    }

    /// A way from the bottom of the cup in hand to a void that has air by then, through lattice alone.
    pub fn inner_vent(&self, cup: &Void, airless: &Bits) -> Option<(Hole, f32)> {
        let radius = self.radius(INNER_VENT_SIZE);
        let least_depth = self.grid.voxels(self.gauge.wall) + radius;
        // Only the bottom of the bore follows the way, so that it can run close above the wall.
        let lift = Vec3::Z * (radius - 1.0);
        let deep = |point: &Vec3| self.depth_at(*point + lift).is_some_and(|depth| depth >= least_depth);
        let has_air = |point: Vec3| !self.material.at(point) && !airless.at(point);
        let downwards: Vec<Vec3> = directions().filter(|direction| direction.z <= 0.0).collect();
        let mut reach = self.inner_reach();
        let mut best = None;
        for layer in cup.runs.chunk_by(|a, b| a.layer == b.layer) {
            let sill = layer[0].layer as f32;
            if best.is_some() || cup.volume_below(sill) > 0.7 * self.grid.volume(self.gauge.cup()) {
                break;
            }
            for start in seeds(layer, 2).filter(deep) {
                for direction in &downwards {
                    let points = (1..reach as u32).map(|step| start + direction * step as f32);
                    let Some(end) = points.clone().find(|&point| has_air(point)) else { continue };
                    let (outer, inner, length) = (start + lift, end + lift, end.distance(start).round());
                    if points.take(length as usize).all(|point| deep(&point)) {
                        best = Some((Hole { outer, inner, radius, purpose: Purpose::InnerVent }, sill));
                        reach = length;
                    }
                }
            }
        }
        best
    }

    /// The greatest length of an inner vent.
    pub fn inner_reach(&self) -> f32 {
        2.0 * self.grid.voxels(self.gauge.length)
    }

    fn radius(&self, share: f64) -> f32 {
        self.grid.voxels(self.gauge.hole * share / 2.0).max(LEAST_RADIUS)
    }

    pub fn depth_at(&self, point: Vec3) -> Option<f32> {
        Some(self.solid.depth.as_ref()?.sample(self.grid.to_model(point)) / self.grid.voxel as f32)
    }

    /// The cheapest hole, and its sill. Holes that cross more than the wall are a last resort.
    fn best(&mut self, void: &Void, centre: Vec3, wish: &Wish) -> Option<(Hole, f32)> {
        let wall = self.grid.voxels(self.gauge.wall);
        let behind_wall = self.depth_at(void.middle).is_some_and(|depth| depth > 0.0);
        let near = behind_wall.then(|| self.search(void, centre, wish, Some(wall + 3.6))).flatten();
        near.or_else(|| {
            self.sites.clear();
            let far = self.search(void, centre, wish, None);
            self.sites.clear();
            far
        })
    }

    fn search(
        &mut self,
        void: &Void,
        centre: Vec3,
        wish: &Wish,
        deepest: Option<f32>,
    ) -> Option<(Hole, f32)> {
        let length = self.grid.voxels(self.gauge.length);
        let reach = deepest.map_or(self.grid.size.max_element() as f32, |depth| 1.2 * depth + 4.0);
        // A radius, a roughness and their price. Only a textured skin needs the rough ones.
        let mut kinds = Vec::new();
        for (roughness, price) in [(SMOOTH, 0.0), (length / 2.0, 10.0)] {
            for (&share, smaller) in wish.sizes.iter().zip(0u8..) {
                kinds.push((self.radius(share), roughness, length * (price + 3.0 * f32::from(smaller))));
            }
        }
        let stride = if void.volume() < 8.0 * length.powi(3) { 2 } else { 4 };
        let (mut best, mut best_price, mut tried) = (None, f32::INFINITY, 0);
        for layer in void.runs.chunk_by(|a, b| a.layer == b.layer) {
            let least_price = (wish.height)(layer[0].layer as f32 - kinds[0].0);
            if least_price >= best_price || tried > MOST_PLACES * if best.is_some() { 1 } else { 10 } {
                break;
            }
            for seed in seeds(layer, stride) {
                let place_price = (wish.place)(seed);
                // No hole can leave by the face that lies on the plate.
                let out_of_reach = |(depth, deepest): (f32, f32)| depth > deepest.min(seed.z - 0.4);
                if least_price + place_price >= best_price
                    || deepest
                        .and_then(|deepest| self.depth_at(seed).zip(Some(deepest)))
                        .is_some_and(out_of_reach)
                {
                    continue;
                }
                tried += 1;
                let site = self.sites.entry(seed.as_ivec3());
                let Some(mut site) = *site.or_insert_with(|| self.skin.site(seed, reach, &self.marked))
                else {
                    continue;
                };
                let shut_in = self.shut_in.at(site.surface + 2.0 * site.normal);
                if shut_in && wish.purpose == Purpose::Vent {
                    continue;
                }
                let site_price =
                    place_price + conspicuous(&site, centre, length) + 6.0 * length * f32::from(shut_in);
                let site_price = site_price + 12.0 * length * f32::from(self.defaces(&site));
                site.length += self.delve;
                for &(radius, roughness, price) in &kinds {
                    let size_price = site_price + price;
                    let least_sill = Skin::lowest_sill(&site, radius).max(seed.z - radius);
                    let inner = site.surface - site.normal * site.length;
                    let hole = Hole { outer: site.surface, inner, radius, purpose: wish.purpose };
                    if size_price + (wish.height)(least_sill) >= best_price || self.crowds(&hole) {
                        continue;
                    }
                    let Some(fit) = self.skin.fit(&site, radius, roughness, &self.marked) else { continue };
                    let flaws = 1.5 * (0.8 - fit.opening).max(0.0) + 6.0 * fit.bulge;
                    let price = size_price + (wish.height)(fit.sill) + length * flaws;
                    // Equals stay in the order of the search, whatever their last bits.
                    if price < best_price - 0.01 {
                        (best, best_price) = (Some((hole, fit.sill)), price);
                    }
                }
            }
        }
        best
    }

    /// Whether a hole there would go through a label.
    fn defaces(&self, site: &Site) -> bool {
        let (point, margin) = (self.grid.to_model(site.surface), 0.75 * self.gauge.hole as f32);
        self.solid.labels.iter().any(|label| label.is_near(point, margin))
    }

    /// Whether a hole would leave too little between itself and another.
    fn crowds(&self, hole: &Hole) -> bool {
        self.holes.iter().filter(|other| other.purpose != Purpose::InnerVent).any(|other| {
            other.distance(hole.outer) < 2.0 * hole.radius || other.distance(hole.inner) < 0.5 * hole.radius
        })
    }
}

/// The price of a hole's looks. It is best short, facing down, and else facing in, as between legs.
fn conspicuous(site: &Site, centre: Vec3, length: f32) -> f32 {
    let (normal, outwards) = (site.normal, (site.surface - centre).xy());
    let sideways = normal.xy().length() + normal.xy().dot(outwards.normalize_or_zero());
    let facing = 1.0 + normal.z + 0.6 * sideways + 8.0 * (normal.z - 0.2).max(0.0);
    // A hole that points at the void's middle looks as if it was meant.
    let askew = outwards.perp_dot(normal.xy()).abs().min(4.0 * length);
    length * facing + 0.5 * site.length + 0.1 * askew
}

/// Points in one layer of a void, `stride` apart and at the ends of its runs. They shift from layer to layer.
fn seeds(layer: &[Run], stride: u32) -> impl Iterator<Item = Vec3> {
    layer.iter().filter(move |run| run.row % stride == run.layer % stride).flat_map(move |&run| {
        let within = ((run.start + 1).next_multiple_of(stride)..run.end - 1).step_by(stride as usize);
        let last = (run.len() > 1).then_some(run.end - 1);
        std::iter::once(run.start).chain(within).chain(last).map(move |x| run.pixel(x).as_vec3() + 0.5)
    })
}
