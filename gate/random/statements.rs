//! Writes statements. A routine that returns `None` found nothing in scope to work with, and another is tried.

use super::expressions::Access;
use super::model::{Generator, INT64, LENGTH, LONGINT, Type, Variable};
use std::mem;

/// A statement that would run more often than this in one call is no loop.
const MOST_REPEATS: usize = 40;

pub fn indented(statements: &[String]) -> String {
    statements.iter().map(|statement| format!("  {};\n", statement.replace('\n', "\n  "))).collect()
}

fn compound(statements: &[String]) -> String {
    format!("begin\n{}end", indented(statements))
}

impl Generator {
    pub fn statements(&mut self, count: usize, depth: usize) -> Vec<String> {
        (0..count).map(|_| self.statement(depth)).collect()
    }

    fn few(&mut self, depth: usize) -> Vec<String> {
        self.statements(self.dice.between(1, 3), depth.saturating_sub(1))
    }

    fn block(&mut self, depth: usize) -> String {
        compound(&self.few(depth))
    }

    fn statement(&mut self, depth: usize) -> String {
        self.body.cost += self.body.repeats;
        loop {
            let attempt = match self.dice.below(if depth == 0 { 18 } else { 34 }) {
                0..=8 => self.assignment(),
                9 => self.increment(),
                10 => self.edit(),
                11 | 12 => self.impure_call(),
                13 => self.observation(),
                14 | 15 => self.jump(),
                16 => self.checked(),
                17 => self.repointing(),
                18..=22 => Some(self.branch(depth)),
                23 => Some(self.case(depth)),
                24..=26 => self.counted_loop(depth),
                27 => self.fuelled_loop(depth),
                28 | 29 => self.array_loop(),
                30 => Some(self.labelled(depth)),
                31 => self.with(depth),
                _ => Some(self.guarded(depth)),
            };
            if let Some(statement) = attempt {
                return statement;
            }
        }
    }

    fn assignment(&mut self) -> Option<String> {
        let kind = if self.dice.one_in(2) { Type::Integer(self.integer_type()) } else { self.value_type() };
        let (place, depth) = (self.place(kind, Access::Write, 1)?, self.dice.below(4));
        let value = match kind {
            Type::Text if self.dice.one_in(3) => format!("{place} + {}", self.value(kind, 1)),
            Type::Integer(_) if self.dice.one_in(2) => self.varying(depth),
            _ => self.value(kind, depth),
        };
        let trimming = if kind == Type::Text { format!(";\nShorten({place})") } else { String::new() };
        Some(format!("{place} := {value}{trimming}"))
    }

    fn increment(&mut self) -> Option<String> {
        let kind = Type::Integer(self.integer_type());
        let (name, place) = (self.dice.pick(&["Inc", "Dec"]), self.place(kind, Access::Write, 1)?);
        Some(if self.dice.one_in(2) {
            format!("{name}({place})")
        } else {
            format!("{name}({place}, {})", self.value(kind, 1))
        })
    }

    /// Changes part of a string or set, or what a dynamic array shares.
    fn edit(&mut self) -> Option<String> {
        let is_editable = |kind| matches!(kind, Type::Text | Type::Set | Type::Dynamic(_));
        let Variable { name, kind, .. } =
            self.variable(|variable| variable.is_writable && is_editable(variable.kind))?;
        let at = self.dice.between(1, 4);
        Some(match (kind, self.dice.below(3)) {
            (Type::Text, 0) => format!("Delete({name}, {at}, {})", self.index(1)),
            (Type::Text, 1) => format!("Insert('in', {name}, {at});\nShorten({name})"),
            (Type::Text, _) => format!("if Length({name}) >= {at} then {name}[{at}] := 'Z'"),
            (Type::Set, _) => format!("{}({name}, Byte({}))", self.dice.pick(&["Include", "Exclude"]), self.varying(1)),
            (_, 0) => format!("SetLength({name}, {})", LENGTH + at),
            (_, 1) if !self.body.is_pure => format!("{name} := {}", self.read(kind, 0)),
            _ => format!("{name} := Copy({})", self.read(kind, 0)),
        })
    }

    /// Only to globals, since a routine may be changing a pointer of the one around it.
    fn repointing(&mut self) -> Option<String> {
        let pointer = self.variable(|variable| variable.is_writable && matches!(variable.kind, Type::Pointer(_)))?;
        let Type::Pointer(target) = pointer.kind else { return None };
        let is_lasting = |other: &Variable| other.name.starts_with('G') && other.kind == Type::Integer(target);
        (!self.body.is_pure).then_some(format!("{} := @{}", pointer.name, self.variable(is_lasting)?.name))
    }

