//! The x86-64 machine. The accumulator is rax, the second register rcx, and the frame rbp.

use super::{Base, Image, Instruction, Machine, Operand, Place, Register};
use crate::code::{Label, Operator, Relation, WORD, Width};

pub struct X86;

const RAX: u8 = 0;
const RCX: u8 = 1;
const RDX: u8 = 2;
const RSP: u8 = 4;
const RBP: u8 = 5;
const RSI: u8 = 6;
const RDI: u8 = 7;
/// The prefix for a 64-bit operand.
const WIDE: u8 = 0x48;
/// Up to this many bytes are moved by straight code, and more by a string instruction.
const UNROLLED_BYTES: i32 = 256;

fn number(register: Register) -> u8 {
    if register == Register::Accumulator { RAX } else { RCX }
}

/// The opcode that widens a value to 64 bits, from memory or a register.
fn widening(width: Width) -> &'static [u8] {
    match (width.bytes, width.is_signed) {
        (1, false) => &[0x0F, 0xB6],
        (1, true) => &[WIDE, 0x0F, 0xBE],
        (2, false) => &[0x0F, 0xB7],
        (2, true) => &[WIDE, 0x0F, 0xBF],
        (4, false) => &[0x8B],
        (4, true) => &[WIDE, 0x63],
        _ => &[WIDE, 0x8B],
    }
}

/// The opcodes that load and store this many bytes; sixteen go through an SSE register.
fn moves(bytes: i32) -> (&'static [u8], &'static [u8]) {
    match bytes {
        1 => (&[0x8A], &[0x88]),
        2 => (&[0x66, 0x8B], &[0x66, 0x89]),
        4 => (&[0x8B], &[0x89]),
        8 => (&[WIDE, 0x8B], &[WIDE, 0x89]),
        _ => (&[0x0F, 0x10], &[0x0F, 0x11]),
    }
}

/// The registers that take an intrinsic's arguments, and its code. `size` is the prefix for the first one's width.
fn intrinsic_code(name: &str, size: u8) -> Option<(&'static [u8], Vec<u8>)> {
    Some(match name {
        "systemcall" => (&[RAX, RDI, RSI, RDX, 10, 8, 9], vec![0x0F, 0x05]),
        // The context gets the caller's rbp, its rsp and the return address, at 0, 48 and 56.
        "capturecontext" | "setjmp" => {
            let frame = [WIDE, 0x8B, 0x45, 0, WIDE, 0x89, 0x01];
            let stack = [WIDE, 0x8D, 0x45, 16, WIDE, 0x89, 0x41, 48];
            let address = [WIDE, 0x8B, 0x45, 8, WIDE, 0x89, 0x41, 56];
            (&[RCX], [&frame[..], &stack, &address, &[0x31, 0xC0]].concat())
        }
        "resumecontext" => (&[RCX, RAX], vec![WIDE, 0x8B, 0x29, WIDE, 0x8B, 0x61, 48, 0xFF, 0x61, 56]),
        "returnaddress" => (&[], vec![WIDE, 0x8B, 0x45, 0, WIDE, 0x8B, 0x40, 8]), // from the frame of the caller
        "floatcontrol" => (&[], vec![0x50, 0x0F, 0xAE, 0x1C, 0x24, 0x58]),        // push, stmxcsr, pop
        "setfloatcontrol" => (&[RAX], vec![0x50, 0x0F, 0xAE, 0x14, 0x24]),        // push, ldmxcsr
        "hasthreads" | "mainthreadblock" | "threadblocksize" | "threadpointer" => (&[], vec![0x31, 0xC0]), // no threads
        "copyforward" => (&[RDI, RSI, RCX], vec![0xF3, 0xA4]),
        "fillbytes" => (&[RDI, RCX, RAX], vec![0xF3, 0xAA]),
        "atomicadd" => (&[RCX, RAX], vec![0xF0, size, 0x0F, 0xC1, 0x01]),
        "atomicexchange" => (&[RCX, RAX], vec![size, 0x87, 0x01]),
        "atomiccompareexchange" => (&[RCX, RDX, RAX], vec![0xF0, size, 0x0F, 0xB1, 0x11]),
        "lowestbit" => (&[RAX], vec![size, 0x0F, 0xBC, 0xC0]),
        "highestbit" => (&[RAX], vec![size, 0x0F, 0xBD, 0xC0]),
        "multiplyhigh" => (&[RAX, RCX], vec![WIDE, 0xF7, 0xE1, WIDE, 0x89, 0xD0]),
        "shiftarithmetic" => (&[RAX, RCX], vec![size, 0xD3, 0xF8]),
        "rotateleft" => (&[RAX, RCX], vec![size, 0xD3, 0xC0]),
        "rotateright" => (&[RAX, RCX], vec![size, 0xD3, 0xC8]),
        "byteswap" => (&[RAX], vec![size, 0x0F, 0xC8]),
        _ => return None,
    })
}

