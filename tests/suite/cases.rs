//! The programs in tests/cases, which pin down what is removed and folded.

use crate::process::Outcome;
use crate::programs::{LEVELS, Program};
use crate::support::*;
use crate::targets::Target;
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::fs;

fn case(name: &str) -> Program {
    Program::read(format!("tests/cases/{name}")).unwrap()
}

fn build(program: &Program, options: &[&str]) -> (Outcome, Option<Vec<u8>>) {
    let folder = scratch();
    let executable = folder.path().join("program");
    (program.compile(lathe(), options, &executable).unwrap(), fs::read(executable).ok())
}

fn check_undefined(program: &Program, options: &[&str]) -> Result<()> {
    let (outcome, executable) = build(program, options);
    ensure!(outcome.status.code() == Some(1) && executable.is_none(), "{}\n{}", outcome.ending(), outcome.text());
    let names_the_call = |(line, text): &(usize, String)| {
        let source = program.text.lines().nth(line.wrapping_sub(1));
        text.contains("lathe_case_missing") && source.is_some_and(|source| source.contains("Missing"))
    };
    ensure!(messages(program, &outcome, "error").iter().any(names_the_call), "{}", outcome.text());
    Ok(())
}

fn check_case(target: Target, program: &Program, verdict: &str, level: &str) -> Result<()> {
    let choice = target.option();
    let Some(status) = verdict.strip_prefix("exit=") else { return check_undefined(program, &[level, &choice]) };
    let folder = scratch();
    let executable = folder.path().join("program");
    program.compile(lathe(), &[level, "--verify", &choice], &executable)?.succeeded()?;
    if program.path.with_extension("out").exists() {
        return check_run_on(target, program, &executable, status.parse()?).map(drop);
    }
    let outcome = program.run_on(target, &executable)?;
    ensure!(outcome.status.code() == Some(status.parse()?), "{}", outcome.ending());
    Ok(())
}

/// Each line of a list names a program and its verdict.
pub fn check_list(target: Target, list: &str, levels: &[&'static str]) {
    let list = fs::read_to_string(format!("tests/cases/{list}")).unwrap();
    let lines = list.lines().filter_map(|line| line.split_once(' ')).filter(|(name, _)| *name != "#");
    let (programs, verdicts): (Vec<_>, HashMap<_, _>) =
        lines.map(|(name, verdict)| (case(name), (case(name).path, verdict))).unzip();
    check_each(&programs, |program| {
        levels.iter().try_for_each(|&level| check_case(target, program, verdicts[&program.path], level).context(level))
    });
}

#[test]
fn cases_hold_at_every_level() {
    check_list(Target::host(), "every-level.txt", &LEVELS);
}

#[test]
fn cases_hold_when_optimized() {
    check_list(Target::host(), "optimized.txt", &["-O2", "-O3"]);
}

#[test]
fn dead_loops_do_not_link_without_removal() {
    for level in LEVELS {
        check_undefined(&case("dead_loops.pas"), &[level, "--no-dce"]).unwrap();
    }
}

#[test]
fn dead_texts_are_removed() {
    let has_dead_text = |options: &[&str]| {
        let (outcome, executable) = build(&case("unused_data.pas"), options);
        executable.unwrap_or_else(|| panic!("{}", outcome.text())).windows(4).any(|bytes| bytes == b"DEAD")
    };
    assert!(has_dead_text(&["--no-dce"]));
    for level in LEVELS {
        assert!(!has_dead_text(&[level]), "{level}");
    }
}

#[test]
fn exactly_the_marked_lines_get_warnings() {
    let program = case("warnings.pas");
    let is_marked = |line: &str| line.contains("// warns");
    let marked: Vec<usize> =
        (1..).zip(program.text.lines()).filter(|(_, line)| is_marked(line)).map(|at| at.0).collect();
    assert_eq!(marked.len(), 3);
    for level in LEVELS {
        let (outcome, _) = build(&program, &[level]);
        let mut warned: Vec<usize> = messages(&program, &outcome, "warning").iter().map(|message| message.0).collect();
        warned.sort_unstable();
        assert_eq!(warned, marked, "{level}\n{}", outcome.text());
    }
}

#[test]
fn hello_is_small() {
    let size = build(&case("hello.pas"), &[]).1.unwrap().len();
    assert!(size <= 6000, "{size} bytes");
}
