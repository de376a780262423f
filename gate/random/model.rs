//! What the generator knows as it writes: types, variables, routines, and where it stands.
//!
//! A generated program has one meaning, by construction:
//!
//! - Expressions have no effects, so the order of evaluation cannot matter. A routine that has any is called only as a
//!   statement, or as the whole right side of an assignment to a plain variable.
//! - Each variable is set before it is read, each index and shift count is masked, no divisor is 0 or -1, and floats
//!   are kept small. The exceptions are statements that exist to raise one.
//! - A pointer leads only to what outlives it, and a `const` parameter belongs only to a routine without effects.
//! - Each loop and backward jump has a bound, and so has recursion.

use crate::dice::Dice;

/// The length of every array: a power of two, and enough for vector loops to matter.
pub const LENGTH: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub struct Integer {
    pub name: &'static str,
    pub bits: u32,
    pub is_signed: bool,
}

const fn integer(name: &'static str, bits: u32, is_signed: bool) -> Integer {
    Integer { name, bits, is_signed }
}

pub const LONGINT: Integer = integer("LongInt", 32, true);
pub const INT64: Integer = integer("Int64", 64, true);
pub const INTEGERS: [Integer; 8] = [
    integer("ShortInt", 8, true),
    integer("Byte", 8, false),
    integer("SmallInt", 16, true),
    integer("Word", 16, false),
    LONGINT,
    integer("LongWord", 32, false),
    INT64,
    integer("QWord", 64, false),
];
pub const FLOATS: [&str; 2] = ["Single", "Double"];

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Integer(Integer),
    Float(&'static str),
    Boolean,
    Text,
    Set,
    Record,
    Array(Integer),
    Dynamic(Integer),
    Pointer(Integer),
}

impl Type {
    /// The names that are not built in are declared in `support.pas`, but for the record's.
    pub fn name(self) -> String {
        match self {
            Self::Integer(integer) => integer.name.into(),
            Self::Float(name) => name.into(),
            Self::Boolean => "Boolean".into(),
            Self::Text => "AnsiString".into(),
            Self::Set => "TSet".into(),
            Self::Record => "TRecord".into(),
            Self::Array(element) => format!("T{}Array", element.name),
            Self::Dynamic(element) => format!("T{}List", element.name),
            Self::Pointer(target) => format!("P{}", target.name),
        }
    }
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub kind: Type,
    pub is_writable: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Passing {
    Value,
    Const,
    Var,
}

#[derive(Clone)]
pub struct Routine {
    pub name: String,
    /// The argument for a first parameter that bounds its recursion, if it calls itself.
    pub fuel: Option<String>,
    pub parameters: Vec<(Passing, Type)>,
    pub result: Option<Type>,
    pub is_pure: bool,
    /// About how many statements one call runs.
    pub cost: usize,
}

/// The routine being written.
#[derive(Default)]
pub struct Body {
    pub is_pure: bool,
    pub cost: usize,
    /// How often the present statement may run in one call.
    pub repeats: usize,
    pub counters: Vec<String>,
    pub labels: Vec<String>,
    /// The labels ahead that can be reached from here.
    pub targets: Vec<String>,
    pub in_loop: bool,
    pub in_finally: bool,
}

pub struct Generator {
    pub dice: Dice,
    pub fields: Vec<(String, Type)>,
    pub variables: Vec<Variable>,
    pub routines: Vec<Routine>,
    pub body: Body,
    /// The few integer types that this program favours, so that its variables meet.
    pub favourites: Vec<Integer>,
    pub names: usize,
    /// Pascal computes in the CPU's word, so a program for all CPUs must give each operation a type.
    pub is_portable: bool,
}

impl Generator {
    pub fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    pub fn integer_type(&self) -> Integer {
        self.dice.pick(if self.dice.one_in(4) { &INTEGERS } else { &self.favourites })
    }

    pub fn scalar_type(&self) -> Type {
        match self.dice.below(10) {
            0 => Type::Boolean,
            1 | 2 => Type::Float(self.dice.pick(&FLOATS)),
            _ => Type::Integer(self.integer_type()),
        }
    }

    /// Any type that can be a parameter.
    pub fn value_type(&self) -> Type {
        match self.dice.below(16) {
            0 | 1 => Type::Text,
            2 => Type::Set,
            3 | 4 => Type::Record,
            5 => Type::Array(self.dice.pick(&self.favourites)),
            _ => self.scalar_type(),
        }
    }

    pub fn variable(&self, accepts: impl Fn(&Variable) -> bool) -> Option<Variable> {
        self.dice.pick_from(self.variables.iter().filter(|variable| accepts(variable))).cloned()
    }

    /// Picks a routine that is cheap enough to call here, and counts its cost.
    pub fn callable(&mut self, accepts: impl Fn(&Routine) -> bool) -> Option<Routine> {
        const BUDGET: usize = 4000;
        let fits = |routine: &&Routine| self.body.cost + routine.cost * self.body.repeats < BUDGET && accepts(routine);
        let routine = self.dice.pick_from(self.routines.iter().filter(fits))?.clone();
        self.body.cost += routine.cost * self.body.repeats;
        Some(routine)
    }
}
