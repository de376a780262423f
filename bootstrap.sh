#!/bin/sh
# Builds Lathe from source, checks that it reproduces itself, and leaves it as build/lathe. It needs only Rust.
set -eu
cd "$(dirname "$0")"
exec cargo run --release --locked --no-default-features -- bootstrap "$@"
