// A fine texture, like that of a bead-blasted part. It only tilts the normal: the shape is unchanged.

// Three numbers from -1 to 1 that belong to a point of the whole-numbered grid.
fn scrambled(point: vec3i) -> vec3f {
    var bits = dot(bitcast<vec3u>(point), vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du));
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return unpack4x8snorm(bits ^ (bits >> 13u)).yzw;
}

// `width` is a pixel's. The grain is fixed in the model, and fades before it is fine enough to sparkle.
fn grained(normal: vec3f, point: vec3f, width: f32) -> vec3f {
    // Askew, so that the grid lines up with no flat face.
    const ASKEW = mat3x3f(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);
    let size = u.part.radius / 130.0;
    let at = ASKEW * point / size;
    let low = vec3i(floor(at));
    let share = smoothstep(vec3f(0.0), vec3f(1.0), fract(at));
    var tilt = vec3f(0.0);
    for (var corner = 0u; corner < 8u; corner++) {
        let is_high = (vec3u(corner) & vec3u(1u, 2u, 4u)) != vec3u(0u);
        let weights = select(1.0 - share, share, is_high);
        tilt += scrambled(low + vec3i(is_high)) * (weights.x * weights.y * weights.z);
    }
    return normalize(normal + tilt * (0.2 * smoothstep(0.8, 2.2, size / width)));
}
