#!/usr/bin/env bash
# Runs the nginx configuration of docs/deployment.md, with gzip on, before two replicas.
# shellcheck source=tests/shell.sh
source "$(dirname "$0")/shell.sh"

# shellcheck disable=SC2016
documented=$(sed -n '/^```nginx/,/^```$/{/^```/!p}' docs/deployment.md)
first=$(free_port) && start_hanoi "$first"
second=$(free_port) && start_hanoi "$second"
front=$(free_port)
{
  echo "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
  printf '%s_temp_path .;\n' client_body proxy fastcgi uwsgi scgi
  # The added header shows what hanoi answered to nginx.
  sed "s/:8081;/:$first;/; s/:8082;/:$second;/; s/listen 8000/listen 127.0.0.1:$front/
    s/# gzip/gzip/; s|/var/cache/|$scratch/|
    /proxy_pass/a add_header X-Upstream-Status \$upstream_status;" <<<"$documented"
  echo "}"
} >"$scratch/nginx.conf"
nginx -p "$scratch" -c nginx.conf -e error.log &
started+=($!)
base=http://127.0.0.1:$front/puzzle
direct=http://127.0.0.1:$first
await_health "$base"

# ask FIGURES PATH [FLAG...] prints curl's figures for one request, and saves $scratch/body.
ask() { curl -s --max-time 20 -o "$scratch/body" -w "$1" "${@:3}" "$base/$2"; }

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

cache_status() { ask '%header{x-cache} ' "$1" -f; }
for path in hanoi/3 count/64 position/3/5; do
  expect "$path is cached" "$(cache_status "$path" && cache_status "$path")" "MISS HIT "
done
expect "a long download is not" "$(cache_status hanoi/16 && cache_status hanoi/16)" "MISS MISS "
expect "each format is cached apart" "$(curl -fsS -H 'Accept: text/plain' "$base/count/64")" 18446744073709551615

path='hanoi/32?format=text'
for range in 0-22 1000-1022 -23; do
  expect "hanoi is asked for only bytes $range" \
    "$(ask '%{http_code} %header{x-upstream-status}' "$path" -r "$range")" "206 206"
  expect "and they arrive" "$(<"$scratch/body")" "$(curl -fsS -r "$range" "$direct/$path")"
done
expect "a cached answer serves ranges" "$(ask '%{http_code} %header{x-cache}' hanoi/3 -r 5-9)" "206 HIT"

id_for() { ask '%header{x-cache} %header{x-request-id}' count/7 -H "X-Request-Id: $1"; }
expect "each caller gets its own id" "$(id_for one), $(id_for two)" "MISS one, HIT two"
expect "callers without an id, or with one too long, get new ones" \
  "$(for id in one '' '' "$(printf '%0129d' 0)"{,}; do id_for "$id" && echo; done | sort -u | wc -l)" 5
expect "an error has the id too" \
  "$(ask '%{http_code} %header{x-request-id}' nowhere -H 'X-Request-Id: one')" "404 one"

for path in hanoi/11 hanoi/16; do
  tag=$(ask '%header{etag}' "$path" --compressed)
  truncate --size 1000 "$scratch/body"
  expect "$path resumes by a compressed answer's tag, less its W/" \
    "${tag:0:2} $(ask '%{http_code}' "$path" -C - -H "If-Match: ${tag#W/}")" "W/ 206"
  expect "and is whole" "$(cksum <"$scratch/body")" "$(curl -fsS "$direct/$path" | cksum)"
  expect "the weak tag is refused" "$(ask '%{http_code}' "$path" -r 1000- -H "If-Match: $tag")" 412
done

# Waiting for these would take minutes, so the text is read instead. nginx's default is 60 seconds.
idle_timeout=$("$HANOI" --help | tr -d '\n' | grep -oP -- '--idle-timeout <.*?default: \K\d+')
for name in client_body_timeout proxy_send_timeout proxy_read_timeout send_timeout; do
  seconds=$(sed -n "s/^ *$name \(.*\);/\1/p" <<<"$documented" | sed 's/s$//; s/m$/ * 60/')
  expect "$name outlasts hanoi's $idle_timeout seconds" "$(((${seconds:-60}) > idle_timeout))" 1
done

expect "an answer that no one asks for again stays cached for a day" "$(grep -c 'inactive=1d' <<<"$documented")" 1

# Leading zeros fill the second query to nearly the 8 KiB that nginx accepts.
odd=$(seq -s %2C 127 -2 1) even=$(seq -s %2C 128 -2 2)
for digits in 1000 7000; do
  query="from=${odd//%2C/,}/${even//%2C/,}/&to=$even%2F%2F$odd&limit=$(printf "%0${digits}d" 1)"
  expect "Link fits with a query of ${#query} bytes" \
    "$(ask '%{http_code} %header{link}' "hanoi/128?$query" | sed 's/<.*>; //')" '200 rel="next"'
done

path='hanoi/23?format=text'
whole=$(curl -fsS "$direct/$path" | cksum)
begin_download "$base/$path"
if [[ $(curl -fsS "$direct/metrics") == *"hanoi_streams_active 1"* ]]; then
  kill -KILL "${started[0]}"
else
  kill -KILL "${started[1]}"
fi
expect_download_cut
expect "the rest comes as a range" "$(curl -fsS -C - -o "$scratch/moves" -w '%{http_code}' "$base/$path")" 206
expect "the resumed download is whole" "$(cksum <"$scratch/moves")" "$whole"
