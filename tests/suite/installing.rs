//! Each way of getting `lathe` gives a file that works alone.

use crate::process;
use crate::support::*;
use std::fs;
use std::path::Path;
use std::process::Command;

fn assert_works_alone(compiler: &Path) {
    let folder = scratch();
    copy(&[compiler], &folder.path().join("lathe"));
    copy(&[Path::new("tests/cases/hello.pas")], folder.path());
    let alone = |name: &str| {
        let mut command = process::clean(folder.path().join(name));
        command.env("PATH", "").current_dir(&folder);
        command
    };
    assert_eq!(succeed(alone("lathe").arg("hello.pas")).unwrap().text(), "");
    assert_eq!(succeed(&mut alone("hello")).unwrap().stdout, fs::read("tests/cases/hello.out").unwrap());
}

fn assert_is_the_compiler(installed: &Path) {
    assert!(fs::read(installed).unwrap() == fs::read(lathe()).unwrap(), "the installed compiler differs");
    assert_works_alone(installed);
}

#[test]
fn a_copy_works_alone() {
    assert_works_alone(lathe());
}

#[test]
fn lathe_boot_installs_from_the_sources_inside_it() {
    let folder = scratch();
    succeed(lathe_boot().args(["install", "new bin"]).current_dir(&folder)).unwrap();
    assert_eq!(fs::read_dir(folder.path().join("new bin")).unwrap().count(), 1);
    assert_is_the_compiler(&folder.path().join("new bin/lathe"));
}

/// Not under limits: a build of all dependencies may take minutes.
fn cargo(arguments: &[&str], folder: &Path) {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("packaging");
    let mut command = Command::new(env!("CARGO"));
    let output = command.args(arguments).env("CARGO_TARGET_DIR", target).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
#[ignore = "needs tar, and builds a release of lathe-boot"]
fn the_package_installs() {
    let folder = scratch();
    let (place, name) = (folder.path().to_str().unwrap(), concat!("lathe-", env!("CARGO_PKG_VERSION")));
    cargo(&["package", "--locked", "--allow-dirty", "--no-verify", "--target-dir", place], Path::new("."));
    // Unpacked outside this package, which cargo would take for its workspace. The times make cargo rebuild it.
    let unpacked = tempfile::tempdir().unwrap();
    succeed(process::tool("tar").arg("-xmf").arg(format!("{place}/package/{name}.crate")).current_dir(&unpacked))
        .unwrap();
    cargo(&["install", "--locked", "--path", name, "--root", place], unpacked.path());
    drop(unpacked);
    succeed(process::clean(folder.path().join("bin/lathe-boot")).arg("install").current_dir(&folder)).unwrap();
    assert_is_the_compiler(&folder.path().join("bin/lathe"));
}
