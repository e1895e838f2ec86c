#!/usr/bin/env bash
# Installs from the packaged crate and from git, outside the checkout, and uses each binary.
# shellcheck source=tests/shell.sh
source "$(dirname "$0")/shell.sh"

cargo package --quiet --locked --no-verify --allow-dirty --target-dir "$scratch"
tar -xzf "$scratch"/package/hanoi-*.crate -C "$scratch"

# Debug builds that share one target directory keep this quick.
checkout=$PWD
cd "$scratch"
export CARGO_PROFILE_DEV_DEBUG=false
install=(cargo install --quiet --locked --debug --target-dir "$checkout/target/installed")
"${install[@]}" --root from-crate --path hanoi-*/
"${install[@]}" --root from-git --git "file://$checkout"

for origin in from-crate from-git; do
  port=$(free_port)
  HANOI=$origin/bin/hanoi start_hanoi "$port"
  base=http://127.0.0.1:$port

  expect "$origin: the moves" "$(curl -fsS "$base/hanoi/3" | grep -c '"step"')" 7
  expect "$origin: the page" "$(curl -fsS -H 'Accept: text/html' "$base/" | grep -c '^function drawBoard')" 1
  expect "$origin: openapi.yaml" "$(curl -fsS "$base/openapi.yaml" | sed -n 1p)" "openapi: 3.1.0"
done
