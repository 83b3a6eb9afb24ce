//! Runs a tape with the widest vector instructions that the processor has.
//!
//! The accumulator is a block of vectors that stays in the processor's registers, so most
//! instructions touch no memory, and decoding one is shared by up to 256 points.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::op::{TINY, Unary};
use super::row::BLOCK;
use super::tape::{Instruction, Operand};
use super::{Lanes, Row, Tape, Values, vector};

/// A tape's working memory, worth keeping from one run to the next.
#[derive(Debug, Default)]
pub struct Registers(Vec<[Lanes; BLOCK]>);

/// An array stays in registers only while every index into it is a constant.
macro_rules! unrolled {
    ($count:ident, |$index:ident| $body:expr) => {
        unrolled!($count, $index, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($count:ident, $index:ident, $body:expr, $($place:literal)*) => {{
        $(if const { $place < $count } {
            let $index = $place % $count;
            $body;
        })*
    }};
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
        // Only the processors with the widest vectors have the registers for a whole block of them.
        if S::f32s::LEN == Lanes::COUNT {
            // Most of a whole block would be wasted on a short end.
            let whole = BLOCK * Lanes::COUNT;
            let end = (len + whole / 4 - 1) / whole * whole;
            self.execute_in_blocks::<S, BLOCK>(simd, inputs, 0..end, registers, outputs);
            self.execute_in_blocks::<S, { BLOCK / 4 }>(simd, inputs, end..len, registers, outputs);
        } else {
            self.execute_in_blocks::<S, { BLOCK / 2 }>(simd, inputs, 0..len, registers, outputs);
        }
    }

    #[inline(always)]
    fn execute_in_blocks<S: Simd, const VECTORS: usize>(
        &self,
        simd: S,
        inputs: &[Values],
        range: Range<usize>,
        registers: &mut [[Lanes; BLOCK]],
        outputs: &mut [Row],
    ) {
        let (lanes, points) = (S::f32s::LEN, VECTORS * S::f32s::LEN);
        let mut block = [S::f32s::splat(simd, 0.0); VECTORS];
        for start in range.step_by(points) {
            // Macros, since a closure might not be compiled for the processor at hand.
            macro_rules! each {
                (|$a:tt| $value:expr) => {
                    unrolled!(VECTORS, |index| {
                        let $a = block[index];
                        block[index] = $value;
                    })
                };
                ($operand:ident, |$a:tt, $b:ident| $value:expr) => {
                    match read($operand, inputs, registers, start) {
                        Values::All(number) => {
                            let $b = S::f32s::splat(simd, number);
                            each!(|$a| $value)
                        }
                        Values::Each(numbers) => {
                            let numbers = &numbers[..points];
                            unrolled!(VECTORS, |index| {
                                let ($a, $b) = (
                                    block[index],
                                    S::f32s::from_slice(simd, &numbers[index * lanes..][..lanes]),
                                );
                                block[index] = $value;
                            })
                        }
                    }
                };
            }
            macro_rules! store {
                ($out:expr) => {{
                    let out = &mut $out[..points];
                    unrolled!(VECTORS, |index| block[index].store_slice(&mut out[index * lanes..][..lanes]))
                }};
            }
            for instruction in &self.instructions {
                match instruction {
                    Instruction::Load(from) => each!(from, |_, b| b),
                    Instruction::Keep(to) => store!(bytemuck::cast_slice_mut(&mut registers[*to as usize])),
                    Instruction::Output(to) => store!(outputs[*to as usize].with_padding()[start..]),
                    Instruction::Unary(Unary::Abs) => each!(|a| a.abs()),
                    Instruction::Unary(Unary::Square) => each!(|a| a * a),
                    Instruction::Unary(Unary::Sqrt) => each!(|a| a.max(0.0).sqrt()),
                    Instruction::Unary(Unary::Sin) => each!(|a| vector::sin(simd, a)),
                    Instruction::Unary(Unary::Cos) => each!(|a| vector::cos(simd, a)),
                    Instruction::Unary(Unary::Zigzag) => each!(|a| vector::zigzag::<S>(a)),
                    Instruction::Unary(Unary::Floor) => each!(|a| a.floor()),
                    Instruction::Unary(Unary::Step) => each!(|a| vector::step(simd, a)),
                    Instruction::Unary(Unary::Recip) => each!(|a| a / (a * a).max(TINY * TINY)),
                    Instruction::Unary(Unary::Exp) => each!(|a| vector::exp(simd, a)),
                    Instruction::Unary(Unary::Ln) => each!(|a| vector::ln(simd, a)),
                    Instruction::Add(other) => each!(other, |a, b| a + b),
                    Instruction::Subtract(other) => each!(other, |a, b| a - b),
                    Instruction::SubtractFrom(other) => each!(other, |a, b| b - a),
                    Instruction::Multiply(other) => each!(other, |a, b| a * b),
                    Instruction::Min(other) => each!(other, |a, b| a.min(b)),
                    Instruction::Max(other) => each!(other, |a, b| a.max(b)),
                    Instruction::SmoothMin(other) => each!(other, |a, b| vector::smooth_min::<S>(a, b)),
                    Instruction::Atan2(other) | Instruction::Atan2Of(other) => {
                        let (other, is_x) = (
                            read(other, inputs, registers, start),
                            matches!(instruction, Instruction::Atan2(_)),
                        );
                        // Too long to unroll, so it works on a copy in memory.
                        let mut copy = [S::f32s::splat(simd, 0.0); VECTORS];
                        unrolled!(VECTORS, |index| copy[index] = block[index]);
                        vector::angles(simd, &mut copy, other, is_x);
                        unrolled!(VECTORS, |index| block[index] = copy[index]);
                    }
                }
            }
        }
    }
}

/// An operand, from the point `start` on.
#[inline(always)]
fn read<'a>(
    operand: &Operand,
    inputs: &[Values<'a>],
    registers: &'a [[Lanes; BLOCK]],
    start: usize,
) -> Values<'a> {
    match *operand {
        Operand::Constant(number) => Values::All(number),
        Operand::Register(register) => Values::Each(bytemuck::cast_slice(&registers[register as usize])),
        Operand::Input(input) => match inputs[input as usize] {
            Values::Each(numbers) => Values::Each(&numbers[start..]),
            all => all,
        },
    }
}
