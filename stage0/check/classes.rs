//! Ancestry and method tables. A slot is filled only if something calls through it, so that the virtual methods of
//! the runtime that lie outside the subset are never reached.

use super::managed::Action;
use super::routines::Routine;
use super::scopes::{Meaning, ScopeId};
use super::types::Type;
use super::{Checked, Compiler};
use crate::code::{Label, WORD};
use crate::syntax::tree::Definition;
use std::rc::Rc;

// Offsets in a method table, from docs/runtime.md.
const PARENT_CELL: i64 = 16;
const NAME: i64 = 24;
const RELEASE_FIELDS: i64 = 64;
const PARENT: i64 = 72;
const FIRST_SLOT: i64 = 96;

#[derive(Clone)]
pub struct Slot {
    /// The method that introduced it.
    origin: Label,
    method: Rc<Routine>,
}

impl Compiler<'_> {
    /// Gives nothing for TObject, and for a scope that is no class.
    pub(super) fn parent_class(&mut self, scope: ScopeId) -> Checked<Option<ScopeId>> {
        let (Some(Type::Class(_)), Some(outer)) = (self.structure_type(scope), self.scopes[scope.0].parent) else {
            return Ok(None);
        };
        let parent = match &self.structure(scope).1.parent {
            Some(name) => self.visit(outer, name.at, |this| this.type_called(name))?,
            None => match self.meaning(self.find_in_runtime("TObject")?)? {
                Meaning::Type(Type::Class(root)) if root == scope => return Ok(None),
                Meaning::Type(root) => root,
                _ => Type::Void,
            },
        };
        // An ancestor is complete before its heir starts, which also rules out a circle.
        match parent {
            Type::Class(parent) if self.may_derive(scope, parent) => Ok(Some(parent)),
            Type::Class(_) => self.fail(format!("the parent of {} is not defined before it", self.structure(scope).0)),
            _ => self.mismatch("a class", &parent),
        }
    }

    fn may_derive(&self, class: ScopeId, parent: ScopeId) -> bool {
        let start = |scope| self.structure(scope).1.parent.as_ref().map(|name| name.at);
        start(class).zip(start(parent)).is_none_or(|(heir, ancestor)| heir.unit != ancestor.unit || ancestor < heir)
    }

    /// How many steps lead from a class up to `ancestor`, if it is one.
    pub(super) fn distance(&mut self, mut class: ScopeId, ancestor: ScopeId) -> Checked<Option<u128>> {
        let mut steps = 0;
        while class != ancestor {
            let Some(parent) = self.parent_class(class)? else { return Ok(None) };
            (class, steps) = (parent, steps + 1);
        }
        Ok(Some(steps))
    }

    fn slots(&mut self, class: ScopeId) -> Checked<Rc<[Slot]>> {
        if let Some(slots) = self.classes.slots.get(&class) {
            return Ok(slots.clone());
        }
        let mut slots =
            self.parent_class(class)?.map_or(Ok(Vec::new()), |parent| self.slots(parent).map(|s| s.to_vec()))?;
        for symbol in self.scopes[class.0].symbols.clone() {
            let definition = self.symbols[symbol.0].declaration.as_ref().map(|found| &found.definition);
            if matches!(definition, Some(Definition::Routine(tree)) if tree.is_virtual())
                && let Meaning::Routine(method) = self.meaning(symbol)?
            {
                self.place_method(&mut slots, method)?;
            }
        }
        Ok(self.classes.slots.entry(class).or_insert(slots.into()).clone())
    }

    fn place_method(&mut self, slots: &mut Vec<Slot>, method: Rc<Routine>) -> Checked<()> {
        let is_overridden =
            |old: &Routine| old.name.key == method.name.key && old.signature.parameters == method.signature.parameters;
        match slots.iter().rposition(|slot| is_overridden(&slot.method)) {
            _ if !method.tree.heading.has("override") => slots.push(Slot { origin: method.label, method }),
            Some(index) => slots[index].method = method,
            None => {
                self.at = method.at;
                return self.fail(format!("no ancestor has a virtual {} to override", method.name));
            }
        }
        Ok(())
    }

    /// The offset of a virtual method in its table. From now on, each table has this slot filled.
    pub(super) fn slot_offset(&mut self, method: &Routine) -> Checked<i64> {
        let slots = self.slots(method.scope)?;
        let Some(index) = slots.iter().position(|slot| slot.method.label == method.label) else {
            return self.fail(format!("{} cannot be virtual", method.name));
        };
        self.classes.called.insert(slots[index].origin);
        Ok(FIRST_SLOT + index as i64 * WORD)
    }

    pub(super) fn method_table(&mut self, class: ScopeId) -> Checked<i64> {
        if let Some((_, table)) = self.classes.tables.iter().find(|(known, _)| *known == class) {
            return Ok(*table);
        }
        let (layout, slots) = (self.layout(class)?, self.slots(class)?);
        let table = self.image.reserve(FIRST_SLOT + slots.len() as i64 * WORD);
        self.classes.tables.push((class, table));
        let name = self.structure(class).0.to_string();
        let name = self.image.literal([&[name.len() as u8], name.as_bytes()].concat());
        self.image.write(table, &[layout.size, -layout.size].map(i64::to_le_bytes).concat());
        self.image.write_word(table + NAME, name);
        if let Some(parent) = self.parent_class(class)? {
            let parent = self.method_table(parent)?;
            self.image.write_word(table + PARENT, parent);
            self.image.write_word(table + PARENT_CELL, table + PARENT);
        }
        if layout.is_managed {
            let routine = self.generated_routine(Action::ReleaseFields, &Type::Class(class));
            self.image.write_label(table + RELEASE_FIELDS, routine);
        }
        Ok(table)
    }

    /// Reaches the methods in the slots that are called, and if `is_final`, writes their addresses.
    pub(super) fn fill_method_tables(&mut self, is_final: bool) -> Checked<()> {
        for (class, table) in self.classes.tables.clone() {
            for (slot, index) in self.slots(class)?.iter().zip(0..) {
                if self.classes.called.contains(&slot.origin) {
                    let label = self.reach(&slot.method);
                    if is_final {
                        self.image.write_label(table + FIRST_SLOT + index * WORD, label);
                    }
                }
            }
        }
        Ok(())
    }
}
