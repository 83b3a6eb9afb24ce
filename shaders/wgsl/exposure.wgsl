// How much light reaches each surface, kept on a grid of every `pitch`th pixel.
//
// It is found once for a picture. Each texel also says which surface it is about, so that it can be
// blended with its neighbours, and serve later frames, without bleeding across an edge.

@group(0) @binding(7) var exposures: texture_2d<u32>;

// The shares of the sky and of the key light.
alias Exposure = vec2f;
const OPEN = Exposure(1.0, 1.0);

// `tilt` is the normal's part across the picture.
struct Spot { distance: f32, tilt: vec2f }

fn spot_of(distance: f32, normal: vec3f) -> Spot {
    return Spot(distance, vec2f(dot(normal, u.eye.right), dot(normal, u.eye.down)));
}

fn pack_exposure(spot: Spot, exposure: Exposure) -> vec4u {
    return vec4u(bitcast<u32>(spot.distance), pack4x8unorm(vec4f(0.5 + 0.5 * spot.tilt, exposure)), 0u, 0u);
}

fn spot_in(texel: vec4u) -> Spot {
    return Spot(bitcast<f32>(texel.x), 2.0 * unpack4x8unorm(texel.y).xy - 1.0);
}

// A texel's exposure times its weight, and that weight, which falls as its surface differs from `spot`.
fn weighed(spot: Spot, place: vec2i) -> vec3f {
    let texel = textureLoad(exposures, clamp(place, vec2i(0), vec2i(textureDimensions(exposures)) - 1), 0);
    let other = spot_in(texel);
    // A steep surface gets deeper from one texel to the next.
    let steepness = inverseSqrt(max(1.0 - dot(spot.tilt, spot.tilt), 0.01));
    let usual = footprint(spot.distance) * f32(u.look.pitch) * 4.0 * steepness;
    let apart = min(abs(other.distance - spot.distance) / usual, 30.0);
    let unlike = apart * apart + 10.0 * dot(other.tilt - spot.tilt, other.tilt - spot.tilt);
    return vec3f(unpack4x8unorm(texel.y).zw, 1.0) / (1.0 + 2.0 * unlike * unlike);
}

fn exposure_at(pixel: vec2i, distance: f32, normal: vec3f) -> Exposure {
    let spot = spot_of(distance, normal);
    let at = (vec2f(pixel) + u.look.wander) / f32(u.look.pitch);
    let low = vec2i(floor(at));
    let share = clamp(fract(at), vec2f(0.02), vec2f(0.98));
    let upper = mix(weighed(spot, low), weighed(spot, low + vec2i(1, 0)), share.x);
    let lower = mix(weighed(spot, low + vec2i(0, 1)), weighed(spot, low + vec2i(1, 1)), share.x);
    let sum = mix(upper, lower, share.y);
    return sum.xy / sum.z;
}
