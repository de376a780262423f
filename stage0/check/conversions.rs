//! What converts to what, how readily, and by which code. Casts too.

use super::types::{Element, Family, Ordinal, Type, Value};
use super::{Checked, Compiler};
use crate::code::{Code, Relation, WORD};
use std::rc::Rc;

/// Orders overloads: by the sum of their levels of conversion, and within that by how far the types lie apart.
#[derive(Clone, Copy, Default)]
pub struct Cost(pub u128);

impl Cost {
    pub const UNTYPED: Cost = Cost::level(6);

    const fn level(level: u32) -> Cost {
        Cost(1 << (72 + 4 * level))
    }

    fn between(from: Ordinal, to: Ordinal) -> Cost {
        let distance = from.low.abs_diff(to.low) + from.high.abs_diff(to.high);
        let level = if to.low <= from.low && from.high <= to.high { 1 } else { 3 };
        let changes_sign = from.width.is_signed != to.width.is_signed;
        if distance == 0 { Cost(1) } else { Cost(Cost::level(level).0 + 2 * distance + u128::from(changes_sign)) }
    }
}

impl Compiler<'_> {
    /// Gives nothing if the value does not convert.
    pub(super) fn cost(&mut self, value: &Value, to: &Type) -> Checked<Option<Cost>> {
        let is_untyped = |of: &Type| matches!(of, Type::Pointer(target) if **target == Type::Void);
        let is_text_constant = || self.text_constant(value).is_some();
        let level = match (&value.of, to) {
            (_, Type::Opaque(_)) => return Ok(None),
            (from, _) if from == to => return Ok(Some(Cost(0))),
            (Type::Ordinal(from), Type::Ordinal(to)) => {
                return Ok((from.family == to.family).then(|| Cost::between(*from, *to)));
            }
            (Type::Class(from), Type::Class(to)) | (Type::ClassOf(from), Type::ClassOf(to)) => {
                return Ok(self.distance(*from, *to)?.map(|steps| Cost(Cost::level(1).0 + steps)));
            }
            (Type::Set(from), Type::Set(to)) if from.family == to.family => 0,
            (Type::List(list), Type::Set(to)) if list.iter().all(|(first, _)| first.of.is(to.family)) => 0,
            (Type::List(list), Type::Open(element)) => return self.list_cost(list, element, 1),
            (Type::List(list), Type::Dynamic(element)) => return self.list_cost(list, element, 2),
            (Type::Array(_, from) | Type::Dynamic(from), Type::Open(element)) if from == element => 0,
            (Type::String, Type::Open(element)) if element.is(Family::Char) => 3,
            (from, Type::Open(element)) if from == &**element => 4,
            (_, Type::Open(element)) => return Ok(self.cost(value, element)?.map(|_| Cost::level(5))),
            (Type::Array(..) | Type::Open(_), Type::Dynamic(element)) => {
                return Ok(self.cost(value, &Type::Open(element.clone()))?.map(|_| Cost::level(3)));
            }
            (Type::Ordinal(_), Type::String) if value.of.is_text() => 1,
            (from, Type::String) if from.is_text() => 3,
            (_, Type::Pointer(_) | Type::Array(..)) if to.is_text() && is_text_constant() => 2,
            (Type::Array(_, from), Type::Pointer(target)) if from == target => 1,
            (Type::Nil, Type::Dynamic(_) | Type::Method(_)) => 2,
            (Type::Nil, _) if to.is_address() => 1,
            (from, _) if from.is_address() && is_untyped(to) => 2,
            (from, _) if is_untyped(from) && to.is_address() => 2,
            (Type::Pointer(_), Type::Pointer(_)) => 5,
            _ => return Ok(None),
        };
        Ok(Some(Cost::level(level)))
    }

    fn list_cost(&mut self, list: &[Element], element: &Type, level: u32) -> Checked<Option<Cost>> {
        let mut worst = 0;
        for (value, last) in list {
            let (Some(cost), None) = (self.cost(value, element)?, last) else { return Ok(None) };
            worst = worst.max(cost.0);
        }
        Ok(Some(Cost(Cost::level(level).0 + worst)))
    }

    pub(super) fn convert(&mut self, value: Value, to: &Type) -> Checked<Value> {
        if self.cost(&value, to)?.is_none() {
            return match to {
                Type::Opaque(what) => self.refuse(what),
                _ => self.mismatch(&self.describe(to), &value.of),
            };
        }
        let text = if to.is_text() { self.text_constant(&value) } else { None };
        let code = match (&value.of, to, text) {
            (from, ..) if from == to => return Ok(value),
            (Type::Ordinal(Ordinal::LONG_BOOL), ..) if to.is(Family::Boolean) => value.code.is_zero().is_zero(),
            (_, Type::Ordinal(Ordinal::LONG_BOOL), _) => value.code.times(-1),
            (Type::Ordinal(from), Type::Ordinal(to), _) if !to.width.holds(from.width) => value.code.extend(to.width),
            (_, Type::Set(base), _) => self.convert_to_set(value, *base)?,
            (_, Type::Open(element), _) => return self.convert_to_open_array(value, element),
            (Type::List(list), Type::Dynamic(_), _) if list.is_empty() => Code::Constant(0),
            (Type::Nil, Type::Dynamic(_), _) => value.code,
            (_, Type::Dynamic(element), _) => return self.dynamic_copy(value, element),
            (_, Type::String, Some(text)) => return Ok(self.string_literal(&text)),
            (_, Type::String, None) => return self.convert_to_string(value),
            (_, Type::Pointer(_), Some(text)) => Code::Constant(self.image.literal([&text[..], &[0]].concat())),
            (_, Type::Array(..), Some(mut text)) => {
                text.resize(self.size(to)? as usize, 0);
                Code::Constant(self.image.literal(text))
            }
            (Type::Nil, Type::Method(_), _) => Code::Constant(self.image.literal(vec![0; 2 * WORD as usize])),
            _ => value.code,
        };
        Ok(Value::new(to.clone(), code))
    }

    fn convert_to_string(&mut self, value: Value) -> Checked<Value> {
        match &value.of {
            Type::Ordinal(_) => Ok(Value::new(Type::String, self.helper("CharToString", [value.code])?)),
            Type::Pointer(_) => self.new_string("PCharToString", [value.code]),
            of => {
                let stops_at_zero = Code::Constant(matches!(of, Type::Array(Ordinal { low: 0, .. }, _)).into());
                let characters = self.convert(value, &Type::Open(Type::CHAR.into()))?;
                self.new_string("CharsToString", [characters.code, stops_at_zero])
            }
        }
    }

    fn convert_to_open_array(&mut self, value: Value, element: &Rc<Type>) -> Checked<Value> {
        let mut steps = Vec::new();
        let (first, count) = match &value.of {
            Type::List(list) => {
                let size = self.size(element)?;
                let first = self.local(size * list.len() as i64);
                for ((item, _), index) in list.iter().zip(0..) {
                    let item = self.convert(item.clone(), element)?;
                    steps.push(self.store(first.clone().plus(index * size), item)?);
                }
                (first, Code::Constant(list.len() as i64))
            }
            Type::Array(_, from) | Type::Dynamic(from) if from == element => self.elements(value, &mut steps)?,
            Type::String if element.is(Family::Char) => self.elements(value, &mut steps)?,
            _ => {
                return self
                    .convert_to_open_array(Value::new(Type::List([(value, None)].into()), Code::NOTHING), element);
            }
        };
        Ok(self.open_array(element, first, count, steps))
    }

    pub(super) fn cast(&mut self, value: Value, to: Type) -> Checked<Value> {
        let writable = value.writable.clone();
        let code = match (&value.of, &to) {
            (Type::Opaque(what), _) | (_, Type::Opaque(what)) => return self.refuse(what),
            (Type::Void, _) => return Ok(Value::at(to, value.code)),
            (Type::List(_), Type::Ordinal(_)) => return self.mismatch("an ordinal", &value.of),
            (Type::List(_), _) | (Type::Set(_), Type::Set(_)) => return self.convert(value, &to),
            (from, Type::String) if from.is_text() => return self.convert(value, &to),
            (_, Type::Pointer(_)) if to.is_text() && self.text_constant(&value).is_some() => {
                return self.convert(value, &to);
            }
            (Type::String, Type::Pointer(_)) if to.is_text() => self.helper("StringChars", [value.code])?,
            (Type::Array(..), Type::Pointer(_)) if value.of.is_text() => value.code,
            (Type::Ordinal(from), Type::Ordinal(Ordinal::BOOLEAN)) if from.width.bytes > 1 => {
                value.code.compare(Relation::Unequal, Code::Constant(0))
            }
            (from, _) => match (from.width(), to.width(), value.address()) {
                // A variable stays one, seen as another type.
                (Some(from), Some(width), Some(address)) if width.bytes <= from.bytes => address.load(width),
                (Some(from), Some(width), _) if width.holds(from) => value.code,
                (Some(_), Some(width), _) => value.code.extend(width),
                _ if self.size(from)? != self.size(&to)? => return self.fail("the cast changes the size"),
                _ => return Ok(Value::at(to, self.in_memory(value)?)),
            },
        };
        Ok(Value { of: to, code, writable })
    }
}
