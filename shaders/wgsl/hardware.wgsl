// What is done differently on a graphics card, where uniforms and sines cost next to nothing.

@group(0) @binding(0) var<uniform> u: Uniforms;

fn load_uniforms() {}

const TILES_PER_GROUP = 1u;

fn sine_of_turns(turns: f32) -> f32 {
    return sin(turns * TURN);
}
