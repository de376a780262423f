//! Writes the declarations of a random program. It is a unit with one procedure, so that many can be linked at once.

use super::expressions::Access;
use super::model::{Body, FLOATS, Generator, INTEGERS, LENGTH, Passing, Routine, Type, Variable};
use super::statements::indented;
use crate::dice::Dice;
use std::mem;

const RECURSIONS: usize = 3;

fn declarations<'a>(keyword: &str, variables: impl IntoIterator<Item = &'a Variable>) -> String {
    let lines: Vec<String> = variables.into_iter().map(|one| format!("{}: {}", one.name, one.kind.name())).collect();
    if lines.is_empty() { String::new() } else { format!("{keyword}\n{}", indented(&lines)) }
}

impl Generator {
    fn declare(&mut self, prefix: &str, kind: Type) -> Variable {
        Variable { name: self.fresh(prefix), kind, is_writable: true }
    }

    /// Sets a variable from constants alone.
    fn seeding(&self, name: &str, kind: Type) -> Vec<String> {
        let value = match kind {
            Type::Integer(integer) => self.constant(integer),
            Type::Float(float) => self.float_constant(float),
            Type::Boolean => self.dice.pick(&["False", "True"]).into(),
            Type::Text => "'seed'".into(),
            Type::Set => "[1, 5..9, 200]".into(),
            Type::Record => {
                return self
                    .fields
                    .iter()
                    .flat_map(|(field, kind)| self.seeding(&format!("{name}.{field}"), *kind))
                    .collect();
            }
            Type::Array(element) | Type::Dynamic(element) => {
                let sizing = matches!(kind, Type::Dynamic(_)).then(|| format!("SetLength({name}, {LENGTH})"));
                let filling =
                    format!("Scatter({name}[0], {}, {})", LENGTH as u32 * element.bits / 8, self.dice.below(99));
                return sizing.into_iter().chain([filling]).collect();
            }
            Type::Pointer(_) => unreachable!("only locals are pointers"),
        };
        vec![format!("{name} := {value}")]
    }

    /// Adds all of a variable to the checksum.
    fn observing(&self, name: &str, kind: Type) -> Vec<String> {
        vec![match kind {
            Type::Integer(_) => format!("Mix(Int64({name}))"),
            Type::Float(_) => format!("MixFloat({name})"),
            Type::Boolean => format!("Mix(Ord({name}))"),
            Type::Text => format!("MixText({name})"),
            Type::Set => format!("MixBytes({name}, SizeOf(TSet))"),
            Type::Record => {
                return self
                    .fields
                    .iter()
                    .flat_map(|(field, kind)| self.observing(&format!("{name}.{field}"), *kind))
                    .collect();
            }
            Type::Array(part) | Type::Dynamic(part) => {
                format!("MixBytes({name}[0], {})", LENGTH as u32 * part.bits / 8)
            }
            Type::Pointer(_) => format!("Mix(Int64({name}^))"),
        }]
    }

    /// Declares a local, and gives the statement that sets it.
    fn local(&mut self) -> Option<(Variable, String)> {
        let element = self.dice.pick(&self.favourites);
        let (kind, value) = match self.dice.below(12) {
            0 | 1 => (Type::Pointer(element), format!("@{}", self.place(Type::Integer(element), Access::Refer, 1)?)),
            2 => (Type::Dynamic(element), format!("Copy({})", self.read(Type::Dynamic(element), 0))),
            _ => {
                let kind = self.value_type();
                (kind, self.value(kind, 1))
            }
        };
        let variable = self.declare("V", kind);
        self.variables.push(variable.clone());
        let trimming = if kind == Type::Text { format!(";\nShorten({})", variable.name) } else { String::new() };
        let setting = format!("{} := {value}{trimming}", variable.name);
        Some((variable, setting))
    }

    fn parameters(&mut self, is_pure: bool) -> (Vec<(Passing, Type)>, Vec<String>) {
        let (mut parameters, mut texts) = (Vec::new(), Vec::new());
        for _ in 0..self.dice.pick(&[0, 1, 2, 2, 3, 4, 9]) {
            let (passing, word) = match self.dice.one_in(3) {
                true if is_pure => (Passing::Const, "const "),
                true => (Passing::Var, "var "),
                false => (Passing::Value, ""),
            };
            let variable = self.declare("A", self.value_type());
            texts.push(format!("{word}{}: {}", variable.name, variable.kind.name()));
            parameters.push((passing, variable.kind));
            self.variables.push(Variable { is_writable: passing != Passing::Const, ..variable });
        }
        (parameters, texts)
    }

    /// The part of a routine after its heading.
    fn routine_body(&mut self, routine: &Routine, may_nest: bool) -> String {
        let result = routine.result;
        let mut statements = Vec::new();
        if let Some(kind) = result {
            statements.push(format!("Result := {}", self.value(kind, 0)));
        }
        let count = self.dice.between(2, 7);
        let mut locals = vec![self.declare("V", Type::Integer(self.dice.pick(&self.favourites)))];
        statements.push(format!("{} := {}", locals[0].name, self.value(locals[0].kind, 1)));
        self.variables.push(locals[0].clone());
        for (variable, setting) in (0..count).filter_map(|_| self.local()) {
            locals.push(variable);
            statements.push(setting);
        }
        let mut text = declarations("var", &locals);
        if may_nest && !self.body.is_pure && self.dice.one_in(4) {
            text += &self.routine(false);
        }
        statements.extend(self.statements(self.dice.between(1, 6), self.dice.between(1, 3)));
        if let Some(kind) = result {
            statements.push(format!("Result := {}", self.value(kind, 3)));
        }
        if !self.body.is_pure {
            let observed = locals.iter().filter(|_| self.dice.one_in(2));
            statements.extend(observed.flat_map(|local| self.observing(&local.name, local.kind)));
        }
        if routine.fuel.is_some() {
            let call = self.call(&Routine { fuel: Some("Fuel - 1".into()), ..routine.clone() }, 1);
            let call = call.expect("its own parameters can be its arguments");
            statements.push(format!("if Fuel > 0 then {}{call}", if result.is_some() { "Result := " } else { "" }));
        }
        if !self.body.counters.is_empty() {
            text += &format!("var\n  {}: LongInt;\n", self.body.counters.join(", "));
        }
        if !self.body.labels.is_empty() {
            text += &format!("label {};\n", self.body.labels.join(", "));
        }
        format!("{text}begin\n{}end;\n\n", indented(&statements))
    }

