package lang

import (
	"strings"
)

func rustMacroCall(x *extractor, n node) expr {
	name := n.Field("macro")
	if name.Kind() == "identifier" {
		x.callAny(x.refer(x.localMacro(name.Text()), name))
	} else {
		x.callAny(x.visit(name))
	}
	last := rustTokens(x, n.Child("token_tree"))
	switch name.Text() {
	case "panic", "unreachable", "todo", "unimplemented", "bail":
		return null
	case "format":
		return x.instance(x.global("String"))
	case "vec":
		return x.listOf(last)
	}
	return unknown
}

// localMacro is what a macro's name means: a variable of that name does not hide it.
func (x *extractor) localMacro(name string) expr {
	if x.isLocalAlias(name) {
		return x.named(name)
	}
	return x.global(name)
}

// rustTokens finds paths, member accesses, calls and simple bindings among a macro's arguments, which
// the grammar leaves as tokens. It gives the value of the last of them.
func rustTokens(x *extractor, tree node) expr {
	x.open()
	s := rustTokenReader{x: x}
	for token := range tree.Tokens() {
		endsTree := token.End() == tree.End() && token.Kind() == ""
		if !token.IsComment() && !endsTree && token.Kind() != "mutable_specifier" {
			s.read(token)
			s.previous = token.Text()
		}
	}
	x.close()
	return s.value
}

type rustTokenReader struct {
	x        *extractor
	value    expr
	previous string
	// binding is the name whose type or value is being read.
	binding       node
	inClosureHead bool
	// angles is the depth inside the type arguments of a path, which is kept in generic meanwhile.
	angles  int
	generic expr
}

func (s *rustTokenReader) read(token node) {
	switch kind := token.Kind(); {
	case kind == "token_tree" || kind == "token_repetition":
		s.value = s.group(token)
	case kind == "identifier" || kind == "self" || kind == "super" || kind == "crate" || token.Text() == "$crate":
		s.value = s.name(token)
	case kind == "string_literal":
		s.value = s.x.visit(token)
	default:
		s.punctuation(token.Text())
	}
}

func (s *rustTokenReader) name(token node) expr {
	x := s.x
	following := strings.TrimLeft(x.source[token.End():min(token.End()+8, len(x.source))], " ")
	switch {
	case s.previous == "." || s.previous == "::":
		return x.member(s.value, token)
	case strings.HasPrefix(following, "::"):
		return rustPathHead(x, token)
	case !s.binding.Exists() && (s.inClosureHead || s.previous == "let"):
		s.binding = token
	case s.previous == "for":
		x.bind(token, unknown)
	case s.previous != "fn" && s.previous != "'" && !strings.HasPrefix(following, ":"):
		return x.visit(token)
	}
	return unknown
}

func (s *rustTokenReader) punctuation(text string) {
	x := s.x
	switch {
	case text == "<" && (s.previous == "::" || s.angles > 0):
		s.angles++
		if s.angles == 1 {
			s.generic = s.value
		}
	case s.angles > 0 && strings.Trim(text, ">") == "":
		s.angles = max(0, s.angles-len(text))
		if s.angles == 0 {
			s.value = s.generic
		}
		return
	case s.inClosureHead && (text == "," || text == "|"):
		x.bind(s.binding, x.instance(s.value))
		s.binding, s.inClosureHead = node{}, text != "|"
	case text == "|":
		s.inClosureHead = !s.binding.Exists() && (s.previous == "(" || s.previous == "," || s.previous == "move")
	case text == ";":
		x.bind(s.binding, s.value)
		s.binding, s.inClosureHead = node{}, false
	case text == "?":
		s.value = x.unwrap(s.value)
		return
	case text == "." || text == "::" || text == "!":
		return
	}
	s.value = unknown
}

// group reads brackets that follow a value.
func (s *rustTokenReader) group(group node) expr {
	x := s.x
	inner := rustTokens(x, group)
	switch text := group.Text(); {
	case s.previous == "!":
		x.callAny(s.value)
	case strings.HasPrefix(text, "(") && s.value != unknown:
		return x.callWith(s.value, inner)
	case strings.HasPrefix(text, "["):
		return x.index(s.value)
	}
	return unknown
}
