//! Writes expressions and designators.
//!
//! The left operand of an operator is never a constant, since an overflow among constants is a compile-time error.

use super::model::{FLOATS, Generator, INT64, Integer, LENGTH, Passing, Routine, Type, Variable};

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    Write,
    /// The address is kept for a while, so the place must not lie in a dynamic array, which can move.
    Refer,
}

const RELATIONS: [&str; 6] = ["=", "<>", "<", "<=", ">", ">="];

impl Generator {
    pub fn constant(&self, kind: Integer) -> String {
        let power = 1u64 << self.dice.below(kind.bits as usize);
        let bits = match self.dice.below(8) {
            0..=2 => self.dice.below(12) as u64,
            3 => (self.dice.below(9) as u64).wrapping_neg(),
            4 => power,
            5 => power - 1,
            6 => (1u64 << (kind.bits - 1)) - self.dice.below(2) as u64,
            _ => self.dice.bits(),
        };
        let (unused, top) = (64 - kind.bits, bits << (64 - kind.bits));
        match top.cast_signed() >> unused {
            i64::MIN if kind.is_signed => "Low(Int64)".into(),
            value if kind.is_signed && value < 0 => format!("({value})"),
            _ => (top >> unused).to_string(),
        }
    }

    pub fn float_constant(&self, kind: &str) -> String {
        let value = self.dice.pick(&["0.0", "1.0", "2.0", "0.5", "-1.0", "0.1", "3.75", "-7.3", "1000.0", "1e-3"]);
        format!("{kind}({value})")
    }

    pub fn index(&mut self, depth: usize) -> String {
        if depth == 0 || self.dice.one_in(2) {
            return self.dice.pick(&[0, 1, 2, LENGTH - 1]).to_string();
        }
        format!("{} and {}", self.varying(depth - 1), LENGTH - 1)
    }

    /// A variable, field, element or pointer's target of the type.
    pub fn place(&mut self, kind: Type, access: Access, depth: usize) -> Option<String> {
        let holds = |variable: &Variable| match variable.kind {
            own if own == kind => true,
            Type::Record => self.fields.iter().any(|field| field.1 == kind),
            Type::Array(part) | Type::Pointer(part) => Type::Integer(part) == kind,
            Type::Dynamic(part) => Type::Integer(part) == kind && access != Access::Refer,
            _ => false,
        };
        let Variable { name, kind: own, .. } =
            self.variable(|variable| (variable.is_writable || access == Access::Read) && holds(variable))?;
        Some(match own {
            _ if own == kind => name,
            Type::Record => format!("{name}.{}", self.dice.pick_from(self.fields.iter().filter(|f| f.1 == kind))?.0),
            Type::Pointer(_) => format!("{name}^"),
            _ => format!("{name}[{}]", self.index(depth)),
        })
    }

    /// There is a global of each type but the arrays of types that the program does not favour.
    pub fn read(&mut self, kind: Type, depth: usize) -> String {
        self.place(kind, Access::Read, depth).expect("a global has this type")
    }

    pub fn call(&mut self, routine: &Routine, depth: usize) -> Option<String> {
        let arguments = routine.parameters.iter().map(|&(passing, kind)| match passing {
            Passing::Var => self.place(kind, Access::Refer, depth),
            _ => Some(self.value(kind, depth)),
        });
        let arguments: Vec<String> =
            routine.fuel.clone().map(Some).into_iter().chain(arguments).collect::<Option<_>>()?;
        Some(format!("{}({})", routine.name, arguments.join(", ")))
    }

    fn pure_call(&mut self, kind: Type, depth: usize) -> Option<String> {
        if depth == 0 || !self.dice.one_in(4) {
            return None;
        }
        let routine = self.callable(|routine| routine.is_pure && routine.result == Some(kind))?;
        self.call(&routine, depth - 1)
    }

    pub fn operand(&mut self, depth: usize) -> String {
        if self.dice.one_in(3) { self.constant(self.integer_type()) } else { self.varying(depth) }
    }

