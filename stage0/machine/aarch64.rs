//! The AArch64 machine. The accumulator is x0, the second register x1, and the frame x29.
//!
//! Words are pushed one by one, but an access through a stack pointer that is not a multiple of 16 faults. So the stack
//! is reached through a copy of that pointer.

use super::{Base, Image, Instruction, Machine, Operand, Place, Register};
use crate::code::{Label, Operator, Relation, WORD, Width};

pub struct AArch64;

const X0: u32 = 0;
const X1: u32 = 1;
const X2: u32 = 2;
/// Holds the copy of the stack pointer.
const X9: u32 = 9;
/// Holds an offset or a constant that is too large for its instruction.
const X10: u32 = 10;
const FRAME: u32 = 29;
const LINK: u32 = 30;
/// One number names both, and the instruction says which.
const SP: u32 = 31;
const ZERO: u32 = 31;

const ADD: u32 = 0x8B00_0000;
const ADD_IMMEDIATE: u32 = 0x9100_0000;
const SUBTRACT_IMMEDIATE: u32 = 0xD100_0000;
const COMPARE: u32 = 0xEB00_001F;
const MOVE_ZEROS: u32 = 0xD280_0000;
const MOVE_ONES: u32 = 0x9280_0000;
const MOVE_KEEPING: u32 = 0xF280_0000;
const JUMP: u32 = 0x1400_0000;
const JUMP_IF: u32 = 0x5400_0000;
/// In the place of the bits that say whether an access loads, and how it extends.
const STORE: u32 = 0;
const LOAD: u32 = 1;
const LOAD_SIGNED: u32 = 2;
/// Up to this many bytes are moved by straight code, and more by a loop.
const UNROLLED_BYTES: i32 = 64;
/// The places of the stack pointer and the address in a `TMachineContext`.
const CONTEXT_STACK: i32 = 88;
const CONTEXT_ADDRESS: i32 = 96;

fn number(register: Register) -> u32 {
    if register == Register::Accumulator { X0 } else { X1 }
}

/// The code of an intrinsic whose arguments are in x0 and on. `wide` is the bit that makes an operation take 64 bits.
/// There is one thread and no float, so an atomic operation is a plain one and there is no float mode to keep.
fn intrinsic_code(name: &str, wide: u32) -> Option<(u32, Vec<u32>)> {
    let size = wide >> 1;
    let (load_old, give_old) = (0xB940_0003 | size, 0xAA03_03E0); // ldr x3, [x0]; mov x0, x3
    let store_new = 0xB900_0001 | size; // str x1, [x0]
    Some(match name {
        "floatcontrol" | "setfloatcontrol" => (0, vec![MOVE_ZEROS]),
        "hasthreads" | "mainthreadblock" | "threadblocksize" | "threadpointer" => (0, vec![MOVE_ZEROS]),
        "atomicadd" => (2, vec![load_old, 0x8B03_0021, store_new, give_old]), // add x1, x1, x3
        "atomicexchange" => (2, vec![load_old, store_new, give_old]),
        // cmp x3, x2; b.ne over the store
        "atomiccompareexchange" => (3, vec![load_old, 0x6B02_007F | wide, 0x5400_0041, store_new, give_old]),
        "lowestbit" => (1, vec![0xDAC0_0000, 0xDAC0_1000]), // rbit, clz
        "highestbit" => (1, vec![0xDAC0_1000, 0xD240_1400]), // clz, eor with 63
        "multiplyhigh" => (2, vec![0x9BC1_7C00]),
        "shiftarithmetic" => (2, vec![0x1AC1_2800 | wide]),
        "rotateleft" => (2, vec![0x4B01_03E1, 0x1AC1_2C00 | wide]), // neg, ror
        "rotateright" => (2, vec![0x1AC1_2C00 | wide]),
        "byteswap" => (1, vec![0x5AC0_0800 | wide | wide >> 21]),
        _ => return None,
    })
}

struct Assembler<'a>(&'a mut Image);

