package syntax

import (
	"iter"
	"slices"
	"strings"
)

// errorKind is the kind of a node that holds what did not fit the grammar.
const errorKind = "ERROR"

// Node is a place in a tree, or no node. Every method works on no node, so look-ups can be chained.
type Node struct {
	tree  *Tree
	index uint32
}

// Root is the node of the whole file.
func (t *Tree) Root() Node { return Node{t, 1} }

// Comments lists the comments in source order.
func (t *Tree) Comments() []Node {
	var comments []Node
	for i := uint32(1); int(i) < len(t.nodes); i++ {
		if n := (Node{t, i}); n.IsComment() {
			comments = append(comments, n)
			i = n.after() - 1
		}
	}
	return comments
}

// Leaves visits the tokens in source order. A comment is one token.
func (t *Tree) Leaves() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := uint32(1); int(i) < len(t.nodes); i++ {
			if n := (Node{t, i}); n.after() == i+1 || n.IsComment() {
				i = n.after() - 1
				if n.End() > n.Start() && !yield(n) {
					return
				}
			}
		}
	}
}

// Errors lists the outermost nodes that did not fit the grammar, and the tokens that it missed.
func (t *Tree) Errors() []Node {
	var found []Node
	for i := uint32(1); t.HasError && int(i) < len(t.nodes); i++ {
		if n := (Node{t, i}); n.Kind() == errorKind || t.nodes[i].flags&flagMissing != 0 {
			found = append(found, n)
			i = n.after() - 1
		}
	}
	return found
}

// Cuts lists the nodes whose descendants were left out for lying too deep.
func (t *Tree) Cuts() []Node {
	var found []Node
	for i := uint32(1); t.hasCut && int(i) < len(t.nodes); i++ {
		if t.nodes[i].flags&flagCut != 0 {
			found = append(found, Node{t, i})
		}
	}
	return found
}

// IsMissing reports whether the node is a token that the grammar needed and the text lacks.
func (n Node) IsMissing() bool { return n.index != 0 && n.tree.nodes[n.index].flags&flagMissing != 0 }

// Spelling is the grammar's text for a keyword or punctuation, even one that is missing.
func (n Node) Spelling() string {
	if n.index == 0 || n.Kind() != "" {
		return ""
	}
	return n.tree.grammar.symbolName(n.tree.nodes[n.index].symbol)
}

// Exists reports whether this is a node.
func (n Node) Exists() bool { return n.index != 0 }

// Or gives n if it exists, and otherwise other.
func (n Node) Or(other Node) Node {
	if n.Exists() {
		return n
	}
	return other
}

// Kind is the grammar's name for the node. It is empty for keywords and punctuation.
func (n Node) Kind() string {
	if n.index == 0 {
		return ""
	}
	if symbol := int(n.tree.nodes[n.index].symbol); symbol < len(n.tree.grammar.kinds) {
		return n.tree.grammar.kinds[symbol]
	}
	return errorKind
}

// Is reports whether the node is of one of the kinds.
func (n Node) Is(kinds ...string) bool { return slices.Contains(kinds, n.Kind()) }

// IsComment reports whether the node is a comment.
func (n Node) IsComment() bool {
	if n.index == 0 {
		return false
	}
	symbol := int(n.tree.nodes[n.index].symbol)
	return symbol < len(n.tree.grammar.isComment) && n.tree.grammar.isComment[symbol]
}

// FieldName is the field of its parent that the node fills, if any.
func (n Node) FieldName() string {
	if n.index == 0 {
		return ""
	}
	return n.tree.grammar.fields[n.tree.nodes[n.index].field]
}

// Start is the offset of the node's first byte.
func (n Node) Start() int {
	if n.index == 0 {
		return 0
	}
	return int(n.tree.nodes[n.index].start)
}

// End is the offset past the node's last byte.
func (n Node) End() int {
	if n.index == 0 {
		return 0
	}
	return int(n.tree.nodes[n.index].end)
}

