//! A graph compiled for the CPU. Each instruction runs over a whole row, so interpreting it costs
//! next to nothing, and registers are reused so that the rows stay in the cache.

use std::mem;

use fearless_simd::{Level, Simd, dispatch};

use super::op::{Binary, Node};
use super::{Expr, Graph, Row, Values};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operand {
    Input(usize),
    Constant(f32),
    Register(usize),
}

#[derive(Clone, Debug)]
pub struct Tape {
    /// Each operation, with the register that it writes.
    instructions: Vec<(Node<Operand>, usize)>,
    outputs: Vec<usize>,
    registers: usize,
    level: Level,
}

/// A tape's working memory, worth keeping from one run to the next.
#[derive(Debug, Default)]
pub struct Registers(Vec<Row>);

impl Tape {
    pub fn new(outputs: &[Expr]) -> Self {
        let graph = Graph::new(outputs);
        let mut last_use = vec![0; graph.nodes.len()];
        for (index, node) in graph.nodes.iter().enumerate() {
            node.map(|&operand| last_use[operand] = index);
        }
        graph.roots.iter().for_each(|&root| last_use[root] = usize::MAX);

        let mut tape =
            Self { instructions: Vec::new(), outputs: Vec::new(), registers: 0, level: Level::new() };
        let (mut places, mut free) = (Vec::new(), Vec::new());
        for (index, node) in graph.nodes.iter().enumerate() {
            let place = match node.map(|&operand| places[operand]) {
                Node::Input(input) => Operand::Input(input),
                Node::Constant(number) | Node::Parameter(number) => Operand::Constant(number.get()),
                operation => Operand::Register(tape.push(operation, free.pop())),
            };
            places.push(place);
            node.map(|&operand| match places[operand] {
                Operand::Register(register) if last_use[operand] == index && !free.contains(&register) => {
                    free.push(register);
                }
                _ => {}
            });
        }
        for &root in &graph.roots {
            // Outputs are handed over by swapping rows, so each needs a register of its own.
            let register = match places[root] {
                Operand::Register(register) if !tape.outputs.contains(&register) => register,
                place => tape.push(Node::Binary(Binary::Max, place, place), None),
            };
            tape.outputs.push(register);
        }
        tape
    }

    fn push(&mut self, operation: Node<Operand>, free_register: Option<usize>) -> usize {
        let register = free_register.unwrap_or(self.registers);
        self.registers = self.registers.max(register + 1);
        self.instructions.push((operation, register));
        register
    }

    pub fn output_count(&self) -> usize {
        self.outputs.len()
    }

    /// Evaluates the formulas at `len` points, into one row each.
    pub fn run(&self, inputs: &[Values], len: usize, registers: &mut Registers, outputs: &mut [Row]) {
        let registers = &mut registers.0;
        if registers.len() < self.registers {
            registers.resize_with(self.registers, Row::default);
        }
        dispatch!(self.level, simd => self.execute(simd, inputs, len, registers));
        for (output, &register) in outputs.iter_mut().zip(&self.outputs) {
            mem::swap(output, &mut registers[register]);
        }
    }

    /// [`Self::run`], for callers that have no memory to reuse.
    pub fn rows(&self, inputs: &[Values], len: usize) -> Vec<Row> {
        let mut outputs = vec![Row::default(); self.outputs.len()];
        self.run(inputs, len, &mut Registers::default(), &mut outputs);
        outputs
    }

    #[inline(always)]
    fn execute<S: Simd>(&self, simd: S, inputs: &[Values], len: usize, registers: &mut [Row]) {
        for (operation, register) in &self.instructions {
            let mut out = mem::take(&mut registers[*register]);
            out.reset(len);
            let values = |operand: Operand| match operand {
                Operand::Input(input) => inputs[input],
                Operand::Constant(value) => Values::All(value),
                Operand::Register(register) => registers[register].values(),
            };
            match *operation {
                Node::Unary(op, a) => out.set_unary(simd, op, values(a)),
                Node::Binary(op, a, b) => out.set_binary(simd, op, values(a), values(b)),
                _ => unreachable!("inputs and numbers are operands, not instructions"),
            }
            registers[*register] = out;
        }
    }
}