    pub fn impure_call(&mut self) -> Option<String> {
        let may_have_effects = !self.body.is_pure;
        let routine = self.callable(|routine| may_have_effects && !routine.is_pure)?;
        let call = self.call(&routine, 1)?;
        let is_plain = |variable: &Variable| variable.is_writable && Some(variable.kind) == routine.result;
        Some(self.variable(is_plain).map_or(call.clone(), |variable| format!("{} := {call}", variable.name)))
    }

    fn observation(&mut self) -> Option<String> {
        (!self.body.is_pure).then(|| format!("Mix(Int64({}))", self.varying(2)))
    }

    fn jump(&mut self) -> Option<String> {
        let jump = match self.dice.below(7) {
            0 | 1 if self.body.in_loop => self.dice.pick(&["Break", "Continue"]).into(),
            2..=4 => format!("goto {}", self.dice.pick_from(self.body.targets.iter())?),
            5 if !self.body.in_finally && self.dice.one_in(2) => "Exit".into(),
            6 if !self.body.in_finally && !self.body.is_pure && self.dice.one_in(2) => {
                format!(
                    "raise {}.Create({})",
                    self.dice.pick(&["EFault", "EOther"]),
                    self.value(Type::Integer(INT64), 1)
                )
            }
            _ => return None,
        };
        Some(format!("if {} then {jump}", self.condition(1)))
    }

    /// An operation that may fail a check. Its operands are plain, so that which check applies is beyond doubt.
    fn checked(&mut self) -> Option<String> {
        if self.body.is_pure {
            return None;
        }
        let kind = Type::Integer(self.integer_type());
        let [any, wide, other] = [kind, Type::Integer(INT64), Type::Integer(INT64)].map(|kind| self.read(kind, 0));
        let operation = match self.dice.below(4) {
            0 => {
                let place = self.place(Type::Integer(self.integer_type()), Access::Write, 0)?;
                format!("{{$R+}} {place} := {any}; {{$R-}} Mix(Int64({place}))")
            }
            1 => {
                let array = self.variable(|variable| matches!(variable.kind, Type::Array(_)))?;
                format!("{{$R+}} Mix({}[{any}] and 255); {{$R-}}", array.name)
            }
            2 => format!("{{$Q+}} Mix({wide} {} {other}); {{$Q-}}", self.dice.pick(&["+", "-", "*"])),
            _ => format!("Mix({wide} {} (Int64({any}) and 3))", self.dice.pick(&["div", "mod"])),
        };
        Some(format!("try\n  {operation}\nexcept\n  on E: EIntError do MixText(E.ClassName);\nend"))
    }

    fn branch(&mut self, depth: usize) -> String {
        let (condition, taken) = (self.condition(self.dice.below(3)), self.block(depth));
        let other = if self.dice.one_in(2) { format!("\nelse\n{}", self.block(depth)) } else { String::new() };
        format!("if {condition} then\n{taken}{other}")
    }

    fn case(&mut self, depth: usize) -> String {
        let (mask, gap) = self.dice.pick(&[(7, 1), (15, 2), (127, 12)]);
        let (mut text, mut label) = (format!("case {} and {mask} of\n", self.varying(1)), 0);
        for _ in 0..self.dice.between(2, 7) {
            let least = label + self.dice.below(gap);
            label = least + 1 + self.dice.below(gap);
            text += &indented(&[format!("{least}..{}:\n{}", label - 1, self.block(depth.min(2) - 1))]);
            if label + 2 * gap > mask {
                break;
            }
        }
        if self.dice.one_in(2) {
            text += &format!("else\n{}", indented(&self.few(1)));
        }
        text + "end"
    }

    fn counter(&mut self) -> String {
        let name = self.fresh("I");
        self.body.counters.push(name.clone());
        name
    }

    /// Statements that run up to `rounds` times, and can read the counter.
    fn repeated(&mut self, counter: &str, rounds: usize, is_loop: bool, depth: usize) -> Vec<String> {
        self.variables.push(Variable { name: counter.into(), kind: Type::Integer(LONGINT), is_writable: false });
        let outer = (self.body.repeats, self.body.in_loop);
        (self.body.repeats, self.body.in_loop) = (outer.0 * rounds, outer.1 || is_loop);
        let statements = self.few(depth);
        (self.body.repeats, self.body.in_loop) = outer;
        self.variables.pop();
        statements
    }

    fn counted_loop(&mut self, depth: usize) -> Option<String> {
        if self.body.repeats > MOST_REPEATS {
            return None;
        }
        let (counter, first) = (self.counter(), self.dice.pick(&[-2, 0, 0, 1]));
        let last =
            if self.dice.one_in(2) { format!("{} and 7", self.varying(1)) } else { self.dice.below(8).to_string() };
        let range = if self.dice.one_in(3) { format!("{last} downto {first}") } else { format!("{first} to {last}") };
        Some(format!("for {counter} := {range} do\n{}", compound(&self.repeated(&counter, 8, true, depth))))
    }

