//! Finds and parses the units of a program, and makes the routines that start and end them.

use super::scopes::ScopeId;
use super::{Checked, Compiler};
use crate::code::{Block, Code, Relation};
use crate::syntax::Source;
use crate::syntax::parser::Parser;
use crate::syntax::tree::{Position, UnitTree};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub struct Unit {
    pub key: String,
    pub source: Rc<Source>,
    pub tree: Rc<UnitTree>,
    pub scope: ScopeId,
    /// The units that this one sees and from where on. Later ones hide earlier ones.
    pub uses: Vec<(usize, Position)>,
    /// Whether another unit passes its names on, so that its overloads merge with those of its siblings.
    pub is_reexported: bool,
}

impl Unit {
    pub fn is_system(&self) -> bool {
        self.key == "system" || self.key.starts_with("system.")
    }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| folder.join(entry.file_name())).collect();
    paths.sort();
    paths
}

/// The file of each unit that can be found, by key.
#[derive(Default)]
struct Catalog(HashMap<String, PathBuf>);

impl Catalog {
    fn add(&mut self, folder: &Path) {
        if let (true, Some(parent)) = (folder.ends_with("*"), folder.parent()) {
            return entries(parent).iter().for_each(|child| self.add(child));
        }
        for path in entries(folder) {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            if let Some(key) = name.strip_suffix(".pas") {
                self.0.entry(key.into()).or_insert(path);
            }
        }
    }
}

impl Compiler<'_> {
    pub(super) fn load_program(&mut self, main: &Path, runtime: &Path) -> Checked<()> {
        let source = Source::read(main, self.machine.defines())?;
        let mut catalog = Catalog::default();
        catalog.add(main.parent().unwrap_or(main));
        source.unit_paths.iter().for_each(|folder| catalog.add(folder));
        catalog.add(runtime);
        catalog.add(&runtime.join("*"));
        self.load(String::new(), source, &catalog)?;
        // Only now is each interface's own list complete, which a cycle through an implementation can delay.
        let uses: Vec<_> = self.units.iter().map(|unit| self.with_reexports(&unit.uses)).collect();
        for (index, uses) in uses.into_iter().enumerate() {
            if self.units[index].source.reexports {
                uses.iter().for_each(|(part, _)| self.units[*part].is_reexported = true);
            }
            self.units[index].uses = uses;
        }
        Ok(())
    }

    fn load(&mut self, key: String, source: Source, catalog: &Catalog) -> Checked<usize> {
        let (index, source) = (self.units.len(), Rc::new(source));
        let start = Position { unit: index, token: 0 };
        let tree = Rc::new(Parser::new(source.clone(), start).unit()?);
        let scope = self.new_scope(ScopeId::BUILT_IN);
        let unit = Unit { key, source, tree: tree.clone(), scope, uses: Vec::new(), is_reexported: false };
        let implicit = ["system", "objpas"].into_iter().take_while(|key| !unit.is_system() && unit.key != *key);
        let written = tree.uses.iter().map(|(name, at)| (name.to_string(), *at));
        let uses: Vec<_> = implicit.map(|name| (name.to_string(), start)).chain(written).collect();
        self.units.push(unit);
        self.declare_all(scope, &tree.declarations);
        self.export(scope, tree.implementation);
        for (name, at) in uses {
            self.at = at;
            let key = name.to_lowercase();
            let used = match (self.units.iter().position(|unit| unit.key == key), catalog.0.get(&key)) {
                (Some(loaded), _) => loaded,
                (None, Some(file)) => self.load(key, Source::read(file, self.machine.defines())?, catalog)?,
                (None, None) => return self.fail(format!("cannot find the unit {name}")),
            };
            self.units[index].uses.push((used, at));
        }
        self.initialization_order.push(index);
        Ok(index)
    }

    fn with_reexports(&self, uses: &[(usize, Position)]) -> Vec<(usize, Position)> {
        let mut pending = uses.to_vec();
        let mut seen = Vec::new();
        while let Some((index, at)) = pending.pop() {
            let unit = &self.units[index];
            if !seen.contains(&(index, at)) {
                seen.push((index, at));
                let parts =
                    unit.uses.iter().filter(|(_, from)| unit.source.reexports && *from < unit.tree.implementation);
                pending.extend(parts.map(|(part, _)| (*part, at)));
            }
        }
        seen.reverse();
        seen
    }

    fn unit_statements(&mut self, start: Option<Position>) -> Checked<Code> {
        let Some(at) = start else { return Ok(Code::NOTHING) };
        let code = self.visit(self.units[at.unit].scope, at, |this| this.statements(&mut this.parser(at)))?;
        Ok(Code::Block(Block::Routine, code.into()))
    }

    /// The body of an intrinsic that the compiler makes from the whole program, if this is one.
    pub(super) fn program_intrinsic(&mut self, key: &str) -> Checked<Option<Code>> {
        let units = self.initialization_order.iter().filter(|index| **index != 0);
        let trees: Vec<_> = units.map(|index| self.units[*index].tree.clone()).collect();
        let mut steps = Vec::new();
        match key {
            "unwindtable" => steps.push(Code::Routine(self.unwind_table)),
            "mainprogram" => steps.push(self.unit_statements(self.units[0].tree.initialization)?),
            "initializeunits" => {
                for (tree, count) in trees.iter().zip(1..) {
                    steps.push(self.unit_statements(tree.initialization)?);
                    if tree.finalization.is_some() {
                        steps.push(self.set_initialized_units(count)?);
                    }
                }
            }
            "finalizeunits" => {
                for (index, tree) in trees.iter().enumerate().rev().filter(|(_, tree)| tree.finalization.is_some()) {
                    let count = self.runtime_value("InitializedUnits")?.code;
                    let code = [self.set_initialized_units(index as i64)?, self.unit_statements(tree.finalization)?];
                    let is_started = count.compare(Relation::Greater, Code::Constant(index as i64));
                    steps.push(Code::Sequence(code.into()).only_if(is_started));
                }
            }
            _ => return Ok(None),
        }
        Ok(Some(Code::Sequence(steps)))
    }

    fn set_initialized_units(&mut self, count: i64) -> Checked<Code> {
        let variable = self.runtime_value("InitializedUnits")?;
        self.assign(variable, super::types::Value::integer(count.into()))
    }

    pub(super) fn parser(&self, at: Position) -> Parser {
        Parser::new(self.units[at.unit].source.clone(), at)
    }
}
