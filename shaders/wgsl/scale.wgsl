// A tone from `measure.wgsl` as a colour of the legend, whose stops are `SCALE`, in sRGB.

const UNMEASURED_COLOUR = vec3f(0.32, 0.34, 0.37);

fn scale_colour(tone: f32) -> vec3f {
    if tone == 0.0 { return UNMEASURED_COLOUR; }
    var stops = SCALE;
    let place = (tone * 255.0 - 1.0) / 254.0 * f32(STOPS - 1u);
    let stop = min(u32(place), STOPS - 2u);
    let srgb = mix(stops[stop], stops[stop + 1u], place - f32(stop)) / 255.0;
    return select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb < vec3f(0.04045));
}
