package rust

import (
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/code/kit"
)

func macroCall(x *kit.Extractor, n kit.Node) kit.Expr {
	name, title := n.Field("macro"), testName(x, n)
	arguments := tokenReader{x: x, title: title}
	if title.Exists() {
		x.EnterTest(n, title, title.Parent().Token(","))
		defer x.Leave()
	} else if !x.IsLocal() {
		arguments.items = &itemReader{}
	}
	if name.Kind() == "identifier" {
		x.CallAny(x.Refer(localMacro(x, name.Text()), name))
	} else {
		x.CallAny(x.Visit(name))
	}
	last := arguments.all(n.Child("token_tree"))
	switch name.Text() {
	case "panic", "unreachable", "todo", "unimplemented", "bail":
		return kit.Null
	case "format":
		return x.Instance(x.Global("String"))
	case "vec":
		return x.ListOf(last)
	}
	return kit.Unknown
}

// localMacro is what a macro's name means: a variable of that name does not hide it.
func localMacro(x *kit.Extractor, name string) kit.Expr {
	if x.IsLocalAlias(name) {
		return x.Named(name)
	}
	return x.Global(name)
}

// tokens finds paths, member accesses, calls and simple bindings among a macro's arguments, which
// the grammar leaves as tokens. It gives the value of the last of them.
func tokens(x *kit.Extractor, tree kit.Node) kit.Expr { return (&tokenReader{x: x}).all(tree) }

func (s *tokenReader) all(tree kit.Node) kit.Expr {
	s.x.OpenScope()
	defer s.x.CloseScope()
	for token := range tree.Tokens() {
		endsTree := token.End() == tree.End() && token.Kind() == ""
		if token.IsComment() || endsTree || token.Kind() == "mutable_specifier" || token == s.title {
			continue
		}
		inTest := s.items != nil && token.Start() > tree.Start() && s.items.read(s.x, token)
		s.read(token)
		s.previous = token.Text()
		if inTest {
			s.x.Leave()
		}
	}
	if s.value != kit.Unknown || s.previous != "," && tree.End()-tree.Start() > len("()") {
		s.endArgument()
	}
	return s.last()
}

func (s *tokenReader) last() kit.Expr {
	if len(s.arguments) == 0 {
		return kit.Unknown
	}
	return s.arguments[len(s.arguments)-1]
}

// operand is a value, and the operator that follows it.
type operand struct {
	value    kit.Expr
	operator string
}

// endOperand applies the pending operators that bind at least as tightly as the next one.
func (s *tokenReader) endOperand(next string) {
	binds := func(operator string) int { return strings.Index("..+-*/", operator) / 2 }
	for n := len(s.pending); n > 0 && (next == "" || binds(s.pending[n-1].operator) >= binds(next)); n-- {
		s.value = operated(s.x, s.pending[n-1].operator, s.pending[n-1].value, s.value)
		s.pending = s.pending[:n-1]
	}
}

func (s *tokenReader) endArgument() {
	s.endOperand("")
	if s.isVague {
		s.value = kit.Unknown
	}
	s.arguments, s.isVague, s.parameters = append(s.arguments, s.value), false, 0
}

type tokenReader struct {
	x        *kit.Extractor
	value    kit.Expr
	previous string
	// title names the test that the macro makes. items is set if it may hold items, and owner is the type
	// whose literal the tokens are the fields of.
	title kit.Node
	items *itemReader
	owner kit.Expr
	// binding is the name whose type or value is being read.
	binding       kit.Node
	inClosureHead bool
	// angles is the depth inside the type arguments of a path, which is kept in generic meanwhile.
	angles  int
	generic kit.Expr
	// callee is what the tokens are the arguments of, and parameters counts those of a closure among them.
	callee     kit.Expr
	arguments  []kit.Expr
	parameters int
	// pending are the operands before the value. isVague is set if the argument has tokens that are not followed.
	pending []operand
	isVague bool
	// endsValue is set if the last token can end an operand.
	endsValue bool
}

func (s *tokenReader) read(token kit.Node) {
	defer func() { s.endsValue = token.Kind() != "" || token.Text() == "?" }()
	switch kind := token.Kind(); {
	case kind == "token_tree" || kind == "token_repetition":
		s.value = s.group(token)
	case kind == "identifier" || kind == "self" || kind == "super" || kind == "crate" || token.Text() == "$crate":
		s.value = s.name(token)
	case (s.previous == "." || s.previous == "::") && (isContextualKeyword(token.Text()) || kind == "primitive_type"):
		s.value = s.name(token)
	case s.previous == "." && kind == "integer_literal" && s.value != kit.Unknown:
		s.value = s.name(token)
	case kind == "primitive_type" || strings.HasSuffix(kind, "_literal"):
		s.value = s.x.Visit(token)
	default:
		s.punctuation(token.Text())
	}
}

