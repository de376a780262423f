//! Which methods and data are in an executable, told by the texts that only they use.

use crate::process;
use crate::programs::{LEVELS, Program};
use crate::support::*;
use anyhow::{Result, ensure};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::fs;

fn holds(executable: &[u8], text: &str) -> bool {
    executable.windows(text.len()).any(|bytes| bytes == text.as_bytes())
}

fn build_and_run(program: &Program, options: &[&str]) -> Result<Vec<u8>> {
    let folder = scratch();
    let executable = folder.path().join("program");
    program.compile(lathe(), options, &executable)?.succeeded()?;
    check_run(program, &executable, 0)?;
    Ok(fs::read(executable)?)
}

/// A text that starts with DEAD goes at every level, and one with GONE from -O1. One with KEPT stays, though unprinted.
#[test]
fn each_rule_keeps_and_drops() {
    let paths = fs::read_dir("tests/run/removal").unwrap().map(|entry| entry.unwrap().path());
    let outputs = paths.filter(|path| path.extension().is_some_and(|extension| extension == "out"));
    let programs: Vec<_> = outputs.map(|path| Program::read(path.with_extension("pas")).unwrap()).collect();
    check_each(&programs, |program| {
        ensure!(holds(&build_and_run(program, &["--no-dce"])?, "DEAD"), "--no-dce keeps no dead text");
        for level in LEVELS {
            let executable = build_and_run(program, &[level])?;
            ensure!(!holds(&executable, "DEAD"), "{level} keeps a dead text");
            ensure!(level == "-O0" || !holds(&executable, "GONE"), "{level} keeps an unread text");
            for text in program.text.split('\'').filter(|text| text.starts_with("KEPT")) {
                ensure!(holds(&executable, text), "{level} drops '{text}'");
            }
        }
        Ok(())
    });
}

#[test]
fn a_call_with_one_target_is_direct() {
    let indirect_calls = |level: &str| {
        let folder = scratch();
        let program = Program::read("tests/run/removal/one_target.pas").unwrap();
        let outcome = program.compile(lathe(), &[level, "--emit=ir"], &folder.path().join("program")).unwrap();
        let text = String::from_utf8(outcome.succeeded().unwrap().stdout).unwrap();
        let visit = text.split("routine @").find(|routine| routine.starts_with("one_target.Visit")).unwrap();
        visit.matches("call %").count()
    };
    assert_eq!(indirect_calls("-O0"), 2);
    assert_eq!(indirect_calls("-O1"), 0);
}

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }
}

/// What a body does to the one current instance.
#[derive(Clone, Copy)]
enum Action {
    Make(usize),
    MakeThroughReference(usize),
    Test(usize),
    /// Calls the slot, if the instance has it.
    Call(usize),
}

struct Method {
    class: usize,
    slot: usize,
    body: Vec<Action>,
}

/// Class 0 is the root. The first method of each slot introduces it.
struct Hierarchy {
    parents: Vec<usize>,
    methods: Vec<Method>,
    main: Vec<Action>,
}

const FUEL: usize = 200;

impl Hierarchy {
    fn random(random: &mut Random) -> Self {
        let (classes, slots) = (2 + random.below(12), 1 + random.below(8));
        let parents = (0..classes).map(|class| random.below(class.max(1))).collect();
        let mut this = Self { parents, methods: Vec::new(), main: Vec::new() };
        let body = |random: &mut Random, length: usize| -> Vec<Action> {
            let action = |_| match random.below(7) {
                0 => Action::Make(random.below(classes)),
                1 => Action::MakeThroughReference(random.below(classes)),
                2 => Action::Test(random.below(classes)),
                _ => Action::Call(random.below(slots)),
            };
            (0..length).map(action).collect()
        };
        for slot in 0..slots {
            let first = random.below(classes).min(random.below(classes));
            for class in first..classes {
                if class == first || (this.ancestry(class).contains(&first) && random.below(2) == 0) {
                    let length = random.below(3);
                    this.methods.push(Method { class, slot, body: body(random, length) });
                }
            }
        }
        this.main = body(random, 5);
        this
    }

    /// The class itself comes first.
    fn ancestry(&self, class: usize) -> Vec<usize> {
        std::iter::successors(Some(class), |&class| (class > 0).then(|| self.parents[class])).collect()
    }

    fn introducer(&self, slot: usize) -> usize {
        self.methods.iter().find(|method| method.slot == slot).unwrap().class
    }

    fn answer(&self, class: usize, slot: usize) -> Option<usize> {
        let own = |class: &usize| self.methods.iter().position(|method| method.class == *class && method.slot == slot);
        self.ancestry(class).iter().find_map(own)
    }

