package python

import (
	"strings"

	"codetree/internal/code/syntax"
	"codetree/internal/lang"
)

var renames = lang.Renames{
	Keywords: `
		False None True and as assert async await break class continue def del elif else except finally for from
		global if import in is lambda nonlocal not or pass raise return try while with yield`,
	Builtins: `
		ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError
		BrokenPipeError BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError
		ConnectionRefusedError ConnectionResetError DeprecationWarning EOFError Ellipsis EncodingWarning
		EnvironmentError Exception ExceptionGroup FileExistsError FileNotFoundError FloatingPointError FutureWarning
		GeneratorExit IOError ImportError ImportWarning IndentationError IndexError InterruptedError
		IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError
		NotADirectoryError NotImplemented NotImplementedError OSError OverflowError PendingDeprecationWarning
		PermissionError ProcessLookupError RecursionError ReferenceError ResourceWarning RuntimeError RuntimeWarning
		StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError SystemExit TabError TimeoutError
		TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError
		UnicodeWarning UserWarning ValueError Warning ZeroDivisionError abs aiter all anext any ascii bin bool
		breakpoint bytearray bytes callable chr classmethod compile complex copyright credits delattr dict dir
		divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr hash help hex id input
		int isinstance issubclass iter len license list locals map max memoryview min next object oct open ord pow
		print property quit range repr reversed round set setattr slice sorted staticmethod str sum super tuple type
		vars zip`,
	Hooks:         "__*__",
	Entries:       "__*__",
	OverrideMarks: "@override",
	FormOf:        formOf,
}

// formOf finds the strings that are names: those in __all__, and annotations in quotes.
func formOf(token syntax.Node) lang.Form {
	if token.Kind() != "string_content" {
		return lang.Plain
	}
	for n := token.Parent().Parent(); n.Exists(); n = n.Parent() {
		switch n.Kind() {
		case "type":
			if outer := n.Parent(); outer.Kind() != "type_parameter" && outer.Kind() != "union_type" {
				return lang.Quoted
			}
		case "assignment", "augmented_assignment":
			if n.Field("left").Text() == "__all__" {
				return lang.Quoted
			}
			return lang.Plain
		case "subscript", "generic_type":
			if name := n.First().Text(); strings.HasSuffix(name, "Literal") || strings.HasSuffix(name, "Annotated") {
				return lang.Plain
			}
		case "list", "tuple", "binary_operator", "type_parameter", "union_type", "parenthesized_expression":
		default:
			return lang.Plain
		}
	}
	return lang.Plain
}
