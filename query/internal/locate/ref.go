package locate

import (
	"slices"
	"strconv"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/lang/table"
	"codetree/query/internal/view"
)

// MaxRefBytes is well above any real id, and bounds the work of trying each way to split one.
const MaxRefBytes = 4096

// Ref is a caller's name for a symbol, without its path.
type Ref struct {
	// name may be qualified, with :: or dots.
	name    string
	kind    facts.Kind
	ordinal int32
	// whole is set where name was followed by parameters in brackets. It is name with those, which may be all of
	// a heading's name or a test's.
	whole, parameters string
	// line is set instead of name for path:line.
	line int
}

// ParseRef takes off a final #kind or [kind], ~2, and a list of parameters.
func ParseRef(text string) Ref {
	ref := parseSuffixes(text)
	// In an id the name is as it stands.
	if name, parameters, found := cutParameters(ref.name); found && name != "" && ref.kind == "" {
		ref.whole, ref.name, ref.parameters = ref.name, name, parameters
	}
	return ref
}

func parseSuffixes(text string) Ref {
	ref := Ref{name: text}
	rest, ordinal := text, int64(0)
	if at := strings.LastIndexByte(text, '~'); at > 0 {
		if n, err := strconv.ParseInt(text[at+1:], 10, 32); err == nil && n > 0 {
			rest, ordinal = text[:at], n
			ref = Ref{name: rest, ordinal: int32(n)}
		}
	}
	for _, kind := range facts.Kinds {
		for _, suffix := range [...]string{"#" + string(kind), "[" + string(kind) + "]"} {
			if name, ok := strings.CutSuffix(rest, suffix); ok {
				return Ref{name: name, kind: kind, ordinal: int32(ordinal)}
			}
		}
	}
	if ref.name == "" {
		ref.name = text
	}
	return ref
}

// Split is one way to read a caller's text as a path and a symbol in that file.
type Split struct {
	Path string
	Ref
}

// Splits gives each way to split text. Only the file system can tell a.rs::f from module::f.
func Splits(text string) (splits []Split) {
	const maxSplits = 3
	if at := strings.LastIndexByte(text, ':'); at > 0 && text[at-1] != ':' {
		if line, err := strconv.Atoi(text[at+1:]); err == nil && line > 0 {
			splits = append(splits, Split{text[:at], Ref{line: line}})
		}
	}
	for at := 1; at < len(text) && len(splits) < maxSplits; at++ {
		if rest, ok := strings.CutPrefix(text[at:], facts.Separator); ok {
			splits = append(splits, Split{text[:at], ParseRef(rest)})
		}
	}
	return splits
}

// LooksLikePath is true of text that cannot be the start of a qualified name.
func LooksLikePath(text string) bool {
	return strings.ContainsAny(text, `/\`) || strings.Contains(text, ".") && table.DialectOf(text) != facts.PlainText
}

func dotted(name string) string { return strings.ReplaceAll(name, facts.Separator, ".") }

// names gives what the symbol's own name could be. A name may itself have a dot, as a heading's does.
func (r Ref) names() (names []string) {
	if r.whole != "" {
		names = r.asWhole().names()
	}
	names = append(names, r.name)
	for at := range len(r.name) - 1 {
		if c := r.name[at]; (c == '.' || c == ':' || c == '#') && r.name[at+1] != ':' {
			names = append(names, r.name[at+1:])
		}
	}
	return names
}

func (r Ref) fits(s *facts.Symbol) bool {
	return (r.kind == "" || r.kind == s.Kind) && (r.ordinal == 0 || r.ordinal == s.Ordinal)
}

// Matches reports whether the reference is the symbol's qualified name, or its last parts.
func (r Ref) Matches(s *facts.Symbol) bool {
	if r.whole != "" && r.asWhole().Matches(s) {
		return true
	}
	if !r.fits(s) || !strings.HasSuffix(r.name, s.Name) {
		return false
	}
	owners, ok := strings.CutSuffix(dotted(s.Qualified), dotted(r.name))
	return ok && (owners == "" || strings.HasSuffix(owners, "."))
}

// MatchesThroughModule accepts pkg.Func and crate::module::Type, whose first parts name the file or its folders.
func (r Ref) MatchesThroughModule(path string, s *facts.Symbol) bool {
	module, ok := strings.CutSuffix(dotted(r.name), "."+dotted(s.Qualified))
	parts := strings.FieldsFunc(path, func(c rune) bool { return c == '/' || c == '.' })
	return ok && r.fits(s) && slices.Contains(parts, module[strings.LastIndexByte(module, '.')+1:])
}

// in gives the symbols of one file that the reference may mean.
func (r Ref) in(path string, outline *facts.Outline) []view.Definition {
	if r.line > 0 {
		if index := facts.AtLine(outline, r.line); index >= 0 {
			return []view.Definition{view.At(path, outline, index)}
		}
		return nil
	}
	found := view.Prefer(view.Select(path, outline, r.Matches), isMajor)
	found = view.Prefer(found, func(d view.Definition) bool { return dotted(d.Facts().Qualified) == dotted(r.name) })
	if r.kind != "" && r.ordinal == 0 {
		// This is how the id of the first of several namesakes reads.
		found = view.Prefer(found, func(d view.Definition) bool { return d.Facts().Ordinal <= 1 })
	}
	return found
}

func isMajor(d view.Definition) bool { return !d.Facts().Minor }

// likeliest drops what merely repeats a definition's name: prototypes, impl blocks, constructors and headings.
// A field or a test yields to any other symbol of its name; its id, or #field, still finds it.
func likeliest(found []view.Definition) []view.Definition {
	found = view.Prefer(found, func(d view.Definition) bool { return d.Facts().Kind != facts.Heading })
	found = view.Prefer(found, isMajor)
	found = view.Prefer(found, func(d view.Definition) bool { return d.Facts().Kind != facts.Test })
	found = view.Prefer(found, func(d view.Definition) bool { return !d.Facts().Declaration })
	return view.Prefer(found, func(d view.Definition) bool {
		kind := d.Facts().Kind
		return kind != facts.Impl && kind != facts.Extension && kind != facts.Constructor
	})
}

// InFile joins a symbol's name to the file that it is in, unless it has a path of its own.
func InFile(path, symbol string) string {
	if path == "" || StartsWithPath(symbol) {
		return symbol
	}
	return path + facts.Separator + symbol
}

// StartsWithPath reports whether the name of a symbol says which file that is in.
func StartsWithPath(text string) bool {
	splits := Splits(text)
	return len(splits) > 0 && LooksLikePath(splits[0].Path)
}

// RefTo names a definition so that it can be found again in another version of its file.
func RefTo(d view.Definition) Ref {
	return Ref{name: d.Facts().Qualified, kind: d.Facts().Kind, ordinal: d.Facts().Ordinal}
}

// ByName refers to every symbol with a name.
func ByName(name string) Ref { return Ref{name: name} }

// SplitID gives an id's path, and a reference to the symbol and its overloads, which a new one may renumber.
func SplitID(id string) (path string, ref Ref) {
	path, name, _ := strings.Cut(id, facts.Separator)
	ref = ParseRef(name)
	ref.ordinal = 0
	return path, ref
}
