//! Turns a routine's tree into instructions for a machine with an accumulator, a second register and a stack.
//!
//! A chain of loads needs only the register that it ends in, so it goes there directly. Other operands wait on the
//! stack. Conditions become jumps.

use super::Instruction::{self, *};
use super::Register::{self, Accumulator, Second};
use super::{Base, Image, Machine, Operand, Place};
use crate::code::{Block, Case, Code, LAST_ARGUMENT, Label, Operator, Relation, WORD, Width};

/// What surrounds the code being generated.
#[derive(Clone, Copy)]
enum Context<'a> {
    Block(Block, Label),
    Try(Label),
    Afterwards(&'a Code),
}

struct Generator<'a> {
    machine: &'a dyn Machine,
    image: &'a mut Image,
    depth: usize,
    frame_size: i32,
    contexts: Vec<Context<'a>>,
}

/// Emits a routine that is nested `depth` deep, and returns the value of `body`.
pub fn generate(machine: &dyn Machine, image: &mut Image, depth: usize, frame_size: i64, body: &Code) {
    let mut generator = Generator { machine, image, depth, frame_size: frame_size as i32, contexts: Vec::new() };
    generator.cover();
    generator.emit(Enter);
    generator.emit(ResetStack(generator.frame_size));
    generator.value(body);
    generator.emit(Return);
}

fn small_constant(code: &Code) -> Option<i32> {
    code.constant()?.try_into().ok()
}

/// Whether one register is enough to compute this.
fn is_chain(code: &Code) -> bool {
    match code {
        Code::Constant(_) | Code::Routine(_) | Code::Local { .. } => true,
        Code::Load(_, operand) | Code::Extend(_, operand) => is_chain(operand),
        Code::Binary(Operator::Add, left, right) => small_constant(right).is_some() && is_chain(left),
        _ => false,
    }
}

impl<'a> Generator<'a> {
    fn emit(&mut self, instruction: Instruction) {
        self.machine.emit(self.image, instruction);
    }

    fn value(&mut self, code: &'a Code) {
        self.compute(Accumulator, code);
    }

    /// Only a chain may go to the second register.
    fn compute(&mut self, target: Register, code: &'a Code) {
        match code {
            Code::Constant(value) => self.emit(Constant(target, *value)),
            Code::Routine(label) => self.emit(CodeAddress(target, *label)),
            Code::Local { .. } => self.address(target, code),
            Code::Binary(Operator::Add, _, right) if small_constant(right).is_some() => self.address(target, code),
            Code::Pushed(index) => self.emit(Load(target, Width::WORD, Place(Base::Stack, (index * WORD) as i32))),
            Code::Load(width, address) => {
                let place = self.place(target, address);
                self.emit(Load(target, *width, place));
            }
            Code::Extend(width, operand) => {
                self.compute(target, operand);
                self.emit(Extend(target, *width));
            }
            Code::Store(width, address, value) => {
                self.value(value);
                let place = self.place_beside(address);
                self.emit(Store(*width, place));
            }
            Code::Copy(address, source, size) => {
                self.value(source);
                let place = self.place_beside(address);
                self.emit(Address(Second, place));
                self.emit(Copy(*size as i32));
            }
            Code::Zero(address, size) => {
                let place = self.place(Accumulator, address);
                self.emit(Address(Second, place));
                self.emit(Zero(*size as i32));
            }
            Code::Binary(operator, left, right) => {
                let operand = self.operands(left, right);
                self.emit(Operate(*operator, operand));
            }
            Code::Compare(..) => self.choose(code, &Code::Constant(1), &Code::Constant(0)),
            Code::Call(routine, arguments) => self.call(routine, arguments),
            Code::Sequence(steps) => steps.iter().for_each(|step| self.value(step)),
            Code::If(parts) => self.choose(&parts[0], &parts[1], &parts[2]),
            Code::Switch(selector, cases, arms) => self.switch(selector, cases, arms),
            Code::Forever(body) => {
                let start = self.image.label();
                self.image.place(start);
                self.value(body);
                self.emit(Jump(start));
            }
            Code::Block(kind, body) => {
                let end = self.image.label();
                self.within(Context::Block(*kind, end), body);
                self.image.place(end);
            }
            Code::Leave(kind) => self.leave(*kind),
            Code::Try(body, handler) => self.try_block(body, handler),
            Code::Afterwards(body, closing) => {
                self.within(Context::Afterwards(closing), body);
                self.value(closing);
            }
        }
    }

    fn address(&mut self, target: Register, code: &'a Code) {
        let place = self.place(target, code);
        self.emit(Address(target, place));
    }

    fn place(&mut self, scratch: Register, address: &'a Code) -> Place {
        match (address, small_constant(address)) {
            (_, Some(address)) => Place(Base::Absolute, address),
            (Code::Local { depth, offset }, _) => {
                let mut base = Base::Frame;
                for _ in *depth..self.depth {
                    self.emit(Load(scratch, Width::WORD, Place(base, LAST_ARGUMENT as i32)));
                    base = Base::Register(scratch);
                }
                Place(base, *offset as i32)
            }
            (Code::Binary(Operator::Add, base, offset), _) if small_constant(offset).is_some() => {
                self.compute(scratch, base);
                Place(Base::Register(scratch), small_constant(offset).unwrap_or_default())
            }
            _ => {
                self.compute(scratch, address);
                Place(Base::Register(scratch), 0)
            }
        }
    }