    fn fuelled_loop(&mut self, depth: usize) -> Option<String> {
        if self.body.repeats > MOST_REPEATS {
            return None;
        }
        let (fuel, rounds, shape) = (self.counter(), self.dice.between(1, 6), self.dice.below(3));
        let mut body = vec![format!("Dec({fuel})")];
        body.extend(self.repeated(&fuel, rounds, shape != 0, depth));
        let goes_on = format!("({fuel} > 0) and ({} or Odd({fuel}))", self.condition(1));
        let text = match shape {
            0 => {
                let label = self.label();
                format!("{label}:\n{};\nif {goes_on} then goto {label}", compound(&body))
            }
            1 => format!("while {goes_on} do\n{}", compound(&body)),
            _ => format!("repeat\n{}until not ({goes_on})", indented(&body)),
        };
        Some(format!("{fuel} := {rounds};\n{text}"))
    }

    /// The shapes that tempt a vectorizer: maps and sums, over arrays that may be one and the same.
    fn array_loop(&mut self) -> Option<String> {
        let element = self.dice.pick(&self.favourites);
        let is_array = |variable: &Variable| [Type::Array(element), Type::Dynamic(element)].contains(&variable.kind);
        let target = self.variable(|variable| variable.is_writable && is_array(variable))?.name;
        let [one, other] = [self.variable(is_array)?.name, self.variable(is_array)?.name];
        let counter = self.counter();
        let [near, far] = [(); 2].map(|()| format!("{counter}{}", self.dice.pick(&["", "", "", " + 1", " - 1"])));
        let scalar = Type::Integer(element);
        let right = match self.dice.below(4) {
            0 => self.value(scalar, 0),
            1 => counter.clone(),
            _ => format!("{other}[{far}]"),
        };
        let term = format!("({one}[{near}] {} {right})", self.dice.pick(&["+", "-", "*", "and", "or", "xor"]));
        let sum = self.place(scalar, Access::Write, 0)?;
        let step = match self.dice.below(5) {
            0 => format!("{sum} := {sum} {} {term}", self.dice.pick(&["+", "-", "xor"])),
            1 => format!("if {one}[{near}] > {sum} then {sum} := {one}[{near}]"),
            _ => format!("{target}[{counter}] := {term}"),
        };
        self.body.cost += self.body.repeats * LENGTH / 4;
        let last = format!("{} - {} and 15", LENGTH - 2, self.varying(0));
        let last = if self.dice.one_in(2) { format!("LongInt({last})") } else { (LENGTH - 2).to_string() };
        Some(format!("for {counter} := {} to {last} do\n  {step}", self.dice.between(1, 3)))
    }

    fn label(&mut self) -> String {
        let label = self.fresh("L");
        self.body.labels.push(label.clone());
        label
    }

    /// Statements that can jump to their own end, from however deep.
    fn labelled(&mut self, depth: usize) -> String {
        let label = self.label();
        self.body.targets.push(label.clone());
        let statements = [self.few(depth), self.few(depth + 1)].concat();
        self.body.targets.pop();
        format!("{};\n{label}:", statements.join(";\n"))
    }

    fn with(&mut self, depth: usize) -> Option<String> {
        let record = self.variable(|variable| variable.kind == Type::Record && variable.is_writable)?;
        let known = self.variables.len();
        let fields =
            self.fields.iter().map(|(name, kind)| Variable { name: name.clone(), kind: *kind, is_writable: true });
        self.variables.extend(fields);
        let block = self.block(depth);
        self.variables.truncate(known);
        Some(format!("with {} do\n{block}", record.name))
    }

    /// No goto may leave a try statement, and nothing may jump out of a finally part.
    fn guarded(&mut self, depth: usize) -> String {
        let targets = mem::take(&mut self.body.targets);
        let tried = indented(&self.few(depth));
        let ending = if self.body.is_pure || self.dice.one_in(2) {
            let outer = (mem::take(&mut self.body.in_loop), mem::replace(&mut self.body.in_finally, true));
            let cleanup = indented(&self.few(1));
            (self.body.in_loop, self.body.in_finally) = outer;
            format!("finally\n{cleanup}")
        } else {
            let handler = compound(&[vec!["Mix(E.Code)".into()], self.few(1)].concat());
            format!("except\n{}", indented(&[format!("on E: {} do\n{handler}", self.dice.pick(&["EFault", "EOther"]))]))
        };
        self.body.targets = targets;
        format!("try\n{tried}{ending}end")
    }
}
