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
}

pub const TARGETS: &[Target] = &[
    Target { name: "x86_64", emulator: &["qemu-x86_64"] },
    Target { name: "aarch64", emulator: &["qemu-aarch64"] },
    Target { name: "riscv64", emulator: &["qemu-riscv64"] },
    Target { name: "i386", emulator: &["qemu-i386"] },
    Target { name: "arm32", emulator: &["qemu-arm"] },
    Target { name: "riscv32", emulator: &["qemu-riscv32"] },
    Target { name: "xtensa", emulator: &["qemu-xtensa", "-xtensa-abi-call0"] },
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

    /// A command with an empty environment and no input.
    pub fn command(&self, executable: &Path) -> Command {
        if self.is_native() {
            return process::clean(executable);
        }
        let mut command = process::clean(self.emulator[0]);
        command.args(&self.emulator[1..]).arg(executable);
        command
    }
}
