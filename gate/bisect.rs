//! Finds the one transformation that changes what a program does, by a binary search over `--opt-limit`.
//!
//! With a limit of zero the optimizer changes nothing, and that behaviour counts as right. The search ends at a limit
//! that is right while the next is wrong. The passes' dumps at those two then show which pass it was, and where.

use crate::optdiff::difference;
use crate::process::Outcome;
use crate::programs::Program;
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::path::{Path, PathBuf};

/// More transformations than any compilation makes.
const BEYOND_ALL: u64 = 1 << 40;

#[derive(clap::Args)]
pub struct Options {
    /// A program that goes wrong when it is optimized; FILE.in, less FILE's extension, is its input
    file: PathBuf,
    /// Where the IR before and after the transformation is kept
    #[arg(long, default_value = "build/bisect", value_name = "DIR")]
    into: PathBuf,
    /// The compiler to examine
    #[arg(long, default_value = "build/lathe", value_name = "FILE")]
    lathe: PathBuf,
    /// Options for the compiler, such as -O3
    #[arg(last = true)]
    flags: Vec<String>,
}

struct Subject<'a> {
    program: Program,
    lathe: PathBuf,
    flags: &'a [String],
    folder: &'a Path,
}

impl Subject<'_> {
    fn compile(&self, limit: u64, more: &[String]) -> Result<Outcome> {
        let limit = [format!("--opt-limit={limit}")];
        let options: Vec<&str> = self.flags.iter().chain(&limit).chain(more).map(String::as_str).collect();
        self.program.compile(&self.lathe, &options, &self.folder.join("program"))
    }

    /// A compiler that fails has changed the behaviour too.
    fn change(&self, limit: u64, right: &Outcome) -> Result<Option<&'static str>> {
        if !self.compile(limit, &[])?.status.success() {
            return Ok(Some("compilation"));
        }
        Ok(difference(right, &self.program.run(&self.folder.join("program"))?))
    }

    /// The name and text of each pass's dump, in order.
    fn dumps(&self, limit: u64) -> Result<Vec<(String, String)>> {
        let folder = self.folder.join(limit.to_string());
        fs::create_dir(&folder)?;
        self.compile(limit, &[format!("--dump-passes={}", folder.display())])?;
        let mut dumps = Vec::new();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            dumps.push((path.file_stem().unwrap_or_default().display().to_string(), fs::read_to_string(path)?));
        }
        dumps.sort();
        Ok(dumps)
    }
}

fn describe(subject: &Subject, culprit: u64, into: &Path) -> Result<()> {
    let (before, after) = (subject.dumps(culprit - 1)?, subject.dumps(culprit)?);
    let Some(((_, before), (pass, after))) = before.iter().zip(&after).find(|(one, other)| one != other) else {
        return Ok(());
    };
    let changed = before.split("\n\n").zip(after.split("\n\n")).find(|(one, other)| one != other);
    let (before, after) = changed.unwrap_or((before, after));
    println!("it is in pass {pass}, at: {}", after.lines().next().unwrap_or_default());
    fs::create_dir_all(into).with_context(|| format!("cannot make {}", into.display()))?;
    for (name, text) in [("before.ir", before), ("after.ir", after)] {
        fs::write(into.join(name), format!("{text}\n"))?;
    }
    println!("see it with: diff {0}/before.ir {0}/after.ir", into.display());
    Ok(())
}

pub fn run(options: &Options) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (program, lathe) = (Program::read(&options.file)?, crate::find_compiler(&options.lathe)?);
    let subject = Subject { program, lathe, flags: &options.flags, folder: folder.path() };
    subject.compile(0, &[])?.succeeded().context("it does not compile with --opt-limit=0")?;
    let right = subject.program.run(&folder.path().join("program"))?;
    ensure!(subject.change(0, &right)?.is_none(), "the program does not do the same each time that it runs");
    let Some(mut change) = subject.change(BEYOND_ALL, &right)? else {
        bail!("the program does the same with no transformation as with all of them");
    };
    let (mut good, mut bad) = (0, BEYOND_ALL);
    while bad - good > 1 {
        let limit = (2 * good + 1).min(good.midpoint(bad));
        match subject.change(limit, &right)? {
            Some(found) => (bad, change) = (limit, found),
            None => good = limit,
        }
    }
    println!("transformation {bad} changes the program's {change}: compare --opt-limit={good} with --opt-limit={bad}");
    describe(&subject, bad, &options.into)
}
