package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"codetree/bench/accuracy/truth"
	"codetree/query"
)

// The compiler has a field for each struct that uses a macro of fields, and places it at that use. codetree has one,
// where the macro's body names it. This file makes the truth count them as codetree does.

var identifier = regexp.MustCompile(`\w+`)

// macroFields finds fields by reading the text of the macros in compiled files.
type macroFields struct {
	dir    string
	macros map[string][]query.Symbol
	lines  map[string][]string
}

// joinMacroFields moves each field that a macro declares to its place in the macro, and joins those that meet there.
func joinMacroFields(dir string, t *truth.Truth, symbols []query.Symbol) {
	m := macroFields{dir, map[string][]query.Symbol{}, map[string][]string{}}
	for _, s := range symbols {
		if s.Kind == "macro" && t.Files[s.Path] {
			m.macros[s.Name] = append(m.macros[s.Name], s)
		}
	}
	joined := map[truth.Name]*truth.Definition{}
	for _, d := range definitionsOf(t) {
		if d.Kind != truth.Field || len(m.macros) == 0 {
			continue
		}
		line, ok := m.declaring(identifier.FindString(m.text(d.Places[0].Line)), d.Name, map[string]bool{})
		if !ok {
			continue
		}
		key := truth.Name{Line: line, Text: d.Name}
		first := joined[key]
		if first == nil {
			d.Places, joined[key] = []truth.Place{{Line: line}}, d
			continue
		}
		for at, sites := range d.Sites {
			first.Sites[at] = append(first.Sites[at], sites...)
		}
		delete(t.Definitions, d.Key)
	}
}

// declaring gives the line on which a macro, or one that it uses, declares a field.
func (m macroFields) declaring(macro, field string, seen map[string]bool) (truth.Line, bool) {
	if seen[macro] {
		return truth.Line{}, false
	}
	seen[macro] = true
	for _, s := range m.macros[macro] {
		for number := s.LineStart; number <= s.LineEnd; number++ {
			line := truth.Line{Path: s.Path, Number: number}
			code, _, _ := strings.Cut(m.text(line), "/*")
			names := identifier.FindAllString(code, -1)
			if slices.Contains(names, field) && strings.Contains(code, ";") {
				return line, true
			}
			for _, name := range names {
				if inner, ok := m.declaring(name, field, seen); ok {
					return inner, true
				}
			}
		}
	}
	return truth.Line{}, false
}

// text is empty for a line that cannot be read.
func (m macroFields) text(line truth.Line) string {
	if m.lines[line.Path] == nil {
		text, _ := os.ReadFile(filepath.Join(m.dir, line.Path))
		m.lines[line.Path] = strings.Split(string(text), "\n")
	}
	if line.Number < 1 || line.Number > len(m.lines[line.Path]) {
		return ""
	}
	return m.lines[line.Path][line.Number-1]
}
