//! Builds programs in every way that must not matter, and compares what they then do.

use crate::process::Outcome;
use crate::programs::{LEVELS, Program};
use anyhow::{Result, bail, ensure};
use rayon::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// Programs, or folders of them
    #[arg(default_values = ["tests/run", "tests/cases"])]
    paths: Vec<PathBuf>,
    /// The compiler to test
    #[arg(long, default_value = "build/lathe", value_name = "FILE")]
    lathe: PathBuf,
}

/// Addresses, as in the report of a run-time error, rightly differ from one build to the next.
fn without_addresses(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    let mut pieces = text.split('$');
    let first = pieces.next().unwrap_or_default();
    pieces.fold(first.to_owned(), |all, piece| {
        let rest = piece.trim_start_matches(|digit: char| digit.is_ascii_hexdigit());
        all + "$" + if piece.len() - rest.len() >= 8 { rest } else { piece }
    })
}

pub fn difference(one: &Outcome, other: &Outcome) -> Option<&'static str> {
    if one.status != other.status {
        Some("exit status")
    } else if one.stdout != other.stdout {
        Some("stdout")
    } else {
        (without_addresses(&one.stderr) != without_addresses(&other.stderr)).then_some("stderr")
    }
}

/// Returns how many builds linked. One that keeps more code may reach an undefined symbol, and is left out.
fn compare(program: &Program, lathe: &Path) -> Result<usize> {
    let folder = tempfile::tempdir()?;
    let executable = folder.path().join("program");
    let mut runs: Vec<(String, Outcome)> = Vec::new();
    for options in LEVELS.into_iter().flat_map(|level| [vec![level], vec![level, "--no-dce"]]) {
        // A program may leave files, and may print its own path.
        fs::remove_dir_all(&folder)?;
        fs::create_dir(&folder)?;
        let way = options.join(" ");
        let built = program.compile(lathe, &options, &executable)?;
        if built.status.code() == Some(1) && built.text().contains("error: undefined symbol") {
            continue;
        }
        ensure!(built.status.success(), "{way} does not compile it: {}\n{}", built.ending(), built.text());
        let outcome = program.run(&executable)?;
        if let Some((first_way, first)) = runs.first()
            && let Some(what) = difference(first, &outcome)
        {
            bail!("its {what} differs between {first_way} and {way}");
        }
        runs.push((way, outcome));
    }
    Ok(runs.len())
}

pub fn run(options: &Options) -> Result<()> {
    let lathe = crate::find_compiler(&options.lathe)?;
    let mut programs = Vec::new();
    for path in &options.paths {
        programs.extend(Program::find(path)?);
    }
    ensure!(!programs.is_empty(), "there is no program to compare");
    let results: Vec<Result<usize>> = programs.par_iter().map(|program| compare(program, &lathe)).collect();
    let (mut builds, mut failures) = (0, 0);
    for (program, result) in programs.iter().zip(results) {
        match result {
            Ok(count) => builds += count,
            Err(error) => {
                println!("{}: {error:#}", program.path.display());
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "{failures} of {} programs depend on how they are built", programs.len());
    println!("{} programs behave the same in {builds} builds", programs.len());
    Ok(())
}
