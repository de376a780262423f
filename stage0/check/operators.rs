//! The operators, with the result types that fpc gives them on a 64-bit CPU.

use super::types::{Family, Ordinal, Type, Value};
use super::{Checked, Compiler};
use crate::code::{Code, Operator, Relation};

fn relation(operator: &str, is_signed: bool) -> Option<Relation> {
    let (signed, unsigned) = match operator {
        "=" => (Relation::Equal, Relation::Equal),
        "<>" => (Relation::Unequal, Relation::Unequal),
        "<" => (Relation::Less, Relation::Below),
        "<=" => (Relation::NotGreater, Relation::NotAbove),
        ">" => (Relation::Greater, Relation::Above),
        ">=" => (Relation::NotLess, Relation::NotBelow),
        _ => return None,
    };
    Some(if is_signed { signed } else { unsigned })
}

/// Constants are folded as numbers, whatever their types, and get the smallest type that holds the result.
fn fold(operator: &str, of: Ordinal, left: i128, right: i128) -> Option<Value> {
    let wide = Ordinal::integer(8, of.width.is_signed);
    let number = match operator {
        "+" => left + right,
        "-" => left - right,
        "*" => left.wrapping_mul(right),
        "div" => left.checked_div(right)?,
        "mod" => left.checked_rem(right)?,
        "and" => of.number((left & right) as i64),
        "or" => of.number((left | right) as i64),
        "xor" => of.number((left ^ right) as i64),
        "shl" => wide.number((left as i64).wrapping_shl(right as u32)),
        "shr" => wide.number((left as u64).wrapping_shr(right as u32) as i64),
        _ => {
            let order = Code::Constant(left.cmp(&right) as i64);
            return Some(Value::new(Type::BOOLEAN, order.compare(relation(operator, true)?, Code::Constant(0))));
        }
    };
    Some(Value::integer(number))
}

/// The type in which an operator works on two integers. `is_natural` says that an operand is a constant from zero up.
fn working_type(operator: &str, [left, right]: [Ordinal; 2], is_natural: [bool; 2]) -> Ordinal {
    let either = |of: Ordinal| left.width == of.width || right.width == of.width;
    let is_unsigned = [!left.width.is_signed, !right.width.is_signed];
    let can_be_unsigned = (is_unsigned[0] || is_natural[0]) && (is_unsigned[1] || is_natural[1]);
    let bytes = left.width.bytes.max(right.width.bytes);
    match operator {
        "shl" | "shr" => Ordinal::integer(left.width.bytes.max(4), left.width.is_signed),
        "+" | "-" | "*" | "or" | "xor" if either(Ordinal::INT64) => Ordinal::INT64,
        "+" | "-" | "*" | "or" | "xor" | "and" if either(Ordinal::QWORD) => Ordinal::QWORD,
        "+" | "*" if is_unsigned == [true; 2] => Ordinal::QWORD,
        "and" | "or" | "xor" if is_unsigned[0] == is_unsigned[1] => Ordinal::integer(bytes, !is_unsigned[0]),
        "and" if bytes == 4 && either(Ordinal::integer(4, false)) => Ordinal::integer(4, false),
        "and" => Ordinal::smallest(left.low.min(right.low), left.high.max(right.high)),
        _ if either(Ordinal::QWORD) && can_be_unsigned => Ordinal::QWORD,
        "div" | "mod" => Ordinal::INT64,
        _ if either(Ordinal::QWORD) && !either(Ordinal::INT64) => Ordinal::QWORD,
        _ => Ordinal::INT64,
    }
}

