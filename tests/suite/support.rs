//! The compiler under test, and the checks that several groups of tests make.

use crate::process::{self, Outcome};
use crate::programs::Program;
use crate::targets::Target;
use anyhow::{Result, bail, ensure};
use rayon::prelude::*;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};
use tempfile::TempDir;

pub const MAIN: &str = "compiler/lathe.pas";

static LATHE: LazyLock<Result<PathBuf>> = LazyLock::new(|| {
    if let Some(chosen) = env::var_os("LATHE") {
        return Ok(path::absolute(chosen)?);
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bootstrap");
    succeed(lathe_boot().args(["bootstrap", "--if-changed", "--into"]).arg(&folder))?;
    Ok(folder.join("lathe"))
});

/// The compiler that the gate makes from the present sources, unless the variable LATHE names another.
pub fn lathe() -> &'static Path {
    LATHE.as_ref().unwrap_or_else(|error| panic!("the bootstrap failed: {error:#}"))
}

pub fn lathe_boot() -> Command {
    process::tool(env!("CARGO_BIN_EXE_lathe-boot"))
}

pub fn succeed(command: &mut Command) -> Result<Outcome> {
    process::run_within(command, process::LONG_SECONDS)?.succeeded()
}

pub fn scratch() -> TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

/// Uses another process, since a file that one thread is writing cannot be run while another thread forks.
pub fn copy(sources: &[&Path], folder: &Path) {
    succeed(process::tool("cp").arg("-R").args(sources).arg(folder)).unwrap();
}

/// A folder with a copy of all that the stages are built from.
pub fn copy_of_sources() -> TempDir {
    let folder = scratch();
    copy(&[Path::new("compiler"), Path::new("runtime")], folder.path());
    folder
}

/// Edits a file in a copy of the sources.
pub fn plant(root: &Path, file: &str, anchor: &str, replacement: &str) {
    let text = fs::read_to_string(root.join(file)).unwrap();
    assert_eq!(text.matches(anchor).count(), 1, "{file} must have one '{anchor}'");
    fs::write(root.join(file), text.replace(anchor, replacement)).unwrap();
}

/// Returns the path of the executable.
pub fn build_with_fpc(source: &Path, options: &[&str], folder: &Path) -> Result<PathBuf> {
    let places = ["-FE", "-FU"].map(|flag| format!("{flag}{}", folder.display()));
    succeed(process::tool("fpc").args(options).args(places).arg("-oprogram").arg(source))?;
    Ok(folder.join("program"))
}

/// Checks the programs side by side, and reports all that fail. The variable LATHE_TEST picks some by their path.
pub fn check_each(programs: &[Program], check: impl Fn(&Program) -> Result<()> + Sync) {
    assert!(!programs.is_empty(), "no programs were found");
    let filter = env::var("LATHE_TEST").unwrap_or_default();
    let failures: Vec<String> = programs
        .par_iter()
        .filter(|program| program.path.to_string_lossy().contains(&filter))
        .filter_map(|program| Some(format!("FAIL {}: {:#}", program.path.display(), check(program).err()?)))
        .collect();
    assert!(failures.is_empty(), "{} of {} failed\n{}", failures.len(), programs.len(), failures.join("\n"));
}

pub fn check_run(program: &Program, executable: &Path, status: i32) -> Result<Outcome> {
    check_run_on(Target::host(), program, executable, status)
}

/// Runs a program that has been built, and compares its status, and its output with NAME.out.
pub fn check_run_on(target: Target, program: &Program, executable: &Path, status: i32) -> Result<Outcome> {
    let outcome = program.run_on(target, executable)?;
    let expected = fs::read(program.path.with_extension("out"))?;
    let errors = String::from_utf8_lossy(&outcome.stderr);
    if outcome.stdout != expected {
        let lines = |bytes: &[u8]| -> Vec<String> {
            bytes.split_inclusive(|&byte| byte == b'\n').map(|line| line.escape_ascii().to_string()).collect()
        };
        let (wanted, got) = (lines(&expected), lines(&outcome.stdout));
        let line = wanted.iter().zip(&got).take_while(|(one, other)| one == other).count();
        let [wanted, got] = [&wanted, &got].map(|lines| lines.get(line).map_or("(the end)", String::as_str));
        bail!("line {} differs ({})\n  expected {wanted}\n  got      {got}\n{errors}", line + 1, outcome.ending());
    }
    ensure!(outcome.status.code() == Some(status), "expected status {status}, got {}\n{errors}", outcome.ending());
    Ok(outcome)
}

/// The line and text of each message of one severity. A message about another file has line 0.
pub fn messages(program: &Program, outcome: &Outcome, severity: &str) -> Vec<(usize, String)> {
    let (file, marker) = (format!("{}:", program.path.display()), format!(": {severity}: "));
    let parse = |line: &str| {
        let (place, text) = line.split_once(&marker).filter(|(place, _)| !place.contains(' '))?;
        let number = place.strip_prefix(&file).and_then(|rest| rest.split(':').next()?.parse().ok());
        Some((number.unwrap_or(0), text.to_owned()))
    };
    String::from_utf8_lossy(&outcome.stderr).lines().filter_map(parse).collect()
}

/// Checks that the lines that end in `// SEVERITY: TEXT` get such a message, and that no other line does.
pub fn check_marked_lines(program: &Program, outcome: &Outcome, severity: &str) -> Result<()> {
    let marker = format!("// {severity}:");
    let marked: Vec<(usize, &str)> = (1..)
        .zip(program.text.lines())
        .filter_map(|(at, line)| Some((at, line.split_once(&marker)?.1.trim())))
        .collect();
    let reported = messages(program, outcome, severity);
    for (line, text) in &marked {
        let is_reported = reported.iter().any(|(at, message)| at == line && message.contains(text));
        ensure!(is_reported, "line {line} lacks the {severity} '{text}'\n{}", outcome.text());
    }
    for (line, text) in &reported {
        ensure!(marked.iter().any(|(at, _)| at == line), "line {line} has an unexpected {severity}: {text}");
    }
    Ok(())
}
