//! Takes a cavity out of a shell that it passes through.
//!
//! The shell's winding number `w` is to become `w (1 + c)`, where the cavity's `c` is −1 within it. By the
//! product rule the new surface is the shell's `1 + c` times over, and the cavity's `w` times. So each
//! face keeps the stretches of its edges that have weight, joined along the lines where other faces cut it.

use glam::{DVec3, Vec3, dvec3};
use rustc_hash::FxHashMap;

use super::boxes::{BoxTree, Segment};
use super::caps::{self, Cap};
use crate::Bounds;
use crate::polygon::{loops, sides, uncancelled};

/// The cavity is taken to lie this share of its size away, so that no edge meets another exactly.
const NUDGE: DVec3 = dvec3(1.414_213e-8, 0.732_051e-8, 2.236_068e-8);

type Triangle = [u32; 3];

/// The new faces, whose new corners are added to `vertices`. `None` if rounding contradicted itself.
pub fn carve(vertices: &mut Vec<Vec3>, shell: &[Triangle], cavity: &[Triangle]) -> Option<Vec<Triangle>> {
    let reach = Bounds::around(cavity.as_flattened().iter().map(|&vertex| vertices[vertex as usize]));
    let nudge = NUDGE * f64::from(reach.size().length());
    let mut whole = Vec::new();
    let mut from_shell = Obstacle::new(vertices, cavity, reach, nudge).cut(vertices, shell, 1, &mut whole)?;
    let mut from_cavity =
        Obstacle::new(vertices, shell, reach, -nudge).cut(vertices, cavity, 0, &mut whole)?;

    // Two faces that cut each other do so between two stops, at one of which the shell's outline breaks off.
    let mut stops = std::mem::take(&mut from_shell.stops);
    stops.extend(from_cavity.stops.iter().map(|&([own, other], step, vertex)| ([other, own], -step, vertex)));
    stops.sort_unstable();
    for pair in stops.chunk_by(|a, b| a.0 == b.0) {
        let &[([in_shell, in_cavity], -1, from), (_, 1, to)] = pair else { return None };
        from_shell.outlines.entry(in_shell).or_default().push([from, to]);
        from_cavity.outlines.entry(in_cavity).or_default().push([to, from]);
    }

    for outline in from_shell.outlines.into_values().chain(from_cavity.outlines.into_values()) {
        // Most faces are not cut at all.
        if let [[a, b], [from_b, c], [from_c, to_a]] = outline[..]
            && [from_b, from_c, to_a] == [b, c, a]
        {
            whole.push([a, b, c]);
            continue;
        }
        let rims = loops(uncancelled(outline, |&side| (0, side)), |&side| side).into_iter();
        let caps = rims.map(|rim| Cap::new(rim.into_iter().map(|[from, _]| (from, DVec3::ZERO)), vertices));
        whole.extend(caps::into_triangles(caps.collect(), vertices));
    }
    Some(whole)
}

/// One of the two surfaces, as the edges of the other meet it.
struct Obstacle<'a> {
    faces: &'a [Triangle],
    tree: BoxTree,
    /// Where the two surfaces may meet.
    reach: Bounds,
    top: f64,
    margin: f32,
    shift: DVec3,
}

/// Where an edge passes through a face, and by how much the winding number steps there.
struct Crossing {
    along: f64,
    face: u32,
    step: i32,
}

/// What is left of the faces within reach of an obstacle.
#[derive(Default)]
struct Cut {
    outlines: FxHashMap<u32, Vec<[u32; 2]>>,
    /// The face that was cut and the one that cut it, the step in weight, and the new vertex.
    stops: Vec<([u32; 2], i32, u32)>,
}

impl<'a> Obstacle<'a> {
    fn new(vertices: &[Vec3], faces: &'a [Triangle], reach: Bounds, shift: DVec3) -> Self {
        let margin = 64.0 * reach.grain();
        let reach = reach.grown(margin);
        // Winding numbers are counted upwards, so the faces above matter too.
        let column = Bounds { max: reach.max.with_z(f32::INFINITY), ..reach };
        let boxes = faces.iter().map(|face| bounds_of(vertices, face)).zip(0..);
        let tree = BoxTree::new(boxes.filter(|(bounds, _)| bounds.overlaps(column)));
        let top = f64::from(tree.bounds().max.z.max(reach.max.z) + margin);
        Self { faces, tree, reach, top, margin, shift }
    }

