//go:build unix

package mcp

import (
	"bufio"
	"encoding/json"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// These benchmarks show what each trick on the path of a call gains. docs/benchmarks.md has their figures.

var (
	benchFiles = map[string]string{"a.py": "def helper():\n    return 1\n\n\ndef target():\n    return helper()\n"}
	benchRead  = object{"symbol_id": "target"}
)

func BenchmarkDecode(b *testing.B) {
	line, _ := json.Marshal(toolCall(1, "codetree_read", benchRead))
	for name, decode := range map[string]func([]byte) (jsonrpc.Message, error){
		"ours": decodeMessage, "sdk": jsonrpc.DecodeMessage,
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := decode(line); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// compare times two ways in turn, so that whatever else the machine does falls on both, and reports their medians.
func compare(b *testing.B, with, without func()) {
	times := map[string][]time.Duration{}
	for b.Loop() {
		for name, way := range map[string]func(){"with": with, "without": without} {
			started := time.Now()
			way()
			times[name] = append(times[name], time.Since(started))
		}
	}
	for name, taken := range times {
		slices.Sort(taken)
		b.ReportMetric(float64(taken[len(taken)/2].Nanoseconds())/1000, "µs-"+name)
	}
}

func BenchmarkYield(b *testing.B) {
	dir := newFolder(b, benchFiles)
	compare(b, roundTripper(b, dir, true), roundTripper(b, dir, false))
}

// blockingPipe is like standard input, and unlike os.Pipe: a read from it holds its thread.
func blockingPipe(b *testing.B) (reader, writer *os.File) {
	var ends [2]int
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := syscall.Pipe(ends[:]); err != nil {
		b.Fatal(err)
	}
	syscall.CloseOnExec(ends[0])
	syscall.CloseOnExec(ends[1])
	return os.NewFile(uintptr(ends[0]), "reader"), os.NewFile(uintptr(ends[1]), "writer")
}

// roundTripper starts a server, and gives a function that makes one call of it.
func roundTripper(b *testing.B, dir string, yields bool) func() {
	serverIn, clientOut := blockingPipe(b)
	clientIn, serverOut := blockingPipe(b)
	connection := newTransport(serverIn, serverOut)
	if !yields {
		connection.yield = func() {}
	}
	ended := make(chan error)
	go func() { ended <- serve(b.Context(), connection, Options{Dir: dir}) }()
	b.Cleanup(func() {
		_ = clientOut.Close()
		<-ended
	})
	requests, answers := json.NewEncoder(clientOut), bufio.NewScanner(clientIn)
	ask := func(request object) {
		if err := requests.Encode(request); err != nil || !answers.Scan() {
			b.Fatal("no answer: ", err)
		}
	}
	ask(request(0, "initialize", object{"protocolVersion": "2025-06-18", "capabilities": object{}}))
	return func() { ask(toolCall(1, "codetree_read", benchRead)) }
}
