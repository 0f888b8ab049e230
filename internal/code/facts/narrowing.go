package facts

// Names of the OpBuiltins that are called to narrow a value, which is their first argument. A language's rules
// evaluate such calls, with infer.Values.Narrowed.
const (
	// NarrowTo keeps what is of the type that the second argument is an instance of, and NarrowAway keeps the rest.
	NarrowTo   = "(is)"
	NarrowAway = "(is not)"
	// GuardHolds and GuardFails do the same with what a function returned, if that is a Tuple of the builtin
	// NarrowTo and an instance. A third item, the builtin NarrowAway, says that a failure narrows too.
	GuardHolds = "(guard holds)"
	GuardFails = "(guard fails)"
)
