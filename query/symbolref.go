package query

import (
	"slices"
	"strconv"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/lang/table"
)

// maxRefBytes is well above any real id, and bounds the work of trying each way to split one.
const maxRefBytes = 4096

// symbolRef is a caller's name for a symbol, without its path.
type symbolRef struct {
	// name may be qualified, with :: or dots.
	name    string
	kind    facts.Kind
	ordinal int32
	// line is set instead of name for path:line.
	line int
}

// parseSymbolRef takes off a final #kind or [kind], and ~2.
func parseSymbolRef(text string) symbolRef {
	ref := symbolRef{name: strings.TrimSuffix(text, "()")}
	rest, ordinal := text, int64(0)
	if at := strings.LastIndexByte(text, '~'); at > 0 {
		if n, err := strconv.ParseInt(text[at+1:], 10, 32); err == nil && n > 0 {
			rest, ordinal = text[:at], n
			ref = symbolRef{name: rest, ordinal: int32(n)}
		}
	}
	for _, kind := range facts.Kinds {
		for _, suffix := range [...]string{"#" + string(kind), "[" + string(kind) + "]"} {
			if name, ok := strings.CutSuffix(rest, suffix); ok {
				return symbolRef{name: name, kind: kind, ordinal: int32(ordinal)}
			}
		}
	}
	if ref.name == "" {
		ref.name = text
	}
	return ref
}

// pathRef is one way to read a caller's text as a path and a symbol in that file.
type pathRef struct {
	path string
	symbolRef
}

// pathRefs gives each way to split text. Only the file system can tell a.rs::f from module::f.
func pathRefs(text string) (splits []pathRef) {
	const maxSplits = 3
	if at := strings.LastIndexByte(text, ':'); at > 0 && text[at-1] != ':' {
		if line, err := strconv.Atoi(text[at+1:]); err == nil && line > 0 {
			splits = append(splits, pathRef{text[:at], symbolRef{line: line}})
		}
	}
	for at := 1; at < len(text) && len(splits) < maxSplits; at++ {
		if rest, ok := strings.CutPrefix(text[at:], facts.Separator); ok {
			splits = append(splits, pathRef{text[:at], parseSymbolRef(rest)})
		}
	}
	return splits
}

// looksLikePath is true of text that cannot be the start of a qualified name.
func looksLikePath(text string) bool {
	return strings.ContainsAny(text, `/\`) || strings.Contains(text, ".") && table.DialectOf(text) != facts.PlainText
}

func dotted(name string) string { return strings.ReplaceAll(name, facts.Separator, ".") }

// names gives what the symbol's own name could be. A name may itself have a dot, as a heading's does.
func (r symbolRef) names() []string {
	names := []string{r.name}
	for at := range len(r.name) - 1 {
		if c := r.name[at]; (c == '.' || c == ':' || c == '#') && r.name[at+1] != ':' {
			names = append(names, r.name[at+1:])
		}
	}
	return names
}

func (r symbolRef) fits(s *facts.Symbol) bool {
	return (r.kind == "" || r.kind == s.Kind) && (r.ordinal == 0 || r.ordinal == s.Ordinal)
}

// matches reports whether the reference is the symbol's qualified name, or its last parts.
func (r symbolRef) matches(s *facts.Symbol) bool {
	if !r.fits(s) || !strings.HasSuffix(r.name, s.Name) {
		return false
	}
	owners, ok := strings.CutSuffix(dotted(s.Qualified), dotted(r.name))
	return ok && (owners == "" || strings.HasSuffix(owners, "."))
}

// matchesThroughModule accepts pkg.Func and crate::module::Type, whose first parts name the file or its folders.
func (r symbolRef) matchesThroughModule(path string, s *facts.Symbol) bool {
	module, ok := strings.CutSuffix(dotted(r.name), "."+dotted(s.Qualified))
	parts := strings.FieldsFunc(path, func(c rune) bool { return c == '/' || c == '.' })
	return ok && r.fits(s) && slices.Contains(parts, module[strings.LastIndexByte(module, '.')+1:])
}

// in gives the symbols of one file that the reference may mean.
func (r symbolRef) in(path string, outline *facts.Outline) []definition {
	if r.line > 0 {
		if index := outline.Enclosing(r.line); index >= 0 {
			return []definition{{path, outline, index}}
		}
		return nil
	}
	found := definitionsOf(path, outline, r.matches)
	found = prefer(found, func(d definition) bool { return dotted(d.facts().Qualified) == dotted(r.name) })
	if r.kind != "" && r.ordinal == 0 {
		// This is how the id of the first of several namesakes reads.
		found = prefer(found, func(d definition) bool { return d.facts().Ordinal <= 1 })
	}
	return found
}

// likeliest drops what merely repeats a definition's name: prototypes, impl blocks, constructors and headings.
func likeliest(found []definition) []definition {
	found = prefer(found, func(d definition) bool { return d.facts().Kind != facts.Heading })
	found = prefer(found, func(d definition) bool { return !d.facts().Declaration })
	return prefer(found, func(d definition) bool {
		kind := d.facts().Kind
		return kind != facts.Impl && kind != facts.Extension && kind != facts.Constructor
	})
}

// prefer keeps the items that pass, unless none does.
func prefer[T any](items []T, passes func(T) bool) []T {
	if !slices.ContainsFunc(items, passes) {
		return items
	}
	return slices.DeleteFunc(items, func(item T) bool { return !passes(item) })
}
