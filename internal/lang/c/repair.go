package c

import (
	"strings"

	"codetree/internal/code/scan"
)

// The grammars of the C family cannot parse a macro that stands for an attribute, as in
// "class API Foo" or "int n GUARDED_BY(mu);". Its definition is in another file, so it is known by
// its place: a declaration has room for one type and one name, and surplus words in capitals go.

// macroBlanker walks the declarations of a file, outside function bodies.
type macroBlanker struct {
	scan.Text
	// words are those of the current declaration that may be its type or its name.
	words []declarationWord
	// parameters is set after a parameter list, and container if a brace would open more declarations.
	parameters, container bool
	// tagged is set after a keyword such as struct, and nested while walking a parameter list.
	tagged, nested bool
	// tag is the name after that keyword, and classes holds those of the open containers.
	tag     string
	classes []string
}

// declarationWord is tokens[first:end]: a name, or a macro with its arguments.
type declarationWord struct {
	first, end int
	// plain is set for a name without a qualifier.
	macro, primitive, plain bool
}

// Blank hides what the grammars of the whole family cannot parse.
func Blank(text []byte) { BlankWith(text, func(*scan.Text) {}) }

// BlankWith is Blank followed by more edits, of the tokens that are left.
func BlankWith(text []byte, more func(*scan.Text)) {
	b := macroBlanker{Text: scan.Tokenize(text, false)}
	if strings.Contains(b.Source, "typeof") || strings.Contains(b.Source, "_BitInt") {
		blankTypeOperators(&b.Text)
		b.Text = scan.Tokenize(text, false)
	}
	if strings.Contains(b.Source, `\x`) {
		replaceShortEscapes(&b.Text)
	}
	b.BlankDirectives()
	b.walk()
	b.settle(0)
	for i, token := range b.Tokens {
		switch token.Class {
		case scan.Word:
			blankQualifier(&b.Text, i)
		case '=':
			joinStringParts(&b.Text, i+1)
		}
	}
	more(&b.Text)
}

func (b *macroBlanker) walk() {
	for i := 0; i < len(b.Tokens); {
		i = b.step(i)
	}
}

// step deals with the token at i and gives the index of the next.
func (b *macroBlanker) step(i int) int {
	switch b.Tokens[i].Class {
	case scan.Word:
		return b.word(i)
	case scan.Literal:
		b.container = b.container || b.WordAt(i-1) == "extern"
	case '(':
		return b.parenthesis(i)
	case '*', '&':
		b.container, b.tagged = false, false // The tag is that of a result or a variable, and has no body here.
	case '<':
		return b.angleEnd(i)
	case '[':
		return b.GroupEnd(i)
	case '{':
		container := b.container && !b.parameters
		if b.tagged && !b.container && !b.parameters {
			b.blankEnumerators(i)
		}
		b.settle(b.roomBeforeBody())
		class, isMethod := b.tag, b.parameters && b.isInClass()
		b.reset()
		if !container {
			end := repairBody(&b.Text, i)
			if isMethod && b.ClassAt(end) == ';' {
				b.Blank(end, end+1)
			}
			return end
		}
		b.classes = append(b.classes, class)
	case '=', ':':
		return b.skipValue(i)
	case ';', ',':
		b.settle(2)
		b.reset()
	case '}':
		b.classes = b.classes[:max(0, len(b.classes)-1)]
		b.settle(0)
		b.reset()
	case '@', '-', '+':
		return b.interfacePart(i)
	}
	return i + 1
}

func (b *macroBlanker) reset() { b.parameters, b.container, b.tagged, b.tag = false, false, false, "" }

func (b *macroBlanker) roomBeforeBody() int {
	if b.container || b.tagged {
		return 1
	}
	return 2
}

