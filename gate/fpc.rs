//! Builds Free Pascal from its source tree, with no Free Pascal to start from.
//!
//! Lathe builds the compiler, as fpc1. Each stage then builds the runtime library and the compiler anew. fpc2 is the
//! first with fpc's own code and library, but Lathe's runtime may have shaped it, so fpc3 and fpc4 must be the same.
//! The tree is only read: what it lacks is made beside the stages.

use crate::{bench, digests, find_compiler, process};
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::{Instant, SystemTime};
use std::{env, fs};

const DEBIAN_MESSAGES: &str = "/usr/lib/x86_64-linux-gnu/fpc/3.2.2/msg/errore.msg";
const FLAGS: [&str; 5] = ["-O2", "-Sg", "-dx86_64", "-l-", "-v0"];
const COMPILER_FOLDERS: [&str; 4] = ["compiler", "compiler/x86_64", "compiler/x86", "compiler/systems"];
const LIBRARY_FOLDERS: [&str; 9] = [
    "rtl/inc",
    "rtl/x86_64",
    "rtl/unix",
    "rtl/linux",
    "rtl/linux/x86_64",
    "rtl/objpas",
    "rtl/objpas/sysutils",
    "rtl/objpas/classes",
    "rtl/charmaps",
];
/// Plain Pascal that fpc1 takes from the tree. Their folders also hold units that must come from Lathe's runtime.
const BORROWED_UNITS: [&str; 2] = ["rtl/inc/charset.pp", "rtl/unix/unixcp.pp"];

const LIBRARY: &str = "unit wholertl; interface uses
  objpas, uuchar, macpas, iso7185, extpas, fpintres, si_prc, si_c, si_g, si_dll, unixtype, ctypes, baseunix, strings,
  syscall, unixutil, termio, unix, linux, initc, cmem, sysutils, typinfo, math, charset, cpall, character, unixcp,
  getopts, errors, dl, dynlibs, types, fpwidestring, cthreads, classes, fgl, dos, cwstring;
