//! Where the surface crosses the edges of a grid: by false position, in the Illinois manner, on all at once.

use glam::Vec3;

use super::Vertex;
use super::field::Sampler;

const STEPS: usize = 6;
/// Vertices keep this share of an edge away from its ends, so that no two are the same.
const CLEARANCE: f32 = 0.002;

/// The two ends of an edge, with values of opposite signs.
pub type Bracket = [(Vec3, f32); 2];

pub fn crossings(sampler: &mut Sampler, edges: &[Bracket]) -> Vec<Vertex> {
    let mut brackets: Vec<_> = edges.iter().map(|[from, to]| [(0.0, from.1), (1.0, to.1)]).collect();
    let share = |[old, new]: [(f32, f32); 2]| new.0 + (old.0 - new.0) * (new.1 / (new.1 - old.1));
    let guesses = |brackets: &[_], clearance: f32| -> Vec<Vec3> {
        let guess = |([from, to], &bracket): (&Bracket, _)| {
            from.0 + (to.0 - from.0) * share(bracket).max(clearance).min(1.0 - clearance)
        };
        edges.iter().zip(brackets).map(guess).collect()
    };
    for _ in 0..STEPS {
        let values = sampler.values(&guesses(&brackets, 0.0));
        for (bracket, &value) in brackets.iter_mut().zip(values) {
            let [old, new] = *bracket;
            let kept = if (value < 0.0) == (new.1 < 0.0) { (old.0, old.1 / 2.0) } else { new };
            *bracket = [kept, (share(*bracket), value)];
        }
    }
    let points = guesses(&brackets, CLEARANCE);
    sampler.probes(&points).zip(&points).map(|(probe, &point)| Vertex::smooth(point, probe)).collect()
}
