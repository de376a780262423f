//! Lathe in the place of cc, and C beside Pascal.

use crate::support::*;
use crate::workshop::{Workshop, source};
use std::fs;

const RECORDS_OUTPUT: &str = "3.0 10.0\n141 6 1006\n";

#[test]
fn pascal_and_c_make_one_program() {
    let shop = Workshop::with(&[]);
    let (pascal, c) = (source("tests/linking/records.pas"), source("tests/linking/records.c"));
    for level in ["-O0", "-O2"] {
        shop.lathe(&[&pascal, &c, level, "--verify", "-static", "-o", "program"]);
        assert_eq!(shop.run("program"), RECORDS_OUTPUT);
        assert!(!shop.holds("program", "UNUSED TEXT"));
    }
    let has_calls = |level| {
        let ir = shop.lathe(&[&pascal, &c, level, "--emit=ir", "-o", "program"]).to_lowercase();
        ["triple", "offset"].map(|name| ir.lines().any(|line| line.contains("call") && line.contains(name)))
    };
    assert_eq!((has_calls("-O0"), has_calls("-O2")), ([true; 2], [false; 2]));
}

#[test]
fn an_extension_may_be_in_capitals() {
    let shop = Workshop::with(&[("MAIN.C", "int main(void) { return 3; }")]);
    shop.assert_refused(&["--run", "MAIN.C"], 3, "");
}

#[test]
#[ignore = "needs gcc"]
fn pascal_passes_records_as_gcc_does() {
    let shop = Workshop::with(&[]);
    shop.tool("gcc", &["-c", "-O2", &source("tests/linking/records.c")]);
    shop.lathe(&[&source("tests/linking/records.pas"), "records.o", "-o", "program"]);
    assert_eq!(shop.run("program"), RECORDS_OUTPUT);
}

const MAKEFILE: &str = "\
CFLAGS = -std=c11 -O2 -g -Wall -Wextra -Wno-unused -Werror -fPIC -fno-strict-aliasing -MD -MP -I include -D SCALE=6
program: source/main.o libshared.so libstatic.a
\t$(CC) $(CFLAGS) -pthread -o $@ source/main.o -L . -lshared -lstatic -lm
libshared.so: shared.o
\t$(CC) -shared -o $@ $^
libstatic.a: static.o
\t$(AR) rcs $@ $^
-include source/main.d
";

