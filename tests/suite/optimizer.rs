//! That the passes do their work, and that the optimizer can say why.

use crate::programs::Program;
use crate::support::*;
use crate::workshop::Workshop;
use anyhow::{Context, Result, ensure};
use std::fs;

const RANGES: &str = "tests/cases/ranges.pas";

fn printed(path: &str, options: &[&str]) -> String {
    let program = Program::read(path).unwrap();
    program.compile(lathe(), options, &scratch().path().join("program")).unwrap().text()
}

/// A routine's heading may end in `// lacks: TEXT` and `// has N: TEXT`, about the lines of its optimized IR.
fn check_marks(heading: &str, listing: &str) -> Result<()> {
    let name = heading.split([' ', '(', ';', ':']).nth(1).context("a mark must stand on a heading")?;
    let is_routine = |text: &&str| text.lines().next().is_some_and(|line| line.contains(&format!(".{name} ")));
    let routine = listing.split("\n\n").find(is_routine).with_context(|| format!("{name} is not in the IR"))?;
    for mark in heading.split(" // ").skip(1) {
        let (claim, text) = mark.split_once(": ").context("a mark needs a colon")?;
        let wanted: usize = claim.strip_prefix("has ").map_or(Ok(0), str::parse)?;
        let found = routine.lines().skip(1).filter(|line| line.contains(text)).count();
        ensure!(found == wanted, "{found} lines have '{text}', not {wanted}:\n{routine}");
    }
    Ok(())
}

fn check_passes(program: &Program, level: &str) -> Result<()> {
    let listing = program.compile(lathe(), &[level, "--verify", "--emit=ir"], &scratch().path().join("program"))?;
    let listing = listing.succeeded()?.text();
    program.text.lines().filter(|line| line.contains(" // ")).try_for_each(|line| check_marks(line, &listing))
}

#[test]
fn passes_transform() {
    check_each(&Program::find("tests/passes").unwrap(), |program| {
        ensure!(check_passes(program, "-O0").is_err(), "the marks hold without the optimizer");
        check_passes(program, "-O2")
    });
}

#[test]
fn each_dead_call_is_explained() {
    let facts = [
        "`Low8 = $74` is always false, since Low8 is never in 64..191",
        "`Low8 = 64` is always false, since Low8 is never in 64..191",
        "`Low8 = 191` is always false, since Low8 is never in 64..191",
        "`Wide < 5` is always false, since Wide is always in 11..2147483647",
        "`(Wide and 15) > 15` is always false, since (Wide and 15) is always in 0..15",
        "`Word(Narrow) div 256 > 255` is always false, since Word(Narrow) div 256 is always in 0..255",
        "`I > 99` is always false, since I is always in 0..99",
    ];
    let text = fs::read_to_string(RANGES).unwrap();
    let lines: Vec<usize> =
        (1..).zip(text.lines()).filter(|(_, line)| line.contains("then Missing")).map(|(at, _)| at).collect();
    assert_eq!(lines.len(), facts.len());
    for (line, fact) in lines.iter().zip(facts) {
        let answer = printed(RANGES, &[&format!("--why-removed=ranges.pas:{line}")]);
        assert!(answer.contains("the pass 'ranges'") && answer.contains(fact), "{answer}");
    }
    assert!(printed(RANGES, &["--why-removed=ranges.pas:18"]).contains("is kept"));
    assert!(printed(RANGES, &["--why-removed=ranges.pas:999"]).contains("has no line 999"));
}

#[test]
fn dumps_show_ranges_and_folded_tests() {
    let folder = scratch();
    assert_eq!(printed(RANGES, &[&format!("--dump-passes={}", folder.path().display())]), "");
    let mut paths: Vec<_> = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(paths[0].ends_with("00-variables.ir"));
    let ranges = paths.iter().find(|path| path.to_string_lossy().ends_with("-ranges.ir")).unwrap();
    let dump = fs::read_to_string(ranges).unwrap();
    assert!(dump.contains("; 0..63 or 192..255") && dump.contains("eq is always false"), "{dump}");
}

#[test]
fn the_limit_stops_transformations() {
    assert!(printed(RANGES, &["--opt-limit=0", "--verify"]).contains("lathe_case_missing"));
    assert_eq!(printed(RANGES, &["--opt-limit=1000000", "--verify"]), "");
}

/// In SSA form each variable would have a phi with an operand for each arm.
#[test]
fn variables_past_the_budget_of_phis_live_in_the_frame() {
    let each = |pattern: &str| (1..=600).map(|index| pattern.replace('#', &index.to_string())).collect::<String>();
    let text = format!(
        "procedure Choose(Key: LongInt); noinline; var {} Sum: LongInt;
         begin {} case Key of {} end; Sum := 0; {} WriteLn(Sum) end;
         begin Choose(ParamCount + 2); Choose(599) end.",
        each("V#, "),
        each("V# := 1; "),
        each("#: V# := Key * #; "),
        each("Inc(Sum, V#); ")
    );
    let shop = Workshop::with(&[("main.pas", &text)]);
    let listing = shop.lathe(&["--verify", "--emit=ir", "main.pas", "-o", "main"]);
    let wide_phis = listing.lines().filter(|line| line.contains("phi(") && line.matches(',').count() > 500).count();
    assert!((1..500).contains(&wide_phis), "{wide_phis}");
    assert_eq!(shop.run("main"), format!("{}\n{}\n", 599 + 2 * 2, 599 + 599 * 599));
}

/// Each loop has a phi at the frontier of all those within it.
#[test]
fn variables_in_very_deep_loops_live_in_the_frame() {
    let each = |pattern: &str| (1..=900).map(|index| pattern.replace('#', &index.to_string())).collect::<Vec<_>>();
    let jumps: String = each("if Count < # then goto L#; ").into_iter().rev().collect();
    let text = format!(
        "label {}; var Count: LongInt; begin Count := ParamCount - 900; {} {jumps} WriteLn(Count) end.",
        each("L#").join(","),
        each("L#: Inc(Count);").concat()
    );
    let shop = Workshop::with(&[("main.pas", &text)]);
    let listing = shop.lathe(&["-Sg", "--verify", "--emit=ir", "main.pas", "-o", "main"]);
    assert!(listing.matches("phi(").count() < 100);
    assert_eq!(shop.run("main"), "900\n");
}
