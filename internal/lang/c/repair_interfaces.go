package c

import "strings"

// A header may be shared with Objective-C, so the walk of declarations knows its forms too.

// interfacePart is macroBlanker.step for what starts with "@", "-" or "+".
func (b *macroBlanker) interfacePart(i int) int {
	if b.Tokens[i].Class != '@' && !b.StartsLine(i) {
		return i + 1
	}
	b.settle(0)
	b.reset()
	switch {
	case b.Tokens[i].Class != '@':
		return b.selector(i + 1)
	case b.WordAt(i+1) == "property" && b.ClassAt(i+2) == '(':
		return b.GroupEnd(i + 2)
	case b.WordAt(i+1) == "interface" || b.WordAt(i+1) == "implementation" || b.WordAt(i+1) == "protocol":
		for i++; i < len(b.Tokens) && b.Tokens[i].Class != '{' && !b.StartsLine(i); {
			i++
		}
		return i
	}
	return i + 2
}

// selector blanks the attributes in a method's header: macros that neither follow a type nor precede a colon.
func (b *macroBlanker) selector(i int) int {
	for afterType := false; i < len(b.Tokens); {
		switch class := b.Tokens[i].Class; {
		case class == ';' || class == '{' || class == '@':
			return i
		case class == '(':
			i, afterType = b.GroupEnd(i), true
		case !afterType && LooksLikeMacro(b.WordAt(i)) && b.ClassAt(i+1) != ':':
			i = b.blankMacro(i)
		default:
			i, afterType = i+1, false
		}
	}
	return i
}

// enumMacro turns "typedef NS_ENUM(T, Name)", with the typedef at i, into "enum Name".
func (b *macroBlanker) enumMacro(i int) int {
	macro := b.WordAt(i + 1)
	if !strings.HasSuffix(macro, "_ENUM") && !strings.HasSuffix(macro, "_OPTIONS") || b.ClassAt(i+2) != '(' {
		return i + 1
	}
	end := b.GroupEnd(i + 2)
	b.Replace(i, "enum")
	b.Blank(i+1, end-2)
	b.Blank(end-1, end)
	b.tagged = true
	return end
}
