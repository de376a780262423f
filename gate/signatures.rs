//! Checks the calling convention: Lathe's code and gcc's call each other through random signatures.
//!
//! One file holds, for each signature, a callee that checks its arguments and a caller that checks the result. Both
//! compilers build it, gcc as a shared library, and each side's caller is given the other's callee.

use crate::dice::Dice;
use crate::process;
use crate::targets::Target;
use anyhow::{Context, Result};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

const BATCH: u32 = 100;
const PROMOTED: [&str; 5] = ["int", "unsigned", "long long", "double", "char *"];
const NARROW: [&str; 4] = ["signed char", "unsigned short", "float", "float"];

#[derive(clap::Args)]
pub struct Options {
    /// How many signatures to try
    #[arg(long, default_value_t = 2000, value_name = "N")]
    count: u32,
    /// The seed of the first signature; the others follow it
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u32,
    /// Compare on this CPU, with its cross gcc and qemu
    #[arg(long, default_value = std::env::consts::ARCH, value_parser = Target::named, value_name = "CPU")]
    target: Target,
    /// The compiler to test
    #[arg(long, default_value = "build/lathe", value_name = "FILE")]
    lathe: PathBuf,
}

/// A type's name, and the path and type of each scalar that a value of it holds.
struct Type {
    name: String,
    leaves: Vec<(String, &'static str)>,
}

struct Writer {
    dice: Dice,
    text: String,
    records: usize,
}

impl Writer {
    fn scalar(&self, may_be_narrow: bool) -> &'static str {
        if self.dice.one_in(20) {
            "long double"
        } else if may_be_narrow && self.dice.one_in(2) {
            self.dice.pick(&NARROW)
        } else {
            self.dice.pick(&PROMOTED)
        }
    }

    /// Records of one kind of float are special in most conventions, so they are made often.
    fn record(&mut self, only: Option<&'static str>, depth: usize) -> Type {
        let is_union = self.dice.one_in(8);
        let (mut members, mut leaves) = (String::new(), Vec::new());
        for index in 0..self.dice.between(1, 4 - depth) {
            let scalar = only.unwrap_or_else(|| self.scalar(true));
            let own = match self.dice.below(9) {
                0 if depth < 2 => {
                    let inner = self.record(only, depth + 1);
                    members += &format!("{} m{index}; ", inner.name);
                    inner.leaves
                }
                1 => {
                    let length = self.dice.between(1, 5);
                    members += &format!("{scalar} m{index}[{length}]; ");
                    (0..length).map(|element| (format!("[{element}]"), scalar)).collect()
                }
                2 if only.is_none() => {
                    members += &format!("int m{index} : {}; ", self.dice.between(8, 32));
                    vec![(String::new(), "signed char")]
                }
                _ => {
                    members += &format!("{scalar} m{index}; ");
                    vec![(String::new(), scalar)]
                }
            };
            if index == 0 || !is_union {
                leaves.extend(own.into_iter().map(|(path, scalar)| (format!(".m{index}{path}"), scalar)));
            }
        }
        self.records += 1;
        let name = format!("{} r{}", if is_union { "union" } else { "struct" }, self.records);
        let packing = if self.dice.one_in(16) { " __attribute__((packed))" } else { "" };
        writeln!(self.text, "{name} {{ {members}}}{packing};").unwrap();
        Type { name, leaves }
    }

    fn any_type(&mut self, may_be_narrow: bool) -> Type {
        if self.dice.one_in(2) {
            return self.record(self.dice.pick(&[None, None, None, Some("float"), Some("double")]), 0);
        }
        let scalar = self.scalar(may_be_narrow);
        Type { name: scalar.into(), leaves: vec![(String::new(), scalar)] }
    }

    /// The statements that give a variable random values, and those that check it for them.
    fn values(&self, variable: &str, of: &Type) -> (String, String) {
        let (mut setting, mut checking) = (format!("  {} {variable};", of.name), String::new());
        for (path, scalar) in &of.leaves {
            let value = format!("({scalar}){}LL", self.dice.bits() as i64 >> 1);
            setting += &format!(" {variable}{path} = {value};");
            checking += &format!(" wrong |= {variable}{path} != {value};");
        }
        (setting + "\n", format!(" {checking}\n"))
    }

