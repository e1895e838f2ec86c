// Go's HTTP/2 client, for callers.py. Its arguments are a scenario, the server's URL and a count.
// It prints how many calls were good, and the seconds that the slowest took.
package main

import (
	"bytes"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/http2"
)

var (
	base  = os.Args[2]
	token = "Bearer " + strings.Repeat("x", 4500)

	results sync.Mutex
	good    int
	slowest time.Duration
)

func main() {
	scenarios := map[string]func(shared *http.Client) error{"keep": keep, "pipe": pipe, "burst": burst}
	scenario := scenarios[os.Args[1]]
	count, _ := strconv.Atoi(os.Args[3])

	shared := newClient()
	var callers sync.WaitGroup
	for i := 0; i < count; i++ {
		callers.Add(1)
		go func() {
			defer callers.Done()
			record(scenario(shared))
		}()
	}
	callers.Wait()
	fmt.Println(good, slowest.Seconds())
}

// newClient speaks HTTP/2 without TLS, and has its defaults otherwise.
func newClient() *http.Client {
	dial := func(network, address string, _ *tls.Config) (net.Conn, error) {
		return net.Dial(network, address)
	}
	return &http.Client{Transport: &http2.Transport{AllowHTTP: true, DialTLS: dial}}
}

// keep asks twice a second on a connection of its own. It revalidates, as a cache would.
func keep(_ *http.Client) error {
	client := newClient()
	etag := `"none"`
	wanted := http.StatusOK
	for i := 0; i < 10; i++ {
		request, _ := http.NewRequest("GET", base+"/hanoi/3", nil)
		request.Header.Set("Authorization", token)
		request.Header.Set("If-None-Match", etag)

		header, _, err := call(client, request, wanted)
		if err != nil {
			return err
		}
		etag = header.Get("ETag")
		wanted = http.StatusNotModified
		time.Sleep(500 * time.Millisecond)
	}
	return nil
}

func pipe(shared *http.Client) error {
	moves, err := shared.Get(base + "/hanoi/18?format=text")
	if err != nil {
		return err
	}

	request, _ := http.NewRequest("POST", base+"/verify/18", moves.Body)
	_, verdict, err := call(shared, request, http.StatusOK)
	if err == nil && !bytes.Contains(verdict, []byte(`"verdict":"optimal"`)) {
		return fmt.Errorf("not optimal: %s", verdict)
	}
	return err
}

func burst(shared *http.Client) error {
	request, _ := http.NewRequest("GET", base+"/hanoi/12", nil)
	_, _, err := call(shared, request, http.StatusOK)
	return err
}

// call reads a whole answer, which must have the wanted status, and notes the time that it took.
func call(client *http.Client, request *http.Request, wanted int) (http.Header, []byte, error) {
	start := time.Now()
	response, err := client.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()

	body, err := io.ReadAll(response.Body)
	if response.StatusCode != wanted {
		err = fmt.Errorf("%s got %s", request.URL.Path, response.Status)
	}
	took := time.Since(start)

	results.Lock()
	defer results.Unlock()
	if took > slowest {
		slowest = took
	}
	return response.Header, body, err
}

func record(err error) {
	results.Lock()
	defer results.Unlock()
	if err == nil {
		good++
	} else {
		fmt.Fprintln(os.Stderr, err)
	}
}
