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
