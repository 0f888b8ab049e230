package c

import "strings"

// This file tells the family's keywords from its names, and those from its macros.

type wordRole int

const (
	plainWord wordRole = iota
	// qualifierWord takes neither the type's place nor the name's.
	qualifierWord
	primitiveWord
	tagWord
	// openerWord starts a declaration that is not of the form "type name".
	openerWord
	otherKeyword
)

func roleOf(word string) wordRole {
	switch word {
	case "static", "extern", "inline", "const", "volatile", "register", "virtual", "explicit", "constexpr", "consteval",
		"constinit", "friend", "mutable", "typename", "restrict", "__restrict", "__restrict__", "__inline",
		"__inline__", "__forceinline", "thread_local", "_Thread_local", "__thread", "_Atomic", "_Noreturn",
		"__extension__", "final", "override", "noexcept", "typedef":
		return qualifierWord
	case "void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "bool", "auto":
		return primitiveWord
	case "struct", "union", "enum", "class":
		return tagWord
	case "namespace", "template", "using", "public", "private", "protected", "static_assert":
		return openerWord
	case "if", "else", "for", "while", "do", "switch", "case", "default", "break", "continue", "return", "goto",
		"sizeof", "operator", "NULL", "__VA_ARGS__":
		return otherKeyword
	}
	return plainWord
}

// LooksLikeMacro reports whether a word is in capitals, or is reserved for the implementation.
func LooksLikeMacro(word string) bool {
	if strings.HasPrefix(word, "__") || len(word) > 2 && word[0] == '_' && word[1] >= 'A' && word[1] <= 'Z' {
		return true
	}
	return len(word) > 2 && !strings.ContainsFunc(word, func(r rune) bool { return r > 'Z' && r != '_' })
}
