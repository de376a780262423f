//! The reports on dead code, the folding of identical routines, and marking on random control flow.

use crate::support::MAIN;
use crate::workshop::{Workshop, source};
use serde_json::Value;
use std::collections::HashMap;

fn report(shop: &Workshop, arguments: &[&str]) -> Value {
    serde_json::from_str(&shop.lathe(&[arguments, &["--dce-report=json", "-o", "program"]].concat())).unwrap()
}

fn items(report: &Value) -> Vec<&Value> {
    let lists = report["units"].as_array().unwrap().iter().map(|unit| &unit["items"]).chain([&report["facts"]]);
    lists.flat_map(|list| list.as_array().unwrap()).collect()
}

#[test]
fn bytes_add_up_and_reports_change_nothing() {
    let (shop, program) = (Workshop::with(&[]), source("tests/cases/unused_data.pas"));
    for option in ["-O0", "-O2", "-g", "--no-dce"] {
        let report = report(&shop, &[&program, option]);
        let kept = items(&report).into_iter().filter(|item| item["fate"] == "kept").map(|item| &item["bytes"]);
        let parts = kept.chain(report["overhead"].as_object().unwrap().values());
        assert_eq!(parts.map(|bytes| bytes.as_u64().unwrap()).sum::<u64>(), shop.read("program").len() as u64);
        assert!(report["overhead"]["padding"].as_u64().unwrap() * 8 < report["keptBytes"].as_u64().unwrap());
        shop.lathe(&[&program, option, "-o", "plain"]);
        assert!(shop.read("plain") == shop.read("program"), "{option}");
    }
}

#[test]
fn each_kept_routine_of_the_compiler_has_a_chain() {
    let report = report(&Workshop::with(&[]), &[&source(MAIN), "-O1"]);
    let by_id: HashMap<_, _> = items(&report).into_iter().map(|item| (item["id"].as_u64(), item)).collect();
    let is_kept_routine =
        |item: &&&Value| item["fate"] == "kept" && item["kind"] == "routine" && item["name"] != "_start";
    assert!(by_id.values().filter(is_kept_routine).count() > 1000);
    for &routine in by_id.values().filter(is_kept_routine) {
        let mut step = routine;
        while let Some(&keeper) = by_id.get(&step["reason"]["source"].as_u64()) {
            assert_ne!(step["reason"]["position"], "", "{step}");
            step = keeper;
        }
        assert_eq!(step["name"], "StartProgram", "{routine}");
    }
}

const PLANTED: [(&str, &str); 2] = [
    (
        "main.pas",
        "program main; uses idle;\nvar Spare: Integer;\nprocedure Planted; begin Inc(Spare) end;\n\
        procedure Leaf; inline; begin WriteLn end;\nprocedure Detour; begin Leaf end;\nbegin Detour;\nLeaf end.",
    ),
    ("idle.pas", "unit idle; interface\nprocedure Rest; implementation procedure Rest; begin end; end."),
];

#[test]
fn unused_finds_what_was_planted() {
    let expected = "main.pas:2:5: warning: unused variable 'Spare'\nmain.pas:3:11: warning: unused routine 'Planted'\n\
        idle.pas:1:1: warning: unused unit 'idle'\nidle.pas:2:11: warning: unused routine 'Rest'\n";
    for level in ["-O0", "-O2"] {
        assert_eq!(Workshop::with(&PLANTED).lathe(&["main.pas", "--unused", level]), expected);
    }
}

#[test]
fn why_live_gives_the_shortest_chain() {
    let shop = Workshop::with(&PLANTED);
    let chain = shop.lathe(&["main.pas", "--why-live=leaf"]);
    assert!(chain.ends_with("main.pas:7:1: main.main keeps main.Leaf\n") && !chain.contains("Detour"), "{chain}");
    assert!(shop.lathe(&["main.pas", "--why-live=Planted"]).contains("is dead"));
    shop.assert_refused(&["main.pas", "--why-live=Nobody"], 2, "Nobody");
}

#[test]
fn names_stay_text_in_the_page() {
    let shop = Workshop::with(&[("a</script><b>.pas", "begin end.")]);
    let page = shop.lathe(&["a</script><b>.pas", "--dce-report=html"]);
    assert!(page.contains(r"a\u003c/script>\u003cb>.pas") && !page.contains("<b>"));
}

