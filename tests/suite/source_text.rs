//! Source text as people save it, cut short, and beyond the limits that docs/directives.md states.

use crate::process::{self, Outcome};
use crate::support::*;
use std::fs;

/// Compiles and runs the first of the files.
fn run(files: &[(&str, &[u8])]) -> Outcome {
    let folder = scratch();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut command = process::clean(lathe());
    process::run(command.args(["--run", files[0].0]).env("SOURCE_DATE_EPOCH", "951827696").current_dir(&folder))
        .unwrap()
}

fn printed(text: &str) -> String {
    run(&[("main.pas", text.as_bytes())]).text()
}

#[test]
fn each_way_of_saving_works_like_a_clean_file() {
    let (main, part) =
        ("{$I part.inc}\nbegin // note\n  WriteLn(Count { note })\nend.\n", "const Count = 5; // note\n");
    let ways: [fn(&str) -> Vec<u8>; 7] = [
        |text| format!("\u{FEFF}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.trim_end().into(),
        |text| format!("{text}\x1A").into(),
        |text| text.to_uppercase().into(),
        |text| text.split("note").map(str::as_bytes).collect::<Vec<_>>().join(&b"caf\xE9"[..]),
    ];
    for (number, save) in ways.iter().enumerate() {
        assert_eq!(run(&[("main.pas", &save(main)), ("Part.INC", &save(part))]).text(), "5\n", "way {number}");
    }
    assert!(run(&[("main.pas", b"\xFF\xFEb\0e\0g\0i\0n\0")]).text().contains("this file is in UTF-16"));
}

#[test]
fn a_file_that_is_cut_short_anywhere_gets_an_error() {
    let whole = fs::read("tests/run/syntax/declarations.pas").unwrap();
    for size in (0..whole.len() - 2).step_by(7) {
        let outcome = run(&[("main.pas", &whole[..size])]);
        assert!(outcome.status.code() == Some(1) && outcome.text().starts_with("main.pas:"), "{}", outcome.text());
    }
}

#[test]
fn nesting_has_a_limit_and_chains_have_none() {
    let nested = |depth| printed(&format!("begin WriteLn({}1{}) end.", "(".repeat(depth), ")".repeat(depth)));
    assert_eq!(nested(990), "1\n");
    assert!(nested(100_000).contains("nests deeper than the limit of 1000"));
    let branches: String = (1..5000).map(|case| format!("if ParamCount = {case} then Halt({case}) else\n")).collect();
    let sum = " + Ord(ParamCount = 0)".repeat(5000);
    assert_eq!(printed(&format!("begin {branches} WriteLn(0{sum}) end.")), "5000\n");
}

#[test]
fn overloads_and_ancestors_have_limits() {
    let overloads = |count| {
        let each = |size| format!("type T{size} = string[1]; procedure P(var A: T{size}); begin end;\n");
        printed(&format!("{} begin WriteLn(1) end.", (0..count).map(each).collect::<String>()))
    };
    assert_eq!(overloads(2000), "1\n");
    assert!(overloads(2001).contains("more overloads than the limit of 2,000"));
    let ancestors = |count| {
        let heirs: String = (0..count).map(|step| format!("T{} = object(T{step}) end;\n", step + 1)).collect();
        printed(&format!("type T0 = object end; {heirs} begin WriteLn(1) end."))
    };
    assert_eq!(ancestors(10_000), "1\n");
    assert!(ancestors(10_001).contains("more ancestors than the limit of 10,000"));
}

#[test]
fn includes_and_macros_cannot_multiply_without_end() {
    assert!(printed("{$I main.pas}").contains("nest deeper than the limit of 64"));
    let doubling: String = (0..50).map(|step| format!("{{$define M{step} := M{0} M{0}}}", step + 1)).collect();
    assert!(printed(&format!("{{$macro on}}{doubling}{{$define M50 := }} M0")).contains("the limit of 256 MiB"));
}

#[test]
fn specializations_cannot_multiply_without_end() {
    let text = "{$mode delphi} type TTwo<T> = class type P = ^T; A = array of T; procedure Grow; end;
        procedure TTwo<T>.Grow; begin TTwo<P>.Create.Grow; TTwo<A>.Create.Grow end;
        begin TTwo<Byte>.Create.Grow end.";
    assert!(printed(text).contains("the limit of 100000"));
}

#[test]
fn directives_insert_files_and_the_date() {
    let main = b"{$H+} begin Write({$embed data}, {$I %DATE%}, ' ', {$I %TIME%}) end.";
    let outcome = run(&[("main.pas", main), ("data/b", b"it's"), ("data/a/c", b""), ("data/.hidden", b"no")]);
    assert_eq!(outcome.text().replace('\0', "|"), "a/c|0|b|4|it's2000/02/29 12:34:56");
}