// isContextualKeyword reports whether the grammar takes a word for a keyword although it can be a name.
func isContextualKeyword(word string) bool {
	return word == "default" || word == "union" || word == "gen"
}

func (s *tokenReader) name(token kit.Node) kit.Expr {
	x := s.x
	following := strings.TrimLeft(x.Source[token.End():min(token.End()+8, len(x.Source))], " ")
	startsField := s.previous == "{" || s.previous == ","
	switch {
	case s.previous == "." || s.previous == "::":
		return x.Member(s.value, token)
	case strings.HasPrefix(following, "::"):
		return pathHead(x, token)
	case s.owner != kit.Unknown && startsField && strings.HasPrefix(following, ":"):
		x.Write(x.Member(s.owner, token), kit.Unknown)
	case s.owner != kit.Unknown && startsField && strings.IndexAny(following, ",}\n") == 0:
		shorthand(x, s.owner, token)
	case !s.binding.Exists() && (s.inClosureHead || s.previous == "let"):
		s.binding = token
	case s.previous == "for":
		x.Bind(token, kit.Unknown)
	case s.previous != "fn" && s.previous != "'" && !strings.HasPrefix(following, ":"):
		return x.Visit(token)
	}
	return kit.Unknown
}

func (s *tokenReader) punctuation(text string) {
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
		given := x.ParamOf(x.ParamOf(s.callee, len(s.arguments)), s.parameters)
		x.Bind(s.binding, kit.Known(x.Instance(s.value), given))
		s.binding, s.inClosureHead = kit.Node{}, text != "|"
		s.parameters++
	case s.inClosureHead || s.angles > 0:
		if text == "::" {
			return
		}
	case text == ",":
		s.endArgument()
	case text == "(" || text == "[" || text == "{" || text == "&" && !s.endsValue:
	case len(text) == 1 && strings.ContainsAny(text, "+-*/"):
		if s.endsValue {
			s.endOperand(text)
			s.pending = append(s.pending, operand{s.value, text})
		}
	case text == ".." || text == "..=":
		s.pending = append(s.pending[:0], operand{kit.Unknown, ".."})
	case text == "|":
		s.isVague = true
		s.inClosureHead = !s.binding.Exists() && (s.previous == "(" || s.previous == "," || s.previous == "move")
	case text == ";":
		s.endOperand("")
		x.Bind(s.binding, s.value)
		s.binding, s.inClosureHead, s.isVague = kit.Node{}, false, true
	case (text == "=" || text == "+=" || text == "-=") && x.Op(s.value) == facts.OpMember:
		x.Write(s.value, kit.Unknown)
	case text == "?":
		s.value = x.Unwrap(s.value)
		return
	case text == "." || text == "::" || text == "!":
		return
	default:
		s.pending, s.isVague = nil, true
	}
	s.value = kit.Unknown
}

// group reads brackets that follow a value.
func (s *tokenReader) group(group kit.Node) kit.Expr {
	x := s.x
	contents := tokenReader{x: x, callee: s.value}
	if strings.HasPrefix(group.Text(), "{") && words.StartsUpper(s.previous) {
		contents.owner = x.Instance(s.value)
	}
	inner := contents.all(group)
	switch text := group.Text(); {
	case s.previous == "!":
		x.CallAny(s.value)
	case strings.HasPrefix(text, "(") && s.value != kit.Unknown:
		if len(contents.arguments) == 1 && (mayConvert(s.previous) || overloadedMethods.Has(s.previous)) {
			x.ChosenBy(s.value, inner)
		}
		return x.CallWith(s.value, contents.arguments...)
	case strings.HasPrefix(text, "(") && !s.endsValue && len(contents.arguments) == 1:
		return inner
	case strings.HasPrefix(text, "[") && !s.endsValue:
		return x.ListOf(inner)
	case strings.HasPrefix(text, "[") && strings.Contains(text, ".."):
		return s.value
	case strings.HasPrefix(text, "["):
		return x.Index(s.value)
	}
	return contents.owner
}
