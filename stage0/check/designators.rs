//! Expressions, and above all what names, members, indices and properties stand for.

use super::routines::Job;
use super::scopes::{Meaning, ScopeId, SymbolId, Wanted};
use super::types::{Family, Ordinal, Type, Value};
use super::{Checked, Compiler};
use crate::code::{Code, Operator, WORD};
use crate::syntax::lexer::Name;
use crate::syntax::tree::{Definition, Expression, Form, PropertyTree, TypeTree};
use std::rc::Rc;

/// What stands before the dot, or `Self` where nothing does.
#[derive(Clone)]
pub enum Receiver {
    None,
    Type(Type),
    Value(Value),
    /// `Self`, for a call that is not dispatched.
    Inherited(Value),
}

pub struct Property {
    tree: Rc<PropertyTree>,
    owner: ScopeId,
    receiver: Receiver,
    indices: Vec<Value>,
}

/// What an expression stands for, before it is known whether a value is wanted.
pub enum Entity {
    Value(Value),
    Type(Type),
    Routines(Vec<SymbolId>, Receiver),
    Property(Property),
    Generic(SymbolId, Receiver),
    BuiltIn(&'static str),
    /// The name of a unit, or its first parts.
    Namespace(String),
}

impl Compiler<'_> {
    pub(super) fn value(&mut self, expression: &Expression) -> Checked<Value> {
        let entity = self.entity(expression, Wanted::Anything)?;
        self.evaluate(entity)
    }

    pub(super) fn values(&mut self, expressions: &[Expression]) -> Checked<Vec<Value>> {
        expressions.iter().map(|expression| self.value(expression)).collect()
    }

    pub(super) fn value_as(&mut self, expression: &Expression, of: &Type) -> Checked<Code> {
        let value = self.value(expression)?;
        Ok(self.convert(value, of)?.code)
    }

    pub(super) fn evaluate(&mut self, entity: Entity) -> Checked<Value> {
        match entity {
            Entity::Value(value) => Ok(value),
            Entity::Type(Type::Class(class)) => {
                Ok(Value::new(Type::ClassOf(class), Code::Constant(self.method_table(class)?)))
            }
            Entity::Type(of) => self.mismatch("a value", &of),
            Entity::Routines(candidates, receiver) => self.call(&candidates, receiver, Vec::new()),
            Entity::Property(property) => self.access(property, None),
            Entity::BuiltIn(name) => self.built_in(name, &[]),
            Entity::Generic(..) => self.fail("'specialize' expected"),
            Entity::Namespace(name) => self.fail(format!("unknown name {name}")),
        }
    }

    pub(super) fn entity(&mut self, expression: &Expression, wanted: Wanted) -> Checked<Entity> {
        self.at = expression.at;
        let value = match &expression.form {
            Form::Name(name) => return self.name(name, wanted),
            Form::Inherited(name) => return self.inherited(name.as_ref()),
            Form::Member(owner, name) => {
                let owner = self.entity(owner, if wanted == Wanted::Type { wanted } else { Wanted::Anything })?;
                self.at = expression.at;
                return self.member(owner, name, wanted);
            }
            Form::Specialize(generic, arguments) => return self.specialization(generic, arguments),
            Form::Index(array, indices) => {
                let (array, indices) = (self.entity(array, Wanted::Anything)?, &indices[..]);
                return self.index(array, indices);
            }
            Form::Integer(number) => Value::integer(*number),
            Form::Text(text) if text.len() == 1 => Value::ordinal(Ordinal::CHAR, text[0].into()),
            Form::Text(text) => self.string_literal(text),
            Form::Nil => Value::new(Type::Nil, Code::Constant(0)),
            Form::Call(callee, arguments) => self.call_expression(callee, arguments)?,
            Form::Unary("@", operand) => self.address_of(operand)?,
            Form::Unary(operator, operand) => {
                let operand = self.value(operand)?;
                self.unary(operator, operand)?
            }
            Form::Binary(operator, left, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                self.at = expression.at;
                self.binary(operator, left, right)?
            }
            Form::Brackets(items) => self.list(items)?,
            Form::Aggregate(_) => return self.fail("only a typed constant can have this form"),
            Form::Refused(what) => return self.refuse(what),
        };
        self.at = expression.at;
        Ok(Entity::Value(value))
    }

