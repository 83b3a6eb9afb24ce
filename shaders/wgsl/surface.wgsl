// What a ray met, as the march leaves it for shading in one texel.

const NOTHING = 0u;
// The mesh's own surface, at `triangle`.
const SKIN = 1u;
// Material cut by the section plane or the near plane.
const CUT = 2u;
const LATTICE = 3u;
// Lattice that ends at a wall which is not drawn.
const TRIMMED = 4u;
const INNER_WALL = 5u;
const BORE = 6u;
const SELECTED_BORE = 7u;

// The ray went through the ghost of the shell at `triangle`; there, through a hole; through its cut face;
// through a letter.
const THROUGH_GHOST = 1u;
const THROUGH_HOLE = 2u;
const THROUGH_CUT = 4u;
const THROUGH_LETTER = 8u;

struct Surface {
    kind: u32,
    distance: f32,
    normal: vec3f,
    triangle: u32,
    flags: u32,
    // For `LATTICE`, how deep in the cells it lies. For cut faces, how far they have faded to the average.
    tone: f32,
}

const UP = vec3f(0.0, 0.0, 1.0);
const NO_SURFACE = Surface(NOTHING, 1e30, UP, 0u, 0u, 0.0);

// A unit vector as a point on an octahedron, unfolded into a square.
fn pack_normal(normal: vec3f) -> u32 {
    let n = normal / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    let folded = (1.0 - abs(n.yx)) * select(vec2f(-1.0), vec2f(1.0), n.xy >= vec2f(0.0));
    return pack2x16snorm(select(n.xy, folded, n.z < 0.0));
}

fn unpack_normal(packed: u32) -> vec3f {
    let square = unpack2x16snorm(packed);
    let z = 1.0 - abs(square.x) - abs(square.y);
    return normalize(vec3f(square + select(vec2f(1.0), vec2f(-1.0), square >= vec2f(0.0)) * max(-z, 0.0), z));
}

// The stamp of the frame tells new texels from stale ones, so that the texture is never cleared.
fn pack_surface(s: Surface) -> vec4u {
    let about = (u.eye.stamp << 15u) | (u32(saturate(s.tone) * 255.0 + 0.5) << 7u) | (s.flags << 3u) | s.kind;
    return vec4u(bitcast<u32>(s.distance), pack_normal(s.normal), s.triangle, about);
}

fn distance_in(texel: vec4u, stamp: u32) -> f32 {
    return select(NO_SURFACE.distance, bitcast<f32>(texel.x), texel.w >> 15u == stamp);
}

fn kind_in(texel: vec4u) -> u32 {
    return select(NOTHING, texel.w & 7u, texel.w >> 15u == u.eye.stamp);
}

fn unpack_surface(texel: vec4u) -> Surface {
    let about = select(0u, texel.w, texel.w >> 15u == u.eye.stamp);
    let tone = f32((about >> 7u) & 255u) / 255.0;
    let distance = distance_in(texel, u.eye.stamp);
    let normal = select(unpack_normal(texel.y), UP, kind_in(texel) == NOTHING);
    return Surface(kind_in(texel), distance, normal, texel.z, (about >> 3u) & 15u, tone);
}