#[test]
#[ignore = "needs make, ar and the C library's headers"]
fn make_builds_and_rebuilds() {
    let main =
        "#include <stdio.h>\n#include \"base.h\"\nextern _Thread_local int own; extern int shared; int twice(int);
        int main(void) { own++; printf(\"%d\\n\", twice(BASE) * SCALE + shared + own); }";
    let shop = Workshop::with(&[
        ("Makefile", MAKEFILE),
        ("include/base.h", "#define BASE 1\n"),
        ("source/main.c", main),
        ("shared.c", "int shared = 100; _Thread_local int own = 999;"),
        ("static.c", "int twice(int value) { return 2 * value; value++; }"),
    ]);
    let compiler = format!("CC={}", lathe().display());
    shop.tool("make", &[&compiler]);
    assert_eq!(shop.run("program"), "1112\n");
    fs::write(shop.path("include/base.h"), "#define BASE 2\n").unwrap();
    shop.tool("make", &[&compiler, "--what-if=include/base.h"]);
    assert_eq!(shop.run("program"), "1124\n");
}

#[test]
fn preprocessing_gives_text_that_means_the_same() {
    let text = "\u{feff}#include \"a b.h\"\r\n#include \"a b.h\"\r\nint main(void) { return 9 -NEGATED(\\\r\nN); }\r\n";
    let shop = Workshop::with(&[("main.c", text), ("a b.h", "#pragma once\n#define NEGATED(x) -x\nint once = 1;")]);
    let plain = shop.lathe(&["-E", "-P", "-DN=2", "main.c"]);
    assert_eq!(
        plain.split_whitespace().collect::<Vec<_>>().join(" "),
        "int once = 1; int main(void) { return 9 - - 2; }"
    );
    shop.lathe(&["-E", "-DN=2", "main.c", "-o", "main.i"]);
    shop.lathe(&["main.i", "-o", "program"]);
    assert_eq!(shop.attempt(shop.path("program"), &[]).status.code(), Some(11));
    assert_eq!(shop.lathe(&["-MM", "main.c"]), "main.o: main.c \\\n a\\ b.h\n");
    assert!(!shop.lathe(&["-E", "-include", "stddef.h", "main.c"]).contains("<runtime>"));
    shop.assert_refused(&["-DN=2", "-UN", "main.c"], 1, "'N' is not declared");
    shop.assert_refused(&["-E", "main.c", "-o", "a b.h"], 2, "would overwrite the input");
    for option in ["-fshort-enums", "-masm=intel", "-fexec-charset=latin1"] {
        shop.assert_refused(&[option, "main.c"], 2, "not implemented");
    }
}

#[test]
fn files_share_only_their_external_names() {
    let shop = Workshop::with(&[
        ("one.c", "static int own = 1; int other(void), shared; int main(void) { return own + other(); }"),
        ("two.c", "static int own = 20; extern int shared; int other(void) { return own + shared; }"),
        ("three.c", "int shared = 3;"),
    ]);
    let status = || shop.attempt(shop.path("one"), &[]).status.code();
    shop.lathe(&["one.c", "two.c"]);
    assert_eq!(status(), Some(21));
    shop.lathe(&["one.c", "two.c", "three.c", "-fcommon"]);
    assert_eq!(status(), Some(24));
    shop.assert_refused(&["one.c", "two.c", "three.c"], 1, "'shared' is defined in both");
    shop.assert_refused(&["one.c"], 1, "undefined symbol 'other'");
    shop.lathe(&["-c", "one.c", "two.c", "-fvisibility=hidden"]);
    shop.lathe(&["-nostdlib", "-r", "one.o", "two.o", "-o", "both.o"]);
    shop.lathe(&["both.o", "-o", "one"]);
    assert_eq!(status(), Some(21));
    assert!(shop.lathe(&["one.c", "two.c", "--why-live=other"]).contains("one.main keeps two.other"));
}

#[test]
fn a_header_finds_the_next_of_its_name_though_its_folder_is_given_twice() {
    let shop = Workshop::with(&[
        ("main.c", "#include <value.h>\n#pragma weak absent\nint absent(void); int main(void) { return VALUE; }"),
        ("first/value.h", "#include_next <value.h>\n"),
        ("second/value.h", "#define VALUE (absent ? absent() : 3)\n"),
    ]);
    shop.lathe(&["main.c", "-Ifirst", "-I./first", "-Wp,-Isecond,-MMD,rules"]);
    assert_eq!(shop.attempt(shop.path("main"), &[]).status.code(), Some(3));
    assert!(shop.holds("rules", "second/value.h"));
    assert_eq!(shop.lathe(&["--target=aarch64", "-dumpmachine"]), "aarch64-linux-gnu\n");
}

#[test]
fn long_chains_compile_and_deep_nesting_is_refused() {
    let chain = |link: &str| link.repeat(50_000);
    let cases: String = (0..50_000).map(|number| format!("case {number}: ")).collect();
    let long = format!(
        "int main(int n) {{ n = n{}; if (n{}) n = (n{}); {}
        switch (n) {{ {cases} case 50001: n = 7; }} return {}n; }}",
        chain(" + n"),
        chain(" && n"),
        chain(", n"),
        chain("if (!n) n++; else "),
        chain("!n ? 1 : ")
    );
    let deep = format!("int n = {}1{};", chain("("), chain(")"));
    let shop = Workshop::with(&[("long.c", &long), ("deep.c", &deep), ("loop.c", "#include __FILE__\n")]);
    shop.lathe(&["long.c", "-O0"]);
    assert_eq!(shop.attempt(shop.path("long"), &[]).status.code(), Some(7));
    shop.assert_refused(&["deep.c"], 1, "nests deeper than the limit of 1000");
    shop.assert_refused(&["loop.c"], 1, "nest deeper than the limit of 200");
}
