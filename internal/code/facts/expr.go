package facts

import "strings"

// ExprID indexes a table of expressions. Zero is the expression about which nothing is known.
type ExprID int32

// Exprs is a table in which each expression refers only to earlier ones, and none appears twice.
type Exprs []Expr

// Expr is what remains of a value or a type once all that cannot help to find a definition is gone.
// Local variables never appear: each has been replaced by its type or its value.
type Expr struct {
	Op   Op
	X    ExprID
	N    int32
	Name string
	List []ExprID
}

// Op says what an expression is, and which of its fields count.
type Op uint8

// The operations. Stored formats hold these numbers, in five bits.
const (
	OpUnknown  Op = iota
	OpName        // Name, as seen from inside symbol N-1, or from the top of the file if N is 0
	OpMember      // X.Name
	OpCall        // what X gives for N-1 arguments (any number if N is 0), which are List if any is known
	OpInstance    // a value of the type X
	OpFunc        // a function from List to X; see Arity and ParamNames
	OpParam       // parameter N of the function X
	OpBuiltin     // a value of the language's own type Name
	OpSymbol      // symbol N of this file, called Name
	OpImport      // the module of import N, or its top package Name
	OpRoot        // the outermost namespace, where full paths start
	OpApply       // the generic X with the type arguments List
	OpTypeVar     // type parameter Name, number N of the symbol List[0], bounded by X
	OpValueOf     // the value X, where a type is expected
	OpSuper       // an instance of the supertypes of the type X
	OpList        // a sequence of X
	OpMap         // a map from List[0] to X
	OpTuple       // the values List
	OpUnion       // any one of List
	OpAll         // all of List at once
	OpRecord      // an unnamed object whose members are the OpFields in List
	OpField       // the member, or the keyword argument, Name with the value X
	OpElement     // what iterating over X gives
	OpIndex       // what subscripting X gives
	OpKey         // a key of X
	OpItem        // value N of the tuple X
	OpUnwrap      // what awaiting or unwrapping X gives
	OpMarked      // X with some Marks added and some taken away; see PackMarks
	opCount
)

// Marks qualify a type or a value, as "const" does. Each family of languages gives the bits their meanings.
type Marks uint8

// PackMarks gives the N of an OpMarked.
func PackMarks(added, removed Marks) int32 { return int32(removed)<<8 | int32(added) }

// UnpackMarks undoes PackMarks.
func UnpackMarks(n int32) (added, removed Marks) { return Marks(n), Marks(n >> 8) }

// At is the expression with this id; an id outside the table is unknown.
func (t Exprs) At(id ExprID) *Expr {
	if id <= 0 || int(id) >= len(t) {
		return &unknownExpr
	}
	return &t[id]
}

var unknownExpr Expr

// PackArity gives the N of an OpFunc.
func PackArity(required int, variadic bool) int32 {
	n := int32(required) << 1
	if variadic {
		n |= 1
	}
	return n
}

// Arity tells how many arguments an OpFunc needs, and whether its last parameter repeats.
func (e *Expr) Arity() (required int, variadic bool) { return int(e.N >> 1), e.N&1 != 0 }

// ParamNames gives the name of each parameter of an OpFunc, in languages whose calls may name their arguments.
func ParamNames(function *Expr) []string {
	if function.Name == "" {
		return nil
	}
	return strings.Split(function.Name, ",")
}

// Null is the Name of the OpBuiltin for nil, None and the like.
const Null = "null"
