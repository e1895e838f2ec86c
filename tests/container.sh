#!/usr/bin/env bash
# Builds the image and runs it locked down. ENGINE names the container engine (docker by default).
# shellcheck source=tests/shell.sh
source "$(dirname "$0")/shell.sh"
engine=${ENGINE:-docker}
image=localhost/hanoi-check

"$engine" build -t "$image" .
about() { "$engine" image inspect --format "$1" "$image"; }
size=$(about '{{.Size}}')
expect "the image ($size bytes) is at most 6 MB" "$((size <= 6000000))" 1
expect "it runs as a numeric user" "$(about '{{.Config.User}}')" 65532:65532
expect "it listens on every address" "$(about '{{.Config.Env}}' | grep -o 'HANOI_HOST=[0-9.]*')" HANOI_HOST=0.0.0.0
expect "it has a health check" "$(about '{{json .}}' | tr -d ' \n' | grep -o '"CMD","/hanoi","healthcheck"' | sort -u | wc -l)" 1

port=$(free_port)
container=$("$engine" run --detach --read-only --cap-drop=all --memory=32m --memory-swap=32m \
  --env TOKIO_WORKER_THREADS=16 \
  --network=host --env HANOI_HOST=127.0.0.1 --env "PORT=$port" --env HANOI_SHUTDOWN_TIMEOUT=2 "$image")
trap '"$engine" rm --force "$container" >/dev/null; clean_up' EXIT
base=http://127.0.0.1:$port
await_health "$base"

"$engine" exec "$container" /hanoi healthcheck
expect "it streams 4 GB" "$(curl -fsS -o /dev/null -w '%{size_download}' "$base/hanoi/29?format=arrow")" $((8 * (2 ** 29 - 1)))
expect "it checks a long list" \
  "$(curl -fsS "$base/hanoi/23?format=triples" | curl -fsS -X POST -T - "$base/verify/23" | cut -d, -f1)" '{"verdict":"optimal"'

budget=$("$engine" logs "$container" 2>&1 | grep -o 'memory budget [0-9]*M ([^)]*)')
# An engine that cannot enforce a limit discards it.
if [[ $("$engine" inspect --format '{{.HostConfig.Memory}}' "$container") == 0 ]]; then
  echo "NOT RUN: the crowds, since this engine does not enforce --memory"
else
  expect "the budget follows the limit" "$budget" "memory budget 16M (from the container's cgroup limit of 32M)"
  for crowd in $(python3 benches/service/crowds.py); do
    report=$(python3 benches/service/crowds.py "$port" "$crowd")
    expect "it survives $crowd ($report)" "$("$engine" inspect --format '{{.State.Running}}' "$container")" true
  done
fi

begin_download "$base/hanoi/32"
"$engine" stop "$container" >/dev/null
expect "it stops cleanly as PID 1, in mid-download" "$("$engine" inspect --format '{{.State.ExitCode}}' "$container")" 0
expect_download_cut
