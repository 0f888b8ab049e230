package main

import (
	"regexp"
	"slices"
	"strings"

	"codetree/query"
)

// mutation gives a file's text with one definition changed. Every line keeps its number.
type mutation func(p project, symbol query.Symbol, source string) (edited string, suits bool)

var mutations = []mutation{
	renaming("function", "method"),
	addParameter,
	renaming("class", "struct", "interface", "enum", "type_alias", "const", "var", "field"),
	dropParameter,
	changeInterface,
}

// nameEnd gives the offset after the name in a symbol's header, where what follows it matches next, or -1.
func nameEnd(symbol query.Symbol, source, next string) int {
	start := 0
	for range symbol.LineStart - 1 {
		start += strings.IndexByte(source[start:], '\n') + 1
	}
	const headerBytes = 300
	header := source[start:min(len(source), start+headerBytes)]
	name := regexp.MustCompile(`(?:^|[^\w@.])(` + regexp.QuoteMeta(symbol.Name) + `)\b` + next)
	at := name.FindStringSubmatchIndex(header)
	if at == nil || strings.Count(header[:at[3]], "\n") > symbol.LineEnd-symbol.LineStart {
		return -1
	}
	return start + at[3]
}

func isFunction(symbol query.Symbol) bool {
	return symbol.Kind == "function" || symbol.Kind == "method"
}

func renaming(kinds ...string) mutation {
	return func(_ project, symbol query.Symbol, source string) (string, bool) {
		if !slices.Contains(kinds, symbol.Kind) || symbol.Name == "constructor" || symbol.Name[0] <= '9' {
			return "", false
		}
		next := ""
		if symbol.Kind == "method" {
			next = `[(<]`
		}
		end := nameEnd(symbol, source, next)
		// A Java class must keep the name of its file and of its constructors.
		isTied := symbol.Language == "java" && (symbol.Kind == "class" || symbol.Kind == "enum" || symbol.Parent == "")
		if end < 0 || isTied {
			return "", false
		}
		return source[:end] + "Renamed" + source[end:], true
	}
}

// parametersOf gives the offsets inside the brackets of a function's parameters, if those are plain and on one line.
func parametersOf(symbol query.Symbol, source string) (start, end int, ok bool) {
	if !isFunction(symbol) && symbol.Kind != "constructor" {
		return 0, 0, false
	}
	start = nameEnd(symbol, source, `\(`) + 1
	if start == 0 {
		return 0, 0, false
	}
	end = start + strings.IndexAny(source[start:], "()\n<{")
	return start, end, source[end] == ')' && !strings.HasPrefix(source[start:], "this")
}

func addParameter(p project, symbol query.Symbol, source string) (string, bool) {
	start, end, ok := parametersOf(symbol, source)
	// Go's parameters are either all named or all unnamed.
	if !ok || start < end && !strings.ContainsAny(source[start:end], " ") {
		return "", false
	}
	added := p.parameter
	if start < end {
		added += ", "
	}
	return source[:start] + added + source[start:], true
}

func dropParameter(_ project, symbol query.Symbol, source string) (string, bool) {
	start, end, ok := parametersOf(symbol, source)
	if !ok || start == end {
		return "", false
	}
	if comma := strings.IndexByte(source[start:end], ','); comma >= 0 {
		end = start + comma + 1
	}
	return source[:start] + source[end:], true
}

// changeInterface adds a method to an interface, or renames one of its methods.
func changeInterface(p project, symbol query.Symbol, source string) (string, bool) {
	if symbol.Kind == "method" && strings.HasSuffix(symbol.Parent, "#interface") {
		return renaming("method")(p, symbol, source)
	}
	end := nameEnd(symbol, source, `[^{\n]*\{`)
	if symbol.Kind != "interface" || end < 0 {
		return "", false
	}
	end += strings.IndexByte(source[end:], '{') + 1
	return source[:end] + p.method + source[end:], true
}
