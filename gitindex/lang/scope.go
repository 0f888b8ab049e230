package lang

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
)

type (
	nameID     int32
	variableID int32
)

type name struct {
	// text is part of the source, and detached a copy of it, so that facts do not hold on to the source.
	text, detached string
	// latest is the name's last variable in the scope that is being closed.
	latest variableID
	// innermost is one more than the place, in extractor.declared, of the last open local with this name.
	innermost int32
	// openAliases counts the open locals with this name that are aliases. everAlias holds for any scope.
	openAliases int32
	everAlias   bool
}

// variable is a name that is not a symbol: a local, a field, or something imported.
type variable struct {
	name  nameID
	value expr
	// since is the first draft that can see the variable; 0 means its whole scope.
	since    expr
	previous variableID
	// hides is what name.innermost was before this local was declared.
	hides int32
	// member is set for what goes into the outline, as a member of parent.
	member bool
	parent int32
	// inferred is set when later assignments add to what the variable may hold.
	inferred        bool
	alias, exported bool
}

// store is an assignment to a variable that was declared elsewhere.
type store struct{ target, value expr }

// scope marks where its part of extractor.declared and extractor.unbound starts.
type scope struct{ declared, unbound int }

func (x *extractor) intern(text string) nameID {
	id, ok := x.nameIndex[text]
	if !ok {
		id = nameID(len(x.names))
		x.names = append(x.names, name{text: text})
		x.nameIndex[text] = id
	}
	return id
}

func (x *extractor) detachedText(id nameID) string {
	n := &x.names[id]
	if n.detached == "" {
		n.detached = strings.Clone(boundName(n.text))
	}
	return n.detached
}

// open starts a scope for local variables.
func (x *extractor) open() { x.scopes = append(x.scopes, scope{len(x.declared), len(x.unbound)}) }

// close ends a scope, and ties the names used in it to its variables. Doing that at the end lets
// a use come before its declaration.
func (x *extractor) close() {
	s := x.scopes[len(x.scopes)-1]
	x.scopes = x.scopes[:len(x.scopes)-1]
	declared := x.declared[s.declared:]
	if len(declared) == 0 {
		return
	}
	for _, id := range declared {
		n := &x.names[x.variables[id].name]
		x.variables[id].previous, n.latest = n.latest, id
	}
	used := x.unbound[s.unbound:]
	for _, e := range slices.Backward(used) {
		n := &x.names[x.drafts[e].name]
		for n.latest != 0 && x.variables[n.latest].since > e {
			n.latest = x.variables[n.latest].previous
		}
		x.drafts[e].variable = n.latest
	}
	still := slices.DeleteFunc(used, func(e expr) bool { return x.drafts[e].variable != 0 })
	x.unbound = x.unbound[:s.unbound+len(still)]
	for _, id := range slices.Backward(declared) {
		v := &x.variables[id]
		n := &x.names[v.name]
		n.latest, n.innermost = 0, v.hides
		if v.alias {
			n.openAliases--
		}
	}
	x.declared = x.declared[:s.declared]
}

// local reports whether the walk is inside a function or a block, rather than directly in a file or a type.
func (x *extractor) local() bool {
	f := x.frame()
	return f.function || len(x.scopes) > f.scopes+1
}

// isVisibleLocal reports whether a local of this name has been declared in the innermost symbol.
// It serves languages where that decides what an identifier means.
func (x *extractor) isVisibleLocal(name string) bool {
	first := 0
	for _, f := range slices.Backward(x.frames) {
		if f.symbol >= 0 {
			first = x.scopes[f.scopes].declared
			break
		}
	}
	return int(x.names[x.nameIndex[name]].innermost) > first
}

// isLocalAlias reports whether an open scope has made name an alias, or defined a symbol by that name.
func (x *extractor) isLocalAlias(name string) bool { return x.names[x.nameIndex[name]].openAliases > 0 }

// isAlias reports whether name has been made an alias anywhere so far.
func (x *extractor) isAlias(name string) bool { return x.names[x.nameIndex[name]].everAlias }

// declare adds a variable to the innermost scope, or to the enclosing file or type.
func (x *extractor) declare(name string, v variable) {
	if name == "" {
		return
	}
	v.name = x.intern(name)
	if !v.member && !x.local() {
		v.member, v.parent = true, x.frame().symbol
	}
	x.addVariable(v)
}

func (x *extractor) addVariable(v variable) {
	n := &x.names[v.name]
	n.everAlias = n.everAlias || v.alias
	if !v.member {
		x.declared = append(x.declared, variableID(len(x.variables)))
		v.hides, n.innermost = n.innermost, int32(len(x.declared))
		if v.alias {
			n.openAliases++
		}
	}
	x.variables = append(x.variables, v)
}

// bind declares a variable or a field. A local is seen from here to the end of its scope, so visit its value first.
func (x *extractor) bind(n node, value expr) { x.bindName(n.Text(), value) }

func (x *extractor) bindName(name string, value expr) {
	x.declare(name, variable{value: value, since: expr(len(x.drafts))})
}

// assign declares a variable without a type, which is seen in its whole scope and holds any of the
// values that are assigned to it there, or stored in it from an inner scope.
func (x *extractor) assign(n node, value expr) {
	x.declare(n.Text(), variable{value: value, inferred: true})
}

// store records an assignment to the variable n, declared by assign somewhere around here.
func (x *extractor) store(n node, value expr) {
	x.stores = append(x.stores, store{x.use(n), value})
}

// alias makes name another name for what target stands for, as an import does. The name may be facts.Wildcard.
func (x *extractor) alias(name string, target expr) {
	v := variable{value: target, alias: true}
	if name == facts.Wildcard {
		v.member, v.parent = true, x.frame().namespace
	}
	x.declare(name, v)
}

// export is alias for a name that other files see.
func (x *extractor) export(name string, target expr) {
	x.declare(name, variable{value: target, alias: true, exported: true, member: true, parent: x.frame().namespace})
}

// bindField assigns to a field of the innermost enclosing type. It counts unless the field has a declared type.
func (x *extractor) bindField(name string, value expr) {
	if class := x.frame().class; class >= 0 {
		x.declare(name, variable{value: value, member: true, parent: class, inferred: true})
	}
}

// declareField gives a field of the innermost enclosing type its declared type.
func (x *extractor) declareField(name string, value expr) {
	if class := x.frame().class; class >= 0 {
		x.declare(name, variable{value: value, member: true, parent: class})
	}
}

// typeParam declares type parameter number position of the symbol or function that was just entered.
func (x *extractor) typeParam(n node, position int, bound expr) {
	id := x.intern(n.Text())
	value := x.add(draft{op: facts.OpTypeVar, name: id, n: int32(position), x: bound}, x.symbolExpr(x.frame().symbol))
	x.addVariable(variable{name: id, value: value})
}
