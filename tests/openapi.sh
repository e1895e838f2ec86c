#!/usr/bin/env bash
# Holds openapi.yaml to the server with schemathesis, which must be on PATH.
# shellcheck source=tests/shell.sh
source "$(dirname "$0")/shell.sh"

port=$(free_port) && start_hanoi "$port" --max-moves 1000
config=$PWD/tests/schemathesis.toml
# It leaves its caches in the working directory.
cd "$scratch"
schemathesis --config-file "$config" run "http://127.0.0.1:$port/openapi.yaml" --url "http://127.0.0.1:$port" --checks all --seed 1883
