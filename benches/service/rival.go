// The textbook recursion, streamed through a buffered writer. Its argument is the port.
package main

import (
	"bufio"
	"fmt"
	"log"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
)

// Long answers want a large buffer, and short ones should not pay for making it.
var writers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 64<<10) }}

func main() {
	http.HandleFunc("/hanoi/", moves)
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Args[1], nil))
}

func moves(response http.ResponseWriter, request *http.Request) {
	disks, err := strconv.Atoi(strings.TrimPrefix(request.URL.Path, "/hanoi/"))
	if err != nil {
		http.Error(response, err.Error(), http.StatusBadRequest)
		return
	}
	out := writers.Get().(*bufio.Writer)
	defer writers.Put(out)
	out.Reset(response)
	defer out.Flush()

	if request.URL.Query().Get("format") == "text" {
		response.Header().Set("Content-Type", "text/plain; charset=utf-8")
		writeText(out, disks)
	} else {
		response.Header().Set("Content-Type", "application/json")
		writeJSON(out, disks)
	}
}

func writeText(out *bufio.Writer, disks int) {
	step := 0
	solve(disks, 'A', 'C', 'B', func(_ int, from, to byte) {
		step++
		fmt.Fprintf(out, "%d:from %c to %c\n", step, from, to)
	})
}

func writeJSON(out *bufio.Writer, disks int) {
	total := 1<<disks - 1
	fmt.Fprintf(out, `{"disks":%d,"pegs":3,"total_moves":%d,"total_moves_str":"%d","moves":[`, disks, total, total)

	step := 0
	separator := "\n"
	solve(disks, 'A', 'C', 'B', func(disk int, from, to byte) {
		step++
		out.WriteString(separator)
		fmt.Fprintf(out, `{"step":%d,"disk":%d,"from":"%c","to":"%c"}`, step, disk, from, to)
		separator = ",\n"
	})
	out.WriteString("\n]}\n")
}

func solve(disks int, from, to, spare byte, emit func(disk int, from, to byte)) {
	if disks > 0 {
		solve(disks-1, from, spare, to, emit)
		emit(disks, from, to)
		solve(disks-1, spare, to, from, emit)
	}
}
