// A studio that turns with the eye: a warm key light, a cool fill, a strip light behind, and the sky.

const KEY_TINT = vec3f(1.0, 0.96, 0.89);

// The light of the room from one direction, as a glossy surface mirrors it.
fn room(direction: vec3f) -> vec3f {
    let height = dot(direction, -u.eye.down);
    let strip = smoothstep(0.45, 0.9, dot(direction, 0.85 * u.eye.right - 0.3 * u.eye.down + 0.43 * u.eye.forward));
    return vec3f(0.85, 0.93, 1.05) * (0.15 + 1.1 * smoothstep(-0.1, 0.7, height) + 1.8 * strip);
}

fn lit(albedo: vec3f, normal: vec3f, ray: Ray, exposure: Exposure) -> vec3f {
    let key = -u.look.light.forward;
    let fill = 0.6 * u.eye.right + 0.3 * u.eye.down - 0.74 * u.eye.forward;
    let sky = mix(vec3f(0.14, 0.13, 0.125), vec3f(0.66, 0.71, 0.8), 0.5 + 0.5 * dot(normal, -u.eye.down));
    let ambient = (sky + vec3f(0.4, 0.43, 0.5) * max(dot(normal, fill), 0.0)) * (1.0 - u.look.contrast);
    let direct = KEY_TINT * (1.7 * u.look.contrast * max(dot(normal, key), 0.0) * exposure.y);
    // What hides the sky is more of the same material, which passes on light of its own colour.
    let reaching = exposure.x / (1.0 - 0.75 * albedo * (1.0 - exposure.x));

    // The highlight has the GGX profile, whose long tail is what makes a surface look real.
    let roughness = mix(0.65, 0.14, u.look.gloss) * mix(1.0, 0.7, u.look.gloss);
    let square = roughness * roughness;
    let aligned = dot(normal, key - ray.direction);
    let spread = 1.0 + (square - 1.0) * aligned * aligned / max(2.0 - 2.0 * dot(key, ray.direction), 1e-6);
    let highlight = direct * (0.03 * square / max(spread * spread, 1e-6));
    var grazing = 1.0 - saturate(-dot(normal, ray.direction));
    grazing *= grazing;
    let mirrored = (0.05 + 0.45 * grazing * grazing) * (0.15 + 1.2 * u.look.gloss) * exposure.x * exposure.x;

    let shine = highlight + room(reflect(ray.direction, normal)) * mirrored;
    return tone_mapped((albedo * (direct + ambient * reaching) + shine) * u.look.brightness);
}

// Leaves colours as they are up to a knee. Brighter ones keep their hue as they pale towards white.
fn tone_mapped(colour: vec3f) -> vec3f {
    const KNEE = 0.65;
    let peak = max(max(colour.r, colour.g), max(colour.b, KNEE));
    let mapped = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3f(mapped), colour * (mapped / peak), 1.0 / (1.0 + 0.45 * (peak - mapped)));
}
