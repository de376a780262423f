//! The types and routines that no unit declares.

use super::designators::Entity;
use super::managed::Action;
use super::scopes::{Meaning, ScopeId, Wanted};
use super::sets::change_element;
use super::types::{Family, Ordinal, Type, Value};
use super::{Checked, Compiler};
use crate::code::{Block, Code, Operator, Relation};
use crate::syntax::lexer::Name;
use crate::syntax::tree::Expression;

const ROUTINES: &str = "Abs Addr Assert Assigned Break Chr Continue Copy Dec Default Delete Dispose Exclude Exit \
    Finalize Hi High Inc Include Initialize Insert Length Lo Low New Odd Ord Pred SetLength SizeOf Sqr Succ Unaligned";
const REFUSED_ROUTINES: &str = "BitSizeOf Concat Fail Pi Read ReadLn ReadStr Round Slice Sqrt Str Swap Trunc TypeInfo \
    TypeOf Val Write WriteLn WriteStr";
const REFUSED_TYPES: &str = "Boolean16 Boolean32 Boolean64 ByteBool WordBool QWordBool WideChar Single Double \
    Extended Comp Currency ShortString OpenString UnicodeString Text Variant";
const ASSERTION_FAILED: i64 = 227;

impl Compiler<'_> {
    pub(super) fn declare_built_ins(&mut self) {
        let integers = [["Byte", "ShortInt"], ["Word", "SmallInt"], ["LongWord", "LongInt"], ["QWord", "Int64"]];
        let mut types = vec![("Boolean", Type::BOOLEAN), ("Char", Type::CHAR), ("Pointer", Type::pointer())];
        types.extend([
            ("AnsiString", Type::String),
            ("String", Type::String),
            ("LongBool", Type::Ordinal(Ordinal::LONG_BOOL)),
        ]);
        for ([unsigned, signed], bytes) in integers.into_iter().zip([1, 2, 4, 8]) {
            types.push((unsigned, Type::Ordinal(Ordinal::integer(bytes, false))));
            types.push((signed, Type::Ordinal(Ordinal::integer(bytes, true))));
        }
        types.extend(REFUSED_TYPES.split(' ').map(|name| (name, Type::Opaque(name))));
        let types = types.into_iter().map(|(name, of)| (name, Meaning::Type(of)));
        let truths =
            [("False", 0), ("True", 1)].map(|(name, n)| (name, Meaning::Value(Value::ordinal(Ordinal::BOOLEAN, n))));
        let routines =
            ROUTINES.split(' ').chain(REFUSED_ROUTINES.split(' ')).map(|name| (name, Meaning::BuiltIn(name)));
        for (name, meaning) in types.chain(truths).chain(routines) {
            self.define(ScopeId::BUILT_IN, &Name::new(name), meaning);
        }
    }

    pub(super) fn built_in(&mut self, name: &'static str, arguments: &[Expression]) -> Checked<Value> {
        let at = self.at;
        match (name, arguments) {
            _ if REFUSED_ROUTINES.split(' ').any(|refused| refused == name) => self.refuse(name),
            ("Addr", [operand]) => self.address_of(operand),
            ("SizeOf" | "Low" | "High" | "Length" | "Default", [subject]) => {
                match self.entity(subject, Wanted::Anything)? {
                    Entity::Type(of) => self.inquire(name, Value::at(of, Code::Constant(0))),
                    entity => self.evaluate(entity).and_then(|value| self.inquire(name, value)),
                }
            }
            ("Assert", _) if !self.switches(at).assertions => Ok(Value::statement(Code::NOTHING)),
            _ => {
                let arguments = self.values(arguments)?;
                self.at = at;
                match self.function(name, &arguments)? {
                    Some(value) => Ok(value),
                    None => self.procedure(name, &arguments).map(Value::statement),
                }
            }
        }
    }

    /// The routines that take a type as well as a value.
    fn inquire(&mut self, name: &str, subject: Value) -> Checked<Value> {
        let of = subject.of.clone();
        Ok(match (name, &of) {
            ("SizeOf", _) => Value::ordinal(Ordinal::INT64, self.size(&of)?.into()),
            ("Default", _) if of.width().is_some() => Value::new(of, Code::Constant(0)),
            ("Default", _) => {
                let zeros = vec![0; self.size(&of)? as usize];
                Value::at(of, Code::Constant(self.image.literal(zeros)))
            }
            ("Length", Type::Ordinal(Ordinal { family: Family::Char, .. })) => Value::integer(1),
            ("Length", Type::Pointer(_)) => {
                self.convert(subject, &Type::String).and_then(|text| self.inquire(name, text))?
            }
            ("Low", Type::Ordinal(range) | Type::Array(range, _) | Type::Set(range)) => {
                Value::ordinal(*range, range.low)
            }
            ("High", Type::Ordinal(range) | Type::Array(range, _) | Type::Set(range)) => {
                Value::ordinal(*range, range.high)
            }
            ("Low", _) => Value::ordinal(Ordinal::INT64, (of == Type::String).into()),
            _ => {
                let mut steps = Vec::new();
                let (_, count) = self.elements(subject, &mut steps)?;
                let is_from_zero = name == "High" && of != Type::String;
                Value::new(Type::INT64, count.plus(-i64::from(is_from_zero)).after(steps))
            }
        })
    }

    /// Gives nothing if this is no function.
    fn function(&mut self, name: &str, arguments: &[Value]) -> Checked<Option<Value>> {
        let mut steps = Vec::new();
        Ok(Some(match (name, arguments) {
            ("Assigned", [value]) => match value.identity() {
                Some(address) => Value::new(Type::BOOLEAN, address.compare(Relation::Unequal, Code::Constant(0))),
                None => return self.mismatch("a pointer", &value.of),
            },
            ("Unaligned", [value]) => value.clone(),
            ("Chr", [value]) => self.cast(value.clone(), Type::CHAR)?,
            ("Ord", [value]) => {
                let of = self.ordinal(&value.of)?;
                let is_signed =
                    of.width.is_signed || matches!(of.family, Family::Enumeration(_)) && of.width.bytes == 4;
                self.cast(value.clone(), Type::Ordinal(Ordinal::integer(of.width.bytes, is_signed)))?
            }
            ("Odd", [value]) => {
                Value::new(Type::BOOLEAN, self.integer(value)?.binary(Operator::And, Code::Constant(1)))
            }
            ("Succ" | "Pred", [value]) => {
                let (of, step) = (self.ordinal(&value.of)?, if name == "Succ" { 1 } else { -1 });
                match value.number().filter(|_| of.family == Family::Integer) {
                    Some(number) => Value::integer(number + i128::from(step)),
                    None => Value::new(value.of.clone(), value.code.clone().plus(step).extend(of.width)),
                }
            }
            ("Abs" | "Sqr", [value]) => {
                let (of, number) = (self.ordinal(&value.of)?, self.integer(value)?);
                let of = Ordinal::integer(if Ordinal::integer(4, true).width.holds(of.width) { 4 } else { 8 }, true);
                let number = self.repeatable(number, &mut steps);
                let is_negative = number.clone().compare(Relation::Less, Code::Constant(0));
                let code = match name {
                    "Abs" => is_negative.choose(number.clone().times(-1), number),
                    _ => number.clone().binary(Operator::Multiply, number),
                };
                Value::new(Type::Ordinal(of), code.extend(of.width).after(steps))
            }
            ("Hi" | "Lo", [value]) if self.ordinal(&value.of)?.width.bytes > 1 => {
                let half = Ordinal::integer(self.ordinal(&value.of)?.width.bytes / 2, false);
                let shift = Code::Constant(if name == "Hi" { 8 * half.width.bytes } else { 0 });
                Value::new(
                    Type::Ordinal(half),
                    value.code.clone().binary(Operator::ShiftRight, shift).extend(half.width),
                )
            }
            ("Copy", [source, range @ ..]) if range.len() <= 2 => self.copy(source.clone(), range)?,
            _ => return Ok(None),
        }))
    }

    fn integer(&mut self, value: &Value) -> Checked<Code> {
        Ok(self.convert(value.clone(), &Type::INT64)?.code)
    }

    fn copy(&mut self, source: Value, range: &[Value]) -> Checked<Value> {
        let index = range.first().map_or(Ok(Code::Constant(0)), |index| self.integer(index))?;
        let count = range.get(1).map_or(Ok(Code::Constant(i64::MAX / 2)), |count| self.integer(count))?;
        let Type::Dynamic(element) = &source.of else {
            let source = self.convert(source, &Type::String)?.code;
            return self.new_string("StringCopy", [source, index, count]);
        };
        let [size, retain, _] = self.element_facts(element)?;
        let call = self.helper("ArrayCopy", [source.code, index, count, size, retain])?;
        self.parked(source.of, call)
    }

    fn procedure(&mut self, name: &str, arguments: &[Value]) -> Checked<Code> {
        match (name, arguments) {
            ("Break" | "Continue", []) if self.frame.loop_depth == 0 => self.fail(format!("{name} needs a loop")),
            ("Break", []) => Ok(Code::Leave(Block::Loop)),
            ("Continue", []) => Ok(Code::Leave(Block::Iteration)),
            ("Exit", []) => Ok(Code::Leave(Block::Routine)),
            ("Exit", [value]) => match self.frame.result.clone() {
                Some(result) => Ok(Code::Leave(Block::Routine).after(vec![self.assign(result, value.clone())?])),
                None => self.fail("only a function can exit with a value"),
            },
            ("Assert", [condition, ..]) => {
                let condition = self.convert(condition.clone(), &Type::BOOLEAN)?.code;
                Ok(self.helper("Halt", [Code::Constant(ASSERTION_FAILED)])?.only_if(condition.is_zero()))
            }
            ("Insert", [source, target, index]) => {
                let (address, index) = (self.place(target)?, self.integer(index)?);
                if let Type::Dynamic(element) = &target.of {
                    return self.insert_elements(address, element, source.clone(), index);
                }
                let source = self.convert(source.clone(), &target.of)?.code;
                self.helper("StringInsert", [source, address, index])
            }
            ("Dispose", [Value { of: Type::Pointer(target), code, .. }]) => {
                let mut steps = Vec::new();
                let block = self.saved(code.clone(), &mut steps);
                steps.push(self.manage(Action::Release, target, block.clone())?);
                Ok(self.helper("HeapRelease", [block])?.after(steps))
            }
            (_, [variable, rest @ ..]) => {
                // As in an assignment, a call in an operand comes before the address that it may move.
                let (mut steps, mut operands) = (Vec::new(), Vec::new());
                for operand in rest {
                    self.ordinal(&operand.of)?;
                    operands.push(self.repeatable(operand.code.clone(), &mut steps));
                }
                let address = self.repeatable(self.writable_place(variable)?, &mut steps);
                Ok(self.update(name, &variable.of, address, &operands)?.after(steps))
            }
            _ => self.fail(format!("wrong arguments for {name}")),
        }
    }

    /// The procedures that change the variable in their first argument. All the code is repeatable.
    fn update(&mut self, name: &str, of: &Type, address: Code, operands: &[Code]) -> Checked<Code> {
        match (name, of, operands) {
            ("Inc" | "Dec", Type::Ordinal(_) | Type::Pointer(_), [] | [_]) => {
                let stride = if let Type::Pointer(target) = of { self.stride(target)? } else { 1 };
                let amount = operands.first().cloned().unwrap_or(Code::Constant(1)).times(stride);
                let operator = if name == "Inc" { Operator::Add } else { Operator::Subtract };
                let sum = Value::at(of.clone(), address.clone()).code.binary(operator, amount);
                self.store(address, Value::new(of.clone(), sum))
            }
            ("Include" | "Exclude", Type::Set(_), [element]) => {
                Ok(change_element(address, element.clone(), name == "Include"))
            }
            ("Initialize", _, []) => self.initialize(of, address),
            ("Finalize", _, []) => self.finalize(of, address),
            ("New", Type::Pointer(target), []) => {
                let size = Code::Constant(self.size(target)?);
                let allocation = address.clone().store_word(self.helper("HeapAllocate", [size])?);
                Ok(self.initialize(target, address.word())?.after(vec![allocation]))
            }
            ("SetLength", Type::String, [_]) => self.replace(address, "StringResize", operands.to_vec()),
            ("SetLength", Type::Dynamic(element), [length, inner @ ..]) => {
                let arguments = [&operands[..1], &self.element_facts(element)?, &[Code::Constant(0)]].concat();
                let mut steps = vec![self.replace(address.clone(), "ArrayResize", arguments)?];
                if !inner.is_empty() {
                    let index = Value::at(Type::INT64, self.local(crate::code::WORD));
                    let row = self.element(Value::at(of.clone(), address), index.code.clone())?;
                    let body = self.update(name, element, self.place(&row)?, inner)?;
                    steps.push(self.counted_loop(&index, Code::Constant(0), length.clone().plus(-1), 1, body)?);
                }
                Ok(Code::Sequence(steps))
            }
            ("Delete", Type::String, [index, count]) => {
                self.helper("StringDelete", [address, index.clone(), count.clone()])
            }
            ("Delete", Type::Dynamic(element), [_, _]) => {
                let arguments = [operands, &self.element_facts(element)?].concat();
                self.replace(address, "ArrayDelete", arguments)
            }
            (_, Type::Opaque(what), _) => self.refuse(what),
            _ => self.fail(format!("wrong arguments for {name}")),
        }
    }
}
