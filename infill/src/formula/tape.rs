//! A graph compiled for the CPU, as instructions for a machine with one accumulator.

use fearless_simd::Level;

use super::op::{Binary, Node, Unary};
use super::{Expr, Graph};

#[derive(Clone, Copy, Debug)]
pub(super) enum Operand {
    Input(usize),
    Constant(f32),
    Register(usize),
}

/// For the instructions that take none.
const NO_OPERAND: Operand = Operand::Constant(0.0);

#[derive(Clone, Copy, Debug)]
pub(super) enum Instruction {
    Load,
    /// Copies the accumulator to a register.
    Keep(usize),
    Output(usize),
    Unary(Unary),
    /// With the accumulator on the left.
    Binary(Binary),
    /// With the accumulator on the right.
    Reversed(Binary),
}

#[derive(Clone, Debug)]
pub struct Tape {
    pub(super) instructions: Vec<(Instruction, Operand)>,
    pub(super) outputs: usize,
    pub(super) registers: usize,
    pub(super) level: Level,
}

struct Compiler<'a> {
    graph: &'a Graph,
    tape: Tape,
    /// For each node, where its value can be read, and how many reads are still to come.
    places: Vec<Option<Operand>>,
    reads: Vec<usize>,
    free: Vec<usize>,
}

impl Tape {
    pub fn new(outputs: &[Expr]) -> Self {
        let graph = &Graph::new(outputs);
        let mut reads = vec![0; graph.nodes.len()];
        graph.roots.iter().for_each(|&root| reads[root] += 1);
        let places = graph.nodes.iter().map(|node| match node.map(|&operand| reads[operand] += 1) {
            Node::Input(input) => Some(Operand::Input(input)),
            Node::Constant(number) | Node::Parameter(number) => Some(Operand::Constant(number.get())),
            _ => None,
        });
        let tape =
            Self { instructions: Vec::new(), outputs: outputs.len(), registers: 0, level: Level::new() };
        let mut compiler = Compiler { graph, tape, places: places.collect(), reads, free: Vec::new() };
        for (output, &root) in graph.roots.iter().enumerate() {
            compiler.accumulate(root);
            compiler.emit(Instruction::Output(output), NO_OPERAND);
        }
        compiler.tape
    }
}

impl Compiler<'_> {
    fn emit(&mut self, instruction: Instruction, operand: Operand) {
        self.tape.instructions.push((instruction, operand));
    }

    /// Leaves a node's value in the accumulator, as one read of it.
    fn accumulate(&mut self, node: usize) {
        if self.places[node].is_some() {
            return self.apply(Instruction::Load, node);
        }
        self.compute(node);
        self.reads[node] -= 1;
        if self.reads[node] > 0 {
            self.keep(node);
        }
    }

    fn compute(&mut self, node: usize) {
        match self.graph.nodes[node] {
            Node::Unary(op, a) => {
                self.accumulate(a);
                self.emit(Instruction::Unary(op), NO_OPERAND);
            }
            Node::Binary(op, a, b) => {
                if self.places[a].is_none() && self.places[b].is_none() {
                    self.compute(a);
                    self.keep(a);
                }
                if self.places[b].is_some() {
                    self.accumulate(a);
                    self.apply(Instruction::Binary(op), b);
                } else {
                    self.accumulate(b);
                    let commutes = !matches!(op, Binary::Sub | Binary::Atan2);
                    self.apply(if commutes { Instruction::Binary(op) } else { Instruction::Reversed(op) }, a);
                }
            }
            _ => unreachable!("inputs and numbers have a place from the start"),
        }
    }

    fn keep(&mut self, node: usize) {
        let register = self.free.pop().unwrap_or(self.tape.registers);
        self.tape.registers = self.tape.registers.max(register + 1);
        self.places[node] = Some(Operand::Register(register));
        self.emit(Instruction::Keep(register), NO_OPERAND);
    }

    /// Reads a node from its place, which is free again after the last read.
    fn apply(&mut self, instruction: Instruction, node: usize) {
        let place = self.places[node].expect("the node has been computed");
        self.emit(instruction, place);
        self.reads[node] -= 1;
        if let (Operand::Register(register), 0) = (place, self.reads[node]) {
            self.free.push(register);
        }
    }
}
