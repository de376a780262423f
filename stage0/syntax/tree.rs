//! The trees that the parser makes. Statements have none: they are checked as they are parsed.

use super::lexer::Name;
use std::rc::Rc;

/// A token of a unit. Within one unit, positions are in the order of the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub unit: usize,
    pub token: usize,
}

pub struct Expression {
    pub at: Position,
    pub form: Form,
}

pub enum Form {
    Integer(i128),
    Text(Rc<[u8]>),
    Nil,
    Name(Name),
    Inherited(Option<Name>),
    Member(Box<Expression>, Name),
    Specialize(Box<Expression>, Vec<Rc<TypeTree>>),
    Call(Box<Expression>, Vec<Expression>),
    Index(Box<Expression>, Box<[Expression]>),
    /// `^` stands after its operand, and the others before.
    Unary(&'static str, Box<Expression>),
    /// `..` is an operator too, where ranges are allowed.
    Binary(&'static str, Box<Expression>, Box<Expression>),
    Brackets(Vec<Expression>),
    /// The value of a typed constant: the elements of an array, or the fields of a record with their names.
    Aggregate(Vec<(Option<Name>, Expression)>),
    /// Something outside the subset, by name.
    Refused(&'static str),
}

pub enum TypeTree {
    Named(Expression),
    Distinct(Rc<TypeTree>),
    Subrange(Expression, Expression),
    Enumeration(Position, Vec<(Name, Option<Expression>)>),
    Pointer(Expression),
    ClassOf(Expression),
    Set(Rc<TypeTree>),
    Array(Rc<TypeTree>, Rc<TypeTree>),
    Dynamic(Rc<TypeTree>),
    Open(Rc<TypeTree>),
    Procedure(Heading),
    Structure(Rc<StructureTree>),
    ForwardClass,
    Refused(&'static str),
}

/// A record or a class.
pub struct StructureTree {
    pub is_class: bool,
    pub is_packed: bool,
    pub parent: Option<Expression>,
    pub members: Vec<Declaration>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Value,
    Const,
    ConstRef,
    Var,
    Out,
}

pub struct ParameterTree {
    pub name: Name,
    pub mode: Mode,
    pub tree: Option<Rc<TypeTree>>,
    pub default: Option<Rc<Expression>>,
}

#[derive(Default)]
pub struct Heading {
    pub parameters: Vec<ParameterTree>,
    pub result: Option<Rc<TypeTree>>,
    /// `virtual`, `overload`, `of object` (as `object`) and so on, in lower case.
    pub directives: Vec<Rc<str>>,
}

impl Heading {
    pub fn has(&self, directive: &str) -> bool {
        self.directives.iter().any(|present| &**present == directive)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum RoutineKind {
    Plain,
    Constructor,
    Destructor,
}

pub struct RoutineTree {
    pub kind: RoutineKind,
    pub is_class_method: bool,
    /// For the body of a method, the keys of the types around it, each with a dot after it.
    pub owner: String,
    pub heading: Heading,
    pub body: Option<Body>,
}

impl RoutineTree {
    pub fn is_virtual(&self) -> bool {
        ["virtual", "override", "dynamic"].iter().any(|directive| self.heading.has(directive))
    }
}

pub struct Body {
    pub declarations: Vec<Declaration>,
    pub statements: Position,
}

pub struct PropertyTree {
    pub index_count: usize,
    /// The constant after `index`.
    pub selector: Option<Expression>,
    pub reader: Option<Expression>,
    pub writer: Option<Expression>,
    pub is_default: bool,
}

#[derive(Clone)]
pub struct Declaration {
    pub name: Name,
    pub at: Position,
    pub is_private: bool,
    pub type_parameters: Vec<Name>,
    pub definition: Definition,
}

#[derive(Clone)]
pub enum Definition {
    Constant(Rc<Expression>),
    Type(Rc<TypeTree>),
    /// A variable, typed constant or class variable, with its first value.
    Variable(Rc<TypeTree>, Option<Rc<Expression>>),
    TypedConstant(Rc<TypeTree>, Rc<Expression>),
    Absolute(Rc<TypeTree>, Rc<Expression>),
    Field(Rc<TypeTree>),
    Routine(Rc<RoutineTree>),
    Property(Rc<PropertyTree>),
    /// A value of this enumeration.
    Enumerator(Rc<TypeTree>),
}

/// A unit or a program.
#[derive(Default)]
pub struct UnitTree {
    pub uses: Vec<(Name, Position)>,
    pub declarations: Vec<Declaration>,
    /// What stands before this is visible to other units.
    pub implementation: Position,
    pub initialization: Option<Position>,
    pub finalization: Option<Position>,
}
