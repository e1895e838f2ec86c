#!/usr/bin/env bash
# Generates four clients with the commands in docs/api.md, and calls the server through each. Then
# runs that page's own programs. It needs Go, a JDK, Debian's libgeronimo-annotation-1.3-spec-java
# and the packages that tests/clients/ lists.
# shellcheck source=tests/shell.sh
source "$(dirname "$0")/shell.sh"

port=$(free_port)
start_hanoi "$port"
base=http://127.0.0.1:$port
page=$PWD/docs/api.md
expected=$(grep -v '^#' tests/clients/expected.txt)
PATH=$PWD/tests/clients/node_modules/.bin:$PATH

# example HEADING LANGUAGE prints the page's code in that language under that heading.
example() {
  sed -n "/^#.* $1\$/,/^##/p" "$page" | sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/p" | grep -v '^```' |
    sed "s/localhost:8080/127.0.0.1:$port/"
}

# quietly COMMAND... shows the output only if the command fails.
quietly() {
  if ! "$@" >"$scratch/log" 2>&1; then
    cat "$scratch/log" >&2
    return 1
  fi
}

cp openapi.yaml tests/clients/{call.*,Call.java} "$scratch"
ln -s "$PWD"/tests/clients/{node_modules,package.json} "$scratch"
cd "$scratch"
example "Generated clients" sh >generate.sh
quietly bash -e generate.sh

quietly go mod init example
go vet call.go
expect "Go" "$(go run call.go "$base")" "$expected"
expect "Go accepts members that it does not know" "$(grep -l DisallowUnknownFields hanoi/model_*.go)" ""

# The generator's own jar holds all that its Java client needs, except for one annotation.
generator=$(python3 -c 'import openapi_generator_cli as package; print(*package.__path__)')
export CLASSPATH=classes:$generator/openapi-generator.jar:/usr/share/java/geronimo-annotation-1.3-spec.jar
mapfile -t sources < <(find hanoi-java/src/main -name '*.java')
quietly javac -proc:none -d classes "${sources[@]}"
javac -proc:none -Xlint:all,-path -Werror -d classes Call.java
expect "Java" "$(java Call "$base")" "$expected"

quietly mypy --strict --follow-imports silent call.py
expect "Python" "$(python3 call.py "$base")" "$expected"

tsc --strict --module nodenext --target es2022 call.ts
expect "TypeScript" "$(node call.js "$base")" "$expected"

# Each program prints the steps from 10^21 + 1 to 10^21 + 100000.
example "Reading a stream" python >stream.py
example "Reading a stream" js >stream.js
steps=$(seq -f '1%021.0f' 100000 | cksum)
expect "Python reads a stream" "$(python3 stream.py | cut -d ' ' -f 1 | cksum)" "$steps"
expect "JavaScript reads a stream" "$(node stream.js | cut -d ' ' -f 1 | cksum)" "$steps"

example "Following Link" python >pages.py
example "Following Link" java >Pages.java
moves=$(printf '%s --> %s\n' A C A B C B A C B A B C A C)
expect "Python follows Link" "$(python3 pages.py)" "$moves"
expect "Java follows Link" "$(java Pages.java)" "$moves"
