//! The gate: builds the stages, and lets a compiler through only if it reproduces itself.
//!
//! The stages stay in a folder of their own, for whoever must find out why they differ. A file named `lathe` appears
//! last, by a rename, so a run that fails or is interrupted cannot leave one that was not checked.

use crate::{digests, maps, process};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Instant;

const MAIN: &str = "compiler/lathe.pas";

struct Stage {
    name: &'static str,
    path: PathBuf,
    bytes: Vec<u8>,
}

struct Chain<'a> {
    root: &'a Path,
    folder: PathBuf,
}

impl Chain<'_> {
    fn produce(&self, name: &'static str, maker: &str, mut command: Command) -> Result<Stage> {
        print!("{name:<8} by {maker:<18}");
        io::stdout().flush()?;
        let path = self.folder.join(name);
        command.current_dir(self.root).args([MAIN, "--runtime=runtime", "-o"]).arg(&path);
        let outcome = process::run(&mut command).and_then(process::Outcome::succeeded);
        let outcome = outcome.inspect_err(|_| println!("failed")).with_context(|| format!("{maker} failed"))?;
        let bytes = fs::read(&path).with_context(|| format!("{maker} wrote no {name}"))?;
        println!("{:6.2} s {:>9} bytes", outcome.time.as_secs_f64(), bytes.len());
        println!("         sha256 {}\n         blake3 {}", digests::sha256(&bytes), blake3::hash(&bytes));
        io::stderr().write_all(&outcome.stderr)?;
        Ok(Stage { name, path, bytes })
    }

    fn start(&self) -> Result<Stage> {
        let mut command = process::clean(std::env::current_exe()?);
        command.arg("stage0");
        self.produce("stage1", "stage0", command)
    }

    fn build(&self, name: &'static str, compiler: &Stage, options: &[&str]) -> Result<Stage> {
        let mut map = std::ffi::OsString::from("--map=");
        map.push(self.folder.join(name).with_extension("map"));
        let mut command = process::clean(&compiler.path);
        command.args(options).arg(map);
        self.produce(name, &[&[compiler.name], options].concat().join(" "), command)
    }
}

fn require_same(one: &Stage, other: &Stage, meaning: &str) -> Result<()> {
    let map = |stage: &Stage| fs::read_to_string(stage.path.with_extension("map"));
    ensure!(
        one.bytes == other.bytes,
        "{meaning}: {} and {} differ\n{}",
        one.name,
        other.name,
        maps::first_difference(&map(one)?, &map(other)?)
    );
    Ok(())
}

/// Builds the stages in `folder`, which must be empty, and returns the path of the one that passed.
pub fn verify(root: &Path, folder: &Path) -> Result<PathBuf> {
    let chain = Chain { root, folder: path::absolute(folder)? };
    let stage1 = chain.start()?;
    let stage2 = chain.build("stage2", &stage1, &[])?;
    let stage3 = chain.build("stage3", &stage2, &[])?;
    require_same(&stage2, &stage3, "no fixedpoint")?;
    let whole = chain.build("no-dce", &stage3, &["--no-dce"])?;
    let stage4 = chain.build("stage4", &whole, &[])?;
    require_same(&stage3, &stage4, "removing dead code changed the compiler")?;
    Ok(stage3.path)
}

/// Replaces `destination` whole or not at all.
pub fn deliver(stage: &Path, destination: &Path) -> Result<()> {
    let copy = tempfile::NamedTempFile::new_in(destination.parent().context("no folder to write to")?)?;
    fs::copy(stage, &copy)?;
    copy.as_file().sync_all()?;
    copy.persist(destination)?;
    Ok(())
}

fn unless_missing(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

pub fn bootstrap(root: &Path, into: &Path, if_changed: bool) -> Result<()> {
    ensure!(root.join(MAIN).is_file(), "there is no {MAIN} here; run this in the root of Lathe's sources");
    let start = Instant::now();
    fs::create_dir_all(into).with_context(|| format!("cannot make {}", into.display()))?;
    let (lathe, stages) = (into.join("lathe"), into.join("stages"));
    let lock = File::open(into)?;
    lock.lock()?;

    let key = digests::key_of_inputs(root)?;
    let record = || fs::read(&lathe).map(|bytes| format!("{key} {}\n", blake3::hash(&bytes)));
    let record_file = stages.join("key");
    if if_changed && matches!((record(), fs::read_to_string(&record_file)), (Ok(now), Ok(then)) if now == then) {
        println!("{} is up to date", lathe.display());
        return Ok(());
    }

    // An older compiler must not pass for the result of a run that failed.
    unless_missing(fs::remove_file(&lathe)).with_context(|| format!("cannot replace {}", lathe.display()))?;
    unless_missing(fs::remove_dir_all(&stages))?;
    fs::create_dir(&stages)?;
    deliver(&verify(root, &stages)?, &lathe)?;
    fs::write(record_file, record()?)?;
    println!("stage2 = stage3 = stage4, in {:.1} s: wrote {}", start.elapsed().as_secs_f64(), lathe.display());
    Ok(())
}
