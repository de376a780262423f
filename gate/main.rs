//! lathe-boot: builds Lathe from source, proves that it reproduces itself, and compares it with itself and its peers.

mod bench;
mod bisect;
mod chain;
mod csmith;
mod dice;
mod digests;
mod fpc;
mod fuzz;
#[cfg(feature = "install")]
mod install;
mod maps;
mod optdiff;
mod process;
mod programs;
mod random;
mod signatures;
mod targets;

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};
use std::env::consts::{ARCH, OS};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, path};

/// Builds the Lathe compiler from source, and checks that it reproduces itself.
#[derive(Parser)]
#[command(name = "lathe-boot", version)]
struct Arguments {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Build the stages from the sources in the current folder, and keep the result if the gate passes
    Bootstrap {
        /// The folder for lathe and its stages
        #[arg(long, default_value = "build", value_name = "DIR")]
        into: PathBuf,
        /// Do nothing if the compiler there has passed the gate with these same sources
        #[arg(long)]
        if_changed: bool,
    },
    /// Run the gate on the sources inside this program, and put lathe in DIR
    #[cfg(feature = "install")]
    Install {
        /// [default: the folder of lathe-boot]
        dir: Option<PathBuf>,
    },
    /// Build Free Pascal from its source tree, starting from Lathe, and check that it reproduces itself
    Fpc(fpc::Options),
    /// Time the programs in bench/, and the compiler itself, beside fpc and gcc
    Bench(bench::Options),
    /// Check that programs behave the same at each -O level, with and without dead-code removal
    Optdiff(optdiff::Options),
    /// Find the one transformation of the optimizer that changes what a program does
    Bisect(bisect::Options),
    /// Compare the -O levels, and fpc, on seeded random programs
    Random(random::Options),
    /// Compare with gcc on Csmith's random C programs
    Csmith(csmith::Options),
    /// Check that Lathe's C and gcc's can call each other, through random signatures
    Signatures(signatures::Options),
    /// Check that damaged sources and objects give a result or an error, never a crash or a hang
    Fuzz(fuzz::Options),
    /// Compile a program in the bootstrap subset with stage0 alone
    Stage0 {
        file: PathBuf,
        /// Where the executable goes
        #[arg(short)]
        output: PathBuf,
        /// The runtime's source
        #[arg(long, default_value = "runtime", value_name = "DIR")]
        runtime: PathBuf,
    },
}

/// The absolute path of a compiler that the user named, since it is run from other folders.
fn find_compiler(lathe: &Path) -> Result<PathBuf> {
    ensure!(lathe.is_file(), "{} is missing; run ./bootstrap.sh first", lathe.display());
    Ok(path::absolute(lathe)?)
}

fn stage0(file: &Path, runtime: &Path, output: &Path) -> Result<()> {
    let identity = |path| fs::metadata(path).map(|metadata| (metadata.dev(), metadata.ino())).ok();
    let is_input = identity(output).is_some_and(|found| identity(file) == Some(found));
    ensure!(!is_input, "the output would overwrite the input {}", file.display());
    let cpu = lathe::Cpu::of_host(OS, ARCH).map_err(anyhow::Error::msg)?;
    let executable = lathe::compile(file, runtime, cpu)?;
    fs::write(output, executable).with_context(|| format!("cannot write {}", output.display()))?;
    Ok(fs::set_permissions(output, fs::Permissions::from_mode(0o755))?)
}

fn main() -> ExitCode {
    let result = match Arguments::parse().task {
        Task::Bootstrap { into, if_changed } => chain::bootstrap(Path::new("."), &into, if_changed),
        #[cfg(feature = "install")]
        Task::Install { dir } => install::install(dir),
        Task::Fpc(options) => fpc::run(&options),
        Task::Bench(options) => bench::run(&options),
        Task::Optdiff(options) => optdiff::run(&options),
        Task::Bisect(options) => bisect::run(&options),
        Task::Random(options) => random::run(&options),
        Task::Csmith(options) => csmith::run(&options),
        Task::Signatures(options) => signatures::run(&options),
        Task::Fuzz(options) => fuzz::run(&options),
        Task::Stage0 { file, output, runtime } => stage0(&file, &runtime, &output),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("lathe-boot: {error:#}");
            ExitCode::FAILURE
        }
    }
}
