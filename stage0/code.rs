//! The one tree between checking and the machine. It has no types: each value is 64 bits, extended from its width.
//!
//! A frame is the same on every machine. The caller pushes the arguments from left to right, and last, for a nested
//! routine, the frame of the routine around it. Below them are the return address, the caller's frame, and the locals.

pub const WORD: i64 = 8;

/// The offset in a frame of what was pushed last.
pub const LAST_ARGUMENT: i64 = 2 * WORD;

/// A place in the machine code.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Label(pub usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Width {
    pub bytes: i64,
    pub is_signed: bool,
}

impl Width {
    pub const BYTE: Width = Width { bytes: 1, is_signed: false };
    pub const WORD: Width = Width { bytes: WORD, is_signed: true };

    pub fn wrap(self, value: i64) -> i64 {
        let spare = 64 - 8 * self.bytes;
        if self.is_signed { value << spare >> spare } else { ((value as u64) << spare >> spare) as i64 }
    }

    /// Whether each value of `other` already has the bits that it would have in this width.
    pub fn holds(self, other: Width) -> bool {
        self.bytes == WORD || self == other || self.bytes > other.bytes && (self.is_signed || !other.is_signed)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide { is_signed: bool },
    Remainder { is_signed: bool },
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
}

impl Operator {
    fn apply(self, left: i64, right: i64) -> Option<i64> {
        Some(match self {
            Operator::Add => left.wrapping_add(right),
            Operator::Subtract => left.wrapping_sub(right),
            Operator::Multiply => left.wrapping_mul(right),
            Operator::Divide { is_signed: true } => left.checked_div(right)?,
            Operator::Divide { is_signed: false } => (left as u64).checked_div(right as u64)? as i64,
            Operator::Remainder { is_signed: true } => left.checked_rem(right)?,
            Operator::Remainder { is_signed: false } => (left as u64).checked_rem(right as u64)? as i64,
            Operator::And => left & right,
            Operator::Or => left | right,
            Operator::Xor => left ^ right,
            Operator::ShiftLeft => left.wrapping_shl(right as u32),
            Operator::ShiftRight => (left as u64).wrapping_shr(right as u32) as i64,
        })
    }
}

/// `Below` and its kin are unsigned.
#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    NotLess,
    Greater,
    NotGreater,
    Below,
    NotBelow,
    Above,
    NotAbove,
}

impl Relation {
    pub fn opposite(self) -> Relation {
        use Relation::*;
        [Unequal, Equal, NotLess, Less, NotGreater, Greater, NotBelow, Below, NotAbove, Above][self as usize]
    }

    fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Relation::Equal => left == right,
            Relation::Less => left < right,
            Relation::Greater => left > right,
            Relation::Below => (left as u64) < right as u64,
            Relation::Above => left as u64 > right as u64,
            _ => !self.opposite().holds(left, right),
        }
    }
}

/// The values from `low` to `high` choose the arm with this index.
#[derive(Clone, PartialEq)]
pub struct Case {
    pub low: i64,
    pub high: i64,
    pub arm: usize,
}

/// What `Code::Leave` can leave.
#[derive(Clone, Copy, PartialEq)]
pub enum Block {
    Routine,
    Loop,
    Iteration,
}

#[derive(Clone, PartialEq)]
pub enum Code {
    /// Data has its final address from the start, so that is a constant too.
    Constant(i64),
    Routine(Label),
    /// An address in the frame of the enclosing routine at this depth of nesting.
    Local {
        depth: usize,
        offset: i64,
    },
    /// In the target of a call: the argument that was pushed this many before the last.
    Pushed(i64),
    Load(Width, Box<Code>),
    /// The address, then the value. The value is evaluated first, since it may move what the address is in.
    Store(Width, Box<Code>, Box<Code>),
    /// The target, the source and the size; the source is evaluated first.
    Copy(Box<Code>, Box<Code>, i64),
    Zero(Box<Code>, i64),
    Extend(Width, Box<Code>),
    Binary(Operator, Box<Code>, Box<Code>),
    Compare(Relation, Box<Code>, Box<Code>),
    Call(Box<Code>, Vec<Code>),
    /// Has the value of its last part.
    Sequence(Vec<Code>),
    If(Box<[Code; 3]>),
    /// The cases are sorted, and the last arm serves the other values.
    Switch(Box<Code>, Vec<Case>, Vec<Code>),
    Forever(Box<Code>),
    Block(Block, Box<Code>),
    /// Leaves the innermost block of this kind.
    Leave(Block),
    /// Runs the second if an exception leaves the first.
    Try(Box<Code>, Box<Code>),
    /// Runs the second on every other way out of the first.
    Afterwards(Box<Code>, Box<Code>),
}

impl Code {
    pub const NOTHING: Code = Code::Sequence(Vec::new());