// Text is the node's source.
func (n Node) Text() string {
	if n.index == 0 {
		return ""
	}
	flat := &n.tree.nodes[n.index]
	return n.tree.source[flat.start:flat.end]
}

// Parent is the node that holds this one.
func (n Node) Parent() Node {
	if n.index == 0 {
		return Node{}
	}
	return n.at(uint32(n.tree.nodes[n.index].parent))
}

func (n Node) at(index uint32) Node {
	if index == 0 {
		return Node{}
	}
	return Node{n.tree, index}
}

func (n Node) after() uint32 {
	if n.index == 0 {
		return 0
	}
	return uint32(n.tree.nodes[n.index].after)
}

// isNamed is false for tokens and comments, which the accessors below pass over unless they say otherwise.
func (n Node) isNamed() bool { return n.Kind() != "" && !n.IsComment() }

// Tokens visits every child, keywords, punctuation and comments included.
func (n Node) Tokens() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i, end := n.index+1, n.after(); i < end; i = uint32(n.tree.nodes[i].after) {
			if !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// Children visits the named children.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i, end := n.index+1, n.after(); i < end; i = uint32(n.tree.nodes[i].after) {
			if child := (Node{n.tree, i}); child.isNamed() && !yield(child) {
				return
			}
		}
	}
}

// Count is the number of named children.
func (n Node) Count() int {
	count := 0
	for range n.Children() {
		count++
	}
	return count
}

// First is the first named child.
func (n Node) First() Node {
	for child := range n.Children() {
		return child
	}
	return Node{}
}

// Last is the last named child.
func (n Node) Last() Node {
	var last Node
	for child := range n.Children() {
		last = child
	}
	return last
}

// Field is the first child, named or not, in a field.
func (n Node) Field(name string) Node {
	for child := range n.Tokens() {
		if child.FieldName() == name {
			return child
		}
	}
	return Node{}
}

// Child is the first child of a kind.
func (n Node) Child(kind string) Node {
	for child := range n.Tokens() {
		if child.Kind() == kind {
			return child
		}
	}
	return Node{}
}

// Token is the first child, named or not, whose text is text: a keyword, say.
func (n Node) Token(text string) Node {
	for child := range n.Tokens() {
		if child.Text() == text {
			return child
		}
	}
	return Node{}
}

// Has reports whether the node has that Token.
func (n Node) Has(text string) bool { return n.Token(text).Exists() }

// Next is the named sibling after this node.
func (n Node) Next() Node {
	for i, end := n.after(), n.Parent().after(); i < end; i = uint32(n.tree.nodes[i].after) {
		if sibling := n.at(i); sibling.isNamed() {
			return sibling
		}
	}
	return Node{}
}

// Previous is the named sibling before this node.
func (n Node) Previous() Node {
	parent := n.Parent()
	for parent.Exists() && n.index-1 > parent.index {
		for n = n.at(n.index - 1); n.Parent() != parent; {
			n = n.Parent()
		}
		if n.isNamed() {
			return n
		}
	}
	return Node{}
}

// String shows the node and its descendants, one a line, for those who write a language's rules.
func (n Node) String() string {
	var out strings.Builder
	n.write(&out, 0)
	return out.String()
}

func (n Node) write(out *strings.Builder, depth int) {
	out.WriteString(strings.Repeat(" ", depth))
	if field := n.FieldName(); field != "" {
		out.WriteString(field + ": ")
	}
	out.WriteString(n.Kind())
	if n.after() == n.index+1 {
		out.WriteString("`" + n.Text() + "`")
	}
	out.WriteByte('\n')
	for child := range n.Tokens() {
		if child.Kind() != "" || child.FieldName() != "" || !strings.ContainsAny(child.Text(), "(){}[],;.") {
			child.write(out, depth+1)
		}
	}
}
