// Package lang turns a file's text into facts. Each language has one function that
// visits a syntax node, reports what it defines and uses, and returns what is known of its value.
package lang

import (
	"fmt"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
)

// maxErrorLines is how many syntax errors an outline lists.
const maxErrorLines = 8

type node = syntax.Node

// language is the rules of one language.
type language struct {
	name    string
	grammar *syntax.Grammar
	// visit handles a named node and all below it. For kinds that it does not know, it calls x.children.
	visit func(x *extractor, n node) expr
	// scan replaces grammar and visit in a language that needs no parser.
	scan func(x *extractor)
	// blank may overwrite, in a copy of the text, what the grammar cannot parse.
	blank func(text []byte)
	// retry is tried when the text has syntax errors, and wins if less of the text is in error.
	retry *language
	// implicitSelf is set when a method can name its type's members without a receiver.
	implicitSelf bool
	// overloads is set when functions may differ only in the types of their parameters.
	overloads bool
	// keywordBlocks is set when words such as "end" close blocks.
	keywordBlocks bool
	// declarations is set when nothing in the file has a body.
	declarations bool
}

// Extract gives the facts of a file. It is safe for concurrent use, and neither changes nor keeps text.
// A file that could not be parsed has Outline.Unparsed set.
func Extract(d *facts.Dialect, text []byte) (outline *facts.Outline, uses *facts.Uses) {
	if d == facts.PlainText {
		return &facts.Outline{}, &facts.Uses{}
	}
	source := strings.ReplaceAll(string(text), "\r\n", "\n")
	l := languageOf(d.Name, source)
	if l == nil {
		return &facts.Outline{}, &facts.Uses{}
	}
	if strings.Contains(source, "\r") && !strings.Contains(strings.TrimSuffix(source, "\n"), "\n") {
		return &facts.Outline{Language: l.name, Unparsed: "its lines end in CR alone: save it with LF or CRLF"}, &facts.Uses{}
	}
	defer func() {
		if fault := recover(); fault != nil {
			outline = &facts.Outline{Language: l.name, Unparsed: fmt.Sprint("the extractor failed: ", fault)}
			uses = &facts.Uses{}
		}
	}()
	return l.extract(source)
}

// languageOf gives nil if the source is in no known language.
func languageOf(dialect, source string) *language {
	switch dialect {
	case "go":
		return golang()
	case "python", "python-stub":
		return python(dialect == "python-stub")
	case "javascript":
		return javascript()
	case "typescript", "typescript-declarations":
		return typescript(dialect == "typescript-declarations")
	case "tsx":
		return tsx()
	case "svelte":
		return svelte()
	case "rust":
		return rust()
	case "java":
		return java()
	case "c":
		return clang()
	case "header":
		return headerLanguage(source)
	case "cpp":
		return cpp()
	case "objc":
		return objcSource(source)
	case "csharp":
		return csharp()
	case "kotlin":
		return kotlin()
	case "swift":
		return swift()
	case "ruby":
		return ruby()
	case "php":
		return php()
	case "zig":
		return zig()
	case "lua":
		return lua()
	case "luau":
		return luau("luau")
	case "solidity":
		return solidity()
	case "bash":
		return bash()
	case "shebang":
		return interpreterLanguage(source)
	case "markdown":
		return markdown()
	}
	return nil
}

func (l *language) extract(source string) (*facts.Outline, *facts.Uses) {
	if l.scan != nil {
		x := newExtractor(l, source)
		l.scan(x)
		return x.finish()
	}
	winner, tree, err := l.parse(source)
	if err != nil {
		return &facts.Outline{Language: l.name, Unparsed: err.Error()}, &facts.Uses{}
	}
	var conflicts []conflict
	if merged := l.parseConflicted(tree, source); merged != nil {
		tree.Close()
		winner, tree, source, conflicts = merged.language, merged.tree, merged.source, merged.conflicts
	}
	tree, unfinished := winner.mend(tree, source)
	defer tree.Close()
	x := newExtractor(winner, source)
	x.listErrors(tree, unfinished, conflicts)
	var mended []span
	if unfinished >= 0 {
		mended = append(mended, span{unfinished, indexFrom(source, unfinished, "\n")})
	}
	if repaired := winner.parseRepaired(tree, source); repaired != nil {
		defer repaired.Close()
		mended = append(mended, differences(tree.Text, repaired.Text)...)
		tree = repaired
	}
	x.comments = tree.Comments()
	x.visit(tree.Root())
	x.findGaps(tree, mended)
	x.doubtSpans(tree, mended)
	x.fitToConflicts(conflicts)
	return x.finish()
}

// listErrors fills in the outline's ErrorLines. unfinished is the offset of a line that was mended, or -1.
func (x *extractor) listErrors(tree *syntax.Tree, unfinished int, conflicts []conflict) {
	add := func(offset int) {
		lines, line := x.outline.ErrorLines, x.line(offset)
		if len(lines) == 0 || len(lines) < maxErrorLines && lines[len(lines)-1] != line {
			x.outline.ErrorLines = append(lines, line)
		}
	}
	for _, c := range conflicts {
		add(c.start)
	}
	if unfinished >= 0 {
		add(unfinished)
	}
	for _, n := range tree.Errors() {
		add(n.Start())
	}
}

// parseRepaired gives a better tree for a file with unclosed brackets, or nil.
func (l *language) parseRepaired(tree *syntax.Tree, source string) *syntax.Tree {
	if !tree.HasError {
		return nil
	}
	text := closeBrackets(tree, source)
	if text == "" {
		return nil
	}
	repaired, err := l.grammar.Parse(text, source)
	if err != nil {
		return nil
	}
	if damage(repaired) >= damage(tree) {
		repaired.Close()
		return nil
	}
	return repaired
}

// parse gives the tree of whichever language, of l and its retries, fits the text best.
func (l *language) parse(source string) (*language, *syntax.Tree, error) {
	text := source
	if l.blank != nil {
		blanked := []byte(source)
		l.blank(blanked)
		text = string(blanked)
	}
	tree, err := l.grammar.Parse(text, source)
	if err != nil || !tree.HasError || l.retry == nil {
		return l, tree, err
	}
	other, otherTree, err := l.retry.parse(source)
	switch {
	case err != nil:
	case damage(otherTree) < damage(tree):
		tree.Close()
		return other, otherTree, nil
	default:
		otherTree.Close()
	}
	return l, tree, nil
}

// damage measures how much of a text did not fit the grammar.
func damage(tree *syntax.Tree) int {
	total := 0
	for _, n := range tree.Errors() {
		total += 1 + n.End() - n.Start()
	}
	return total
}
