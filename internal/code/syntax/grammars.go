package syntax

import (
	"unsafe"

	csharp "github.com/alexaandru/go-sitter-forest/c_sharp"
	"github.com/alexaandru/go-sitter-forest/lua"
	"github.com/alexaandru/go-sitter-forest/luau"
	"github.com/alexaandru/go-sitter-forest/objc"
	"github.com/alexaandru/go-sitter-forest/zig"
	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/bash"
	"github.com/smacker/go-tree-sitter/c"
	"github.com/smacker/go-tree-sitter/cpp"
	"github.com/smacker/go-tree-sitter/golang"
	"github.com/smacker/go-tree-sitter/java"
	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/kotlin"
	"github.com/smacker/go-tree-sitter/php"
	"github.com/smacker/go-tree-sitter/python"
	"github.com/smacker/go-tree-sitter/ruby"
	"github.com/smacker/go-tree-sitter/rust"
	"github.com/smacker/go-tree-sitter/swift"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"
	solidity "github.com/umbracle/solidity-parser-go/tree-sitter"
)

// The grammars that are linked.
var (
	Bash       = &Grammar{open: func() unsafe.Pointer { return tables(bash.GetLanguage()) }}
	CLanguage  = &Grammar{open: func() unsafe.Pointer { return tables(c.GetLanguage()) }}
	CPP        = &Grammar{open: func() unsafe.Pointer { return tables(cpp.GetLanguage()) }}
	CSharp     = &Grammar{open: csharp.GetLanguage}
	Go         = &Grammar{open: func() unsafe.Pointer { return tables(golang.GetLanguage()) }}
	Java       = &Grammar{open: func() unsafe.Pointer { return tables(java.GetLanguage()) }}
	JavaScript = &Grammar{open: func() unsafe.Pointer { return tables(javascript.GetLanguage()) }}
	Kotlin     = &Grammar{open: func() unsafe.Pointer { return tables(kotlin.GetLanguage()) }}
	Lua        = &Grammar{open: lua.GetLanguage}
	Luau       = &Grammar{open: luau.GetLanguage}
	ObjC       = &Grammar{open: objc.GetLanguage}
	PHP        = &Grammar{open: func() unsafe.Pointer { return tables(php.GetLanguage()) }}
	Python     = &Grammar{open: func() unsafe.Pointer { return tables(python.GetLanguage()) }}
	Ruby       = &Grammar{open: func() unsafe.Pointer { return tables(ruby.GetLanguage()) }}
	Rust       = &Grammar{open: func() unsafe.Pointer { return tables(rust.GetLanguage()) }}
	Solidity   = &Grammar{open: func() unsafe.Pointer { return tables(solidity.GetLanguage()) }}
	Swift      = &Grammar{open: func() unsafe.Pointer { return tables(swift.GetLanguage()) }}
	TSX        = &Grammar{open: func() unsafe.Pointer { return tables(tsx.GetLanguage()) }}
	TypeScript = &Grammar{open: func() unsafe.Pointer { return tables(typescript.GetLanguage()) }}
	Zig        = &Grammar{open: zig.GetLanguage}
)

// tables takes the C pointer that is the only field of the binding's Language.
func tables(l *sitter.Language) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(l)) }

// ForDialect gives the grammar that usually parses the dialect with this name, or nil. With it a
// benchmark can time a bare parse, which is the floor under the cost of indexing.
func ForDialect(name string) *Grammar {
	return map[string]*Grammar{
		"go": Go, "python": Python, "python-stub": Python, "javascript": JavaScript, "typescript": TypeScript,
		"typescript-declarations": TypeScript, "tsx": TSX, "rust": Rust, "java": Java, "c": CLanguage,
		"header": CLanguage, "cpp": CPP, "objc": ObjC, "csharp": CSharp, "kotlin": Kotlin, "swift": Swift,
		"ruby": Ruby, "php": PHP, "zig": Zig, "lua": Lua, "luau": Luau, "solidity": Solidity, "bash": Bash,
	}[name]
}