    fn name(&mut self, name: &Name, wanted: Wanted) -> Checked<Entity> {
        let symbols = self.find(&name.key, wanted)?;
        let Some(first) = symbols.first() else { return self.namespace(name.to_string()) };
        let mut home = self.symbols[first.0].scope;
        if let Meaning::Routine(routine) = self.meaning(*first)? {
            home = if let Some(Type::Class(owner) | Type::Record(owner)) = routine.owner { owner } else { home };
        }
        let receiver = match self.structure_type(home) {
            Some(owner) if wanted != Wanted::Type => {
                self.own_instance()?.map_or(Receiver::Type(owner), Receiver::Value)
            }
            _ => Receiver::None,
        };
        self.bind(symbols, receiver)
    }

    fn own_instance(&mut self) -> Checked<Option<Value>> {
        let meaning = self.find("self", Wanted::Anything)?.first().map(|symbol| self.meaning(*symbol)).transpose()?;
        Ok(if let Some(Meaning::Value(value)) = meaning { Some(value) } else { None })
    }

    fn namespace(&self, name: String) -> Checked<Entity> {
        let prefix = format!("{}.", name.to_lowercase());
        if self.units.iter().any(|unit| format!("{}.", unit.key).starts_with(&prefix)) {
            Ok(Entity::Namespace(name))
        } else {
            self.fail(format!("unknown name {name}"))
        }
    }

    fn bind(&mut self, symbols: Vec<SymbolId>, receiver: Receiver) -> Checked<Entity> {
        let (first, owner) = (symbols[0], self.symbols[symbols[0].0].scope);
        Ok(match self.meaning(first)? {
            Meaning::Type(of) => Entity::Type(of),
            Meaning::Value(value) | Meaning::Result(value) => Entity::Value(value),
            Meaning::Routine(_) => Entity::Routines(symbols, receiver),
            Meaning::Property(tree) => Entity::Property(Property { tree, owner, receiver, indices: Vec::new() }),
            Meaning::Generic => Entity::Generic(first, receiver),
            Meaning::BuiltIn(name) => Entity::BuiltIn(name),
            Meaning::Field => {
                let name = self.symbols[first.0].declaration.as_ref().expect("a field is declared").name.clone();
                let field = self.field(owner, &name)?;
                let instance = match receiver {
                    Receiver::Value(instance) | Receiver::Inherited(instance) => instance.code,
                    // As in SizeOf(TPoint.X), or @TPoint.X for an offset.
                    _ => Code::Constant(0),
                };
                Entity::Value(Value::at(field.of, instance.plus(field.offset)))
            }
        })
    }

    pub(super) fn member(&mut self, owner: Entity, name: &Name, wanted: Wanted) -> Checked<Entity> {
        let (of, receiver) = match owner {
            Entity::Namespace(prefix) => return self.unit_member(&prefix, name, wanted),
            Entity::Type(of) => (of.clone(), Receiver::Type(of)),
            _ => match self.evaluate(owner)? {
                Value { of: Type::Pointer(of), code, .. } => {
                    ((*of).clone(), Receiver::Value(Value::at((*of).clone(), code)))
                }
                value => (value.of.clone(), Receiver::Value(value)),
            },
        };
        match of {
            Type::Record(scope) | Type::Class(scope) | Type::ClassOf(scope) => {
                self.member_of(scope, receiver, name, wanted)
            }
            Type::Ordinal(Ordinal { family: Family::Enumeration(scope), .. }) => {
                self.member_of(scope, receiver, name, wanted)
            }
            _ => self.mismatch("a record or class", &of),
        }
    }

    fn member_of(&mut self, scope: ScopeId, receiver: Receiver, name: &Name, wanted: Wanted) -> Checked<Entity> {
        let symbols = self.find_members(scope, &name.key, wanted)?;
        if symbols.is_empty() { self.fail(format!("unknown member {name}")) } else { self.bind(symbols, receiver) }
    }

    fn unit_member(&mut self, prefix: &str, name: &Name, wanted: Wanted) -> Checked<Entity> {
        let symbols = match self.units.iter().position(|unit| unit.key.eq_ignore_ascii_case(prefix)) {
            Some(unit) if unit == self.at.unit => self.find_members(self.units[unit].scope, &name.key, wanted)?,
            Some(unit) => {
                let parts = self.units[unit].uses.iter().filter(|_| self.units[unit].source.reexports);
                let units: Vec<usize> = parts.map(|(part, _)| *part).chain([unit]).collect();
                self.find_exported(&units, &name.key, wanted, Vec::new())
            }
            None => Vec::new(),
        };
        if symbols.is_empty() { self.namespace(format!("{prefix}.{name}")) } else { self.bind(symbols, Receiver::None) }
    }