    /// A face's weight is `outside` plus the winding number. Faces that are out of reach go to `whole`.
    fn cut(
        &self,
        vertices: &mut Vec<Vec3>,
        faces: &[Triangle],
        outside: i32,
        whole: &mut Vec<Triangle>,
    ) -> Option<Cut> {
        let (mut cut, mut weights, mut edges) = (Cut::default(), FxHashMap::default(), FxHashMap::default());
        for (face, triangle) in (0..).zip(faces) {
            if !bounds_of(vertices, triangle).overlaps(self.reach) {
                whole.extend((0..outside).map(|_| *triangle));
                continue;
            }
            let mut outline = Vec::new();
            for [from, to] in sides(triangle) {
                // Each edge is measured once, from its lower end, so that its faces agree.
                let (ends @ [low, high], sign) = if from < to { ([from, to], 1) } else { ([to, from], -1) };
                let [mut weight, last] = ends.map(|end| {
                    *weights
                        .entry(end)
                        .or_insert_with(|| outside + self.winding(vertices, vertices[end as usize]))
                });
                let mut start = low;
                for (vertex, crossing) in
                    edges.entry(ends).or_insert_with(|| self.split(vertices, ends)).iter()
                {
                    outline.extend(repeated([start, *vertex], sign * weight));
                    cut.stops.push(([face, crossing.face], sign * crossing.step, *vertex));
                    (start, weight) = (*vertex, weight + crossing.step);
                }
                outline.extend(repeated([start, high], sign * weight));
                (weight == last).then_some(())?;
            }
            cut.outlines.insert(face, outline);
        }
        Some(cut)
    }

    /// Makes a vertex at each crossing of an edge.
    fn split(&self, vertices: &mut Vec<Vec3>, ends: [u32; 2]) -> Vec<(u32, Crossing)> {
        let [from, to] = ends.map(|end| vertices[end as usize].as_dvec3());
        let mut crossings = self.crossings(vertices, from, to);
        crossings.sort_by(|a, b| a.along.total_cmp(&b.along));
        let first = vertices.len() as u32;
        vertices.extend(crossings.iter().map(|crossing| from.lerp(to, crossing.along).as_vec3()));
        (first..).zip(crossings).collect()
    }

    fn winding(&self, vertices: &[Vec3], point: Vec3) -> i32 {
        let point = point.as_dvec3();
        self.crossings(vertices, point.with_z(self.top), point).iter().map(|crossing| crossing.step).sum()
    }

    fn crossings(&self, vertices: &[Vec3], from: DVec3, to: DVec3) -> Vec<Crossing> {
        let (mut found, way) = (Vec::new(), to - from);
        let consider = |face: u32| {
            let [a, b, c] = self.faces[face as usize].map(|vertex| vertices[vertex as usize].as_dvec3());
            let normal = (b - a).cross(c - a);
            let [before, after] = [from, to].map(|end| normal.dot(end - a - self.shift));
            let [a, b, c] = [a, b, c].map(|corner| corner - from + self.shift);
            let turns = [a.cross(b), b.cross(c), c.cross(a)].map(|edge| edge.dot(way) > 0.0);
            if (before > 0.0) != (after > 0.0) && turns == [after > 0.0; 3] {
                found.push(Crossing {
                    along: before / (before - after),
                    face,
                    step: if after > 0.0 { -1 } else { 1 },
                });
            }
        };
        let segment = Segment::new(from.as_vec3(), to.as_vec3());
        self.tree.search(|bounds| segment.meets(bounds, self.margin), consider);
        found
    }
}

fn bounds_of(vertices: &[Vec3], face: &Triangle) -> Bounds {
    Bounds::around(face.map(|vertex| vertices[vertex as usize]))
}

/// Backwards if `times` is negative.
fn repeated([from, to]: [u32; 2], times: i32) -> impl Iterator<Item = [u32; 2]> {
    std::iter::repeat_n(if times < 0 { [to, from] } else { [from, to] }, times.unsigned_abs() as usize)
}
