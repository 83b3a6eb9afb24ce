//! A graph compiled for the CPU, as instructions for a machine with one accumulator.

use fearless_simd::Level;

use super::op::{Binary, Node, Unary};
use super::{Expr, Graph};

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(super) enum Operand {
    Input(u32),
    Constant(f32),
    Register(u32),
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(super) enum Instruction {
    Load(Operand),
    /// Copies the accumulator to a register.
    Keep(u32),
    Output(u32),
    Unary(Unary),
    Add(Operand),
    Subtract(Operand),
    SubtractFrom(Operand),
    Multiply(Operand),
    Min(Operand),
    Max(Operand),
    SmoothMin(Operand),
    /// With the operand as x, and as y.
    Atan2(Operand),
    Atan2Of(Operand),
}

impl Instruction {
    /// With the accumulator on the left, and on the right.
    fn binary(op: Binary) -> [fn(Operand) -> Self; 2] {
        match op {
            Binary::Add => [Self::Add; 2],
            Binary::Sub => [Self::Subtract, Self::SubtractFrom],
            Binary::Mul => [Self::Multiply; 2],
            Binary::Min => [Self::Min; 2],
            Binary::Max => [Self::Max; 2],
            Binary::SmoothMin => [Self::SmoothMin; 2],
            Binary::Atan2 => [Self::Atan2, Self::Atan2Of],
        }
    }
}

#[derive(Clone, Debug)]
pub struct Tape {
    pub(super) instructions: Vec<Instruction>,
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
    free: Vec<u32>,
}

impl Tape {
    pub fn new(outputs: &[Expr]) -> Self {
        let graph = &Graph::new(outputs);
        let mut reads = vec![0; graph.nodes.len()];
        graph.roots.iter().for_each(|&root| reads[root] += 1);
        let places = graph.nodes.iter().map(|node| match node.map(|&operand| reads[operand] += 1) {
            Node::Input(input) => Some(Operand::Input(input as u32)),
            Node::Constant(number) | Node::Parameter(number) => Some(Operand::Constant(number.get())),
            _ => None,
        });
        let tape =
            Self { instructions: Vec::new(), outputs: outputs.len(), registers: 0, level: Level::new() };
        let mut compiler = Compiler { graph, tape, places: places.collect(), reads, free: Vec::new() };
        for (output, &root) in graph.roots.iter().enumerate() {
            compiler.accumulate(root);
            compiler.tape.instructions.push(Instruction::Output(output as u32));
        }
        compiler.tape
    }

    /// A sine or cosine costs as much as several other instructions.
    pub fn has_sines(&self) -> bool {
        self.instructions.iter().any(|step| matches!(step, Instruction::Unary(Unary::Sin | Unary::Cos)))
    }
}

impl Compiler<'_> {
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
                self.tape.instructions.push(Instruction::Unary(op));
            }
            Node::Binary(op, a, b) => {
                if self.places[a].is_none() && self.places[b].is_none() {
                    self.compute(a);
                    self.keep(a);
                }
                let [on_left, on_right] = Instruction::binary(op);
                let (first, then, second) =
                    if self.places[b].is_some() { (a, on_left, b) } else { (b, on_right, a) };
                self.accumulate(first);
                self.apply(then, second);
            }
            _ => unreachable!("inputs and numbers have a place from the start"),
        }
    }

    fn keep(&mut self, node: usize) {
        let register = self.free.pop().unwrap_or(self.tape.registers as u32);
        self.tape.registers = self.tape.registers.max(register as usize + 1);
        self.places[node] = Some(Operand::Register(register));
        self.tape.instructions.push(Instruction::Keep(register));
    }

    /// Reads a node from its place, which is free again after the last read.
    fn apply(&mut self, instruction: fn(Operand) -> Instruction, node: usize) {
        let place = self.places[node].expect("the node has been computed");
        self.tape.instructions.push(instruction(place));
        self.reads[node] -= 1;
        if let (Operand::Register(register), 0) = (place, self.reads[node]) {
            self.free.push(register);
        }
    }
}
