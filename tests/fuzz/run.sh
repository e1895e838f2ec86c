#!/usr/bin/env bash
# Fuzzes one target, `reader`, `template` or `position`, for so many seconds. It needs a C++ compiler.
set -euo pipefail
cd "$(dirname "$0")"

target=${1:?name a target: reader, template or position}
seconds=${2:-600}
work=$PWD/../../target/fuzz
mkdir -p "$work/corpus/$target"

# libFuzzer is guided by these counters. Naming the host keeps them out of the build scripts.
host=$(rustc --print host-tuple)
export RUSTFLAGS="-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
-Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
-Cllvm-args=-sanitizer-coverage-trace-compares -Ccodegen-units=1"

cargo run --release --target "$host" --target-dir "$work" --example "$target" -- \
  "$work/corpus/$target" -max_total_time="$seconds" -timeout=5 -dict=words.dict -artifact_prefix="$work/"
