//! Obeys the directives of a unit, and keeps the tokens that remain.

use super::lexer::{Lexer, Name, Token};
use crate::Error;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const INCLUDE_DEPTH_LIMIT: usize = 32;

/// The directives in force at a token.
#[derive(Clone, Copy)]
pub struct Switches {
    pub enumeration_size: u8,
    pub scoped_enumerations: bool,
    pub assertions: bool,
}

pub struct Located {
    pub token: Token,
    pub switches: Switches,
    pub file: Rc<Path>,
    pub line: u32,
    column: u32,
}

impl Located {
    pub fn error(&self, message: String) -> Error {
        Error { file: self.file.to_path_buf(), line: self.line, column: self.column, message }
    }
}

/// The tokens of a unit or program, included files among them. The last one is `Token::End`.
#[derive(Default)]
pub struct Source {
    pub tokens: Vec<Located>,
    pub unit_paths: Vec<PathBuf>,
    pub reexports: bool,
}

#[derive(PartialEq)]
enum Branch {
    Taken,
    Seeking,
    Done,
}

struct Preprocessor {
    source: Source,
    switches: Switches,
    defines: HashSet<String>,
    branches: Vec<Branch>,
}

impl Source {
    pub fn read(file: &Path, machine_defines: &[&str]) -> Result<Source, Error> {
        let common = ["lathe", "fpc", "linux", "unix", "cpu64", "endian_little"];
        let mut preprocessor = Preprocessor {
            source: Source::default(),
            switches: Switches { enumeration_size: 4, scoped_enumerations: false, assertions: false },
            defines: common.iter().chain(machine_defines).map(|name| name.to_string()).collect(),
            branches: Vec::new(),
        };
        let end = preprocessor.file(file.into(), 0)?;
        if !preprocessor.branches.is_empty() {
            return Err(end.error("{$endif} expected".into()));
        }
        preprocessor.source.tokens.push(end);
        Ok(preprocessor.source)
    }
}

impl Preprocessor {
    fn is_active(&self) -> bool {
        self.branches.last().is_none_or(|branch| *branch == Branch::Taken)
    }

    /// Adds the tokens of a file, but for its end, which is returned.
    fn file(&mut self, file: Rc<Path>, depth: usize) -> Result<Located, Error> {
        let text = std::fs::read(&file).map_err(|error| Error {
            file: file.to_path_buf(),
            line: 1,
            column: 1,
            message: format!("cannot read the file: {error}"),
        })?;
        let mut lexer = Lexer::new(&text);
        loop {
            let (token, line, column) = lexer.next();
            let located = Located { token, switches: self.switches, file: file.clone(), line, column };
            match &located.token {
                Token::End => return Ok(located),
                Token::Directive(text) => self.directive(text, &located, depth)?,
                _ if self.is_active() => self.source.tokens.push(located),
                _ => {}
            }
        }
    }

    fn directive(&mut self, text: &str, at: &Located, depth: usize) -> Result<(), Error> {
        let (name, argument) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len()));
        let (name, argument) = (name.to_ascii_lowercase(), argument.trim().trim_matches('\''));
        let word = argument.to_ascii_lowercase();
        let folder = at.file.parent().unwrap_or(Path::new(""));
        let is_on = word == "on" || word.starts_with('+');
        match name.as_str() {
            "if" | "ifdef" | "ifndef" | "ifopt" | "else" | "elseif" | "endif" | "ifend" => {
                self.conditional(&name, &word).map_err(|message| at.error(message.into()))?
            }
            _ if !self.is_active() => {}
            "define" => drop(self.defines.insert(word)),
            "undef" => drop(self.defines.remove(&word)),
            "i" | "include" if !word.starts_with(['+', '-', '%']) => {
                if depth == INCLUDE_DEPTH_LIMIT {
                    return Err(at.error("includes are nested too deeply".into()));
                }
                self.file(folder.join(argument).into(), depth + 1)?;
            }
            "embed" => self.source.tokens.push(Located { token: Token::Text([].into()), file: at.file.clone(), ..*at }),
            "unitpath" => self.source.unit_paths.extend(argument.split(';').map(|path| folder.join(path.trim()))),
            "reexport" => self.source.reexports = true,
            "packenum" | "minenumsize" | "z" => self.switches.enumeration_size = word.parse().unwrap_or(4),
            "scopedenums" => self.switches.scoped_enumerations = is_on,
            "assertions" | "c" => self.switches.assertions = is_on,
            "error" | "fatal" => return Err(at.error(argument.into())),
            _ => {}
        }
        Ok(())
    }

    fn conditional(&mut self, name: &str, argument: &str) -> Result<(), &'static str> {
        let is_seeking = match name {
            "endif" | "ifend" => return self.branches.pop().map(drop).ok_or("{$endif} without {$if}"),
            "else" | "elseif" => self.branches.pop().ok_or("{$else} without {$if}")? == Branch::Seeking,
            _ => self.is_active(),
        };
        let branch = match name {
            _ if !is_seeking => Branch::Done,
            "else" => Branch::Taken,
            "ifdef" if self.defines.contains(argument) => Branch::Taken,
            "ifndef" if !self.defines.contains(argument) => Branch::Taken,
            "if" | "elseif" if self.condition(argument).ok_or("this {$if} is outside the bootstrap subset")? => {
                Branch::Taken
            }
            _ => Branch::Seeking,
        };
        self.branches.push(branch);
        Ok(())
    }

    fn condition(&self, text: &str) -> Option<bool> {
        self.disjunction(&mut Lexer::new(text.as_bytes()))
    }

    /// Reads up to the end of the text or a closing parenthesis.
    fn disjunction(&self, lexer: &mut Lexer) -> Option<bool> {
        let (mut earlier, mut term) = (false, self.factor(lexer)?);
        loop {
            match lexer.next().0 {
                Token::Symbol("and") => term &= self.factor(lexer)?,
                Token::Symbol("or") => (earlier, term) = (earlier || term, self.factor(lexer)?),
                Token::Symbol(")") | Token::End => return Some(earlier || term),
                _ => return None,
            }
        }
    }

    fn factor(&self, lexer: &mut Lexer) -> Option<bool> {
        match lexer.next().0 {
            Token::Symbol("not") => Some(!self.factor(lexer)?),
            Token::Symbol("(") => self.disjunction(lexer),
            Token::Name(Name { key, .. }) if &*key == "defined" => match [(); 3].map(|()| lexer.next().0) {
                [Token::Symbol("("), Token::Name(name), Token::Symbol(")")] => Some(self.defines.contains(&*name.key)),
                _ => None,
            },
            _ => None,
        }
    }
}
