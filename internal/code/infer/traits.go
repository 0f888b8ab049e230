package infer

// Traits are the ways in which languages differ that take no code to state.
type Traits struct {
	// Family is the same for the languages that can use each other's definitions.
	Family string

	// Namespaces is set when a name is found by its package, whatever file it is in.
	Namespaces bool
	// FlatNamespaces is set when code in the namespace a.b does not see the names of a.
	FlatNamespaces bool
	// Global is set when a top-level name may be used without importing it.
	Global bool
	// MembersInScope is set when code inside a type may name its members without a receiver.
	MembersInScope bool
	// MembersHaveFullNames is set when a type's members can be found as those of a namespace are.
	MembersHaveFullNames bool
	// HiddenReceivers is set when a bare name may be a member of something that the code does not show.
	HiddenReceivers bool
	// ScopesAreModules is set when the scope of a bare name is its module, and never a type.
	ScopesAreModules bool
	// FilesAreTypes is set when every scope, even a file, holds its names as a type holds its members.
	FilesAreTypes bool
	// IgnoresCase is set when the names of functions and types may be written in any letter case.
	// The language's reader must say so too.
	IgnoresCase bool
	// PrivateToFolder is set when only the files of its folder can use a symbol that is not exported.
	PrivateToFolder bool

	// ImportsFolders is set when an import names a folder, and with that all of its files.
	ImportsFolders bool
	// ImportsNames is set when an import spells out a symbol or a namespace rather than a path.
	ImportsNames bool
	// ImportsSubmodules is set when a name that is imported from a module may be another module.
	ImportsSubmodules bool
	// IncludesText is set when a file of any name may be included, and is then of the language.
	IncludesText bool
	// ImportsMembers is set when an import can make a type's member a bare name.
	ImportsMembers bool
	// ImportsEveryKind is set when one import brings in the value, the type and the macro of a name.
	ImportsEveryKind bool
	// NeedsExports is set when only what is marked as exported can be imported.
	NeedsExports bool
	// ExportsWildcards is set when a module passes on only the wildcards that it marks as exported.
	ExportsWildcards bool
	// WildcardsAreVariants is set when two wildcards may offer one function only in different builds.
	WildcardsAreVariants bool
	// AlwaysModule is set when a file keeps its names to itself even if it neither imports nor exports.
	AlwaysModule bool
	// ModulesAreValues is set when modules are passed around so freely that any object may be one.
	ModulesAreValues bool

	// Constructor is the name of the method that makes an instance, where that has no kind of its own.
	// Such a method is inherited.
	Constructor string
	// NewMethod is the name of a type's built-in method that calls its constructor.
	NewMethod string
	// Dynamic is set when a value may have members that its apparent type lacks.
	Dynamic bool
	// FieldsApart is set when, although the language is dynamic, a field and a method may share a name.
	FieldsApart bool
	// WholeTypes is set when all members of the project's types are known, so one that is absent is not ours.
	WholeTypes bool
	// DeclaresFields is set when a field that a constructor makes is declared there, and not merely assigned.
	DeclaresFields bool
	// CheckedUnions is set when a compiler allows only those members of a union that all its alternatives have.
	CheckedUnions bool
	// CallsWholeUnions is set when a call on a value that is declared as a union is one of each alternative's method.
	CallsWholeUnions bool
	// Structural is set when a type can implement an interface without saying so.
	Structural bool
	// Embeds is set when the methods that a type gets from its supertypes count as its own implementations.
	Embeds bool
	// NoInheritance is set when a supertype from a library gives a type no members that could be the project's.
	NoInheritance bool
	// Reopens is set when a type's members may be spread over blocks that bear its name.
	Reopens bool
	// OneDefinition is set when two definitions of a type must belong to different programs.
	OneDefinition bool
	// MembersApart says where a type may get members outside its own body.
	MembersApart Place
	// NestedTypesApart is set when a nested type may be defined elsewhere, under its full name.
	NestedTypesApart bool
	// AttachesFunctions is set when a file may define a function as a member of one of its objects.
	AttachesFunctions bool
	// FieldsHoldFunctions is set when functions are so often stored in fields that a call of one may mean any.
	FieldsHoldFunctions bool

	// KeysMembers is set when the language's reader has that field set.
	KeysMembers bool

	// CallsVariables is set when a variable is as likely to be called as a function is.
	CallsVariables bool
	// CapitalFunctions is set when a capital letter does not suggest that a callee is a type.
	CapitalFunctions bool
	// Overloaded is set when functions of one name are different things.
	Overloaded bool
	// FindsByArguments is set when a function is also sought in the namespaces of its arguments' types.
	FindsByArguments bool
	// InheritsOverloads is set when a method does not hide the supertypes' other methods of its name.
	InheritsOverloads bool
}

// Place is where a type may get members outside its own body.
type Place uint8

// The places.
const (
	Nowhere Place = iota
	InSameFile
	InSameFolder
	// InBlocks means inside the blocks that bear the type's name.
	InBlocks
	// BesideBlocks means anywhere in a file that has such a block.
	BesideBlocks
	Anywhere
)
