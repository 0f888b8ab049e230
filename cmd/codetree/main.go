// Command codetree is a git-aware code index for AI coding agents.
package main

import (
	"os"

	"codetree/cli"
	"codetree/internal/base/heap"
)

func main() {
	heap.Pace()
	os.Exit(cli.Main(os.Args[1:]))
}
