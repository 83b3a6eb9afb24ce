// Sines of any angle. WGSL promises the accuracy of its own only from -π to π, and a lattice's angles
// run to thousands.

const TURN = 6.2831853;

fn sine(angle: f32) -> f32 {
    let turns = angle * (1.0 / TURN);
    return sine_of_turns(turns - round(turns));
}

fn cosine(angle: f32) -> f32 {
    let turns = angle * (1.0 / TURN) + 0.25;
    return sine_of_turns(turns - round(turns));
}