    pub fn constant(&self) -> Option<i64> {
        if let Code::Constant(value) = self { Some(*value) } else { None }
    }

    /// Whether evaluating this twice is the same as evaluating it once.
    pub fn is_pure(&self) -> bool {
        match self {
            Code::Constant(_) | Code::Routine(_) | Code::Local { .. } => true,
            Code::Load(_, operand) | Code::Extend(_, operand) => operand.is_pure(),
            Code::Binary(_, left, right) | Code::Compare(_, left, right) => left.is_pure() && right.is_pure(),
            _ => false,
        }
    }

    pub fn may_call(&self) -> bool {
        match self {
            Code::Constant(_) | Code::Routine(_) | Code::Local { .. } => false,
            Code::Load(_, operand) | Code::Extend(_, operand) => operand.may_call(),
            Code::Binary(_, left, right) | Code::Compare(_, left, right) | Code::Store(_, left, right) => {
                left.may_call() || right.may_call()
            }
            Code::Sequence(parts) => parts.iter().any(Code::may_call),
            Code::If(parts) => parts.iter().any(Code::may_call),
            _ => true,
        }
    }

    pub fn load(self, width: Width) -> Code {
        Code::Load(width, self.into())
    }

    pub fn word(self) -> Code {
        self.load(Width::WORD)
    }

    pub fn store(self, width: Width, value: Code) -> Code {
        match value {
            Code::Extend(wide, value) if wide.bytes >= width.bytes => Code::Store(width, self.into(), value),
            _ => Code::Store(width, self.into(), value.into()),
        }
    }

    pub fn store_word(self, value: Code) -> Code {
        self.store(Width::WORD, value)
    }

    pub fn extend(self, width: Width) -> Code {
        match self {
            Code::Constant(value) => Code::Constant(width.wrap(value)),
            Code::Load(loaded, _) if width.holds(loaded) => self,
            _ if width.bytes == WORD => self,
            _ => Code::Extend(width, self.into()),
        }
    }

    pub fn plus(self, amount: i64) -> Code {
        match self {
            _ if amount == 0 => self,
            Code::Constant(value) => Code::Constant(value.wrapping_add(amount)),
            Code::Local { depth, offset } => Code::Local { depth, offset: offset.wrapping_add(amount) },
            Code::Binary(Operator::Add, left, right) if right.constant().is_some() => {
                left.binary(Operator::Add, right.plus(amount))
            }
            _ => Code::Binary(Operator::Add, self.into(), Code::Constant(amount).into()),
        }
    }

    pub fn times(self, factor: i64) -> Code {
        self.binary(Operator::Multiply, Code::Constant(factor))
    }

    pub fn binary(self, operator: Operator, right: Code) -> Code {
        let folded = self.constant().zip(right.constant()).and_then(|(left, right)| operator.apply(left, right));
        match (folded, operator, right) {
            (Some(value), ..) => Code::Constant(value),
            (_, Operator::Add, Code::Constant(amount)) => self.plus(amount),
            (_, Operator::Subtract, Code::Constant(amount)) => self.plus(amount.wrapping_neg()),
            (_, Operator::Multiply, Code::Constant(1)) => self,
            (_, Operator::Multiply, Code::Constant(factor)) if factor.count_ones() == 1 => {
                self.binary(Operator::ShiftLeft, Code::Constant(factor.trailing_zeros().into()))
            }
            (_, _, right) => Code::Binary(operator, self.into(), right.into()),
        }
    }

    pub fn compare(self, relation: Relation, right: Code) -> Code {
        match (&self, &right) {
            (Code::Constant(left), Code::Constant(right)) => Code::Constant(relation.holds(*left, *right).into()),
            _ => Code::Compare(relation, self.into(), right.into()),
        }
    }

    pub fn is_zero(&self) -> Code {
        self.clone().compare(Relation::Equal, Code::Constant(0))
    }

    pub fn choose(self, then: Code, otherwise: Code) -> Code {
        match self {
            Code::Constant(0) => otherwise,
            Code::Constant(_) => then,
            _ => Code::If([self, then, otherwise].into()),
        }
    }

    pub fn only_if(self, condition: Code) -> Code {
        condition.choose(self, Code::NOTHING)
    }

    pub fn and(self, right: Code) -> Code {
        self.choose(right, Code::Constant(0))
    }

    pub fn or(self, right: Code) -> Code {
        self.choose(Code::Constant(1), right)
    }

    /// This, once the steps have run.
    pub fn after(self, mut steps: Vec<Code>) -> Code {
        if steps.is_empty() {
            return self;
        }
        steps.push(self);
        Code::Sequence(steps)
    }

    /// Repeats this until it leaves `Block::Loop`.
    pub fn repeated(self) -> Code {
        Code::Block(Block::Loop, Code::Forever(self.into()).into())
    }
}
