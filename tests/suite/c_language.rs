//! The tests that are C programs, in tests/c, and the comparisons with gcc on random ones.

use crate::programs::{LEVELS, Program};
use crate::support::*;
use crate::targets::{TARGETS, Target};
use anyhow::{Context, Result, ensure};
use std::fs;

fn find(folder: &str) -> Vec<Program> {
    Program::find_ending_in("c", folder).unwrap()
}

fn foreign() -> impl Iterator<Item = Target> {
    TARGETS.iter().copied().filter(|target| target.name != Target::host().name)
}

fn suits(program: &Program, target: Target) -> bool {
    program.setting("targets").is_none_or(|names| names.split(' ').any(|name| name == target.name))
}

fn check_hosted(program: &Program, target: Target, level: &str) -> Result<()> {
    if !suits(program, target) {
        return Ok(());
    }
    let folder = scratch();
    let executable = folder.path().join("program");
    let choices = target.c_options();
    let options: Vec<&str> = choices.iter().map(String::as_str).chain([level, "--verify", "-Werror"]).collect();
    program.compile(lathe(), &options, &executable)?.succeeded()?;
    let outcome = succeed(&mut target.hosted_command(&executable))?;
    ensure!(outcome.stdout == fs::read(program.path.with_extension("out"))?, "it prints\n{}", outcome.text());
    Ok(())
}

fn check_bare(program: &Program, target: Target, level: &str) -> Result<()> {
    let folder = scratch();
    let executable = folder.path().join("program");
    let built =
        program.compile(lathe(), &[&target.option(), level, "--verify", "-static"], &executable)?.succeeded()?;
    check_marked_lines(program, &built, "warning")?;
    let outcome = program.run_on(target, &executable)?;
    ensure!(outcome.status.code() == program.setting("exit").map(str::parse).transpose()?, "{}", outcome.ending());
    Ok(())
}

#[test]
fn programs_without_a_library_run_at_each_level() {
    check_each(&find("tests/c/bare"), |program| {
        LEVELS.into_iter().try_for_each(|level| check_bare(program, Target::host(), level).context(level))
    });
}

#[test]
#[ignore = "needs the C library's headers"]
fn programs_run_at_each_level() {
    check_each(&find("tests/c/run"), |program| {
        LEVELS.into_iter().try_for_each(|level| check_hosted(program, Target::host(), level).context(level))
    });
}

#[test]
#[ignore = "needs qemu-user and the cross C libraries"]
fn programs_run_on_each_target() {
    for target in foreign() {
        for level in ["-O0", "-O2"] {
            let place = format!("{} {level}", target.name);
            check_each(&find("tests/c/bare"), |program| check_bare(program, target, level).context(place.clone()));
            if target.triplet.is_some() {
                check_each(&find("tests/c/run"), |program| check_hosted(program, target, level).context(place.clone()));
            }
        }
    }
}

#[test]
#[ignore = "needs gcc"]
fn programs_do_the_same_under_gcc() {
    let mut programs = find("tests/c/run");
    programs.retain(|program| suits(program, Target::host()));
    check_each(&programs, |program| {
        let folder = scratch();
        let executable = folder.path().join("program");
        let mut gcc = Target::host().gcc()?;
        succeed(gcc.args(program.flags()).arg(&program.path).args(["-lm", "-latomic", "-o"]).arg(&executable))?;
        check_run(program, &executable, 0).map(drop)
    });
}

#[test]
#[ignore = "needs the C library's headers"]
fn kernels_print_their_results() {
    check_each(&find("bench"), |program| check_hosted(program, Target::host(), "-O2"));
}

#[test]
fn wrong_programs_get_their_errors() {
    check_each(&find("tests/c/reject"), |program| {
        let folder = scratch();
        let outcome = program.compile(lathe(), &[], &folder.path().join("program"))?;
        ensure!(outcome.status.code() == Some(1), "{}\n{}", outcome.ending(), outcome.text());
        check_marked_lines(program, &outcome, "error")
    });
}

#[test]
#[ignore = "needs gcc and csmith"]
fn random_programs_agree_with_gcc() -> Result<()> {
    succeed(lathe_boot().args(["csmith", "--count", "20", "--lathe"]).arg(lathe())).map(drop)
}

#[test]
#[ignore = "needs qemu-user and the cross compilers"]
fn random_signatures_work_in_both_directions() -> Result<()> {
    for target in TARGETS.iter().filter(|target| target.triplet.is_some()) {
        succeed(lathe_boot().args(["signatures", "--count", "100", "--target", target.name, "--lathe"]).arg(lathe()))?;
    }
    Ok(())
}
