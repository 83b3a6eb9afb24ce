//! A formula flattened into a list of nodes, operands first, with each shared part stored once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Expr;
use super::op::Node;

/// One or more formulas of the same inputs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    pub(super) nodes: Vec<Node<usize>>,
    pub(super) roots: Vec<usize>,
}

#[derive(Default)]
struct Flattener {
    nodes: Vec<Node<usize>>,
    by_address: FxHashMap<*const Node<Expr>, usize>,
    by_content: FxHashMap<Node<usize>, usize>,
}

impl Flattener {
    fn add(&mut self, expr: &Expr) -> usize {
        if let Some(&index) = self.by_address.get(&Arc::as_ptr(&expr.0)) {
            return index;
        }
        let node = expr.0.map(|operand| self.add(operand));
        let next = self.nodes.len();
        // Two sliders that happen to be equal stay apart, or the WGSL would depend on their values.
        let index = if matches!(node, Node::Parameter(_)) {
            next
        } else {
            *self.by_content.entry(node).or_insert(next)
        };
        if index == next {
            self.nodes.push(node);
        }
        self.by_address.insert(Arc::as_ptr(&expr.0), index);
        index
    }
}

impl Graph {
    pub fn new(roots: &[Expr]) -> Self {
        let mut flattener = Flattener::default();
        let roots = roots.iter().map(|root| flattener.add(root)).collect();
        Self { nodes: flattener.nodes, roots }
    }

    /// `root`, with `stand_in` wherever it uses that very `part`.
    pub(crate) fn replacing(root: &Expr, part: &Expr, stand_in: &Expr) -> Self {
        let mut flattener = Flattener::default();
        let index = flattener.add(stand_in);
        flattener.by_address.insert(Arc::as_ptr(&part.0), index);
        let roots = vec![flattener.add(root)];
        Self { nodes: flattener.nodes, roots }
    }

    /// Works out a `T` for each node from those of its operands, and returns the roots'.
    pub(super) fn fold<T: Clone>(&self, mut visit: impl FnMut(Node<T>) -> T) -> Vec<T> {
        let mut results: Vec<T> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let result = visit(node.map(|&operand| results[operand].clone()));
            results.push(result);
        }
        self.roots.iter().map(|&root| results[root].clone()).collect()
    }

    /// The formulas with `inputs` put in place of their own, and their parameters fixed.
    pub fn substitute(&self, inputs: &[Expr]) -> Vec<Expr> {
        self.fold(|node| Expr::rebuilt(node, |index| inputs[index].clone()))
    }

    /// Each formula's value at one point. For many points, a [`super::Tape`] is far quicker.
    pub fn values(&self, inputs: &[f32]) -> Vec<f32> {
        self.fold(|node| match node {
            Node::Input(index) => inputs[index],
            Node::Constant(number) | Node::Parameter(number) => number.get(),
            Node::Unary(op, a) => op.apply(a),
            Node::Binary(op, a, b) => op.apply(a, b),
        })
    }

    /// The first of [`Self::values`].
    pub fn value(&self, inputs: &[f32]) -> f32 {
        self.values(inputs)[0]
    }

    /// The parameters' values, in the order in which the WGSL numbers them.
    pub fn parameters(&self) -> Vec<f32> {
        let value =
            |node: &Node<usize>| if let Node::Parameter(number) = node { Some(number.get()) } else { None };
        self.nodes.iter().filter_map(value).collect()
    }
}
