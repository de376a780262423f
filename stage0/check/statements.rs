//! Statements, which are checked as they are parsed.

use super::designators::Entity;
use super::scopes::{Meaning, Wanted};
use super::types::{Type, Value};
use super::{Checked, Compiler};
use crate::code::{Case, Code, WORD};
use crate::syntax::parser::Parser;
use crate::syntax::tree::{Expression, Form};

impl Compiler<'_> {
    pub(super) fn statements(&mut self, parser: &mut Parser) -> Checked<Code> {
        let mut steps = vec![self.statement(parser)?];
        while parser.accept(";") {
            steps.push(self.statement(parser)?);
        }
        if !matches!(parser.word(0), "end" | "until" | "except" | "finally" | "finalization") {
            return parser.expected("';'");
        }
        Ok(Code::Sequence(steps))
    }

    fn block(&mut self, parser: &mut Parser) -> Checked<Code> {
        let code = self.statements(parser)?;
        parser.expect("end").map(|()| code)
    }

    pub(super) fn statement(&mut self, parser: &mut Parser) -> Checked<Code> {
        self.at = parser.at;
        if matches!(parser.word(0), ";" | "end" | "else" | "until" | "except" | "finally" | "finalization") {
            return Ok(Code::NOTHING);
        }
        let openers = ["begin", "if", "case", "while", "repeat", "for", "try", "raise", "goto", "with", "asm"];
        parser.nested(|parser| match parser.accept_any(&openers) {
            Some("begin") => self.block(parser),
            Some("if") => self.if_statement(parser),
            Some("case") => self.case_statement(parser),
            Some("while") => self.while_loop(parser),
            Some("repeat") => self.repeat_loop(parser),
            Some("for") => self.for_loop(parser),
            Some("try") => self.try_statement(parser),
            Some("raise") => self.raise_statement(parser),
            Some(keyword) => self.refuse(&format!("'{keyword}'")),
            None if parser.word(1) == ":" => self.refuse("a label"),
            None => self.simple_statement(parser),
        })
    }

    pub(super) fn condition(&mut self, parser: &mut Parser) -> Checked<Code> {
        self.value_as(&parser.expression()?, &Type::BOOLEAN)
    }

    fn simple_statement(&mut self, parser: &mut Parser) -> Checked<Code> {
        let left = parser.expression()?;
        let Some(operator) = parser.accept_any(&[":=", "+=", "-=", "*="]) else {
            let entity = self.entity(&left, Wanted::Callee)?;
            let value = self.evaluate(entity)?;
            let is_uncalled =
                matches!(value.of, Type::Procedure(_) | Type::Method(_)) && !matches!(left.form, Form::Call(..));
            return Ok(if is_uncalled { self.call_value(value, Vec::new())?.code } else { value.code });
        };
        let (target, right) = (self.entity(&left, Wanted::Anything)?, parser.expression()?);
        match (target, operator) {
            (Entity::Property(property), ":=") => {
                let value = self.value(&right)?;
                Ok(self.access(property, Some(value))?.code)
            }
            (Entity::Value(target), ":=") if target.of == Type::String => self.assign_string(target, &right),
            (Entity::Value(target), ":=") => self.value(&right).and_then(|value| self.assign(target, value)),
            (Entity::Value(target), _) => {
                let (mut steps, operand) = (Vec::new(), self.value(&right)?);
                let address = self.repeatable(self.writable_place(&target)?, &mut steps);
                let target = Value::at(target.of, address);
                let value = self.binary(&operator[..1], target.clone(), operand)?;
                Ok(self.assign(target, value)?.after(steps))
            }
            _ => self.fail("a variable expected"),
        }
    }

    /// `S := S + T` appends in place, so that building a string takes linear time.
    fn assign_string(&mut self, target: Value, source: &Expression) -> Checked<Code> {
        let (mut head, mut tail) = (source, Vec::new());
        while let Form::Binary("+", left, right) = &head.form {
            tail.push(right);
            head = left;
        }
        let head = self.value(head)?;
        let is_append = !tail.is_empty() && head == target && target.code.is_pure();
        let mut value = if is_append { self.value(tail.pop().expect("it is not empty"))? } else { head };
        for part in tail.into_iter().rev() {
            let part = self.value(part)?;
            value = self.binary("+", value, part)?;
        }
        if !is_append {
            return self.assign(target, value);
        }
        let value = self.convert(value, &Type::String)?.code;
        self.replace(self.place(&target)?, "StringAppend", vec![value])
    }

    /// A chain of `else if` is one level of nesting, however long.
    fn if_statement(&mut self, parser: &mut Parser) -> Checked<Code> {
        let mut arms = Vec::new();
        let otherwise = loop {
            let condition = self.condition(parser)?;
            parser.expect("then")?;
            arms.push((condition, self.statement(parser)?));
            if !parser.accept("else") {
                break Code::NOTHING;
            } else if !parser.accept("if") {
                break self.statement(parser)?;
            }
        };
        Ok(arms.into_iter().rfold(otherwise, |otherwise, (condition, then)| condition.choose(then, otherwise)))
    }

    fn case_statement(&mut self, parser: &mut Parser) -> Checked<Code> {
        let selector = self.value(&parser.expression()?)?;
        parser.expect("of")?;
        let (mut labels, mut arms) = (Vec::new(), Vec::new());
        while !matches!(parser.word(0), "end" | "else" | "otherwise") {
            labels.extend(parser.list(Parser::expression)?.into_iter().map(|label| (label, arms.len())));
            parser.expect(":")?;
            arms.push(self.statement(parser)?);
            parser.accept(";");
        }
        let _ = parser.accept("else") || parser.accept("otherwise");
        arms.push(self.block(parser)?);
        if selector.of == Type::String {
            return self.string_case(selector, &labels, arms);
        }
        self.ordinal(&selector.of)?;
        let mut cases = Vec::new();
        for (label, arm) in &labels {
            let (first, last) =
                if let Form::Binary("..", first, last) = &label.form { (&**first, &**last) } else { (label, label) };
            let (low, high) = (self.ordinal_constant(first)?.1 as i64, self.ordinal_constant(last)?.1 as i64);
            cases.push(Case { low, high, arm: *arm });
        }
        cases.sort_by_key(|case| case.low);
        Ok(Code::Switch(selector.code.into(), cases, arms))
    }

    /// Finds the index of the arm by comparisons, and then switches on that.
    fn string_case(&mut self, selector: Value, labels: &[(Expression, usize)], arms: Vec<Code>) -> Checked<Code> {
        let mut steps = Vec::new();
        let selector = Value::new(Type::String, self.saved(selector.code, &mut steps));
        let mut index = Code::Constant(-1);
        for (label, arm) in labels {
            let label = self.constant(label)?;
            index = self.binary("=", selector.clone(), label)?.code.choose(Code::Constant(*arm as i64), index);
        }
        let cases = (0..arms.len()).map(|arm| Case { low: arm as i64, high: arm as i64, arm }).collect();
        Ok(Code::Switch(index.after(steps).into(), cases, arms))
    }

    fn raise_statement(&mut self, parser: &mut Parser) -> Checked<Code> {
        if matches!(parser.word(0), ";" | "end" | "else") {
            return self.helper("RaiseAgain", []);
        }
        let instance = self.value_as(&parser.expression()?, &Type::pointer())?;
        let address = match parser.after("at", |parser| parser.list(Parser::expression))? {
            Some(addresses) => self.value_as(&addresses[0], &Type::pointer())?,
            None => Code::Constant(0),
        };
        self.helper("RaiseObject", [instance, address])
    }

    /// Code that runs while an exception is in flight, which is dropped if the code raises another.
    fn while_handling(&mut self, code: Code) -> Checked<Code> {
        Ok(Code::Try(code.into(), self.helper("AbandonHandler", [])?.into()))
    }

    pub(super) fn with_finally(&mut self, body: Code, closing: Code) -> Checked<Code> {
        let landing = vec![self.while_handling(closing.clone())?, self.helper("ResumeUnwinding", [])?];
        Ok(Code::Afterwards(Code::Try(body.into(), Code::Sequence(landing).into()).into(), closing.into()))
    }

    fn try_statement(&mut self, parser: &mut Parser) -> Checked<Code> {
        let body = self.statements(parser)?;
        if parser.accept("finally") {
            let closing = self.block(parser)?;
            return self.with_finally(body, closing);
        }
        parser.expect("except")?;
        let mut handlers = Vec::new();
        while parser.is_name(1) && parser.accept("on") {
            handlers.push(self.on_clause(parser)?);
            while parser.accept(";") {}
        }
        let otherwise = if parser.accept("else") || handlers.is_empty() {
            let code = self.block(parser)?;
            self.handler(code)?
        } else {
            parser.expect("end")?;
            self.helper("ResumeUnwinding", [])?
        };
        let landing =
            handlers.into_iter().rfold(otherwise, |otherwise, (matches, code)| matches.choose(code, otherwise));
        Ok(Code::Try(body.into(), landing.into()))
    }

    fn handler(&mut self, code: Code) -> Checked<Code> {
        Ok(Code::Afterwards(self.while_handling(code)?.into(), self.helper("EndHandler", [])?.into()))
    }

    /// The test of an `on` clause, and its handler.
    fn on_clause(&mut self, parser: &mut Parser) -> Checked<(Code, Code)> {
        let name = (parser.word(1) == ":").then(|| parser.name()).transpose()?;
        parser.accept(":");
        let of = self.type_called(&parser.type_name()?)?;
        parser.expect("do")?;
        let (class, variable, scope) =
            (self.evaluate(Entity::Type(of.clone()))?, self.local(WORD), self.new_scope(self.scope));
        if let Some(name) = name {
            self.define(scope, &name, Meaning::Value(Value::at(of, variable.clone())));
        }
        let catch = variable.clone().store_word(self.helper("CaughtObject", [])?);
        let matches = self.helper("InstanceIs", [variable.word(), class.code])?.after(vec![catch]);
        let code = self.visit(scope, parser.at, |this| this.statement(parser))?;
        Ok((matches, self.handler(code)?))
    }
}
