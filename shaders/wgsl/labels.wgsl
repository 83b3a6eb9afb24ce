// Engraved labels: the twin of `Engraving::distances`. Like holes, they are passed only once hit.

// Five texels about each label, and then their images.
@group(0) @binding(12) var labels: texture_2d<f32>;

// Darkens the letters a little, so that they can be read face on.
const ENGRAVED_TONE = 0.8;

fn label_texel(index: u32) -> vec4f {
    return textureLoad(labels, place_of(index), 0);
}

// Negative in what the label removes.
fn label_distance(label: u32, point: vec3f) -> f32 {
    let p = vec4f(point, 1.0);
    let about = 5u * label;
    let at = vec3f(dot(label_texel(about), p), dot(label_texel(about + 1u), p), dot(label_texel(about + 2u), p));
    // Its columns, rows and first texel; then a texel's side, the depth and `Engraving::level`.
    let image = label_texel(about + 3u).xyz;
    let cut = label_texel(about + 4u).xyz;

    let within = clamp(at.xy, vec2f(0.0), image.xy - 1.0);
    let cell = min(floor(within), image.xy - 2.0);
    let share = within - cell;
    let low = u32(image.z + cell.y * image.x + cell.x);
    let high = low + u32(image.x);
    let texel = mix(
        mix(label_texel(low), label_texel(low + 1u), share.x),
        mix(label_texel(high), label_texel(high + 1u), share.x),
        share.y,
    );
    let median = max(min(texel.x, texel.y), min(max(texel.x, texel.y), texel.z));
    let outside = distance(within, at.xy);
    let to_sides = select(median, max(median, outside), outside > 0.0);
    return max(to_sides * cut.x, (abs(at.z - texel.w) - cut.y) * cut.z);
}

fn to_labels(point: vec3f) -> f32 {
    var nearest = 1e30;
    if LABELS {
        for (var label = 0u; label < u.part.labels; label++) {
            nearest = min(nearest, label_distance(label, point));
        }
    }
    return nearest;
}

// Where a ray that is in a letter at `start` meets its side or its floor.
fn through_label(ray: Ray, start: f32, end: f32) -> Surface {
    let least = max(0.25 * footprint(start), 2e-6 * (start + u.part.radius));
    var stride = least;
    var reached = start;
    loop {
        let value = to_labels(along(ray, reached));
        if !(value < 0.0 && reached < end) { break; }
        reached += stride - 0.7 * value;
        stride *= 1.05;
    }
    let point = along(ray, reached);
    let slope = vec3f(
        to_labels(point + vec3f(least, 0.0, 0.0)),
        to_labels(point + vec3f(0.0, least, 0.0)),
        to_labels(point + vec3f(0.0, 0.0, least)),
    ) - to_labels(point);
    return Surface(INNER_WALL, reached, -normalize(slope + ray.direction * (1e-4 * least)), 0u, 0u, 0.0);
}
