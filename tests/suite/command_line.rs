//! Options, exit statuses, messages, and where the output goes.

use crate::support::lathe;
use crate::workshop::Workshop;
use serde_json::{Value, json};

const HELLO: (&str, &str) = ("hello.pas", "begin WriteLn('hello') end.");
const WARNS: (&str, &str) = ("warns.pas", "begin\n  Exit;\n  WriteLn\nend.");

#[test]
fn wrong_calls_exit_with_2() {
    let shop = Workshop::with(&[HELLO, ("notes.txt", ""), ("loop.cfg", "@loop.cfg")]);
    let calls: [(&[&str], &str); 11] = [
        (&[], "no input"),
        (&["absent.pas"], "cannot read 'absent.pas'"),
        (&["notes.txt"], "language"),
        (&["hello.pas", "--frobnicate"], "unknown option"),
        (&["hello.pas", "-o"], "needs a value"),
        (&["hello.pas", "--jobs=many"], "whole number"),
        (&["hello.pas", "--target=vax"], "no target 'vax'"),
        (&["hello.pas", "-Wno-such"], "unreachable_code"),
        (&["hello.pas", "-lnone"], "cannot find the library"),
        (&["hello.pas", "@loop.cfg"], "nest deeper"),
        (&["hello.pas", "-o", "absent/hello"], "cannot write"),
    ];
    for (arguments, text) in calls {
        shop.assert_refused(arguments, 2, text);
    }
}

#[test]
fn output_never_replaces_an_input() {
    let main = ("main.pas", "uses part; begin {$i body.inc} end.");
    let files = [main, ("part.pas", "unit part; interface implementation end."), ("body.inc", ";"), ("my.cfg", "-O1")];
    let shop = Workshop::with(&files);
    for (name, text) in files {
        shop.assert_refused(&["main.pas", "@my.cfg", "-o", &format!("./{name}")], 2, "would overwrite");
        assert_eq!(shop.read(name), text.as_bytes());
    }
}

#[test]
fn a_failure_leaves_the_old_output() {
    let shop = Workshop::with(&[("wrong.pas", "begin x end."), ("wrong", "old")]);
    shop.assert_refused(&["wrong.pas"], 1, "wrong.pas:1:7: error: ");
    assert_eq!(shop.read("wrong"), b"old");
}

#[test]
fn output_goes_where_fpc_puts_it() {
    let shop = Workshop::with(&[("source/hello.pp", HELLO.1), ("bin/.keep", "")]);
    let calls: [(&[&str], &str); 3] =
        [(&[], "source/hello"), (&["-FEbin"], "bin/hello"), (&["-FEbin", "-ohi"], "bin/hi")];
    for (options, output) in calls {
        assert_eq!(shop.lathe(&[options, &["source/hello", "-B", "-XX", "-vewn", "-l"]].concat()), "");
        assert_eq!(shop.run(output), "hello\n");
    }
}

#[test]
fn run_passes_arguments_and_status() {
    let shop = Workshop::with(&[("echo.pas", "begin Write(ParamStr(1), ParamStr(2)); Halt(9) end.")]);
    let outcome = shop.attempt(lathe(), &["--run", "echo.pas", "--", "-a", "b c"]);
    assert_eq!((outcome.status.code(), outcome.text().as_str()), (Some(9), "-ab c"));
    assert!(!shop.path("echo").exists());
}

#[test]
fn files_of_options_have_conditions() {
    let options = "\u{feff}# a comment\r\n#IFDEF FAST\r\n-dONE\r\n#ELSE\r\n-dTWO\r\n#ENDIF\r\n-S2h\r\n";
    let program = "begin Write({$ifdef ONE}1{$endif}{$ifdef TWO}2{$endif}, SizeOf(Integer), SizeOf(string)) end.";
    let shop = Workshop::with(&[("my.cfg", options), ("main.pas", program)]);
    assert_eq!(shop.lathe(&["--run", "-dFAST", "@my.cfg", "main.pas"]), "148");
    assert_eq!(shop.lathe(&["--run", "@my.cfg", "main.pas"]), "248");
}

