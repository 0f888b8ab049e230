package render

import (
	"strconv"
	"strings"
	"unicode"

	"codetree/internal/base/textfile"
	"codetree/query"
)

const (
	maxImports = 40
	// An outline whose signatures take more than briefFromBytes is brief. It then leaves out the imports, and
	// the parameters of a signature that is longer than briefSignatureBytes. The rest is cut at briefRestBytes.
	briefFromBytes      = 2000
	briefSignatureBytes = 48
	briefRestBytes      = 36
)

// Outline writes a file's symbols from number offset on. For an agent, a long outline is brief.
func (w *Writer) Outline(r *query.OutlineResult, offset int) {
	size := 0
	for i := range r.Symbols {
		size += len(r.Symbols[i].Signature)
	}
	w.outline(r, offset, size > briefFromBytes && !w.Shell)
}

// FullOutline is Outline with every signature whole.
func (w *Writer) FullOutline(r *query.OutlineResult, offset int) { w.outline(r, offset, false) }

func (w *Writer) outline(r *query.OutlineResult, offset int, brief bool) {
	size := strings.TrimSpace(r.Language + " " + Count(r.Lines, "line"))
	w.Print(w.name(r.Path), " hash=", r.Hash.Short(), " ", size, "\n")
	if offset == 0 && !brief {
		w.imports(r.Imports)
	}
	depths, defined := make(map[string]int, len(r.Symbols)), map[string]bool{}
	for _, s := range r.Symbols {
		depths[s.ID] = depths[s.Parent] + 1
		defined[s.Signature] = defined[s.Signature] || !s.Declaration && s.Parent == ""
	}
	rest, lead := r.Symbols[min(max(offset, 0), len(r.Symbols)):], ""
	w.page(offset, len(rest), len(r.Symbols), func(i int) {
		s, depth := &rest[i], min(depths[rest[i].ID]-1, 8)
		isRepeat := s.Declaration && s.Parent == "" && defined[s.Signature]
		if !brief {
			w.Print(strings.Repeat("  ", depth))
			w.symbolLine(s)
		} else if !isRepeat {
			w.Print(strings.Repeat(" ", depth), strconv.Itoa(s.LineStart), " ", w.code(briefSignature(s, &lead)), "\n")
		}
	})
	switch {
	case brief:
		w.note("shortened, without imports: full=true gives all")
	case r.MoreFields > 0 && w.Shell:
		w.note("%s left out: --fields gives all", Count(r.MoreFields, "field"))
	case r.MoreFields > 0:
		w.note("%s left out: full=true gives all", Count(r.MoreFields, "field"))
	}
	switch {
	case r.Unparsed != "":
		w.note("not parsed (%s): read it by lines", r.Unparsed)
	case len(r.Symbols)+r.MoreFields == 0:
		w.note("no symbols: read it by lines")
	case len(r.ErrorLines) > 0:
		w.note("the parser met syntax that it does not know at line %d; symbols near it may be missing",
			r.ErrorLines[0])
	}
}

// symbolLines lists symbols, naming each file other than path as it comes. It says how many fitted.
func (w *Writer) symbolLines(symbols []query.Symbol, path string) int {
	return w.fitting(len(symbols), func(i int) {
		if symbols[i].Path != path {
			path = symbols[i].Path
			w.Print("in ", w.name(path), ":\n")
		}
		w.Print("  ")
		w.symbolLine(&symbols[i])
	})
}

func (w *Writer) symbolLine(s *query.Symbol) {
	signature := s.Signature
	if !strings.Contains(signature, s.Name) {
		signature = strings.TrimSpace(s.Name + " " + signature)
	}
	w.Print(w.styled(styleNumber, lineRange(s.LineStart, s.LineEnd)), " ", w.code(signature), "\n")
}

func (w *Writer) imports(imports []query.Import) {
	var modules []string
	seen := map[string]bool{}
	for _, imported := range imports {
		if seen[imported.Module] {
			continue
		}
		seen[imported.Module] = true
		modules = append(modules, w.code(imported.Module))
	}
	if len(modules) > 0 {
		shown := min(len(modules), maxImports)
		w.Print("imports: ", w.some(shown, len(modules), func(i int) string { return modules[i] }), "\n")
	}
}

// briefSignature leaves out long parameters, and what stands before the name if that is lead, as in the line before.
func briefSignature(s *query.Symbol, lead *string) string {
	at := nameOffset(s)
	if at < 0 {
		*lead = ""
		return textfile.Shorten(strings.TrimSpace(s.Name+" "+s.Signature), len(s.Name)+briefSignatureBytes)
	}
	before, after := s.Signature[:at], s.Signature[at+len(s.Name):]
	if len(s.Signature) > briefSignatureBytes {
		after = textfile.Shorten(withoutParameters(after), briefRestBytes)
	}
	isRepeat := before == *lead && len(before) > 2*len(elided)
	*lead = before
	if isRepeat {
		before = elided
	}
	return before + s.Name + after
}

// nameOffset finds the name in a signature, and not a longer word or a receiver's type that has the same letters.
func nameOffset(s *query.Symbol) int {
	inWord := func(text string, at int) bool {
		if at < 0 || at >= len(text) {
			return false
		}
		r := rune(text[at])
		return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	first := -1
	for from := 0; s.Name != ""; {
		found := strings.Index(s.Signature[from:], s.Name)
		if found < 0 {
			break
		}
		at, end := from+found, from+found+len(s.Name)
		from = end
		if inWord(s.Signature, at-1) || inWord(s.Signature, end) {
			continue
		}
		if strings.HasPrefix(s.Signature[end:], "(") {
			return at
		}
		if first < 0 {
			first = at
		}
	}
	return first
}

// withoutParameters empties the first pair of round brackets.
func withoutParameters(text string) string {
	open, depth := strings.IndexByte(text, '('), 0
	for at := max(open, 0); open >= 0 && at < len(text); at++ {
		switch text[at] {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 && at-open > len(elided)+1 {
			return text[:open+1] + elided + text[at:]
		} else if depth == 0 {
			return text
		}
	}
	if open < 0 {
		return text
	}
	// The signature was cut among its parameters.
	return text[:open+1] + elided + ")"
}
