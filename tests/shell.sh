# shellcheck shell=bash
# What the shell checks share. Sourcing it moves to the project's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

HANOI=${HANOI:-target/debug/hanoi}
scratch=$(mktemp -d)
started=()

# Ends the programs in $started, and removes the scratch directory.
clean_up() {
  kill "${started[@]}" 2>/dev/null || true
  wait
  rm -rf "$scratch"
}
trap clean_up EXIT

free_port() {
  python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'
}

# expect WHAT FOUND WANTED ends the script unless FOUND equals WANTED.
expect() {
  if [[ $2 != "$3" ]]; then
    echo "FAILED: $1: found '$2', wanted '$3'" >&2
    exit 1
  fi
  echo "ok: $1"
}

# await_health URL waits until the service at that address answers.
await_health() {
  curl -fs -o /dev/null --retry 20 --retry-delay 1 --retry-all-errors "$1/healthz"
}

# start_hanoi PORT [FLAG...] runs the binary in $HANOI.
start_hanoi() {
  RUST_LOG=warn "$HANOI" --host 127.0.0.1 --port "$@" &
  started+=($!)
  await_health "http://127.0.0.1:$1"
}

# begin_download URL saves it slowly to $scratch/moves, and returns once bytes have arrived.
begin_download() {
  curl -fs --limit-rate 10M --max-time 60 -o "$scratch/moves" "$1" &
  download=$!

  until [[ -s $scratch/moves ]]; do
    # This fails if curl has ended, so that the wait cannot be endless.
    kill -0 "$download"
    sleep 0.1
  done
}

# Waits for the download that begin_download started.
expect_download_cut() {
  local partial_file=18 # curl's exit status for a body that ended early
  local status=0
  wait "$download" || status=$?
  expect "curl sees that the download was cut" "$status" "$partial_file"
}
