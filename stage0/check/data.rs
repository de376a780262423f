//! Constants, and the first values of variables.

use super::types::{Family, Ordinal, Type, Value};
use super::{Checked, Compiler};
use crate::code::{Code, WORD};
use crate::machine::Image;
use crate::syntax::tree::{Expression, Form, TypeTree};
use std::rc::Rc;

/// The count of a string or array that is never freed.
const CONSTANT_COUNT: i64 = -1;
/// The first word of a string's header: no code page, and elements of one byte.
const BYTE_ELEMENTS: i64 = 1 << 16;

impl Compiler<'_> {
    pub(super) fn string_literal(&mut self, text: &[u8]) -> Value {
        let header = [BYTE_ELEMENTS, CONSTANT_COUNT, text.len() as i64].map(i64::to_le_bytes).concat();
        let address = if text.is_empty() { 0 } else { self.image.literal([&header, text, &[0]].concat()) + 3 * WORD };
        Value::new(Type::String, Code::Constant(address))
    }

    /// The bytes of a constant string or character.
    pub(super) fn text_constant(&self, value: &Value) -> Option<Vec<u8>> {
        match (&value.of, value.code.constant()?) {
            (Type::String, 0) => Some(Vec::new()),
            (Type::String, address) => {
                let length = i64::from_le_bytes(self.image.read(address - WORD, WORD)?.try_into().ok()?);
                Some(self.image.read(address, length)?.to_vec())
            }
            (of, code) => of.is(Family::Char).then(|| vec![code as u8]),
        }
    }

    pub(super) fn constant(&mut self, expression: &Expression) -> Checked<Value> {
        fn is_constant(value: &Value) -> bool {
            match &value.of {
                Type::List(list) => list.iter().all(|(low, high)| is_constant(low) && high.iter().all(is_constant)),
                _ => matches!(value.code, Code::Constant(_) | Code::Routine(_)),
            }
        }
        let value = self.value(expression)?;
        if is_constant(&value) { Ok(value) } else { self.fail("a constant expected") }
    }

    pub(super) fn ordinal_constant(&mut self, expression: &Expression) -> Checked<(Ordinal, i128)> {
        let value = self.constant(expression)?;
        Ok((self.ordinal(&value.of)?, value.number().unwrap_or_default()))
    }

    pub(super) fn global(&mut self, tree: &Rc<TypeTree>, first: Option<&Expression>) -> Checked<Value> {
        let of = self.type_of(tree)?;
        let size = self.size(&of)?;
        if self.image.zeros + self.image.data.len() as i64 + size > Image::SIZE_LIMIT {
            return self.fail("the global variables are too large");
        }
        let address = if first.is_some() { self.image.reserve(size) } else { self.image.variable(size) };
        if let Some(first) = first {
            self.fill(address, &of, first)?;
        }
        Ok(Value::at(of, Code::Constant(address)))
    }

    fn fill(&mut self, address: i64, of: &Type, expression: &Expression) -> Checked<()> {
        self.at = expression.at;
        let items: Vec<&Expression> = match (&expression.form, of) {
            (Form::Aggregate(fields), Type::Record(scope)) => {
                for (name, value) in fields {
                    let Some(name) = name else { return self.fail("the name of a field expected") };
                    let field = self.field(*scope, name)?;
                    self.fill(address + field.offset, &field.of, value)?;
                }
                return Ok(());
            }
            // The parentheses around a single element leave no trace in the tree.
            (_, Type::Array(index, _)) if index.low == index.high => vec![expression],
            (Form::Aggregate(items), _) => items.iter().map(|(_, item)| item).collect(),
            _ => return self.fill_simple(address, of, expression),
        };
        self.fill_elements(address, of, &items)
    }

    fn fill_elements(&mut self, address: i64, of: &Type, items: &[&Expression]) -> Checked<()> {
        let count = items.len() as i64;
        let (first, element) = match of {
            Type::Array(index, element) if index.high - index.low + 1 == count.into() => (address, element),
            Type::Array(index, _) => return self.fail(format!("{} elements expected", index.high - index.low + 1)),
            Type::Dynamic(_) if items.is_empty() => return Ok(()),
            Type::Dynamic(element) => {
                let size = self.size(element)?;
                let header = self.image.reserve(2 * WORD + count * size);
                self.image.write(header, &[CONSTANT_COUNT, count - 1].map(i64::to_le_bytes).concat());
                self.image.write_word(address, header + 2 * WORD);
                (header + 2 * WORD, element)
            }
            _ => return self.mismatch("an array", of),
        };
        let size = self.size(element)?;
        items.iter().zip(0..).try_for_each(|(item, index)| self.fill(first + index * size, element, item))
    }

    fn fill_simple(&mut self, address: i64, of: &Type, expression: &Expression) -> Checked<()> {
        let (value, size) = (self.value(expression)?, self.size(of)?);
        if value.of == Type::Nil {
            return Ok(());
        }
        match (self.convert(value, of)?.code, of.width()) {
            (Code::Constant(value), Some(_)) => self.image.write(address, &value.to_le_bytes()[..size as usize]),
            (Code::Constant(source), None) => {
                let bytes = self.image.read(source, size).unwrap_or_default().to_vec();
                self.image.write(address, &bytes);
            }
            (Code::Routine(label), _) => self.image.write_label(address, label),
            _ => return self.fail("a constant expected"),
        }
        Ok(())
    }
}