    fn signature(&mut self, seed: u32) {
        self.dice = Dice::new(seed.into());
        let count = self.dice.between(1, 16);
        let named = if self.dice.one_in(4) { self.dice.between(1, count) } else { count + 1 };
        let types: Vec<Type> = (0..count).map(|index| self.any_type(index + 1 < named)).collect();
        let result = self.any_type(true);
        let (mut parameters, mut caller, mut callee) = (Vec::new(), String::new(), String::new());
        for (index, of) in types.iter().enumerate() {
            let (setting, checking) = self.values(&format!("a{index}"), of);
            if index < named {
                parameters.push(format!("{} a{index}", of.name));
            } else {
                callee += &format!("  {0} a{index} = va_arg(list, {0});\n", of.name);
            }
            if index + 1 == named {
                parameters.push("...".into());
                callee += &format!("  va_list list; va_start(list, a{index});\n");
            }
            caller += &setting;
            callee += &checking;
        }
        let arguments = (0..count).map(|index| format!("a{index}")).collect::<Vec<_>>().join(", ");
        let ((setting, checking), name, parameters) = (self.values("r", &result), result.name, parameters.join(", "));
        self.text += &format!(
            "{name} OWN(callee{seed})({parameters}) {{\n{callee}{setting}  return r;\n}}\n\
             {name} OTHER(callee{seed})({parameters});\n\
             static void caller{seed}(void) {{\n{caller}  {name} r = OTHER(callee{seed})({arguments});\n{checking}}}\n"
        );
    }
}

fn source(seeds: std::ops::Range<u32>) -> String {
    let heading = "#include <stdarg.h>\n#include <stdio.h>\nextern int wrong;\n";
    let mut writer = Writer { dice: Dice::new(0), text: heading.into(), records: 0 };
    let mut calls = String::new();
    for seed in seeds {
        writer.signature(seed);
        calls += &format!("  caller{seed}(); if (wrong) return printf(\"%s: signature {seed}\\n\", __func__), 1;\n");
    }
    format!(
        "#ifdef __LATHE__\n#define OWN(name) lathe_##name\n#define OTHER(name) gcc_##name\n\
         int lathe_calls(void), gcc_calls(void), wrong;\nint main(void) {{ return lathe_calls() || gcc_calls(); }}\n\
         #else\n#define OWN(name) gcc_##name\n#define OTHER(name) lathe_##name\n#endif\n\
         {}int OWN(calls)(void) {{\n{calls}  return 0;\n}}\n",
        writer.text
    )
}

fn check(text: &str, lathe: &Path, target: Target) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [source, library, executable] = ["calls.c", "libcalls.so", "program"].map(|name| folder.path().join(name));
    fs::write(&source, text)?;
    process::run(target.gcc()?.args(["-w", "-shared", "-fPIC"]).arg(&source).arg("-o").arg(&library))?.succeeded()?;
    for level in ["-O0", "-O2"] {
        let mut command = process::clean(lathe);
        command.args([level, "--verify"]).args(target.c_options()).args([&source, &library]);
        process::run(command.arg("-o").arg(&executable))?.succeeded().context(level)?;
        process::run(&mut target.hosted_command(&executable))?.succeeded().context(level)?;
    }
    Ok(())
}

pub fn run(options: &Options) -> Result<()> {
    let lathe = crate::find_compiler(&options.lathe)?;
    let limit = options.seed + options.count;
    for first in (options.seed..limit).step_by(BATCH as usize) {
        let text = source(first..limit.min(first + BATCH));
        if let Err(error) = check(&text, &lathe, options.target) {
            fs::create_dir_all("build")?;
            fs::write("build/signatures.c", text)?;
            return Err(error.context("build/signatures.c fails"));
        }
    }
    println!("{} signatures work in both directions", options.count);
    Ok(())
}
