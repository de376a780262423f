//! The grammar of units and declarations. Statements are skipped, and only their position is kept.

use super::lexer::{Name, Token};
use super::parser::{Parsed, Parser};
use super::tree::*;
use std::rc::Rc;

/// What the next bare name declares.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    None,
    Constants,
    Types,
    Variables,
    Fields,
}

impl Parser {
    pub fn unit(&mut self) -> Parsed<UnitTree> {
        let mut unit = UnitTree::default();
        let keyword = self.accept_any(&["unit", "program"]);
        if keyword.is_some() {
            self.end_declaration()?;
        }
        if keyword == Some("unit") {
            self.expect("interface")?;
            self.uses(&mut unit)?;
            self.declarations(&mut unit.declarations, false)?;
            unit.implementation = self.at;
            self.expect("implementation")?;
        }
        self.uses(&mut unit)?;
        self.declarations(&mut unit.declarations, true)?;
        if self.accept_any(&["initialization", "begin"]).is_some() {
            unit.initialization = Some(self.at);
            self.skip_to(&["end", "finalization"])?;
        }
        if self.accept("finalization") {
            unit.finalization = Some(self.at);
            self.skip_to(&["end"])?;
        }
        self.expect("end")?;
        self.expect(".")?;
        Ok(unit)
    }

    fn uses(&mut self, unit: &mut UnitTree) -> Parsed<()> {
        if self.accept("uses") {
            unit.uses.extend(self.list(|parser| {
                let (at, mut name) = (parser.at, parser.name()?);
                while parser.accept(".") {
                    name = Name::new(&format!("{name}.{}", parser.name()?));
                }
                Ok((name, at))
            })?);
            self.expect(";")?;
        }
        Ok(())
    }

    /// Passes hints such as `deprecated`, and the semicolon, which the last member of a record may lack.
    fn end_declaration(&mut self) -> Parsed<()> {
        self.skip_to(&[";", "end"])?;
        self.accept(";");
        Ok(())
    }

    fn declarations(&mut self, list: &mut Vec<Declaration>, with_bodies: bool) -> Parsed<()> {
        let mut section = Section::None;
        while self.declaration(list, &mut section, with_bodies)? {}
        Ok(())
    }

