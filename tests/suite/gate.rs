//! The gate can fail. These tests plant a fault in a copy of the compiler's source.

use crate::process;
use crate::support::*;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

/// The last statement of the compiler's main program.
const COMPILE: &str = "Compile(Options);";

fn leave_old_compiler(root: &Path) {
    fs::create_dir(root.join("build")).unwrap();
    fs::write(root.join("build/lathe"), "from other sources").unwrap();
}

/// Returns what the gate said.
fn assert_gate_fails(root: &Path) -> String {
    leave_old_compiler(root);
    let outcome = process::run(lathe_boot().args(["bootstrap", "--if-changed"]).current_dir(root)).unwrap();
    assert_eq!(outcome.status.code(), Some(1), "{}", outcome.text());
    assert!(!root.join("build/lathe").exists());
    outcome.text()
}

#[test]
fn output_that_depends_on_the_stage_is_caught() {
    let sources = copy_of_sources();
    let root = sources.path();
    let counting = "function Generation: AnsiString;\nbegin\n  Result := '1' {$ifdef SECOND} + '2' {$endif};\nend;";
    plant(root, MAIN, "\nbegin\n", &format!("\n{counting}\nbegin\n"));
    let telling = "{$ifdef LATHE_EMBED} Options.Syntax.Define('SECOND'); {$endif}";
    let keeping = "if Generation = Options.Input then Halt(9);";
    plant(root, MAIN, COMPILE, &format!("begin {telling} {keeping} {COMPILE} end;"));
    let report = assert_gate_fails(root);
    assert!(report.contains("no fixedpoint: stage2 and stage3 differ"), "{report}");
    assert!(report.contains("the first routine or datum that differs is "), "{report}");
}

#[test]
fn removal_that_drops_a_live_routine_is_caught() {
    let sources = copy_of_sources();
    let anchor = "    Relocation := Fragment.Relocations[Index];\n";
    let forgetting = "if Module.Globals[Relocation.Target].Name = 'ReadCommandLine' then Continue;\n";
    plant(sources.path(), "compiler/link/link.marking.pas", anchor, &format!("{anchor}{forgetting}"));
    let heading = "function ReadCommandLine: TOptions;";
    let arguments = sources.path().join("compiler/driver/driver.arguments.pas");
    let text = fs::read_to_string(&arguments).unwrap();
    fs::write(arguments, text.replace(heading, &format!("{heading} noinline;"))).unwrap();
    let report = assert_gate_fails(sources.path());
    assert!(report.contains("stage1 failed") || report.contains("stage2 failed"), "{report}");
}

/// This compiler has a fixedpoint, so only the build with --no-dce can show the fault.
#[test]
fn removal_that_changes_behaviour_is_caught() {
    let sources = copy_of_sources();
    let telling = "if ofKeepDeadCode in Options.Flags then Options.Syntax.Define('WHOLE');";
    let differing = "{$ifdef WHOLE} Options.Level := 0; {$endif}";
    plant(sources.path(), MAIN, COMPILE, &format!("begin {telling} {differing} {COMPILE} end;"));
    let report = assert_gate_fails(sources.path());
    assert!(report.contains("removing dead code changed the compiler"), "{report}");
}

#[test]
fn an_interrupted_run_leaves_no_compiler() {
    let sources = copy_of_sources();
    leave_old_compiler(sources.path());
    let mut gate = lathe_boot().arg("bootstrap").current_dir(&sources).stdout(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(gate.stdout.take().unwrap()).lines();
    assert!(progress.any(|line| line.unwrap().starts_with("stage2")));
    gate.kill().unwrap();
    gate.wait().unwrap();
    assert!(!sources.path().join("build/lathe").exists());
}
