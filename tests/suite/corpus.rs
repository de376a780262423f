//! The tests that are Pascal programs: tests/run, tests/reject, tests/units, and the examples and benchmarks.

use crate::programs::{LEVELS, Program};
use crate::support::*;
use crate::targets::Target;
use anyhow::{Context, Result, ensure};
use std::path::Path;

const COMPILER_UNITS: [&str; 3] = ["-Fucompiler/*", "-Fucompiler/pascal/*", "-Fucompiler/targets/*"];

fn find(folder: &str) -> Vec<Program> {
    Program::find(folder).unwrap()
}

fn status_of(program: &Program) -> Result<i32> {
    Ok(program.setting("exit").unwrap_or("0").parse()?)
}

fn is_for(program: &Program, compiler: &str) -> bool {
    program.setting("only").is_none_or(|only| only == compiler)
}

fn build_and_run(program: &Program, options: &[&str]) -> Result<()> {
    check_on(Target::host(), program, options)
}

fn suits(program: &Program, target: Target) -> bool {
    let is_named = program.setting("targets").is_none_or(|names| names.split(' ').any(|name| name == target.name));
    is_named && (target.is_native() || program.setting("needs") != Some("no emulator"))
}

/// Passes over a program that is not meant for the target.
pub fn check_on(target: Target, program: &Program, options: &[&str]) -> Result<()> {
    if !suits(program, target) {
        return Ok(());
    }
    let choice = target.option();
    let options = &[options, &[&choice]].concat();
    let folder = scratch();
    let executable = folder.path().join("program");
    let built = program.compile(lathe(), options, &executable)?.succeeded()?;
    if program.text.contains("// warning:") {
        check_marked_lines(program, &built, "warning")?;
    }
    check_run_on(target, program, &executable, status_of(program)?).map(drop)
}

#[test]
fn programs_run_at_each_level() {
    check_each(&find("tests/run"), |program| {
        LEVELS.into_iter().try_for_each(|level| build_and_run(program, &[level, "--verify"]).context(level))
    });
}

#[test]
#[ignore = "needs fpc"]
fn programs_do_the_same_under_fpc() {
    let mut programs = find("tests/run");
    programs.extend(find("examples"));
    programs.retain(|program| is_for(program, "fpc") && suits(program, Target::host()));
    check_each(&programs, |program| {
        let folder = scratch();
        let executable = build_with_fpc(&program.path, &program.flags().collect::<Vec<_>>(), folder.path())?;
        check_run(program, &executable, status_of(program)?).map(drop)
    });
}

#[test]
fn wrong_programs_get_their_errors() {
    check_each(&find("tests/reject"), |program| {
        let folder = scratch();
        let executable = folder.path().join("program");
        let outcome = program.compile(lathe(), &[], &executable)?;
        ensure!(program.text.contains("// error:"), "no line is marked");
        ensure!(outcome.status.code() == Some(1), "{}\n{}", outcome.ending(), outcome.text());
        ensure!(!executable.exists(), "an executable was written");
        check_marked_lines(program, &outcome, "error")
    });
}

/// A test of the compiler's units checks itself, and need not print anything.
fn check_unit_test(program: &Program, executable: &Path) -> Result<()> {
    if program.path.with_extension("out").exists() {
        check_run(program, executable, 0).map(drop)
    } else {
        program.run(executable)?.succeeded().map(drop)
    }
}

#[test]
fn units_of_the_compiler_work_alone() {
    let mut programs = find("tests/units");
    programs.retain(|program| is_for(program, "lathe"));
    check_each(&programs, |program| {
        let folder = scratch();
        let executable = folder.path().join("program");
        program.compile(lathe(), &COMPILER_UNITS, &executable)?.succeeded()?;
        check_unit_test(program, &executable)
    });
}

#[test]
#[ignore = "needs fpc"]
fn units_of_the_compiler_work_under_fpc() {
    let mut programs = find("tests/units");
    programs.retain(|program| is_for(program, "fpc"));
    check_each(&programs, |program| {
        let folder = scratch();
        check_unit_test(program, &build_with_fpc(&program.path, &["@compiler/fpc.cfg"], folder.path())?)
    });
}

#[test]
fn examples_run() {
    check_each(&find("examples"), |program| build_and_run(program, &[]));
}

#[test]
fn kernels_print_their_results() {
    let mut programs = find("bench");
    programs.retain(|program| program.path.with_extension("c").exists());
    check_each(&programs, |program| build_and_run(program, &["--verify"]));
}
