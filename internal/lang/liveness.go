package lang

// Liveness is what tells whether a symbol that no code names may be in use all the same.
// The zero value suspects the most, and so has the fewest symbols called unused.
type Liveness struct {
	// Called are the names that the language or its runtime uses by itself. A * at the end stands for anything.
	Called []string
	// Inert are the starts of the annotations that do not register what they annotate.
	Inert []string
	// Sealed is set when a name that is not exported can be reached only by writing it out.
	Sealed bool
	// DeclaresInterfaces is set when a method serves only the interfaces that are named around it.
	DeclaresInterfaces bool
	// PrivateIsFinal is set when a member marked private overrides nothing, and no base class calls it.
	PrivateIsFinal bool
	// TypesDeclareNames is set when a type's definition may also declare constants, variables or another type.
	TypesDeclareNames bool
	// IgnoresCase is set when a name may be written in any case.
	IgnoresCase bool
}
