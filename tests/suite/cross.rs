//! What must hold on every target. A line in gate/targets.rs makes a target take part.
//!
//! LATHE_TARGET picks one target. The benchmarks, which are slow under qemu, run only if LATHE_MATRIX is set.

use crate::programs::Program;
use crate::support::*;
use crate::targets::{TARGETS, Target};
use crate::{cases, corpus, process};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::{env, fs};

const ENDS: [&str; 2] = ["-O0", "-O2"];

/// The other tests cover the host.
fn foreign() -> Vec<Target> {
    let is_chosen = |target: &Target| env::var("LATHE_TARGET").map_or(true, |name| name == target.name);
    TARGETS.iter().copied().filter(|target| target.name != Target::host().name && is_chosen(target)).collect()
}

fn on_each_target(check: impl Fn(Target) -> Result<()> + Sync) -> Result<()> {
    let failure = |target: Target| Some(format!("{}: {:#}", target.name, check(target).err()?));
    let failures: Vec<String> = foreign().into_par_iter().filter_map(failure).collect();
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

fn check_programs(programs: &[Program]) {
    check_each(programs, |program| {
        on_each_target(|target| {
            ENDS.into_iter()
                .try_for_each(|level| corpus::check_on(target, program, &[level, "--verify"]).context(level))
        })
    });
}

#[test]
#[ignore = "needs qemu-user"]
fn programs_run() {
    check_programs(&Program::find("tests/run").unwrap());
}

#[test]
#[ignore = "needs qemu-user"]
fn cases_hold() {
    for target in foreign() {
        cases::check_list(target, "every-level.txt", &ENDS);
        cases::check_list(target, "optimized.txt", &["-O2"]);
    }
}

#[test]
#[ignore = "needs qemu-user"]
fn benchmarks_print_their_results() {
    let mut programs = Program::find("bench").unwrap();
    let is_wanted = |program: &Program| env::var_os("LATHE_MATRIX").is_some() || program.path.ends_with("sieve.pas");
    programs.retain(|program| program.path.with_extension("out").exists() && is_wanted(program));
    check_programs(&programs);
}

/// Has a compiler that runs on `host` compile the compiler for `target`.
fn compiled(host: Target, compiler: &Path, target: Target, output: &Path) -> Result<Vec<u8>> {
    succeed(host.command(compiler).args([MAIN, "--runtime=runtime", &target.option(), "-o"]).arg(output))?;
    Ok(fs::read(output)?)
}

#[test]
#[ignore = "needs qemu-user"]
fn the_output_does_not_depend_on_the_host() {
    let (host, x86_64) = (Target::host(), Target::named("x86_64").unwrap());
    let native = compiled(host, lathe(), x86_64, &scratch().path().join("native")).unwrap();
    let check = |target: Target| {
        let folder = scratch();
        let compiler = folder.path().join("compiler");
        compiled(host, lathe(), target, &compiler)?;
        ensure!(compiled(target, &compiler, x86_64, &folder.path().join("again"))? == native, "the bytes differ");
        Ok(())
    };
    on_each_target(check).unwrap();
}

#[test]
#[ignore = "needs qemu-user"]
fn the_chain_of_the_other_host_reaches_its_fixedpoint() {
    for target in foreign() {
        let Some(cpu) = lathe::Cpu::named(target.name) else { continue };
        let (written, folder) = (scratch(), scratch());
        let stage = |name: &str| folder.path().join(name);
        let stage1 = written.path().join("stage1");
        fs::write(&stage1, lathe::compile(Path::new(MAIN), Path::new("runtime"), cpu).unwrap()).unwrap();
        fs::set_permissions(&stage1, fs::Permissions::from_mode(0o755)).unwrap();
        let stage2 = compiled(target, &stage1, target, &stage("stage2")).unwrap();
        assert!(stage2 == compiled(target, &stage("stage2"), target, &stage("stage3")).unwrap());
        assert!(stage2 == compiled(Target::host(), lathe(), target, &stage("crossed")).unwrap());
    }
}

#[test]
#[ignore = "needs qemu-user"]
fn random_programs_agree_with_the_host() {
    let folder = scratch();
    let mut command = lathe_boot();
    command.args(["random", "--count", "25", "--lathe"]).arg(lathe()).arg("--into").arg(folder.path());
    succeed(command.args(foreign().iter().map(Target::option))).unwrap();
}

/// Each loop's body is longer than the last, and the longest passes the reach of every target's short jumps.
#[test]
#[ignore = "needs qemu-user"]
fn branches_reach_far() {
    let folder = scratch();
    let mut text = "var Round: Integer; Total: LongInt; begin\n".to_owned();
    let lengths = [10, 100, 1000, 10_000, 80_000];
    for length in lengths {
        let body = "Total := Total + 3;\n".repeat(length);
        text += &format!("for Round := 1 to 4 do if Odd(Round) then begin {body} end else Dec(Total);\n");
    }
    let main = folder.path().join("far.pas");
    fs::write(&main, text + "WriteLn(Total) end.").unwrap();
    let total: usize = lengths.iter().map(|length| 6 * length - 2).sum();
    fs::write(main.with_extension("out"), format!("{total}\n")).unwrap();
    on_each_target(|target| corpus::check_on(target, &Program::read(&main)?, &["-O0"])).unwrap();
}

#[test]
#[ignore = "needs qemu-user"]
fn a_foreign_program_runs_at_once() {
    let folder = scratch();
    let main = folder.path().join("echo.pas");
    fs::write(&main, "begin Write(ParamStr(1)); Halt(7) end.").unwrap();
    let check = |target: Target| {
        let options = [&target.option(), "--run", "--", "one word"];
        let outcome = process::run(process::tool(lathe()).arg(&main).args(options))?;
        ensure!(outcome.status.code() == Some(7) && outcome.text() == "one word", "{}", outcome.text());
        let without = process::run(process::clean(lathe()).arg(&main).args(options))?;
        ensure!(target.is_native() || without.text().contains("install qemu-user"), "{}", without.text());
        Ok(())
    };
    on_each_target(check).unwrap();
}

#[test]
#[ignore = "needs qemu-user and Debian's C libraries for other CPUs"]
fn programs_call_the_c_library() {
    let check = |target: Target| {
        let root = format!("/usr/{}-linux-gnu", target.name);
        for name in ["imports", "threads"].into_iter().filter(|_| ["aarch64", "riscv64"].contains(&target.name)) {
            let program = Program::read(format!("tests/linking/{name}.pas"))?;
            let options = [&target.option(), &format!("--sysroot={root}"), "--run"];
            let printed = succeed(process::tool(lathe()).arg(&program.path).args(options))?.stdout;
            ensure!(printed == fs::read(program.path.with_extension("out"))?, "{name} prints something else");
        }
        Ok(())
    };
    on_each_target(check).unwrap();
}

#[test]
#[ignore = "needs qemu-user"]
fn pascal_passes_many_floats_as_c_does() {
    let check = |target: Target| {
        let arguments = ["tests/linking/floats.pas", "tests/linking/floats.c", &target.option(), "--run"];
        let outcome = succeed(process::tool(lathe()).args(arguments))?;
        ensure!(outcome.text() == "127", "{}", outcome.text());
        Ok(())
    };
    on_each_target(check).unwrap();
}

/// Builds a program of tests/run/targets, runs it with the emulator's options, and checks what it prints.
/// Returns what the emulator wrote to stderr.
fn emulate(name: &str, target: &str, emulator: &str, options: &[&str]) -> String {
    let folder = scratch();
    let (source, program) = (format!("tests/run/targets/{name}.pas"), folder.path().join(name));
    succeed(process::tool(lathe()).args([&source, &format!("--target={target}"), "-o"]).arg(&program)).unwrap();
    let outcome = succeed(process::tool(emulator).args(options).arg(&program)).unwrap();
    assert_eq!(outcome.stdout, fs::read(format!("tests/run/targets/{name}.out")).unwrap());
    String::from_utf8_lossy(&outcome.stderr).into_owned()
}

#[test]
#[ignore = "needs qemu-user"]
fn an_arm_without_division_divides() {
    for name in ["pairs", "float_faults"] {
        emulate(name, "arm32", "qemu-arm", &["-cpu", "cortex-a9"]);
    }
}

#[test]
#[ignore = "needs qemu-user"]
fn packed_fields_do_not_fault_on_xtensa() {
    let trace = emulate("odd_addresses", "xtensa", "qemu-xtensa", &["-xtensa-abi-call0", "-strace"]);
    assert!(trace.contains("write(") && !trace.contains("--- SIGBUS"), "{trace}");
}
