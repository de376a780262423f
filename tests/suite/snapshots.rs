//! What the compiler prints for the small programs in snapshots/programs, so that a change is a diff to review.

use crate::programs::Program;
use crate::support::*;

fn printed(name: &str, options: &[&str]) -> String {
    let program = Program::read(format!("snapshots/programs/{name}.pas")).unwrap();
    program.compile(lathe(), options, &scratch().path().join("program")).unwrap().text()
}

fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, text);
    });
}

/// Keeps the paragraphs of a listing that are about the program's own routines, so that the runtime can change freely.
fn own_part(name: &str, listing: &str) -> String {
    let is_own = |paragraph: &&str| {
        let heading = paragraph.lines().next().unwrap_or_default().to_lowercase();
        heading.contains(&format!("{name}."))
    };
    let own: Vec<&str> = listing.split("\n\n").filter(is_own).collect();
    assert!(!own.is_empty(), "{listing}");
    own.join("\n\n")
}

const LISTED: [&str; 4] = ["loops", "branches", "records", "counted"];

#[test]
fn intermediate_code() {
    for name in LISTED {
        assert_snapshot(&format!("{name}.ir"), &own_part(name, &printed(name, &["--emit=ir"])));
    }
}

#[test]
fn machine_code() {
    for name in LISTED {
        assert_snapshot(&format!("{name}.asm"), &own_part(name, &printed(name, &["--emit=asm"])));
    }
}

#[test]
fn reports() {
    assert_snapshot("dead.report", &printed("dead", &["--dce-report"]));
    assert_snapshot("dead.unused", &printed("dead", &["--unused"]));
}

#[test]
fn diagnostics() {
    for name in ["misspelt", "mistyped"] {
        assert_snapshot(&format!("{name}.messages"), &printed(name, &[]));
    }
}
