//! Free Pascal's own source as input: the test suites of its packages, and the chain that builds its compiler.

use crate::process;
use crate::support::*;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

const SOURCE: &str = "/usr/share/fpcsrc/3.2.2";

fn package(path: &str) -> PathBuf {
    Path::new(SOURCE).join("packages").join(path)
}

fn build_with_lathe(main: &str, mode: &str, folder: &Path) -> PathBuf {
    let executable = folder.join("built-by-lathe");
    succeed(process::clean(lathe()).arg(mode).arg(package(main)).arg("-o").arg(&executable)).unwrap();
    executable
}

/// These compare the time of day with and without its milliseconds, each rounded to 0.0001 days. However they are
/// built, they fail for up to one second in every 8.64.
const CLOCK_TESTS: [&str; 5] = [
    "TTestBuiltins.TestFunctionnow",
    "TTestBuiltins.TestFunctiontime",
    "TTestBuiltins.TestFunctionstrtotime",
    "TTestBuiltins.TestFunctionstrtodatetime",
    "TTestBuiltins.TestFunctionstrtodatetimedef",
];

fn check_suite(main: &str, count: usize) {
    let folder = scratch();
    let runner = build_with_lathe(main, "-S2h", folder.path());
    let run = |selection: &str| {
        let mut command = process::clean(&runner);
        command.current_dir(&folder).env("TMP", folder.path()).env("LANG", "C.UTF-8");
        process::run(command.args([selection, "--format=plain"])).unwrap()
    };
    let passes_later = |name: &str| {
        (0..5).any(|_| {
            thread::sleep(Duration::from_secs(1));
            run(&format!("--suite={name}")).status.success()
        })
    };
    let outcome = run("--all");
    let report = outcome.text();
    let failed_by_the_clock = |name: &&str| report.contains(&format!(" {name}: ")) && passes_later(name);
    let excused = CLOCK_TESTS.into_iter().filter(failed_by_the_clock).count();
    let total = |name: &str| report.lines().find_map(|line| line.strip_prefix(name)?.trim().parse::<usize>().ok());
    let totals = ["Number of run tests:", "Number of errors:", "Number of failures:"].map(total);
    let summary = report.find("Number of run tests:").map_or(report.as_str(), |start| &report[start..]);
    assert_eq!(totals, [count, 0, excused].map(Some), "{summary}");
    assert_eq!(outcome.status.code(), Some(i32::from(excused > 0)), "{summary}");
}

#[test]
#[ignore = "needs fpc-source"]
fn fcl_json_passes_its_tests() {
    check_suite("fcl-json/tests/testjson.pp", 404);
}

#[test]
#[ignore = "needs fpc-source"]
fn fcl_base_passes_its_tests() {
    check_suite("fcl-base/tests/fclbase-unittests.pp", 618);
}

#[test]
#[ignore = "needs fpc-source"]
fn rtl_generics_passes_its_tests() {
    check_suite("rtl-generics/tests/testrunner.rtlgenerics.pp", 104);
}

#[test]
#[ignore = "needs fpc-source"]
fn regexpr_passes_its_tests() {
    check_suite("regexpr/tests/testregexpr.pp", 26);
}

#[test]
#[ignore = "needs fpc-source"]
fn hash_passes_its_tests() {
    check_suite("hash/tests/tests.pp", 14);
}

/// tests/packages/NAME.pas uses units of the packages, and must print NAME.out however the compiler is told of them.
#[test]
#[ignore = "needs fpc-source"]
fn programs_find_the_packages() {
    let folder = scratch();
    let executable = folder.path().join("program");
    let twins = format!("-Fu{}", package("rtl-objpas/src/inc").display());
    for entry in fs::read_dir("tests/packages").unwrap() {
        let source = entry.unwrap().path();
        if source.extension().is_some_and(|extension| extension == "pas") {
            let expected = fs::read_to_string(source.with_extension("out")).unwrap();
            for flags in [&["-Cro", "-dDEBUG"][..], &[twins.as_str()]] {
                succeed(process::clean(lathe()).args(flags).arg(&source).arg("-o").arg(&executable)).unwrap();
                let outcome = process::run(process::clean(&executable).current_dir(&folder)).unwrap();
                assert_eq!(outcome.text(), expected, "{}", source.display());
            }
            let without = process::run(process::clean(lathe()).arg("--fpc-source=none").arg(&source)).unwrap();
            assert_eq!(without.status.code(), Some(1));
        }
    }
}

#[test]
#[ignore = "needs fpc and fpc-source"]
fn paszlib_compresses_to_the_same_bytes() {
    const MINIGZIP: &str = "paszlib/examples/minigzip.pas";
    let folder = scratch();
    let original = fs::read(lathe()).unwrap();
    let compress = |program: &Path| {
        fs::write(folder.path().join("data"), &original).unwrap();
        succeed(process::clean(program).current_dir(&folder).arg("data")).unwrap();
        fs::read(folder.path().join("data.gz")).unwrap()
    };
    let paths = ["paszlib/src", "hash/src"].map(|folder| format!("-Fu{}", package(folder).display()));
    let options = paths.each_ref().map(String::as_str);
    let expected = compress(&build_with_fpc(&package(MINIGZIP), &options, folder.path()).unwrap());
    assert!(expected.len() < original.len());

    let minigzip = build_with_lathe(MINIGZIP, "-Mfpc", folder.path());
    assert!(compress(&minigzip) == expected, "the compressed bytes differ");
    succeed(process::clean(&minigzip).current_dir(&folder).args(["-d", "data.gz"])).unwrap();
    assert!(fs::read(folder.path().join("data")).unwrap() == original, "the bytes did not come back");
}

#[test]
#[ignore = "needs fpc, fpc-source, as and ld"]
fn fpc_from_lathe_is_fpc_from_fpc() {
    let folder = scratch();
    let chain = |name: &str, start: &str, compiler: &Path| {
        let into = folder.path().join(name);
        let mut command = lathe_boot();
        command.env("SOURCE_DATE_EPOCH", "1600000000").args(["fpc", SOURCE, start]).arg(compiler);
        // Each of its steps runs under the limits, which the whole could exceed.
        let output = command.arg("--into").arg(&into).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        fs::read(into.join("ppcx64")).unwrap()
    };
    assert!(chain("ours", "--lathe", lathe()) == chain("theirs", "--start-from", Path::new("fpc")), "they differ");

    let mut compile = process::tool(folder.path().join("ours/fpc"));
    succeed(compile.arg(format!("-FE{}", folder.path().display())).arg("tests/cases/hello_classes.pas")).unwrap();
    let outcome = succeed(&mut process::clean(folder.path().join("hello_classes"))).unwrap();
    assert_eq!(outcome.stdout, fs::read("tests/cases/hello_classes.out").unwrap());
}
