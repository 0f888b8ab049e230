// Package pattern finds and rewrites code by its syntax. A pattern is code in which $A stands for one node and
// $$$A for any number. It knows no language: lang.Patterns says how a fragment is parsed. See docs/patterns.md.
package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"codetree/internal/base/textedit"
	"codetree/internal/lang"
)

// maxBytes limits a pattern, which may be parsed a few thousand times before it is given up.
const maxBytes = 4096

// Pattern is a compiled pattern of one language. It is safe for concurrent use.
type Pattern struct {
	language  *lang.Language
	root      *goal
	variables []variable
	// needles are the tokens that any match has, in order.
	needles []needle
	// anchor is the longest name or literal among them. It is empty if there is none.
	anchor needle
}

// goal is a node of a pattern: a variable, a leaf with text, or a node with children.
type goal struct {
	variable *variable
	kind     string
	text     string
	// spelling tells apart tokens that have one text, such as "in" alone and in "not in".
	spelling string
	// field is the field of its parent that the goal fills.
	field    string
	children []*goal
}

func (g *goal) isList() bool { return g.variable != nil && g.variable.isList }

func (g *goal) isToken(texts ...string) bool {
	return g.variable == nil && g.kind == "" && slices.Contains(texts, g.text)
}

// variable is one mention of a variable in a pattern or a template.
type variable struct {
	extent
	name string
	// isList is set for $$$A, and takesTokens for $$A.
	isList, takesTokens bool
}

func (v *variable) captures() bool { return v.name != "" && v.name[0] != '_' }

var variableSyntax = regexp.MustCompile(`\${1,3}[A-Z_][A-Z0-9_]*|\$\$\$`)

func variablesIn(text string, reserved []string) (found []variable) {
	for _, at := range variableSyntax.FindAllStringIndex(text, -1) {
		written := text[at[0]:at[1]]
		name := strings.TrimLeft(written, "$")
		if dollars := len(written) - len(name); !slices.Contains(reserved, written) {
			found = append(found, variable{extent{at[0], at[1]}, name, dollars == 3, dollars == 2})
		}
	}
	return found
}

// runsOn reports whether the variable is only the start of a longer word, as in $Name.
func (v variable) runsOn(text string) bool { return v.to < len(text) && isWordByte(text[v.to]) }

// Check refuses what is no pattern in any language.
func Check(text string) error {
	text = strings.TrimSpace(text)
	variables := variablesIn(text, nil)
	switch {
	case text == "":
		return errors.New("give a pattern, such as 'log($A, $$$REST)'")
	case len(text) > maxBytes:
		return fmt.Errorf("a pattern may have %d bytes, and this one has %d", maxBytes, len(text))
	case len(variables) == 1 && variables[0].extent == extent{0, len(text)} && !strings.HasPrefix(text, "$_"):
		return fmt.Errorf("the pattern %s alone would match everything: put code around it", text)
	}
	return nil
}

// Supports reports whether a language has patterns.
func Supports(language *lang.Language) bool {
	return language != nil && !language.Prose && len(grammarsOf(language)) > 0
}

// Compile parses a pattern. Its errors are meant for whoever wrote it.
func Compile(text string, language *lang.Language) (*Pattern, error) {
	if err := Check(text); err != nil {
		return nil, err
	}
	if !Supports(language) {
		return nil, fmt.Errorf("%s has no expressions for a pattern to match: search its text", language.Title)
	}
	text = strings.TrimSpace(dedent(text))
	variables := slices.DeleteFunc(variablesIn(text, language.Patterns.Reserved), func(v variable) bool {
		return v.runsOn(text)
	})
	root, err := (&reader{text: text, variables: variables, language: language}).read()
	if err != nil {
		return nil, err
	}
	if root.variable != nil {
		return nil, fmt.Errorf("the pattern %s alone would match everything: put code around it", text)
	}
	p := &Pattern{language: language, root: root}
	p.collect(root)
	for _, v := range p.variables {
		if first := p.variable(v.name); v.captures() && first.isList != v.isList {
			return nil, fmt.Errorf("the pattern has both $%s and $$$%[1]s: give them different names", v.name)
		}
	}
	return p, nil
}

// Kind is the grammar's name for what the pattern was read as.
func (p *Pattern) Kind() string { return p.root.kind }

func (p *Pattern) variable(name string) *variable {
	if i := slices.IndexFunc(p.variables, func(v variable) bool { return v.name == name }); i >= 0 {
		return &p.variables[i]
	}
	return nil
}

func (p *Pattern) collect(g *goal) {
	switch {
	case g.variable != nil:
		p.variables = append(p.variables, *g.variable)
	case len(g.children) == 0 && !g.isToken(",", ";"): // A match may lack a separator.
		n := needle{text: g.text, isWord: strings.Contains(g.kind, "identifier")}
		p.needles = append(p.needles, n)
		if g.kind != "" && len(n.text) > len(p.anchor.text) {
			p.anchor = n
		}
	}
	for _, child := range g.children {
		p.collect(child)
	}
}

// dedent drops the blank lines around some code, and its first line's margin from every line.
func dedent(text string) string {
	text = strings.TrimRight(textedit.WithLF(text), spaces)
	start := len(text) - len(strings.TrimLeft(text, spaces))
	return strings.ReplaceAll(text[start:], "\n"+marginAt(text, start), "\n")
}

// needle is a token that a match must have.
type needle struct {
	text   string
	isWord bool
}

// endIn gives the offset past the needle's first occurrence from an offset on, or -1.
func (n needle) endIn(text string, from int) int {
	for {
		i := strings.Index(text[from:], n.text)
		if i < 0 {
			return -1
		}
		start, end := from+i, from+i+len(n.text)
		joinsBefore := start > 0 && isWordByte(text[start-1]) && isWordByte(text[start])
		joinsAfter := end < len(text) && isWordByte(text[end-1]) && isWordByte(text[end])
		if !n.isWord || !joinsBefore && !joinsAfter {
			return end
		}
		from = start + 1
	}
}

// mayOccurIn is false for a text that cannot hold a match.
func (p *Pattern) mayOccurIn(text string) bool {
	if !strings.Contains(text, p.anchor.text) {
		return false
	}
	at := 0
	for _, n := range p.needles {
		at = n.endIn(text, at)
		if at < 0 {
			return false
		}
	}
	return true
}