impl Compiler<'_> {
    pub(super) fn unary(&mut self, operator: &str, operand: Value) -> Checked<Value> {
        if operator == "^" {
            let Type::Pointer(target) = operand.of else { return self.mismatch("a pointer", &operand.of) };
            return Ok(Value::at((*target).clone(), operand.code));
        }
        let of = self.ordinal(&operand.of)?;
        let inverted = |code: Code| code.binary(Operator::Xor, Code::Constant(-1));
        Ok(match (operator, operand.number()) {
            ("not", _) if of.family == Family::Boolean => Value::new(Type::BOOLEAN, operand.code.is_zero()),
            _ if of.family != Family::Integer => return self.mismatch("an integer", &operand.of),
            ("not", Some(_)) if of.width != Ordinal::QWORD.width => Value::new(Type::INT64, inverted(operand.code)),
            ("not", _) => Value::new(operand.of, inverted(operand.code).extend(of.width)),
            ("-", Some(number)) => Value::integer(-number),
            ("-", None) => Value::new(Type::INT64, Code::Constant(0).binary(Operator::Subtract, operand.code)),
            _ => operand,
        })
    }

    pub(super) fn binary(&mut self, operator: &str, left: Value, right: Value) -> Checked<Value> {
        let (left, right) = (self.plain_truth(left)?, self.plain_truth(right)?);
        let is_integer = |value: &Value| value.of.is(Family::Integer);
        let is_pointer = |value: &Value| matches!(value.of, Type::Pointer(_));
        match (operator, &left.of, &right.of) {
            ("/", ..) => self.refuse("floating point"),
            ("in", ..) => self.membership(left, right),
            ("is" | "as", ..) => self.class_test(operator, left, right),
            _ if is_integer(&left) && is_integer(&right) => self.integer_operation(operator, left, right),
            ("+", Type::Dynamic(element), _) => {
                let copy = self.dynamic_copy(left.clone(), element)?;
                let mut steps = Vec::new();
                let address = self.saved(self.place(&copy)?, &mut steps);
                steps.push(self.insert_elements(address.clone(), element, right, Code::Constant(i64::MAX))?);
                Ok(Value::at(copy.of, address.after(steps)))
            }
            (_, Type::Set(_) | Type::List(_), _) => self.set_operation(operator, left, right),
            ("+" | "-", Type::Pointer(target), _) if is_integer(&right) => {
                let operator = if operator == "+" { Operator::Add } else { Operator::Subtract };
                let distance = right.code.times(self.stride(target)?);
                Ok(Value::new(left.of, left.code.binary(operator, distance)))
            }
            ("+", _, Type::Pointer(_)) if is_integer(&left) => self.binary(operator, right, left),
            ("-", Type::Pointer(target), Type::Pointer(other)) => {
                let stride = Code::Constant(if target == other { self.stride(target)? } else { 1 });
                let bytes = left.code.binary(Operator::Subtract, right.code);
                Ok(Value::new(Type::INT64, bytes.binary(Operator::Divide { is_signed: true }, stride)))
            }
            ("+", ..) if left.of.is_text() && right.of.is_text() => self.concatenate(left, right),
            (_, Type::Ordinal(first), Type::Ordinal(second)) if first.family == second.family => {
                let code = match (operator, relation(operator, true)) {
                    (_, Some(relation)) => left.code.compare(relation, right.code),
                    ("and", _) if first.family == Family::Boolean => left.code.and(right.code),
                    ("or", _) if first.family == Family::Boolean => left.code.or(right.code),
                    ("xor", _) if first.family == Family::Boolean => left.code.binary(Operator::Xor, right.code),
                    _ => return self.no_operator(operator, &left, &right),
                };
                Ok(Value::new(Type::BOOLEAN, code))
            }
            _ if left.of.is_text() && right.of.is_text() && !(is_pointer(&left) && is_pointer(&right)) => {
                self.compare_text(operator, left, right)
            }
            _ => match (relation(operator, false), left.identity(), right.identity()) {
                (Some(relation), Some(left), Some(right)) => {
                    Ok(Value::new(Type::BOOLEAN, left.compare(relation, right)))
                }
                _ => self.no_operator(operator, &left, &right),
            },
        }
    }

    fn plain_truth(&mut self, value: Value) -> Checked<Value> {
        if value.of.is(Family::Boolean) { self.convert(value, &Type::BOOLEAN) } else { Ok(value) }
    }

    pub(super) fn no_operator<T>(&self, operator: &str, left: &Value, right: &Value) -> Checked<T> {
        match (&left.of, &right.of) {
            (Type::Opaque(what), _) | (_, Type::Opaque(what)) => self.refuse(what),
            (Type::Record(_), _) | (_, Type::Record(_)) => self.refuse("operator overloading"),
            (left, right) => {
                self.fail(format!("'{operator}' does not take {} and {}", self.describe(left), self.describe(right)))
            }
        }
    }

    fn integer_operation(&mut self, operator: &str, left: Value, right: Value) -> Checked<Value> {
        let types = [self.ordinal(&left.of)?, self.ordinal(&right.of)?];
        let numbers = [left.number(), right.number()];
        let of = working_type(operator, types, numbers.map(|number| number.is_some_and(|number| number >= 0)));
        if let Some(folded) = numbers[0].zip(numbers[1]).and_then(|(left, right)| fold(operator, of, left, right)) {
            return Ok(folded);
        }
        let is_signed = of.width.is_signed;
        if let Some(relation) = relation(operator, is_signed) {
            return Ok(Value::new(Type::BOOLEAN, left.code.compare(relation, right.code)));
        }
        let count = right.code.clone().binary(Operator::And, Code::Constant(8 * of.width.bytes - 1));
        let (first, second) = (left.code.clone(), right.code.clone());
        let code = match operator {
            "+" => first.binary(Operator::Add, second),
            "-" => first.binary(Operator::Subtract, second),
            "*" => first.binary(Operator::Multiply, second),
            "div" => first.binary(Operator::Divide { is_signed }, second),
            "mod" => first.binary(Operator::Remainder { is_signed }, second),
            "and" => first.binary(Operator::And, second),
            "or" => first.binary(Operator::Or, second),
            "xor" => first.binary(Operator::Xor, second),
            "shl" => first.binary(Operator::ShiftLeft, count).extend(of.width),
            "shr" => first
                .extend(Ordinal::integer(of.width.bytes, false).width)
                .binary(Operator::ShiftRight, count)
                .extend(of.width),
            _ => return self.no_operator(operator, &left, &right),
        };
        Ok(Value::new(Type::Ordinal(of), code))
    }

    fn compare_text(&mut self, operator: &str, left: Value, right: Value) -> Checked<Value> {
        let Some(relation) = relation(operator, true) else { return self.no_operator(operator, &left, &right) };
        let order = if let Some((left, right)) = self.text_constant(&left).zip(self.text_constant(&right)) {
            Code::Constant(left.cmp(&right) as i64)
        } else {
            let strings = [self.convert(left, &Type::String)?.code, self.convert(right, &Type::String)?.code];
            match relation {
                Relation::Equal | Relation::Unequal => self.helper("StringEqual", strings)?.is_zero(),
                _ => self.helper("StringCompare", strings)?,
            }
        };
        Ok(Value::new(Type::BOOLEAN, order.compare(relation, Code::Constant(0))))
    }

    fn class_test(&mut self, operator: &str, left: Value, right: Value) -> Checked<Value> {
        let (helper, of) = match (operator, &left.of, &right.of) {
            ("is", Type::Class(_), Type::ClassOf(_)) => ("InstanceIs", Type::BOOLEAN),
            ("is", Type::ClassOf(_), Type::ClassOf(_)) => ("ClassIs", Type::BOOLEAN),
            ("as", Type::Class(_), Type::ClassOf(class)) => ("InstanceAs", Type::Class(*class)),
            _ => return self.no_operator(operator, &left, &right),
        };
        Ok(Value::new(of, self.helper(helper, [left.code, right.code])?))
    }
}

impl Value {
    /// The address that is compared with nil or another such, if this value has one.
    pub fn identity(&self) -> Option<Code> {
        match self.of {
            Type::Method(_) => Some(self.code.clone().word()),
            Type::Dynamic(_) => Some(self.code.clone()),
            _ => self.of.is_address().then(|| self.code.clone()),
        }
    }
}
