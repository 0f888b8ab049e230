package facts

import "strings"

// Uses is the half of a file's facts that is needed only to resolve the references in that file.
type Uses struct {
	// Refs are in source order. References to local variables are left out.
	Refs  []Ref
	Exprs Exprs
	// Indirect are the calls of local variables and of tables' elements, in source order. Each names a function,
	// field or variable that the callee was taken from, and that one of Refs names too. Or it names a parameter,
	// as an OpParam of its function's symbol. The places where a parameter is stored are here as well.
	Indirect []Ref
	// ModuleKeys are the ModuleKeys of the file's imports.
	ModuleKeys []string
	// IgnoresCase is set if a name may be written in another letter case than its definition.
	IgnoresCase bool
	// KeysMembers is set if the file is also said to mention the HandedOnKey of some names.
	KeysMembers bool
}

// Role is the way that a reference uses a name.
type Role uint8

// The roles.
const (
	RoleValue Role = iota
	RoleCall
	RoleType
	RoleImport
)

// Form is the way that a reference is written.
type Form uint8

// The forms.
const (
	// Spelled is the name itself.
	Spelled Form = iota
	// Implied is something else that stands for the name, such as a local alias or an operator.
	Implied
	// ShorthandKey and ShorthandValue are the two meanings of the one word in "{ size }", short for "{ size: size }".
	ShorthandKey
	ShorthandValue
)

// Ref is one identifier that may stand for a symbol.
type Ref struct {
	// Expr is an OpName, OpMember or OpSymbol, so it has a Name.
	Expr ExprID
	Line int32
	// Column is where the name starts, in bytes from 0. Unless Form is Implied, the text there is the name.
	Column int32
	Form   Form
	// Writes is set if the reference is assigned to, updated, deleted, or given a value in a literal.
	Writes bool
	// Into is the field or variable in which the value is stored, by itself or as an element of a table.
	// For an argument it is an OpParam of the callee, whose Name is the keyword if there is one.
	Into ExprID
	// From indexes the innermost symbol around the reference, or is -1.
	From int32
	Role Role
	// Args counts a call's arguments, or is -1 if that is not known.
	Args int32
	// ArgTypes is a Tuple of a call's arguments, in languages that overload by type. A keyword one is an OpField.
	// Its X is a Tuple of the type arguments that the call spells out.
	ArgTypes ExprID
}

// Name is the identifier that a reference looks up.
func (u *Uses) Name(r *Ref) string { return u.Exprs.At(r.Expr).Name }

const anyCase = "(any case)"

// AnyCaseKey is the name that a file which IgnoresCase is said to mention, however it capitalises a name.
func AnyCaseKey(name string) string { return anyCase + strings.ToLower(name) }

// CutAnyCaseKey gives the name, in lower case, of a key that AnyCaseKey made.
func CutAnyCaseKey(key string) (lower string, ok bool) { return strings.CutPrefix(key, anyCase) }

// HandedOnKey is the name that a file which KeysMembers is said to mention if it calls a member, or hands on its value.
func HandedOnKey(name string) string { return "." + name }

// IsHandedOn reports whether a reference is a call, or its value is stored or passed.
func (r *Ref) IsHandedOn() bool { return r.Role == RoleCall || r.Into != 0 }

func (u *Uses) eachHandedOnKey(visit func(key string)) {
	seen := make([]bool, len(u.Exprs))
	for list, refs := range [...][]Ref{u.Refs, u.Indirect} {
		for i := range refs {
			id := refs[i].Expr
			if !seen[id] && u.Exprs[id].Op == OpMember && (list > 0 || refs[i].IsHandedOn()) {
				seen[id] = true
				visit(HandedOnKey(u.Exprs[id].Name))
			}
		}
	}
}

// EachName visits the distinct names that the file references or imports, in order of first use.
func (u *Uses) EachName(visit func(name string, count int)) {
	byExpr := make([]int32, len(u.Exprs))
	for i := range u.Refs {
		byExpr[u.Refs[i].Expr]++
	}
	var names []string
	counts := make(map[string]int, len(u.Exprs)/2)
	add := func(name string, n int) {
		before := counts[name]
		if before == 0 {
			names = append(names, name)
		}
		counts[name] = before + n
	}
	for id, n := range byExpr {
		if n == 0 {
			continue
		}
		add(u.Exprs[id].Name, int(n))
		if u.IgnoresCase {
			add(AnyCaseKey(u.Exprs[id].Name), int(n))
		}
	}
	if u.KeysMembers {
		u.eachHandedOnKey(func(key string) { add(key, 1) })
	}
	for _, key := range u.ModuleKeys {
		add(key, 1)
	}
	for _, name := range names {
		visit(name, counts[name])
	}
}

// RelativeKey is the key of a module that is named by dots alone, such as "..".
const RelativeKey = "."

// ModuleKeys gives the names under which an import is indexed: its last two parts, since the very
// last may be a file's extension or a member of the module.
func ModuleKeys(module string) []string {
	parts := strings.FieldsFunc(module, func(r rune) bool { return strings.ContainsRune(`/\.:*`, r) })
	if len(parts) == 0 {
		return []string{RelativeKey}
	}
	return parts[max(0, len(parts)-2):]
}
