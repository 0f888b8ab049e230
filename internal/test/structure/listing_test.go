package structure

import (
	"fmt"
	"go/types"
	"strings"
)

// listing collects the lines that describe an API.
type listing struct {
	lines []string
	seen  map[*types.TypeName]bool
}

func (l *listing) add(format string, args ...any) {
	l.lines = append(l.lines, strings.TrimSpace(fmt.Sprintf(format, args...)))
}

func nameOf(object types.Object) string { return qualifier(object.Pkg()) + "." + object.Name() }

func (l *listing) addObject(object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		l.add("%s const %s", nameOf(object), l.describe(object.Type()))
	case *types.Var:
		l.add("%s var %s", nameOf(object), l.describe(object.Type()))
	case *types.Func:
		l.add("%s %s", nameOf(object), l.describe(object.Type()))
	case *types.TypeName:
		if object.IsAlias() {
			l.add("%s = %s", nameOf(object), l.describe(types.Unalias(object.Type())))
		} else {
			l.addType(object)
		}
	}
}

func (l *listing) addType(object *types.TypeName) {
	if l.seen[object] || !isOurs(object.Pkg()) {
		return
	}
	l.seen[object] = true
	name := nameOf(object)
	if fields, isStruct := object.Type().Underlying().(*types.Struct); isStruct {
		l.add("%s struct", name)
		for i := range fields.NumFields() {
			l.addField(name, fields.Field(i), fields.Tag(i))
		}
	} else {
		l.add("%s type %s", name, l.describe(object.Type().Underlying()))
	}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if method.Obj().Exported() {
			l.add("%s.%s method %s", name, method.Obj().Name(), l.describe(method.Type()))
		}
	}
}

func (l *listing) addField(owner string, field *types.Var, tag string) {
	if field.Exported() {
		l.add("%s.%s field %s %s", owner, field.Name(), l.describe(field.Type()), tag)
		return
	}
	// The exported fields of an embedded struct can be used even if the struct itself cannot.
	if inner, isStruct := field.Type().Underlying().(*types.Struct); isStruct && field.Embedded() {
		for i := range inner.NumFields() {
			l.addField(owner, inner.Field(i), inner.Tag(i))
		}
	}
}

// describe writes a type without the names of parameters, which callers cannot see, and lists the types in it.
func (l *listing) describe(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		l.addType(t.Origin().Obj())
		if t.Obj().Pkg() == nil {
			return t.Obj().Name()
		}
		var arguments []string
		for argument := range t.TypeArgs().Types() {
			arguments = append(arguments, l.describe(argument))
		}
		if arguments == nil {
			return nameOf(t.Obj())
		}
		return nameOf(t.Obj()) + "[" + strings.Join(arguments, ", ") + "]"
	case *types.Pointer:
		return "*" + l.describe(t.Elem())
	case *types.Slice:
		return "[]" + l.describe(t.Elem())
	case *types.Map:
		return "map[" + l.describe(t.Key()) + "]" + l.describe(t.Elem())
	case *types.Signature:
		parameters := l.describeAll(t.Params())
		if t.Variadic() {
			parameters += "..."
		}
		return "func(" + parameters + ") (" + l.describeAll(t.Results()) + ")"
	default:
		return types.TypeString(t, qualifier)
	}
}

func (l *listing) describeAll(tuple *types.Tuple) string {
	var described []string
	for v := range tuple.Variables() {
		described = append(described, l.describe(v.Type()))
	}
	return strings.Join(described, ", ")
}
