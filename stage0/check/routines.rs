//! Frames and bodies, and the list of routines that are reached but not yet generated.

use super::layout::align;
use super::managed::Action;
use super::scopes::{Meaning, ScopeId};
use super::types::{Signature, Type, Value};
use super::{Checked, Compiler};
use crate::code::{Block, Code, LAST_ARGUMENT, Label, WORD, Width};
use crate::machine::{self, Base, Image, Instruction, Place, Register};
use crate::syntax::lexer::Name;
use crate::syntax::tree::{Body, Declaration, Definition, Mode, Position, RoutineKind, RoutineTree};
use std::rc::Rc;

/// fpc passes a `const` record up to this size by value, so a change to the original does not show in it.
const COPIED_CONSTANT_SIZE: i64 = 16;

/// Its arguments are `Self` if it has one, the parameters, the address of a result that has no width, and the frame
/// around it if it is nested. A parameter that has no width is passed by address.
pub struct Routine {
    pub name: Name,
    pub at: Position,
    /// Of its first declaration, which has the directives and the default values.
    pub tree: Rc<RoutineTree>,
    pub scope: ScopeId,
    pub owner: Option<Type>,
    pub signature: Rc<Signature>,
    pub label: Label,
}

impl Routine {
    pub fn self_type(&self) -> Option<Type> {
        match self.owner.clone().filter(|_| !self.tree.heading.has("static"))? {
            Type::Class(class) if self.tree.is_class_method => Some(Type::ClassOf(class)),
            owner => Some(owner),
        }
    }
}

impl Signature {
    pub fn has_result_address(&self) -> bool {
        self.result != Type::Void && self.result.width().is_none()
    }
}

pub enum Job {
    Routine(Rc<Routine>),
    Generated(Action, Type, Label),
    /// Lets C, or the kernel, call a routine.
    Foreign(Rc<Routine>, Label),
}

/// The routine being checked.
#[derive(Default)]
pub struct Frame {
    pub routine: Option<Rc<Routine>>,
    pub result: Option<Value>,
    pub loop_depth: usize,
    depth: usize,
    size: i64,
    prologue: Vec<Code>,
    /// Not run when an exception passes, which leaks what the locals hold.
    epilogue: Vec<Code>,
}

