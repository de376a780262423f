//! What `-g` writes, as gdb and an unwinder see it.

use crate::workshop::{Workshop, source};
use std::fs;

fn input(name: &str) -> String {
    source(&format!("tests/debugging/{name}"))
}

fn built(name: &str, level: &str) -> Workshop {
    let shop = Workshop::with(&[]);
    shop.lathe(&[level, "-g", "--verify", &input(name), "-oprogram"]);
    shop
}

/// The command to stop at the line that ends in a comment.
fn break_at(name: &str, comment: &str) -> String {
    let text = fs::read_to_string(input(name)).unwrap();
    let index = text.lines().position(|line| line.ends_with(&format!("// {comment}"))).unwrap();
    format!("break {name}:{}", index + 1)
}

/// Gives gdb each command. Its answer must hold the parts of the expected text, between `...`, in their order.
fn assert_session(shop: &Workshop, steps: &[(&str, &str)]) {
    let commands: Vec<_> = steps.iter().flat_map(|(command, _)| ["--ex=echo @@@", "--ex", command]).collect();
    let session = shop.tool("gdb", &[&["--nx", "--batch", "program"], &commands[..]].concat());
    assert_eq!(session.matches("@@@").count(), steps.len(), "{session}");
    for ((command, expected), mut answer) in steps.iter().zip(session.split("@@@").skip(1)) {
        for part in expected.split("...") {
            answer = answer.split_once(part).unwrap_or_else(|| panic!("`{command}` lacks `{part}`:\n{session}")).1;
        }
    }
}

#[test]
fn only_what_is_kept_is_described() {
    let shop = built("values.pas", "-O0");
    assert!(shop.holds("program", "TColours") && shop.holds("program", "Factor"));
    assert!(!shop.holds("program", "Never"));
}

#[test]
fn the_description_is_the_same_on_any_number_of_threads() {
    let shop = Workshop::with(&[]);
    for jobs in ["1", "4"] {
        shop.lathe(&["-O2", "-g", &format!("--jobs={jobs}"), &input("values.pas"), "-o", jobs]);
    }
    assert!(shop.read("1") == shop.read("4"));
}

#[test]
fn describing_changes_no_instruction() {
    let shop = Workshop::with(&[]);
    for level in ["-O0", "-O2"] {
        let options = [level, "--emit=asm", &input("values.pas"), "-o", "program"];
        let listing = |more: &[&str]| shop.lathe(&[more, &options].concat());
        assert_eq!(listing(&[]), listing(&["-g"]));
        assert_ne!(listing(&[]), listing(&["-gl"]));
    }
}

#[test]
fn an_unhandled_exception_shows_its_lines() {
    let unit = "unit part; {$mode objfpc} interface procedure Fail; implementation uses SysUtils;\n\
        procedure Fail; begin\nStrToInt('x') end; end.";
    let shop = Workshop::with(&[("part.pas", unit), ("main.pas", "uses part; begin\nFail;\nWriteLn end.")]);
    shop.lathe(&["-O0", "-g", "main.pas"]);
    let text = shop.attempt(shop.path("main"), &[]).text();
    assert!(text.contains("part.Fail,  line 3 of part.pas") && text.contains("line 2 of main.pas"), "{text}");
}

#[test]
#[ignore = "needs gdb"]
fn gdb_prints_pascal_values() {
    assert_session(
        &built("values.pas", "-O0"),
        &[
            (&break_at("values.pas", "filled"), "Breakpoint 1"),
            ("run", "Show (Level=21, Title=...'title', Sum=-5"),
            ("info locals", "Ratio = 1.5\nLong = 2.25\nPrice = 37500\nFlag = true\nLetter = 113 'q'\nColour = Green"),
            ("print Colours", "[Red, Blue]"),
            ("print Digits", "['0'..'9', 'x']"),
            ("print Short", "= 'brief'"),
            ("print Wide", "'wide'"),
            ("print Numbers", "= {10, 20, 30}"),
            ("print Empty", "= {}"),
            ("print Words", "'one', ...'two'}"),
            ("print Table[1][1]", "= 3"),
            ("print Items", "= {4, 5}"),
            ("print Point", "{X = 3, Y = -4, Tag = ...'here'"),
            ("print Point.Marks", "{7, 8}"),
            ("print Bits", "{Low = 5, High = 17}"),
            ("print First.Next^.Item", "= 2"),
            ("print Grid[2][Green]", "= 5"),
            ("print Circle^", "<TShape> = {Name = ...'disc'}, Radius = 0.5}"),
        ],
    );
}

