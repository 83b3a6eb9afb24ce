//! Where the surface crosses many edges: by false position, in the Illinois manner, on all at once.

use std::ops::Range;

use glam::Vec3;

use super::field::Sampler;
use super::folds::{Node, along};
use super::{Fineness, Vertex};

/// Other steps halve the edge. The first do so because an end may lie just within the far side of a sheet, where
/// a straight line would lead. The last are for a field that jumps.
const STRAIGHT_STEPS: Range<usize> = 3..8;
const MOST_STEPS: usize = 24;
/// A crossing is found once the field is within this share of the tolerance.
const NEAR_ENOUGH: f32 = 0.004;
/// Vertices keep this share of an edge away from its ends, so that no two are the same.
const CLEARANCE: f32 = 0.002;

/// The ends of each edge have values of opposite signs. The first few, which are `smooth`, are far from any crease.
pub fn crossings(
    sampler: &mut Sampler,
    edges: &[[Node; 2]],
    smooth: usize,
    fineness: &Fineness,
) -> Vec<Vertex> {
    let shares = shares(sampler, edges, NEAR_ENOUGH * fineness.tolerance);
    let points: Vec<Vec3> = edges
        .iter()
        .zip(shares)
        .map(|(edge, share)| along(edge, share.clamp(CLEARANCE, 1.0 - CLEARANCE)))
        .collect();
    let mut vertices: Vec<Vertex> =
        sampler.probes(&points).zip(&points).map(|(probe, &point)| Vertex::smooth(point, probe)).collect();
    let doubtful: Vec<_> = points[smooth..].iter().map(|&point| (point, 2.0 * fineness.least())).collect();
    for (vertex, spread) in vertices[smooth..].iter_mut().zip(sampler.spreads(&doubtful)) {
        if spread.is_creased() {
            *vertex = Vertex { normal: Vec3::ZERO, slope: spread.slope(), ..*vertex };
        }
    }
    vertices
}

fn shares(sampler: &mut Sampler, edges: &[[Node; 2]], near_enough: f32) -> Vec<f32> {
    let whole = |(index, [from, to]): (usize, &[Node; 2])| (index, [(0.0, from.value), (1.0, to.value)]);
    let mut brackets: Vec<(usize, [(f32, f32); 2])> = edges.iter().enumerate().map(whole).collect();
    let (mut shares, mut points) = (vec![0.0; edges.len()], Vec::new());
    for step in 0..MOST_STEPS {
        points.clear();
        for &(index, [old, new]) in &brackets {
            let towards_old =
                if STRAIGHT_STEPS.contains(&step) { (new.1 / (new.1 - old.1)).min(1.0) } else { 0.5 };
            shares[index] = new.0 + (old.0 - new.0) * towards_old;
            points.push(along(&edges[index], shares[index]));
        }
        let mut values = sampler.values(&points).iter();
        brackets.retain_mut(|(index, bracket)| {
            let ([old, new], value) = (*bracket, *values.next().expect("each bracket has a value"));
            let weight = if STRAIGHT_STEPS.contains(&step) { 0.5 } else { 1.0 };
            let kept = if (value < 0.0) == (new.1 < 0.0) { (old.0, old.1 * weight) } else { new };
            *bracket = [kept, (shares[*index], value)];
            step < STRAIGHT_STEPS.start || value.abs() > near_enough
        });
    }
    shares
}
