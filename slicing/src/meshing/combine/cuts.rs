//! The lines along which faces are cut, with a vertex at each end and wherever two of them cross.

use glam::{I64Vec2, Vec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::crossing::{End, Segment};
use super::plane::{ONE, turn};
use super::{Role, Scene};

/// Where three faces meet, on a segment between two of them.
#[derive(Clone, Copy)]
struct Junction {
    segment: u32,
    faces: [u32; 3],
    along: f64,
    vertex: u32,
}

pub struct Cuts {
    segments: Vec<Segment>,
    /// The vertices at their ends.
    ends: Vec<[u32; 2]>,
    /// In order along each segment in turn.
    junctions: Vec<Junction>,
    /// Each face with each of its segments, in order.
    pub by_face: Vec<(u32, u32)>,
    /// The new vertices, whose numbers follow the scene's own.
    pub points: Vec<Vec3>,
}

impl Cuts {
    pub fn new(scene: &Scene, segments: Vec<Segment>) -> Self {
        let (mut points, mut numbers) = (Vec::new(), FxHashMap::default());
        let first = scene.mesh.vertices.len() as u32;
        let mut number = |end: &End| match end.edge {
            [low, high] if low == high => low,
            edge => *numbers.entry((edge, end.face)).or_insert_with(|| {
                points.push(position(scene, end));
                first + points.len() as u32 - 1
            }),
        };
        let ends = segments.iter().map(|segment| segment.ends.each_ref().map(&mut number)).collect();
        let sides =
            segments.iter().zip(0..).flat_map(|(segment, index)| segment.faces.map(|face| (face, index)));
        let mut by_face: Vec<_> = sides.collect();
        by_face.sort_unstable();
        let mut cuts = Self { segments, ends, junctions: Vec::new(), by_face, points };

        let faces = cuts.by_face.par_chunk_by(|a, b| a.0 == b.0).filter(|on_face| on_face.len() > 1);
        let mut junctions: Vec<_> =
            faces.flat_map_iter(|on_face| cuts.junctions_on(scene, on_face)).collect();
        junctions.sort_by_key(|junction| (junction.faces, junction.segment));
        junctions.dedup_by_key(|junction| (junction.faces, junction.segment));
        for same in junctions.chunk_by_mut(|a, b| a.faces == b.faces) {
            let [from, to] = cuts.segments[same[0].segment as usize].ends.map(|end| position(scene, &end));
            same.iter_mut().for_each(|junction| junction.vertex = first + cuts.points.len() as u32);
            cuts.points.push(from.lerp(to, same[0].along as f32));
        }
        junctions.sort_by(|a, b| a.segment.cmp(&b.segment).then(a.along.total_cmp(&b.along)));
        Self { junctions, ..cuts }
    }

    /// The vertices of the scene at which cuts end.
    pub fn pinches(&self) -> impl Iterator<Item = u32> {
        let edges = self.segments.iter().flat_map(|segment| segment.ends.map(|end| end.edge));
        edges.filter_map(|[low, high]| (low == high).then_some(low))
    }

    /// The faces on which two cuts cross.
    pub fn junction_faces(&self) -> impl Iterator<Item = u32> {
        self.junctions.iter().flat_map(|junction| junction.faces)
    }

    /// The face that cuts `face` along a segment, and whether what is behind it lies to the left.
    pub fn cutter(&self, face: u32, segment: u32) -> (u32, bool) {
        let [first, second] = self.segments[segment as usize].faces;
        if face == first { (second, true) } else { (first, false) }
    }

    /// The vertices along a segment, with their places on one of its faces.
    pub fn line(&self, scene: &Scene, face: u32, segment: u32) -> impl Iterator<Item = (u32, I64Vec2)> {
        let ([start, end], [from, to]) = (self.ends[segment as usize], self.places(scene, face, segment));
        let first = self.junctions.partition_point(|junction| junction.segment < segment);
        let between = self.junctions[first..].iter().take_while(move |junction| junction.segment == segment);
        let between = between.map(move |junction| {
            (junction.vertex, from + ((to - from).as_dvec2() * junction.along).as_i64vec2())
        });
        std::iter::once((start, from)).chain(between).chain([(end, to)])
    }

    /// Points on an edge come out exactly on it, and the same for both of its faces.
    fn places(&self, scene: &Scene, face: u32, segment: u32) -> [I64Vec2; 2] {
        let [_, second, third] = scene.triangle(face);
        self.segments[segment as usize].ends.each_ref().map(|end| {
            let along = (end.along * ONE as f64) as i64;
            let weight = |corner| {
                i64::from(corner == end.edge[0]) * (ONE - along) + i64::from(corner == end.edge[1]) * along
            };
            match end.face == face {
                true => {
                    I64Vec2::from([end.weights.y, end.weights.z].map(|weight| (weight * ONE as f64) as i64))
                }
                false => I64Vec2::new(weight(second), weight(third)),
            }
        })
    }

    /// By a sweep across the face.
    fn junctions_on(&self, scene: &Scene, on_face: &[(u32, u32)]) -> Vec<Junction> {
        let face = on_face[0].0;
        let mut lines: Vec<_> =
            on_face.iter().map(|&(_, segment)| (segment, self.places(scene, face, segment))).collect();
        lines.sort_unstable_by_key(|(_, [from, to])| from.x.min(to.x));
        let mut junctions = Vec::new();
        for (index, &(one, [a, b])) in lines.iter().enumerate() {
            for &(other, [c, d]) in
                lines[index + 1..].iter().take_while(|(_, [c, d])| c.x.min(d.x) <= a.x.max(b.x))
            {
                if c.y.min(d.y) > a.y.max(b.y) || c.y.max(d.y) < a.y.min(b.y) {
                    continue;
                }
                let sides = [(one, turn(c, d, a), turn(c, d, b)), (other, turn(a, b, c), turn(a, b, d))];
                if sides.iter().all(|(_, start, end)| start.signum() * end.signum() < 0) {
                    let mut faces = [face, self.cutter(face, one).0, self.cutter(face, other).0];
                    faces.sort_unstable();
                    junctions.extend(sides.map(|(segment, start, end)| Junction {
                        segment,
                        faces,
                        along: start as f64 / (start - end) as f64,
                        vertex: 0,
                    }));
                }
            }
        }
        junctions
    }
}

/// On the model, if either the edge or the face is the model's, so that its flat sides stay flat.
fn position(scene: &Scene, end: &End) -> Vec3 {
    let [low, high] = end.edge;
    if low != high && scene.role(end.face) == Role::Model && !scene.model_vertices().contains(&low) {
        let [a, b, c] = scene.mesh.corners(end.face as usize).map(Vec3::as_dvec3);
        return (a + (b - a) * end.weights.y + (c - a) * end.weights.z).as_vec3();
    }
    let [from, to] = end.edge.map(|vertex| scene.mesh.vertices[vertex as usize].as_dvec3());
    (from + (to - from) * end.along).as_vec3()
}
