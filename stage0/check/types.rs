//! Types, and values with their types. Two types are the same when they compare equal.

use super::scopes::ScopeId;
use crate::code::{Code, Width};
use crate::syntax::tree::Mode;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Integer,
    Boolean,
    Char,
    /// With the scope that holds its values.
    Enumeration(ScopeId),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Ordinal {
    pub family: Family,
    pub low: i128,
    pub high: i128,
    pub width: Width,
    /// Tells `type Cardinal` from `Cardinal`, for the choice between overloads.
    pub identity: usize,
}

impl Ordinal {
    pub const BOOLEAN: Ordinal = Ordinal { family: Family::Boolean, high: 1, ..Ordinal::BYTE };
    /// Any bits but zeros mean true.
    pub const LONG_BOOL: Ordinal = Ordinal { family: Family::Boolean, ..Ordinal::integer(4, true) };
    pub const CHAR: Ordinal = Ordinal { family: Family::Char, ..Ordinal::BYTE };
    pub const BYTE: Ordinal = Ordinal::integer(1, false);
    pub const INT64: Ordinal = Ordinal::integer(8, true);
    pub const QWORD: Ordinal = Ordinal::integer(8, false);

    pub const fn integer(bytes: i64, is_signed: bool) -> Ordinal {
        let count = 1 << (8 * bytes);
        let low = if is_signed { -count / 2 } else { 0 };
        Ordinal { family: Family::Integer, low, high: low + count - 1, width: Width { bytes, is_signed }, identity: 0 }
    }

    /// The first of `ShortInt`, `Byte`, `SmallInt` and so on that holds the range.
    pub fn smallest(low: i128, high: i128) -> Ordinal {
        let mut integers = [1, 2, 4, 8].into_iter().flat_map(|bytes| [true, false].map(|s| Ordinal::integer(bytes, s)));
        integers.find(|integer| integer.low <= low && high <= integer.high).unwrap_or(Ordinal::INT64)
    }

    /// A range that takes at least `bytes`.
    pub fn range(family: Family, low: i128, high: i128, bytes: i64) -> Ordinal {
        let fits = |bytes: &i64| {
            let integer = Ordinal::integer(*bytes, low < 0);
            integer.low <= low && high <= integer.high
        };
        let bytes = [1, 2, 4].into_iter().find(fits).unwrap_or(8).max(bytes);
        let is_signed = low < 0 || bytes == 8 && high <= i64::MAX.into();
        Ordinal { family, low, high, width: Width { bytes, is_signed }, identity: 0 }
    }

    /// The number that these bits stand for.
    pub fn number(self, bits: i64) -> i128 {
        if self.width == Ordinal::QWORD.width { (bits as u64).into() } else { bits.into() }
    }
}

#[derive(PartialEq)]
pub struct Signature {
    pub parameters: Vec<(Mode, Type)>,
    pub result: Type,
}

/// An element of `[a, b..c]`: a value, and the last one if it is a range.
pub type Element = (Value, Option<Value>);

#[derive(Clone, Default, PartialEq)]
pub enum Type {
    /// Of a statement, of an untyped parameter, and of what a `Pointer` points to.
    #[default]
    Void,
    Nil,
    Ordinal(Ordinal),
    Pointer(Rc<Type>),
    String,
    Set(Ordinal),
    Array(Ordinal, Rc<Type>),
    Dynamic(Rc<Type>),
    /// Lives in a descriptor: the address of the elements, then the highest index.
    Open(Rc<Type>),
    Record(ScopeId),
    Class(ScopeId),
    ClassOf(ScopeId),
    Procedure(Rc<Signature>),
    /// The code, then the instance.
    Method(Rc<Signature>),
    /// Of `[a, b]`, until its use makes it a set or an array. The elements are all there is to such a value.
    List(Rc<[Element]>),
    /// Outside the subset. It has a name, and nothing else.
    Opaque(&'static str),
}

/// A set of no more elements than this fits a register. All others take `LARGE_SET` bytes.
pub const SMALL_SET_ELEMENTS: i128 = 32;
pub const LARGE_SET: i64 = 32;

impl Type {
    pub const BOOLEAN: Type = Type::Ordinal(Ordinal::BOOLEAN);
    pub const CHAR: Type = Type::Ordinal(Ordinal::CHAR);
    pub const INT64: Type = Type::Ordinal(Ordinal::INT64);

    pub fn pointer() -> Type {
        Type::Pointer(Type::Void.into())
    }

    /// How a value of this type is loaded, if it fits a register.
    pub fn width(&self) -> Option<Width> {
        match self {
            Type::Ordinal(ordinal) => Some(ordinal.width),
            Type::Set(base) => (base.high < SMALL_SET_ELEMENTS).then_some(Width { bytes: 4, is_signed: false }),
            Type::String | Type::Dynamic(_) => Some(Width::WORD),
            _ => self.is_address().then_some(Width::WORD),
        }
    }

    pub fn is_address(&self) -> bool {
        matches!(self, Type::Nil | Type::Pointer(_) | Type::Class(_) | Type::ClassOf(_) | Type::Procedure(_))
    }

    pub fn is(&self, family: Family) -> bool {
        matches!(self, Type::Ordinal(ordinal) if ordinal.family == family)
    }

    /// Whether this is a string or converts to one.
    pub fn is_text(&self) -> bool {
        match self {
            Type::Pointer(element) | Type::Array(_, element) | Type::Open(element) => element.is(Family::Char),
            _ => *self == Type::String || self.is(Family::Char),
        }
    }
}

/// The code gives the value if the type has a width, and its address if not. A string or array in it is borrowed.
#[derive(Clone, PartialEq)]
pub struct Value {
    pub of: Type,
    pub code: Code,
    /// For a character of a string: its address once the string is unique.
    pub writable: Option<Box<Code>>,
}

impl Value {
    pub fn new(of: Type, code: Code) -> Value {
        Value { of, code, writable: None }
    }

    pub fn statement(code: Code) -> Value {
        Value::new(Type::Void, code)
    }

    pub fn integer(number: i128) -> Value {
        Value::ordinal(Ordinal::smallest(number, number), number)
    }

    pub fn ordinal(of: Ordinal, number: i128) -> Value {
        Value::new(Type::Ordinal(of), Code::Constant(number as i64))
    }

    /// The variable at an address.
    pub fn at(of: Type, address: Code) -> Value {
        match of.width() {
            Some(width) => Value::new(of, address.load(width)),
            None => Value::new(of, address),
        }
    }

    pub fn address(&self) -> Option<Code> {
        match &self.code {
            _ if matches!(self.of, Type::List(_)) => None,
            code if self.of.width().is_none() => Some(code.clone()),
            Code::Load(loaded, address) if self.of.width()?.bytes == loaded.bytes => Some((**address).clone()),
            _ => None,
        }
    }

    /// The number, if this is an ordinal constant.
    pub fn number(&self) -> Option<i128> {
        let Type::Ordinal(ordinal) = self.of else { return None };
        Some(ordinal.number(self.code.constant()?))
    }
}