impl Compiler<'_> {
    /// Generates all that the entry reaches, and returns the entry.
    pub(super) fn generate_program(&mut self) -> Checked<Label> {
        let (entry, start) = (self.image.label(), self.runtime_routine("StartProgram")?);
        self.image.place(entry);
        let stack = Instruction::Address(Register::Accumulator, Place(Base::Stack, 0));
        for instruction in [stack, Instruction::Push, Instruction::Call(start)] {
            self.machine.emit(&mut self.image, instruction);
        }
        while !self.jobs.is_empty() {
            while let Some(job) = self.jobs.pop() {
                self.generate(job)?;
            }
            self.fill_method_tables(false)?;
        }
        self.fill_method_tables(true)?;
        Ok(entry)
    }

    pub(super) fn reach(&mut self, routine: &Rc<Routine>) -> Label {
        if self.reached.insert(routine.label) {
            self.jobs.push(Job::Routine(routine.clone()));
        }
        routine.label
    }

    pub(super) fn runtime_routine(&mut self, name: &str) -> Checked<Label> {
        match self.meaning(self.find_in_runtime(name)?)? {
            Meaning::Routine(routine) => Ok(self.reach(&routine)),
            _ => self.fail(format!("the runtime's {name} is no routine")),
        }
    }

    pub(super) fn helper<const N: usize>(&mut self, name: &str, arguments: [Code; N]) -> Checked<Code> {
        let mut steps = Vec::new();
        let arguments = self.calls_first(arguments.into(), &mut steps);
        Ok(Code::Call(Code::Routine(self.runtime_routine(name)?).into(), arguments).after(steps))
    }

    /// The address of new room in the frame.
    pub(super) fn local(&mut self, size: i64) -> Code {
        self.frame.size += align(size, WORD);
        Code::Local { depth: self.frame.depth, offset: -self.frame.size }
    }

    /// The address of a variable that, if it is managed, starts empty and is released when the routine ends.
    pub(super) fn variable(&mut self, of: &Type) -> Checked<Code> {
        let size = self.size(of)?;
        let address = self.local(size);
        if self.is_managed(of)? {
            self.frame.prologue.push(Code::Zero(address.clone().into(), size));
            self.release_at_end(of, address.clone())?;
        }
        Ok(address)
    }

    fn release_at_end(&mut self, of: &Type, address: Code) -> Checked<()> {
        let release = self.manage(Action::Release, of, address)?;
        self.frame.epilogue.push(release);
        Ok(())
    }

    /// Adds to `steps` what it takes to evaluate the code now, and returns code that gives its value later.
    pub(super) fn saved(&mut self, code: Code, steps: &mut Vec<Code>) -> Code {
        if matches!(code, Code::Constant(_) | Code::Local { .. }) {
            return code;
        }
        let address = self.local(WORD);
        steps.push(address.clone().store_word(code));
        address.word()
    }

    /// Like `saved`, for code that is repeated with no change to any variable in between.
    pub(super) fn repeatable(&mut self, code: Code, steps: &mut Vec<Code>) -> Code {
        if code.is_pure() { code } else { self.saved(code, steps) }
    }

    /// The address of the argument that is pushed this many before the last.
    pub(super) fn argument(&self, from_last: usize) -> Code {
        Code::Local { depth: self.frame.depth, offset: LAST_ARGUMENT + from_last as i64 * WORD }
    }

    fn generate(&mut self, job: Job) -> Checked<()> {
        self.frame = Frame { depth: 1, ..Frame::default() };
        let (label, body) = match job {
            Job::Generated(action, of, label) => (label, self.generated_body(action, &of)?),
            Job::Foreign(routine, label) => {
                let target = self.reach(&routine);
                self.generate_by_hand(label, |this| {
                    this.machine.push_foreign_arguments(&mut this.image, routine.signature.parameters.len());
                    this.machine.emit(&mut this.image, Instruction::Call(target));
                });
                return Ok(());
            }
            Job::Routine(routine) => {
                (self.scope, self.at) = (routine.scope, routine.at);
                let body = match &routine.tree.heading {
                    heading if heading.has("abstract") => self.helper("AbstractError", [])?,
                    heading if heading.has("external") => return self.refuse("an external routine"),
                    heading if !heading.has("intrinsic") => self.routine_body(&routine)?,
                    _ if &*routine.name.key == "addressiflive" => self.argument(0).word(),
                    _ => match self.program_intrinsic(&routine.name.key)? {
                        Some(body) => body,
                        None => return self.machine_intrinsic(&routine),
                    },
                };
                (routine.label, body)
            }
        };
        let Frame { depth, size, prologue, epilogue, result, .. } = std::mem::take(&mut self.frame);
        if size > Image::SIZE_LIMIT {
            return self.fail("the local variables are too large");
        }
        let result = result.map_or(Code::NOTHING, |result| result.code);
        let code = Code::Sequence(vec![body.after(prologue), result.after(epilogue)]);
        self.image.place(label);
        machine::generate(self.machine, &mut self.image, depth, size, &code);
        Ok(())
    }

    fn generate_by_hand<T>(&mut self, label: Label, body: impl FnOnce(&mut Self) -> T) -> T {
        self.image.place(label);
        self.image.cover(None);
        self.machine.emit(&mut self.image, Instruction::Enter);
        let result = body(self);
        self.machine.emit(&mut self.image, Instruction::Return);
        result
    }

    fn machine_intrinsic(&mut self, routine: &Routine) -> Checked<()> {
        let Signature { parameters, result } = &*routine.signature;
        let width = parameters.first().and_then(|(_, of)| of.width()).unwrap_or(Width::WORD);
        let exists = self.generate_by_hand(routine.label, |this| {
            let exists = this.machine.intrinsic(&mut this.image, &routine.name.key, width);
            let extension = Instruction::Extend(Register::Accumulator, result.width().unwrap_or(Width::WORD));
            this.machine.emit(&mut this.image, extension);
            exists
        });
        if exists { Ok(()) } else { self.refuse(&format!("the intrinsic {}", routine.name)) }
    }

    /// The declaration that has the routine's statements.
    fn implementation(&mut self, routine: &Routine) -> Checked<(Position, Rc<RoutineTree>)> {
        if routine.tree.body.is_some() {
            return Ok((routine.at, routine.tree.clone()));
        }
        let owner = if routine.owner.is_some() { &self.scopes[routine.scope.0].path } else { "" };
        let path = format!("{owner}{}", routine.name.key);
        let scopes =
            std::iter::successors(Some(&self.scopes[routine.scope.0]), |inner| Some(&self.scopes[inner.parent?.0]));
        let candidates: Vec<Declaration> =
            scopes.filter_map(|scope| scope.bodies.get(&path)).flatten().cloned().collect();
        for Declaration { at, definition, .. } in candidates {
            if let Definition::Routine(tree) = definition
                && self.visit(routine.scope, at, |this| this.signature(&tree.heading))? == routine.signature
            {
                return Ok((at, tree));
            }
        }
        self.fail(format!("{} has no body", routine.name))
    }

    fn routine_body(&mut self, routine: &Rc<Routine>) -> Checked<Code> {
        let (at, tree) = self.implementation(routine)?;
        let outer = self.new_scope(routine.scope);
        self.scopes[outer.0].depth += 1;
        (self.at, self.scope) = (at, self.new_scope(outer));
        self.frame.depth = self.scopes[outer.0].depth;
        self.frame.routine = Some(routine.clone());
        self.bind_arguments(routine, &tree)?;
        if let Some(result) = self.frame.result.clone().filter(|_| tree.kind == RoutineKind::Plain) {
            self.define(outer, &routine.name, Meaning::Result(result.clone()));
            self.define(outer, &Name::new("Result"), Meaning::Value(result));
        }
        let body = tree.body.as_ref().expect("an implementation has one");
        self.declare_locals(body)?;
        let code = self.statement(&mut self.parser(body.statements))?;
        Ok(Code::Block(Block::Routine, code.into()))
    }

    fn bind_arguments(&mut self, routine: &Routine, tree: &RoutineTree) -> Checked<()> {
        let Signature { parameters, result } = &*routine.signature;
        let hidden = usize::from(routine.signature.has_result_address()) + usize::from(self.frame.depth > 1);
        if let Some(of) = routine.self_type() {
            let value = Value::new(of, self.argument(hidden + parameters.len()).word());
            self.define(self.scope, &Name::new("Self"), Meaning::Value(value.clone()));
            self.frame.result = (tree.kind == RoutineKind::Constructor).then_some(value);
        }
        for (index, ((mode, of), parameter)) in parameters.iter().zip(&tree.heading.parameters).enumerate() {
            let value = self.receive(*mode, of, self.argument(hidden + parameters.len() - 1 - index))?;
            self.define(self.scope, &parameter.name, Meaning::Value(value));
        }
        if routine.signature.has_result_address() {
            self.frame.result = Some(Value::at(result.clone(), self.argument(hidden - 1).word()));
        } else if *result != Type::Void {
            let address = self.local(WORD);
            self.frame.prologue.push(address.clone().store_word(Code::Constant(0)));
            self.frame.result = Some(Value::at(result.clone(), address));
        }
        Ok(())
    }

    /// Makes a parameter of the argument in `slot`.
    fn receive(&mut self, mode: Mode, of: &Type, slot: Code) -> Checked<Value> {
        let is_direct = matches!(mode, Mode::Value | Mode::Const) && of.width().is_some();
        let mut address = if is_direct { slot } else { slot.word() };
        let mut steps = Vec::new();
        match (mode, of) {
            (Mode::Out, _) => steps.push(self.finalize(of, address.clone())?),
            (Mode::Value, Type::Open(element)) => {
                let copy = self.dynamic_copy(Value::at(of.clone(), address), element)?;
                let descriptor = self.convert(copy, of)?.code;
                address = self.saved(descriptor, &mut steps);
            }
            (_, Type::Void | Type::Open(_) | Type::Opaque(_)) => {}
            (Mode::Value | Mode::Const, _) if !is_direct => {
                let size = self.size(of)?;
                if mode == Mode::Value || size <= COPIED_CONSTANT_SIZE {
                    let original = std::mem::replace(&mut address, self.local(size));
                    steps.push(Code::Copy(address.clone().into(), original.into(), size));
                }
            }
            _ => {}
        }
        if mode == Mode::Value && self.is_managed(of)? {
            steps.push(self.manage(Action::Retain, of, address.clone())?);
            self.release_at_end(of, address.clone())?;
        }
        self.frame.prologue.extend(steps);
        Ok(Value::at(of.clone(), address))
    }

    /// Variables get their room at once, since a nested routine may be the first to use them.
    fn declare_locals(&mut self, body: &Body) -> Checked<()> {
        let start = self.scopes[self.scope.0].symbols.len();
        self.declare_all(self.scope, &body.declarations);
        for symbol in self.scopes[self.scope.0].symbols.split_at(start).1.to_vec() {
            let Some(Declaration { at, definition: Definition::Variable(tree, first), .. }) =
                self.symbols[symbol.0].declaration.clone()
            else {
                continue;
            };
            self.at = at;
            let of = self.type_of(&tree)?;
            let variable = Value::at(of.clone(), self.variable(&of)?);
            if let Some(first) = first {
                let first = self.global(&tree, Some(&first))?;
                let assignment = self.assign(variable.clone(), first)?;
                self.frame.prologue.push(assignment);
            }
            self.symbols[symbol.0].meaning = Some(Meaning::Value(variable));
        }
        Ok(())
    }
}
