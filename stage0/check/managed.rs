//! Strings and dynamic arrays: who holds a count, and the helpers that work on them.
//!
//! The value of an expression is always borrowed. Whatever makes a new one parks it in a hidden variable, which lets
//! go of it when it is used again or the routine ends.

use super::routines::Job;
use super::types::{Type, Value};
use super::{Checked, Compiler};
use crate::code::{Block, Code, Label, Relation, WORD};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Retain,
    Release,
    /// Of an instance that is being freed.
    ReleaseFields,
}

impl Compiler<'_> {
    /// Retains or releases what the variable at `address` holds.
    pub(super) fn manage(&mut self, action: Action, of: &Type, address: Code) -> Checked<Code> {
        let counted = address.clone().word();
        let call = match (of, action) {
            _ if !self.is_managed(of)? => return Ok(Code::NOTHING),
            (Type::String | Type::Dynamic(_), Action::Retain) => self.helper("CountedRetain", [counted.clone()])?,
            (Type::String, _) => self.helper("StringRelease", [counted.clone()])?,
            (Type::Dynamic(element), _) => {
                let release = self.elements_routine(action, element)?;
                self.helper("ArrayRelease", [counted.clone(), release])?
            }
            _ => return Ok(Code::Call(self.elements_routine(action, of)?.into(), vec![address, Code::Constant(1)])),
        };
        Ok(call.only_if(counted))
    }

    /// Releases what a variable holds, and leaves it empty.
    pub(super) fn finalize(&mut self, of: &Type, address: Code) -> Checked<Code> {
        if !self.is_managed(of)? {
            return Ok(Code::NOTHING);
        }
        Ok(Code::Sequence(vec![self.manage(Action::Release, of, address.clone())?, self.initialize(of, address)?]))
    }

    /// Empties the managed parts of a variable, whatever they held.
    pub(super) fn initialize(&mut self, of: &Type, address: Code) -> Checked<Code> {
        match of {
            _ if !self.is_managed(of)? => Ok(Code::NOTHING),
            Type::Record(scope) => self.each_field(*scope, address, |this, of, field| this.initialize(of, field)),
            _ => Ok(Code::Zero(address.into(), self.size(of)?)),
        }
    }

    fn each_field(
        &mut self,
        structure: super::ScopeId,
        address: Code,
        work: impl Fn(&mut Self, &Type, Code) -> Checked<Code>,
    ) -> Checked<Code> {
        let layout = self.layout(structure)?;
        let steps = layout.fields.iter().map(|field| work(self, &field.of, address.clone().plus(field.offset)));
        Ok(Code::Sequence(steps.collect::<Checked<_>>()?))
    }

    /// The runtime's `TElementsRoutine` for a type: nil if it is plain data.
    pub(super) fn elements_routine(&mut self, action: Action, of: &Type) -> Checked<Code> {
        Ok(if self.is_managed(of)? { Code::Routine(self.generated_routine(action, of)) } else { Code::Constant(0) })
    }

    pub(super) fn generated_routine(&mut self, action: Action, of: &Type) -> Label {
        if let Some((.., label)) = self.element_routines.iter().find(|known| known.0 == action && known.1 == *of) {
            return *label;
        }
        let label = self.image.label();
        self.element_routines.push((action, of.clone(), label));
        self.jobs.push(Job::Generated(action, of.clone(), label));
        label
    }

    pub(super) fn generated_body(&mut self, action: Action, of: &Type) -> Checked<Code> {
        let (first, count) = (self.argument(1), self.argument(0));
        let one = match of {
            Type::Class(class) => {
                let instance = self.argument(0).word();
                return self.each_field(*class, instance, |this, of, field| this.finalize(of, field));
            }
            Type::Record(scope) => {
                self.each_field(*scope, first.clone().word(), |this, of, field| this.manage(action, of, field))?
            }
            Type::Array(index, element) => {
                let arguments = vec![first.clone().word(), Code::Constant((index.high - index.low + 1) as i64)];
                Code::Call(self.elements_routine(action, element)?.into(), arguments)
            }
            _ => self.manage(action, of, first.clone().word())?,
        };
        let is_done = count.clone().word().compare(Relation::NotGreater, Code::Constant(0));
        let advance = first.clone().store_word(first.word().plus(self.size(of)?));
        let count_down = count.clone().store_word(count.word().plus(-1));
        Ok(Code::Sequence(vec![Code::Leave(Block::Loop).only_if(is_done), one, advance, count_down]).repeated())
    }

    /// Parks a string or array that the code owns.
    pub(super) fn parked(&mut self, of: Type, owned: Code) -> Checked<Value> {
        let (address, mut steps) = (self.variable(&of)?, Vec::new());
        let owned = self.saved(owned, &mut steps);
        steps.extend([self.manage(Action::Release, &of, address.clone())?, address.clone().store_word(owned)]);
        Ok(Value::at(of, address.after(steps)))
    }

    pub(super) fn new_string<const N: usize>(&mut self, helper: &str, arguments: [Code; N]) -> Checked<Value> {
        let call = self.helper(helper, arguments)?;
        self.parked(Type::String, call)
    }

    /// Stores a value with no regard for counts.
    pub(super) fn store(&mut self, address: Code, value: Value) -> Checked<Code> {
        Ok(match value.of.width() {
            Some(width) => address.store(width, value.code),
            None => Code::Copy(address.into(), value.code.into(), self.size(&value.of)?),
        })
    }

    pub(super) fn assign(&mut self, target: Value, value: Value) -> Checked<Code> {
        let (address, mut value) = (self.writable_place(&target)?, self.convert(value, &target.of)?);
        let mut steps = Vec::new();
        if !self.is_managed(&target.of)? {
            let address = if address.may_call() { self.saved(address, &mut steps) } else { address };
            return Ok(self.store(address, value)?.after(steps));
        }
        // The old value goes last, since it may be all that keeps the new one alive.
        let size = self.size(&target.of)?;
        value.code = self.saved(value.code, &mut steps);
        let (address, old) = (self.saved(address, &mut steps), self.local(size));
        steps.push(self.store(old.clone(), Value::at(target.of.clone(), address.clone()))?);
        steps.push(self.store(address.clone(), value)?);
        steps.push(self.manage(Action::Retain, &target.of, address)?);
        Ok(self.manage(Action::Release, &target.of, old)?.after(steps))
    }

    /// Calls a helper that consumes a variable's value, and gives it a new one.
    pub(super) fn replace(&mut self, address: Code, helper: &str, mut arguments: Vec<Code>) -> Checked<Code> {
        let mut steps = Vec::new();
        // An argument may change the variable, which is therefore read last.
        for argument in &mut arguments {
            *argument = self.repeatable(argument.clone(), &mut steps);
        }
        let address = self.repeatable(address, &mut steps);
        arguments.insert(0, address.clone().word());
        let call = Code::Call(Code::Routine(self.runtime_routine(helper)?).into(), arguments);
        Ok(address.store_word(call).after(steps))
    }

    /// The size of an element, and the routines that retain and release such elements.
    pub(super) fn element_facts(&mut self, element: &Type) -> Checked<[Code; 3]> {
        let size = Code::Constant(self.size(element)?);
        Ok([size, self.elements_routine(Action::Retain, element)?, self.elements_routine(Action::Release, element)?])
    }

    /// The address of the first element of an array or string, and how many there are. Both are repeatable.
    pub(super) fn elements(&mut self, value: Value, steps: &mut Vec<Code>) -> Checked<(Code, Code)> {
        let code = self.repeatable(value.code, steps);
        let header = code.clone().plus(-WORD).word();
        Ok(match value.of {
            Type::Array(index, _) => (code, Code::Constant((index.high - index.low + 1) as i64)),
            Type::Open(_) => (code.clone().word(), code.plus(WORD).word().plus(1)),
            Type::Dynamic(_) => (code.clone(), code.and(header.plus(1))),
            Type::String => match self.text_constant(&Value::new(Type::String, code.clone())) {
                Some(text) => (code, Code::Constant(text.len() as i64)),
                None => (code.clone(), code.and(header)),
            },
            _ => return self.mismatch("an array or string", &value.of),
        })
    }

    pub(super) fn open_array(&mut self, element: &Rc<Type>, first: Code, count: Code, mut steps: Vec<Code>) -> Value {
        let descriptor = self.local(2 * WORD);
        steps.extend([descriptor.clone().store_word(first), descriptor.clone().plus(WORD).store_word(count.plus(-1))]);
        Value::at(Type::Open(element.clone()), descriptor.after(steps))
    }

    /// A new dynamic array with the elements of any array or list.
    pub(super) fn dynamic_copy(&mut self, source: Value, element: &Rc<Type>) -> Checked<Value> {
        let (source, mut steps) = (self.convert(source, &Type::Open(element.clone()))?, Vec::new());
        let ((first, count), [size, retain, _]) = (self.elements(source, &mut steps)?, self.element_facts(element)?);
        let call = self.helper("ArrayOfElements", [first, count, size, retain])?;
        self.parked(Type::Dynamic(element.clone()), call.after(steps))
    }

    /// Inserts an element, or those of an array or list, in the dynamic array at `address`.
    pub(super) fn insert_elements(
        &mut self,
        address: Code,
        element: &Rc<Type>,
        source: Value,
        index: Code,
    ) -> Checked<Code> {
        let (source, mut steps) = (self.convert(source, &Type::Open(element.clone()))?, Vec::new());
        let (first, count) = self.elements(source, &mut steps)?;
        let arguments = [[index, first, count], self.element_facts(element)?].concat();
        Ok(self.replace(address, "ArrayInsert", arguments)?.after(steps))
    }

    /// Joins strings, characters and the like.
    pub(super) fn concatenate(&mut self, left: Value, right: Value) -> Checked<Value> {
        if let (Some(left), Some(right)) = (self.text_constant(&left), self.text_constant(&right)) {
            return Ok(self.string_literal(&[left, right].concat()));
        }
        let mut steps = Vec::new();
        let (left, right) = (self.convert(left, &Type::String)?.code, self.convert(right, &Type::String)?.code);
        // A variable on the left is read last, since a call on the right could free its old value.
        let (left, right) = (self.repeatable(left, &mut steps), self.repeatable(right, &mut steps));
        let call = self.helper("StringConcat", [left, right])?;
        self.parked(Type::String, call.after(steps))
    }
}
