//! A scratch folder in which a test writes files, calls the compiler and other tools, and looks at what they made.

use crate::process::{self, Outcome};
use crate::support::*;
use std::ffi::OsStr;
use std::fs;
use std::path::{self, PathBuf};
use tempfile::TempDir;

pub struct Workshop(TempDir);

pub fn source(path: &str) -> String {
    path::absolute(path).unwrap().display().to_string()
}

impl Workshop {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let shop = Self(scratch());
        for (name, text) in files {
            fs::create_dir_all(shop.path(name).parent().unwrap()).unwrap();
            fs::write(shop.path(name), text).unwrap();
        }
        shop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn holds(&self, name: &str, text: &str) -> bool {
        self.read(name).windows(text.len()).any(|bytes| bytes == text.as_bytes())
    }

    pub fn attempt(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> Outcome {
        let mut command = process::tool(program);
        process::run(command.args(arguments).current_dir(self.0.path()).env("LD_LIBRARY_PATH", ".")).unwrap()
    }

    /// Gives the standard output of a tool, which must succeed.
    pub fn tool(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> String {
        String::from_utf8(self.attempt(program, arguments).succeeded().unwrap().stdout).unwrap()
    }

    pub fn lathe(&self, arguments: &[&str]) -> String {
        self.tool(lathe(), arguments)
    }

    pub fn run(&self, name: &str) -> String {
        self.tool(self.path(name), &[])
    }

    pub fn assert_refused(&self, arguments: &[&str], status: i32, text: &str) {
        let outcome = self.attempt(lathe(), arguments);
        assert_eq!(outcome.status.code(), Some(status), "{arguments:?}\n{}", outcome.text());
        assert!(outcome.text().contains(text), "{arguments:?}\n{}", outcome.text());
    }
}
