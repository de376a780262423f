//! Test programs: how they are found, built and run. The tests and `optdiff` share this.
//!
//! A program may open with lines such as `{ exit: 3 }` and `{ flags: -Sd }`; docs/testing.md lists them.

use crate::process::{self, Outcome};
use crate::targets::Target;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub const LEVELS: [&str; 4] = ["-O0", "-O1", "-O2", "-O3"];

pub struct Program {
    pub path: PathBuf,
    pub text: String,
}

impl Program {
    pub fn read(path: impl Into<PathBuf>) -> Result<Self> {
        let path = path.into();
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path, text: String::from_utf8_lossy(&bytes).into_owned() })
    }

    /// The Pascal programs at or under `path`, in order. Units are left out.
    pub fn find(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        Self::find_ending_in("pas", path)
    }

    pub fn find_ending_in(wanted: &str, path: impl AsRef<Path>) -> Result<Vec<Self>> {
        let mut programs = Vec::new();
        for entry in WalkDir::new(path).sort_by_file_name() {
            let entry = entry?;
            let is_named = entry.depth() == 0 && !entry.file_type().is_dir();
            if is_named || entry.path().extension().is_some_and(|extension| extension == wanted) {
                programs.push(Self::read(entry.path())?);
            }
        }
        programs.retain(|program| !program.is_unit());
        Ok(programs)
    }

    fn is_unit(&self) -> bool {
        let is_heading = |line: &str| line.to_lowercase().starts_with("unit ") && line.contains(';');
        self.text.lines().any(is_heading)
    }

    pub fn setting(&self, name: &str) -> Option<&str> {
        let settings = self.text.lines().map_while(|line| {
            let within = |opener, closer| line.strip_prefix(opener)?.strip_suffix(closer);
            within("{ ", " }").or(within("/* ", " */"))
        });
        settings.filter_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).next()
    }

    pub fn flags(&self) -> impl Iterator<Item = &str> {
        self.setting("flags").unwrap_or_default().split_whitespace()
    }

    pub fn compile(&self, lathe: &Path, options: &[&str], executable: &Path) -> Result<Outcome> {
        process::run(process::clean(lathe).args(self.flags()).args(options).arg(&self.path).arg("-o").arg(executable))
    }

    pub fn run(&self, executable: &Path) -> Result<Outcome> {
        self.run_on(Target::host(), executable)
    }

    /// Runs it in its own folder, with NAME.in as input if there is one.
    pub fn run_on(&self, target: Target, executable: &Path) -> Result<Outcome> {
        let mut command = target.command(executable);
        command.current_dir(executable.parent().context("the executable lies in no folder")?);
        if let Ok(input) = File::open(self.path.with_extension("in")) {
            command.stdin(input);
        }
        process::run_within(
            &mut command,
            if target.is_native() { process::USUAL_SECONDS } else { process::LONG_SECONDS },
        )
    }
}
