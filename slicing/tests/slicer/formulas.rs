//! Random typed formulas, for the slicer's tests and the preview's.

use proptest::prelude::*;

pub fn formulas() -> impl Strategy<Value = String> {
    let leaf = prop::sample::select(
        &["sin(x)", "cos(2*y)", "cos(z)", "sin(x + y)", "x/9", "cos(y - z)", "0.7", "a"][..],
    );
    let calls = [
        "abs(A)",
        "sqrt(A)",
        "exp(A)",
        "ln(A)",
        "tan(A)",
        "floor(A)",
        "(A)^3",
        "(A) + B",
        "(A) - (B)",
        "(A)*(B)",
    ];
    let calls =
        [&calls[..], &["(A)/(B)", "min(A, B)", "smax(A, B)", "atan2(A, B)", "mod(A, 0.8) + B"]].concat();
    let tree = leaf.prop_map(str::to_owned).prop_recursive(3, 12, 2, move |operand| {
        (prop::sample::select(calls.clone()), operand.clone(), operand)
            .prop_map(|(call, a, b)| call.replace('A', &a).replace('B', &b))
    });
    tree.prop_map(|tree| format!("{tree} + sin(y)*cos(x + z)"))
}
