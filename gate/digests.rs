//! Digests of a stage, and the key over all that goes into the stages.

use anyhow::Result;
use sha2::{Digest, Sha256};
use std::path::Path;
use std::{env, fs};
use walkdir::WalkDir;

/// The folders from which the stages are built.
pub const SOURCE_FOLDERS: [&str; 2] = ["compiler", "runtime"];

pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// Covers the sources, and this program, which holds stage0 and the gate's rules.
pub fn key_of_inputs(root: &Path) -> Result<blake3::Hash> {
    let mut hasher = blake3::Hasher::new();
    let mut add = |bytes: &[u8]| {
        hasher.update(&bytes.len().to_le_bytes()).update(bytes);
    };
    add(&fs::read(env::current_exe()?)?);
    for folder in SOURCE_FOLDERS {
        for entry in WalkDir::new(root.join(folder)).follow_links(true).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                add(entry.path().strip_prefix(root)?.as_os_str().as_encoded_bytes());
                add(&fs::read(entry.path())?);
            }
        }
    }
    Ok(hasher.finalize())
}
