#!/usr/bin/env bash
# Holds openapi.yaml to the server with schemathesis, which must be on PATH.
# shellcheck source=tests/shell.sh
source "$(dirname "$0")/shell.sh"

port=$(free_port)
start_hanoi "$port" --max-moves 1000
base=http://127.0.0.1:$port
config=$PWD/tests/schemathesis.toml

# schemathesis leaves its caches in the working directory, so it runs outside the checkout.
cd "$scratch"
schemathesis --config-file "$config" run "$base/openapi.yaml" --url "$base" --checks all --seed 1883
