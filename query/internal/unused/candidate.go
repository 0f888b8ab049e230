package unused

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"codetree/internal/code/directive"
	"codetree/internal/code/facts"
	"codetree/internal/lang"
	"codetree/internal/lang/table"
	"codetree/internal/project/role"
	"codetree/query/internal/view"
)

// candidate is a symbol that is dead unless something names it.
type candidate struct {
	view.Definition
	language *lang.Language
	// word is the name as a search for words finds it.
	word string
	// needsLeafOwner is set for a member that is a candidate only if its type has no subtypes.
	needsLeafOwner bool
}

var (
	// reachedWords in a header say that something else than a written name may reach the definition.
	reachedWords = regexp.MustCompile(`\b(override|virtual|abstract|operator|extern|external|native|default|` +
		`partial|declare|dynamic|actual)\b|__|\[\[`)
	privateWord = regexp.MustCompile(`\b(file)?private\b`)
	// annotation finds the start of a decorator or an attribute.
	annotation = regexp.MustCompile(`(?m)@\w|#\[|^\s*\[`)
)

// wordOf drops the marks that some languages allow around a name.
func wordOf(name string) string { return strings.TrimRight(strings.TrimLeft(name, "#$"), "?!") }

func isMember(s *facts.Symbol) bool { return s.Kind == facts.Method || s.Owner != 0 }

func (f *file) candidate(index int, wantsExported bool) (c candidate, ok bool) {
	s := &f.outline.Symbols[index]
	c = candidate{Definition: view.At(f.Path, f.outline, index), language: f.language, word: wordOf(s.Name)}
	isWritten := s.NameEnd > s.NameColumn && strings.Trim(c.word, "_") != "" && isWord(c.word)
	switch {
	case s.Exported && !wantsExported, s.Local, s.Declaration, s.SpanInDoubt, !isWritten:
		return c, false
	case role.OfSymbol(f.Role, s.Qualified) != role.Product, !f.mayBeDead(index), f.isReached(s):
		return c, false
	}
	var owner *facts.Symbol
	if s.Parent >= 0 {
		owner = &f.outline.Symbols[s.Parent]
		if f.isReached(owner) {
			return c, false
		}
	}
	if !isMember(s) && (owner == nil || !owner.Kind.IsType()) {
		return c, true
	}
	ok, c.needsLeafOwner = f.onlyItsNameReaches(s, owner)
	return c, ok
}

// mayBeDead is false of the kinds of symbol that do their work without being named. Fields and variants are among
// them: serialisation, positional literals, memory layout and ordinals all depend on them.
func (f *file) mayBeDead(index int) bool {
	s, rules := &f.outline.Symbols[index], f.language.Liveness
	switch {
	case s.Kind == facts.Function || s.Kind == facts.Method:
		// One that is only a signature has its body elsewhere, as in assembly.
		return f.offsetOf(s.End)-f.offsetOf(s.Start) != len(s.Signature) && !isWrapped(s)
	case s.Kind == facts.Const || s.Kind == facts.Var:
		return f.isPlainValue(index)
	case !s.Kind.IsType() || rules.TypesDeclareNames:
		return false
	case rules.Sealed:
		return true
	}
	for i := index + 1; isInside(f.outline, i, index); i++ {
		if member := &f.outline.Symbols[i]; f.isAnnotated(member) || isEntry(member.Name) {
			return false
		}
	}
	return s.Supers == 0 // A base class may register or discover its subclasses.
}

var assignedCall = regexp.MustCompile(`^[^(]*=\s*([\w.$]+)[(<]`)

// isWrapped is true of a function that is defined by giving it to a call, which may register it.
func isWrapped(s *facts.Symbol) bool {
	callee := assignedCall.FindStringSubmatch(s.Signature)
	return callee != nil && callee[1] != "function" && callee[1] != "async"
}

// isPlainValue is false of a variable whose initialiser may have effects, and of a constant that others count on.
func (f *file) isPlainValue(index int) bool {
	s := &f.outline.Symbols[index]
	if s.Parent >= 0 {
		if owner := f.outline.Symbols[s.Parent].Kind; owner == facts.Enum || owner.IsType() && s.Kind == facts.Var {
			return false
		}
	}
	// Whoever deletes the lines of "var a, b" takes both.
	for _, i := range []int{index - 1, index + 1} {
		if i >= 0 && i < len(f.outline.Symbols) && f.outline.Symbols[i].NameLine == s.NameLine {
			return false
		}
	}
	_, value, hasValue := bytes.Cut(f.text.Lines(int(s.NameLine), int(s.End.Line)), []byte("="))
	if f.language.Edits.ConstantsRepeat && s.Kind == facts.Const {
		// A constant in a group has a number, which those after it may depend on.
		isInGroup := !bytes.HasPrefix(f.text.Line(int(s.NameLine)), f.line(s.NameLine))
		return !isInGroup || hasValue && !f.groupCounts(index)
	}
	if !hasValue {
		return f.language.Liveness.Sealed // Elsewhere a constructor may run.
	}
	return !bytes.Contains(value, []byte("("))
}

