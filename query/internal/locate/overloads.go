package locate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/query/internal/view"
)

// cutParameters splits "Type.method(int, String)" before the bracket that its last one closes.
func cutParameters(text string) (name, parameters string, found bool) {
	if !strings.HasSuffix(text, ")") {
		return text, "", false
	}
	depth := 0
	for at := len(text) - 1; at > 0; at-- {
		switch text[at] {
		case ')':
			depth++
		case '(':
			depth--
		}
		if depth == 0 {
			return strings.TrimSpace(text[:at]), text[at+1 : len(text)-1], true
		}
	}
	return text, "", false
}

// withParameters keeps the functions whose parameters are most like those that a caller wrote.
// A parameter may be given by its type, its name or both, without qualifiers and type arguments.
func withParameters(found []view.Definition, written string) (best []view.Definition) {
	wanted, fewest := splitParameters(written), -1
	for _, d := range found {
		extra, fits := extraWords(parametersOf(d.Facts()), wanted)
		switch {
		case !fits || !strings.Contains(d.Facts().Signature, "("):
		case fewest < 0 || extra < fewest:
			best, fewest = []view.Definition{d}, extra
		case extra == fewest:
			best = append(best, d)
		}
	}
	return best
}

// extraWords counts the words of the declared parameters that the caller left out.
func extraWords(declared, wanted [][]string) (extra int, fits bool) {
	if len(declared) == len(wanted)+1 && isReceiver(declared[0]) {
		declared = declared[1:]
	}
	if len(declared) != len(wanted) {
		return 0, false
	}
	for i, words := range wanted {
		rest := declared[i]
		for _, word := range words {
			at := slices.Index(rest, word)
			if at < 0 {
				return 0, false
			}
			rest = rest[at+1:]
		}
		extra += len(declared[i]) - len(words)
	}
	return extra, true
}

func isReceiver(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return word == "self" || word == "cls" })
}

// parametersOf reads the brackets that follow a function's name in its signature.
func parametersOf(s *facts.Symbol) [][]string {
	for rest := s.Signature; ; {
		var found bool
		_, rest, found = strings.Cut(rest, s.Name)
		if !found {
			return nil
		}
		after := strings.TrimSpace(rest)
		if strings.HasPrefix(after, "<") || strings.HasPrefix(after, "[") {
			after = strings.TrimSpace(after[min(len(after), closing(after)+1):])
		}
		if strings.HasPrefix(after, "(") {
			return splitParameters(after[1:closing(after)])
		}
	}
}

// nesting gives 1 for a byte that opens brackets and -1 for one that closes them. An arrow does neither.
func nesting(text string, at int) int {
	switch c := text[at]; {
	case c == '>' && at > 0 && (text[at-1] == '-' || text[at-1] == '='):
		return 0
	case strings.IndexByte("([{<", c) >= 0:
		return 1
	case strings.IndexByte(")]}>", c) >= 0:
		return -1
	}
	return 0
}

// closing finds the bracket that closes the one at the start of text, or else gives its length.
func closing(text string) int {
	depth := 0
	for at := range len(text) {
		depth += nesting(text, at)
		if depth == 0 {
			return at
		}
	}
	return len(text)
}

// splitParameters gives the words of each parameter in a list.
func splitParameters(list string) (parameters [][]string) {
	depth, start := 0, 0
	list += ","
	for at := range len(list) {
		depth += nesting(list, at)
		if list[at] != ',' || depth > 0 {
			continue
		}
		if words := wordsOf(list[start:at]); len(words) > 0 && !slices.Equal(words, []string{"void"}) {
			parameters = append(parameters, words)
		}
		start = at + 1
	}
	return parameters
}

// wordsOf keeps a parameter's names, and the marks of arrays, pointers, references and repetition.
// It drops qualifiers, annotations and a default value.
func wordsOf(parameter string) (words []string) {
	parameter, _, _ = strings.Cut(strings.ReplaceAll(parameter, "=>", " "), "=")
	spaced := strings.NewReplacer("...", " ... ", "::", ".", "[", " [ ", "*", " * ", "&", " & ").Replace(parameter)
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(":,<>()]{}?", r) }
	for word := range strings.FieldsFuncSeq(spaced, separates) {
		if word != "..." {
			word = word[strings.LastIndexByte(word, '.')+1:]
		}
		if word != "" && word != "final" && word[0] != '@' {
			words = append(words, word)
		}
	}
	return words
}

// written gives the name as the caller wrote it.
func (r Ref) written() string { return cmp.Or(r.whole, r.name) }

func (r Ref) asWhole() Ref { return Ref{name: r.whole, ordinal: r.ordinal} }

func areOverloads(a, b view.Definition) bool {
	areNamesakes := a.Path == b.Path && a.Index != b.Index && a.Facts().Qualified == b.Facts().Qualified
	return areNamesakes && a.Facts().Kind.IsCallable() && b.Facts().Kind.IsCallable()
}

func withSignature(d view.Definition) string {
	const mostBytes = 160
	return d.ID() + " (" + textfile.Shorten(d.Facts().Signature, mostBytes) + ")"
}

// overloadsAmong keeps the symbols that have the parameters which the caller wrote, if any.
func (r Ref) overloadsAmong(found []view.Definition) ([]view.Definition, error) {
	if r.whole == "" {
		return found, nil
	}
	isWhole := func(d view.Definition) bool { return r.asWhole().Matches(d.Facts()) }
	if slices.ContainsFunc(found, isWhole) {
		return view.Prefer(found, isWhole), nil
	}
	fitting := withParameters(found, r.parameters)
	// Empty brackets may merely say that a name is a function's, so they choose only among one function's overloads.
	isOther := func(d view.Definition) bool { return d.Facts().Qualified != found[0].Facts().Qualified }
	if strings.TrimSpace(r.parameters) == "" && (len(fitting) == 0 || slices.ContainsFunc(found, isOther)) {
		return found, nil
	}
	if len(fitting) > 0 {
		return fitting, nil
	}
	var signatures []string
	for _, d := range view.First(found, maxAmbiguous) {
		signatures = append(signatures, withSignature(d))
	}
	return nil, fmt.Errorf("no %s has the parameters (%s); there are: %s",
		r.name, r.parameters, strings.Join(signatures, ", "))
}
