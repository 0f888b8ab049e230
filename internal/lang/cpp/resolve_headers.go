package cpp

import (
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/scan"
	"codetree/internal/lang/c"
)

// header is what a function's signature says that its other facts do not.
type header struct {
	// isWhole is false if the signature was cut, or could not be read, before the end of its parameters.
	isWhole bool
	// object has the marks after the parameters, as in "f() const &".
	object                            facts.Marks
	isStatic, isExplicit, hasEllipsis bool
	// templateParameters is nil for a function that is no template.
	templateParameters []templateParameter
	isSpecialisation   bool
	// isConstrained is set for a template that may refuse some type arguments.
	isConstrained bool
	// specialisedFor is the value of the binding of that name.
	specialisedFor facts.ExprID
}

type templateParameter struct{ isOptional bool }

func (h *header) isTemplate() bool { return h.templateParameters != nil }

func (r *rules) headerOf(function infer.Symbol) *header {
	h := r.headers[function]
	if h == nil {
		h = readHeader(function.Facts().Signature, function.Name())
		if function.Exists() {
			for b := range function.Bindings(specialisedFor) {
				h.specialisedFor = b.Value
			}
		}
		r.headers[function] = h
	}
	return h
}

func readHeader(signature, name string) *header {
	h, t := &header{}, scan.Tokenize([]byte(signature), false)
	open := parametersStart(&t, name)
	lists, classTemplates := 0, 0
	for i := 0; i < open; i++ {
		switch word := t.WordAt(i); {
		case word == "template" && t.ClassAt(i+1) == '<':
			lists++
			i = h.readTemplateList(&t, i+1) - 1
		case word == "static":
			h.isStatic = true
		case word == "explicit":
			h.isExplicit = true
		case t.ClassAt(i) == '>' && t.ClassAt(i+1) == ':' && qualifiesName(&t, i+1, open):
			classTemplates++
		}
	}
	// In "template <class T> void Box<T>::put()" the list is the class's.
	if lists <= classTemplates {
		h.templateParameters, h.isSpecialisation = nil, h.isSpecialisation && lists > 0
	}
	for _, sign := range []string{"enable_if", "EnableIf", "ENABLE_IF", "requires", "decltype", "typename "} {
		afterList := signature[min(len(signature), strings.IndexByte(signature, '>')+1):]
		h.isConstrained = h.isConstrained || h.isTemplate() && strings.Contains(afterList, sign)
	}
	if open < len(t.Tokens) {
		h.readAfterParameters(&t, t.GroupEnd(open))
	}
	return h
}

// parametersStart indexes the parenthesis that opens a function's parameters, or the end if there is none.
func parametersStart(t *scan.Text, name string) int {
	first := name[:scan.WordEnd(name, 0)]
	for i := range t.Tokens {
		if t.WordAt(i) != first {
			continue
		}
		next := i + 1
		switch {
		case name == "operator()":
			next += 2
		case first == "operator":
			next = t.Find(next, "(")
		case t.ClassAt(next) == '<':
			next = angleEnd(t, next)
		}
		if t.ClassAt(next) == '(' {
			return next
		}
	}
	return len(t.Tokens)
}

// qualifiesName reports whether only names and "::" lie between token i and the function's parameters.
func qualifiesName(t *scan.Text, i, open int) bool {
	for t.ClassAt(i) == ':' && i < open {
		i += 2
		if t.ClassAt(i) == '~' {
			i++
		}
		if t.WordAt(i) == "operator" {
			return true
		}
		i++
		if t.ClassAt(i) == '<' {
			i = angleEnd(t, i)
		}
	}
	return i == open
}

// angleEnd indexes the token after the ">" that matches the "<" at i.
func angleEnd(t *scan.Text, i int) int {
	for depth := 0; i < len(t.Tokens); i = max(i+1, t.GroupEnd(i)) {
		switch t.ClassAt(i) {
		case '<':
			depth++
		case '>':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return i
}

// readTemplateList takes the list that opens at i, and indexes the token after it.
func (h *header) readTemplateList(t *scan.Text, i int) int {
	end := angleEnd(t, i)
	h.templateParameters, h.isSpecialisation, h.isConstrained = nil, end == i+2, false
	for i++; i < end-1; i++ {
		if t.IsAnyOf(i-1, "<,") {
			h.templateParameters = append(h.templateParameters, templateParameter{})
			// An unnamed parameter is there to be tested, and any other word than these may be a concept.
			isPlain := infer.Words("class typename int bool size_t unsigned").Has(t.WordAt(i))
			h.isConstrained = h.isConstrained || !isPlain || t.IsAnyOf(i+1, "=") || t.IsAnyOf(i+2, ":<")
		}
		switch t.ClassAt(i) {
		case '=', '.':
			h.templateParameters[len(h.templateParameters)-1].isOptional = true
		case '<':
			h.isConstrained = true
			i = angleEnd(t, i) - 1
		case '(':
			i = t.GroupEnd(i) - 1
		}
	}
	return end
}

func (h *header) readAfterParameters(t *scan.Text, i int) {
	h.isWhole = t.ClassAt(i-1) == ')'
	h.hasEllipsis = t.ClassAt(i-2) == '.' && t.IsAnyOf(i-5, "(,")
	for ; ; i++ {
		switch {
		case t.WordAt(i) == "const":
			h.object |= c.Const
		case t.ClassAt(i) == '&' && t.ClassAt(i+1) == '&':
			h.object |= c.RvalueReference
			return
		case t.ClassAt(i) == '&':
			h.object |= c.Reference
		case t.WordAt(i) != "volatile":
			return
		}
	}
}
