//! However the compiler was built, and wherever it runs, it turns its own source into the same bytes.

use crate::process;
use crate::support::*;
use std::fs;
use std::path::Path;
use std::process::Command;

fn assert_reproduces(command: &mut Command) {
    let folder = scratch();
    let output = folder.path().join("again");
    succeed(command.arg("-o").arg(&output)).unwrap();
    assert!(fs::read(output).unwrap() == fs::read(lathe()).unwrap(), "{command:?} gives other bytes");
}

fn assert_reproduces_when_built_with(options: &[&str]) {
    let folder = scratch();
    let variant = folder.path().join("lathe");
    succeed(process::clean(lathe()).args(options).args([MAIN, "-o"]).arg(&variant)).unwrap();
    assert_reproduces(process::clean(variant).arg(MAIN));
}

#[test]
fn with_no_options() {
    assert_reproduces(process::clean(lathe()).arg(MAIN));
}

#[test]
fn under_the_verifiers() {
    assert_reproduces(process::clean(lathe()).args([MAIN, "--verify"]));
}

#[test]
fn on_any_number_of_threads() {
    for jobs in ["--jobs=1", "--jobs=5"] {
        assert_reproduces(process::clean(lathe()).args([MAIN, jobs]));
    }
}

#[test]
fn when_built_at_other_levels() {
    for level in ["-O0", "-O1", "-O3"] {
        assert_reproduces_when_built_with(&[level, "--verify"]);
    }
}

#[test]
fn when_built_with_debugging_information() {
    assert_reproduces_when_built_with(&["-g"]);
}

#[test]
#[ignore = "needs fpc"]
fn when_built_by_fpc() {
    let folder = scratch();
    let variant = build_with_fpc(Path::new(MAIN), &["@compiler/fpc.cfg"], folder.path()).unwrap();
    assert_reproduces(process::clean(variant).args([MAIN, "--runtime=runtime"]));
}

/// The copy also has new times on its files.
#[test]
fn from_another_folder_locale_time_and_umask() {
    let sources = copy_of_sources();
    let mut command = process::clean("/bin/sh");
    command.args(["-c", r#"umask 077 && exec "$0" "$@""#]).arg(lathe()).arg(sources.path().join(MAIN));
    command.envs([("LC_ALL", "tr_TR.UTF-8"), ("TZ", "Asia/Kathmandu"), ("SOURCE_DATE_EPOCH", "86400")]);
    assert_reproduces(command.current_dir(sources.path().join("runtime")));
}
