//! From trees of code to an executable file. All that differs between CPUs is behind the trait `Machine`.

mod aarch64;
mod elf;
mod generator;
mod image;
mod x86;

pub use aarch64::AArch64;
pub use generator::generate;
pub use image::Image;
pub use x86::X86;

use crate::code::{Label, Operator, Relation, Width};

/// Values are computed in the accumulator. No register but the frame's survives a call.
#[derive(Clone, Copy, PartialEq)]
pub enum Register {
    Accumulator,
    Second,
}

#[derive(Clone, Copy)]
pub enum Base {
    Absolute,
    Frame,
    Stack,
    Register(Register),
}

/// An address in memory: a base and an offset.
#[derive(Clone, Copy)]
pub struct Place(pub Base, pub i32);

/// The right side of an operation, whose left side is the accumulator.
#[derive(Clone, Copy)]
pub enum Operand {
    Constant(i32),
    Second,
}

pub enum Instruction {
    Constant(Register, i64),
    Address(Register, Place),
    CodeAddress(Register, Label),
    Load(Register, Width, Place),
    /// Stores the accumulator.
    Store(Width, Place),
    Extend(Register, Width),
    /// Leaves its result in the accumulator.
    Operate(Operator, Operand),
    /// Keeps the accumulator.
    Branch(Relation, Operand, Label),
    Jump(Label),
    Push,
    Pop(Register),
    /// Pops this many words.
    Discard(i32),
    Call(Label),
    CallAccumulator,
    /// Copies this many bytes from where the accumulator points to where the second register does.
    Copy(i32),
    /// Clears this many bytes where the second register points.
    Zero(i32),
    /// Links a new frame to the caller's.
    Enter,
    /// Points the stack at the end of a frame with this many bytes of locals.
    ResetStack(i32),
    Return,
}

pub trait Machine: Sync {
    /// The conditional symbols that name the CPU, in lower case.
    fn defines(&self) -> &'static [&'static str];
    fn elf_machine(&self) -> u16;
    fn emit(&self, image: &mut Image, instruction: Instruction);
    /// Completes the instruction that refers to `target`, where `Image::refer` was called.
    fn patch(&self, instruction: &mut [u8], address: i64, target: i64);
    /// Emits what stands between `Enter` and `Return` in an intrinsic, or returns false if there is no such one.
    fn intrinsic(&self, image: &mut Image, name: &str, width: Width) -> bool;
    /// Pushes the first arguments of a call by the C convention.
    fn push_foreign_arguments(&self, image: &mut Image, count: usize);
}
