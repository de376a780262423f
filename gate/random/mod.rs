//! Tests the compiler on random programs that have one meaning: each -O level must agree with the others and with fpc.
//!
//! Starting a compiler costs more than compiling one such program, so they are built in batches. A batch that fails is
//! halved until single programs are left.

mod expressions;
mod model;
mod statements;
mod units;

use crate::process;
use crate::programs::{LEVELS, Program};
use crate::targets::Target;
use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};

const BATCH: usize = 25;
/// The last comes when fpc folds a comparison that must hold, and then finds an overflow among constants.
const FPC_FAULTS: [&str; 3] = ["Fatal: Internal error", "undefined reference to `.L", "Error: Overflow in arithmetic"];

#[derive(PartialEq)]
enum Trouble {
    Failure,
    BeyondFpc,
}

#[derive(clap::Args)]
pub struct Options {
    /// How many programs to try
    #[arg(long, default_value_t = 1000, value_name = "N")]
    count: u32,
    /// The seed of the first program; the others follow it
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u32,
    /// Also compare with what fpc makes of them
    #[arg(long)]
    fpc: bool,
    /// Compare the host with this target instead, at -O0 and -O2; may be repeated
    #[arg(long, value_name = "CPU", value_parser = Target::named)]
    target: Vec<Target>,
    /// Where each program that fails is kept
    #[arg(long, default_value = "build/random", value_name = "DIR")]
    into: PathBuf,
    /// The compiler to test
    #[arg(long, default_value = "build/lathe", value_name = "FILE")]
    lathe: PathBuf,
}

fn write_programs(seeds: &[u64], folder: &Path, options: &Options) -> Result<Program> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join("support.pas"), include_str!("support.pas"))?;
    let (mut used, mut calls) = (String::new(), String::new());
    for seed in seeds {
        fs::write(folder.join(format!("seed{seed}.pas")), units::generate(*seed, !options.target.is_empty()))?;
        used += &format!(", Seed{seed}");
        calls += &format!("  Seed{seed}.Run;\n");
    }
    fs::write(folder.join("main.pas"), format!("program Main;\n\nuses Support{used};\n\nbegin\n{calls}end.\n"))?;
    Program::read(folder.join("main.pas"))
}

/// The first is the reference.
fn ways(options: &Options) -> Vec<(Target, &'static str)> {
    let levels = if options.target.is_empty() { &LEVELS[..] } else { &LEVELS[..1] };
    let native = levels.iter().copied().chain(options.fpc.then_some("fpc")).map(|level| (Target::host(), level));
    native.chain(options.target.iter().flat_map(|&target| [(target, "-O0"), (target, "-O2")])).collect()
}

/// Returns false if the levels agree, but fpc gave up through a fault of its own.
fn compare(seeds: &[u64], lathe: &Path, options: &Options) -> Result<bool> {
    let folder = tempfile::tempdir()?;
    let program = write_programs(seeds, folder.path(), options)?;
    let executable = program.path.with_extension("");
    let mut reference: Option<String> = None;
    for (target, level) in ways(options) {
        let way = format!("{level} for {}", target.name);
        let built = match level {
            "fpc" => process::run(process::tool("fpc").args(["-O-", "-l-", "-v0e"]).arg(&program.path))?,
            level => program.compile(lathe, &[level, "--verify", "-w", &target.option()], &executable)?,
        };
        if level == "fpc" && FPC_FAULTS.iter().any(|sign| built.text().contains(sign)) {
            return Ok(false);
        }
        built.succeeded().with_context(|| format!("{way} does not compile it"))?;
        let output =
            program.run_on(target, &executable)?.succeeded().with_context(|| format!("with {way} it fails"))?.text();
        let expected = reference.get_or_insert_with(|| output.clone());
        if *expected != output {
            let line = expected.lines().zip(output.lines()).position(|(one, other)| one != other);
            bail!("{way} differs from {} at line {} of the output", LEVELS[0], line.unwrap_or_default() + 1);
        }
    }
    Ok(true)
}

/// Returns the trouble with each program that has any. A failure that shows only when programs are linked
/// together is kept as that group.
fn search(seeds: &[u64], lathe: &Path, options: &Options) -> Result<Vec<Trouble>> {
    let result = compare(seeds, lathe, options);
    let mut troubles = Vec::new();
    if seeds.len() > 1 && !matches!(result, Ok(true)) {
        let (left, right) = seeds.split_at(seeds.len() / 2);
        troubles.extend(search(left, lathe, options)?);
        troubles.extend(search(right, lathe, options)?);
    }
    match result {
        Ok(false) if seeds.len() == 1 => troubles.push(Trouble::BeyondFpc),
        Err(fault) if !troubles.contains(&Trouble::Failure) => {
            let kept = write_programs(seeds, &options.into.join(seeds[0].to_string()), options)?;
            println!("{}: {fault:#}", kept.path.display());
            troubles.push(Trouble::Failure);
        }
        _ => {}
    }
    Ok(troubles)
}

pub fn run(options: &Options) -> Result<()> {
    let lathe = crate::find_compiler(&options.lathe)?;
    if options.fpc {
        process::run(process::tool("fpc").arg("-iV"))?;
    }
    let seeds: Vec<u64> = (u64::from(options.seed)..).take(options.count as usize).collect();
    let troubles: Vec<_> =
        seeds.par_chunks(BATCH).map(|batch| search(batch, &lathe, options)).collect::<Result<_>>()?;
    let count = |kind| troubles.iter().flatten().filter(|trouble| **trouble == kind).count();
    let (failures, beyond_fpc) = (count(Trouble::Failure), count(Trouble::BeyondFpc));
    ensure!(failures == 0, "{failures} of {} random programs failed", seeds.len());
    println!("{} random programs agree at each level", seeds.len());
    if options.fpc {
        println!("{} agree with fpc too; on {beyond_fpc} fpc stops with a fault of its own", seeds.len() - beyond_fpc);
    }
    Ok(())
}
