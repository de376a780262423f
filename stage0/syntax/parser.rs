//! A cursor over the tokens of a unit, on which the other files of this folder build the grammar.

use super::Source;
use super::lexer::{Name, Token};
use super::tree::Position;
use crate::Error;
use std::rc::Rc;

pub type Parsed<T> = Result<T, Error>;

const NESTING_LIMIT: usize = 200;

pub struct Parser {
    source: Rc<Source>,
    pub at: Position,
    depth: usize,
}

impl Parser {
    pub fn new(source: Rc<Source>, at: Position) -> Parser {
        Parser { source, at, depth: 0 }
    }

    pub fn peek(&self, ahead: usize) -> &Token {
        &self.source.tokens[(self.at.token + ahead).min(self.source.tokens.len() - 1)].token
    }

    pub fn advance(&mut self) -> Token {
        let token = self.peek(0).clone();
        self.at.token += usize::from(!matches!(token, Token::End));
        token
    }

    /// The text of a symbol, or the key of a name: many words are reserved only in their place.
    pub fn word(&self, ahead: usize) -> &str {
        match self.peek(ahead) {
            Token::Symbol(symbol) => symbol,
            Token::Name(name) => &name.key,
            _ => "",
        }
    }

    pub fn is_name(&self, ahead: usize) -> bool {
        matches!(self.peek(ahead), Token::Name(_))
    }

    pub fn accept(&mut self, word: &str) -> bool {
        let found = self.word(0) == word;
        self.at.token += usize::from(found);
        found
    }

    pub fn accept_any(&mut self, symbols: &[&'static str]) -> Option<&'static str> {
        let Token::Symbol(symbol) = *self.peek(0) else { return None };
        (symbols.contains(&symbol) && self.accept(symbol)).then_some(symbol)
    }

    pub fn expect(&mut self, word: &str) -> Parsed<()> {
        if self.accept(word) { Ok(()) } else { self.expected(&format!("'{word}'")) }
    }

    pub fn expected<T>(&self, what: &str) -> Parsed<T> {
        self.fail(match self.peek(0) {
            Token::Invalid(reason) => reason.to_string(),
            _ => format!("{what} expected"),
        })
    }

    fn fail<T>(&self, message: String) -> Parsed<T> {
        Err(self.source.tokens[self.at.token].error(message))
    }

    pub fn name(&mut self) -> Parsed<Name> {
        let Token::Name(name) = self.peek(0).clone() else { return self.expected("a name") };
        self.advance();
        Ok(name)
    }

    /// One item or more, with commas between them.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.accept(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// The item that follows `word`, if that comes next.
    pub fn after<T>(&mut self, word: &str, item: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        self.accept(word).then(|| item(self)).transpose()
    }

    /// Parses something that can contain itself, and refuses a depth that would overflow the stack.
    pub fn nested<T>(&mut self, item: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == NESTING_LIMIT {
            return self.fail(format!("nesting is deeper than {NESTING_LIMIT} levels"));
        }
        self.depth += 1;
        let result = item(self);
        self.depth -= 1;
        result
    }

    /// Moves to the first of `stops` that is outside all brackets and blocks.
    pub fn skip_to(&mut self, stops: &[&str]) -> Parsed<()> {
        let mut depth = 0;
        loop {
            match *self.peek(0) {
                Token::Symbol(symbol) if depth == 0 && stops.contains(&symbol) => return Ok(()),
                Token::Symbol("(" | "[" | "begin" | "case" | "try" | "asm") => depth += 1,
                Token::Symbol(")" | "]" | "end") if depth > 0 => depth -= 1,
                Token::Symbol(")" | "]" | "end") | Token::End => return self.expected(&format!("'{}'", stops[0])),
                _ => {}
            }
            self.at.token += 1;
        }
    }
}