impl Assembler<'_> {
    fn word(&mut self, instruction: u32) {
        self.0.code.extend(instruction.to_le_bytes());
    }

    fn registers(&mut self, opcode: u32, target: u32, left: u32, right: u32) {
        self.word(opcode | right << 16 | left << 5 | target);
    }

    fn referring(&mut self, instruction: u32, label: Label) {
        self.0.refer(label);
        self.word(instruction);
    }

    fn constant(&mut self, target: u32, value: i64) {
        let (first, filler) = if value < 0 { (MOVE_ONES, 0xFFFF) } else { (MOVE_ZEROS, 0) };
        let piece = |place: u32| u32::from((value >> (16 * place)) as u16);
        self.word(first | (piece(0) ^ filler) << 5 | target);
        for place in (1..4).filter(|place| piece(*place) != filler) {
            self.word(MOVE_KEEPING | place << 21 | piece(place) << 5 | target);
        }
    }

    /// Either register may be the stack pointer.
    fn add(&mut self, target: u32, source: u32, offset: i32) {
        const ADD_EXTENDED: u32 = 0x8B20_6000;
        if offset.unsigned_abs() > 0xFFF {
            self.constant(X10, offset.into());
            self.registers(ADD_EXTENDED, target, source, X10);
        } else if offset != 0 || target != source {
            let opcode = if offset < 0 { SUBTRACT_IMMEDIATE } else { ADD_IMMEDIATE };
            self.registers(opcode | offset.unsigned_abs() << 10, target, source, 0);
        }
    }

    fn address(&mut self, target: u32, Place(base, offset): Place) {
        match base {
            Base::Absolute => self.constant(target, offset.into()),
            Base::Frame => self.add(target, FRAME, offset),
            Base::Stack => self.add(target, SP, offset),
            Base::Register(base) => self.add(target, number(base), offset),
        }
    }

    fn access(&mut self, kind: u32, bytes: i64, data: u32, base: u32, offset: i32) {
        let opcode = 0x3800_0000 | bytes.ilog2() << 30 | kind << 22;
        if (-256..256).contains(&offset) {
            self.registers(opcode | (offset as u32 & 0x1FF) << 12, data, base, 0);
        } else {
            self.constant(X10, offset.into());
            self.registers(opcode | 0x20_6800, data, base, X10);
        }
    }

    fn memory(&mut self, kind: u32, bytes: i64, data: u32, place: Place) {
        match place {
            Place(Base::Frame, offset) => self.access(kind, bytes, data, FRAME, offset),
            Place(Base::Register(base), offset) => self.access(kind, bytes, data, number(base), offset),
            _ => {
                self.address(X9, place);
                self.access(kind, bytes, data, X9, 0);
            }
        }
    }

    fn push(&mut self, source: u32) {
        self.add(SP, SP, -WORD as i32);
        self.memory(STORE, WORD, source, Place(Base::Stack, 0));
    }

    fn extend(&mut self, register: u32, width: Width) {
        let opcode = if width.is_signed { 0x9340_0000 } else { 0xD340_0000 }; // sbfm, ubfm
        self.registers(opcode | (8 * width.bytes as u32 - 1) << 10, register, register, 0);
    }

    fn operand(&mut self, operand: Operand) -> u32 {
        let Operand::Constant(value) = operand else { return X1 };
        self.constant(X10, value.into());
        X10
    }

    fn divide(&mut self, target: u32, divisor: u32, is_signed: bool) {
        self.word(0xB500_0040 | divisor); // cbnz over what System.AArch64 calls DivisorTrap
        self.word(1);
        self.registers(0x9AC0_0800 | u32::from(is_signed) << 10, target, X0, divisor);
    }

    fn operate(&mut self, operator: Operator, operand: Operand) {
        let right = self.operand(operand);
        let opcode = match operator {
            Operator::Add => ADD,
            Operator::Subtract => 0xCB00_0000,
            Operator::And => 0x8A00_0000,
            Operator::Or => 0xAA00_0000,
            Operator::Xor => 0xCA00_0000,
            Operator::ShiftLeft => 0x9AC0_2000,
            Operator::ShiftRight => 0x9AC0_2400,
            Operator::Multiply => 0x9B00_7C00,
            Operator::Divide { is_signed } => return self.divide(X0, right, is_signed),
            Operator::Remainder { is_signed } => {
                self.divide(X2, right, is_signed);
                return self.registers(0x9B00_8000 | X0 << 10, X0, X2, right); // msub
            }
        };
        self.registers(opcode, X0, X0, right);
    }

    /// A conditional jump reaches only 1 MiB, so it is the opposite one that jumps over a plain jump.
    fn branch(&mut self, relation: Relation, operand: Operand, label: Label) {
        // In the order of `Relation`: eq, ne, lt, ge, gt, le, lo, hs, hi, ls.
        const CONDITIONS: [u32; 10] = [0x0, 0x1, 0xB, 0xA, 0xC, 0xD, 0x3, 0x2, 0x8, 0x9];
        let right = self.operand(operand);
        self.registers(COMPARE, 0, X0, right);
        self.word(JUMP_IF | 2 << 5 | CONDITIONS[relation.opposite() as usize]);
        self.referring(JUMP, label);
    }

    /// Fills `size` bytes at x1: from the memory at x0, or else with zeros.
    fn fill(&mut self, mut size: i32, is_copy: bool) {
        const STEPPING: u32 = 0x400;
        let data = if is_copy { X2 } else { ZERO };
        let step = |out: &mut Self, bytes: i32| {
            let opcode = 0x3800_0000 | bytes.ilog2() << 30 | (bytes as u32) << 12 | STEPPING;
            if is_copy {
                out.registers(opcode | LOAD << 22, data, X0, 0);
            }
            out.registers(opcode, data, X1, 0);
        };
        if size > UNROLLED_BYTES {
            self.add(X9, X1, size & -8);
            step(self, 8);
            self.registers(COMPARE, 0, X1, X9);
            self.word(JUMP_IF | (0x8_0000 - 2 - u32::from(is_copy)) << 5 | 1); // b.ne back to the step
            size %= 8;
        }
        while size > 0 {
            let piece = 1 << size.min(8).ilog2();
            step(self, piece);
            size -= piece;
        }
    }

    /// The last argument lies nearest to the frame.
    fn load_arguments(&mut self, registers: impl DoubleEndedIterator<Item = u32>) {
        for (register, slot) in registers.rev().zip(2..) {
            self.access(LOAD, WORD, register, FRAME, slot * WORD as i32);
        }
    }

    /// The context gets the caller's frame, its stack pointer and the return address.
    fn capture(&mut self) {
        self.load_arguments(X1..=X1);
        self.access(LOAD, WORD, X0, FRAME, 0);
        self.access(STORE, WORD, X0, X1, 0);
        self.add(X0, FRAME, 16);
        self.access(STORE, WORD, X0, X1, CONTEXT_STACK);
        self.access(STORE, WORD, LINK, X1, CONTEXT_ADDRESS);
        self.constant(X0, 0);
    }

    fn resume(&mut self) {
        self.load_arguments([X1, X0].into_iter());
        self.access(LOAD, WORD, FRAME, X1, 0);
        self.access(LOAD, WORD, X9, X1, CONTEXT_STACK);
        self.access(LOAD, WORD, LINK, X1, CONTEXT_ADDRESS);
        self.leave();
    }

    /// Returns with the stack pointer that x9 holds.
    fn leave(&mut self) {
        self.add(SP, X9, 0);
        self.word(0xD65F_03C0);
    }
}

