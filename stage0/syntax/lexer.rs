//! Splits the bytes of one file into tokens. Directives come out as tokens too, for the preprocessor.

use std::fmt;
use std::rc::Rc;

/// An identifier. Names that differ only in letter case have the same key.
#[derive(Clone, Debug)]
pub struct Name {
    pub key: Rc<str>,
    spelling: Rc<str>,
}

impl Name {
    pub fn new(spelling: &str) -> Name {
        Name { key: spelling.to_ascii_lowercase().into(), spelling: spelling.into() }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.spelling)
    }
}

#[derive(Clone, Debug)]
pub enum Token {
    Name(Name),
    /// A reserved word or punctuation.
    Symbol(&'static str),
    Integer(i128),
    Float,
    Text(Rc<[u8]>),
    Directive(String),
    /// Text that is no token, with the reason. It is an error only where it is parsed.
    Invalid(&'static str),
    End,
}

const RESERVED: &str = "and array as asm begin case class const constructor destructor div do downto else end except \
    file finalization finally for function goto if implementation in inherited initialization interface is label mod \
    nil not object of or packed procedure program property raise record repeat resourcestring set shl shr then \
    threadvar to try type unit until uses var while with xor";

/// Longer symbols come before their prefixes.
const PUNCTUATION: [&str; 25] = [
    ":=", "+=", "-=", "*=", "<=", ">=", "<>", "><", "..", "+", "-", "*", "/", "=", "<", ">", "(", ")", "[", "]", ".",
    ",", ":", ";", "^",
];

pub struct Lexer<'a> {
    text: &'a [u8],
    offset: usize,
    line: u32,
    line_start: usize,
    reserved: Vec<&'static str>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let text = text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text);
        Lexer { text, offset: 0, line: 1, line_start: 0, reserved: RESERVED.split(' ').collect() }
    }

    /// The next token, with its line and column.
    pub fn next(&mut self) -> (Token, u32, u32) {
        loop {
            self.take_while(|byte| byte <= b' ');
            let (line, column) = (self.line, (self.offset - self.line_start) as u32 + 1);
            if let Some(token) = self.token() {
                return (token, line, column);
            }
        }
    }

    fn peek(&self, ahead: usize) -> u8 {
        self.text.get(self.offset + ahead).copied().unwrap_or(0)
    }

    fn advance(&mut self) {
        if self.peek(0) == b'\n' {
            self.line += 1;
            self.line_start = self.offset + 1;
        }
        self.offset += 1;
    }

    fn accept(&mut self, text: &str) -> bool {
        let found = self.text[self.offset..].starts_with(text.as_bytes());
        self.offset += if found { text.len() } else { 0 };
        found
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let start = self.offset;
        while self.offset < self.text.len() && wanted(self.peek(0)) {
            self.advance();
        }
        &self.text[start..self.offset]
    }

    /// Gives nothing for a comment.
    fn token(&mut self) -> Option<Token> {
        Some(match (self.peek(0), self.peek(1)) {
            _ if self.offset == self.text.len() => Token::End,
            (b'{', _) => return self.comment("{", "}"),
            (b'(', b'*') => return self.comment("(*", "*)"),
            (b'/', b'/') => {
                self.take_while(|byte| byte != b'\n');
                return None;
            }
            (b'\'' | b'#', _) => self.text(),
            (b'0'..=b'9' | b'$' | b'%', _) | (b'&', b'0'..=b'7') => self.number(),
            (b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'&', _) => self.word(),
            _ if self.accept("@") => Token::Symbol("@"),
            _ => PUNCTUATION.into_iter().find(|symbol| self.accept(symbol)).map(Token::Symbol).unwrap_or_else(|| {
                self.advance();
                Token::Invalid("illegal character")
            }),
        })
    }

    fn comment(&mut self, open: &str, close: &str) -> Option<Token> {
        self.accept(open);
        let start = self.offset;
        let mut depth = 1;
        while depth > 0 {
            if self.offset == self.text.len() {
                return Some(Token::Invalid("the comment never ends"));
            } else if self.accept(close) {
                depth -= 1;
            } else if self.accept(open) {
                depth += 1;
            } else {
                self.advance();
            }
        }
        let directive = self.text[start..self.offset - close.len()].strip_prefix(b"$")?;
        Some(Token::Directive(String::from_utf8_lossy(directive).into()))
    }

    fn word(&mut self) -> Token {
        let escaped = self.accept("&");
        let name = Name::new(&String::from_utf8_lossy(self.take_while(|b| b.is_ascii_alphanumeric() || b == b'_')));
        match self.reserved.binary_search(&&*name.key) {
            Ok(index) if !escaped => Token::Symbol(self.reserved[index]),
            _ => Token::Name(name),
        }
    }

    fn integer(&mut self) -> Option<i128> {
        let prefix = [("$", 16), ("%", 2), ("&", 8)].into_iter().find(|(prefix, _)| self.accept(prefix));
        let radix = prefix.map_or(10, |(_, radix)| radix);
        let digits = String::from_utf8_lossy(self.take_while(|byte| (byte as char).is_digit(radix)));
        let value = u64::from_str_radix(&digits, radix).ok()?;
        // Only a decimal number can exceed High(Int64): the others wrap around.
        Some(if radix == 10 { value.into() } else { (value as i64).into() })
    }

    fn number(&mut self) -> Token {
        let value = self.integer();
        if (self.peek(0) == b'.' && self.peek(1).is_ascii_digit()) || self.peek(0).eq_ignore_ascii_case(&b'e') {
            self.take_while(|byte| byte.is_ascii_digit() || b".eE".contains(&byte));
            return Token::Float;
        }
        value.map_or(Token::Float, Token::Integer)
    }

    fn text(&mut self) -> Token {
        let mut bytes = Vec::new();
        loop {
            if self.accept("#") {
                match self.integer().map(u8::try_from) {
                    Some(Ok(code)) => bytes.push(code),
                    _ => return Token::Invalid("a wide character is outside the bootstrap subset"),
                }
            } else if self.accept("'") {
                bytes.extend(self.take_while(|byte| byte != b'\'' && byte != b'\n'));
                if !self.accept("'") {
                    return Token::Invalid("the string never ends");
                }
                bytes.extend((self.peek(0) == b'\'').then_some(b'\''));
            } else {
                return Token::Text(bytes.into());
            }
        }
    }
}