    fn specialization(&mut self, generic: &Expression, arguments: &[Rc<TypeTree>]) -> Checked<Entity> {
        let Entity::Generic(symbol, receiver) = self.entity(generic, Wanted::Generic)? else {
            return self.fail("a generic expected");
        };
        let arguments = arguments.iter().map(|argument| self.type_of(argument)).collect::<Checked<_>>()?;
        let symbol = self.specialize(symbol, arguments)?;
        self.bind(vec![symbol], receiver)
    }

    fn inherited(&mut self, name: Option<&Name>) -> Checked<Entity> {
        let instance = self.own_instance()?;
        let (Some(instance @ Value { of: Type::Class(class) | Type::ClassOf(class), .. }), Some(routine)) =
            (&instance, self.frame.routine.clone())
        else {
            return self.fail("'inherited' needs a method of a class");
        };
        let Some(parent) = self.parent_class(*class)? else { return self.fail("TObject inherits nothing") };
        let receiver = Receiver::Inherited(instance.clone());
        if let Some(name) = name {
            return self.member_of(parent, receiver, name, Wanted::Anything);
        }
        // Alone, it passes the method's own parameters on, if there is a method to take them.
        let candidates = self.find_members(parent, &routine.name.key, Wanted::Callee)?;
        let mut arguments = Vec::new();
        for parameter in &routine.tree.heading.parameters {
            let entity = self.name(&parameter.name, Wanted::Anything)?;
            arguments.push(self.evaluate(entity)?);
        }
        let nothing = Value::statement(Code::NOTHING);
        Ok(Entity::Value(if candidates.is_empty() { nothing } else { self.call(&candidates, receiver, arguments)? }))
    }

    /// Reads a property, or writes `new` to it.
    pub(super) fn access(&mut self, property: Property, new: Option<Value>) -> Checked<Value> {
        let Property { tree, owner, receiver, mut indices } = property;
        let Some(accessor) = (if new.is_some() { &tree.writer } else { &tree.reader }) else {
            return self.fail(if new.is_some() {
                "the property cannot be written"
            } else {
                "the property cannot be read"
            });
        };
        if let Some(selector) = &tree.selector {
            indices.push(self.visit(owner, selector.at, |this| this.constant(selector))?);
        }
        match (self.visit(owner, accessor.at, |this| this.accessor(accessor, receiver))?, new) {
            (Entity::Routines(candidates, receiver), new) => {
                indices.extend(new);
                self.call(&candidates, receiver, indices)
            }
            (Entity::Value(field), Some(new)) => self.assign(field, new).map(Value::statement),
            (field, _) => self.evaluate(field),
        }
    }

    fn accessor(&mut self, accessor: &Expression, receiver: Receiver) -> Checked<Entity> {
        match &accessor.form {
            Form::Name(name) => self.member_of(self.scope, receiver, name, Wanted::Anything),
            Form::Member(record, name) => {
                let record = self.accessor(record, receiver)?;
                self.member(record, name, Wanted::Anything)
            }
            Form::Index(array, indices) => {
                let array = self.accessor(array, receiver)?;
                self.index(array, indices)
            }
            _ => self.fail("a field or method expected"),
        }
    }

    fn default_property(&mut self, structure: ScopeId, receiver: Receiver) -> Checked<Entity> {
        for member in &self.structure(structure).1.members {
            if let Definition::Property(tree) = &member.definition
                && tree.is_default
            {
                return Ok(Entity::Property(Property {
                    tree: tree.clone(),
                    owner: structure,
                    receiver,
                    indices: Vec::new(),
                }));
            }
        }
        match self.parent_class(structure)? {
            Some(parent) => self.default_property(parent, receiver),
            None => self.fail("there is no default property to index"),
        }
    }