#[test]
#[ignore = "needs gdb"]
fn gdb_steps_through_pascal() {
    assert_session(
        &built("values.pas", "-O0"),
        &[
            (&break_at("values.pas", "filled"), "Breakpoint 1"),
            ("run", "// filled"),
            ("step", "Level := Twice(Level)"),
            ("step", "Twice (N=21)...Result := 2 * N"),
            ("finish", "Value returned is $1 = 42"),
            ("next", "Inner(1)"),
            ("step", "Inner (Depth=1)"),
            ("info locals", "Level = 42\nSum = -5\nItems = {4, 5}"),
            ("backtrace", "#0  Inner (Depth=1)...#1 ...Show (Level=42...#2 ...main ()"),
            ("break TCounter.Add", "Breakpoint 2"),
            ("break TCircle.Scaled", "Breakpoint 3"),
            ("continue", "Amount=3"),
            ("print Self", "{Count = 0}"),
            ("continue", "Factor=5"),
            ("print Radius", "= 0.5"),
        ],
    );
}

#[test]
#[ignore = "needs gdb"]
fn gdb_prints_c_values_and_steps() {
    assert_session(
        &built("shapes.c", "-O0"),
        &[
            (&break_at("shapes.c", "inner"), "Breakpoint 1"),
            ("run", "show (where=...count=3)"),
            ("info locals", "shadow = 2\ncalls = 41\nratio = 1.5\nwide = 2.25\ncolour = GREEN\nword = \"brief\""),
            ("print action", "<twice>"),
            ("print aligned", "= 9"),
            ("print squares", "= {0, 1, 4}"),
            ("print where", "{x = 21, y = -4}"),
            ("whatis where", "= point"),
            ("print *list", "\"first\"...low = 5, high = 17, {whole = 258"),
            ("print list->next->name", "\"last\""),
            ("print grid", "{{1, 2, 3}, {4, 5, 6}}"),
            ("next", "twice(where.x)"),
            ("print shadow", "= 1"),
            ("step", "twice (n=21)"),
            ("backtrace", "#1 ...show (...#2 ...main (argc=1"),
            ("finish", "Value returned is ... = 42"),
        ],
    );
}

#[test]
#[ignore = "needs gdb"]
fn gdb_shows_inlined_calls() {
    assert_session(
        &built("values.pas", "-O2"),
        &[
            ("break Inner", "Breakpoint 1"),
            ("run", "// inner"),
            ("info frame", "inlined into frame 1"),
            ("up", "Show (...Inner(1)"),
            ("up", "main ()...Show(21"),
        ],
    );
}

#[test]
#[ignore = "needs gcc and gdb"]
fn other_tools_unwind_through_objects_and_libraries() {
    for level in ["-O0", "-O2"] {
        for (options, made) in [(&[level][..], "./libthrough.so"), (&[level, "-c"][..], "through.o")] {
            let shop = Workshop::with(&[]);
            let build = |debugging: &[&str]| {
                shop.lathe(&[options, debugging, &[&input("through.pas"), "-FE."]].concat());
                shop.tool("gcc", &[&input("host.c"), made, "-Wl,--fatal-warnings", "-oprogram"]);
            };
            build(&[]);
            assert_eq!(shop.run("program"), "unwound\n");
            build(&["-g"]);
            let frames = "Descend (...through.pas:10...through.pas:12...main ()";
            assert_session(&shop, &[("break look", "Breakpoint 1"), ("run", "look"), ("backtrace", frames)]);
        }
    }
}
