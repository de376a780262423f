//! Measures Lathe against its peers in one run, so that the machine cancels out of each ratio.
//!
//! The contestants take turns, and each one's best time counts. A program's time is CPU time, and counts only if its
//! output is right. A compiler's time is wall time, since it may use threads.

use crate::process::{self, Outcome};
use crate::programs::Program;
use anyhow::{Context, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use std::fs;
use std::path::{Path, PathBuf};

/// The name under which the compiling of compiler/lathe.pas is chosen.
const COMPILER: &str = "compiler";

#[derive(clap::Args)]
pub struct Options {
    /// Programs of bench/, `kernels` (those with a C twin), `c` (the twins),
    /// `applications` or `compiler` [default: all]
    names: Vec<String>,
    /// How many times each is run
    #[arg(long, default_value_t = 3, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The compiler to measure
    #[arg(long, default_value = "build/lathe", value_name = "FILE")]
    lathe: PathBuf,
}

impl Options {
    fn wants(&self, name: &str) -> bool {
        self.names.is_empty() || self.names.iter().any(|wanted| wanted == name)
    }
}

/// Best times in seconds: Lathe's, fpc's and, for a kernel, gcc's.
type Times = Vec<f64>;

fn cpu_seconds() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}

pub fn best_times<T>(contestants: &[T], runs: u32, time: impl Fn(&T) -> Result<f64>) -> Result<Times> {
    let mut best = vec![f64::INFINITY; contestants.len()];
    for _ in 0..runs {
        for (best, contestant) in best.iter_mut().zip(contestants) {
            *best = best.min(time(contestant)?);
        }
    }
    Ok(best)
}

fn fpc(source: &Path, options: &[&str], folder: &Path) -> Result<Outcome> {
    let places = ["-FE", "-FU"].map(|flag| format!("{flag}{}", folder.display()));
    process::run(process::tool("fpc").args(options).args(places).args(["-O2", "-ofpc"]).arg(source))?.succeeded()
}

fn c_twin(program: &Program) -> Option<PathBuf> {
    Some(program.path.with_extension("c")).filter(|twin| twin.is_file())
}

fn time_program(program: &Program, lathe: &Path, runs: u32) -> Result<Times> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let mut contestants = vec!["lathe", "fpc"];
    program.compile(lathe, &["-O2"], &folder.join("lathe"))?.succeeded()?;
    fpc(&program.path, &[], folder)?;
    if let Some(twin) = c_twin(program) {
        process::run(process::tool("gcc").arg(twin).args(["-O2", "-lm", "-o"]).arg(folder.join("gcc")))?.succeeded()?;
        contestants.push("gcc");
    }
    let expected = fs::read(program.path.with_extension("out")).context("cannot read its .out file")?;
    best_times(&contestants, runs, |name| {
        let start = cpu_seconds()?;
        let outcome = program.run(&folder.join(name))?.succeeded()?;
        ensure!(outcome.stdout == expected, "its output is wrong when {name} builds it");
        Ok(cpu_seconds()? - start)
    })
}

/// Lathe's time and gcc's for a kernel's C twin.
fn time_twin(twin: &Program, lathe: &Path, runs: u32) -> Result<Times> {
    let folder = tempfile::tempdir()?;
    let executables = ["lathe", "gcc"].map(|name| folder.path().join(name));
    twin.compile(lathe, &["-O2"], &executables[0])?.succeeded()?;
    process::run(process::tool("gcc").arg(&twin.path).args(["-O2", "-lm", "-o"]).arg(&executables[1]))?.succeeded()?;
    let expected = fs::read(twin.path.with_extension("out"))?;
    best_times(&executables, runs, |executable| {
        let start = cpu_seconds()?;
        ensure!(twin.run(executable)?.succeeded()?.stdout == expected, "{} prints wrongly", executable.display());
        Ok(cpu_seconds()? - start)
    })
}

fn time_twins(lathe: &Path, runs: u32) -> Result<()> {
    println!("\n{:<20}{:>8}{:>9} {:>8}", "", "lathe", "gcc -O2", "speedup");
    let mut rows = Vec::new();
    for twin in Program::find_ending_in("c", "bench")? {
        rows.push(time_twin(&twin, lathe, runs)?);
        print_row(&twin.path.file_name().unwrap_or_default().to_string_lossy(), &rows[rows.len() - 1]);
    }
    print_mean("mean of C kernels", &rows);
    Ok(())
}

fn time_compiler(lathe: &Path, runs: u32) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let source = Program::read("compiler/lathe.pas")?;
    let times = best_times(&[None, Some("-O0"), Some("-O2")], runs, |level| {
        let outcome = match level {
            None => fpc(&source.path, &["@compiler/fpc.cfg", "-g-", "-B"], folder.path())?,
            Some(level) => source.compile(lathe, &[level], &folder.path().join("lathe"))?.succeeded()?,
        };
        Ok(outcome.time.as_secs_f64())
    })?;
    print_row("compiling at -O0", &[times[1], times[0]]);
    print_row("compiling at -O2", &[times[2], times[0]]);
    Ok(())
}

pub fn print_row(name: &str, times: &[f64]) {
    let peers: String = times[1..].iter().map(|peer| format!("{peer:9.3} {:8.2}", peer / times[0])).collect();
    println!("{name:<20}{:8.3}{peers}", times[0]);
}

fn print_mean(name: &str, rows: &[Times]) {
    if let [first, _, ..] = rows {
        let mean =
            |column| (rows.iter().map(|row: &Times| f64::ln(row[column])).sum::<f64>() / rows.len() as f64).exp();
        print_row(name, &(0..first.len()).map(mean).collect::<Times>());
    }
}

pub fn run(options: &Options) -> Result<()> {
    let lathe = crate::find_compiler(&options.lathe)?;
    let programs = Program::find("bench").context("run this in the root of Lathe's sources")?;
    let name_of = |program: &Program| program.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    for name in &options.names {
        let is_known = [COMPILER, "c", "kernels", "applications"].contains(&name.as_str())
            || programs.iter().any(|known| name_of(known) == *name);
        ensure!(is_known, "there is no benchmark named {name}");
    }
    println!("Times are in seconds. A speedup above 1 means that Lathe is faster. Means are geometric.\n");
    println!("{:<20}{:>8}{:>9} {:>8}{:>9} {:>8}", "", "lathe", "fpc -O2", "speedup", "gcc -O2", "speedup");
    for (group, are_kernels) in [("kernels", true), ("applications", false)] {
        let mut rows = Vec::new();
        for program in programs.iter().filter(|program| c_twin(program).is_some() == are_kernels) {
            let name = name_of(program);
            if options.wants(&name) || options.wants(group) {
                rows.push(time_program(program, &lathe, options.runs).with_context(|| name.clone())?);
                print_row(&name, &rows[rows.len() - 1]);
            }
        }
        print_mean(&format!("mean of {group}"), &rows);
    }
    if options.wants(COMPILER) {
        time_compiler(&lathe, options.runs)?;
    }
    if options.wants("c") {
        time_twins(&lathe, options.runs)?;
    }
    Ok(())
}
