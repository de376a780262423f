//! `while`, `repeat` and the kinds of `for`.

use super::designators::Entity;
use super::scopes::Wanted;
use super::types::{Ordinal, Type, Value};
use super::{Checked, Compiler};
use crate::code::{Block, Code, Relation, WORD};
use crate::syntax::parser::Parser;

fn leave_if(condition: Code) -> Code {
    Code::Leave(Block::Loop).only_if(condition)
}

impl Compiler<'_> {
    fn loop_body(&mut self, parser: &mut Parser, parse: fn(&mut Self, &mut Parser) -> Checked<Code>) -> Checked<Code> {
        self.frame.loop_depth += 1;
        let body = parse(self, parser)?;
        self.frame.loop_depth -= 1;
        Ok(Code::Block(Block::Iteration, body.into()))
    }

    fn do_part(&mut self, parser: &mut Parser) -> Checked<Code> {
        parser.expect("do")?;
        let at = self.at;
        let body = self.loop_body(parser, Self::statement);
        self.at = at;
        body
    }

    pub(super) fn while_loop(&mut self, parser: &mut Parser) -> Checked<Code> {
        let condition = self.condition(parser)?;
        Ok(Code::Sequence(vec![leave_if(condition.is_zero()), self.do_part(parser)?]).repeated())
    }

    pub(super) fn repeat_loop(&mut self, parser: &mut Parser) -> Checked<Code> {
        let body = self.loop_body(parser, Self::statements)?;
        parser.expect("until")?;
        Ok(Code::Sequence(vec![body, leave_if(self.condition(parser)?)]).repeated())
    }

    pub(super) fn for_loop(&mut self, parser: &mut Parser) -> Checked<Code> {
        let variable = self.value(&parser.type_name()?)?;
        if parser.accept("in") {
            let collection = self.entity(&parser.expression()?, Wanted::Anything)?;
            let body = self.do_part(parser)?;
            return self.for_in(variable, collection, body);
        }
        parser.expect(":=")?;
        let first = self.value_as(&parser.expression()?, &variable.of)?;
        let step = if parser.accept("downto") { -1 } else { parser.expect("to").map(|()| 1)? };
        let last = self.value_as(&parser.expression()?, &variable.of)?;
        let body = self.do_part(parser)?;
        self.counted_loop(&variable, first, last, step, body)
    }

    /// The variable never passes `last`, which may be the end of its type.
    pub(super) fn counted_loop(
        &mut self,
        variable: &Value,
        first: Code,
        last: Code,
        step: i64,
        body: Code,
    ) -> Checked<Code> {
        let (width, address) = (self.ordinal(&variable.of)?.width, self.place(variable)?);
        let (is_within, is_before) = match (step > 0, width == Ordinal::QWORD.width) {
            (true, false) => (Relation::NotGreater, Relation::Less),
            (true, true) => (Relation::NotAbove, Relation::Below),
            (false, false) => (Relation::NotLess, Relation::Greater),
            (false, true) => (Relation::NotBelow, Relation::Above),
        };
        let mut steps = Vec::new();
        let (first, last) = (self.saved(first, &mut steps), self.saved(last, &mut steps));
        let is_done = variable.code.clone().compare(is_before.opposite(), last.clone());
        let advance = address.clone().store(width, variable.code.clone().plus(step));
        let turns = Code::Sequence(vec![body, leave_if(is_done), advance]).repeated();
        Ok(turns.after(vec![address.store(width, first.clone())]).only_if(first.compare(is_within, last)).after(steps))
    }

    fn for_in(&mut self, variable: Value, collection: Entity, body: Code) -> Checked<Code> {
        let bounds = |of: Ordinal| (Code::Constant(of.low as i64), Code::Constant(of.high as i64));
        if let Entity::Type(of) = &collection {
            let (first, last) = bounds(self.ordinal(of)?);
            return self.counted_loop(&variable, first, last, 1, body);
        }
        let (mut collection, mut steps) = (self.evaluate(collection)?, Vec::new());
        let index = Value::at(Type::INT64, self.local(WORD));
        // As in fpc, a list of ordinals is a set, and so is walked in order and without repeats.
        if let Type::List(list) = &collection.of {
            let of = match list.first() {
                Some((Value { of: Type::Ordinal(_), .. }, _))
                    if variable.of != Type::String && self.is_set_like(list) =>
                {
                    Type::Set(self.set_base(&collection.of)?.unwrap_or(Ordinal::BYTE))
                }
                _ => Type::Dynamic(variable.of.clone().into()),
            };
            collection = self.convert(collection, &of)?;
        }
        let ((first, last), turn) = match collection.of.clone() {
            Type::Record(_) | Type::Class(_) => return self.for_enumerator(variable, &collection, body),
            Type::Set(base) => {
                let set = self.held(collection, &mut steps)?;
                let element = Value::at(Type::Ordinal(base), self.place(&index)?);
                let is_member = self.membership(index.clone(), set)?.code;
                (bounds(base), body.after(vec![self.assign(variable, element)?]).only_if(is_member))
            }
            of => {
                let array = match of {
                    Type::String | Type::Dynamic(_) => self.held(collection, &mut steps)?,
                    _ => Value::new(of.clone(), self.saved(collection.code, &mut steps)),
                };
                let low = if let Type::Array(range, _) = of { range.low as i64 } else { (of == Type::String).into() };
                let (_, count) = self.elements(array.clone(), &mut steps)?;
                let element = self.element(array, index.code.clone())?;
                ((Code::Constant(low), count.plus(low - 1)), body.after(vec![self.assign(variable, element)?]))
            }
        };
        Ok(self.counted_loop(&index, first, last, 1, turn)?.after(steps))
    }

    fn is_set_like(&self, list: &[super::types::Element]) -> bool {
        list.iter().all(|(first, _)| first.number().is_none_or(|number| (0..256).contains(&number)))
    }

    /// A copy of the value, which the body of a loop cannot change or free.
    fn held(&mut self, value: Value, steps: &mut Vec<Code>) -> Checked<Value> {
        let copy = Value::at(value.of.clone(), self.variable(&value.of)?);
        steps.push(self.assign(copy.clone(), value)?);
        Ok(copy)
    }

    fn for_enumerator(&mut self, variable: Value, collection: &Value, body: Code) -> Checked<Code> {
        let (enumerator, mut steps) = (self.call_method(collection, "GetEnumerator")?, Vec::new());
        let enumerator = self.held(enumerator, &mut steps)?;
        let (has_next, current) =
            (self.call_method(&enumerator, "MoveNext")?, self.call_method(&enumerator, "Current")?);
        let mut turns =
            Code::Sequence(vec![leave_if(has_next.code.is_zero()), self.assign(variable, current)?, body]).repeated();
        if let Type::Class(_) = enumerator.of {
            let release = self.call_method(&enumerator, "Free")?.code;
            turns = self.with_finally(turns, release)?;
        }
        Ok(turns.after(steps))
    }
}
