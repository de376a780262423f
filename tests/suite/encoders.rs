//! Compares an encoder with GNU binutils. A program in tests/encoders prints bytes and their listing, line by line.

use std::fs;
use std::path::Path;

use crate::process::{self, tool};
use crate::programs::Program;
use crate::support::*;

/// Assembles the lines, and returns objdump's reading of the result.
fn round_trip(folder: &Path, width: &str, lines: impl Iterator<Item = String>) -> String {
    let (source, object) = (folder.join("code.s"), folder.join("code.o"));
    let body: String = lines.map(|line| line + "; nop\n").collect();
    fs::write(&source, format!(".intel_syntax noprefix\n{body}")).unwrap();
    succeed(tool("as").arg(width).arg(&source).arg("-o").arg(&object)).unwrap();
    succeed(tool("objdump").args(["-d", "-Mintel", "--no-show-raw-insn", "--no-addresses"]).arg(&object))
        .unwrap()
        .text()
}

fn check_against_assembler(width: &str, arguments: &[&str], least: usize) {
    let folder = scratch();
    let executable = folder.path().join("program");
    let program = Program::read("tests/encoders/x86.pas").unwrap();
    program.compile(lathe(), &["-Fucompiler/*", "-Fucompiler/targets/*"], &executable).unwrap().succeeded().unwrap();
    let printed = succeed(process::clean(&executable).args(arguments)).unwrap().text();
    let pairs: Vec<(&str, &str)> = printed.lines().map(|line| line.split_once('\t').unwrap()).collect();
    assert!(pairs.len() > least);
    let ours = round_trip(folder.path(), width, pairs.iter().map(|(bytes, _)| format!(".byte {bytes}")));
    let theirs = round_trip(folder.path(), width, pairs.iter().map(|(_, listing)| listing.to_string()));
    for (our_line, their_line) in ours.lines().zip(theirs.lines()) {
        assert_eq!(our_line, their_line);
    }
    assert_eq!(ours.len(), theirs.len());
}

#[test]
#[ignore = "needs binutils for x86-64"]
fn x86_bytes_are_what_the_listing_says() {
    check_against_assembler("--64", &[], 10_000);
    check_against_assembler("--32", &["narrow"], 2_000);
}

/// Gives an instruction one spelling, whatever its punctuation, the base of its numbers, or its optional parts.
fn normalized(instruction: &str, address: i128, is_narrow: bool, synonyms: &[(&str, &str)]) -> String {
    let code = instruction.split("//").next().unwrap().split(" # ").next().unwrap();
    let code = code.split('@').next().unwrap();
    let spell = |word: &str| {
        let hexadecimal = word.strip_prefix("0x").and_then(|digits| i128::from_str_radix(digits, 16).ok());
        let relative = word.strip_prefix(".+").and_then(|digits| digits.parse::<i128>().ok()).map(|far| address + far);
        let wrapped = |number: i128| if is_narrow { i128::from(number as i32) } else { number };
        let integer = hexadecimal.or(relative).or(word.parse().ok()).map(|number| wrapped(number).to_string());
        let synonym = synonyms.iter().find(|(one, _)| *one == word).map_or(word, |(_, other)| other);
        integer.or(word.parse::<f64>().ok().map(|number| number.to_string())).unwrap_or(synonym.to_owned())
    };
    let words: Vec<String> = code.split([' ', '\t', ',', '#']).filter(|word| !word.is_empty()).map(spell).collect();
    (words.join(" ") + " ").replace(" lsl 0]", "]").replace(" lsl 0 ", " ").replace("xtw 0 ", "xtw ")
}

/// For a CPU that GNU as is not installed for: objdump must read the bytes as the listing has them.
fn check_against_objdump(name: &str, arguments: &[&str], machine: &str, synonyms: &[(&str, &str)]) {
    let folder = scratch();
    let (executable, code) = (folder.path().join("program"), folder.path().join("code"));
    let program = Program::read(format!("tests/encoders/{name}.pas")).unwrap();
    program.compile(lathe(), &["-Fucompiler/*", "-Fucompiler/targets/*"], &executable).unwrap().succeeded().unwrap();
    let printed = succeed(process::clean(&executable).args(arguments)).unwrap().text();
    let (bytes, listings): (Vec<&str>, Vec<&str>) = printed.lines().map(|line| line.split_once('\t').unwrap()).unzip();
    let bytes: Vec<u8> = bytes.concat().split_whitespace().map(|byte| byte.parse().unwrap()).collect();
    fs::write(&code, bytes).unwrap();
    let objdump = if machine == "xtensa" { "xtensa-lx106-elf-objdump" } else { "objdump" };
    let read = succeed(tool(objdump).args(["-Dz", "-bbinary", "-m", machine, "--no-show-raw-insn"]).arg(&code));
    let read = read.unwrap().text();
    let theirs: Vec<(&str, &str)> = read.lines().filter_map(|line| line.split_once(":\t")).collect();
    let ours: Vec<&str> = listings.iter().flat_map(|listing| listing.split_terminator(';')).collect();
    assert!(ours.len() > 10_000);
    let differs = |(our, (address, their)): &(&&str, &(&str, &str))| {
        let address = i128::from_str_radix(address.trim(), 16).unwrap();
        let is_narrow = ["arm", "xtensa"].contains(&machine);
        normalized(our, address, is_narrow, synonyms) != normalized(their, address, is_narrow, synonyms)
    };
    let mut differences: Vec<_> = ours.iter().zip(&theirs).filter(differs).collect();
    differences.dedup_by_key(|(our, _)| our.split_whitespace().next());
    assert!(differences.is_empty(), "{:?}", &differences[..differences.len().min(30)]);
    assert_eq!(ours.len(), theirs.len());
}

#[test]
#[ignore = "needs binutils-multiarch"]
fn aarch64_bytes_are_what_the_listing_says() {
    check_against_objdump("aarch64", &[], "aarch64", &[]);
}

#[test]
#[ignore = "needs binutils-multiarch"]
fn riscv_bytes_are_what_the_listing_says() {
    // Some versions of objdump drop the letter that marks an immediate.
    let immediates = ["addi", "addiw", "andi", "ori", "xori", "slli", "slliw", "srli", "srliw", "srai", "sraiw"];
    let plain = immediates.map(|name| name.replace('i', ""));
    let synonyms: Vec<(&str, &str)> = immediates.into_iter().zip(plain.iter().map(String::as_str)).collect();
    check_against_objdump("riscv", &[], "riscv:rv64", &synonyms);
    check_against_objdump("riscv", &["narrow"], "riscv:rv32", &synonyms);
}

#[test]
#[ignore = "needs binutils-multiarch"]
fn arm32_bytes_are_what_the_listing_says() {
    check_against_objdump(
        "arm32",
        &[],
        "arm",
        &[("r10", "sl"), ("r11", "fp"), ("p15", "15"), ("c13", "cr13"), ("c0", "cr0"), ("{2}", "2")],
    );
}

#[test]
#[ignore = "needs binutils-xtensa-lx106"]
fn xtensa_bytes_are_what_the_listing_says() {
    check_against_objdump("xtensa", &[], "xtensa", &[]);
}
