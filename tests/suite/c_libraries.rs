//! SQLite, Lua and zlib, built unchanged from the sources in their crates, must do what gcc's builds do.

use crate::process;
use crate::support::*;
use crate::workshop::{Workshop, source};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// Has cargo fetch the crate.
fn folder_in(name: &str, folder: &str) -> PathBuf {
    let mut cargo = process::tool(env!("CARGO"));
    cargo.args(["metadata", "--locked", "--format-version=1", "--manifest-path=tests/c/libraries/Cargo.toml"]);
    let printed = cargo.output().unwrap();
    assert!(printed.status.success(), "{}", String::from_utf8_lossy(&printed.stderr));
    let metadata: serde_json::Value = serde_json::from_slice(&printed.stdout).unwrap();
    let package = metadata["packages"].as_array().unwrap().iter().find(|package| package["name"] == name).unwrap();
    Path::new(package["manifest_path"].as_str().unwrap()).with_file_name(folder)
}

/// The C files of a folder, and the option that finds its headers.
fn inputs(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path().display().to_string());
    let mut inputs: Vec<String> = paths.filter(|path| path.ends_with(".c") && !path.contains("wasm")).collect();
    inputs.sort();
    inputs.push(format!("-I{}", folder.display()));
    inputs
}

fn check(name: &str, folder: &Path, option: &str) {
    let shop = Workshop::with(&[]);
    let (inputs, driver) = (inputs(folder), source(&format!("tests/c/libraries/{name}.c")));
    let common: Vec<&str> =
        inputs.iter().map(String::as_str).chain([&driver, option, "-lm", "-o", "program"]).collect();
    let run = || {
        let mut command = process::clean(shop.path("program"));
        if let Ok(script) = File::open(Path::new(&driver).with_extension("in")) {
            command.stdin(script);
        }
        succeed(command.current_dir(shop.path(""))).unwrap().text()
    };
    shop.tool("gcc", &common);
    let expected = run();
    assert!(expected.lines().count() > 5, "{expected}");
    for level in ["-O0", "-O2"] {
        shop.lathe(&[&common[..], &[level, "--verify"]].concat());
        assert_eq!(run(), expected, "{level}");
    }
}

#[test]
#[ignore = "needs gcc and crates.io"]
fn sqlite_agrees_with_gcc() {
    check("sqlite", &folder_in("libsqlite3-sys", "sqlite3"), "-pthread");
}

#[test]
#[ignore = "needs gcc and crates.io"]
fn lua_agrees_with_gcc() {
    check("lua", &folder_in("lua-src", "lua-5.4.7"), "-DLUA_USE_LINUX");
}

#[test]
#[ignore = "needs gcc and crates.io"]
fn zlib_agrees_with_gcc() {
    check("zlib", &folder_in("libz-sys", "src/zlib"), "-DHAVE_UNISTD_H");
}

#[test]
#[ignore = "needs the C library's headers and crates.io"]
fn pascal_keeps_only_what_it_calls_of_zlib() {
    let shop = Workshop::with(&[]);
    let (inputs, program) = (inputs(&folder_in("libz-sys", "src/zlib")), source("tests/c/libraries/squeeze.pas"));
    let arguments: Vec<&str> = inputs.iter().map(String::as_str).chain([&program, "-w", "-o", "program"]).collect();
    shop.lathe(&arguments);
    assert_eq!(shop.run("program"), "0 TRUE CBF43926\n");
    assert!(!shop.holds("program", "invalid distance"));
    shop.lathe(&[&arguments[..], &["--no-dce"]].concat());
    assert!(shop.holds("program", "invalid distance"));
}
