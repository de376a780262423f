//! From text to trees. Declarations are parsed at once, and statements only when their routine is reached.

mod declarations;
mod expressions;
pub mod lexer;
pub mod parser;
mod preprocessor;
pub mod tree;
mod types;

pub use preprocessor::{Source, Switches};
