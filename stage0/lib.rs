//! Stage 0: compiles the bootstrap subset of Pascal (docs/subset.md) to a static ELF file.
//!
//! `syntax` parses the declarations of every unit. `check` starts from the entry, and turns each routine that is
//! reached into a tree of `code`. `machine` turns that into instructions, with no optimization.

mod check;
mod code;
mod machine;
mod syntax;

use std::fmt;
use std::path::{Path, PathBuf};

/// Checking recurses through declarations and chains of operators, deeper than a thread's usual stack allows.
const STACK_SIZE: usize = 512 << 20;

/// Why a program was refused, and where.
#[derive(Debug)]
pub struct Error {
    pub file: PathBuf,
    pub line: u32,
    pub column: u32,
    pub message: String,
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}:{}: error: {}", self.file.display(), self.line, self.column, self.message)
    }
}

impl std::error::Error for Error {}

/// The CPUs on which the compiler can be bootstrapped.
#[derive(Clone, Copy)]
pub struct Cpu(&'static dyn machine::Machine);

impl Cpu {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "x86_64" => Some(Self(&machine::X86)),
            "aarch64" => Some(Self(&machine::AArch64)),
            _ => None,
        }
    }

    /// Takes the names that `std::env::consts` gives.
    pub fn of_host(system: &str, name: &str) -> Result<Self, String> {
        Self::named(name).filter(|_| system == "linux").ok_or(format!(
            "Lathe bootstraps on Linux for x86_64 and aarch64, and this is {system} for {name}; \
            build it on one of those, where --target makes a compiler for another CPU"
        ))
    }
}

/// Compiles the program in `main`, with the units under the folder `runtime`, to the bytes of an executable file.
pub fn compile(main: &Path, runtime: &Path, cpu: Cpu) -> Result<Vec<u8>, Error> {
    std::thread::scope(|threads| {
        let thread = std::thread::Builder::new().stack_size(STACK_SIZE);
        let thread = thread.spawn_scoped(threads, || check::compile(main, runtime, cpu.0));
        thread.expect("a thread starts").join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
