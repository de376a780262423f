//! Compares an encoder with GNU binutils. A program in tests/encoders prints bytes and their listing, line by line.

use std::fs;
use std::path::Path;

use crate::process::tool;
use crate::programs::Program;
use crate::support::*;

/// Assembles the lines, and returns objdump's reading of the result.
fn round_trip(folder: &Path, lines: impl Iterator<Item = String>) -> String {
    let (source, object) = (folder.join("code.s"), folder.join("code.o"));
    let body: String = lines.map(|line| line + "; nop\n").collect();
    fs::write(&source, format!(".intel_syntax noprefix\n{body}")).unwrap();
    succeed(tool("as").arg(&source).arg("-o").arg(&object)).unwrap();
    succeed(tool("objdump").args(["-d", "-Mintel", "--no-show-raw-insn", "--no-addresses"]).arg(&object))
        .unwrap()
        .text()
}

#[test]
#[ignore = "needs binutils for x86-64"]
fn x86_bytes_are_what_the_listing_says() {
    let folder = scratch();
    let executable = folder.path().join("program");
    let program = Program::read("tests/encoders/x86.pas").unwrap();
    program.compile(lathe(), &["-Fucompiler/*", "-Fucompiler/targets/*"], &executable).unwrap().succeeded().unwrap();
    let printed = program.run(&executable).unwrap().succeeded().unwrap().text();
    let pairs: Vec<(&str, &str)> = printed.lines().map(|line| line.split_once('\t').unwrap()).collect();
    assert!(pairs.len() > 10_000);
    let ours = round_trip(folder.path(), pairs.iter().map(|(bytes, _)| format!(".byte {bytes}")));
    let theirs = round_trip(folder.path(), pairs.iter().map(|(_, listing)| listing.to_string()));
    for (our_line, their_line) in ours.lines().zip(theirs.lines()) {
        assert_eq!(our_line, their_line);
    }
    assert_eq!(ours.len(), theirs.len());
}
