//! Flat polygons to triangles whose outline is the polygon's exactly, edge for edge.

use earcut::Earcut;
use glam::DVec3;
use rustc_hash::FxHashMap;

/// Twice the polygon's area, along its normal.
pub(crate) fn area_vector(ring: &[u32], at: impl Fn(u32) -> DVec3) -> DVec3 {
    let first = at(ring[0]);
    ring.windows(2).map(|pair| (at(pair[0]) - first).cross(at(pair[1]) - first)).sum()
}

pub(crate) fn sides<T: Copy>(ring: &[T]) -> impl Iterator<Item = [T; 2]> {
    (0..ring.len()).map(|i| [ring[i], *ring.get(i + 1).unwrap_or(&ring[0])])
}

/// Fills the first ring, less the others, which run the other way round.
pub(crate) fn triangulate(rings: &[&[u32]], at: impl Fn(u32) -> DVec3) -> Vec<[u32; 3]> {
    let corners = rings.concat();
    let normal = area_vector(rings[0], &at).normalize_or(DVec3::Z);
    let ((u, v), first) = (normal.any_orthonormal_pair(), at(corners[0]));
    let flat = corners.iter().map(|&corner| [u, v].map(|axis| (at(corner) - first).dot(axis)));
    let mut end = 0;
    let holes: Vec<u32> = (rings[..rings.len() - 1].iter())
        .map(|ring| {
            end += ring.len() as u32;
            end
        })
        .collect();
    let mut indices = Vec::new();
    Earcut::new().earcut(flat, &holes, &mut indices);
    let mut triangles: Vec<[u32; 3]> =
        indices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|i| corners[i as usize])).collect();
    if triangles.iter().map(|triangle| area_vector(triangle, &at)).sum::<DVec3>().dot(normal) < 0.0 {
        triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
    triangles.retain(|[a, b, c]| a != b && b != c && c != a);

    // Ear cutting skips corners that lie in line, and gives up on outlines that cross themselves.
    let inner = triangles.iter().flat_map(|triangle| sides(triangle).map(|[from, to]| [to, from]));
    let gaps =
        uncancelled(rings.iter().flat_map(|ring| sides(ring)).chain(inner).collect(), |&side| (0, side));
    for ring in loops(gaps, |&side| side) {
        triangles.extend(ring[1..ring.len() - 1].iter().map(|&[from, to]| [ring[0][0], from, to]));
    }
    triangles
}

/// Removes each pair of edges of one group that run between the same vertices in opposite directions,
/// and each edge that ends where it starts.
pub(crate) fn uncancelled<E: Copy>(mut edges: Vec<E>, describe: impl Fn(&E) -> (u32, [u32; 2])) -> Vec<E> {
    let key = |edge: &E| {
        let (group, [from, to]) = describe(edge);
        ((from.min(to), from.max(to), group), from < to)
    };
    edges.retain(|edge| matches!(describe(edge), (_, [from, to]) if from != to));
    edges.sort_by_cached_key(key);
    let mut kept = Vec::new();
    for run in edges.chunk_by(|a, b| key(a).0 == key(b).0) {
        let (falling, rising) = run.split_at(run.partition_point(|edge| !key(edge).1));
        let pairs = falling.len().min(rising.len());
        kept.extend(falling[pairs..].iter().chain(&rising[pairs..]));
    }
    kept
}

/// Chains edges into loops that pass through no vertex twice. As many edges must enter each vertex
/// as leave it, and no two may cancel, so every loop has at least three.
pub(crate) fn loops<E: Copy>(edges: Vec<E>, ends: impl Fn(&E) -> [u32; 2]) -> Vec<Vec<E>> {
    let mut leaving: FxHashMap<u32, Vec<E>> = FxHashMap::default();
    edges.iter().for_each(|edge| leaving.entry(ends(edge)[0]).or_default().push(*edge));
    let mut loops = Vec::new();
    let (mut path, mut place_on_path) = (Vec::new(), FxHashMap::default());
    for edge in &edges {
        let mut at = ends(edge)[0];
        while let Some(step) = leaving.get_mut(&at).and_then(Vec::pop) {
            place_on_path.insert(at, path.len());
            path.push(step);
            at = ends(&step)[1];
            if let Some(&start) = place_on_path.get(&at) {
                let closed = path.split_off(start);
                closed.iter().for_each(|edge| _ = place_on_path.remove(&ends(edge)[0]));
                loops.push(closed);
            }
        }
    }
    loops
}
