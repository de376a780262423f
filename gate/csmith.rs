//! Compares Lathe with gcc on Csmith's random C programs, each of which prints a checksum of its variables.

use crate::process;
use crate::targets::Target;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};

const HEADERS: &str = "-I/usr/include/csmith";
/// Csmith does not promise that a program ends. Those that do take milliseconds.
const PATIENCE_SECONDS: u32 = 1;

#[derive(clap::Args)]
pub struct Options {
    /// How many programs to try
    #[arg(long, default_value_t = 3000, value_name = "N")]
    count: u32,
    /// The seed of the first program; the others follow it
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u32,
    /// Compare on this CPU, with its cross gcc and qemu
    #[arg(long, default_value = std::env::consts::ARCH, value_parser = Target::named, value_name = "CPU")]
    target: Target,
    /// The compiler to test
    #[arg(long, default_value = "build/lathe", value_name = "FILE")]
    lathe: PathBuf,
}

/// Returns false for a program that does not end.
fn compare(seed: u32, lathe: &Path, target: Target) -> Result<bool> {
    let folder = tempfile::tempdir()?;
    let (source, executable) = (folder.path().join("random.c"), folder.path().join("program"));
    let mut csmith = process::tool("csmith");
    csmith.args(["--seed", &seed.to_string(), "--output"]).arg(&source).current_dir(folder.path());
    process::run(&mut csmith)?.succeeded()?;
    process::run(target.gcc()?.args(["-w", HEADERS]).arg(&source).arg("-o").arg(&executable))?.succeeded()?;
    let expected = process::run_within(&mut target.hosted_command(&executable), PATIENCE_SECONDS)?;
    if !expected.status.success() {
        return Ok(false);
    }
    let check = |level| {
        let mut command = process::clean(lathe);
        command.args([level, "-w", "--verify", HEADERS]).args(target.c_options());
        process::run(command.arg(&source).arg("-o").arg(&executable))?.succeeded()?;
        let outcome = process::run(&mut target.hosted_command(&executable))?.succeeded()?;
        ensure!(outcome.stdout == expected.stdout, "the checksum differs");
        Ok(())
    };
    let verdict = ["-O0", "-O2"].into_iter().try_for_each(|level| check(level).context(level));
    if verdict.is_err() {
        fs::create_dir_all("build/csmith")?;
        fs::copy(&source, format!("build/csmith/{seed}.c"))?;
    }
    verdict.map(|()| true)
}

pub fn run(options: &Options) -> Result<()> {
    let lathe = crate::find_compiler(&options.lathe)?;
    let attempt = |seed| {
        compare(seed, &lathe, options.target).inspect_err(|error| eprintln!("build/csmith/{seed}.c: {error:#}")).ok()
    };
    let verdicts: Vec<_> = (options.seed..options.seed + options.count).into_par_iter().map(attempt).collect();
    let count = |wanted| verdicts.iter().filter(|verdict| **verdict == wanted).count();
    ensure!(count(None) == 0, "{} of {} programs failed", count(None), options.count);
    println!("{} programs agree with gcc; {} more do not end", count(Some(true)), count(Some(false)));
    Ok(())
}
