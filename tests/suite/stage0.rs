//! Tests of stage0. Each program in tests/stage0/ checks itself, and exits with the number of the check that fails.

use crate::support::{build_with_fpc, copy, scratch};
use crate::targets::Target;
use std::env::consts::{ARCH, OS};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

fn programs() -> [PathBuf; 6] {
    let names = ["ordinals", "sets", "counted", "structures", "exceptions", "circles"];
    names.map(|name| Path::new("tests/stage0").join(name).with_extension("pas"))
}

fn compile(main: &Path) -> Result<Vec<u8>, lathe::Error> {
    lathe::compile(main, Path::new("runtime"), lathe::Cpu::of_host(OS, ARCH).unwrap())
}

fn compile_text(text: &str) -> Result<Vec<u8>, lathe::Error> {
    let folder = scratch();
    let main = folder.path().join("main.pas");
    fs::write(&main, text).unwrap();
    compile(&main)
}

fn status_of(executable: &Path) -> Option<i32> {
    Command::new(executable).output().unwrap().status.code()
}

fn run(executable: Result<Vec<u8>, lathe::Error>) -> Option<i32> {
    let (written, copied) = (scratch(), scratch());
    let file = written.path().join("program");
    fs::write(&file, executable.unwrap_or_else(|error| panic!("{error}"))).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o755)).unwrap();
    copy(&[&file], copied.path());
    status_of(&copied.path().join("program"))
}

#[test]
fn programs_pass_their_checks() {
    for main in programs() {
        assert_eq!(run(compile(&main)), Some(0), "{}", main.display());
    }
}

#[test]
#[ignore = "needs qemu-user"]
fn programs_pass_their_checks_on_both_hosts() {
    for name in ["x86_64", "aarch64"] {
        for main in programs() {
            let (written, copied) = (scratch(), scratch());
            let file = written.path().join("program");
            fs::write(&file, lathe::compile(&main, Path::new("runtime"), lathe::Cpu::named(name).unwrap()).unwrap())
                .unwrap();
            fs::set_permissions(&file, fs::Permissions::from_mode(0o755)).unwrap();
            copy(&[&file], copied.path());
            let status = Target::named(name).unwrap().command(&copied.path().join("program")).status().unwrap();
            assert_eq!(status.code(), Some(0), "{} for {name}", main.display());
        }
    }
}

#[test]
fn other_hosts_are_refused() {
    for (system, name) in [("linux", "riscv64"), ("macos", "aarch64")] {
        assert!(lathe::Cpu::of_host(system, name).is_err_and(|text| text.contains(&format!("{system} for {name}"))));
    }
}

#[test]
#[ignore = "needs fpc"]
fn fpc_passes_the_same_checks() {
    for main in programs() {
        let folder = scratch();
        let executable = build_with_fpc(&main, &["-Futests/stage0/units"], folder.path()).unwrap();
        assert_eq!(status_of(&executable), Some(0), "{}", main.display());
    }
}

#[test]
fn programs_end_with_their_status() {
    let endings = [
        ("\u{FEFF}BEGIN\r\n  HALT(3)\r\nEND.\r\n", 3),
        ("begin Assert(False) end.", 0),
        ("{$assertions on} begin Assert(ParamCount = 1) end.", 227),
        ("begin Halt(1 div ParamCount) end.", 200),
        ("begin raise TObject.Create end.", 217),
    ];
    for (text, status) in endings {
        assert_eq!(run(compile_text(text)), Some(status), "{text}");
    }
}

#[test]
fn what_is_outside_the_subset_is_refused_by_name() {
    let cases = [
        ("var X: Double; begin X := 1 end.", "Double"),
        ("begin Halt(1.5) end.", "floating point"),
        ("label L; begin goto L; L: end.", "'goto'"),
        ("var R: record X: Byte end; begin with R do X := 1 end.", "'with'"),
        ("var R: record case Byte of 0: (X: Byte) end; begin R.X := 1 end.", "a variant record"),
        ("var I: IUnknown; begin I := nil end.", "an interface"),
        ("var S: string[5]; begin S := '' end.", "ShortString"),
        ("begin WriteLn(1) end.", "WriteLn"),
        ("var R: record end; begin R := R + R end.", "operator overloading"),
        ("procedure P(A: array of const); begin end; procedure Q; assembler; asm end; begin Q end.", "'asm'"),
    ];
    for (text, what) in cases {
        let error = compile_text(text).expect_err(text);
        assert_eq!(error.message, format!("{what} is outside the bootstrap subset"));
    }
}

#[test]
fn errors_have_positions() {
    let deep = format!("begin\nHalt({}1{}) end.", "(".repeat(9999), ")".repeat(9999));
    let cases = [
        ("begin\n  Halt(Missing)\nend.", "2:8: error: unknown name Missing"),
        ("uses\n  Missing; begin end.", "2:3: error: cannot find the unit Missing"),
        ("var B: Byte; begin\n  B := 'no' end.", "2:8: error: an integer expected, not a string"),
        ("begin\n  Halt(1) Halt(2) end.", "2:11: error: ';' expected"),
        ("type R = record\n  X: R end; var V: R; begin V := V end.", "2:6: error: R contains itself"),
        ("type A = class;\nB = class(A) end; A = class(B) end; begin B.Create end.", "is not defined before it"),
        ("var A: array[LongWord] of Byte; begin A[0] := 1 end.", "the type is too large"),
        ("{$ifdef X}\nbegin end.", "2:11: error: {$endif} expected"),
        (&deep, "nesting is deeper than 200 levels"),
    ];
    for (text, ending) in cases {
        let error = compile_text(text).expect_err(text).to_string();
        assert!(error.ends_with(ending), "{error}");
    }
}
