// What is done differently on a software rasteriser.

// Lavapipe compiles a shader afresh for each new value in a uniform buffer, and reads a storage buffer
// quickly only before the first branch.
@group(0) @binding(0) var<storage> given: Uniforms;

var<private> u: Uniforms;

fn load_uniforms() {
    u = given;
}

// How many tiles one workgroup shades. A long run of them lets the processor read ahead.
const TILES_PER_GROUP = 16u;

// The sine of up to half a turn either way, within 0.00002, at a third of the cost of `sin`.
fn sine_of_turns(turns: f32) -> f32 {
    let square = turns * turns;
    // In two halves, since a step of the march waits on this and not on the number of operations.
    let series = (25.13217 - 64.79286 * square) + (square * square) * (66.24103 - 32.61801 * square);
    return (turns * (0.25 - square)) * series;
}
