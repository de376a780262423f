//! What the compiler prints for the small programs in snapshots/programs, so that a change is a diff to review.

use crate::programs::Program;
use crate::support::*;
use crate::targets::TARGETS;

fn printed(name: &str, options: &[&str]) -> String {
    let program = Program::read(format!("snapshots/programs/{name}.pas")).unwrap();
    program.compile(lathe(), options, &scratch().path().join("program")).unwrap().text()
}

fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, text);
    });
}

/// Keeps the part of a listing that is about the program's own routines, so that the runtime can change freely.
fn own_part(name: &str, listing: &str) -> String {
    let mut is_own = false;
    let keeps = |line: &&str| {
        let is_heading = line.contains('.') && !line.starts_with([' ', '.']);
        if is_heading {
            is_own = line.to_lowercase().split([' ', '@']).any(|word| word.starts_with(&format!("{name}.")));
        }
        is_own
    };
    let own: Vec<&str> = listing.lines().filter(keeps).collect();
    assert!(!own.is_empty(), "{listing}");
    own.join("\n")
}

const LISTED: [&str; 4] = ["loops", "branches", "records", "counted"];

#[test]
fn intermediate_code() {
    for name in LISTED {
        assert_snapshot(&format!("{name}.ir"), &own_part(name, &printed(name, &["--emit=ir", "--target=x86_64"])));
    }
}

#[test]
fn machine_code() {
    for name in LISTED {
        for target in TARGETS {
            let listing = printed(name, &["--emit=asm", &target.option()]);
            assert_snapshot(&format!("{name}.{}.asm", target.name), &own_part(name, &listing));
        }
    }
}

#[test]
fn reports() {
    let report = printed("dead", &["--dce-report"]);
    let own = report.split("\n\n").find(|part| part.starts_with("Dead\n"));
    assert_snapshot("dead.report", own.expect(&report));
    assert_snapshot("dead.unused", &printed("dead", &["--unused"]));
}

#[test]
fn diagnostics() {
    for name in ["misspelt", "mistyped"] {
        assert_snapshot(&format!("{name}.messages"), &printed(name, &[]));
    }
}
