//! Sets. A constant set stays a list until it is used. Any other is worked on a word at a time.

use super::types::{Element, Family, LARGE_SET, Ordinal, Type, Value};
use super::{Checked, Compiler};
use crate::code::{Block, Code, Operator, Relation, WORD, Width};
use crate::syntax::tree::{Expression, Form};

const WORDS: usize = (LARGE_SET / WORD) as usize;

/// The constant elements of a list as bits, and the other elements.
fn partition(list: &[Element]) -> ([i64; WORDS], Vec<Element>) {
    let (mut bits, mut others) = ([0; WORDS], Vec::new());
    for element @ (first, last) in list {
        match (first.number(), last.as_ref().unwrap_or(first).number()) {
            (Some(low @ 0..), Some(high @ ..256)) => {
                (low..=high).for_each(|bit| bits[bit as usize / 64] |= 1 << (bit % 64))
            }
            _ => others.push(element.clone()),
        }
    }
    (bits, others)
}

/// The byte of the set at `address` that has an element, and the element's bit in it.
fn locate(address: Code, element: Code) -> (Code, Code) {
    let byte = address.binary(Operator::Add, element.clone().binary(Operator::ShiftRight, Code::Constant(3)));
    (byte, Code::Constant(1).binary(Operator::ShiftLeft, element.binary(Operator::And, Code::Constant(7))))
}

fn without(left: Code, right: Code) -> Code {
    left.binary(Operator::And, right.binary(Operator::Xor, Code::Constant(-1)))
}

/// Both arguments must be repeatable.
pub fn change_element(address: Code, element: Code, is_included: bool) -> Code {
    let (byte, bit) = locate(address, element);
    let old = byte.clone().load(Width::BYTE);
    byte.store(Width::BYTE, if is_included { old.binary(Operator::Or, bit) } else { without(old, bit) })
}

