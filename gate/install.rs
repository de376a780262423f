//! Installs Lathe from the sources that are inside lathe-boot, which is all that `cargo install` leaves behind.

use crate::{chain, digests};
use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};
use std::path::PathBuf;
use std::{env, fs};

/// In the order of `digests::SOURCE_FOLDERS`.
static SOURCES: [Dir; 2] = [include_dir!("$CARGO_MANIFEST_DIR/compiler"), include_dir!("$CARGO_MANIFEST_DIR/runtime")];

pub fn install(folder: Option<PathBuf>) -> Result<()> {
    let folder = match folder {
        Some(folder) => folder,
        None => env::current_exe()?.parent().context("lathe-boot lies in no folder")?.to_owned(),
    };
    // The stages are built beside their destination: programs can be run there, which /tmp may forbid.
    let work = fs::create_dir_all(&folder).and_then(|()| tempfile::TempDir::with_prefix_in(".lathe-", &folder));
    let work = work.with_context(|| format!("cannot write in {}", folder.display()))?;
    for (name, sources) in digests::SOURCE_FOLDERS.iter().zip(&SOURCES) {
        let target = work.path().join(name);
        fs::create_dir(&target)?;
        sources.extract(target)?;
    }
    let lathe = folder.join("lathe");
    chain::deliver(&chain::verify(work.path(), work.path())?, &lathe)?;
    println!("stage2 = stage3 = stage4: installed {}", lathe.display());
    Ok(())
}
