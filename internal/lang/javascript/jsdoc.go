package javascript

import (
	"iter"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
	"codetree/internal/code/scan"
)

// doc is a JSDoc comment. Its types count in JavaScript alone, as they do for the TypeScript compiler.
// They are in a comment, so the names in them are not references.
type doc string

// docAbove gives the comment that documents n, or the statement that n is the value of.
func docAbove(x *kit.Extractor, n kit.Node) doc {
	if x.Outline.Language != "javascript" || len(x.Comments) == 0 {
		return ""
	}
	for n.Parent().Is("variable_declarator", "lexical_declaration", "variable_declaration", "export_statement",
		"assignment_expression", "pair", "field_definition") {
		n = n.Parent()
	}
	return docBefore(x, n.Start())
}

func docBefore(x *kit.Extractor, offset int) doc {
	i := x.FirstCommentFrom(offset) - 1
	if i < 0 || x.Outline.Language != "javascript" {
		return ""
	}
	comment := x.Comments[i]
	gap := x.Source[min(comment.End(), offset):offset]
	if !strings.HasPrefix(comment.Text(), "/**") || len(gap) > scan.MaxLookahead || !kit.IsBlank(gap) {
		return ""
	}
	return doc(comment.Text())
}

// tags visits the type in braces after each use of a tag, and the name that follows it.
func (d doc) tags(tag string) iter.Seq2[string, string] {
	return func(yield func(written, name string) bool) {
		for rest := string(d); ; {
			var found bool
			_, rest, found = strings.Cut(rest, tag+" ")
			if !found {
				return
			}
			inner, opens := strings.CutPrefix(strings.TrimLeft(rest, " "), "{")
			written, after, closes := strings.Cut(inner[:min(len(inner), scan.MaxLookahead)], "}")
			if !opens || !closes || strings.Contains(written, "{") {
				continue
			}
			if !yield(written, dottedName(strings.TrimLeft(after, " ["))) {
				return
			}
		}
	}
}

func dottedName(text string) string {
	end := 0
	for end < len(text) && (scan.IsWordByte(text[end]) || text[end] == '$' || text[end] == '.') {
		end++
	}
	return text[:end]
}

// typeOf gives a value of the type after the first of the tags that the comment has.
func (d doc) typeOf(x *kit.Extractor, tags ...string) kit.Expr {
	for _, tag := range tags {
		for written := range d.tags(tag) {
			return d.instance(x, written)
		}
	}
	return kit.Unknown
}

// parameter gives a value of the type that the comment declares for a parameter.
func (d doc) parameter(x *kit.Extractor, parameter string) kit.Expr {
	for written, name := range d.tags("@param") {
		if name == parameter {
			return d.instance(x, written)
		}
	}
	return kit.Unknown
}

func (d doc) instance(x *kit.Extractor, written string) kit.Expr {
	reader := typeReader{x, strings.TrimSuffix(written, "=")}
	t := reader.union()
	if strings.TrimSpace(reader.rest) != "" {
		return kit.Unknown
	}
	return x.Instance(t)
}

// declareDocTypes makes the names that @typedef and @import give stand for what they are defined as.
func declareDocTypes(x *kit.Extractor) {
	if x.Outline.Language != "javascript" {
		return
	}
	for _, comment := range x.Comments {
		d := doc(comment.Text())
		if !strings.HasPrefix(string(d), "/**") {
			continue
		}
		for written, name := range d.tags("@typedef") {
			if module, rest, ok := importedType(strings.TrimSpace(written)); ok && !strings.Contains(rest, "<") {
				x.Alias(name, dotted(x, x.Imports(module, comment), rest))
			}
		}
		for names := range d.tags("@import") {
			_, after, _ := strings.Cut(string(d), names+"}")
			words := strings.Fields(after[:min(len(after), scan.MaxLookahead)])
			if len(words) < 2 || words[0] != "from" {
				continue
			}
			module := x.Imports(strings.Trim(words[1], `"';*/`), comment)
			for specifier := range strings.SplitSeq(names, ",") {
				if parts := strings.Fields(specifier); len(parts) > 0 {
					x.Alias(parts[len(parts)-1], x.Dot(module, parts[0]))
				}
			}
		}
	}
}

// importedType splits a text that starts with import('module').
func importedType(text string) (module, rest string, ok bool) {
	inner, opens := strings.CutPrefix(text, "import(")
	arguments, rest, closes := strings.Cut(inner, ")")
	module, _, _ = strings.Cut(arguments, ",")
	return strings.Trim(module, `"' `), rest, opens && closes
}

// dotted gives a member of a member of a value, for a path such as ".a.b".
func dotted(x *kit.Extractor, value kit.Expr, path string) kit.Expr {
	for part := range strings.SplitSeq(path, ".") {
		if part != "" {
			value = x.Dot(value, part)
		}
	}
	return value
}

// typeReader reads names, unions, arrays and generics. It stops at anything else, and leaves that in rest.
type typeReader struct {
	x    *kit.Extractor
	rest string
}

func (r *typeReader) takes(token string) (found bool) {
	r.rest, found = strings.CutPrefix(strings.TrimLeft(r.rest, " "), token)
	return found
}

func (r *typeReader) union() kit.Expr {
	alternatives := []kit.Expr{r.single()}
	for r.takes("|") {
		alternatives = append(alternatives, r.single())
	}
	return r.x.Union(alternatives...)
}

func (r *typeReader) single() (t kit.Expr) {
	_ = r.takes("?") || r.takes("!")
	if r.takes("(") {
		t = r.union()
		r.takes(")")
	} else {
		t = r.named()
	}
	for r.takes("[]") {
		t = r.x.ListOf(t)
	}
	return t
}

func (r *typeReader) named() kit.Expr {
	x, name := r.x, dottedName(r.rest)
	r.rest = r.rest[len(name):]
	var arguments []kit.Expr
	for more := r.takes("<"); more; more = r.takes(",") {
		arguments = append(arguments, r.union())
	}
	if len(arguments) > 0 {
		r.takes(">")
	}
	name = strings.TrimSuffix(name, ".")
	switch name {
	case "", "any", "unknown", "object", "Object", "function", "Function":
		return kit.Unknown
	case "null", "undefined", "void":
		return x.Builtin(facts.Null)
	case "string", "number", "boolean", "bigint", "symbol", "String", "Number", "Boolean":
		return x.Builtin("literal")
	case "this":
		return x.Self()
	case "Array", "ReadonlyArray":
		return x.ListOf(kit.Known(arguments...))
	}
	first, path, _ := strings.Cut(name, ".")
	return x.Apply(dotted(x, x.Named(first), path), arguments...)
}
