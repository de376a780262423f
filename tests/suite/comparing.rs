//! The commands of lathe-boot that compare builds: each passes the real compiler, and each can fail.

use crate::process;
use crate::support::*;
use crate::workshop::{Workshop, source};
use std::fs;
use std::os::unix::fs::PermissionsExt;

#[test]
fn the_test_programs_pass_optdiff() {
    succeed(lathe_boot().args(["optdiff", "--lathe"]).arg(lathe())).unwrap();
}

#[test]
fn optdiff_catches_a_program_that_depends_on_the_level() {
    let folder = scratch();
    let source = folder.path().join("size.pas");
    let text = "var F: file of Byte;\nbegin FileMode := 0; Assign(F, ParamStr(0)); Reset(F); WriteLn(FileSize(F)) end.";
    fs::write(&source, text).unwrap();
    let outcome = process::run(lathe_boot().args(["optdiff", "--lathe"]).arg(lathe()).arg(source)).unwrap();
    assert_eq!(outcome.status.code(), Some(1));
    assert!(outcome.text().contains("its stdout differs between -O0 and -O0 --no-dce"), "{}", outcome.text());
}

#[test]
fn random_programs_agree_at_each_level() {
    let folder = scratch();
    succeed(lathe_boot().args(["random", "--count", "100", "--lathe"]).arg(lathe()).current_dir(&folder)).unwrap();
}

#[test]
#[ignore = "needs fpc"]
fn random_programs_agree_with_fpc() {
    let (folder, arguments) = (scratch(), ["random", "--seed", "101", "--count", "300", "--fpc", "--lathe"]);
    succeed(lathe_boot().args(arguments).arg(lathe()).current_dir(&folder)).unwrap();
}

#[test]
fn damaged_sources_get_a_result_or_an_error() {
    let (folder, samples) = (scratch(), source("tests"));
    succeed(lathe_boot().args(["fuzz", &samples, "--count", "1000", "--lathe"]).arg(lathe()).current_dir(&folder))
        .unwrap();
}

#[test]
fn damaged_objects_get_a_result_or_an_error() {
    let shop = Workshop::with(&[("hello.pas", "begin WriteLn('hello') end.")]);
    shop.lathe(&["-c", "-fPIC", "hello.pas", "-o", "hello.o"]);
    shop.lathe(&[&source("tests/linking/counter.pas"), "-o", "libcounter.so"]);
    let arguments = ["fuzz", "hello.o", "libcounter.so", "--count", "500", "--lathe"];
    succeed(lathe_boot().args(arguments).arg(lathe()).current_dir(shop.path("."))).unwrap();
}

#[test]
fn fuzz_keeps_an_input_that_crashes_or_fails_in_silence() {
    for ending in ["echo 'internal error: x'; exit 70", "kill -SEGV $$", "exit 1"] {
        let shop = Workshop::with(&[("main.pas", "begin end."), ("broken", &format!("#!/bin/sh\n{ending}"))]);
        fs::set_permissions(shop.path("broken"), fs::Permissions::from_mode(0o755)).unwrap();
        let arguments = ["fuzz", "main.pas", "--count", "1", "--lathe", "broken"];
        let outcome = process::run(lathe_boot().args(arguments).current_dir(shop.path("."))).unwrap();
        assert!(outcome.text().contains("1 of 1 inputs crashed or hung"), "{}", outcome.text());
        assert!(shop.path("build/fuzz/1/main.pas").exists());
    }
}

#[test]
fn stage0_does_not_overwrite_its_input() {
    let shop = Workshop::with(&[("main.pas", "begin end.")]);
    let (main, same) = (shop.path("main.pas"), shop.path("./main.pas"));
    let outcome = process::run(lathe_boot().arg("stage0").arg(main).arg("-o").arg(same)).unwrap();
    assert!(outcome.text().contains("would overwrite the input"), "{}", outcome.text());
    assert_eq!(shop.read("main.pas"), b"begin end.");
}

/// The planted rule turns A + -B into A + B.
#[test]
fn a_wrong_rule_is_found_by_random_programs_and_named_by_bisect() {
    let sources = copy_of_sources();
    let rule = "Emitter.Binary(opSubtract, Instruction.A, Right.A)";
    plant(sources.path(), "compiler/opt/opt.rules.pas", rule, &rule.replace("opSubtract", "opAdd"));
    succeed(process::clean(lathe()).args([MAIN, "-o", "faulty"]).current_dir(&sources)).unwrap();
    let run = |arguments: &[&str]| {
        process::run(lathe_boot().args(arguments).args(["--lathe", "faulty"]).current_dir(&sources)).unwrap()
    };

    let random = run(&["random", "--count", "50"]);
    assert_eq!(random.status.code(), Some(1), "{}", random.text());
    let text = random.text();
    let (kept, _) = text.split_once(" differs from -O0").expect(&text);
    let (path, _) = kept.lines().last().unwrap().split_once(": ").unwrap();
    run(&["bisect", path]).succeeded().unwrap();

    let program = "function Less(A, B: Int64): Int64; noinline; begin Less := A + -B end;\n\
                   begin WriteLn(Less(ParamCount + 5, ParamCount + 3)) end.";
    fs::write(sources.path().join("less.pas"), program).unwrap();
    let report = run(&["bisect", "less.pas"]).succeeded().unwrap().text();
    assert!(report.contains("changes the program's stdout") && report.contains("simplify"), "{report}");
    let [before, after] = ["before", "after"]
        .map(|name| fs::read_to_string(sources.path().join(format!("build/bisect/{name}.ir"))).unwrap());
    assert!(before.lines().next().unwrap().contains(".Less") && before != after, "{before}{after}");
}

#[test]
fn bisect_says_when_there_is_nothing_to_find() {
    let outcome = process::run(lathe_boot().args(["bisect", "tests/cases/hello.pas", "--lathe"]).arg(lathe())).unwrap();
    assert_eq!(outcome.status.code(), Some(1));
    assert!(outcome.text().contains("the same with no transformation as with all"), "{}", outcome.text());
}

#[test]
#[ignore = "needs fpc and gcc"]
fn bench_counts_only_right_output() {
    let folder = scratch();
    let bench = folder.path().join("bench");
    fs::create_dir(&bench).unwrap();
    fs::write(bench.join("one.pas"), "begin WriteLn(1) end.").unwrap();
    fs::write(bench.join("one.c"), "#include <stdio.h>\nint main(void) { puts(\"1\"); }").unwrap();
    let measure = |expected: &str| {
        fs::write(bench.join("one.out"), expected).unwrap();
        process::run(lathe_boot().args(["bench", "one", "--lathe"]).arg(lathe()).current_dir(&folder)).unwrap()
    };
    assert!(measure("1\n").succeeded().unwrap().text().lines().any(|line| line.starts_with("one ")));
    assert!(measure("2\n").text().contains("its output is wrong when lathe builds it"));
}
