//! Splits formulas for a grid of points: what depends only on the column is worked out once a
//! column, what depends only on the row once a row, and just the rest at every point.
//!
//! For an upright gyroid that leaves no sine at the points, only a product and two sums.

use super::op::Node;
use super::{Expr, Graph, Tape};

/// Formulas of a column's coordinate, a row's coordinate, the grid's own, and `extras` more inputs.
#[derive(Clone, Debug)]
pub struct GridTapes {
    /// From the first three inputs to tables by column. It does not read the row's coordinate.
    pub columns: Tape,
    /// From the first three inputs to tables by row. It does not read the column's coordinate.
    pub rows: Tape,
    /// From the extra inputs, then the column tables, then the row tables, to the formulas.
    pub points: Tape,
}

/// What a part of a formula varies with, as bits.
const COLUMN: u8 = 1;
const ROW: u8 = 2;
const POINT: u8 = COLUMN | ROW;
const COORDINATES: [u8; 3] = [COLUMN, ROW, 0];

impl GridTapes {
    pub fn new(formulas: &[Expr], extras: usize) -> Self {
        let graph = Graph::new(formulas);
        let mut whole: Vec<Expr> = Vec::new();
        let mut varies: Vec<u8> = Vec::new();
        let mut tabulated = graph.roots.clone();
        for node in &graph.nodes {
            let mut with = match *node {
                Node::Input(input) => COORDINATES.get(input).copied().unwrap_or(POINT),
                _ => 0,
            };
            node.map(|&operand| with |= varies[operand]);
            if with == POINT {
                node.map(|&operand| tabulated.push(operand));
            }
            varies.push(with);
            whole.push(Expr::rebuilt(node.map(|&operand| whole[operand].clone()), Expr::input));
        }
        tabulated.retain(|&node| varies[node] != POINT && whole[node].constant().is_none());
        tabulated.sort_by_key(|&node| (varies[node] != COLUMN, node));
        tabulated.dedup();

        let mut rest: Vec<Expr> = Vec::new();
        for (index, node) in graph.nodes.iter().enumerate() {
            rest.push(match tabulated.iter().position(|&table| table == index) {
                Some(table) => Expr::input(extras + table),
                None if varies[index] != POINT => whole[index].clone(),
                None => Expr::rebuilt(node.map(|&operand| rest[operand].clone()), |input| {
                    Expr::input(input - COORDINATES.len())
                }),
            });
        }
        let tape = |nodes: &[usize], from: &[Expr]| {
            Tape::new(&nodes.iter().map(|&node| from[node].clone()).collect::<Vec<_>>())
        };
        let (by_column, by_row) =
            tabulated.split_at(tabulated.partition_point(|&node| varies[node] == COLUMN));
        Self {
            columns: tape(by_column, &whole),
            rows: tape(by_row, &whole),
            points: tape(&graph.roots, &rest),
        }
    }
}
