// A studio that turns with the eye: a warm key light, a cool fill, a rim, and the sky.

// How much of the sky and of the key light reaches a point.
struct Exposure { sky: f32, key: f32 }

fn lit(albedo: vec3f, normal: vec3f, ray: Ray, exposure: Exposure) -> vec3f {
    let key = -u.look.light.forward;
    let fill = normalize(0.55 * u.eye.right + 0.45 * u.eye.down - 0.7 * u.eye.forward);
    let from_above = 0.5 + 0.5 * dot(normal, -u.eye.down);
    let sky = mix(vec3f(0.13, 0.12, 0.115), vec3f(0.30, 0.33, 0.38), from_above);
    let direct = max(dot(normal, key), 0.0) * exposure.key;
    let ambient = (sky + vec3f(0.22, 0.24, 0.28) * max(dot(normal, fill), 0.0)) * exposure.sky;

    // Powers by squaring, which costs a software rasteriser far less than `pow`.
    var gloss = max(dot(normal, normalize(key - ray.direction)), 0.0);
    gloss *= gloss; gloss *= gloss; gloss *= gloss;
    let sheen = gloss;
    gloss *= gloss; gloss *= gloss; gloss *= gloss;
    var rim = 1.0 - saturate(-dot(normal, ray.direction));
    rim *= rim; rim *= rim;
    let shine = (0.28 * gloss + 0.05 * sheen) * direct + 0.16 * rim * exposure.sky * from_above;

    // What blocks the sky is more of the same material, and passes on some light of its own colour.
    let bounce = albedo * (0.1 * (1.0 - exposure.sky) * sqrt(exposure.sky));
    return shoulder(albedo * (vec3f(1.02, 0.97, 0.89) * direct + ambient + bounce) + shine);
}

// Tone mapping: leaves colours as they are up to a knee, and rolls highlights off towards white.
fn shoulder(colour: vec3f) -> vec3f {
    const KNEE = 0.6;
    let over = max(colour - KNEE, vec3f(0.0));
    return min(colour, vec3f(KNEE)) + over * (1.0 - KNEE) / (over + (1.0 - KNEE));
}

// Colours with alpha are premultiplied.
fn over(front: vec4f, back: vec4f) -> vec4f {
    return front + back * (1.0 - front.a);
}

// Linear light to sRGB.
fn encoded(colour: vec4f) -> vec4f {
    let linear = colour.rgb / max(colour.a, 1e-6);
    let curve = 1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055;
    return vec4f(select(curve, linear * 12.92, linear < vec3f(0.0031308)) * colour.a, colour.a);
}
