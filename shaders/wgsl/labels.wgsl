// Engraved labels: the twin of `Engraving::distances` and `Engraving::plaque`. Like holes, letters are
// passed only once hit.

// Six texels about each label, and then their images.
@group(0) @binding(12) var labels: texture_2d<f32>;

// Darkens the letters a little, so that they can be read face on.
const ENGRAVED_TONE = 0.8;

fn label_texel(index: u32) -> vec4f {
    return textureLoad(labels, place_of(index), 0);
}

// Negative in what the label removes, and in its plaque.
fn label_distances(label: u32, point: vec3f) -> vec2f {
    let p = vec4f(point, 1.0);
    let about = 6u * label;
    var at = vec3f(dot(label_texel(about), p), dot(label_texel(about + 1u), p), dot(label_texel(about + 2u), p));
    // Its columns, rows and first texel; a texel's side, the depth, `Engraving::level` and the bend;
    // and the plaque's depth and the radius of its corners.
    let image = label_texel(about + 3u).xyz;
    let cut = label_texel(about + 4u);
    let plaque = label_texel(about + 5u).xy;
    let bend = cut.w;
    if bend > 0.0 {
        let from_axis = vec2f(1.0 + bend * at.z, bend * at.x);
        let height = (2.0 * at.z + bend * dot(at.xz, at.xz)) / (length(from_axis) + 1.0);
        at = vec3f(atan2(from_axis.y, from_axis.x) / bend, at.y, height);
    }

    let middle = 0.5 * (image.xy - 1.0);
    let place = at.xy / cut.x + middle;
    let within = clamp(place, vec2f(0.0), 2.0 * middle);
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
    let outside = distance(within, place);
    let to_sides = select(median, max(median, outside), outside > 0.0) * cut.x;
    let past = abs(at.xy) - middle * cut.x + plaque.y;
    let to_rim = length(max(past, vec2f(0.0))) + min(max(past.x, past.y), 0.0) - plaque.y;
    let along = vec2f(to_sides, to_rim);
    let straight = along * min(1.0 + bend * at.z, 1.0) / max(along * bend, vec2f(1.0));
    let height = at.z - texel.w;
    return max(straight, max(vec2f(height - cut.y), -height - vec2f(cut.y, plaque.x)) * cut.z);
}

fn nearest_labels(point: vec3f) -> vec2f {
    var nearest = vec2f(1e30);
    if LABELS {
        for (var label = 0u; label < u.part.labels; label++) {
            nearest = min(nearest, label_distances(label, point));
        }
    }
    return nearest;
}

fn to_labels(point: vec3f) -> f32 {
    return nearest_labels(point).x;
}

fn to_plaques(point: vec3f) -> f32 {
    if !PLAQUES { return 1e30; }
    return nearest_labels(point).y;
}

// Where a ray that is in a letter at `start` meets its side or its floor.
fn through_label(ray: Ray, start: f32, end: f32) -> Surface {
    let least = max(0.25 * footprint(start), 2e-6 * (start + u.part.radius));
    var stride = least;
    var reached = start;
    for (var steps = 0; steps < 300; steps++) {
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
