//! Symbols, and how a name finds them. A scope is filled at once, so a use sees only what stands before it in the text.

use super::routines::Routine;
use super::types::{Type, Value};
use super::{Checked, Compiler};
use crate::syntax::lexer::Name;
use crate::syntax::tree::{Declaration, Definition, Position, PropertyTree, StructureTree, TypeTree};
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ScopeId(pub usize);

impl ScopeId {
    pub const BUILT_IN: ScopeId = ScopeId(0);
}

#[derive(Clone, Copy, PartialEq)]
pub struct SymbolId(pub usize);

#[derive(Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    /// How many routines are around it.
    pub depth: usize,
    pub symbols: Vec<SymbolId>,
    pub names: HashMap<Rc<str>, Vec<SymbolId>>,
    /// The routines that have a body here, by their owner's path and their key.
    pub bodies: HashMap<String, Vec<Declaration>>,
    /// The keys of the structures around it, itself too, each with a dot after it.
    pub path: String,
    pub structure: Option<(Name, Rc<StructureTree>)>,
}

#[derive(Clone)]
pub enum Meaning {
    Type(Type),
    Value(Value),
    /// A function's own name, where it is not called.
    Result(Value),
    Field,
    Routine(Rc<Routine>),
    Property(Rc<PropertyTree>),
    Generic,
    BuiltIn(&'static str),
}

pub struct Symbol {
    pub scope: ScopeId,
    /// Without one, the symbol has had its meaning from the start.
    pub declaration: Option<Declaration>,
    pub meaning: Option<Meaning>,
    pub is_resolving: bool,
    pub specializations: Vec<(Vec<Type>, SymbolId)>,
}

/// What a name must stand for. The others of that name are passed over.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Anything,
    Callee,
    Type,
    Generic,
}

impl Symbol {
    fn definition(&self) -> Option<&Definition> {
        self.declaration.as_ref().map(|declaration| &declaration.definition)
    }

    fn is(&self, wanted: Wanted) -> bool {
        match wanted {
            Wanted::Anything => true,
            Wanted::Callee => !matches!(self.meaning, Some(Meaning::Result(_))),
            Wanted::Type => {
                matches!(
                    (self.definition(), &self.meaning),
                    (Some(Definition::Type(_)), _) | (_, Some(Meaning::Type(_)))
                )
            }
            Wanted::Generic => self.declaration.as_ref().is_some_and(|found| !found.type_parameters.is_empty()),
        }
    }

    fn is_visible_from(&self, at: Position) -> bool {
        self.declaration
            .as_ref()
            .is_none_or(|found| if found.at.unit == at.unit { found.at < at } else { !found.is_private })
    }

    fn is_routine(&self) -> bool {
        matches!(self.definition(), Some(Definition::Routine(_)))
    }

    fn is_overload(&self) -> bool {
        matches!(self.definition(), Some(Definition::Routine(tree)) if tree.heading.has("overload"))
    }
}