    /// Parses the members of a structure, and names what puts it outside the subset, if anything does.
    pub(super) fn members(&mut self, list: &mut Vec<Declaration>) -> Parsed<Option<&'static str>> {
        let (mut section, mut refusal, mut is_private) = (Section::Fields, None, false);
        loop {
            match (self.word(0), self.word(1)) {
                ("strict" | "private" | "protected" | "public" | "published", next) if next != ":" && next != "," => {
                    is_private = self.word(0) == "private";
                    section = Section::Fields;
                    self.advance();
                    continue;
                }
                ("var", _) => {
                    section = Section::Fields;
                    self.advance();
                    continue;
                }
                ("case", _) => return self.skip_variants().map(|()| Some("a variant record")),
                ("class", "constructor" | "destructor") => refusal = Some("a class constructor or destructor"),
                ("class", "operator") if matches!(self.word(2), "initialize" | "finalize" | "copy" | "addref") => {
                    refusal = Some("a management operator")
                }
                _ => {}
            }
            let start = list.len();
            if !self.declaration(list, &mut section, false)? {
                return Ok(refusal);
            }
            list[start..].iter_mut().for_each(|member| member.is_private = is_private);
            if section == Section::None {
                section = Section::Fields;
            }
        }
    }

    fn skip_variants(&mut self) -> Parsed<()> {
        loop {
            self.skip_to(&["end", "case", "("])?;
            if self.word(0) == "end" {
                return Ok(());
            } else if self.accept("(") {
                self.skip_parentheses()?;
            } else {
                self.advance();
            }
        }
    }

    /// Unlike `skip_to`, this minds no keyword, since the `case` of a variant has no `end`.
    fn skip_parentheses(&mut self) -> Parsed<()> {
        let mut depth = 1;
        while depth > 0 {
            match self.advance() {
                Token::Symbol("(") => depth += 1,
                Token::Symbol(")") => depth -= 1,
                Token::End => return self.expected("')'"),
                _ => {}
            }
        }
        Ok(())
    }

    /// Parses one declaration or the start of a section, and returns whether there was one.
    fn declaration(&mut self, list: &mut Vec<Declaration>, section: &mut Section, with_bodies: bool) -> Parsed<bool> {
        if self.word(0) == "generic" && !matches!(self.word(1), ":" | "," | "=") {
            self.advance();
        }
        let is_class = self.accept("class");
        match self.word(0) {
            "const" | "resourcestring" => *section = Section::Constants,
            "type" => *section = Section::Types,
            "var" | "threadvar" => *section = Section::Variables,
            "label" => self.skip_to(&[";"])?,
            "property" => {
                *section = Section::None;
                return self.property().map(|property| list.push(property)).map(|()| true);
            }
            word if matches!(word, "procedure" | "function" | "constructor" | "destructor") || self.is_operator() => {
                *section = Section::None;
                return self.routine(is_class, with_bodies).map(|routine| list.push(routine)).map(|()| true);
            }
            _ if *section == Section::None || !self.is_name(0) => return Ok(false),
            _ => return self.section_item(list, *section).map(|()| true),
        }
        self.advance();
        Ok(true)
    }

    fn is_operator(&self) -> bool {
        self.word(0) == "operator" && !matches!(self.word(1), ":" | ",")
    }

    fn section_item(&mut self, list: &mut Vec<Declaration>, section: Section) -> Parsed<()> {
        let (at, names) = (self.at, self.list(Self::name)?);
        let type_parameters = self.type_parameters()?;
        let tree = self.after(":", Self::type_tree)?;
        let mut definition = match (section, tree) {
            (Section::Types, None) => {
                // In `TList<T>= class`, the sign went with the bracket.
                self.accept("=");
                Definition::Type(self.type_tree()?)
            }
            (Section::Constants, tree) => {
                self.expect("=")?;
                let value = self.expression()?.into();
                match tree {
                    Some(tree) => Definition::TypedConstant(tree, value),
                    None => Definition::Constant(value),
                }
            }
            (Section::Fields, Some(tree)) => Definition::Field(tree),
            (_, Some(tree)) if self.accept("absolute") => Definition::Absolute(tree, self.expression()?.into()),
            (_, Some(tree)) => Definition::Variable(tree, self.after("=", Self::expression)?.map(Rc::new)),
            (_, None) => return self.expected("':'"),
        };
        self.end_declaration()?;
        while matches!(self.word(0), "external" | "cvar" | "export") && !matches!(self.word(1), ":" | "," | "=") {
            definition = Definition::Variable(TypeTree::Refused("an external variable").into(), None);
            self.end_declaration()?;
        }
        for name in names {
            list.push(Declaration {
                name,
                at,
                is_private: false,
                type_parameters: type_parameters.clone(),
                definition: definition.clone(),
            });
        }
        Ok(())
    }

    /// The names in `<T; U: class>`. Constraints are not checked.
    fn type_parameters(&mut self) -> Parsed<Vec<Name>> {
        let mut names = Vec::new();
        if self.word(0) == "<" && self.is_name(1) {
            while self.accept_any(&["<", ";"]).is_some() {
                names.extend(self.list(Self::name)?);
                self.skip_to(&[">", ">=", ";"])?;
            }
            self.advance();
        }
        Ok(names)
    }

    fn routine(&mut self, is_class_method: bool, with_body: bool) -> Parsed<Declaration> {
        let kind = match self.word(0) {
            "constructor" => RoutineKind::Constructor,
            "destructor" => RoutineKind::Destructor,
            _ => RoutineKind::Plain,
        };
        let (at, mut owner, mut name, mut type_parameters) = (self.at, String::new(), Name::new(""), Vec::new());
        if self.accept("operator") {
            self.skip_to(&["("])?;
        } else {
            self.advance();
            (name, type_parameters) = (self.name()?, self.type_parameters()?);
        }
        while self.accept(".") {
            owner = format!("{owner}{}.", name.key);
            (name, type_parameters) = (self.name()?, self.type_parameters()?);
        }
        let heading = self.heading()?;
        self.end_declaration()?;
        let has_body = with_body && !["forward", "external", "intrinsic"].iter().any(|word| heading.has(word));
        let body = has_body.then(|| self.nested(Self::body)).transpose()?;
        let tree = RoutineTree { kind, is_class_method, owner, heading, body };
        Ok(Declaration { name, at, is_private: false, type_parameters, definition: Definition::Routine(tree.into()) })
    }

    fn body(&mut self) -> Parsed<Body> {
        let mut declarations = Vec::new();
        self.declarations(&mut declarations, true)?;
        let statements = self.at;
        if !matches!(self.word(0), "begin" | "asm") {
            return self.expected("'begin'");
        }
        self.end_declaration()?;
        Ok(Body { declarations, statements })
    }

    fn property(&mut self) -> Parsed<Declaration> {
        self.advance();
        let (at, name) = (self.at, self.name()?);
        let index_count = self.after("[", |parser| parser.parameters("]"))?.map_or(0, |indices| indices.len());
        self.after(":", Self::type_name)?;
        let selector = self.after("index", Self::expression)?;
        let reader = self.after("read", Self::expression)?;
        let writer = self.after("write", Self::expression)?;
        self.end_declaration()?;
        let is_default = self.word(1) == ";" && self.accept("default") && self.accept(";");
        let tree = PropertyTree { index_count, selector, reader, writer, is_default };
        Ok(Declaration {
            name,
            at,
            is_private: false,
            type_parameters: Vec::new(),
            definition: Definition::Property(tree.into()),
        })
    }
}
