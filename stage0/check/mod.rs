//! From declarations to code. Nothing is resolved before it is needed, so what the program never reaches is never
//! judged. The files of this folder each add one job's methods to `Compiler`.

mod builtins;
mod calls;
mod classes;
mod conversions;
mod data;
mod designators;
mod layout;
mod loops;
mod managed;
mod operators;
mod resolve;
mod routines;
mod scopes;
mod sets;
mod statements;
mod types;
mod units;

use crate::Error;
use crate::code::Label;
use crate::machine::{Image, Machine};
use crate::syntax::tree::{Position, TypeTree};
use scopes::{Scope, ScopeId, Symbol, SymbolId};
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;
use types::Type;

type Checked<T> = Result<T, Error>;

#[derive(Default)]
struct Classes {
    slots: HashMap<ScopeId, Rc<[classes::Slot]>>,
    /// The address of each class that is reached, in the order of reaching.
    tables: Vec<(ScopeId, i64)>,
    /// The methods that introduce the slots through which something calls.
    called: HashSet<Label>,
}

struct Compiler<'a> {
    machine: &'a dyn Machine,
    image: Image,
    units: Vec<units::Unit>,
    initialization_order: Vec<usize>,
    scopes: Vec<Scope>,
    symbols: Vec<Symbol>,
    /// The symbols of every unit's interface, by key.
    exports: HashMap<Rc<str>, Vec<SymbolId>>,
    /// Each tree is one type in one scope, however many names share it.
    resolved: HashMap<(*const TypeTree, ScopeId), Type>,
    /// A structure that is being laid out has no layout yet.
    layouts: HashMap<ScopeId, Option<Rc<layout::Layout>>>,
    classes: Classes,
    element_routines: Vec<(managed::Action, Type, Label)>,
    reached: HashSet<Label>,
    jobs: Vec<routines::Job>,
    unwind_table: Label,
    frame: routines::Frame,
    /// Where names are looked up, and where errors are reported.
    scope: ScopeId,
    at: Position,
}

pub fn compile(main: &Path, runtime: &Path, machine: &dyn Machine) -> Checked<Vec<u8>> {
    let mut image = Image::default();
    let mut compiler = Compiler {
        machine,
        unwind_table: image.label(),
        image,
        units: Vec::new(),
        initialization_order: Vec::new(),
        scopes: vec![Scope::default()],
        symbols: Vec::new(),
        exports: HashMap::new(),
        resolved: HashMap::new(),
        layouts: HashMap::new(),
        classes: Classes::default(),
        element_routines: Vec::new(),
        reached: HashSet::new(),
        jobs: Vec::new(),
        frame: routines::Frame::default(),
        scope: ScopeId::BUILT_IN,
        at: Position::default(),
    };
    compiler.declare_built_ins();
    compiler.load_program(main, runtime)?;
    let entry = compiler.generate_program()?;
    Ok(compiler.image.finish(machine, entry, compiler.unwind_table))
}

impl Compiler<'_> {
    fn fail<T>(&self, message: impl Into<String>) -> Checked<T> {
        Err(self.units[self.at.unit].source.tokens[self.at.token].error(message.into()))
    }

    fn refuse<T>(&self, what: &str) -> Checked<T> {
        self.fail(format!("{what} is outside the bootstrap subset"))
    }

    fn switches(&self, at: Position) -> crate::syntax::Switches {
        self.units[at.unit].source.tokens[at.token].switches
    }

    /// Does something as if from another place in the text.
    fn visit<T>(&mut self, scope: ScopeId, at: Position, work: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let saved = (self.scope, self.at);
        (self.scope, self.at) = (scope, at);
        let result = work(self);
        (self.scope, self.at) = saved;
        result
    }
}
