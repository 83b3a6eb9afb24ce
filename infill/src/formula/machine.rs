//! Runs a tape with the widest vector instructions that the processor has.
//!
//! The accumulator is a block of vectors that stays in the processor's registers, so most
//! instructions touch no memory, and decoding one is shared by a hundred points or so. Nothing
//! fuses a multiplication with an addition, so every processor gives the same bits.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::op::{Binary, TINY, Unary};
use super::row::BLOCK;
use super::tape::{Instruction, Operand};
use super::{Lanes, Row, Tape, Values, vector};

/// A tape's working memory, worth keeping from one run to the next.
#[derive(Debug, Default)]
pub struct Registers(Vec<[Lanes; BLOCK]>);

/// Sets each vector of the accumulator. A closure here might not be compiled for the processor at hand.
macro_rules! each {
    ($block:ident, |$a:ident| $value:expr) => {
        for slot in &mut $block {
            let $a = *slot;
            *slot = $value;
        }
    };
    ($simd:ident, $block:ident, $operand:expr, |$a:tt, $b:ident| $value:expr) => {
        match $operand {
            Values::Each(numbers) => {
                let numbers = &numbers[..BLOCK * S::f32s::LEN];
                for index in 0..BLOCK {
                    let $a = $block[index];
                    let $b = S::f32s::from_slice($simd, &numbers[index * S::f32s::LEN..][..S::f32s::LEN]);
                    $block[index] = $value;
                }
            }
            Values::All(number) => {
                let $b = S::f32s::splat($simd, number);
                for slot in &mut $block {
                    let $a = *slot;
                    *slot = $value;
                }
            }
        }
    };
}

impl Tape {
    /// Evaluates the formulas at `len` points, into one row each.
    pub fn run(&self, inputs: &[Values], len: usize, registers: &mut Registers, outputs: &mut [Row]) {
        if registers.0.len() < self.registers {
            registers.0.resize(self.registers, Default::default());
        }
        for output in outputs.iter_mut() {
            output.reset(len);
        }
        dispatch!(self.level, simd => self.execute(simd, inputs, len, &mut registers.0, outputs));
    }

    /// [`Self::run`], for callers that have no memory to reuse.
    pub fn rows(&self, inputs: &[Values], len: usize) -> Vec<Row> {
        let mut outputs = vec![Row::default(); self.outputs];
        self.run(inputs, len, &mut Registers::default(), &mut outputs);
        outputs
    }

    #[inline(always)]
    fn execute<S: Simd>(
        &self,
        simd: S,
        inputs: &[Values],
        len: usize,
        registers: &mut [[Lanes; BLOCK]],
        outputs: &mut [Row],
    ) {
        let mut block = [S::f32s::splat(simd, 0.0); BLOCK];
        for start in (0..len).step_by(BLOCK * S::f32s::LEN) {
            for &(instruction, operand) in &self.instructions {
                let operand = match operand {
                    Operand::Constant(number) => Values::All(number),
                    Operand::Register(register) => Values::Each(bytemuck::cast_slice(&registers[register])),
                    Operand::Input(input) => match inputs[input] {
                        Values::Each(numbers) => Values::Each(&numbers[start..]),
                        all => all,
                    },
                };
                match instruction {
                    Instruction::Load => each!(simd, block, operand, |_, b| b),
                    Instruction::Keep(register) => {
                        store::<S>(block, bytemuck::cast_slice_mut(&mut registers[register]))
                    }
                    Instruction::Output(output) => {
                        store::<S>(block, &mut outputs[output].with_padding()[start..])
                    }
                    Instruction::Unary(Unary::Abs) => each!(block, |a| a.abs()),
                    Instruction::Unary(Unary::Square) => each!(block, |a| a * a),
                    Instruction::Unary(Unary::Sqrt) => each!(block, |a| a.max(0.0).sqrt()),
                    Instruction::Unary(Unary::Sin) => each!(block, |a| vector::sin(simd, a)),
                    Instruction::Unary(Unary::Cos) => each!(block, |a| vector::cos(simd, a)),
                    Instruction::Unary(Unary::Zigzag) => each!(block, |a| vector::zigzag::<S>(a)),
                    Instruction::Unary(Unary::Floor) => each!(block, |a| a.floor()),
                    Instruction::Unary(Unary::Step) => each!(block, |a| vector::step(simd, a)),
                    Instruction::Unary(Unary::Recip) => each!(block, |a| a / (a * a).max(TINY * TINY)),
                    Instruction::Unary(Unary::Exp) => each!(block, |a| vector::exp(simd, a)),
                    Instruction::Unary(Unary::Ln) => each!(block, |a| vector::ln(simd, a)),
                    Instruction::Binary(Binary::Add) => each!(simd, block, operand, |a, b| a + b),
                    Instruction::Binary(Binary::Sub) => each!(simd, block, operand, |a, b| a - b),
                    Instruction::Binary(Binary::Mul) => each!(simd, block, operand, |a, b| a * b),
                    Instruction::Binary(Binary::Min) => each!(simd, block, operand, |a, b| a.min(b)),
                    Instruction::Binary(Binary::Max) => each!(simd, block, operand, |a, b| a.max(b)),
                    Instruction::Binary(Binary::Atan2) => {
                        each!(simd, block, operand, |a, b| vector::atan2(simd, a, b))
                    }
                    Instruction::Reversed(Binary::Atan2) => {
                        each!(simd, block, operand, |a, b| vector::atan2(simd, b, a))
                    }
                    Instruction::Reversed(_) => each!(simd, block, operand, |a, b| b - a),
                }
            }
        }
    }
}

#[inline(always)]
fn store<S: Simd>(block: [S::f32s; BLOCK], out: &mut [f32]) {
    for (out, vector) in out[..BLOCK * S::f32s::LEN].chunks_exact_mut(S::f32s::LEN).zip(block) {
        vector.store_slice(out);
    }
}
