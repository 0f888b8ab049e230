package lang

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
)

// extractor gathers the facts of one file while its language walks the tree.
type extractor struct {
	*language
	source     string
	lineStarts []int
	comments   []node
	outline    facts.Outline

	// drafts are expressions as the walk met them, with local names not yet replaced.
	drafts []draft
	lists  []expr
	refs   []draftRef

	names     []name
	nameIndex map[string]nameID
	variables []variable
	scopes    []scope
	// declared and unbound are stacks: each open scope owns their ends.
	declared []variableID
	unbound  []expr
	stores   []store

	// objects gives the latest symbol of the kind Object for each qualified name.
	objects map[string]int32
	// gaps are in any order, and may overlap. readByHand holds blanked text that the language has read all the same.
	gaps       []facts.Gap
	readByHand []span

	frames []frame
	// hinted is the node that is expected to have the type hint.
	hinted node
	hint   expr
}

func newExtractor(l *language, source string) *extractor {
	// The tables start at about the size that code of this length needs. Prose needs none.
	code := len(source)
	if l.scan != nil {
		code = 0
	}
	x := &extractor{
		language:   l,
		source:     source,
		lineStarts: make([]int, 1, strings.Count(source, "\n")+1),
		outline:    facts.Outline{Language: l.name},
		drafts:     make([]draft, 1, 16+code/12),
		refs:       make([]draftRef, 0, code/24),
		names:      make([]name, 1, 16+code/128),
		nameIndex:  make(map[string]nameID, code/128),
		objects:    map[string]int32{},
		variables:  make([]variable, 1),
		frames:     []frame{{symbol: -1, innermost: -1, namespace: -1, class: -1}},
	}
	for offset := 0; ; {
		length := strings.IndexByte(source[offset:], '\n')
		if length < 0 {
			break
		}
		offset += length + 1
		x.lineStarts = append(x.lineStarts, offset)
	}
	x.open()
	return x
}

// visit applies the language's rules to n, which need not exist.
func (x *extractor) visit(n node) expr {
	if n.Kind() == "" {
		return unknown
	}
	return x.language.visit(x, n)
}

// children visits the children of n.
func (x *extractor) children(n node) expr {
	for child := range n.Children() {
		x.language.visit(x, child)
	}
	return unknown
}

// childrenExcept visits the children of n that have not been dealt with.
func (x *extractor) childrenExcept(n node, done ...node) expr {
	for child := range n.Children() {
		if !slices.Contains(done, child) {
			x.language.visit(x, child)
		}
	}
	return unknown
}

// values visits the children of n and gives the value of each.
func (x *extractor) values(n node) []expr {
	var values []expr
	for child := range n.Children() {
		values = append(values, x.language.visit(x, child))
	}
	return values
}

// first visits the children of n and gives the value of the first: it suits subscripts and the like.
func (x *extractor) first(n node) expr {
	operand := n.First()
	value := x.visit(operand)
	x.childrenExcept(n, operand)
	return value
}

// last visits the children of n and gives the value of the last: it suits parentheses and the like.
func (x *extractor) last(n node) expr {
	value := unknown
	for child := range n.Children() {
		value = x.language.visit(x, child)
	}
	return value
}

// block visits the children of n in a scope of their own.
func (x *extractor) block(n node) expr {
	x.open()
	value := x.last(n)
	x.close()
	return value
}

// visitAs visits n where a value of the type hint is expected. That types a lambda's parameters.
func (x *extractor) visitAs(n node, hint expr) expr {
	x.hinted, x.hint = n, hint
	return x.visit(n)
}

// expected is the hint that n is being visited with. Ask before visiting anything else.
func (x *extractor) expected(n node) expr {
	if x.hinted == n {
		return x.hint
	}
	return unknown
}

// line is the line, from 1, that holds an offset.
func (x *extractor) line(offset int) int32 {
	line, _ := slices.BinarySearch(x.lineStarts, offset+1)
	return int32(line)
}

func (x *extractor) position(offset int) facts.Position {
	line := x.line(offset)
	return facts.Position{Line: line, Column: int32(offset - x.lineStarts[line-1])}
}

// imports records that the file imports module at n, and gives that module as a value.
func (x *extractor) imports(module string, n node) expr {
	if module == "" {
		return unknown
	}
	imported := facts.Import{Module: strings.Clone(boundName(module)), Line: x.line(n.Start())}
	if all := x.outline.Imports; len(all) == 0 || all[len(all)-1] != imported {
		x.outline.Imports = append(x.outline.Imports, imported)
	}
	return x.add(draft{op: facts.OpImport, n: int32(len(x.outline.Imports) - 1)})
}

// unquote is the text of a string literal without its quotes or angle brackets.
func unquote(n node) string { return strings.Trim(n.Text(), "\"'`<>") }

// firstTokenExcept is the first child of n, named or not, that is no comment and of none of the kinds.
func firstTokenExcept(n node, kinds ...string) node {
	for child := range n.Tokens() {
		if !child.IsComment() && !slices.Contains(kinds, child.Kind()) {
			return child
		}
	}
	return node{}
}

func (x *extractor) offset(p facts.Position) int { return x.lineStarts[p.Line-1] + int(p.Column) }