    /// Writes a routine, which later code in this scope can call.
    fn routine(&mut self, may_nest: bool) -> String {
        let is_pure = self.dice.one_in(3);
        let outer_body = mem::replace(&mut self.body, Body { is_pure, repeats: 1, cost: 10, ..Body::default() });
        let (outer_variables, known_routines) = (self.variables.clone(), self.routines.len());
        for variable in &mut self.variables {
            variable.is_writable &= !is_pure;
        }
        // A result in memory could be seen half made by a routine with effects.
        let result = match is_pure {
            true => Some(self.value_type()),
            false => self.dice.one_in(2).then(|| self.scalar_type()),
        };
        let (name, (parameters, mut list)) = (self.fresh("R"), self.parameters(is_pure));
        let fuel = (self.dice.one_in(5) && result != Some(Type::Text)).then(|| RECURSIONS.to_string());
        if fuel.is_some() {
            list.insert(0, "Fuel: LongInt".into());
        }
        let list = list.join("; ");
        let heading = match result {
            Some(kind) => format!("function {name}({list}): {};", kind.name()),
            None => format!("procedure {name}({list});"),
        };
        let mut routine = Routine { name, fuel, parameters, result, is_pure, cost: 0 };
        let text = format!("{heading}\n{}", self.routine_body(&routine, may_nest));
        let calls = if routine.fuel.is_some() { 1 + RECURSIONS } else { 1 };
        routine.cost = mem::replace(&mut self.body, outer_body).cost * calls;
        self.variables = outer_variables;
        self.routines.truncate(known_routines);
        self.routines.push(routine);
        text
    }

    /// Calls each routine, and prints the checksum after each call, so that a difference points at its cause.
    fn driver(&mut self) -> Vec<String> {
        let mut statements = vec!["Checksum := 0".to_owned()];
        statements.extend(self.variables.iter().flat_map(|global| self.seeding(&global.name, global.kind)));
        for routine in [self.routines.clone(), self.routines.clone()].concat() {
            self.body = Body { repeats: 1, ..Body::default() };
            let call = self.call(&routine, 1).expect("a global has each type");
            let call = match routine.result {
                Some(kind) => {
                    let name = self.variable(|global| global.kind == kind).expect("a global has each type").name;
                    let trimming = if kind == Type::Text { format!("; Shorten({name})") } else { String::new() };
                    format!("{name} := {call}{trimming}")
                }
                None => call,
            };
            statements.push(format!("try\n  {call};\nexcept\n  on E: EFault do Mix(E.Code);\nend"));
            statements.push(format!("Report('{}')", routine.name));
        }
        statements
    }
}

pub fn generate(seed: u64, is_portable: bool) -> String {
    let dice = Dice::new(seed);
    let favourites: Vec<_> = (0..dice.between(1, 3)).map(|_| dice.pick(&INTEGERS)).collect();
    let mut kinds = vec![Type::Boolean, Type::Text, Type::Text, Type::Set, Type::Record];
    kinds.extend(INTEGERS.map(Type::Integer).into_iter().chain(FLOATS.map(Type::Float)));
    kinds.extend(favourites.iter().flat_map(|&kind| [Type::Integer(kind), Type::Array(kind), Type::Dynamic(kind)]));
    let (fields, variables, routines) = Default::default();
    let mut generator =
        Generator { dice, favourites, fields, variables, routines, body: Body::default(), names: 0, is_portable };

    let mut fields = Vec::new();
    for _ in 0..generator.dice.between(1, 5) {
        let kind = if generator.dice.one_in(8) { Type::Text } else { generator.scalar_type() };
        fields.push(generator.declare("F", kind));
    }
    generator.fields = fields.iter().map(|field| (field.name.clone(), field.kind)).collect();
    let record = declarations(generator.dice.pick(&["record", "record", "packed record"]), &fields);
    let globals: Vec<Variable> = kinds.into_iter().map(|kind| generator.declare("G", kind)).collect();
    generator.variables = globals.clone();
    let routines: String = (0..generator.dice.between(2, 5)).map(|_| generator.routine(true)).collect();
    let observations: Vec<_> =
        globals.iter().flat_map(|global| generator.observing(&global.name, global.kind)).collect();
    format!(
        "unit Seed{seed};\n\n{{$mode objfpc}}{{$H+}}{{$goto on}}{{$R-}}{{$Q-}}\n\ninterface\n\nprocedure Run;\n\n\
         implementation\n\nuses SysUtils, Support;\n\ntype TRecord = {record}end;\n\n{}\n{routines}\
         procedure Report(const Step: AnsiString);\nbegin\n{}  WriteLn('{seed} ', Step, ' ', Checksum);\nend;\n\n\
         procedure Run;\nbegin\n{}end;\n\nend.\n",
        declarations("var", &globals),
        indented(&observations),
        indented(&generator.driver()),
    )
}