struct Assembler<'a>(&'a mut Image);

impl Assembler<'_> {
    fn bytes(&mut self, bytes: &[u8]) {
        self.0.code.extend(bytes);
    }

    fn immediate(&mut self, opcode: &[u8], value: i32) {
        self.bytes(opcode);
        self.bytes(&value.to_le_bytes());
    }

    fn relative(&mut self, opcode: &[u8], label: Label) {
        self.bytes(opcode);
        self.0.refer(label);
        self.bytes(&[0; 4]);
    }

    fn registers(&mut self, opcode: &[u8], register: u8, other: u8) {
        self.bytes(opcode);
        self.bytes(&[0xC0 | register << 3 | other]);
    }

    fn memory(&mut self, opcode: &[u8], register: u8, Place(base, offset): Place) {
        self.bytes(opcode);
        let base = match base {
            Base::Absolute => return self.immediate(&[register << 3 | RSP, 0x25], offset),
            Base::Frame => RBP,
            Base::Stack => RSP,
            Base::Register(base) => number(base),
        };
        let is_short = i8::try_from(offset).is_ok();
        self.bytes(&[if is_short { 0x40 } else { 0x80 } | register << 3 | base]);
        if base == RSP {
            self.bytes(&[0x24]);
        }
        self.bytes(&offset.to_le_bytes()[..if is_short { 1 } else { 4 }]);
    }

    fn constant(&mut self, register: u8, value: i64) {
        if let Ok(value) = u32::try_from(value) {
            self.immediate(&[0xB8 + register], value as i32);
        } else {
            self.bytes(&[WIDE, 0xB8 + register]);
            self.bytes(&value.to_le_bytes());
        }
    }

    /// One of the eight operations that share an encoding, by its number.
    fn arithmetic(&mut self, operation: u8, operand: Operand) {
        match operand {
            Operand::Constant(value) => self.immediate(&[WIDE, operation << 3 | 5], value),
            Operand::Second => self.registers(&[WIDE, operation << 3 | 3], RAX, RCX),
        }
    }

    fn operate(&mut self, operator: Operator, operand: Operand) {
        match (operator, operand) {
            (Operator::Add, _) => self.arithmetic(0, operand),
            (Operator::Or, _) => self.arithmetic(1, operand),
            (Operator::And, _) => self.arithmetic(4, operand),
            (Operator::Subtract, _) => self.arithmetic(5, operand),
            (Operator::Xor, _) => self.arithmetic(6, operand),
            (Operator::ShiftLeft, Operand::Constant(count)) => self.bytes(&[WIDE, 0xC1, 0xE0, count as u8]),
            (Operator::ShiftRight, Operand::Constant(count)) => self.bytes(&[WIDE, 0xC1, 0xE8, count as u8]),
            (_, Operand::Constant(value)) => {
                self.constant(RCX, value.into());
                self.operate(operator, Operand::Second);
            }
            (Operator::ShiftLeft, _) => self.bytes(&[WIDE, 0xD3, 0xE0]),
            (Operator::ShiftRight, _) => self.bytes(&[WIDE, 0xD3, 0xE8]),
            (Operator::Multiply, _) => self.registers(&[WIDE, 0x0F, 0xAF], RAX, RCX),
            (Operator::Divide { is_signed: true }, _) => self.bytes(&[WIDE, 0x99, WIDE, 0xF7, 0xF9]), // cqo, idiv
            (Operator::Divide { is_signed: false }, _) => self.bytes(&[0x31, 0xD2, WIDE, 0xF7, 0xF1]), // xor, div
            (Operator::Remainder { is_signed }, _) => {
                self.operate(Operator::Divide { is_signed }, operand);
                self.registers(widening(Width::WORD), RAX, RDX);
            }
        }
    }

    fn branch(&mut self, relation: Relation, operand: Operand, label: Label) {
        // In the order of `Relation`: e, ne, l, ge, g, le, b, ae, a, be.
        const CONDITIONS: [u8; 10] = [0x4, 0x5, 0xC, 0xD, 0xF, 0xE, 0x2, 0x3, 0x7, 0x6];
        self.arithmetic(7, operand);
        self.relative(&[0x0F, 0x80 | CONDITIONS[relation as usize]], label);
    }

    /// Fills `size` bytes at rcx: from the memory at rax, or else with zeros.
    fn fill(&mut self, size: i32, is_copy: bool) {
        if size > UNROLLED_BYTES {
            self.registers(widening(Width::WORD), RSI, RAX);
            self.registers(widening(Width::WORD), RDI, RCX);
            self.constant(RCX, size.into());
            return self.bytes(&[0x31, 0xC0, 0xF3, if is_copy { 0xA4 } else { 0xAA }]); // xor, rep movsb or stosb
        }
        if !is_copy {
            self.bytes(&[0x31, 0xD2, 0x0F, 0x57, 0xD2]); // clears edx and xmm2
        }
        let mut done = 0;
        while done < size {
            let piece = 1 << (size - done).min(16).ilog2();
            let (load, store) = moves(piece);
            if is_copy {
                self.memory(load, RDX, Place(Base::Register(Register::Accumulator), done));
            }
            self.memory(store, RDX, Place(Base::Register(Register::Second), done));
            done += piece;
        }
    }
}