func (b *macroBlanker) word(i int) int {
	text := b.WordAt(i)
	w := declarationWord{first: i, end: i + 1}
	switch roleOf(text) {
	case qualifierWord:
		if text == "typedef" {
			b.settle(0)
			return b.enumMacro(i)
		}
		return w.end
	case tagWord:
		b.settle(0)
		b.container, b.tagged = text != "enum" && b.WordAt(i-1) != "enum", true
		return w.end
	case openerWord:
		b.settle(0)
		b.container = text == "namespace"
		return w.end
	case otherKeyword:
		if next := b.WordAt(i + 1); text == "operator" && next != "" && next != "new" && next != "delete" {
			b.settleBeforeConversion(i)
		}
		for text == "operator" && w.end < len(b.Tokens) && !b.IsAnyOf(w.end, "(;") {
			w.end++
		}
		if b.joinsPrevious(i) {
			return w.end
		}
	case primitiveWord:
		if len(b.words) > 0 && b.words[len(b.words)-1].primitive {
			return w.end
		}
		w.primitive = true
	case plainWord:
		if b.joinsPrevious(i) {
			if b.tagged {
				b.tag = text
			}
			return w.end
		}
		w.macro, w.plain = LooksLikeMacro(text), b.ClassAt(w.end) != '<'
		if b.tagged && (b.tag == "" || LooksLikeMacro(b.tag)) {
			b.tag = text
		}
		if w.macro && b.marksRegion(i) {
			b.Blank(i, w.end)
			return w.end
		}
		if w.macro && b.ClassAt(w.end) == '(' && !b.opensDeclarator(w.end) {
			if b.unwrap(i) {
				return i + 2
			}
			if end := b.GroupEnd(w.end); len(b.words) == 0 && b.ClassAt(end) == '-' && b.ClassAt(end+1) == '>' {
				repairArguments(&b.Text, w.end)
				return max(end, b.Find(end, ";")) // The macro stands for a value, as in "BENCHMARK(f)->Arg(8);".
			}
			b.repairLoneMacro(i)
			if b.tagged && len(b.words) > 0 && b.declaresParameter(w.end) {
				b.container, b.tagged = false, false // As in "struct time __now(void) {".
			}
			w.end = b.GroupEnd(w.end)
		}
	}
	if w.macro && b.parameters && b.ClassAt(i-1) != '>' {
		b.Blank(w.first, w.end)
	} else {
		b.words = append(b.words, w)
	}
	return w.end
}

// settleBeforeConversion leaves no word before an "operator T()", which has no result type, but that of its class.
func (b *macroBlanker) settleBeforeConversion(i int) {
	if b.ClassAt(i-1) != ':' || b.ClassAt(i-2) != ':' {
		b.settle(0)
	}
}

func (b *macroBlanker) isInClass() bool {
	return len(b.classes) > 0 && b.classes[len(b.classes)-1] != ""
}

// declaresParameter reports whether the parenthesis at i holds a parameter's declaration rather than a value.
func (b *macroBlanker) declaresParameter(i int) bool {
	first := b.WordAt(i + 1)
	return first != "" && (roleOf(first) == primitiveWord || b.WordAt(i+2) != "" || b.IsAnyOf(i+2, "*&"))
}

// joinsPrevious reports whether the word at i continues the last one, after "::" or "::~".
func (b *macroBlanker) joinsPrevious(i int) bool {
	if b.ClassAt(i-1) == '~' {
		i--
	}
	if b.ClassAt(i-1) != ':' || b.ClassAt(i-2) != ':' || len(b.words) == 0 {
		return false
	}
	last := &b.words[len(b.words)-1]
	if last.macro && b.Tokens[i-3].End < b.Tokens[i-2].Start {
		return false // As in "EXPORT ::lib::Type f();".
	}
	last.macro, last.plain = false, false
	return true
}

// opensDeclarator reports whether the parenthesis at i is like the first in "T (*f)(int)".
func (b *macroBlanker) opensDeclarator(i int) bool {
	next := b.ClassAt(i + 1)
	return next == '*' || next == '^' || b.ClassAt(b.GroupEnd(i)) == '('
}