#[test]
fn options_choose_wide_characters_and_first_units() {
    let shop = Workshop::with(&[("main.pas", "begin Write(SizeOf(Char)); GetMem(8) end.")]);
    assert_eq!(shop.lathe(&["--run", "-Mdelphiunicode", "-Facthreads,cwstring", "main.pas"]), "2");
    let traced = shop.attempt(lathe(), &["--run", "-gh", "main.pas"]);
    assert!(String::from_utf8_lossy(&traced.stderr).contains("1 unfreed memory blocks"));
}

#[test]
fn warnings_can_be_hidden_or_made_errors() {
    let shop = Workshop::with(&[WARNS]);
    shop.assert_refused(&["warns.pas", "-Wno-missing-result"], 0, "warns.pas:3:3: warning: unreachable code");
    for option in ["-w", "-Wno-unreachable-code"] {
        assert_eq!(shop.attempt(lathe(), &["warns.pas", option]).succeeded().unwrap().text(), "");
    }
    for option in ["-Werror", "-Sew", "-Werror=unreachable_code"] {
        shop.assert_refused(&["warns.pas", option], 1, "warns.pas:3:3: error: unreachable code");
    }
}

#[test]
fn messages_have_forms_for_tools() {
    let shop = Workshop::with(&[WARNS]);
    shop.assert_refused(&["warns.pas", "--messages=fpc"], 0, "warns.pas(3,3) Warning: unreachable code");
    let printed = shop.attempt(lathe(), &["warns.pas", "--messages=json"]).stderr;
    let text = "unreachable code [unreachable_code]";
    let expected = json!({"severity": "warning", "message": text, "file": "warns.pas", "line": 3, "column": 3});
    assert_eq!(serde_json::from_slice::<Value>(&printed).unwrap(), expected);
}

#[test]
fn the_result_trap_names_the_function_and_can_be_left_out() {
    let program = "function Sign: Integer; begin if ParamCount > 0 then Sign := 1 end; begin Write(Sign) end.";
    let shop = Workshop::with(&[("main.pas", program)]);
    shop.assert_refused(&["--run", "-w", "main.pas"], 240, "Sign");
    assert_eq!(shop.lathe(&["--run", "--no-result-trap", "main.pas"]), "0");
}

#[test]
#[ignore = "needs gdb"]
fn gdb_shows_a_backtrace_and_jumps_to_a_kept_label() {
    let program = "procedure Work(N: Integer); label Rescue;\nbegin\n  WriteLn;\n  Exit;\n\
        Rescue: WriteLn('rescued ', N)\nend;\nbegin Work(5) end.";
    let shop = Workshop::with(&[("main.pas", program)]);
    shop.lathe(&["main.pas", "-g"]);
    assert!(!shop.holds("main", "rescued"));
    shop.lathe(&["main.pas", "--keep-labels"]);
    let commands = ["break main.pas:3", "run", "backtrace", "jump Rescue"].map(|command| format!("--ex={command}"));
    let session =
        shop.tool("gdb", &[&["--nx", "--batch", "main"], &commands.each_ref().map(String::as_str)[..]].concat());
    assert!(session.contains("main.pas:7") && session.contains("rescued 5"), "{session}");
}

/// A limit on the size of files kills the writer half way, or fails its write as a full disk does.
#[test]
fn an_interrupted_write_leaves_the_old_output_whole() {
    let shop = Workshop::with(&[HELLO, ("hello", "old")]);
    for (prelude, status) in [("trap '' XFSZ;", Some(2)), ("", None)] {
        let script = format!("{prelude} ulimit -f 1; exec \"$0\" hello.pas");
        let outcome = shop.attempt("sh", &["-c", &script, lathe().to_str().unwrap()]);
        assert_eq!(outcome.status.code(), status, "{}", outcome.text());
        assert_eq!(shop.read("hello"), b"old");
    }
}

#[test]
fn a_unit_is_found_within_a_scope_name() {
    let shop = Workshop::with(&[
        ("my.thing.pas", "unit My.Thing; interface const Size = 7; implementation end."),
        ("main.pas", "uses Thing; begin Write(Size, Thing.Size, My.Thing.Size) end."),
    ]);
    assert_eq!(shop.lathe(&["--run", "-FNOther", "-FNMy", "-Fccp1252", "main.pas"]), "777");
    shop.assert_refused(&["-FNOther", "main.pas"], 1, "cannot find the unit 'Thing'");
}
