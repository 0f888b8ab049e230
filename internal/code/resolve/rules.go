package resolve

import "codetree/internal/code/facts"

// family groups the languages that can use each other's definitions.
type family uint8

const (
	familyNone family = iota
	familyGo
	familyJS
	familyPython
	familyRust
	familyJVM
	familyC
	familyCSharp
	familySwift
	familyRuby
	familyPHP
	familyZig
	familyLua
	familySolidity
	familyBash
)

// rules is what resolution needs to know of a language.
type rules struct {
	family family
	// constructor is the name of the method that makes an instance, where that has no kind of its own.
	constructor string
	// dynamic is set when a value may have members that its apparent type lacks.
	dynamic bool
	// wholeTypes is set when we know all the members of the project's types, so one that is absent is not ours.
	wholeTypes bool
	// structural is set when a type can implement an interface without saying so.
	structural bool
	// overloads is set when functions of one name are different things.
	overloads bool
	// namespaces is set when a name is found by its package, whatever file it is in.
	namespaces bool
	// global is set when a top-level name may be used without importing it.
	global bool
	// reopens is set when a type's members may be spread over blocks that bear its name.
	reopens bool
	// hiddenReceivers is set when a bare name may be a member of something that the code does not show.
	hiddenReceivers bool
}

var (
	jsRules = &rules{family: familyJS, constructor: "constructor", dynamic: true, structural: true}
	cRules  = &rules{family: familyC, overloads: true, namespaces: true, global: true, reopens: true}
)

var languageRules = map[string]*rules{
	"go":         {family: familyGo, wholeTypes: true, structural: true},
	"javascript": jsRules,
	"typescript": jsRules,
	"svelte":     jsRules,
	"python":     {family: familyPython, constructor: "__init__", dynamic: true},
	"rust":       {family: familyRust, wholeTypes: true, reopens: true},
	"java":       {family: familyJVM, wholeTypes: true, overloads: true, namespaces: true},
	"kotlin":     {family: familyJVM, overloads: true, namespaces: true, hiddenReceivers: true, dynamic: true},
	"c":          {family: familyC, namespaces: true, global: true},
	"cpp":        cRules,
	"objc":       {family: familyC, namespaces: true, global: true, reopens: true, dynamic: true},
	"csharp":     {family: familyCSharp, overloads: true, namespaces: true, global: true, reopens: true},
	"swift":      {family: familySwift, overloads: true, namespaces: true, global: true, reopens: true},
	"ruby":       {family: familyRuby, constructor: "initialize", dynamic: true, namespaces: true, global: true, reopens: true, hiddenReceivers: true},
	"php":        {family: familyPHP, constructor: "__construct", dynamic: true, namespaces: true, global: true},
	"zig":        {family: familyZig},
	"lua":        {family: familyLua, dynamic: true, global: true},
	"luau":       {family: familyLua, dynamic: true, global: true},
	"solidity":   {family: familySolidity, overloads: true, global: true, dynamic: true},
	"bash":       {family: familyBash, global: true},
}

var noRules = &rules{}

func rulesOf(language string) *rules {
	if found := languageRules[language]; found != nil {
		return found
	}
	return noRules
}

// canUse tells by a file's name, and so without loading it, whether it is of the same family.
func (l *rules) canUse(path string) bool {
	languages := facts.DialectOf(path).Languages
	return len(languages) > 0 && rulesOf(languages[0]).family == l.family
}

func (f *file) is(family family) bool { return f.rules.family == family }
