package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"codetree/bench/internal/corpus"
)

// mutations leave code that still compiles, so that only a test which runs it can fail.
var mutations = [][2]string{
	{" == ", " != "}, {" != ", " == "}, {" === ", " !== "}, {" !== ", " === "}, {" && ", " || "}, {" || ", " && "},
	{" < ", " >= "}, {" > ", " <= "}, {" and ", " or "}, {" or ", " and "}, {" is None", " is not None"},
	{" is not None", " is None"}, {"return true", "return false"}, {"return false", "return true"},
	{"return True", "return False"}, {"return False", "return True"}, {" + 1", " - 1"}, {"if not ", "if "},
}

// statements are how the lines begin that may be changed. Prose in a comment or a string seldom does so.
var statements = []string{"if ", "} else if ", "elif ", "return ", "while ", "const ", "let "}

type fault struct {
	path     string
	line     int
	mutation [2]string
}

func (f fault) String() string {
	return fmt.Sprintf("%s:%d %q to %q", f.path, f.line, f.mutation[0], f.mutation[1])
}

// chooseFaults draws from every place in the product's code where a mutation fits, without asking codetree.
// The suite's own mutations make up the count where the common ones fit too few places.
func (p *project) chooseFaults(count int, seed uint64) ([]fault, error) {
	common, commonErr := p.shuffledFaults(mutations, seed)
	own, ownErr := p.shuffledFaults(p.suite.mutations, seed)
	if faults := slices.Concat(common, own); len(faults) >= count {
		return faults[:count], errors.Join(commonErr, ownErr)
	}
	return nil, errors.Join(commonErr, ownErr, fmt.Errorf("fewer than %d places take a fault", count))
}

func (p *project) shuffledFaults(mutations [][2]string, seed uint64) ([]fault, error) {
	list, err := corpus.Git(p.dir, append([]string{"ls-files", "--"}, p.suite.sources...)...)
	if err != nil {
		return nil, err
	}
	var faults []fault
	for _, path := range strings.Fields(list) {
		content, err := os.ReadFile(filepath.Join(p.dir, path))
		if err != nil {
			return nil, err
		}
		for i, line := range strings.Split(string(content), "\n") {
			begins := func(start string) bool { return strings.HasPrefix(strings.TrimSpace(line), start) }
			for _, mutation := range mutations {
				if slices.ContainsFunc(statements, begins) && strings.Contains(line, mutation[0]) {
					faults = append(faults, fault{path, i + 1, mutation})
				}
			}
		}
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
	return faults, nil
}

func (f fault) appliedTo(content []byte) []byte {
	lines := strings.Split(string(content), "\n")
	lines[f.line-1] = strings.Replace(lines[f.line-1], f.mutation[0], f.mutation[1], 1)
	return []byte(strings.Join(lines, "\n"))
}
