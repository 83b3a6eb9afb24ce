//! Finds where a field folds along an edge, near enough to its surface to hide some of it between the ends.
//!
//! Every crease, slit, fin and narrow tunnel lies along such a fold. The answer depends on nothing but the
//! edge, so all the blocks and tetrahedra that share one agree.

use glam::Vec3;

use super::field::Sampler;

/// A search samples its stretch in this many steps, and keeps the two round the sharpest bend.
const STEPS: usize = 6;
/// How many times it does so before a fold is judged.
const GLANCES: usize = 2;
/// Of equal bends the middle one wins, by this share.
const CENTRING: f32 = 0.02;
/// In lengths of the edge: how far round a fold the field is looked at.
const AROUND: f32 = 0.25;
/// A fold matters only if it is more than this share of its distance from the surface.
const SLACK: f32 = 0.5;
/// An edge that dips through the surface by this share of the least fold is cut, or it could become a strand.
const SHALLOWEST: f32 = 0.25;
/// No field is taken to be less steep than this before its slope is known.
const LEAST_SLOPE: f32 = 0.25;

#[derive(Clone, Copy)]
pub struct Node {
    pub position: Vec3,
    pub value: f32,
}

impl Node {
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.value < 0.0
    }
}

/// A stretch of an edge round its sharpest bend.
struct Search {
    edge: usize,
    length: f32,
    /// The least fold that is worth a cut.
    least: f32,
    /// The middle of the stretch and half its width, as shares of the edge.
    share: f32,
    radius: f32,
    /// At the stretch's start, middle and end.
    values: [f32; 3],
    /// The most that the field has been seen to leave a straight line between the edge's ends.
    bulge: f32,
    /// Once the edge is seen to cross the surface and come back: the sign of the field in between.
    hidden: Option<f32>,
}

/// For each edge with a fold of more than its `least` millimetres: its index, the fold's share of the way along,
/// to within `precision` millimetres, and the value there.
pub fn folds(
    sampler: &mut Sampler,
    edges: &[[Node; 2]],
    precision: f32,
    least: impl Fn(usize) -> f32,
) -> Vec<(usize, f32, f32)> {
    let whole = |(edge, [from, to]): (usize, &[Node; 2])| Search {
        edge,
        length: from.position.distance(to.position),
        least: least(edge),
        share: 0.5,
        radius: 0.5,
        values: [from.value, 0.0, to.value],
        bulge: 0.0,
        hidden: None,
    };
    let mut searches: Vec<Search> = edges.iter().enumerate().map(whole).collect();
    for _ in 0..GLANCES {
        narrow(sampler, edges, &mut searches);
        searches.retain(|search| {
            search.hidden.is_some()
                || search.bulge > LEAST_SLOPE * search.least + SLACK * search.values[1].abs()
        });
    }

    let around = |search: &Search| (along(&edges[search.edge], search.share), AROUND * search.length);
    let places: Vec<_> = searches.iter().map(around).collect();
    let mut spreads = sampler.spreads(&places);
    searches.retain(|search| {
        let spread = spreads.next().expect("each place has a spread");
        let (value, least) = (spread.value.abs(), search.least * spread.slope());
        match search.hidden {
            Some(_) => value > SHALLOWEST * least,
            // Along the fold, the field must be able to reach zero within an edge's length.
            None => {
                spread.is_creased()
                    && search.bulge > least + SLACK * value
                    && value < search.length * spread.gradient.length()
            }
        }
    });
    drop(spreads);

    let mut found = Vec::new();
    while !searches.is_empty() {
        let located = searches.extract_if(.., |search| search.radius * search.length < precision / 2.0);
        let is_clear = |search: &Search| search.share.min(1.0 - search.share) * search.length > precision;
        found.extend(located.filter(is_clear).map(|search| (search.edge, search.share, search.values[1])));
        narrow(sampler, edges, &mut searches);
    }
    found
}

#[inline]
pub fn along([from, to]: &[Node; 2], share: f32) -> Vec3 {
    from.position + (to.position - from.position) * share
}

fn narrow(sampler: &mut Sampler, edges: &[[Node; 2]], searches: &mut [Search]) {
    let share = |search: &Search, step: usize| {
        search.share + search.radius * (2.0 * step as f32 / STEPS as f32 - 1.0)
    };
    let mut points = Vec::with_capacity(searches.len() * (STEPS - 1));
    for search in &*searches {
        points.extend((1..STEPS).map(|step| along(&edges[search.edge], share(search, step))));
    }
    for (search, inner) in searches.iter_mut().zip(sampler.values(&points).chunks_exact(STEPS - 1)) {
        let ([from, to], mut values) = (edges[search.edge], [search.values[0]; STEPS + 1]);
        values[1..STEPS].copy_from_slice(inner);
        values[STEPS] = search.values[2];
        let is_solid = values.map(|value| value < 0.0);
        if search.hidden.is_none() {
            let mut changes = (1..=STEPS).filter(|&step| is_solid[step] != is_solid[step - 1]);
            search.hidden =
                changes.next().filter(|_| changes.next().is_some()).map(|step| values[step].signum());
        }
        let mut best = (f32::MIN, 1);
        for step in 1..STEPS {
            let straight = from.value + (to.value - from.value) * share(search, step);
            search.bulge = search.bulge.max((values[step] - straight).abs());
            let bend = (values[step - 1] - 2.0 * values[step] + values[step + 1]).abs();
            let weight =
                f32::from(values[step].abs() < search.length) + CENTRING * (step * (STEPS - step)) as f32;
            let score = match search.hidden {
                Some(sign) if sign * values[step] < sign * values[step + 1] => continue,
                Some(sign) => sign * values[step],
                None => bend * weight,
            };
            if score > best.0 {
                best = (score, step);
            }
        }
        (search.share, search.radius) = (share(search, best.1), search.radius * 2.0 / STEPS as f32);
        search.values.copy_from_slice(&values[best.1 - 1..=best.1 + 1]);
    }
}
