//! Recognises a formula that is a finite sum of waves, and finds the quickest of them.

use glam::Vec3;

use super::Graph;
use super::op::{Binary, Node, Unary};

#[derive(Clone, Copy)]
enum Kind {
    Number(f32),
    /// A phase, with its gradient.
    Linear(Vec3),
    /// With the greatest wavenumber along each axis.
    Waves(Vec3),
    Other,
}

impl Kind {
    fn of(node: Node<Self>) -> Self {
        use Kind::{Linear, Number, Other, Waves};
        match node {
            Node::Input(axis) => Linear(Vec3::AXES[axis]),
            Node::Constant(number) | Node::Parameter(number) => Number(number.get()),
            Node::Unary(op, Number(a)) => Number(op.apply(a)),
            Node::Unary(Unary::Sin | Unary::Cos, Linear(gradient)) => Waves(gradient.abs()),
            Node::Unary(Unary::Square, Waves(a)) => Waves(2.0 * a),
            Node::Binary(op, Number(a), Number(b)) => Number(op.apply(a, b)),
            Node::Binary(op @ (Binary::Add | Binary::Sub | Binary::Mul), a, b) => match (op, a, b) {
                (Binary::Mul, Linear(a), Number(by)) | (Binary::Mul, Number(by), Linear(a)) => Linear(a * by),
                (Binary::Sub, Number(_), Linear(a)) => Linear(-a),
                (_, kind, Number(_)) | (_, Number(_), kind) => kind,
                (Binary::Add, Linear(a), Linear(b)) => Linear(a + b),
                (Binary::Sub, Linear(a), Linear(b)) => Linear(a - b),
                (Binary::Mul, Waves(a), Waves(b)) => Waves(a + b),
                (_, Waves(a), Waves(b)) => Waves(a.max(b)),
                _ => Other,
            },
            _ => Other,
        }
    }
}

impl Graph {
    /// The greatest wavenumber along each of three inputs, if the first formula is a sum of waves.
    pub fn wavenumbers(&self) -> Option<Vec3> {
        if let Kind::Waves(wavenumbers) = self.fold(Kind::of)[0] { Some(wavenumbers) } else { None }
    }
}
