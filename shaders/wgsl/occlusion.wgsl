// One thread per texel of exposure: ambient occlusion and soft shadow, from a ninth of the directions.

@group(0) @binding(1) var surfaces: texture_2d<u32>;
@group(0) @binding(2) var found: texture_storage_2d<rg32uint, write>;
// The part as the key light sees it.
@group(0) @binding(6) var shadow_map: texture_2d<u32>;

// Two numbers that fill a square evenly over any 3×3 texels, so that blending those leaves no noise.
fn dither(place: vec2i) -> vec2f {
    let within = vec2u(place) % 3u;
    return (vec2f(vec2u(3u * within.x + within.y, 3u * ((within.x + within.y) % 3u) + within.x)) + 0.5) / 9.0;
}

fn heading(turns: f32) -> vec2f {
    return vec2f(cosine(turns * TURN), sine(turns * TURN));
}

fn distance_on(map: texture_2d<u32>, stamp: u32, pixel: vec2i) -> f32 {
    let inside = all(pixel >= vec2i(0)) && all(pixel < vec2i(textureDimensions(map)));
    return select(NO_SURFACE.distance, distance_in(textureLoad(map, pixel, 0), stamp), inside);
}

// Finds the horizon in a few directions across the picture, in strides that grow geometrically.
fn open_sky(pixel: vec2i, point: vec3f, normal: vec3f, width: f32, random: vec2f) -> f32 {
    const DIRECTIONS = 5;
    const STRIDES = 6;
    let reach = min(0.45 * u.part.radius, 0.3 * f32(u.look.size.y) * width);
    let shortest = 1.5 * f32(u.look.pitch);
    let growth = pow(max(reach / width / shortest, 2.0), 1.0 / f32(STRIDES));
    var hidden = 0.0;
    for (var direction = 0; direction < DIRECTIONS; direction++) {
        let across = heading((f32(direction) + random.x) / f32(DIRECTIONS));
        var stride = shortest * pow(growth, fract(random.y + 0.4 * f32(direction)));
        var horizon = 0.0;
        for (var step = 0; step < STRIDES; step++) {
            let other = pixel + vec2i(round(across * stride));
            let distance = min(distance_on(surfaces, u.eye.stamp, other), 1e9);
            let offset = along(ray_through(other), distance) - point;
            let apart = length(offset) + 0.5 * width;
            // What is far off counts for less, so that the search ends without leaving an edge.
            let near = saturate(2.0 - apart / reach) * saturate(1.3 - 1.3 * stride * width / reach);
            horizon = max(horizon, (dot(normal, offset) / apart - 0.08) * near);
            stride *= growth;
        }
        hidden += horizon / f32(DIRECTIONS);
    }
    let open = saturate(1.0 - 1.2 * hidden);
    return open * sqrt(open);
}

fn distance_from_light(texel: vec2f) -> f32 {
    return distance_on(shadow_map, u.look.light.stamp, vec2i(round(texel)));
}

// Point `index` of `count`, spread evenly over a disc of radius 1 by the golden angle.
fn in_disc(index: i32, count: i32, random: vec2f) -> vec2f {
    return heading(random.x + 0.381966 * f32(index)) * sqrt((f32(index) + random.y) / f32(count));
}

// A shadow is softer the farther it falls, so a search for what casts it sets how widely to look.
fn unshadowed(point: vec3f, normal: vec3f, random: vec2f) -> f32 {
    const SEARCHES = 7;
    const LOOKS = 12;
    let light = u.look.light;
    let texel = 1.0 / light.scale;
    let seen = to_eye_space(light, point + normal * (1.5 * texel));
    let centre = to_screen(light, seen).xy;
    let facing = max(-dot(normal, light.forward), 0.2);
    let tilt = vec2f(dot(normal, light.right), dot(normal, light.down)) / facing;
    var gaps = vec2f(0.0, 1e-6);
    for (var search = 0; search < SEARCHES; search++) {
        let widest = u.look.spread * u.part.radius * f32(search) / f32(SEARCHES - 1);
        let offset = in_disc(search, SEARCHES, random) * widest;
        let gap = seen.z + dot(tilt, offset) - distance_from_light(centre + offset * light.scale);
        if gap > texel + 0.3 * length(offset) { gaps += vec2f(gap, 1.0); }
    }
    let penumbra = min(gaps.x / gaps.y, u.part.radius) * u.look.spread + texel;
    var open = 0.0;
    for (var look = 0; look < LOOKS; look++) {
        let offset = in_disc(look, LOOKS, random) * penumbra;
        let nearest = distance_from_light(centre + offset * light.scale);
        open += f32(nearest > seen.z + dot(tilt, offset) - 0.3 * length(offset) - texel);
    }
    return open / f32(LOOKS);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    load_uniforms();
    let place = u.look.region.xy + vec2i(thread.xy);
    if any(place >= u.look.region.zw) { return; }
    let pixel = place * i32(u.look.pitch);
    let ray = ray_through(pixel);
    let surface = unpack_surface(textureLoad(surfaces, pixel, 0));
    var normal = surface.normal;
    if surface.kind == SKIN { normal = skin_at(surface.triangle, ray).normal; }
    let distance = lit_distance(ray, surface);
    var exposure = OPEN;
    if distance < NO_SURFACE.distance {
        let point = along(ray, distance);
        let sky = open_sky(pixel, point, normal, footprint(distance), dither(place));
        // Some key light is left in shadow, for what would bounce there.
        exposure = Exposure(sky, mix(0.25 * sky, 0.6 + 0.4 * sky, unshadowed(point, normal, dither(place))));
    }
    textureStore(found, place, pack_exposure(spot_of(distance, normal), exposure));
}