func (b *macroBlanker) parenthesis(i int) int {
	end := b.GroupEnd(i)
	if b.opensDeclarator(i) {
		// As in "(WINAPI *f)".
		if LooksLikeMacro(b.WordAt(i+1)) && b.ClassAt(i+2) == '*' {
			b.Blank(i+1, i+2)
		}
		b.settle(1)
		return end
	}
	// A lone word with arguments, followed by another declaration, is a macro that generates code.
	isLoneWord := len(b.words) == 1 && b.words[0].plain && !b.parameters && !b.tagged && b.StartsLine(b.words[0].first)
	if isLoneWord && b.WordAt(end) != "" && b.StartsLine(end) && !b.continuesHeader(end) {
		b.Blank(b.words[0].first, end)
		b.words = b.words[:0]
		return end
	}
	b.settle(b.roomBeforeParameters(i))
	if !b.parameters && !b.nested {
		list := macroBlanker{Text: b.Text, nested: true}
		list.Tokens = b.Tokens[i+1 : max(i+1, end-1)]
		list.walk()
		list.settle(2)
	}
	b.parameters = true
	return end
}

// roomBeforeParameters is 1 for what has no result type: a constructor, a destructor or a conversion.
func (b *macroBlanker) roomBeforeParameters(i int) int {
	name := b.WordAt(i - 1)
	isDestructor := b.ClassAt(i-2) == '~'
	isConversion := b.WordAt(i-2) == "operator" && name != "new" && name != "delete" ||
		b.WordAt(i-5) == "operator" && b.ClassAt(i-2) == ':'
	namesOpenClass := len(b.classes) > 0 && name == b.classes[len(b.classes)-1]
	qualifier := i - 4
	if b.ClassAt(qualifier) == '>' {
		for qualifier > max(0, i-scan.MaxLookahead) && b.ClassAt(qualifier+1) != '<' {
			qualifier--
		}
	}
	repeatsQualifier := name == b.WordAt(qualifier) && b.ClassAt(i-2) == ':'
	if name != "" && (isDestructor || isConversion || namesOpenClass || repeatsQualifier) {
		return 1
	}
	return 2
}

// continuesHeader reports whether the word at i may follow the parameters of a constructor.
func (b *macroBlanker) continuesHeader(i int) bool {
	word := b.WordAt(i)
	return word == "override" || word == "final" || word == "noexcept" || word == "requires" || word == "try" ||
		LooksLikeMacro(word) && b.ClassAt(i+1) != scan.Word
}

// angleEnd passes over template arguments or a list of protocols.
func (b *macroBlanker) angleEnd(i int) int {
	depth := 0
	for j := i; j < min(len(b.Tokens), i+scan.MaxLookahead); j++ {
		switch b.Tokens[j].Class {
		case '(':
			end := b.GroupEnd(j)
			// A macro among a template's parameters stands for one.
			if depth == 1 && b.WordAt(i-1) == "template" && LooksLikeMacro(b.WordAt(j-1)) && !b.IsBlanked(j) {
				b.Blank(j, end)
			}
			j = end - 1
		case '<':
			depth++
		case '>':
			depth--
			if depth == 0 {
				return j + 1
			}
		case ';', '{':
			return i + 1
		}
	}
	return i + 1
}

// skipValue passes over an initializer, base classes or member initializers, where macros are values.
func (b *macroBlanker) skipValue(i int) int {
	colon := b.Tokens[i].Class == ':'
	switch {
	case colon && b.ClassAt(i+1) == ':':
		return i + 2
	case colon && (roleOf(b.WordAt(i-1)) == openerWord || roleOf(b.WordAt(i-2)) == openerWord):
		// Qt writes "public slots:".
		if roleOf(b.WordAt(i-1)) != openerWord {
			b.Blank(i-1, i)
		}
		b.settle(0)
		return i + 1
	case colon && (b.WordAt(i-1) == "signals" || b.WordAt(i-1) == "Q_SIGNALS") && b.StartsLine(i-1):
		b.settle(0)
		b.Replace(i-1, "public")
		return i + 1
	case colon:
		b.settle(b.roomBeforeBody())
	case b.WordAt(i+1) == "delete" && !b.isInClass():
		b.settle(2)
		b.Blank(i, i+2)
	default:
		b.settle(2)
	}
	for ; i < len(b.Tokens); i++ {
		switch class := b.Tokens[i].Class; {
		case class == ';' || class == '}' || class == '{' && colon:
			return i
		case class == '(' || class == '{':
			i = b.GroupEnd(i) - 1
		}
	}
	return i
}
