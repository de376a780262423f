//! The grammar of types. It takes those outside the subset too, and keeps only what they are called.

use super::parser::{Parsed, Parser};
use super::tree::*;
use std::rc::Rc;

/// What may follow a heading.
const DIRECTIVES: &str = "abstract alias assembler cdecl deprecated dynamic experimental export external far final \
    forward inline intrinsic iocheck local message near noinline noreturn nostackframe overload override pascal \
    platform register reintroduce safecall static stdcall unimplemented varargs virtual winapi";

impl Parser {
    pub(super) fn type_tree(&mut self) -> Parsed<Rc<TypeTree>> {
        self.nested(Self::type_form).map(Rc::new)
    }

    fn type_form(&mut self) -> Parsed<TypeTree> {
        if self.accept("bitpacked") {
            return self.type_tree().map(|_| TypeTree::Refused("bitpacked"));
        }
        let (at, is_packed) = (self.at, self.accept("packed"));
        if self.word(1) == "helper" && self.word(2) != ":" {
            self.skip_to(&["for"])?;
            self.advance();
            self.type_name()?;
            return self.structure(false, false).map(|_| TypeTree::Refused("a helper"));
        }
        let openers = ["type", "^", "(", "set", "array", "file", "procedure", "function", "record", "class", "object"];
        Ok(match self.accept_any(&openers) {
            Some("type") => TypeTree::Distinct(self.type_tree()?),
            Some("^") => TypeTree::Pointer(self.type_name()?),
            Some("(") => {
                let values = self.list(|parser| {
                    let name = parser.name()?;
                    Ok((name, parser.accept_any(&["=", ":="]).map(|_| parser.expression()).transpose()?))
                })?;
                self.expect(")")?;
                TypeTree::Enumeration(at, values)
            }
            Some("set") => TypeTree::Set(self.element()?),
            Some("array") if self.accept("[") => self.static_array()?,
            Some("array") => TypeTree::Dynamic(self.element()?),
            Some("file") => self.after("of", Self::type_tree).map(|_| TypeTree::Refused("a file"))?,
            Some("procedure" | "function") => TypeTree::Procedure(self.heading()?),
            Some("record") => self.structure(false, is_packed)?,
            Some("class") if self.accept("of") => TypeTree::ClassOf(self.type_name()?),
            Some("class") => self.structure(true, is_packed)?,
            Some(_) => self.structure(true, false).map(|_| TypeTree::Refused("an object type"))?,
            None if self.accept("interface") || self.accept("dispinterface") => match self.structure(true, false)? {
                TypeTree::ForwardClass => TypeTree::ForwardClass,
                _ => TypeTree::Refused("an interface"),
            },
            None => self.name_or_subrange()?,
        })
    }

    fn element(&mut self) -> Parsed<Rc<TypeTree>> {
        self.expect("of")?;
        if self.accept("const") { Ok(TypeTree::Refused("array of const").into()) } else { self.type_tree() }
    }

    fn static_array(&mut self) -> Parsed<TypeTree> {
        let index = self.type_tree()?;
        if self.accept(",") {
            return Ok(TypeTree::Array(index, self.nested(Self::static_array)?.into()));
        }
        self.expect("]")?;
        Ok(TypeTree::Array(index, self.element()?))
    }

    fn name_or_subrange(&mut self) -> Parsed<TypeTree> {
        let first = self.simple_expression()?;
        Ok(match (self.after("..", Self::simple_expression)?, first.form) {
            (Some(last), form) => TypeTree::Subrange(Expression { at: first.at, form }, last),
            (None, Form::Index(..)) => TypeTree::Refused("ShortString"),
            // A code page, as in AnsiString(CP_UTF8), changes nothing here.
            (None, Form::Call(name, _)) => TypeTree::Named(*name),
            (None, form) => TypeTree::Named(Expression { at: first.at, form }),
        })
    }

    pub fn type_name(&mut self) -> Parsed<Expression> {
        let mut name = self.designator(None)?;
        while self.accept(".") {
            name = self.designator(Some(name))?;
        }
        Ok(name)
    }

    fn structure(&mut self, is_class: bool, is_packed: bool) -> Parsed<TypeTree> {
        if is_class && self.word(0) == ";" {
            return Ok(TypeTree::ForwardClass);
        }
        while is_class && (self.accept("abstract") || self.accept("sealed")) {}
        let parent = self.after("(", Self::type_name)?;
        if parent.is_some() {
            self.skip_to(&[")"])?;
            self.advance();
        }
        let (mut members, mut refusal) = (Vec::new(), None);
        if self.word(0) != ";" {
            self.skip_brackets()?;
            refusal = self.members(&mut members)?;
            self.expect("end")?;
        }
        Ok(match refusal {
            Some(what) => TypeTree::Refused(what),
            None => TypeTree::Structure(StructureTree { is_class, is_packed, parent, members }.into()),
        })
    }

    fn skip_brackets(&mut self) -> Parsed<()> {
        if self.accept("[") {
            self.skip_to(&["]"])?;
            self.advance();
        }
        Ok(())
    }

    /// The parameters, result and directives of a routine or procedural type, up to the last semicolon.
    pub(super) fn heading(&mut self) -> Parsed<Heading> {
        let mut heading = Heading::default();
        if self.accept("(") {
            heading.parameters = self.parameters(")")?;
        }
        if self.is_name(0) && self.word(1) == ":" {
            self.advance(); // An operator may name its result.
        }
        heading.result = self.after(":", Self::type_tree)?;
        loop {
            let ahead = usize::from(matches!(self.word(0), ";" | "of" | "is"));
            let word = self.word(ahead);
            let is_directive = DIRECTIVES.split(' ').any(|directive| directive == word)
                && !matches!(self.word(ahead + 1), ":" | "," | "=")
                || word == "public" && self.word(ahead + 1) == "name" && !matches!(self.word(ahead + 2), ":" | ",");
            if !is_directive && !matches!(self.word(0), "of" | "is") {
                return Ok(heading);
            }
            heading.directives.push(word.into());
            self.at.token += ahead + 1;
            self.skip_to(&[";", "=", ")", "end"])?;
        }
    }

    pub(super) fn parameters(&mut self, close: &str) -> Parsed<Vec<ParameterTree>> {
        let modes = [("const", Mode::Const), ("constref", Mode::ConstRef), ("var", Mode::Var), ("out", Mode::Out)];
        let mut parameters = Vec::new();
        while !self.accept(close) {
            let mode = modes.into_iter().find(|(word, _)| self.is_name(1) && self.accept(word));
            let mode = mode.map_or(Mode::Value, |(_, mode)| mode);
            let names = self.list(Self::name)?;
            let tree = self.after(":", Self::type_tree)?.map(|tree| match &*tree {
                TypeTree::Dynamic(element) => TypeTree::Open(element.clone()).into(),
                _ => tree,
            });
            let default = self.after("=", Self::expression)?.map(Rc::new);
            for name in names {
                parameters.push(ParameterTree { name, mode, tree: tree.clone(), default: default.clone() });
            }
            self.accept(";");
        }
        Ok(parameters)
    }
}
