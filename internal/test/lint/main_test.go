package main

import (
	"go/parser"
	"go/token"
	"testing"
)

func TestOnlyDeclarationsMayStandInAHead(t *testing.T) {
	for statement, want := range map[string]int{
		"if ok {}":                         0,
		"if err := f(); err != nil {}":     0,
		"for i = 0; i < 3; i++ {}":         0,
		"if err = f(); err != nil {}":      1,
		"if a {} else if n++; n > 1 {}":    1,
		"switch n += 2; n {}":              1,
		"switch x = f(); y := x.(type) {}": 1,
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p; func _() {"+statement+"}", 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := len(hiddenAssignments(file)); got != want {
			t.Errorf("%s: found %d, want %d", statement, got, want)
		}
	}
}
