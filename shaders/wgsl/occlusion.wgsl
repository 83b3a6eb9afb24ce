// Ambient occlusion and soft shadow: a few noisy samples a frame, averaged while the eye rests.

// The part as the key light sees it.
@group(0) @binding(6) var shadow_map: texture_2d<u32>;

const TURN = 6.2831853;

// Numbers that differ between neighbouring pixels. Over the frames, xy and yz each fill a square evenly.
fn noise(pixel: vec2i) -> vec3f {
    let p = vec2f(pixel);
    let start = vec3f(
        52.9829189 * fract(dot(p, vec2f(0.06711056, 0.00583715))),
        dot(p, vec2f(0.7548777, 0.5698403)),
        dot(p, vec2f(0.4142136, 0.7320508)),
    );
    return fract(fract(start) + f32(u.look.sample) * vec3f(0.7548777, 0.5698403, 0.7548777));
}

fn heading(turns: f32) -> vec2f {
    return vec2f(cos(turns * TURN), sin(turns * TURN));
}

fn distance_on(map: texture_2d<u32>, stamp: u32, pixel: vec2i) -> f32 {
    let inside = all(pixel >= vec2i(0)) && all(pixel < vec2i(textureDimensions(map)));
    return select(NO_SURFACE.distance, distance_in(textureLoad(map, pixel, 0), stamp), inside);
}

// Finds the horizon in a few directions across the picture, in strides that grow geometrically.
fn open_sky(pixel: vec2i, point: vec3f, normal: vec3f, width: f32, random: vec3f) -> f32 {
    const DIRECTIONS = 3;
    const STRIDES = 4;
    let reach = min(0.35 * u.part.radius, 0.25 * f32(textureDimensions(surfaces).y) * width);
    let growth = pow(max(reach / width / 2.0, 2.0), 1.0 / f32(STRIDES));
    var hidden = 0.0;
    for (var direction = 0; direction < DIRECTIONS; direction++) {
        let across = heading((f32(direction) + random.x) / f32(DIRECTIONS));
        var stride = 2.0 * pow(growth, fract(random.y + f32(direction) / f32(DIRECTIONS)));
        var horizon = 0.0;
        for (var step = 0; step < STRIDES; step++) {
            let other = pixel + vec2i(round(across * stride));
            let distance = min(distance_on(surfaces, u.eye.stamp, other), 1e9);
            let offset = along(ray_through(other), distance) - point;
            let apart = length(offset) + 0.5 * width;
            horizon = max(horizon, (dot(normal, offset) / apart - 0.08) * saturate(2.0 - apart / reach));
            stride *= growth;
        }
        hidden += horizon / f32(DIRECTIONS);
    }
    let open = saturate(1.0 - 1.1 * hidden);
    return open * sqrt(open);
}

fn distance_from_light(texel: vec2f) -> f32 {
    return distance_on(shadow_map, u.look.light.stamp, vec2i(round(texel)));
}

// A shadow is softer the farther it falls, so a search for the blocker sets how widely to look.
fn unshadowed(point: vec3f, normal: vec3f, random: vec3f) -> f32 {
    const SPREAD = 0.09;
    const LOOKS = 3;
    let light = u.look.light;
    let texel = 1.0 / light.scale;
    let seen = to_eye_space(light, point + normal * (1.5 * texel));
    let centre = to_screen(light, seen).xy;
    let facing = max(-dot(normal, light.forward), 0.2);
    let tilt = vec2f(dot(normal, light.right), dot(normal, light.down)) / facing;
    let search = heading(random.z) * (0.4 * SPREAD * u.part.radius * light.scale * random.y);
    let blocker = min(distance_from_light(centre), distance_from_light(centre + search));
    let penumbra = max(seen.z - blocker, 0.0) * SPREAD + texel;
    var open = 0.0;
    for (var look = 0; look < LOOKS; look++) {
        let share = f32(look) / f32(LOOKS);
        let offset = heading(random.z + share) * sqrt(fract(random.y + share)) * penumbra;
        let nearest = distance_from_light(centre + offset * light.scale);
        open += f32(nearest > seen.z + dot(tilt, offset) - 0.3 * length(offset) - texel);
    }
    return open / f32(LOOKS);
}

fn exposure_at(pixel: vec2i, ray: Ray, distance: f32, normal: vec3f) -> Exposure {
    let random = noise(pixel);
    let point = along(ray, distance);
    let sky = open_sky(pixel, point, normal, footprint(distance), random);
    // Some key light is left in shadow, for what would bounce there.
    return Exposure(sky, mix(0.3 * sky, 0.5 + 0.5 * sky, unshadowed(point, normal, random)));
}
