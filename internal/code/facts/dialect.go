package facts

import (
	"path"
	"strings"
)

// Dialect is a way to parse a file, chosen by its name alone so that stored facts can be found
// without reading it. Where the content decides the language, the extractor does that.
type Dialect struct {
	Name string
	// Languages are those that the extractor may report.
	Languages []string

	extensions []string
	recipe     string
}

// newDialect takes a name and, after an @, a version that goes up with each change to what the extractor finds.
func newDialect(recipe string, languages []string, extensions ...string) *Dialect {
	name, _, _ := strings.Cut(recipe, "@")
	return &Dialect{name, languages, extensions, recipe}
}

// NewDialect is for the generated table of dialects.
func NewDialect(name, recipe string, languages []string) *Dialect {
	return &Dialect{Name: name, Languages: languages, recipe: recipe}
}

// PlainText is the dialect of files that are searched but not parsed.
var PlainText = newDialect("text@2", nil)

var dialects = []*Dialect{
	newDialect("go@2", []string{"go"}, ".go"),
	newDialect("python@2", []string{"python"}, ".py", ".pyw"),
	newDialect("python-stub@2", []string{"python"}, ".pyi"),
	newDialect("javascript@2", []string{"javascript"}, ".js", ".jsx", ".mjs", ".cjs"),
	newDialect("typescript@2", []string{"typescript"}, ".ts", ".mts", ".cts"),
	newDialect("typescript-declarations@2", []string{"typescript"}, ".d.ts", ".d.mts", ".d.cts"),
	newDialect("tsx@2", []string{"typescript"}, ".tsx"),
	newDialect("svelte@2", []string{"svelte"}, ".svelte"),
	newDialect("rust@2", []string{"rust"}, ".rs"),
	newDialect("java@2", []string{"java"}, ".java"),
	newDialect("c@2", []string{"c"}, ".c"),
	newDialect("header@2", []string{"c", "cpp", "objc"}, ".h"),
	newDialect("cpp@2", []string{"cpp"}, ".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++", ".ipp", ".inl"),
	newDialect("objc@2", []string{"objc"}, ".m", ".mm"),
	newDialect("csharp@2", []string{"csharp"}, ".cs"),
	newDialect("kotlin@2", []string{"kotlin"}, ".kt", ".kts"),
	newDialect("swift@2", []string{"swift"}, ".swift"),
	newDialect("ruby@2", []string{"ruby"}, ".rb", ".rake", ".gemspec"),
	newDialect("php@2", []string{"php"}, ".php"),
	newDialect("zig@2", []string{"zig"}, ".zig"),
	newDialect("lua@2", []string{"lua"}, ".lua"),
	newDialect("luau@2", []string{"luau"}, ".luau"),
	newDialect("solidity@2", []string{"solidity"}, ".sol"),
	newDialect("bash@2", []string{"bash"}, ".sh", ".bash", ".bats"),
	newDialect("shebang@2", []string{"bash"}, ""),
	newDialect("markdown@2", []string{"markdown"}, ".md", ".markdown", ".mdx"),
}

var dialectByExtension = func() map[string]*Dialect {
	byExtension := map[string]*Dialect{}
	for _, d := range dialects {
		for _, extension := range d.extensions {
			byExtension[extension] = d
		}
	}
	return byExtension
}()

// DialectOf picks the dialect for a slash-separated path.
func DialectOf(file string) *Dialect {
	name := strings.ToLower(path.Base(file))
	extension := path.Ext(name)
	double := path.Ext(strings.TrimSuffix(name, extension)) + extension
	for _, candidate := range [...]string{double, extension} {
		if d, ok := dialectByExtension[candidate]; ok {
			return d
		}
	}
	return PlainText
}

// Dialects lists every dialect that has an extractor.
func Dialects() []*Dialect { return dialects }

// Recipe names the extractor and its version. With a content hash it is the key of stored facts.
func (d *Dialect) Recipe() string { return d.recipe }
