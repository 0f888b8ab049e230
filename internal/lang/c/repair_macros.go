package c

import (
	"slices"
	"strings"
)

// This file deals with the macros that are a whole declaration, stand around one, or are surplus words in one.

// marksRegion reports whether the macro at i has a line to itself, and a name such as LIB_END_NAMESPACE.
func (b *macroBlanker) marksRegion(i int) bool {
	if len(b.words) > 0 || b.nested || b.WordAt(i+1) == "" || !b.StartsLine(i) || !b.StartsLine(i+1) {
		return false
	}
	return slices.ContainsFunc(strings.Split(b.WordAt(i), "_"), func(part string) bool {
		return part == "BEGIN" || part == "END" || part == "NAMESPACE"
	})
}

// repairLoneMacro deals with the arguments of the macro at i, if it is a whole declaration or the header of one.
func (b *macroBlanker) repairLoneMacro(i int) {
	if len(b.words) > 0 || b.parameters || b.nested || b.tagged {
		return
	}
	switch after := b.ClassAt(b.GroupEnd(i + 1)); {
	case after == '{' && hasValue(&b.Text, i+1):
		blankValues(&b.Text, i+1)
	case after == '{':
		eachArgument(&b.Text, i+1, func(first, end int) {
			if role := roleOf(b.WordAt(first)); end == first+1 && role != plainWord && role != primitiveWord {
				disguise(&b.Text, first) // A test may be called "enum".
			}
		})
	case after == ';' && !b.isInClass():
		repairArguments(&b.Text, i+1)
	case after == ';' && hasValue(&b.Text, i+1) && b.WordAt(i) != b.classes[len(b.classes)-1]:
		blankValues(&b.Text, i+1)
	}
}

// unwrap removes the macro at i if it holds a function's whole header, as in "UNUSED(int f(void))".
func (b *macroBlanker) unwrap(i int) bool {
	end, inner := b.GroupEnd(i+1), b.Find(i+2, "(),")
	startsDeclaration := len(b.words) == 0 && !b.parameters
	holdsTypeAndName := b.WordAt(i+2) != "" && inner >= i+4 && b.WordAt(inner-1) != "" && b.ClassAt(inner-2) != ':'
	endsInParameters := b.ClassAt(inner) == '(' && b.GroupEnd(inner) == end-1
	if !startsDeclaration || !holdsTypeAndName || !endsInParameters {
		return false
	}
	b.Blank(i, i+2)
	b.Blank(end-1, end)
	return true
}

// settle blanks macros until the words fit the room, those least likely to be a type or a name first.
func (b *macroBlanker) settle(room int) {
	surplus, first := len(b.words)-room, slices.IndexFunc(b.words, func(w declarationWord) bool { return !w.macro })
	for rank := range 3 {
		for i := range b.words {
			if w := &b.words[i]; surplus > 0 && w.macro && b.rank(*w) == rank {
				b.Blank(w.first, w.end)
				w.macro = false
				surplus--
			}
		}
	}
	// A word before both a type and a name is a macro however it is spelled.
	if surplus == 1 && room == 2 && first == 0 && b.words[0].plain && !b.words[len(b.words)-1].primitive {
		b.Blank(b.words[0].first, b.words[0].end)
	}
	// So is a word after a parameter's keyword and name.
	if surplus == 1 && b.nested && len(b.words) == 3 && b.words[0].primitive && b.words[2].plain {
		b.Blank(b.words[2].first, b.words[2].end)
	}
	// What remains before a name is its type, as in "API(int) f(void)".
	for _, w := range b.words[:max(0, len(b.words)-1)] {
		if w.macro {
			b.Blank(w.first+1, w.end)
		}
	}
	b.words = b.words[:0]
}

func (b *macroBlanker) rank(w declarationWord) int {
	switch {
	case w.end > w.first+1 && w.first != b.words[len(b.words)-1].first:
		return 0
	case strings.Contains(b.WordAt(w.first), "_"):
		return 1
	}
	return 2
}

// blankEnumerators removes the attributes after the names in the braces that open at i.
func (b *macroBlanker) blankEnumerators(i int) {
	for end := b.GroupEnd(i); i < end; i++ {
		if before := b.Tokens[i].Class; (before == '{' || before == ',') && b.WordAt(i+1) != "" {
			for next := i + 2; LooksLikeMacro(b.WordAt(next)); {
				next = b.blankMacro(next)
			}
		}
	}
}

// blankMacro removes the macro at i with its arguments, and indexes the token after them.
func (b *macroBlanker) blankMacro(i int) int {
	end := i + 1
	if b.ClassAt(end) == '(' {
		end = b.GroupEnd(end)
	}
	b.Blank(i, end)
	return end
}
