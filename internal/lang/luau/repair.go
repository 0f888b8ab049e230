package luau

import (
	"bytes"

	"codetree/internal/code/scan"
)

// blank turns the line "declare function f(a: A): R" of a definition file into a function with an empty body.
func blank(text []byte) {
	const declare = "declare "
	for line := range bytes.Lines(text) {
		line = bytes.TrimRight(line, " \n")
		if !bytes.HasPrefix(line, []byte(declare+"function ")) {
			continue
		}
		scan.BlankOut(line[:len(declare)])
		if open := bytes.IndexByte(line, '('); open > 0 && len(line)-open >= len("()end") {
			scan.BlankOut(line[open:])
			copy(line[open:], "()")
			copy(line[len(line)-len("end"):], "end")
		}
	}
}
