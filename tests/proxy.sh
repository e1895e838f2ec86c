#!/usr/bin/env bash
# Runs the nginx configuration of docs/deployment.md, with gzip on, before two replicas.
# shellcheck source=tests/shell.sh
source "$(dirname "$0")/shell.sh"

first=$(free_port) && start_hanoi "$first"
second=$(free_port) && start_hanoi "$second"
front=$(free_port)
{
  echo "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
  printf '%s_temp_path .;\n' client_body proxy fastcgi uwsgi scgi
  # shellcheck disable=SC2016
  sed -n '/^```nginx/,/^```$/p' docs/deployment.md |
    sed "/^\`\`\`/d; s/:8081;/:$first;/; s/:8082;/:$second;/; s/listen 8000/listen 127.0.0.1:$front/; s/# gzip/gzip/; s|/var/cache/|$scratch/|"
  echo "}"
} >"$scratch/nginx.conf"
nginx -p "$scratch" -c nginx.conf -e error.log &
started+=($!)
base=http://127.0.0.1:$front/puzzle
await_health "$base"

query='?format=text&limit=3'
while [[ -n $query ]]; do
  link=$(curl -fsS -o "$scratch/page" -w '%header{link}' "$base/hanoi/4$query")
  cat "$scratch/page" >>"$scratch/pages"
  query=$(sed -n 's/^<\(?.*\)>; rel="next"$/\1/p' <<<"$link")
done
expect "Link pages under the sub-path" "$(cat "$scratch/pages")" "$(curl -fsS "$base/hanoi/4?format=text")"

expect "gzip" "$(curl -fsS -H 'Accept-Encoding: gzip' "$base/hanoi/12" | gunzip | cksum)" "$(curl -fsS "$base/hanoi/12" | cksum)"
expect "an upload streams through" \
  "$(curl -fsS "$base/hanoi/18?format=text" | curl -fsS -X POST -T - "$base/verify/18" | cut -d, -f1)" '{"verdict":"optimal"'

cache_status() { curl -fsS -o /dev/null -w '%header{x-cache} ' "$base/$1"; }
for path in hanoi/3 count/64 position/3/5; do
  expect "$path is cached" "$(cache_status "$path" && cache_status "$path")" "MISS HIT "
done
expect "a long download is not" "$(cache_status hanoi/16 && cache_status hanoi/16)" "MISS MISS "
expect "each format is cached apart" "$(curl -fsS -H 'Accept: text/plain' "$base/count/64")" 18446744073709551615

path='hanoi/23?format=text'
whole=$(curl -fsS "http://127.0.0.1:$first/$path" | cksum)
begin_download "$base/$path"
if [[ $(curl -fsS "http://127.0.0.1:$first/metrics") == *"hanoi_streams_active 1"* ]]; then
  kill -KILL "${started[0]}"
else
  kill -KILL "${started[1]}"
fi
expect_download_cut
expect "the rest comes as a range" "$(curl -fsS -C - -o "$scratch/moves" -w '%{http_code}' "$base/$path")" 206
expect "the resumed download is whole" "$(cksum <"$scratch/moves")" "$whole"
