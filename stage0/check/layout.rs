//! Sizes, alignments and the offsets of fields, as fpc has them.

use super::scopes::ScopeId;
use super::types::{LARGE_SET, Type};
use super::{Checked, Compiler};
use crate::code::WORD;
use crate::machine::Image;
use crate::syntax::lexer::Name;
use crate::syntax::tree::{Definition, StructureTree};
use std::rc::Rc;

#[derive(Clone)]
pub struct Field {
    pub key: Rc<str>,
    pub of: Type,
    pub offset: i64,
}

#[derive(Clone)]
pub struct Layout {
    /// Inherited ones come first.
    pub fields: Vec<Field>,
    pub size: i64,
    alignment: i64,
    pub is_managed: bool,
}

pub fn align(offset: i64, alignment: i64) -> i64 {
    (offset + alignment - 1) & -alignment
}

impl Compiler<'_> {
    pub(super) fn structure(&self, scope: ScopeId) -> (Name, Rc<StructureTree>) {
        self.scopes[scope.0].structure.clone().expect("records and classes have one")
    }

    pub(super) fn size(&mut self, of: &Type) -> Checked<i64> {
        let size = match of {
            _ if of.width().is_some() => return Ok(of.width().map_or(0, |width| width.bytes)),
            Type::Set(_) => LARGE_SET.into(),
            Type::Array(index, element) => (index.high - index.low + 1).max(0) * i128::from(self.size(element)?),
            Type::Record(scope) => self.layout(*scope)?.size.into(),
            Type::Method(_) | Type::Open(_) => (2 * WORD).into(),
            _ => return self.mismatch("a type with a size", of),
        };
        if size > Image::SIZE_LIMIT.into() { self.fail("the type is too large") } else { Ok(size as i64) }
    }

    fn alignment(&mut self, of: &Type) -> Checked<i64> {
        match of {
            Type::Array(_, element) => self.alignment(element),
            Type::Record(scope) => Ok(self.layout(*scope)?.alignment),
            _ => Ok(self.size(of)?.min(WORD)),
        }
    }

    /// Whether a value holds strings or dynamic arrays.
    pub(super) fn is_managed(&mut self, of: &Type) -> Checked<bool> {
        match of {
            Type::Array(_, element) => self.is_managed(element),
            Type::Record(scope) => Ok(self.layout(*scope)?.is_managed),
            _ => Ok(matches!(of, Type::String | Type::Dynamic(_))),
        }
    }

    pub(super) fn layout(&mut self, scope: ScopeId) -> Checked<Rc<Layout>> {
        match self.layouts.get(&scope) {
            Some(Some(layout)) => return Ok(layout.clone()),
            Some(None) => return self.fail(format!("{} contains itself", self.structure(scope).0)),
            None => self.layouts.insert(scope, None),
        };
        let layout = Rc::new(self.lay_out(scope)?);
        self.layouts.insert(scope, Some(layout.clone()));
        Ok(layout)
    }

    fn lay_out(&mut self, scope: ScopeId) -> Checked<Layout> {
        let (_, tree) = self.structure(scope);
        let header = if tree.is_class { WORD } else { 0 };
        let mut layout = match self.parent_class(scope)? {
            Some(parent) => (*self.layout(parent)?).clone(),
            None => Layout { fields: Vec::new(), size: header, alignment: header.max(1), is_managed: false },
        };
        for member in &tree.members {
            let Definition::Field(field) = &member.definition else { continue };
            self.visit(scope, member.at, |this| {
                let of = this.type_of(field)?;
                let alignment = if tree.is_packed { 1 } else { this.alignment(&of)? };
                let offset = align(layout.size, alignment);
                layout.size = offset + this.size(&of)?;
                layout.alignment = layout.alignment.max(alignment);
                layout.is_managed |= this.is_managed(&of)?;
                layout.fields.push(Field { key: member.name.key.clone(), of, offset });
                Ok(())
            })?;
        }
        layout.size = align(layout.size, layout.alignment);
        Ok(layout)
    }

    pub(super) fn field(&mut self, scope: ScopeId, name: &Name) -> Checked<Field> {
        match self.layout(scope)?.fields.iter().rfind(|field| field.key == name.key) {
            Some(field) => Ok(field.clone()),
            None => self.fail(format!("{} has no field {name}", self.structure(scope).0)),
        }
    }
}
