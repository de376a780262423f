//! Stage 0: compiles the bootstrap subset of Pascal (docs/subset.md) to a static ELF file.

use std::fmt;
use std::path::{Path, PathBuf};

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

/// Compiles the program in `main`, with the units under the folder `runtime`, to the bytes of an executable file.
pub fn compile(main: &Path, _runtime: &Path) -> Result<Vec<u8>, Error> {
    Err(Error { file: main.into(), line: 1, column: 1, message: "stage0 is not implemented".into() })
}
