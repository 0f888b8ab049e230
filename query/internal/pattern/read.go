package pattern

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"codetree/internal/base/textfile"
	"codetree/internal/code/syntax"
	"codetree/internal/lang"
)

// Limits on the search for stand-ins with which a pattern parses.
const (
	maxUnusualStandIns = 3
	maxTriedBytes      = 60_000
)

// reader parses a pattern. No grammar knows variables or fragments, so it puts code in place of each variable,
// and the whole into a context, until something parses without an error.
type reader struct {
	text      string
	variables []variable
	language  *lang.Language

	triedBytes int
	// several is set once the pattern has parsed as a run of nodes.
	several bool
}

func grammarsOf(language *lang.Language) (grammars []*syntax.Grammar) {
	for _, d := range language.Dialects {
		if d.Reader != nil && d.Reader.Grammar != nil && !slices.Contains(grammars, d.Reader.Grammar) {
			grammars = append(grammars, d.Reader.Grammar)
		}
	}
	return grammars
}

func (r *reader) read() (*goal, error) {
	contexts := r.language.Patterns.Contexts
	if len(contexts) == 0 {
		contexts = []string{"%s\n"}
	}
	for standIns := range r.standIns() {
		for _, context := range contexts {
			for _, grammar := range grammarsOf(r.language) {
				if root := r.try(grammar, context, standIns); root != nil {
					return root, nil
				}
			}
		}
		if r.triedBytes > maxTriedBytes {
			break
		}
	}
	shown := textfile.Shorten(r.text, 200)
	if r.several {
		return nil, fmt.Errorf("the pattern %q does not parse as one %s expression, statement or definition: "+
			"match one of its parts, or what holds them all", shown, r.language.Title)
	}
	return nil, fmt.Errorf("the pattern %q does not parse as %s: write a whole expression, statement or definition, "+
		"with $NAME in capitals for one node and $$$ for any number", shown, r.language.Title)
}

// standIns gives a stand-in for each variable: first the usual ones, and then with more and more unusual ones.
func (r *reader) standIns() iter.Seq[[]string] {
	options, chosen := make([][]string, len(r.variables)), make([]string, len(r.variables))
	for i, v := range r.variables {
		options[i] = r.optionsFor(v)
		chosen[i] = options[i][0]
	}
	return func(yield func([]string) bool) {
		var vary func(from, count int) bool
		vary = func(from, count int) bool {
			if count == 0 {
				return yield(chosen)
			}
			for i := from; i < len(options); i++ {
				for _, chosen[i] = range options[i][1:] {
					if !vary(i+1, count-1) {
						return false
					}
				}
				chosen[i] = options[i][0]
			}
			return true
		}
		for count := range maxUnusualStandIns + 1 {
			if !vary(0, count) {
				return
			}
		}
	}
}

// optionsFor prefers a statement for a list that starts one. A name there could be read as the type of what follows.
func (r *reader) optionsFor(v variable) []string {
	names, members := r.language.Patterns.Names, r.language.Patterns.Members
	if len(names) == 0 {
		names = []string{"z"}
	}
	before := strings.TrimRight(r.text[:v.from], spaces)
	startsStatement := before != "" && strings.ContainsAny(before[len(before)-1:], "{};")
	if v.isList && startsStatement && len(members) > 0 && strings.HasSuffix(members[0], ";") {
		return slices.Concat(members[:1], names, members[1:])
	}
	return slices.Concat(names, members)
}

// attempt is the pattern with stand-ins, in a context.
type attempt struct {
	code
	*reader
	// whole is where the pattern is, and holes are where its variables are.
	whole extent
	holes []extent
	// torn is set if the tree cuts through a stand-in.
	torn bool
}

func (r *reader) try(grammar *syntax.Grammar, context string, standIns []string) *goal {
	text, after, _ := strings.Cut(context, "%s")
	a := &attempt{reader: r, whole: extent{from: len(text)}}
	at := 0
	for i, v := range r.variables {
		text += r.text[at:v.from]
		a.holes = append(a.holes, extent{len(text), len(text) + len(standIns[i])})
		text, at = text+standIns[i], v.to
	}
	text += r.text[at:]
	a.whole.to = len(text)
	text += after
	r.triedBytes += len(text)
	tree, err := grammar.Parse(text, text)
	if err != nil {
		return nil
	}
	defer tree.Close()
	a.code = code{text, tree}
	if tree.HasError || len(tree.Cuts()) > 0 {
		return nil
	}
	root, ok := a.findRoot()
	if !ok {
		return nil
	}
	if g := a.goalOf(root); !a.torn && !r.misreadsKeyword(g) {
		return g
	}
	return nil
}

// misreadsKeyword is true of "if (a) {}" read as the definition of a method.
func (r *reader) misreadsKeyword(g *goal) bool {
	for len(g.children) > 0 {
		g = g.children[0]
	}
	return g.kind != "" && slices.Contains(r.language.Patterns.Keywords, g.text)
}

// findRoot gives the smallest node that holds the pattern, if that is what the pattern spells.
func (a *attempt) findRoot() (root part, ok bool) {
	root = a.partOf(a.tree.Root())
	parts := a.partsOf(root)
	for {
		i := slices.IndexFunc(parts, func(p part) bool { return p.kind != "" && p.holds(a.whole) })
		if i < 0 {
			break
		}
		root, parts = parts[i], a.partsOf(parts[i])
	}
	if len(parts) > 0 && holdsStatements(root.node) && (root.from != a.whole.from || !parts[0].isToken()) {
		a.several = true
		return root, false
	}
	// The context may end the node, but only with a terminator or with the body that follows a header.
	last := a.code.text[a.whole.to-1]
	endsHeader := isWordByte(last) || strings.IndexByte(")]:", last) >= 0
	completion := strings.Trim(a.code.text[a.whole.to:max(a.whole.to, root.to)], spaces+";")
	return root, root.from == a.whole.from && (completion == "" || endsHeader)
}

func (a *attempt) goalOf(p part) *goal {
	p.to = min(p.to, a.whole.to)
	g := &goal{kind: p.kind, field: p.node.FieldName(), spelling: p.node.Spelling()}
	for i, hole := range a.holes {
		if hole.holds(p.extent) {
			g.variable = &a.variables[i]
			return g
		}
		a.torn = a.torn || hole.overlaps(p.extent) && !p.holds(hole)
	}
	hasVariable := false
	for _, inner := range a.partsOf(p) {
		if inner.from >= a.whole.to {
			break
		}
		child := a.goalOf(inner)
		// One stand-in may be several parts, as a statement and its terminator are.
		if child.variable == nil || len(g.children) == 0 || g.children[len(g.children)-1].variable != child.variable {
			g.children = append(g.children, child)
		}
		hasVariable = hasVariable || child.variable != nil || len(child.children) > 0
	}
	if len(g.children) == 0 || lang.IsLiteral(p.kind) && !hasVariable {
		g.children, g.text = nil, a.reader.text[a.original(p.from):a.original(p.to)]
	}
	return g
}

// original turns an offset that is in no stand-in into one in the pattern as it was written.
func (a *attempt) original(offset int) int {
	shift := a.whole.from
	for i, hole := range a.holes {
		if hole.to <= offset {
			shift = hole.to - a.variables[i].to
		}
	}
	return min(max(offset-shift, 0), len(a.reader.text))
}
