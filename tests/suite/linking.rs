//! Shared libraries, objects and archives, in both directions between Lathe and gcc.

use crate::workshop::{Workshop, source};
use std::fs;

fn input(name: &str) -> String {
    source(&format!("tests/linking/{name}"))
}

fn assert_prints(shop: &Workshop, expected: &str) {
    assert_eq!(shop.run("program"), fs::read_to_string(input(expected)).unwrap());
    fs::remove_file(shop.path("program")).unwrap();
}

fn at_each_level(test: impl Fn(&Workshop, &str)) {
    for level in ["-O0", "-O2"] {
        test(&Workshop::with(&[]), level);
    }
}

#[test]
fn programs_call_the_c_library() {
    at_each_level(|shop, level| {
        for name in ["imports", "threads"] {
            shop.lathe(&[level, "--verify", &input(&format!("{name}.pas")), "-oprogram"]);
            assert!(!shop.holds("program", "lathe_no_such_library"));
            assert_prints(shop, &format!("{name}.out"));
        }
    });
}

#[test]
fn a_library_is_loaded_at_run_time_and_keeps_only_its_exports() {
    at_each_level(|shop, level| {
        shop.lathe(&[level, "--verify", &input("counter.pas"), "-FE."]);
        assert!(!shop.holds("libcounter.so", "DEAD"));
        shop.lathe(&[level, &input("loads.pas"), "-oprogram"]);
        assert_prints(shop, "loads.out");
    });
}

#[test]
fn only_live_imports_count() {
    let program = |name, test| format!("procedure P; cdecl; external 'c' name '{name}';\nbegin if {test} then P end.");
    let (dead, live, wrong) = (program("abort", "False"), program("abort", "True"), program("abhor", "True"));
    let shop = Workshop::with(&[("dead.pas", &dead), ("live.pas", &live), ("wrong.pas", &wrong)]);
    shop.lathe(&["dead.pas", "-static"]);
    shop.lathe(&["live.pas"]);
    assert!(!shop.holds("dead", "libc.so") && shop.holds("live", "libc.so"));
    shop.assert_refused(&["wrong.pas"], 1, "wrong.pas:2:20: error: undefined symbol 'abhor'");
}

#[test]
fn a_damaged_object_is_refused_and_never_crashes_the_compiler() {
    let unit = "unit part; interface implementation function Main: LongInt; cdecl; public name 'main';\n\
        begin Main := 0 end; end.";
    let shop = Workshop::with(&[("part.pas", unit)]);
    shop.lathe(&["-c", "part.pas"]);
    shop.lathe(&["part.o", "-oprogram"]);
    shop.run("program");
    let object = shop.read("part.o");
    fs::write(shop.path("cut.o"), &object[..object.len() / 2]).unwrap();
    shop.assert_refused(&["cut.o"], 1, "cannot link 'cut.o'");
    for place in (0..object.len()).step_by(object.len() / 150) {
        let mut damaged = object.clone();
        damaged[place] ^= 0x81;
        fs::write(shop.path("damaged.o"), damaged).unwrap();
        let outcome = shop.attempt(crate::support::lathe(), &["damaged.o"]);
        assert!(matches!(outcome.status.code(), Some(0 | 1)), "byte {place}: {}", outcome.text());
    }
}

#[test]
fn a_library_can_replace_a_function_of_the_c_library() {
    let library = "library own; function Fixed: LongInt; cdecl; begin Fixed := -7 end; exports Fixed name 'rand'; end.";
    let program = "function getpid: LongInt; cdecl; external; function rand: LongInt; cdecl; external;\n\
        begin getpid; Write(rand) end.";
    let shop = Workshop::with(&[("own.pas", library), ("main.pas", program)]);
    shop.lathe(&["own.pas"]);
    shop.lathe(&["main.pas", "-L.", "-lown"]);
    assert_eq!(shop.run("main"), "-7");
}

#[test]
#[ignore = "needs gcc"]
fn gcc_links_what_lathe_writes() {
    at_each_level(|shop, level| {
        let (host, counter) = (input("host.c"), input("counter.pas"));
        shop.lathe(&[level, "-g", &counter, "-FE."]);
        shop.tool("gcc", &[&host, "-L.", "-lcounter", "-oprogram"]);
        assert_prints(shop, "host.out");
        shop.lathe(&[level, "-g", "-c", &counter, "-FE."]);
        shop.tool("gcc", &[&host, "counter.o", "-Wl,--fatal-warnings", "-oprogram"]);
        assert!(shop.tool("readelf", &["--debug-dump=decodedline", "program"]).contains("counter.pas"));
        assert_prints(shop, "host.out");
        shop.lathe(&[level, "-c", "-fPIC", &counter, "-FE."]);
        shop.tool("gcc", &["-shared", "counter.o", "-Wl,-z,text", "-olibcounter.so"]);
        shop.tool("gcc", &[&host, "-L.", "-lcounter", "-oprogram"]);
        assert_prints(shop, "host.out");
        shop.lathe(&[level, "-c", &input("imports.pas"), "-FE."]);
        shop.tool("gcc", &["imports.o", "-lm", "-oprogram"]);
        assert_prints(shop, "imports.out");
    });
}

#[test]
#[ignore = "needs gcc"]
fn lathe_links_what_gcc_writes() {
    at_each_level(|shop, level| {
        let (helper, objects) = (input("helper.c"), input("objects.pas"));
        let link = |options: &[&str]| {
            shop.lathe(&[options, &[level, &objects, "-L.", "-oprogram"]].concat());
            let segments = shop.tool("readelf", &["-lW", "program"]);
            assert!(segments.contains("GNU_STACK") && !segments.contains("RWE"), "{segments}");
            assert!(!shop.holds("program", "lathe_case_missing"));
            assert_prints(shop, "objects.out");
        };
        shop.tool("gcc", &[level, "-c", "-ffunction-sections", "-DWITH_DEAD_CODE", &helper]);
        link(&["-dOBJECT"]);
        shop.tool("gcc", &[level, "-c", "-fPIC", &helper]);
        shop.tool("ar", &["rc", "libhelper.a", "helper.o"]);
        link(&["-g"]);
        shop.lathe(&["-shared", "helper.o", "-olibhelper.so"]);
        link(&[]);
        shop.tool("gcc", &["-shared", "helper.o", "-olibhelper.so"]);
        link(&[]);
        fs::copy(shop.path("helper.o"), shop.path("again.o")).unwrap();
        shop.assert_refused(&["helper.o", "again.o"], 1, "is defined in both helper.o and again.o");
    });
}