// groupCounts reports whether a constant or its neighbour has a value that is no plain literal.
func (f *file) groupCounts(index int) bool {
	for _, s := range f.outline.Symbols[index:min(index+2, len(f.outline.Symbols))] {
		if s.Kind == facts.Const && !literalValue.Match(f.line(s.NameLine)) {
			return true
		}
	}
	return false
}

var literalValue = regexp.MustCompile("=\\s*([\"'`]|-?[0-9][0-9a-fA-FxX_.]*\\s*(//|$))")

func isEntry(name string) bool {
	return slices.ContainsFunc(table.Habits.EntryFunctions, func(entry string) bool {
		return strings.EqualFold(entry, name)
	})
}

// isReached reports whether a definition shows that a runtime, a tool or a framework may use it.
func (f *file) isReached(s *facts.Symbol) bool {
	isCalled := slices.ContainsFunc(f.language.Liveness.Called, func(called string) bool {
		start, isOpen := strings.CutSuffix(called, "*")
		return s.Name == called || isOpen && strings.HasPrefix(s.Name, start)
	})
	if isCalled || isEntry(s.Name) || strings.HasPrefix(s.Name, "__") && !isMangled(s) || f.isAnnotated(s) {
		return true
	}
	for line := s.Start.Line - 1; line <= s.NameLine; line++ {
		if _, isHidden := facts.GapAt(f.outline, int(line)); isHidden {
			return true
		}
	}
	return reachedWords.Match(f.header(s))
}

// isMangled tells a private name that starts with two underscores from one that the language reserves.
func isMangled(s *facts.Symbol) bool {
	return !s.Exported && s.Kind == facts.Method && !strings.HasSuffix(s.Name, "__")
}

// header is what stands before the name, from the start of the definition's first line.
func (f *file) header(s *facts.Symbol) []byte {
	start := f.text.Offset(int(s.Start.Line))
	if s.NameEnd == s.NameColumn {
		return f.text.Lines(int(s.Start.Line), int(s.Start.Line))
	}
	// A minified line has thousands of definitions.
	const mostBytesBefore = 200
	start = max(start, f.offsetOf(s.Start)-mostBytesBefore)
	return f.text.Bytes[start:max(start, f.nameOffset(s))]
}

func (f *file) isAnnotated(s *facts.Symbol) bool {
	acts := func(text []byte) bool {
		return slices.ContainsFunc(annotation.FindAllIndex(text, -1), func(at []int) bool {
			isInert := func(start string) bool { return bytes.HasPrefix(text[at[0]:], []byte(start)) }
			return !slices.ContainsFunc(f.language.Liveness.Inert, isInert)
		})
	}
	if acts(f.header(s)) {
		return true
	}
	// A directive, such as one that exports a function to C, stands among the comments above.
	const mostLinesAbove = 100
	for number := s.Start.Line - 1; number >= max(1, s.Start.Line-mostLinesAbove); number-- {
		line := f.line(number)
		if !bytes.HasPrefix(line, []byte("/")) && !bytes.HasPrefix(line, []byte("#")) {
			break
		}
		if directive.Of(string(line)) == directive.Next || bytes.HasPrefix(line, []byte("#[")) && acts(line) {
			return true
		}
	}
	return false
}

// onlyItsNameReaches is false of a member that may serve an interface or a base class, which may be a library's.
func (f *file) onlyItsNameReaches(s, owner *facts.Symbol) (ok, ifOwnerIsLeaf bool) {
	rules := f.language.Liveness
	if owner != nil && slices.Contains([]facts.Kind{facts.Interface, facts.Trait, facts.Protocol}, owner.Kind) {
		return false, false
	}
	isMarkedPrivate := privateWord.Match(f.header(s))
	switch {
	case rules.Sealed:
		return !s.Exported, false
	case isMarkedPrivate && rules.PrivateIsFinal || strings.HasPrefix(s.Name, "#"):
		return true, false
	case owner == nil || owner.Supers != 0 || owner.Local || !owner.Kind.IsContainer() || owner.Kind == facts.Extension:
		return false, false
	}
	isPrivate := isMarkedPrivate || strings.HasPrefix(s.Name, "_")
	return isPrivate || rules.DeclaresInterfaces, owner.Kind != facts.Impl
}
