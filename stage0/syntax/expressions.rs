//! The grammar of expressions, and of the values of typed constants.

use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::tree::{Expression, Form};

/// The binary operators, from the loosest to the tightest.
const LEVELS: [&[&str]; 4] = [
    &[".."],
    &["=", "<>", "<", "<=", ">", ">=", "in", "is"],
    &["+", "-", "or", "xor", "><"],
    &["*", "/", "div", "mod", "and", "shl", "shr", "as"],
];

impl Parser {
    pub fn expression(&mut self) -> Parsed<Expression> {
        self.operation(0)
    }

    /// Stops before `=`, `<` and `..`, which mean something else after a type.
    pub(super) fn simple_expression(&mut self) -> Parsed<Expression> {
        self.operation(2)
    }

    fn operation(&mut self, level: usize) -> Parsed<Expression> {
        let Some(operators) = LEVELS.get(level) else { return self.nested(Self::factor) };
        let mut left = self.operation(level + 1)?;
        loop {
            let at = self.at;
            let Some(operator) = self.accept_any(operators) else { return Ok(left) };
            left = Expression { at, form: Form::Binary(operator, left.into(), self.operation(level + 1)?.into()) };
        }
    }

    fn factor(&mut self) -> Parsed<Expression> {
        let at = self.at;
        if let Some(operator) = self.accept_any(&["not", "-", "+", "@"]) {
            return Ok(Expression { at, form: Form::Unary(operator, self.nested(Self::factor)?.into()) });
        }
        let mut left = if self.is_name(0) { self.designator(None)? } else { Expression { at, form: self.primary()? } };
        loop {
            let at = left.at;
            left = match self.accept_any(&[".", "^", "(", "["]) {
                Some(".") => self.designator(Some(left))?,
                Some("^") => Expression { at, form: Form::Unary("^", left.into()) },
                Some("(") => Expression { at, form: Form::Call(left.into(), self.arguments(")")?) },
                Some(_) => Expression { at, form: Form::Index(left.into(), self.arguments("]")?.into()) },
                None => return Ok(left),
            };
        }
    }

    /// A name, or a member of `owner`; either may be specialized.
    pub(super) fn designator(&mut self, owner: Option<Expression>) -> Parsed<Expression> {
        let is_specialized = self.is_name(1) && self.accept("specialize");
        let (at, name) = (self.at, self.name()?);
        let form = match owner {
            Some(owner) => Form::Member(owner.into(), name),
            None => Form::Name(name),
        };
        let mut named = Expression { at, form };
        if !is_specialized {
            return Ok(named);
        }
        while self.accept(".") {
            named = Expression { at, form: Form::Member(named.into(), self.name()?) };
        }
        self.expect("<")?;
        let arguments = self.list(Self::type_tree)?;
        self.expect(">")?;
        Ok(Expression { at, form: Form::Specialize(named.into(), arguments) })
    }

    fn primary(&mut self) -> Parsed<Form> {
        let start = self.at;
        Ok(match self.advance() {
            Token::Integer(value) => Form::Integer(value),
            Token::Float => Form::Refused("floating point"),
            Token::Text(bytes) => Form::Text(bytes),
            Token::Symbol("nil") => Form::Nil,
            Token::Symbol("inherited") => Form::Inherited(self.is_name(0).then(|| self.name()).transpose()?),
            Token::Symbol("[") => Form::Brackets(self.arguments("]")?),
            Token::Symbol("(") => self.parentheses()?,
            _ => {
                self.at = start;
                return self.expected("an expression");
            }
        })
    }

    fn parentheses(&mut self) -> Parsed<Form> {
        let mut items = Vec::new();
        while !self.accept(")") {
            let name = (self.word(1) == ":").then(|| self.name()).transpose()?;
            self.accept(":");
            items.push((name, self.expression()?));
            if self.accept_any(&[",", ";"]).is_none() && self.word(0) != ")" {
                return self.expected("')'");
            }
        }
        Ok(if matches!(items[..], [(None, _)]) { items.remove(0).1.form } else { Form::Aggregate(items) })
    }

    fn arguments(&mut self, close: &str) -> Parsed<Vec<Expression>> {
        let arguments = if self.word(0) == close { Vec::new() } else { self.list(Self::argument)? };
        self.expect(close)?;
        Ok(arguments)
    }

    fn argument(&mut self) -> Parsed<Expression> {
        let mut argument = self.expression()?;
        while self.after(":", Self::expression)?.is_some() {
            argument.form = Form::Refused("a field width");
        }
        Ok(argument)
    }
}
