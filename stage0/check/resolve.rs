//! Gives a declaration its meaning, the first time that it is used. A generic is resolved again for each use, in a
//! scope that binds its parameters.

use super::designators::Entity;
use super::routines::Routine;
use super::scopes::{Meaning, ScopeId, SymbolId, Wanted};
use super::types::{Family, Ordinal, Signature, Type, Value};
use super::{Checked, Compiler};
use crate::syntax::lexer::Name;
use crate::syntax::tree::*;
use std::rc::Rc;

/// A generic that specializes itself with ever larger types would never end.
const SPECIALIZATION_LIMIT: usize = 2000;

impl Compiler<'_> {
    pub(super) fn meaning(&mut self, id: SymbolId) -> Checked<Meaning> {
        let symbol = &mut self.symbols[id.0];
        if let Some(meaning) = &symbol.meaning {
            return Ok(meaning.clone());
        }
        let (scope, declaration) = (symbol.scope, symbol.declaration.clone().expect("a symbol has one or the other"));
        if std::mem::replace(&mut symbol.is_resolving, true) {
            return self.fail(format!("{} is defined by itself", declaration.name));
        }
        let meaning = self.visit(scope, declaration.at, |this| this.resolve(&declaration))?;
        self.symbols[id.0].meaning = Some(meaning.clone());
        Ok(meaning)
    }

    fn resolve(&mut self, declaration: &Declaration) -> Checked<Meaning> {
        Ok(match &declaration.definition {
            _ if !declaration.type_parameters.is_empty() => Meaning::Generic,
            Definition::Constant(expression) => Meaning::Value(self.constant(expression)?),
            Definition::Type(tree) => Meaning::Type(self.named_type(tree, &declaration.name)?),
            Definition::Variable(tree, first) => Meaning::Value(self.global(tree, first.as_deref())?),
            Definition::TypedConstant(tree, value) => Meaning::Value(self.global(tree, Some(value))?),
            Definition::Absolute(tree, target) => {
                let (of, target) = (self.type_of(tree)?, self.value(target)?);
                Meaning::Value(Value::at(of, self.place(&target)?))
            }
            Definition::Field(_) => Meaning::Field,
            Definition::Property(tree) => Meaning::Property(tree.clone()),
            Definition::Enumerator(tree) => {
                let of = self.type_of(tree)?;
                let Family::Enumeration(values) = self.ordinal(&of)?.family else { unreachable!("it came from one") };
                self.meaning(self.scopes[values.0].names[&declaration.name.key][0])?
            }
            Definition::Routine(tree) => Meaning::Routine(Rc::new(Routine {
                name: declaration.name.clone(),
                at: declaration.at,
                tree: tree.clone(),
                scope: self.scope,
                owner: self.owner(),
                signature: self.signature(&tree.heading)?,
                label: self.image.label(),
            })),
        })
    }

    /// The structure that a routine declared here is a method of. A generic method has its bindings in between.
    fn owner(&self) -> Option<Type> {
        let here = &self.scopes[self.scope.0];
        let outer = here.parent.filter(|parent| self.scopes[parent.0].depth == here.depth);
        [Some(self.scope), outer].into_iter().flatten().find_map(|scope| self.structure_type(scope))
    }

    pub(super) fn structure_type(&self, scope: ScopeId) -> Option<Type> {
        let (_, tree) = self.scopes[scope.0].structure.as_ref()?;
        Some(if tree.is_class { Type::Class(scope) } else { Type::Record(scope) })
    }

    pub(super) fn signature(&mut self, heading: &Heading) -> Checked<Rc<Signature>> {
        let mut optional =
            |tree: &Option<Rc<TypeTree>>| tree.as_ref().map_or(Ok(Type::Void), |tree| self.type_of(tree));
        let parameters = heading.parameters.iter().map(|parameter| Ok((parameter.mode, optional(&parameter.tree)?)));
        let parameters = parameters.collect::<Checked<_>>()?;
        Ok(Rc::new(Signature { parameters, result: optional(&heading.result)? }))
    }

    pub(super) fn specialize(&mut self, generic: SymbolId, arguments: Vec<Type>) -> Checked<SymbolId> {
        let symbol = &self.symbols[generic.0];
        if let Some((_, known)) = symbol.specializations.iter().find(|(types, _)| *types == arguments) {
            return Ok(*known);
        }
        let mut declaration = symbol.declaration.clone().expect("a generic is declared");
        let (name, parameters) = (declaration.name.clone(), std::mem::take(&mut declaration.type_parameters));
        if parameters.len() != arguments.len() {
            return self.fail(format!("{name} takes {} types", parameters.len()));
        } else if symbol.specializations.len() == SPECIALIZATION_LIMIT {
            return self.fail(format!("{name} is specialized more than {SPECIALIZATION_LIMIT} times"));
        }
        let bindings = self.new_scope(symbol.scope);
        for (parameter, argument) in parameters.iter().zip(&arguments) {
            self.define(bindings, parameter, Meaning::Type(argument.clone()));
        }
        let specialization = self.new_symbol(bindings, Some(declaration));
        self.enter(bindings, &name, specialization);
        self.symbols[generic.0].specializations.push((arguments, specialization));
        Ok(specialization)
    }

    pub(super) fn type_of(&mut self, tree: &Rc<TypeTree>) -> Checked<Type> {
        match &**tree {
            TypeTree::Named(name) => self.type_called(name),
            _ => self.named_type(tree, &Name::new("")),
        }
    }

    pub(super) fn type_called(&mut self, name: &Expression) -> Checked<Type> {
        match self.entity(name, Wanted::Type)? {
            Entity::Type(found) => Ok(found),
            _ => self.fail("a type expected"),
        }
    }

    fn named_type(&mut self, tree: &Rc<TypeTree>, name: &Name) -> Checked<Type> {
        // An enumeration is declared in several scopes, and is the same in all.
        let scope = if matches!(**tree, TypeTree::Enumeration(..)) { ScopeId::BUILT_IN } else { self.scope };
        if let Some(known) = self.resolved.get(&(Rc::as_ptr(tree), scope)) {
            return Ok(known.clone());
        }
        let made = self.new_type(tree, name)?;
        self.resolved.insert((Rc::as_ptr(tree), scope), made.clone());
        Ok(made)
    }

    fn new_type(&mut self, tree: &TypeTree, name: &Name) -> Checked<Type> {
        Ok(match tree {
            TypeTree::Named(name) => self.type_called(name)?,
            TypeTree::Distinct(inner) => match self.type_of(inner)? {
                Type::Ordinal(ordinal) => Type::Ordinal(Ordinal { identity: self.resolved.len() + 1, ..ordinal }),
                other => other,
            },
            TypeTree::Subrange(first, last) => {
                let ((of, low), (_, high)) = (self.ordinal_constant(first)?, self.ordinal_constant(last)?);
                let bytes = if of.family == Family::Integer { 1 } else { of.width.bytes };
                Type::Ordinal(Ordinal::range(of.family, low, high, bytes))
            }
            TypeTree::Enumeration(at, values) => self.enumeration(*at, values)?,
            TypeTree::Pointer(target) => Type::Pointer(self.type_ahead(target)?.into()),
            TypeTree::ClassOf(target) => match self.type_ahead(target)? {
                Type::Class(class) => Type::ClassOf(class),
                other => return self.mismatch("a class", &other),
            },
            TypeTree::Set(base) => match self.ordinal_of(base)? {
                base if base.low >= 0 && base.high < 256 => Type::Set(base),
                _ => return self.fail("the elements of a set must lie in 0..255"),
            },
            TypeTree::Array(index, element) => Type::Array(self.ordinal_of(index)?, self.type_of(element)?.into()),
            TypeTree::Dynamic(element) => Type::Dynamic(self.type_of(element)?.into()),
            TypeTree::Open(element) => Type::Open(self.type_of(element)?.into()),
            TypeTree::Procedure(heading) if heading.has("nested") => Type::Opaque("a nested procedural type"),
            TypeTree::Procedure(heading) if heading.has("object") => Type::Method(self.signature(heading)?),
            TypeTree::Procedure(heading) => Type::Procedure(self.signature(heading)?),
            TypeTree::Structure(tree) => {
                let scope = self.new_scope(self.scope);
                self.scopes[scope.0].path += &format!("{}.", name.key);
                self.scopes[scope.0].structure = Some((name.clone(), tree.clone()));
                self.declare_all(scope, &tree.members);
                if tree.is_class { Type::Class(scope) } else { Type::Record(scope) }
            }
            TypeTree::ForwardClass => return self.fail(format!("{name} is never defined")),
            TypeTree::Refused(what) => Type::Opaque(what),
        })
    }

    /// The target of a pointer, which may be declared later in the same scope.
    fn type_ahead(&mut self, target: &Expression) -> Checked<Type> {
        if let Form::Name(name) = &target.form
            && let Some(&[symbol, ..]) = self.scopes[self.scope.0].names.get(&name.key).map(Vec::as_slice)
            && let Meaning::Type(found) = self.meaning(symbol)?
        {
            return Ok(found);
        }
        self.type_called(target)
    }

    fn ordinal_of(&mut self, tree: &Rc<TypeTree>) -> Checked<Ordinal> {
        let of = self.type_of(tree)?;
        self.ordinal(&of)
    }

    fn enumeration(&mut self, at: Position, values: &[(Name, Option<Expression>)]) -> Checked<Type> {
        // While the type is incomplete, the values that are known stand for their numbers.
        let (earlier, scope) = (self.new_scope(self.scope), self.new_scope(self.scope));
        let mut numbers: Vec<i128> = Vec::new();
        for (name, value) in values {
            let number = match value {
                Some(value) => self.visit(earlier, at, |this| this.ordinal_constant(value))?.1,
                None => numbers.last().map_or(0, |last| last + 1),
            };
            self.define(earlier, name, Meaning::Value(Value::integer(number)));
            numbers.push(number);
        }
        let (low, high) = numbers.iter().fold((i128::MAX, i128::MIN), |(low, high), n| (low.min(*n), high.max(*n)));
        let of = Ordinal::range(Family::Enumeration(scope), low, high, self.switches(at).enumeration_size.into());
        for ((name, _), number) in values.iter().zip(numbers) {
            self.define(scope, name, Meaning::Value(Value::ordinal(of, number)));
        }
        Ok(Type::Ordinal(of))
    }

    pub(super) fn ordinal(&self, of: &Type) -> Checked<Ordinal> {
        if let Type::Ordinal(ordinal) = of { Ok(*ordinal) } else { self.mismatch("an ordinal", of) }
    }

    pub(super) fn mismatch<T>(&self, wanted: &str, found: &Type) -> Checked<T> {
        match found {
            Type::Opaque(what) => self.refuse(what),
            _ => self.fail(format!("{wanted} expected, not {}", self.describe(found))),
        }
    }

    pub(super) fn describe(&self, of: &Type) -> String {
        match of {
            Type::Record(scope) | Type::Class(scope) => return self.structure(*scope).0.to_string(),
            Type::Ordinal(Ordinal { family: Family::Integer, .. }) => "an integer",
            Type::Ordinal(Ordinal { family: Family::Boolean, .. }) => "a Boolean",
            Type::Ordinal(Ordinal { family: Family::Char, .. }) => "a character",
            Type::Ordinal(_) => "an enumeration",
            Type::Void => "something untyped",
            Type::Nil | Type::Pointer(_) => "a pointer",
            Type::String => "a string",
            Type::Set(_) | Type::List(_) => "a set",
            Type::Array(..) | Type::Dynamic(_) | Type::Open(_) => "an array",
            Type::ClassOf(_) => "a class reference",
            Type::Procedure(_) | Type::Method(_) => "a routine",
            Type::Opaque(what) => what,
        }
        .into()
    }
}
