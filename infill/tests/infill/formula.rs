//! Every form of a formula agrees with plain evaluation, on random formulas.

use proptest::prelude::*;
use trabec_infill::formula::{Expr, Graph, GridTapes, Interval, Row, Tape, Values};

use crate::seeded;

fn formulas() -> impl Strategy<Value = Expr> {
    let leaf = prop_oneof![
        3 => (0..4usize).prop_map(Expr::input),
        1 => (-2.0..2f32).prop_map(Expr::from),
        1 => (-2.0..2f32).prop_map(Expr::parameter),
    ];
    leaf.prop_recursive(4, 24, 2, |operand| {
        (0..20, operand.clone(), operand).prop_map(|(op, a, b)| match op {
            0 => a.abs(),
            1 => a.square(),
            // A root magnifies rounding near zero without bound.
            2 => (a.abs() + 0.1).sqrt(),
            3 => a.sin(),
            4 => a.cos(),
            5 => a.zigzag(),
            6 => a + b,
            7 => a - b,
            8 => a * b,
            9 => a.min(b),
            10 => a.max(b),
            11 => &a * a.sin() - b,
            12 => a.sin().exp(),
            13 => (a.abs() + 0.3).ln(),
            14 => (a.square() + 0.5).recip(),
            15 => a.atan2(b.abs() + 0.3),
            16 => (a.abs() + 0.3).atan2(b),
            // A jump turns rounding into a whole step, so these take an exact input.
            17 => (Expr::input(0) + 0.01).floor() * a,
            18 => a.smooth_min(&b, &0.7.into()),
            _ => (Expr::input(3) + 0.01).step() * a,
        })
    })
}

fn slack(value: f32) -> f32 {
    2e-4 * (1.0 + value.abs())
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn tapes_agree_with_plain_evaluation(formula in formulas(), [y, z] in [-1.5..1.5f32, -1.5..1.5f32]) {
        let len = 37;
        let (x, extra) = (Row::from_fn(len, |i| i as f32 * 0.08 - 1.5), Row::from_fn(len, |i| (i as f32).sin()));
        let formulas = [formula.clone(), formula];
        let inputs = [x.values(), Values::All(y), Values::All(z), extra.values()];
        let direct = Tape::new(&formulas).rows(&inputs, len);

        let grid = GridTapes::new(&formulas, 1);
        let (columns, rows) = (grid.columns.rows(&inputs, len), grid.rows.rows(&inputs, 1));
        let tables = columns.iter().map(Row::values).chain(rows.iter().map(|row| Values::All(row[0])));
        let split = grid.points.rows(&[extra.values()].into_iter().chain(tables).collect::<Vec<_>>(), len);

        let graph = Graph::new(&formulas);
        for i in 0..len {
            let expected = graph.value(&[x[i], y, z, extra[i]]);
            for found in direct.iter().chain(&split) {
                prop_assert!((found[i] - expected).abs() <= slack(expected), "{} is not {expected}", found[i]);
            }
        }
    }

    #[test]
    fn intervals_hold_every_value_in_their_box(
        formula in formulas(),
        middles in prop::array::uniform4(-1.5..1.5f32),
        radii in prop::array::uniform4(prop_oneof![Just(0.0), 0.0..1f32]),
        offsets in prop::collection::vec(prop::array::uniform4(-1.0..=1f32), 20),
    ) {
        let graph = Graph::new(&[formula]);
        let bounds = graph.interval(&[0, 1, 2, 3].map(|i| Interval::around(Expr::input(i), radii[i])));
        let [low, high] = [bounds.low, bounds.high].map(|end| Graph::new(&[end]).value(&middles));
        for offset in offsets {
            let value = graph.value(&[0, 1, 2, 3].map(|i| middles[i] + offset[i] * radii[i]));
            prop_assert!(low - slack(value) <= value && value <= high + slack(value), "{value}: {low}..{high}");
        }
    }
}

#[test]
fn intervals_hold_across_poles_and_jumps() {
    let [x, y] = Expr::inputs();
    for formula in [x.recip(), y.atan2(&x), x.floor(), x.step(), x.ln(), x.sqrt()] {
        let graph = Graph::new(&[formula]);
        let bounds = graph.interval(&[0, 1].map(|i| Interval::around(Expr::input(i), 0.25)));
        let bounds = Graph::new(&[bounds.low, bounds.high]);
        let square = |side: i32, step: f32| {
            (0..side * side).map(move |i| [i % side, i / side].map(|at| (at - side / 2) as f32 * step))
        };
        for middle in square(21, 0.07) {
            let ends = bounds.values(&middle);
            for offset in square(11, 0.0499) {
                let value = graph.value(&[middle[0] + offset[0], middle[1] + offset[1]]);
                assert!(ends[0] <= value && value <= ends[1], "{value} near {middle:?}: {ends:?}");
            }
        }
    }
}