impl Machine for X86 {
    fn defines(&self) -> &'static [&'static str] {
        &["cpux86_64", "cpuamd64", "cpux64"]
    }

    fn elf_machine(&self) -> u16 {
        62
    }

    fn emit(&self, image: &mut Image, instruction: Instruction) {
        const LEA: &[u8] = &[WIDE, 0x8D];
        let mut out = Assembler(image);
        match instruction {
            Instruction::Constant(target, value) => out.constant(number(target), value),
            Instruction::Address(target, Place(Base::Register(base), 0)) if base == target => {}
            Instruction::Address(target, place) => out.memory(LEA, number(target), place),
            Instruction::CodeAddress(target, label) => out.relative(&[WIDE, 0x8D, number(target) << 3 | 5], label),
            Instruction::Load(target, width, place) => out.memory(widening(width), number(target), place),
            Instruction::Store(width, place) => out.memory(moves(width.bytes as i32).1, RAX, place),
            Instruction::Extend(target, width) => out.registers(widening(width), number(target), number(target)),
            Instruction::Operate(operator, operand) => out.operate(operator, operand),
            Instruction::Branch(relation, operand, label) => out.branch(relation, operand, label),
            Instruction::Jump(label) => out.relative(&[0xE9], label),
            Instruction::Push => out.bytes(&[0x50]),
            Instruction::Pop(target) => out.bytes(&[0x58 + number(target)]),
            Instruction::Discard(0) => {}
            Instruction::Discard(words) => out.memory(LEA, RSP, Place(Base::Stack, words * WORD as i32)),
            Instruction::Call(label) => out.relative(&[0xE8], label),
            Instruction::CallAccumulator => out.bytes(&[0xFF, 0xD0]),
            Instruction::Copy(size) => out.fill(size, true),
            Instruction::Zero(size) => out.fill(size, false),
            Instruction::Enter => out.registers(&[0x50 + RBP, WIDE, 0x8B], RBP, RSP),
            Instruction::ResetStack(size) => out.memory(LEA, RSP, Place(Base::Frame, -size)),
            Instruction::Return => out.bytes(&[0xC9, 0xC3]),
        }
    }

    fn patch(&self, instruction: &mut [u8], address: i64, target: i64) {
        instruction[..4].copy_from_slice(&((target - address - 4) as i32).to_le_bytes());
    }

    fn intrinsic(&self, image: &mut Image, name: &str, width: Width) -> bool {
        let size = if width.bytes == WORD { WIDE } else { 0x40 };
        let Some((registers, code)) = intrinsic_code(name, size) else { return false };
        let mut out = Assembler(image);
        for (register, slot) in registers.iter().rev().zip(2..) {
            out.memory(&[WIDE | (register >> 3) << 2, 0x8B], register & 7, Place(Base::Frame, slot * WORD as i32));
        }
        out.bytes(&code);
        true
    }

    fn push_foreign_arguments(&self, image: &mut Image, count: usize) {
        const PUSHES: [&[u8]; 6] = [&[0x57], &[0x56], &[0x52], &[0x51], &[0x41, 0x50], &[0x41, 0x51]];
        image.code.extend(PUSHES.into_iter().take(count).flatten());
    }
}
