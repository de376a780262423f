//! Runs a command under limits, so that a miscompiled program cannot hang or flood the machine.

use anyhow::{Context, Result, ensure};
use nix::sys::prctl::set_pdeathsig;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::{Pid, alarm};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{Read, Seek};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

pub const USUAL_SECONDS: u32 = 120;
/// For what is emulated, or runs many other commands.
pub const LONG_SECONDS: u32 = 900;
const LIMITS: [(Resource, u64); 4] = [
    (Resource::RLIMIT_AS, 8 << 30),
    (Resource::RLIMIT_FSIZE, 1 << 30),
    (Resource::RLIMIT_STACK, 8 << 20),
    (Resource::RLIMIT_CORE, 0),
];

pub struct Outcome {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub time: Duration,
}

impl Outcome {
    /// Both streams, for a person to read.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&[self.stdout.as_slice(), &self.stderr].concat()).into_owned()
    }

    pub fn ending(&self) -> String {
        match self.status.signal() {
            Some(signal) if signal == Signal::SIGALRM as i32 => {
                format!("still running after {} s", self.time.as_secs())
            }
            _ => self.status.to_string(),
        }
    }

    pub fn succeeded(self) -> Result<Self> {
        ensure!(self.status.success(), "{}\n{}", self.ending(), self.text().trim_end());
        Ok(self)
    }
}

/// A command with an empty environment and no input.
pub fn clean(program: impl AsRef<OsStr>) -> Command {
    let mut command = tool(program);
    command.env_clear();
    command
}

/// A command for an outside tool, which needs the user's environment.
pub fn tool(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::null());
    command
}

/// Runs in the child. The alarm outlives `exec`, and the death signal covers an interrupted parent.
fn confine(seconds: u32) -> std::io::Result<()> {
    for (resource, limit) in LIMITS {
        let (_, ceiling) = getrlimit(resource)?;
        setrlimit(resource, limit.min(ceiling), ceiling)?;
    }
    alarm::set(seconds);
    Ok(set_pdeathsig(Signal::SIGKILL)?)
}

fn contents(mut file: File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn run(command: &mut Command) -> Result<Outcome> {
    run_within(command, USUAL_SECONDS)
}

pub fn run_within(command: &mut Command, seconds: u32) -> Result<Outcome> {
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).process_group(0);
    // SAFETY: `confine` only makes system calls: it takes no lock and allocates nothing.
    unsafe { command.pre_exec(move || confine(seconds)) };
    let start = Instant::now();
    let mut child = command.spawn().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let status = child.wait()?;
    let time = start.elapsed();
    // This fails, as it usually does, when the command left nothing running.
    killpg(Pid::from_raw(child.id().cast_signed()), Signal::SIGKILL).ok();
    Ok(Outcome { status, stdout: contents(stdout)?, stderr: contents(stderr)?, time })
}
