package cpp

import (
	"codetree/internal/code/infer"
	"codetree/internal/lang/c"
)

// operation gives the value of an operator, which a tuple names before its one or two operands.
func (r *rules) operation(from *infer.File, tuple *infer.Value) *infer.Value {
	operator, operands := tuple.Part(0).Name, tuple.Parts[1:]
	return r.Values.Each(r.plain(operands[0]), func(left *infer.Value) *infer.Value {
		if len(operands) == 1 {
			return r.operate(from, operator, left)
		}
		return r.Values.Each(r.plain(operands[1]), func(right *infer.Value) *infer.Value {
			return r.operate(from, operator, left, right)
		})
	})
}

func (r *rules) operate(from *infer.File, operator string, operands ...*infer.Value) *infer.Value {
	left, right := operands[0], operands[len(operands)-1]
	if isOwnClass(left) || isOwnClass(right) {
		return r.overloadedResult(from, "operator"+operator, operands)
	}
	if operator == "<<" || operator == ">>" {
		right = left
	}
	return infer.Remark(builtinResult(operator, left, right), c.Temporary, c.AllMarks)
}

// mostAlternatives is how many operators, or specialisations of a class, are compared to learn one type.
const mostAlternatives = 100

// overloadedResult gives what the project's operators return, those that are members and those that are not.
func (r *rules) overloadedResult(from *infer.File, name string, operands []*infer.Value) *infer.Value {
	var results []*infer.Value
	add := func(found *infer.Value, call infer.Call) {
		for _, v := range r.Overloads.Narrow(call, found.Group()) {
			if v.Symbol.Signature() != nil && v.Symbol.Accepts(call.Count) && r.candidateOf(v, call).isViable() {
				results = append(results, r.Calls.Result(call, v))
			}
		}
	}
	if member := r.Members.Find(operands[0], name, infer.WantCallee); member != nil {
		add(member, infer.Call{From: from, Count: len(operands) - 1, Arguments: operands[1:]})
	}
	call := infer.Call{From: from, Count: len(operands), Arguments: operands}
	free := r.ByArguments(call, name, infer.External(name))
	if len(free.Group()) > mostAlternatives {
		return infer.Unknown
	}
	add(free, call)
	if len(results) == 0 {
		return infer.Unknown
	}
	return infer.Union(results...)
}

// builtinResult gives the type of an operation on numbers, pointers or strings.
func builtinResult(operator string, left, right *infer.Value) *infer.Value {
	isInteger := func(v *infer.Value) bool { return isArithmetic(v) && !isFloating(v) }
	isInt := func(v *infer.Value) bool { return v.Name == "int" || v.Name == c.Zero || promotedTypes.Has(v.Name) }
	isText := func(v *infer.Value) bool { return v.Name == "string" || v.Kind == infer.KindList || v.Name == "char" }
	switch {
	case (left.Kind == infer.KindList || left.Name == iterator) && isInteger(right):
		return left
	case left.Kind == infer.KindList && right.Kind == infer.KindList:
		return builtin("ptrdiff_t")
	case operator == "+" && (left.Name == "string" && isText(right) || right.Name == "string" && isText(left)):
		return foreign("string")
	case !isArithmetic(left) || !isArithmetic(right):
		return infer.Unknown
	case isInt(left) && isInt(right):
		return builtin("int")
	case isInteger(left) && isInteger(right):
		return builtin(c.SomeInteger)
	case isInteger(left), right.Name == "long double", left.Name == "float" && isFloating(right):
		return right
	}
	return left
}
