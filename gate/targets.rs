//! The CPUs that Lathe compiles for, and how a program for each is run. The gate and the tests share this.

use crate::process;
use std::env::consts::ARCH;
use std::path::Path;
use std::process::Command;

#[derive(Clone, Copy)]
pub struct Target {
    /// As `--target` spells it.
    pub name: &'static str,
    emulator: &'static [&'static str],
    /// What Debian's cross compiler and C library for it are called, if it has any.
    pub triplet: Option<&'static str>,
}

pub const TARGETS: &[Target] = &[
    Target { name: "x86_64", emulator: &["qemu-x86_64"], triplet: Some("x86_64-linux-gnu") },
    Target { name: "aarch64", emulator: &["qemu-aarch64"], triplet: Some("aarch64-linux-gnu") },
    Target { name: "riscv64", emulator: &["qemu-riscv64"], triplet: Some("riscv64-linux-gnu") },
    Target { name: "i386", emulator: &["qemu-i386"], triplet: Some("i686-linux-gnu") },
    Target { name: "arm32", emulator: &["qemu-arm"], triplet: Some("arm-linux-gnueabihf") },
    Target { name: "riscv32", emulator: &["qemu-riscv32"], triplet: None },
    Target { name: "xtensa", emulator: &["qemu-xtensa", "-xtensa-abi-call0"], triplet: None },
];

impl Target {
    pub fn named(name: &str) -> Result<Self, String> {
        TARGETS.iter().copied().find(|target| target.name == name).ok_or(format!("there is no target '{name}'"))
    }

    pub fn host() -> Self {
        Self::named(ARCH).expect("stage0 has built a compiler for this CPU")
    }

    pub fn option(&self) -> String {
        format!("--target={}", self.name)
    }

    pub fn is_native(&self) -> bool {
        self.name == ARCH || (self.name, ARCH) == ("i386", "x86_64")
    }

    /// The folder of its C library, unless that is the host's own.
    fn root(&self) -> Option<String> {
        self.triplet.filter(|_| self.name != ARCH).map(|triplet| format!("/usr/{triplet}"))
    }

    /// The options with which Lathe finds its C library.
    pub fn c_options(&self) -> Vec<String> {
        [self.option()].into_iter().chain(self.root().map(|root| format!("--sysroot={root}"))).collect()
    }

    pub fn gcc(&self) -> anyhow::Result<Command> {
        let triplet = self.triplet.ok_or_else(|| anyhow::anyhow!("{} has no C library", self.name))?;
        Ok(process::tool(format!("{triplet}-gcc")))
    }

    /// A command with an empty environment and no input.
    pub fn command(&self, executable: &Path) -> Command {
        if self.is_native() { process::clean(executable) } else { self.emulated(executable) }
    }

    /// The same for a program that uses the C library.
    pub fn hosted_command(&self, executable: &Path) -> Command {
        let Some(root) = self.root() else { return self.command(executable) };
        let mut command = self.emulated(executable);
        command.env("QEMU_LD_PREFIX", root);
        command
    }

    fn emulated(&self, executable: &Path) -> Command {
        let mut command = process::clean(self.emulator[0]);
        command.args(&self.emulator[1..]).arg(executable);
        command
    }
}
