//! Calls: the choice between overloads, the passing of arguments, and the making and freeing of instances.

use super::conversions::Cost;
use super::designators::{Entity, Receiver};
use super::routines::Routine;
use super::scopes::{Meaning, SymbolId, Wanted};
use super::types::{Signature, Type, Value};
use super::{Checked, Compiler};
use crate::code::{Code, WORD};
use crate::syntax::lexer::Name;
use crate::syntax::tree::{Expression, Mode, RoutineKind};
use std::rc::Rc;

impl Compiler<'_> {
    pub(super) fn call_expression(&mut self, callee: &Expression, arguments: &[Expression]) -> Checked<Value> {
        let entity = self.entity(callee, Wanted::Callee)?;
        if let Entity::BuiltIn(name) = entity {
            return self.built_in(name, arguments);
        }
        let mut arguments = self.values(arguments)?;
        self.at = callee.at;
        match entity {
            Entity::Type(of) if arguments.len() == 1 => self.cast(arguments.remove(0), of),
            Entity::Routines(candidates, receiver) => self.call(&candidates, receiver, arguments),
            _ => {
                let routine = self.evaluate(entity)?;
                self.call_value(routine, arguments)
            }
        }
    }

    pub(super) fn call_value(&mut self, routine: Value, arguments: Vec<Value>) -> Checked<Value> {
        let mut steps = Vec::new();
        let code = self.repeatable(routine.code, &mut steps);
        let (signature, target, instance) = match &routine.of {
            Type::Procedure(signature) => (signature, code, None),
            Type::Method(signature) => (signature, code.clone().word(), Some(code.plus(WORD).word())),
            other => return self.mismatch("a routine", other),
        };
        if arguments.len() != signature.parameters.len() {
            return self.fail(format!("{} arguments expected", signature.parameters.len()));
        }
        let passed = instance.into_iter().chain(self.pass_all(signature, arguments)?).collect();
        self.invoke(signature, target, passed, None, steps)
    }

    pub(super) fn call_method(&mut self, instance: &Value, name: &str) -> Checked<Value> {
        let method = self.member(Entity::Value(instance.clone()), &Name::new(name), Wanted::Anything)?;
        self.evaluate(method)
    }

    pub(super) fn call(
        &mut self,
        candidates: &[SymbolId],
        receiver: Receiver,
        mut arguments: Vec<Value>,
    ) -> Checked<Value> {
        let routine = self.choose(candidates, &arguments)?;
        let defaults = routine.tree.heading.parameters[arguments.len()..].iter();
        for default in defaults.filter_map(|parameter| parameter.default.as_ref()) {
            arguments.push(self.visit(routine.scope, default.at, |this| this.constant(default))?);
        }
        let passed = self.pass_all(&routine.signature, arguments)?;
        let receiver_type = match &receiver {
            Receiver::Type(of) | Receiver::Value(Value { of, .. }) => of.clone(),
            _ => Type::Void,
        };
        match (routine.tree.kind, receiver_type, &receiver) {
            (RoutineKind::Constructor, Type::Class(_), Receiver::Type(of)) => {
                let class = self.evaluate(Entity::Type(of.clone()))?;
                self.construct(&routine, class, passed)
            }
            (RoutineKind::Constructor, Type::ClassOf(_), Receiver::Value(class)) => {
                self.construct(&routine, class.clone(), passed)
            }
            (RoutineKind::Constructor, of @ Type::Record(_), Receiver::Type(_)) => {
                let record = Value::at(of.clone(), self.variable(&of)?);
                let call = self.call_routine(&routine, &Receiver::Value(record), passed)?;
                Ok(Value::new(of, call.code))
            }
            (RoutineKind::Destructor, _, Receiver::Value(instance)) => self.destroy(&routine, instance.clone(), passed),
            _ => self.call_routine(&routine, &receiver, passed),
        }
    }

    fn construct(&mut self, constructor: &Rc<Routine>, class: Value, passed: Vec<Code>) -> Checked<Value> {
        let Type::ClassOf(scope) = class.of else { return self.mismatch("a class", &class.of) };
        let mut steps = Vec::new();
        let passed = self.calls_first(passed, &mut steps);
        let fresh = self.call_method(&class, "NewInstance")?.code;
        let instance = Value::new(Type::Class(scope), self.saved(fresh, &mut steps));
        let body = self.call_routine(constructor, &Receiver::Value(instance.clone()), passed)?.code;
        let body = self.call_method(&instance, "AfterConstruction")?.code.after(vec![body]);
        let failure =
            [self.helper("ConstructionFailed", [instance.code.clone()])?, self.helper("ResumeUnwinding", [])?];
        steps.push(Code::Try(body.into(), Code::Sequence(failure.into()).into()));
        Ok(Value::new(instance.of, instance.code.after(steps)))
    }

    fn destroy(&mut self, destructor: &Rc<Routine>, mut instance: Value, passed: Vec<Code>) -> Checked<Value> {
        let mut steps = Vec::new();
        instance.code = self.saved(instance.code, &mut steps);
        steps.push(self.call_method(&instance, "BeforeDestruction")?.code);
        steps.push(self.call_routine(destructor, &Receiver::Value(instance.clone()), passed)?.code);
        Ok(Value::statement(self.call_method(&instance, "FreeInstance")?.code.after(steps)))
    }

    pub(super) fn self_argument(&mut self, routine: &Routine, receiver: &Receiver) -> Checked<Option<Code>> {
        let Some(wanted) = routine.self_type() else { return Ok(None) };
        let given = match receiver {
            Receiver::Value(value) | Receiver::Inherited(value) => value.clone(),
            Receiver::Type(of) => self.evaluate(Entity::Type(of.clone()))?,
            Receiver::None => return self.fail(format!("{} needs an instance", routine.name)),
        };
        match (wanted, given.of) {
            (Type::ClassOf(_), Type::Class(_)) => Ok(Some(given.code.word())),
            (Type::Class(_), Type::ClassOf(_)) => self.fail(format!("{} needs an instance", routine.name)),
            _ => Ok(Some(given.code)),
        }
    }

    /// The address to call, where `instance` gives the routine's `Self`.
    pub(super) fn target(&mut self, routine: &Rc<Routine>, receiver: &Receiver, instance: Code) -> Checked<Code> {
        if !routine.tree.is_virtual() || matches!(receiver, Receiver::Inherited(_)) {
            return Ok(Code::Routine(self.reach(routine)));
        }
        let table = if routine.tree.is_class_method { instance } else { instance.word() };
        Ok(table.plus(self.slot_offset(routine)?).word())
    }

    fn call_routine(&mut self, routine: &Rc<Routine>, receiver: &Receiver, passed: Vec<Code>) -> Checked<Value> {
        let after_self = passed.len() as i64 + i64::from(routine.signature.has_result_address());
        let (instance, mut steps) = (self.self_argument(routine, receiver)?, Vec::new());
        let passed = [self.calls_first(instance.into_iter().collect(), &mut steps), passed].concat();
        let target = self.target(routine, receiver, Code::Pushed(after_self))?;
        let depth = self.scopes[routine.scope.0].depth;
        let outer_frame = (depth > 0).then_some(Code::Local { depth, offset: 0 });
        self.invoke(&routine.signature, target, passed, outer_frame, steps)
    }

    fn invoke(
        &mut self,
        signature: &Signature,
        target: Code,
        passed: Vec<Code>,
        outer_frame: Option<Code>,
        mut steps: Vec<Code>,
    ) -> Checked<Value> {
        let (of, mut passed) = (signature.result.clone(), self.calls_first(passed, &mut steps));
        if signature.has_result_address() {
            let result = self.variable(&of)?;
            steps.push(self.finalize(&of, result.clone())?);
            passed.push(result);
        }
        passed.extend(outer_frame);
        let call = Code::Call(target.into(), passed).after(steps);
        if matches!(of, Type::String | Type::Dynamic(_)) { self.parked(of, call) } else { Ok(Value::new(of, call)) }
    }

    /// Pascal leaves the order of arguments open, but the compiler must give the same bytes whoever builds it. So, as
    /// in fpc, those that call something are evaluated first, from the last.
    pub(super) fn calls_first(&mut self, mut passed: Vec<Code>, steps: &mut Vec<Code>) -> Vec<Code> {
        for argument in passed.iter_mut().rev().filter(|argument| argument.may_call()) {
            *argument = self.saved(std::mem::replace(argument, Code::NOTHING), steps);
        }
        passed
    }

    fn pass_all(&mut self, signature: &Signature, arguments: Vec<Value>) -> Checked<Vec<Code>> {
        signature.parameters.iter().zip(arguments).map(|((mode, of), value)| self.pass(*mode, of, value)).collect()
    }

    fn pass(&mut self, mode: Mode, of: &Type, value: Value) -> Checked<Code> {
        match (mode, of) {
            (_, Type::Open(_)) => Ok(self.convert(value, of)?.code),
            (Mode::Var | Mode::Out, _) if self.argument_cost(mode, of, &value)?.is_some() => {
                self.writable_place(&value)
            }
            (Mode::Var | Mode::Out, _) => self.mismatch(&format!("a variable of {}", self.describe(of)), &value.of),
            (_, Type::Void) => self.in_memory(value),
            (Mode::ConstRef, _) => self.convert(value, of).and_then(|value| self.in_memory(value)),
            _ => Ok(self.convert(value, of)?.code),
        }
    }

    /// The address of a value, which is put in the frame if it has none.
    pub(super) fn in_memory(&mut self, value: Value) -> Checked<Code> {
        if let Some(address) = value.address() {
            return Ok(address);
        } else if value.of == Type::String && value.code.constant().is_some() {
            return Ok(value.code);
        }
        let address = self.local(WORD);
        Ok(address.clone().after(vec![self.store(address, value)?]))
    }

    fn argument_cost(&mut self, mode: Mode, of: &Type, value: &Value) -> Checked<Option<Cost>> {
        match (mode, of) {
            (_, Type::Void) => Ok(Some(Cost::UNTYPED)),
            (Mode::Value | Mode::Const | Mode::ConstRef, _) | (_, Type::Open(_)) => self.cost(value, of),
            _ if value.address().is_none() || of.width() != value.of.width() => Ok(None),
            (_, Type::String | Type::Array(..)) if *of != value.of => Ok(None),
            _ => self.cost(value, of),
        }
    }

    fn call_cost(&mut self, routine: &Routine, arguments: &[Value]) -> Checked<Option<Cost>> {
        let missing = routine.tree.heading.parameters.get(arguments.len()..);
        if !missing.is_some_and(|missing| missing.iter().all(|parameter| parameter.default.is_some())) {
            return Ok(None);
        }
        let mut total = Cost::default();
        for ((mode, of), value) in routine.signature.parameters.iter().zip(arguments) {
            let Some(cost) = self.argument_cost(*mode, of, value)? else { return Ok(None) };
            total.0 += cost.0;
        }
        Ok(Some(total))
    }

    /// Of equal candidates the first wins: that is the nearest, and the heading before its implementation.
    fn choose(&mut self, candidates: &[SymbolId], arguments: &[Value]) -> Checked<Rc<Routine>> {
        let (mut best, mut routines): (Option<(Cost, usize)>, _) = (None, Vec::new());
        for candidate in candidates {
            let Meaning::Routine(routine) = self.meaning(*candidate)? else { continue };
            if let Some(cost) = self.call_cost(&routine, arguments)?
                && best.is_none_or(|(lowest, _)| cost.0 < lowest.0)
            {
                best = Some((cost, routines.len()));
            }
            routines.push(routine);
        }
        if let Some((_, index)) = best {
            return Ok(routines.swap_remove(index));
        }
        let Some(first) = routines.first() else { return self.fail("a routine expected") };
        let mut types =
            first.signature.parameters.iter().map(|(_, of)| of).chain(arguments.iter().map(|value| &value.of));
        if let Some(Type::Opaque(what)) = types.find(|of| matches!(of, Type::Opaque(_))) {
            return self.refuse(what);
        }
        let types: Vec<String> = arguments.iter().map(|value| self.describe(&value.of)).collect();
        self.fail(format!("no {} takes ({})", first.name, types.join(", ")))
    }
}