    fn quotient(&mut self, kind: Integer, depth: usize) -> String {
        let divisor = match self.dice.below(3) {
            0 => format!("(({}({}) or 3) xor 2)", kind.name, self.varying(depth)),
            _ => self.dice.pick(&["2", "3", "4", "7", "10", "16", "100", "255", "641", "65536", "1000000007"]).into(),
        };
        let sign = if kind.is_signed && divisor.len() < 4 && self.dice.one_in(4) { "-" } else { "" };
        let (dividend, operator) = (self.varying(depth), self.dice.pick(&["div", "mod"]));
        // fpc 3.2.2 cuts the product in `Byte(X * 3 div 9)` to 32 bits, but not if the quotient passes through a call.
        format!("{0}(Opaque(Int64({0}({dividend}) {operator} {sign}{divisor})))", kind.name)
    }

    fn shift(&mut self, kind: Integer, depth: usize) -> String {
        let mask = kind.bits.max(32) as usize - 1;
        let count = match self.dice.below(3) {
            0 => format!("({} and {mask})", self.varying(depth)),
            _ => self.dice.between(1, if self.dice.one_in(2) { 9 } else { mask }).to_string(),
        };
        format!("({}({}) {} {count})", kind.name, self.varying(depth), self.dice.pick(&["shl", "shr"]))
    }

    /// An integer of any type that is no constant.
    pub fn varying(&mut self, depth: usize) -> String {
        let kind = self.integer_type();
        if let Some(call) = self.pure_call(Type::Integer(kind), depth) {
            return call;
        }
        if depth == 0 || self.dice.one_in(5) {
            return self.read(Type::Integer(kind), depth);
        }
        let depth = depth - 1;
        let cast = if self.is_portable { kind.name } else { "" };
        match self.dice.below(20) {
            0..=9 => {
                let operator = self.dice.pick(&["+", "+", "-", "-", "*", "and", "or", "xor"]);
                let (left, right) = (self.varying(depth), self.operand(depth));
                // fpc folds `X * 0` to a constant, which could then overflow.
                format!("{cast}({cast}({left}) {operator} {})", if right == "0" { "1" } else { &right })
            }
            10 => format!("{}({})", kind.name, self.varying(depth)),
            // With no cast, the result depends on the type that the language gives to the operand.
            11 => format!(
                "({cast}({}) {} {})",
                self.varying(depth),
                self.dice.pick(&["shr", "shl"]),
                self.dice.between(2, 9)
            ),
            12 | 13 => self.quotient(kind, depth),
            14 | 15 => self.shift(kind, depth),
            16 => format!("{cast}({}{}({}))", self.dice.pick(&["-", "not "]), kind.name, self.varying(depth)),
            17 => format!("Ord({})", self.condition(depth)),
            _ => self.intrinsic(depth),
        }
    }

    fn intrinsic(&mut self, depth: usize) -> String {
        match self.dice.below(6) {
            0 => format!("Length({})", self.read(Type::Text, 0)),
            1 => format!("Ord(CharacterOf({}, {}))", self.text(depth), self.index(depth)),
            2 => format!(
                "{}({})",
                self.dice.pick(&["Trunc", "Round"]),
                self.read(Type::Float(self.dice.pick(&FLOATS)), 0)
            ),
            3 => format!("Abs({}({}))", self.dice.pick(&["LongInt", "Int64"]), self.varying(depth)),
            4 => format!("SarInt64(Opaque({}), {})", self.value(Type::Integer(INT64), depth), self.dice.below(64)),
            _ => format!("RolDWord(LongWord({}), {})", self.varying(depth), self.dice.below(32)),
        }
    }

