// Where colours end up: averaged with the frames before in linear light, and then encoded as sRGB.

@group(0) @binding(2) var picture: texture_storage_2d<rgba8unorm, write>;
// Only one-channel textures may be both read and written, so the average takes two.
@group(0) @binding(8) var red_green: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(9) var blue_alpha: texture_storage_2d<r32uint, read_write>;

// Colours with alpha are premultiplied.
fn over(front: vec4f, back: vec4f) -> vec4f {
    return front + back * (1.0 - front.a);
}

fn encoded(colour: vec4f) -> vec4f {
    let linear = colour.rgb / max(colour.a, 1e-6);
    let curve = 1.055 * pow(max(linear, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
    return vec4f(select(curve, linear * 12.92, linear < vec3f(0.0031308)) * colour.a, colour.a);
}

fn develop(pixel: vec2i, colour: vec4f) {
    if any(vec2u(pixel) >= u.look.size) { return; }
    var average = colour;
    if REFINE {
        let so_far = vec4f(
            unpack2x16unorm(textureLoad(red_green, pixel).x),
            unpack2x16unorm(textureLoad(blue_alpha, pixel).x),
        );
        average = mix(so_far, colour, 1.0 / f32(u.look.sample));
        textureStore(red_green, pixel, vec4u(pack2x16unorm(average.xy)));
        textureStore(blue_alpha, pixel, vec4u(pack2x16unorm(average.zw)));
    }
    textureStore(picture, pixel, encoded(average));
}
