//! Gives the compiler damaged copies of good inputs. Each must get a result or an error, and soon.
//!
//! A seed decides the sample, the damage and the options, so it gives the same input for as long as the samples stay.

mod mutations;

use crate::dice::Dice;
use crate::process::{self, Outcome};
use crate::programs::{LEVELS, Program};
use crate::targets::{TARGETS, Target};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const SOURCES: [&str; 2] = ["pas", "c"];
const BINARIES: [&str; 3] = ["o", "a", "so"];
const SECONDS: u32 = 20;

#[derive(clap::Args)]
pub struct Options {
    /// The samples: Pascal, C, objects and libraries, or folders of them
    #[arg(default_value = "tests")]
    paths: Vec<PathBuf>,
    /// How many inputs to try
    #[arg(long, default_value_t = 10000, value_name = "N")]
    count: u32,
    /// The seed of the first input; the others follow it
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u32,
    /// Where each input that fails is kept
    #[arg(long, default_value = "build/fuzz", value_name = "DIR")]
    into: PathBuf,
    /// The compiler to test
    #[arg(long, default_value = "build/lathe", value_name = "FILE")]
    lathe: PathBuf,
}

struct Sample {
    name: OsString,
    bytes: Vec<u8>,
    is_source: bool,
    /// What it needs to compile in another folder.
    flags: Vec<String>,
}

#[derive(PartialEq)]
enum Verdict {
    Compiled,
    Refused,
    Fault,
}

fn read_sample(path: &Path, is_source: bool) -> Result<Sample> {
    let folder = path.parent().context("a sample lies in no folder")?.join(".");
    let mut flags = vec!["-w".to_owned()];
    if is_source {
        flags.extend(Program::read(path)?.flags().map(str::to_owned));
        flags.extend(["-Fu", "-I"].map(|option| format!("{option}{}", folder.display())));
    }
    Ok(Sample { name: path.file_name().unwrap_or_default().to_owned(), bytes: fs::read(path)?, is_source, flags })
}

fn find_samples(paths: &[PathBuf]) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for entry in paths.iter().flat_map(|path| WalkDir::new(path).sort_by_file_name()) {
        let path = entry?.into_path();
        let is_among = |kinds: &[&str]| path.extension().is_some_and(|found| kinds.iter().any(|kind| found == *kind));
        if is_among(&SOURCES) || is_among(&BINARIES) {
            samples.push(read_sample(&path, is_among(&SOURCES))?);
        }
    }
    ensure!(!samples.is_empty(), "there are no samples");
    Ok(samples)
}

/// The quickest way through the compiler, and then a slower one for an input that compiles.
fn choose_flags(dice: &Dice, sample: &Sample) -> [Vec<String>; 2] {
    let mut common = sample.flags.clone();
    common.extend(["-g", "-Cr", "-Co"].into_iter().filter(|_| dice.one_in(4)).map(str::to_owned));
    if !sample.is_source && dice.one_in(2) {
        common.push("--shared".to_owned());
    }
    let target = if sample.is_source && dice.one_in(2) { dice.pick(TARGETS) } else { Target::host() };
    let quick = [LEVELS[0], "--jobs=1"].map(str::to_owned);
    let thorough = [dice.pick(&LEVELS), dice.pick(&["--jobs=1", "--jobs=2"]), "--verify"].map(str::to_owned);
    [[common.as_slice(), &quick].concat(), [common.as_slice(), &thorough, &target.c_options()].concat()]
}

fn judge(outcome: &Outcome) -> Verdict {
    match outcome.status.code() {
        Some(0) => Verdict::Compiled,
        Some(1 | 2) if outcome.text().contains("error: ") => Verdict::Refused,
        _ => Verdict::Fault,
    }
}

fn attempt(seed: u32, samples: &[Sample], lathe: &Path, into: &Path) -> Result<Verdict> {
    let dice = Dice::new(seed.into());
    let choose = || &samples[dice.below(samples.len())];
    // Small samples cost less, and the same damage reaches more of them.
    let sample = std::cmp::min_by_key(choose(), choose(), |sample| sample.bytes.len());
    let bytes = if sample.is_source {
        mutations::damage_text(&dice, &sample.bytes, &choose().bytes)
    } else {
        mutations::damage_binary(&dice, &sample.bytes)
    };
    let folder = tempfile::tempdir()?;
    let input = folder.path().join(&sample.name);
    fs::write(&input, &bytes)?;
    for flags in choose_flags(&dice, sample) {
        let mut command = process::clean(lathe);
        command.args(&flags).arg(&input).arg("-o").arg(folder.path().join("output"));
        let outcome = process::run_within(&mut command, SECONDS)?;
        let verdict = judge(&outcome);
        if verdict == Verdict::Fault {
            let kept = into.join(seed.to_string());
            fs::create_dir_all(&kept)?;
            fs::write(kept.join(&sample.name), &bytes)?;
            fs::write(kept.join("messages"), outcome.text())?;
            println!("lathe {} {}: {}", flags.join(" "), kept.join(&sample.name).display(), outcome.ending());
        }
        if verdict != Verdict::Compiled {
            return Ok(verdict);
        }
    }
    Ok(Verdict::Compiled)
}

pub fn run(options: &Options) -> Result<()> {
    let lathe = crate::find_compiler(&options.lathe)?;
    let samples = find_samples(&options.paths)?;
    let seeds = (0..options.count).into_par_iter().map(|index| options.seed.wrapping_add(index));
    let verdicts: Vec<_> = seeds.map(|seed| attempt(seed, &samples, &lathe, &options.into)).collect::<Result<_>>()?;
    let count = |kind| verdicts.iter().filter(|verdict| **verdict == kind).count();
    println!("{} inputs compiled, and {} got an error", count(Verdict::Compiled), count(Verdict::Refused));
    ensure!(count(Verdict::Fault) == 0, "{} of {} inputs crashed or hung", count(Verdict::Fault), verdicts.len());
    Ok(())
}