impl Machine for AArch64 {
    fn defines(&self) -> &'static [&'static str] {
        &["cpuaarch64"]
    }

    fn elf_machine(&self) -> u16 {
        183
    }

    fn emit(&self, image: &mut Image, instruction: Instruction) {
        let mut out = Assembler(image);
        match instruction {
            Instruction::Constant(target, value) => out.constant(number(target), value),
            Instruction::Address(target, place) => out.address(number(target), place),
            Instruction::CodeAddress(target, label) => {
                out.referring(MOVE_ZEROS | number(target), label);
                out.referring(MOVE_KEEPING | 1 << 21 | number(target), label);
            }
            Instruction::Load(target, width, place) => {
                let kind = if width.is_signed && width.bytes < WORD { LOAD_SIGNED } else { LOAD };
                out.memory(kind, width.bytes, number(target), place);
            }
            Instruction::Store(width, place) => out.memory(STORE, width.bytes, X0, place),
            Instruction::Extend(target, width) => out.extend(number(target), width),
            Instruction::Operate(operator, operand) => out.operate(operator, operand),
            Instruction::Branch(relation, operand, label) => out.branch(relation, operand, label),
            Instruction::Jump(label) => out.referring(JUMP, label),
            Instruction::Push => out.push(X0),
            Instruction::Pop(target) => {
                out.memory(LOAD, WORD, number(target), Place(Base::Stack, 0));
                out.add(SP, SP, WORD as i32);
            }
            Instruction::Discard(words) => out.add(SP, SP, words * WORD as i32),
            Instruction::Call(label) => out.referring(0x9400_0000, label),
            Instruction::CallAccumulator => out.word(0xD63F_0000),
            Instruction::Copy(size) => out.fill(size, true),
            Instruction::Zero(size) => out.fill(size, false),
            Instruction::Enter => {
                out.add(SP, SP, -16);
                out.add(X9, SP, 0);
                out.word(0xA900_793D); // stp x29, x30, [x9]
                out.add(FRAME, X9, 0);
            }
            Instruction::ResetStack(size) => out.add(SP, FRAME, -size),
            Instruction::Return => {
                out.add(X9, FRAME, 16);
                out.word(0xA940_7BBD); // ldp x29, x30, [x29]
                out.leave();
            }
        }
    }

    fn patch(&self, instruction: &mut [u8], address: i64, target: i64) {
        let bits = u32::from_le_bytes(std::array::from_fn(|index| instruction[index]));
        let field = match bits & 0xFF80_0000 {
            MOVE_ZEROS => (target & 0xFFFF) << 5,
            MOVE_KEEPING => target >> 16 << 5,
            _ => (target - address) >> 2 & 0x3FF_FFFF,
        };
        instruction[..4].copy_from_slice(&(bits | field as u32).to_le_bytes());
    }

    fn intrinsic(&self, image: &mut Image, name: &str, width: Width) -> bool {
        let mut out = Assembler(image);
        match name {
            "systemcall" => {
                out.load_arguments([8, 0, 1, 2, 3, 4, 5].into_iter());
                out.word(0xD400_0001);
            }
            "capturecontext" | "setjmp" => out.capture(),
            "resumecontext" => out.resume(),
            "returnaddress" => {
                out.access(LOAD, WORD, X0, FRAME, 0);
                out.access(LOAD, WORD, X0, X0, WORD as i32);
            }
            _ => {
                let wide = u32::from(width.bytes == WORD) << 31;
                let Some((count, code)) = intrinsic_code(name, wide) else { return false };
                out.load_arguments(0..count);
                code.into_iter().for_each(|instruction| out.word(instruction));
            }
        }
        true
    }

    fn push_foreign_arguments(&self, image: &mut Image, count: usize) {
        (0..count as u32).for_each(|register| Assembler(image).push(register));
    }
}