    /// Keeps the accumulator.
    fn place_beside(&mut self, address: &'a Code) -> Place {
        if is_chain(address) {
            return self.place(Second, address);
        }
        self.emit(Push);
        let place = self.place(Accumulator, address);
        self.emit(Address(Second, place));
        self.emit(Pop(Accumulator));
        Place(Base::Register(Second), 0)
    }

    fn operands(&mut self, left: &'a Code, right: &'a Code) -> Operand {
        if let Some(constant) = small_constant(right) {
            self.value(left);
            return Operand::Constant(constant);
        } else if is_chain(left) && !is_chain(right) {
            let place = self.place(Accumulator, right);
            self.emit(Address(Second, place));
            self.value(left);
        } else {
            self.value(left);
            let place = self.place_beside(right);
            self.emit(Address(Second, place));
        }
        Operand::Second
    }

    fn call(&mut self, routine: &'a Code, arguments: &'a [Code]) {
        for argument in arguments {
            self.value(argument);
            self.emit(Push);
        }
        if let Code::Routine(label) = routine {
            self.emit(Call(*label));
        } else {
            self.value(routine);
            self.emit(CallAccumulator);
        }
        self.emit(Discard(arguments.len() as i32));
    }

    /// Jumps to `target` if the condition is `wanted`.
    fn branch(&mut self, condition: &'a Code, wanted: bool, target: Label) {
        let toward = |relation: Relation| if wanted { relation } else { relation.opposite() };
        match condition {
            Code::Constant(value) if (*value != 0) == wanted => self.emit(Jump(target)),
            Code::Constant(_) => {}
            Code::Compare(Relation::Equal, operand, zero) if zero.constant() == Some(0) => {
                self.branch(operand, !wanted, target)
            }
            Code::Compare(relation, left, right) => {
                let operand = self.operands(left, right);
                self.emit(Branch(toward(*relation), operand, target));
            }
            // One arm is a constant, as in `and` and `or`.
            Code::If(parts) if parts[1..].iter().any(|arm| arm.constant().is_some()) => {
                let fixed = if parts[1].constant().is_some() { 1 } else { 2 };
                let end = self.image.label();
                let is_wanted = (parts[fixed].constant() != Some(0)) == wanted;
                self.branch(&parts[0], fixed == 1, if is_wanted { target } else { end });
                self.branch(&parts[3 - fixed], wanted, target);
                self.image.place(end);
            }
            _ => {
                self.value(condition);
                self.emit(Branch(toward(Relation::Unequal), Operand::Constant(0), target));
            }
        }
    }

    fn choose(&mut self, condition: &'a Code, then: &'a Code, otherwise: &'a Code) {
        let (second, end) = (self.image.label(), self.image.label());
        self.branch(condition, false, second);
        self.value(then);
        if *otherwise != Code::NOTHING {
            self.emit(Jump(end));
        }
        self.image.place(second);
        self.value(otherwise);
        self.image.place(end);
    }

    fn switch(&mut self, selector: &'a Code, cases: &[Case], arms: &'a [Code]) {
        let end = self.image.label();
        let labels: Vec<Label> = arms.iter().map(|_| self.image.label()).collect();
        self.value(selector);
        self.search(cases, &labels);
        for (arm, label) in arms.iter().zip(labels) {
            self.image.place(label);
            self.value(arm);
            self.emit(Jump(end));
        }
        self.image.place(end);
    }

    /// A binary search for the accumulator's case.
    fn search(&mut self, cases: &[Case], labels: &[Label]) {
        let otherwise = labels[labels.len() - 1];
        let (lower, [middle, upper @ ..]) = cases.split_at(cases.len() / 2) else { return self.emit(Jump(otherwise)) };
        let below = if lower.is_empty() { otherwise } else { self.image.label() };
        self.branch_on_constant(Relation::Less, middle.low, below);
        self.branch_on_constant(Relation::NotGreater, middle.high, labels[middle.arm]);
        self.search(upper, labels);
        if !lower.is_empty() {
            self.image.place(below);
            self.search(lower, labels);
        }
    }

    fn branch_on_constant(&mut self, relation: Relation, value: i64, target: Label) {
        let operand = value.try_into().map(Operand::Constant).unwrap_or_else(|_| {
            self.emit(Constant(Second, value));
            Operand::Second
        });
        self.emit(Branch(relation, operand, target));
    }

    fn within(&mut self, context: Context<'a>, body: &'a Code) {
        self.contexts.push(context);
        self.cover();
        self.value(body);
        self.contexts.pop();
        self.cover();
    }

    fn cover(&mut self) {
        let landing = |context: &Context| if let Context::Try(landing) = context { Some(*landing) } else { None };
        self.image.cover(self.contexts.iter().rev().find_map(landing));
    }

    fn leave(&mut self, kind: Block) {
        let contexts = self.contexts.clone();
        while let Some(context) = self.contexts.pop() {
            match context {
                Context::Block(block, end) if block == kind => {
                    self.emit(Jump(end));
                    break;
                }
                Context::Afterwards(closing) => {
                    self.cover();
                    self.value(closing);
                }
                _ => {}
            }
        }
        self.contexts = contexts;
        self.cover();
    }

    fn try_block(&mut self, body: &'a Code, handler: &'a Code) {
        let (landing, end) = (self.image.label(), self.image.label());
        self.within(Context::Try(landing), body);
        self.emit(Jump(end));
        self.image.place(landing);
        self.emit(ResetStack(self.frame_size));
        self.value(handler);
        self.image.place(end);
    }
}
