//! The tests of the compiler and the gate, in one program so that they share one bootstrap. See docs/testing.md.

#[path = "../../gate/process.rs"]
#[allow(dead_code)]
mod process;
#[path = "../../gate/programs.rs"]
mod programs;
#[path = "../../gate/targets.rs"]
mod targets;

mod c_language;
mod c_libraries;
mod c_toolchain;
mod cases;
mod command_line;
mod comparing;
mod corpus;
mod cross;
mod debugging;
mod encoders;
mod free_pascal;
mod gate;
mod installing;
mod layout;
mod linking;
mod optimizer;
mod removal;
mod reports;
mod same_bytes;
mod snapshots;
mod source_text;
mod stage0;
mod support;
mod workshop;