    fn index(&mut self, array: Entity, indices: &[Expression]) -> Checked<Entity> {
        let [index, rest @ ..] = indices else { return Ok(array) };
        let array = match array {
            Entity::Property(mut property) if property.indices.len() < property.tree.index_count => {
                property.indices.push(self.value(index)?);
                return self.index(Entity::Property(property), rest);
            }
            _ => self.evaluate(array)?,
        };
        if let Type::Record(structure) | Type::Class(structure) = array.of {
            let property = self.default_property(structure, Receiver::Value(array))?;
            return self.index(property, indices);
        }
        let element = match &index.form {
            Form::Binary("..", first, last) => self.slice(array, first, last)?,
            _ => {
                let index = self.ordinal_value(index)?;
                self.element(array, index)?
            }
        };
        self.index(Entity::Value(element), rest)
    }

    pub(super) fn ordinal_value(&mut self, expression: &Expression) -> Checked<Code> {
        let value = self.value(expression)?;
        self.ordinal(&value.of).map(|_| value.code)
    }

    pub(super) fn element(&mut self, array: Value, index: Code) -> Checked<Value> {
        let (element, base, low) = match &array.of {
            Type::Array(range, element) => ((**element).clone(), array.code.clone(), range.low as i64),
            Type::Dynamic(element) | Type::Pointer(element) => ((**element).clone(), array.code.clone(), 0),
            Type::Open(element) => ((**element).clone(), array.code.clone().word(), 0),
            Type::String => (Type::CHAR, array.code.clone(), 1),
            other => return self.mismatch("an array", other),
        };
        let size = self.stride(&element)?;
        let locate = |base: Code| match base.constant() {
            Some(base) => index.clone().times(size).plus(base.wrapping_sub(low.wrapping_mul(size))),
            None => base.binary(Operator::Add, index.clone().times(size)).plus(low.wrapping_mul(-size)),
        };
        let mut value = Value::at(element, locate(base));
        if let (Type::String, Some(string)) = (&array.of, array.address()) {
            let mut steps = Vec::new();
            let string = self.repeatable(string, &mut steps);
            steps.push(self.replace(string.clone(), "StringUnique", Vec::new())?);
            value.writable = Some(locate(string.word().after(steps)).into());
        }
        Ok(value)
    }

    /// How far a pointer to this type moves in one step.
    pub(super) fn stride(&mut self, element: &Type) -> Checked<i64> {
        if *element == Type::Void { Ok(1) } else { self.size(element) }
    }

    fn slice(&mut self, array: Value, first: &Expression, last: &Expression) -> Checked<Value> {
        let (mut steps, first) = (Vec::new(), self.ordinal_value(first)?);
        let first = self.repeatable(first, &mut steps);
        let count = self.ordinal_value(last)?.binary(Operator::Subtract, first.clone()).plus(1);
        let start = self.element(array, first)?;
        let address = self.place(&start)?;
        Ok(self.open_array(&start.of.into(), address, count, steps))
    }

    pub(super) fn place(&self, value: &Value) -> Checked<Code> {
        value.address().map_or_else(|| self.fail("a variable expected"), Ok)
    }

    pub(super) fn writable_place(&self, value: &Value) -> Checked<Code> {
        value.writable.as_deref().map_or_else(|| self.place(value), |address| Ok(address.clone()))
    }

    pub(super) fn address_of(&mut self, operand: &Expression) -> Checked<Value> {
        let entity = self.entity(operand, Wanted::Callee)?;
        let Entity::Routines(candidates, receiver) = entity else {
            let value = self.evaluate(entity)?;
            return Ok(Value::new(Type::pointer(), self.place(&value)?));
        };
        let Meaning::Routine(routine) = self.meaning(candidates[0])? else { return self.fail("a routine expected") };
        let signature = routine.signature.clone();
        if self.scopes[routine.scope.0].depth > 0 {
            return self.refuse("the address of a nested routine");
        } else if routine.tree.heading.has("cdecl") {
            let label = self.image.label();
            self.jobs.push(Job::Foreign(routine, label));
            return Ok(Value::new(Type::pointer(), Code::Routine(label)));
        }
        let is_unbound = matches!(receiver, Receiver::Type(_)) && !routine.tree.is_class_method;
        let Some(instance) = (if is_unbound { None } else { self.self_argument(&routine, &receiver)? }) else {
            return Ok(Value::new(Type::Procedure(signature), Code::Routine(self.reach(&routine))));
        };
        let pair = self.local(2 * WORD);
        let code = self.target(&routine, &receiver, pair.clone().plus(WORD).word())?;
        let steps = vec![pair.clone().plus(WORD).store_word(instance), pair.clone().store_word(code)];
        Ok(Value::at(Type::Method(signature), pair.after(steps)))
    }
}
