//! The rules of docs/architecture.md about which part of the compiler may know which, and the size of a file.

use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// For each prefix of a unit's name, the others that it may use. `Base` is open to all, and `Driver` may use any.
const IMPORTS: [(&str, &[&str]); 16] = [
    ("Base", &[]),
    ("IR", &[]),
    ("Syntax", &[]),
    ("Model", &["IR", "Syntax"]),
    ("Declare", &["IR", "Syntax", "Model", "Check"]),
    ("Check", &["IR", "Syntax", "Model"]),
    ("Lower", &["IR", "Syntax", "Model"]),
    ("C", &["IR"]),
    ("Opt", &["IR"]),
    ("Codegen", &["IR"]),
    ("X86", &["IR", "Codegen"]),
    ("AArch64", &["IR", "Codegen"]),
    ("RiscV", &["IR", "Codegen"]),
    ("Arm32", &["IR", "Codegen"]),
    ("Xtensa", &["IR", "Codegen"]),
    ("Link", &["IR"]),
];
const CPU_NAMES: [&str; 8] = ["x86", "amd64", "i386", "aarch64", "arm32", "riscv", "xtensa", "cpux64"];
/// The targets' folders, their table, the help that lists them, and the calls to the host's own kernel.
const MAY_NAME_CPUS: [&str; 5] =
    ["compiler/targets", "lathe.pas", "driver.targets.pas", "driver.help.pas", "base.host.pas"];

fn sources(folders: &[&str], extension: &str) -> Vec<(PathBuf, String)> {
    let entries = folders.iter().flat_map(WalkDir::new).map(|entry| entry.unwrap().into_path());
    let paths = entries.filter(|path| path.extension().is_some_and(|found| found == extension));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Keeps strings and directives.
fn without_comments(mut text: &str) -> String {
    let mut code = String::new();
    while let Some(start) = text.find(['\'', '{', '/']) {
        let (before, rest) = text.split_at(start);
        let closer = [("'", "'"), ("{", "}"), ("//", "\n")].into_iter().find(|(opener, _)| rest.starts_with(opener));
        let size = closer.map_or(1, |(_, closer)| rest[1..].find(closer).map_or(rest.len(), |at| at + 2));
        let is_comment = rest.starts_with("//") || (rest.starts_with('{') && !rest.starts_with("{$"));
        code.extend([before, if is_comment { "\n" } else { &rest[..size] }]);
        text = &rest[size..];
    }
    code + text
}

fn used_units(code: &str) -> Vec<&str> {
    let clauses = code.split("\nuses").skip(1).filter_map(|rest| rest.split(';').next());
    clauses.flat_map(|clause| clause.split(',')).map(str::trim).collect()
}

fn violations(path: &Path, text: &str) -> Vec<String> {
    let code = without_comments(text);
    let file = path.file_name().unwrap().to_str().unwrap();
    let layer = file.split('.').next().unwrap();
    let mut found = Vec::new();
    if !["driver", "lathe"].contains(&layer) && file != "base.host.pas" {
        let Some((own, allowed)) = IMPORTS.iter().find(|(name, _)| name.eq_ignore_ascii_case(layer)) else {
            return vec![format!("{file} belongs to no layer")];
        };
        for unit in used_units(&code) {
            let prefix = unit.split('.').next().unwrap();
            if !["Base", own].contains(&prefix) && !allowed.contains(&prefix) {
                found.push(format!("{file} uses {unit}"));
            }
        }
    }
    let code = code.to_lowercase();
    if !MAY_NAME_CPUS.iter().any(|place| path.starts_with(place) || file == *place) {
        found.extend(CPU_NAMES.iter().filter(|cpu| code.contains(*cpu)).map(|cpu| format!("{file} names {cpu}")));
    }
    if file != "base.host.pas" && ["def lathe}", "def fpc}"].iter().any(|test| code.contains(test)) {
        found.push(format!("{file} asks which compiler builds it"));
    }
    found
}

#[test]
fn imports_run_one_way() {
    let files = sources(&["compiler"], "pas");
    assert!(files.len() > 50);
    let found: Vec<String> = files.iter().flat_map(|(path, text)| violations(path, text)).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn each_rule_can_be_broken() {
    let check = |text| violations(Path::new("compiler/opt/opt.a.pas"), text);
    assert!(check("{ Not for x86. }\nuses Base.Text, IR.Routines, // x86\n  Opt.B;").is_empty());
    assert_eq!(check("\nuses IR.A;\nimplementation\nuses\n  Opt.B, Link.Elf;"), ["opt.a.pas uses Link.Elf"]);
    assert_eq!(check("\nuses SysUtils;"), ["opt.a.pas uses SysUtils"]);
    assert_eq!(check("if Name = 'x86_64' then"), ["opt.a.pas names x86"]);
    assert_eq!(check("{$ifdef FPC}"), ["opt.a.pas asks which compiler builds it"]);
}

#[test]
fn files_are_short_and_narrow() {
    let mut found = Vec::new();
    for (path, text) in [sources(&["compiler", "runtime"], "pas"), sources(&["stage0", "gate"], "rs")].concat() {
        if text.lines().count() > 900 {
            found.push(format!("{} has more than 900 lines", path.display()));
        }
        let wide = (1..).zip(text.lines()).filter(|(_, line)| line.chars().count() > 120);
        found.extend(wide.map(|(number, _)| format!("{}:{number} has more than 120 columns", path.display())));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}
