//! A cap for a hole that is not flat: the one that bends least, against its neighbours and within
//! itself. A box that has lost faces on both sides of an edge thus gets the edge back.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;

/// The search is cubic, so longer rims are first cut down to this many corners.
const MOST_CORNERS: usize = 24;

#[derive(Clone, Copy)]
pub struct Corner {
    pub vertex: u32,
    pub at: DVec3,
    /// The normal of the face beyond the side that leaves this corner.
    pub beyond: DVec3,
}

pub fn drape(rim: Vec<Corner>) -> Vec<[u32; 3]> {
    let mut triangles = Vec::new();
    let rim = cut_small_ears(rim, &mut triangles);
    let n = rim.len();
    let bend = |a: DVec3, b: DVec3| (1.0 - a.dot(b)).powi(2);
    // Area only breaks ties.
    let area_weight =
        0.01 / rim.iter().map(|corner| corner.at.distance_squared(rim[0].at)).fold(0.0, f64::max);

    // For corners i..=j: the least cost of filling them, the tip of the triangle on the chord, and its normal.
    let mut best = vec![vec![(0.0, 0, DVec3::ZERO); n]; n];
    (0..n - 1).for_each(|i| best[i][i + 1].2 = rim[i].beyond);
    for span in 2..n {
        for (i, j) in (0..).zip(span..n) {
            let choice = |tip: usize| {
                let (normal, area) =
                    (rim[tip].at - rim[i].at).cross(rim[j].at - rim[i].at).normalize_and_length();
                let (left, right) = (best[i][tip], best[tip][j]);
                let closing = if span == n - 1 { bend(normal, rim[j].beyond) } else { 0.0 };
                let bends = bend(normal, left.2) + bend(normal, right.2) + closing;
                (left.0 + right.0 + bends + area * area_weight, tip, normal)
            };
            best[i][j] = (i + 1..j).map(choice).min_by(|a, b| a.0.total_cmp(&b.0)).expect("a span has a tip");
        }
    }
    let mut chords = vec![(0, n - 1)];
    while let Some((i, j)) = chords.pop() {
        if j - i > 1 {
            let tip = best[i][j].1;
            triangles.push([i, tip, j].map(|corner| rim[corner].vertex));
            chords.extend([(i, tip), (tip, j)]);
        }
    }
    triangles
}

/// Cuts off the smallest ear until few corners are left and none lies in line with its neighbours.
fn cut_small_ears(mut rim: Vec<Corner>, triangles: &mut Vec<[u32; 3]>) -> Vec<Corner> {
    let n = rim.len();
    let mut around: Vec<Option<[usize; 2]>> = (0..n).map(|i| Some([(i + n - 1) % n, (i + 1) % n])).collect();
    let ear = |rim: &[Corner], i: usize, [before, after]: [usize; 2]| {
        let (a, b) = (rim[i].at - rim[before].at, rim[after].at - rim[i].at);
        let area = a.cross(b).length();
        let in_line = area < 1e-3 * a.dot(b);
        Reverse((!in_line, area.to_bits(), i, [before, after]))
    };
    let mut ears: BinaryHeap<_> = (0..n).filter_map(|i| Some(ear(&rim, i, around[i]?))).collect();
    let mut left = n;
    while let Some(Reverse((bent, _, i, [before, after]))) = ears.pop() {
        if around[i] != Some([before, after]) {
            continue;
        }
        if left == 3 || (bent && left <= MOST_CORNERS) {
            break;
        }
        triangles.push([before, i, after].map(|corner| rim[corner].vertex));
        rim[before].beyond = (rim[before].beyond + rim[i].beyond).normalize_or_zero();
        around[i] = None;
        left -= 1;
        for (neighbour, side, onward) in [(before, 1, after), (after, 0, before)] {
            if let Some(pair) = &mut around[neighbour] {
                pair[side] = onward;
                ears.push(ear(&rim, neighbour, *pair));
            }
        }
    }
    rim.into_iter().zip(around).filter_map(|(corner, kept)| kept.map(|_| corner)).collect()
}