impl Compiler<'_> {
    pub(super) fn new_scope(&mut self, parent: ScopeId) -> ScopeId {
        let Scope { depth, path, .. } = &self.scopes[parent.0];
        self.scopes.push(Scope { parent: Some(parent), depth: *depth, path: path.clone(), ..Scope::default() });
        ScopeId(self.scopes.len() - 1)
    }

    /// A symbol that no name finds.
    pub(super) fn new_symbol(&mut self, scope: ScopeId, declaration: Option<Declaration>) -> SymbolId {
        self.symbols.push(Symbol {
            scope,
            declaration,
            meaning: None,
            is_resolving: false,
            specializations: Vec::new(),
        });
        SymbolId(self.symbols.len() - 1)
    }

    pub(super) fn enter(&mut self, scope: ScopeId, name: &Name, symbol: SymbolId) {
        self.scopes[scope.0].symbols.push(symbol);
        self.scopes[scope.0].names.entry(name.key.clone()).or_default().push(symbol);
    }

    pub(super) fn define(&mut self, scope: ScopeId, name: &Name, meaning: Meaning) {
        let symbol = self.new_symbol(scope, None);
        self.symbols[symbol.0].meaning = Some(meaning);
        self.enter(scope, name, symbol);
    }

    pub(super) fn declare_all(&mut self, scope: ScopeId, declarations: &[Declaration]) {
        declarations.iter().for_each(|declaration| self.declare(scope, declaration.clone()));
    }

    fn declare(&mut self, scope: ScopeId, declaration: Declaration) {
        let name = declaration.name.clone();
        self.declare_enumerators(scope, &declaration.definition);
        if let Definition::Routine(tree) = &declaration.definition {
            if tree.body.is_some() {
                let path = format!("{}{}", tree.owner, name.key);
                self.scopes[scope.0].bodies.entry(path).or_default().push(declaration.clone());
            }
            if !tree.owner.is_empty() {
                return;
            }
        }
        if let Some(earlier) = self.scopes[scope.0].names.get(&name.key)
            && let Some(Declaration { definition, .. }) = &mut self.symbols[earlier[0].0].declaration
            && matches!(definition, Definition::Type(tree) if matches!(**tree, TypeTree::ForwardClass))
        {
            *definition = declaration.definition;
            return;
        }
        let symbol = self.new_symbol(scope, Some(declaration));
        self.enter(scope, &name, symbol);
    }

    /// The values of an enumeration belong to each scope around it, however deep in a type it stands.
    fn declare_enumerators(&mut self, scope: ScopeId, definition: &Definition) {
        use Definition::{Field, Type, TypedConstant, Variable};
        let (Type(tree) | Field(tree) | Variable(tree, _) | TypedConstant(tree, _)) = definition else { return };
        match &**tree {
            TypeTree::Enumeration(at, values) if !self.switches(*at).scoped_enumerations => {
                for (name, _) in values {
                    let (name, definition) = (name.clone(), Definition::Enumerator(tree.clone()));
                    let type_parameters = Vec::new();
                    self.declare(scope, Declaration { name, at: *at, is_private: false, type_parameters, definition });
                }
            }
            TypeTree::Set(inner) | TypeTree::Dynamic(inner) | TypeTree::Array(_, inner) => {
                self.declare_enumerators(scope, &Type(inner.clone()))
            }
            TypeTree::Structure(structure) => {
                structure.members.iter().for_each(|member| self.declare_enumerators(scope, &member.definition))
            }
            _ => {}
        }
    }

    pub(super) fn export(&mut self, scope: ScopeId, end: Position) {
        for (key, symbols) in &self.scopes[scope.0].names {
            let public = symbols.iter().filter(|symbol| self.symbols[symbol.0].is_visible_from(end));
            self.exports.entry(key.clone()).or_default().extend(public);
        }
    }

    /// Adds a scope's symbols of this name to `found`, and returns whether they hide those further out.
    fn gather(&self, scope: ScopeId, key: &str, wanted: Wanted, at: Position, found: &mut Vec<SymbolId>) -> bool {
        let start = found.len();
        let symbols = self.scopes[scope.0].names.get(key).into_iter().flatten();
        found.extend(symbols.filter(|id| {
            let symbol = &self.symbols[id.0];
            symbol.is(wanted) && symbol.is_visible_from(at) && (start == 0 || symbol.is_routine())
        }));
        found.len() > start && !found[start..].iter().any(|id| self.symbols[id.0].is_overload())
    }

    /// The members of this name in a structure and its ancestors.
    pub(super) fn find_members(&mut self, structure: ScopeId, key: &str, wanted: Wanted) -> Checked<Vec<SymbolId>> {
        let (mut found, mut next) = (Vec::new(), Some(structure));
        while let Some(scope) = next {
            // After a dot, the member may be declared later than the text that names it.
            let unit = self.at.unit;
            if self.gather(scope, key, wanted, Position { unit, token: usize::MAX }, &mut found) {
                break;
            }
            next = self.parent_class(scope)?;
        }
        Ok(found)
    }

    /// The symbols that a name stands for here: several if it is overloaded, the nearest first.
    pub(super) fn find(&mut self, key: &str, wanted: Wanted) -> Checked<Vec<SymbolId>> {
        let (mut found, mut scope) = (Vec::new(), self.scope);
        while let Some(parent) = self.scopes[scope.0].parent {
            let mut next = Some(scope);
            while let Some(inner) = next {
                if self.gather(inner, key, wanted, self.at, &mut found) {
                    return Ok(found);
                }
                next = self.parent_class(inner)?;
            }
            if !found.is_empty() && self.scopes[scope.0].structure.is_some() {
                return Ok(found);
            }
            scope = parent;
        }
        let uses = self.units[self.at.unit].uses.iter().filter(|(_, from)| *from <= self.at);
        Ok(self.find_exported(&uses.map(|(unit, _)| *unit).collect::<Vec<_>>(), key, wanted, found))
    }

    /// Goes on looking in the interfaces of these units, from the last, and then among the built-in names.
    pub(super) fn find_exported(
        &self,
        units: &[usize],
        key: &str,
        wanted: Wanted,
        mut found: Vec<SymbolId>,
    ) -> Vec<SymbolId> {
        let exported = self.exports.get(key).map_or(&[][..], Vec::as_slice);
        for unit in units.iter().rev().map(|index| &self.units[*index]) {
            if exported.iter().any(|id| self.symbols[id.0].scope == unit.scope)
                && self.gather(unit.scope, key, wanted, unit.tree.implementation, &mut found)
                && !unit.is_reexported
            {
                return found;
            }
        }
        self.gather(ScopeId::BUILT_IN, key, wanted, self.at, &mut found);
        found
    }

    pub(super) fn find_in_runtime(&self, name: &str) -> Checked<SymbolId> {
        let mut symbols = self.exports.get(name.to_ascii_lowercase().as_str()).into_iter().flatten();
        let declared_in =
            |id: &SymbolId| self.symbols[id.0].declaration.as_ref().map(|found| &self.units[found.at.unit]);
        match symbols.find(|id| declared_in(id).is_some_and(|unit| unit.is_system())) {
            Some(symbol) => Ok(*symbol),
            None => self.fail(format!("the runtime does not declare {name}")),
        }
    }

    pub(super) fn runtime_value(&mut self, name: &str) -> Checked<Value> {
        match self.meaning(self.find_in_runtime(name)?)? {
            Meaning::Value(value) => Ok(value),
            _ => self.fail(format!("the runtime's {name} is no variable")),
        }
    }
}