    pub fn condition(&mut self, depth: usize) -> String {
        let (relation, below) = (self.dice.pick(&RELATIONS), depth.saturating_sub(1));
        match self.dice.below(if depth == 0 { 8 } else { 16 }) {
            0..=3 => {
                let kind = self.integer_type();
                let right = if self.dice.one_in(2) { self.constant(kind) } else { self.read(Type::Integer(kind), 0) };
                format!("({} {relation} {right})", self.read(Type::Integer(kind), below))
            }
            4 => self.read(Type::Boolean, 0),
            5 => format!("Odd(Int64({}))", self.varying(below)),
            6 => format!("({} {relation} {})", self.varying(depth), self.varying(below)),
            7 => {
                let kind = self.integer_type();
                let right = self.value(Type::Integer(kind), below);
                format!("({}({}) {relation} {right})", kind.name, self.varying(depth))
            }
            8..=10 => {
                let operator = self.dice.pick(&["and", "and", "or", "or", "xor", "="]);
                format!("({} {operator} {})", self.condition(below), self.condition(below))
            }
            11 => format!("(not {})", self.condition(below)),
            12 => format!("({} {relation} {})", self.float(below), self.float(below)),
            13 => format!("({} {relation} {})", self.read(Type::Text, 0), self.text(below)),
            14 => format!("(Byte({}) in {})", self.varying(below), self.set(below)),
            _ => self.pure_call(Type::Boolean, depth).unwrap_or_else(|| self.condition(below)),
        }
    }

    /// Variables stay below a million and there are at most two levels, so not even a Single can overflow.
    fn float(&mut self, depth: usize) -> String {
        let (kind, below) = (self.dice.pick(&FLOATS), depth.min(2).saturating_sub(1));
        if let Some(call) = self.pure_call(Type::Float(kind), depth) {
            return call;
        }
        if depth == 0 {
            return self.read(Type::Float(kind), 0);
        }
        let (left, operator) = (self.float(below), self.dice.pick(&["+", "-", "*"]));
        match self.dice.below(8) {
            0 | 1 => format!("({left} {operator} {})", self.float(below)),
            2 | 3 => format!("({left} {operator} {})", self.float_constant(kind)),
            4 => format!("({left} {operator} SmallInt({}))", self.varying(below)),
            5 => format!("({left} / (Abs({}) + 1))", self.float(below)),
            6 => format!("Sqrt(Abs({left}))"),
            _ => format!("(-{left})"),
        }
    }

    fn text(&mut self, depth: usize) -> String {
        let below = depth.saturating_sub(1);
        if let Some(call) = self.pure_call(Type::Text, depth) {
            return call;
        }
        match self.dice.below(if depth == 0 { 3 } else { 8 }) {
            0 => self.dice.pick(&["''", "'a'", "'lathe'", "'turning'"]).into(),
            1 | 2 => self.read(Type::Text, 0),
            3 => format!("Copy({}, 1 + {}, {})", self.read(Type::Text, 0), self.dice.below(4), self.index(depth)),
            4 => format!("({} + Chr(97 + {} and 15))", self.read(Type::Text, 0), self.varying(below)),
            5 => format!("({} + {} + {})", self.text(0), self.read(Type::Text, 0), self.text(below)),
            _ => format!("({} + {})", self.read(Type::Text, 0), self.text(below)),
        }
    }

    fn set(&mut self, depth: usize) -> String {
        let (least, below) = (self.dice.below(40), depth.saturating_sub(1));
        match self.dice.below(if depth == 0 { 2 } else { 4 }) {
            0 => format!("[{}, {least}..{}]", self.dice.between(100, 255), least + self.dice.below(60)),
            1 => self.read(Type::Set, 0),
            2 => format!("({} + [Byte({})])", self.read(Type::Set, 0), self.varying(below)),
            _ => format!("({} {} {})", self.read(Type::Set, 0), self.dice.pick(&["+", "-", "*"]), self.set(below)),
        }
    }

    /// What can be stored in a variable of the type.
    pub fn value(&mut self, kind: Type, depth: usize) -> String {
        match kind {
            Type::Integer(integer) if self.dice.one_in(6) => self.constant(integer),
            Type::Integer(integer) => format!("{}({})", integer.name, self.varying(depth)),
            Type::Float(name) if self.dice.one_in(6) => self.float_constant(name),
            Type::Float(_) if depth == 0 => self.float(0),
            Type::Float(_) => format!("Tame({})", self.float(depth)),
            Type::Boolean => self.condition(depth),
            Type::Text => self.text(depth),
            Type::Set => self.set(depth),
            _ => self.pure_call(kind, depth).unwrap_or_else(|| self.read(kind, 0)),
        }
    }
}