    fn statements(&self, body: &[Action]) -> String {
        let statement = |action: &Action| match *action {
            Action::Make(class) => format!("Item := C{class}.Create; "),
            Action::MakeThroughReference(class) => format!("Kind := C{class}; Item := Kind.Create; "),
            Action::Test(class) => format!("Write(Item is C{class}); "),
            Action::Call(slot) => {
                let class = self.introducer(slot);
                format!("if (Fuel > 0) and (Item is C{class}) then begin Dec(Fuel); C{class}(Item).S{slot} end; ")
            }
        };
        body.iter().map(statement).collect()
    }

    fn source(&self) -> String {
        let mut text = String::from("{$mode objfpc}\ntype\n");
        for (class, parent) in self.parents.iter().enumerate() {
            let parent = if class == 0 { "TObject".to_owned() } else { format!("C{parent}") };
            text += &format!("C{class} = class({parent})");
            for method in self.methods.iter().filter(|method| method.class == class) {
                let word = if self.introducer(method.slot) == class { "virtual" } else { "override" };
                text += &format!(" procedure S{}; {word};", method.slot);
            }
            text += " end;\n";
        }
        text += &format!("var Item: TObject; Kind: TClass; Fuel: Integer = {FUEL};\n");
        for (index, Method { class, slot, body }) in self.methods.iter().enumerate() {
            text += &format!("procedure C{class}.S{slot}; begin Write('<M{index}>'); {}end;\n", self.statements(body));
        }
        text + &format!("begin {}end.\n", self.statements(&self.main))
    }

    /// The rule, as plainly as it can be written: repeat until nothing is added.
    fn live_methods(&self) -> BTreeSet<usize> {
        let mut live = BTreeSet::new();
        loop {
            let (mut classes, mut slots) = (Vec::new(), Vec::new());
            for action in live.iter().flat_map(|&index: &usize| &self.methods[index].body).chain(&self.main) {
                match *action {
                    Action::Make(class) | Action::MakeThroughReference(class) => classes.push(class),
                    Action::Call(slot) => slots.push(slot),
                    Action::Test(_) => {}
                }
            }
            let known = live.len();
            for &class in &classes {
                live.extend(slots.iter().filter_map(|&slot| self.answer(class, slot)));
            }
            if live.len() == known {
                return live;
            }
        }
    }

    fn simulate(&self, body: &[Action], item: &mut Option<usize>, fuel: &mut usize, output: &mut String) {
        for action in body {
            match *action {
                Action::Make(class) | Action::MakeThroughReference(class) => *item = Some(class),
                Action::Test(class) => {
                    let is_one = item.is_some_and(|item| self.ancestry(item).contains(&class));
                    output.push_str(if is_one { "TRUE" } else { "FALSE" });
                }
                Action::Call(slot) => {
                    if let Some(index) = item.and_then(|item| self.answer(item, slot)).filter(|_| *fuel > 0) {
                        *fuel -= 1;
                        output.push_str(&format!("<M{index}>"));
                        self.simulate(&self.methods[index].body, item, fuel, output);
                    }
                }
            }
        }
    }
}

/// At -O0, exactly the live methods are kept. The optimizer may find more to be dead.
#[test]
fn random_hierarchies_agree_with_the_rule() {
    (0..150).into_par_iter().for_each(|seed| {
        let hierarchy = Hierarchy::random(&mut Random(seed));
        let (source, live) = (hierarchy.source(), hierarchy.live_methods());
        let (mut expected, mut fuel) = (String::new(), FUEL);
        hierarchy.simulate(&hierarchy.main, &mut None, &mut fuel, &mut expected);
        let folder = scratch();
        let (path, executable) = (folder.path().join("classes.pas"), folder.path().join("classes"));
        fs::write(&path, &source).unwrap();
        for level in ["-O0", "-O2"] {
            succeed(process::tool(lathe()).arg(level).arg(&path).arg("-o").arg(&executable)).unwrap();
            let bytes = fs::read(&executable).unwrap();
            let kept: BTreeSet<_> =
                (0..hierarchy.methods.len()).filter(|index| holds(&bytes, &format!("<M{index}>"))).collect();
            assert!(kept == live || (level != "-O0" && kept.is_subset(&live)), "{level} {kept:?} {live:?}\n{source}");
            let output = succeed(&mut process::tool(&executable)).unwrap().stdout;
            assert_eq!(String::from_utf8_lossy(&output), expected, "{level}\n{source}");
        }
    });
}
