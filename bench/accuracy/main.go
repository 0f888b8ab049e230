// Command accuracy compares codetree's definitions and callers in a repository with those of the
// language's own tools: go/parser and go/types, Python's ast, and the TypeScript compiler.
//
//	go run ./bench/accuracy -language go DIR...
//	go run ./bench/accuracy -language python DIR...
//	go run ./bench/accuracy -language typescript -node-modules DIR DIR...
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

// definition is where a name is defined. Path is relative to the repository.
type definition struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Name string `json:"name"`
}

// call is a line that calls a definition.
type call struct {
	Path   string     `json:"path"`
	Line   int        `json:"line"`
	Target definition `json:"target"`
}

// truth is what a language's own tools find.
type truth struct {
	Definitions []definition `json:"definitions"`
	// Functions are the definitions whose callers are compared.
	Functions []definition `json:"functions"`
	// Checked are the files whose calls are known.
	Checked []string `json:"checked"`
	Calls   []call   `json:"calls"`
}

func main() {
	language := flag.String("language", "", "go, python or typescript")
	nodeModules := flag.String("node-modules", "", "a node_modules folder that holds typescript")
	verbose := flag.Bool("v", false, "list every difference")
	flag.Parse()
	if flag.NArg() == 0 {
		fmt.Fprintln(os.Stderr, "accuracy: name at least one repository")
		os.Exit(2)
	}
	for _, dir := range flag.Args() {
		if err := run(*language, dir, *nodeModules, *verbose); err != nil {
			fmt.Fprintln(os.Stderr, "accuracy:", err)
			os.Exit(1)
		}
	}
}

func run(language, dir, nodeModules string, verbose bool) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	var expected *truth
	switch language {
	case "go":
		expected, err = goTruth(dir)
	case "python":
		expected, err = scriptTruth(pythonOracle, "oracle.py", "python3", dir)
	case "typescript":
		expected, err = scriptTruth(typescriptOracle, "oracle.mts", "node", dir, nodeModules)
	default:
		err = errors.New("pass -language go, python or typescript")
	}
	if err != nil {
		return err
	}
	found, err := ask(dir, expected)
	if err != nil {
		return err
	}
	report(filepath.Base(dir), expected, found, verbose)
	return nil
}