#[test]
fn twins_share_a_body_unless_their_address_is_taken() {
    let twin = |name| format!("procedure {name}(N: Integer); noinline; begin WriteLn(N * 3, ' times') end;\n");
    let body = "begin A(ParamCount); B(ParamCount); P := @C; Q := @D; Write(PtrUInt(P) - PtrUInt(Q)) end.";
    let program = format!("var P, Q: Pointer;\n{}{body}", ["A", "B", "C", "D"].map(twin).concat());
    let shop = Workshop::with(&[("main.pas", &program)]);
    for (level, folded) in [("-O0", false), ("-O1", true)] {
        let report = report(&shop, &["main.pas", level]);
        let is_folded = |name: &str| items(&report).iter().any(|item| item["name"] == name && item["fate"] == "folded");
        assert_eq!([is_folded("B"), is_folded("C"), is_folded("D")], [folded, false, false]);
        assert!(!shop.run("program").ends_with("\n0"));
    }
}

/// Each block prints its name, may call a routine, and then leaves in one of several ways.
struct Block {
    callee: Option<usize>,
    ending: String,
    successors: Vec<usize>,
    returns: bool,
}

const BLOCKS: usize = 6;

fn random_block(random: &mut impl FnMut(usize) -> usize, routines: usize) -> Block {
    let (first, second) = (random(BLOCKS), random(BLOCKS));
    let branch = |test| format!("if {test} then goto L{first} else goto L{second}");
    let (ending, successors) = match random(12) {
        0..=2 => ("Exit".into(), vec![]),
        3 => ("Halt".into(), vec![]),
        4 => (branch("1 < 2"), vec![first]),
        5 => (branch("1 > 2"), vec![second]),
        6 => (format!("goto L{first}"), vec![first]),
        _ => (branch("Random(2) = 0"), vec![first, second]),
    };
    Block { callee: (random(2) == 0).then(|| random(routines)), returns: ending == "Exit", ending, successors }
}

/// Repeats plain rounds until nothing can change. Gives the blocks that can run.
fn reference(routines: &[Vec<Block>]) -> Vec<[bool; BLOCKS]> {
    let mut reached = vec![[false; BLOCKS]; routines.len()];
    let mut returns = vec![false; routines.len()];
    reached[0][0] = true;
    for _ in 0..routines.len() * (BLOCKS + 1) {
        for (routine, blocks) in routines.iter().enumerate() {
            for (index, block) in blocks.iter().enumerate() {
                if !reached[routine][index] {
                    continue;
                }
                if let Some(callee) = block.callee {
                    reached[callee][0] = true;
                }
                if block.callee.is_none_or(|callee| returns[callee]) {
                    returns[routine] |= block.returns;
                    block.successors.iter().for_each(|&next| reached[routine][next] = true);
                }
            }
        }
    }
    reached
}

fn program_of(routines: &[Vec<Block>]) -> String {
    let labels = (0..BLOCKS).map(|index| format!("L{index}")).collect::<Vec<_>>().join(", ");
    let mut text: String = (0..routines.len()).map(|routine| format!("procedure R{routine}; forward;\n")).collect();
    for (routine, blocks) in routines.iter().enumerate() {
        text += &format!("procedure R{routine}; label {labels}; begin\n");
        for (index, block) in blocks.iter().enumerate() {
            let call = block.callee.map(|callee| format!("R{callee};")).unwrap_or_default();
            text += &format!("L{index}: Write('<{routine}.{index}>'); {call} {};\n", block.ending);
        }
        text += "end;\n";
    }
    text + "begin R0 end."
}

#[test]
fn marking_agrees_with_a_plain_reference_on_random_flow() {
    let mut state = 1_u64;
    let mut random = |limit: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % limit
    };
    for _ in 0..100 {
        let count = 1 + random(8);
        let routines: Vec<Vec<Block>> =
            (0..count).map(|_| (0..BLOCKS).map(|_| random_block(&mut random, count)).collect()).collect();
        let program = program_of(&routines);
        let shop = Workshop::with(&[("main.pas", &program)]);
        shop.lathe(&["main.pas", "-O0", "-w"]);
        let kept = |routine| std::array::from_fn(|index| shop.holds("main", &format!("<{routine}.{index}>")));
        assert_eq!((0..count).map(kept).collect::<Vec<_>>(), reference(&routines), "{program}");
    }
}
