#!/usr/bin/env bash
# Builds the image and runs it locked down, in 32 MiB.
# ENGINE names the container engine (docker by default).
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
workers=16
container=$("$engine" run --detach --read-only --cap-drop=all --memory=32m --memory-swap=32m \
  --env "TOKIO_WORKER_THREADS=$workers" \
  --network=host --env HANOI_HOST=127.0.0.1 --env "PORT=$port" --env HANOI_SHUTDOWN_TIMEOUT=2 "$image")
trap '"$engine" rm --force "$container" >/dev/null; clean_up' EXIT
base=http://127.0.0.1:$port
await_health "$base"

state() { "$engine" inspect --format "$1" "$container"; }
expect "it serves the moves" "$(curl -fsS "$base/hanoi/3" | grep -c '"step"')" 7
"$engine" exec "$container" /hanoi healthcheck
echo "ok: its health check passes"

# An engine that cannot enforce a limit discards it.
if [[ $(state '{{.HostConfig.Memory}}') == 0 ]]; then
  echo "NOT RUN: the crowds, since this engine does not enforce --memory"
else
  budget=$(curl -fsS "$base/metrics" | awk '$1 == "hanoi_memory_budget_bytes" { print int($2 / 2^20) }')
  expect "its budget (${budget}M) is below the limit" "$((budget >= 16 && budget < 32))" 1
  for crowd in downloads never-read paused-uploads unfinished-heads; do
    python3 benches/service/crowds.py "$crowd" --budget "$budget" --workers "$workers" \
      --running "$port" "$(state '{{.State.Pid}}')"
  done
fi

begin_download "$base/hanoi/32"
"$engine" stop "$container" >/dev/null
expect "it stops cleanly as PID 1, in mid-download" "$(state '{{.State.ExitCode}}')" 0
expect_download_cut