impl Compiler<'_> {
    pub(super) fn list(&mut self, items: &[Expression]) -> Checked<Value> {
        let elements = items.iter().map(|item| match &item.form {
            Form::Binary("..", first, last) => Ok((self.value(first)?, Some(self.value(last)?))),
            _ => Ok((self.value(item)?, None)),
        });
        Ok(Value::new(Type::List(elements.collect::<Checked<_>>()?), Code::NOTHING))
    }

    /// The elements that a set or list can have, unless it is `[]`.
    pub(super) fn set_base(&self, of: &Type) -> Checked<Option<Ordinal>> {
        match of {
            Type::Set(base) => Ok(Some(*base)),
            Type::List(list) => {
                let first = list.first().map(|(first, _)| self.ordinal(&first.of)).transpose()?;
                let is_numeric = |of: Ordinal| of.family == Family::Integer || of.high > 255;
                Ok(first.map(|of| if is_numeric(of) { Ordinal { low: 0, high: 255, ..of } } else { of }))
            }
            _ => self.mismatch("a set", of),
        }
    }

    /// Repeatable code for each word of a set.
    fn words(&mut self, set: Value, steps: &mut Vec<Code>) -> Checked<[Code; WORDS]> {
        let address = match &set.of {
            Type::List(list) => {
                let (bits, others) = partition(list);
                if others.is_empty() {
                    return Ok(bits.map(Code::Constant));
                }
                let address = self.store_words(bits.map(Code::Constant), steps);
                for (first, last) in others {
                    self.include_range(address.clone(), first.code, last.map(|last| last.code), steps);
                }
                address
            }
            of if of.width().is_some() => {
                return Ok([self.repeatable(set.code, steps), Code::Constant(0), Code::Constant(0), Code::Constant(0)]);
            }
            _ => self.repeatable(set.code, steps),
        };
        Ok(std::array::from_fn(|index| address.clone().plus(index as i64 * WORD).word()))
    }

    fn include_range(&mut self, address: Code, first: Code, last: Option<Code>, steps: &mut Vec<Code>) {
        let cursor = self.local(WORD);
        let element = cursor.clone().load(Width::BYTE);
        steps.push(cursor.clone().store_word(first));
        let Some(last) = last else { return steps.push(change_element(address, element, true)) };
        let is_past = cursor.clone().word().compare(Relation::Greater, self.saved(last, steps));
        let advance = cursor.clone().store_word(cursor.word().plus(1));
        let body = vec![Code::Leave(Block::Loop).only_if(is_past), change_element(address, element, true), advance];
        steps.push(Code::Sequence(body).repeated());
    }

    /// The address of a large set with these words.
    fn store_words(&mut self, words: [Code; WORDS], steps: &mut Vec<Code>) -> Code {
        let address = self.local(LARGE_SET);
        steps.extend(
            words.into_iter().zip(0..).map(|(word, index)| address.clone().plus(index * WORD).store_word(word)),
        );
        address
    }

    fn set_of_words(&mut self, base: Ordinal, words: [Code; WORDS], mut steps: Vec<Code>) -> Code {
        let constants: Option<Vec<i64>> = words.iter().map(Code::constant).collect();
        let code = match (Type::Set(base).width(), constants) {
            (Some(width), _) => words[0].clone().extend(width),
            (None, Some(bits)) => {
                Code::Constant(self.image.literal(bits.into_iter().flat_map(i64::to_le_bytes).collect()))
            }
            (None, None) => self.store_words(words, &mut steps),
        };
        code.after(steps)
    }

    pub(super) fn convert_to_set(&mut self, set: Value, base: Ordinal) -> Checked<Code> {
        let mut steps = Vec::new();
        let words = self.words(set, &mut steps)?;
        Ok(self.set_of_words(base, words, steps))
    }

    pub(super) fn set_operation(&mut self, operator: &str, left: Value, right: Value) -> Checked<Value> {
        let mut bases = [self.set_base(&left.of)?, self.set_base(&right.of)?].into_iter().flatten();
        let first = bases.next().unwrap_or(Ordinal::BYTE);
        let base = bases.fold(first, |first, second| Ordinal { high: first.high.max(second.high), low: 0, ..first });
        let mut steps = Vec::new();
        let (first, second) = (self.words(left.clone(), &mut steps)?, self.words(right.clone(), &mut steps)?);
        let combine: fn(Code, Code) -> Code = match operator {
            "+" => |left, right| left.binary(Operator::Or, right),
            "*" => |left, right| left.binary(Operator::And, right),
            "-" | "<=" => without,
            ">=" => |left, right| without(right, left),
            "><" | "=" | "<>" => |left, right| left.binary(Operator::Xor, right),
            _ => return self.no_operator(operator, &left, &right),
        };
        let words: [Code; WORDS] = std::array::from_fn(|index| combine(first[index].clone(), second[index].clone()));
        if matches!(operator, "=" | "<>" | "<=" | ">=") {
            let any = words.into_iter().fold(Code::Constant(0), |any, word| word.binary(Operator::Or, any));
            let relation = if operator == "<>" { Relation::Unequal } else { Relation::Equal };
            return Ok(Value::new(Type::BOOLEAN, any.compare(relation, Code::Constant(0)).after(steps)));
        }
        if let Some(bits) = words.iter().map(Code::constant).collect::<Option<Vec<i64>>>().filter(|_| steps.is_empty())
        {
            let members = (0..256).filter(|bit| bits[bit / 64] >> (bit % 64) & 1 == 1);
            let list = members.map(|bit| (Value::ordinal(base, bit as i128), None)).collect();
            return Ok(Value::new(Type::List(list), Code::NOTHING));
        }
        Ok(Value::new(Type::Set(base), self.set_of_words(base, words, steps)))
    }

    pub(super) fn membership(&mut self, element: Value, set: Value) -> Checked<Value> {
        self.ordinal(&element.of)?;
        self.set_base(&set.of)?;
        let mut steps = Vec::new();
        let element = self.repeatable(element.code, &mut steps);
        let test = match &set.of {
            Type::List(list) => {
                let (bits, others) = partition(list);
                let constant = match bits {
                    [word, 0, 0, 0] => word_has(Code::Constant(word), element.clone()),
                    _ => memory_has(
                        self.set_of_words(Ordinal::BYTE, bits.map(Code::Constant), Vec::new()),
                        element.clone(),
                    ),
                };
                others.into_iter().fold(constant, |earlier, (first, last)| {
                    let compare = |relation, bound: Value| element.clone().compare(relation, bound.code);
                    earlier.or(match last {
                        Some(last) => compare(Relation::NotLess, first).and(compare(Relation::NotGreater, last)),
                        None => compare(Relation::Equal, first),
                    })
                })
            }
            of if of.width().is_some() => word_has(self.repeatable(set.code, &mut steps), element),
            _ => memory_has(self.repeatable(set.code, &mut steps), element),
        };
        Ok(Value::new(Type::BOOLEAN, test.after(steps)))
    }
}

fn word_has(word: Code, element: Code) -> Code {
    let bit = word.binary(Operator::ShiftRight, element.clone()).binary(Operator::And, Code::Constant(1));
    element.compare(Relation::Below, Code::Constant(64)).and(bit)
}

fn memory_has(address: Code, element: Code) -> Code {
    let (byte, bit) = locate(address, element.clone());
    let is_set = bit.binary(Operator::And, byte.load(Width::BYTE)).compare(Relation::Unequal, Code::Constant(0));
    element.compare(Relation::Below, Code::Constant(8 * LARGE_SET)).and(is_set)
}