implementation end.
";
/// The note that marks an executable as one for Linux 2.4 or later.
const ABI_TAG: &str = ".section .note.ABI-tag,\"a\"
.p2align 2
.long 4, 16, 1
.asciz \"GNU\"
.long 0, 2, 4, 0
.section .note.GNU-stack,\"\",@progbits
";
const LAUNCHER: &str = "#!/bin/sh
here=$(dirname \"$(readlink -f \"$0\")\")
exec \"$here/ppcx64\" -n -Sgic \"-Fu$here/units\" \"$@\"
";

#[derive(clap::Args)]
pub struct Options {
    /// The source tree of Free Pascal 3.2.2, which holds compiler/ and rtl/
    source: PathBuf,
    /// The folder for the new fpc, its units and the stages
    #[arg(long, default_value = "build/free-pascal", value_name = "DIR")]
    into: PathBuf,
    /// The compiler that builds the first stage
    #[arg(long, default_value = "build/lathe", value_name = "FILE")]
    lathe: PathBuf,
    /// The message file [default: the tree's compiler/msg/errore.msg, or else Debian's]
    #[arg(long, value_name = "FILE")]
    messages: Option<PathBuf>,
    /// Let this Free Pascal build the first stage instead, to compare the results
    #[arg(long, value_name = "COMMAND")]
    start_from: Option<OsString>,
    /// Build no chain: time Lathe, and the fpc that it builds, beside the installed fpc
    #[arg(long, conflicts_with = "start_from")]
    measure: bool,
}

struct Chain {
    source: PathBuf,
    stages: PathBuf,
    /// For the files that the tree lacks.
    made: PathBuf,
    /// The compiler embeds the date, so all stages must agree on it.
    epoch: OsString,
}

fn flag(name: &str, path: &Path) -> OsString {
    [name.as_ref(), path.as_os_str()].into_iter().collect()
}

fn succeed(command: &mut Command) -> Result<()> {
    let outcome = process::run(command).and_then(process::Outcome::succeeded);
    outcome.map(drop).with_context(|| format!("{} failed", command.get_program().display()))
}

impl Chain {
    /// A call of a compiler that searches these folders of the tree, and writes into `output`.
    fn compiler(&self, program: &Path, folders: &[&str], output: &Path) -> Result<Command> {
        fs::create_dir_all(output)?;
        let mut command = process::tool(program);
        command.current_dir(output).env("SOURCE_DATE_EPOCH", &self.epoch).args(FLAGS).arg(flag("-FE", output));
        for folder in folders.iter().map(|folder| self.source.join(folder)).chain([self.made.clone()]) {
            command.args([flag("-Fu", &folder), flag("-Fi", &folder)]);
        }
        Ok(command)
    }

    fn make_missing_files(&self, seed: &Path, messages: &Path) -> Result<()> {
        let tool = self.source.join("compiler/utils/msg2inc.pp");
        succeed(self.compiler(seed, &[], &self.made)?.arg(flag("-o", &self.made.join("msg2inc"))).arg(tool))?;
        succeed(process::clean(self.made.join("msg2inc")).current_dir(&self.made).arg(messages).args(["msg", "msg"]))?;
        fs::write(self.made.join("wholertl.pas"), LIBRARY)?;
        fs::write(self.made.join("abitag.s"), ABI_TAG)?;
        succeed(process::tool("as").current_dir(&self.made).args(["abitag.s", "-o", "abitag.o"]))
    }

    fn build_library(&self, compiler: &Path, units: &Path) -> Result<()> {
        let call = || self.compiler(compiler, &LIBRARY_FOLDERS, units);
        succeed(call()?.args(["-n", "-Us"]).arg(self.source.join("rtl/linux/system.pp")))?;
        succeed(call()?.arg("-n").arg(self.made.join("wholertl.pas")))?;
        // The compiler adds these to a program itself, and does not let a unit use them all.
        for unit in ["rtl/inc/heaptrc.pp", "rtl/inc/lineinfo.pp", "rtl/inc/lnfodwrf.pp"] {
            succeed(call()?.arg("-n").arg(self.source.join(unit)))?;
        }
        fs::copy(self.made.join("abitag.o"), units.join("abitag.o"))?;
        Ok(())
    }

    fn build_compiler(&self, compiler: &Path, options: &[OsString], folder: &Path) -> Result<()> {
        let mut command = self.compiler(compiler, &COMPILER_FOLDERS, folder)?;
        succeed(command.args(options).arg(flag("-o", &folder.join("ppcx64"))).arg(self.source.join("compiler/pp.pas")))
    }

    /// Returns the folder that holds the stage's ppcx64.
    fn stage(&self, number: u32, maker: &str, build: impl Fn(&Path) -> Result<()>) -> Result<PathBuf> {
        print!("fpc{number} by {maker:<8}");
        io::stdout().flush()?;
        let (start, folder) = (Instant::now(), self.stages.join(format!("fpc{number}")));
        build(&folder).inspect_err(|_| println!("failed"))?;
        let bytes = fs::read(folder.join("ppcx64"))?;
        println!(
            "{:6.2} s {:>9} bytes  sha256 {}",
            start.elapsed().as_secs_f64(),
            bytes.len(),
            digests::sha256(&bytes)
        );
        Ok(folder)
    }

    fn next_stage(&self, number: u32, previous: &Path) -> Result<PathBuf> {
        self.stage(number, &format!("fpc{}", number - 1), |folder| {
            let (compiler, units) = (previous.join("ppcx64"), folder.join("units"));
            self.build_library(&compiler, &units)?;
            self.build_compiler(&compiler, &["-n".into(), flag("-Fu", &units)], folder)
        })
    }

    /// The options with which Lathe finds the units that it takes from fpc's library.
    fn borrow_units(&self) -> Result<Vec<OsString>> {
        let folder = self.stages.join("borrowed");
        fs::create_dir(&folder)?;
        for unit in BORROWED_UNITS.map(|unit| self.source.join(unit)) {
            let copy = folder.join(unit.file_name().context("a unit has no name")?);
            fs::copy(&unit, copy).with_context(|| format!("cannot read {}", unit.display()))?;
        }
        Ok(vec![flag("-Fu", &folder), flag("-Fu", &self.source.join("rtl/charmaps"))])
    }

    /// Each contestant compiles pp.pas. The last two are the compilers that the first and the fifth have just built.
    fn measure(&self, lathe: &Path, borrowed: &[OsString]) -> Result<()> {
        let built = |number: usize| self.stages.join(format!("measured{number}/ppcx64"));
        let contestants: [(PathBuf, &[&str]); 7] = [
            ("fpc".into(), &["-B"]),
            (lathe.into(), &["-O0", "--jobs=1"]),
            (lathe.into(), &["-O0"]),
            (lathe.into(), &["--jobs=1"]),
            (lathe.into(), &[]),
            (built(0), &["-B"]),
            (built(4), &["-B"]),
        ];
        let times = bench::best_times(&Vec::from_iter(0..contestants.len()), 3, |&number| {
            let (compiler, options) = &contestants[number];
            let units = if compiler == lathe { borrowed } else { &[] };
            let options: Vec<OsString> = options.iter().map(OsString::from).chain(units.iter().cloned()).collect();
            let start = Instant::now();
            self.build_compiler(compiler, &options, &self.stages.join(format!("measured{number}")))?;
            Ok(start.elapsed().as_secs_f64())
        })?;
        println!("{:<20}{:>8}{:>9} {:>8}", "wall seconds", "lathe", "fpc -O2", "speedup");
        for (name, time) in ["-O0, one thread", "-O0", "-O2, one thread", "-O2"].iter().zip(&times[1..]) {
            bench::print_row(name, &[*time, times[0]]);
        }
        bench::print_row("the fpc each built", &[times[6], times[5]]);
        println!("{:<20}{:>8}{:>9}", "its bytes", fs::metadata(built(4))?.len(), fs::metadata(built(0))?.len());
        Ok(())
    }
}

fn find_messages(options: &Options) -> Result<PathBuf> {
    let usual = [options.source.join("compiler/msg/errore.msg"), DEBIAN_MESSAGES.into()];
    let found = options.messages.clone().or_else(|| usual.into_iter().find(|path| path.is_file()));
    let path = found.context("the tree has no compiler/msg/errore.msg; name that file with --messages")?;
    ensure!(path.is_file(), "{} is missing", path.display());
    Ok(path::absolute(path)?)
}

/// The launcher comes last, so a folder that has one is complete.
fn deliver(stage: &Path, into: &Path) -> Result<()> {
    fs::rename(stage.join("units"), into.join("units"))?;
    fs::copy(stage.join("ppcx64"), into.join("ppcx64"))?;
    fs::write(into.join("fpc"), LAUNCHER)?;
    Ok(fs::set_permissions(into.join("fpc"), fs::Permissions::from_mode(0o755))?)
}

pub fn run(options: &Options) -> Result<()> {
    let (source, into) = (path::absolute(&options.source)?, path::absolute(&options.into)?);
    ensure!(source.join("compiler/pp.pas").is_file(), "{} has no compiler/pp.pas", source.display());
    let messages = find_messages(options)?;
    let seed = options.start_from.as_ref().map_or_else(|| find_compiler(&options.lathe), |fpc| Ok(fpc.into()))?;
    let is_unused = fs::read_dir(&into).map_or(true, |mut entries| entries.next().is_none());
    ensure!(is_unused, "{} is not empty; remove it, or name another folder with --into", into.display());

    let now = SystemTime::UNIX_EPOCH.elapsed()?.as_secs().to_string();
    let epoch = env::var_os("SOURCE_DATE_EPOCH").unwrap_or(now.into());
    let chain = Chain { source, stages: into.join("stages"), made: into.join("stages/made"), epoch };
    chain.make_missing_files(&seed, &messages)?;
    let (maker, borrowed) =
        if options.start_from.is_some() { ("fpc", vec![]) } else { ("lathe", chain.borrow_units()?) };
    if options.measure {
        return chain.measure(&seed, &borrowed);
    }
    let fpc1 = chain.stage(1, maker, |folder| chain.build_compiler(&seed, &borrowed, folder))?;
    let fpc2 = chain.next_stage(2, &fpc1)?;
    let fpc3 = chain.next_stage(3, &fpc2)?;
    let fpc4 = chain.next_stage(4, &fpc3)?;
    ensure!(fs::read(fpc3.join("ppcx64"))? == fs::read(fpc4.join("ppcx64"))?, "no fixedpoint: fpc3 and fpc4 differ");
    deliver(&fpc4, &into)?;
    println!("fpc3 = fpc4: wrote {}", into.join("fpc").display());
    Ok(())
}
