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

/// Each half is compiled by either compiler, and linked by either, as an object or as a library.
#[test]
#[ignore = "needs gcc and qemu, for both CPUs"]
fn thread_local_data_and_sections_are_shared_with_gcc() {
    for cpu in ["x86_64", "aarch64"] {
        let shop = Workshop::with(&[]);
        let (part, main) = (input("local.c"), input("local_main.c"));
        let (target, root) = (format!("--target={cpu}"), format!("/usr/{cpu}-linux-gnu"));
        let build = |is_lathe: bool, arguments: &[&str]| match is_lathe {
            true => shop.lathe(&[&[target.as_str(), "-g"], arguments].concat()),
            false => shop.tool(format!("{cpu}-linux-gnu-gcc"), &[&["-O2"], arguments].concat()),
        };
        let check = |sum: u32| {
            let printed = match cpu == std::env::consts::ARCH {
                true => shop.run("program"),
                false => shop.tool(format!("qemu-{cpu}"), &["-L", &root, "-E", "LD_LIBRARY_PATH=.", "program"]),
            };
            assert_eq!(printed, format!("105 1.5 40 105 40\n0 1 8 7 40\n105 {sum}\n"));
            fs::remove_file(shop.path("program")).unwrap();
        };
        build(true, &[&part, &main, "-oprogram"]);
        check(21);
        for (compiles, links) in [(true, true), (true, false), (false, true)] {
            build(compiles, &["-c", &part, &main]);
            build(links, &["local.o", "local_main.o", "-oprogram"]);
            check(21);
            build(compiles, &["-c", "-fPIC", &part]);
            build(links, &["-shared", "local.o", "-oliblocal.so"]);
            assert!(!shop.tool("readelf", &["--dyn-syms", "liblocal.so"]).contains("unseen"));
            for links_program in [false, true] {
                build(links_program, &[&main, "-L.", "-llocal", "-oprogram"]);
                check(1);
            }
        }
    }
}

#[test]
#[ignore = "needs ar"]
fn a_library_exports_what_its_script_and_whole_archives_say() {
    let shop = Workshop::with(&[
        ("part.c", "int api_one, api_inner, other, old; __asm__(\".symver old, api_two@@V2\");"),
        ("empty.S", "#ifndef __ASSEMBLER__\nnop\n#endif\n.section .note.GNU-stack,\"\",%progbits\n"),
        ("code.S", "nop\n"),
        ("names", "V1 { global: api_*; /* other; */\n local: api_inner; *; };\n"),
        ("use.c", "extern int NAME; int rand(void); int main(void) { return NAME + rand(); }"),
        ("threads.c", "extern _Thread_local int api_one; int main(void) { return api_one; }"),
    ]);
    shop.lathe(&["-c", "-fPIC", "part.c", "empty.S"]);
    fs::copy(shop.path("empty.o"), shop.path("empty.lo")).unwrap();
    shop.tool("ar", &["rc", "parts.a", "part.o", "empty.o"]);
    let whole = "-Wl,--whole-archive,parts.a,--no-whole-archive";
    shop.lathe(&["-shared", "empty.lo", whole, "-Xlinker", "--version-script=names", "-olibparts.so"]);
    for name in ["-DNAME=api_one", "-DNAME=api_two"] {
        shop.lathe(&[name, "use.c", "libparts.so"]);
    }
    for name in ["-DNAME=api_inner", "-DNAME=other"] {
        shop.assert_refused(&[name, "use.c", "libparts.so"], 1, "undefined symbol");
    }
    shop.lathe(&["-shared", "-DNAME=api_one", "use.c", "parts.a", "-olibuse.so"]);
    assert!(shop.holds("libuse.so", "api_inner"));
    shop.lathe(&["-DNAME=api_one", "use.c", "parts.a", "-rdynamic", "-oexporter"]);
    assert!(shop.holds("exporter", "api_inner"));
    shop.assert_refused(&["-shared", "use.c", "-Wl,-z,defs"], 1, "undefined symbol 'NAME'");
    shop.assert_refused(&["threads.c", "libparts.so"], 1, "thread-local in one file, and not in another");
    shop.assert_refused(&["-c", "code.S"], 1, "not implemented: a file of assembly");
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
