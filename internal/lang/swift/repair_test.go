package swift

import (
	"os"
	"slices"
	"strings"
	"testing"

	"codetree/internal/code/facts"
)

// Mending this file gives a text on which the grammar's error recovery loops without reading.
func TestALoopingParseIsCutShort(t *testing.T) {
	text, err := os.ReadFile("testdata/Gaps.swift")
	if err != nil {
		t.Fatal(err)
	}
	before, _, _ := strings.Cut(string(text), "catch {")
	got, _ := reader.Extract(Language.Name, before+"catch {")
	if !slices.ContainsFunc(got.Symbols, func(s facts.Symbol) bool { return s.Qualified == "File::close" }) {
		t.Errorf("symbols %v, unparsed %q", got.Symbols, got.Unparsed)
	}
}

// A newer revision of the grammar fails on this, so it was not taken.
func TestAnEmptyTupleIsAValue(t *testing.T) {
	got, _ := reader.Extract(Language.Name, "func check() -> Outcome { return .success(()) }\n")
	if len(got.ErrorLines) > 0 {
		t.Errorf("syntax errors on the lines %v", got.ErrorLines)
	}
}
