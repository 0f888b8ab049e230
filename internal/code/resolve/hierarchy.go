package resolve

import (
	"slices"

	"codetree/internal/code/facts"
)

// ownerOf gives an instance of the type that s is a member of, or that s extends if it is a block.
func (r *worker) ownerOf(s symbol) *value {
	switch parent := s.parent(); {
	case s.facts().Owner != 0:
		return r.eval(&s.file.declared, s.facts().Owner, asInstance)
	case parent.isExtension():
		return r.ownerOf(parent)
	case parent.isType() && !s.isLocal():
		return instanceOf(parent)
	}
	return unknown
}

// same reports whether two symbols are parts of one thing, as a prototype and its body are.
func (r *worker) same(a, b symbol) bool {
	switch {
	case a == b:
		return true
	case a.name() != b.name() || !a.exists() || a.file.rules.family != b.file.rules.family || a.isType() != b.isType():
		return false
	case a.isType():
		reopened := a.file.rules.reopens && !a.file.is(familyRust) && (a.file.Language != "cpp" || a.facts().Declaration || b.facts().Declaration)
		merged := a.file == b.file && a.file.is(familyJS) && !a.isLocal() && !b.isLocal()
		return (reopened || merged) && a.fullName() == b.fullName()
	case !a.file.is(familyC) || a.facts().Declaration == b.facts().Declaration || a.facts().Qualified != b.facts().Qualified:
		return false
	}
	linked := a.file == b.file || a.isMember() || a.facts().Exported && b.facts().Exported
	return linked && (!a.file.rules.overloads && !b.file.rules.overloads || r.sameParameters(a, b))
}

// blocks gives a type and the other blocks that hold its members.
func (r *worker) blocks(t symbol) []symbol {
	if !t.file.rules.reopens && !t.file.is(familyJS) && !t.file.is(familyC) {
		return []symbol{t}
	}
	found := r.remember(t.key(lookupBlocks, "", 0), tupleOf(), func() *value {
		namesakes := t.file.symbolsNamed(t.name())
		if !t.file.is(familyJS) {
			namesakes = r.definitions(t.file, t.name(), nil)
		}
		var others []*value
		for s := range namesakes {
			if s.isExtension() {
				if owner := r.ownerOf(s); owner.kind == kindInstance && r.same(owner.symbol, t) {
					others = append(others, named(s))
				}
			} else if s != t && r.same(s, t) {
				others = append(others, named(s))
			}
		}
		return tupleOf(others...)
	})
	blocks := []symbol{t}
	for _, other := range found.parts {
		blocks = append(blocks, other.symbol)
	}
	return blocks
}

// supertypes gives instances of what a type directly extends, implements or embeds.
func (r *worker) supertypes(t symbol) []*value {
	var supers []*value
	for _, block := range r.blocks(t) {
		supers = append(supers, r.declaredSupertypes(block)...)
	}
	return supers
}

func (r *worker) declaredSupertypes(block symbol) []*value {
	return r.evalList(&block.file.declared, block.file.Exprs.At(block.facts().Supers).List, asInstance)
}

// ancestors gives all the supertypes of a type, each once, and what it is an alias of.
func (r *worker) ancestors(t symbol) []*value {
	return r.remember(t.key(lookupAncestors, "", 0), tupleOf(), func() *value {
		var found []*value
		seen := map[symbol]bool{t: true}
		for queue := []symbol{t}; len(queue) > 0; queue = queue[1:] {
			supers := r.supertypes(queue[0])
			if aliased := r.underlying(instanceOf(queue[0])); aliased != nil {
				supers = append(supers, aliased.split(kindAll)...)
			}
			for _, super := range supers {
				if super.kind != kindInstance {
					found = append(found, super)
				} else if !seen[super.symbol] {
					seen[super.symbol] = true
					found, queue = append(found, super), append(queue, super.symbol)
				}
			}
		}
		return tupleOf(found...)
	}).parts
}

func (r *worker) hasExternalAncestor(t symbol) bool {
	return !t.file.is(familyRust) && slices.ContainsFunc(r.ancestors(t), func(v *value) bool { return v.kind == kindForeign })
}

func (r *worker) isSubtype(t, of symbol) bool {
	return r.same(t, of) || slices.ContainsFunc(r.ancestors(t), func(v *value) bool { return v.kind == kindInstance && r.same(v.symbol, of) })
}

// requirements lists the methods of an interface and of those that it extends.
func (r *worker) requirements(iface symbol) []symbol {
	var methods []symbol
	for _, t := range append([]*value{instanceOf(iface)}, r.ancestors(iface)...) {
		if t.kind != kindInstance {
			continue
		}
		for child := range t.symbol.children() {
			if child.kind() == facts.Method {
				methods = append(methods, child)
			}
		}
	}
	return methods
}

// isStructural reports whether types may implement iface without naming it.
func (r *worker) isStructural(iface symbol) bool {
	return iface.file.rules.structural && iface.isInterface() ||
		iface.file.is(familyPython) && slices.ContainsFunc(r.supertypes(iface), func(v *value) bool { return v.name == "Protocol" })
}

// satisfies tells whether a type has the methods that an interface asks for.
func (r *worker) satisfies(t, iface symbol) certainty {
	verdict := yes
	if r.hasExternalAncestor(iface) || !t.file.is(familyGo) {
		verdict = maybe
	}
	for _, wanted := range r.requirements(iface) {
		found := r.findOn(instanceOf(t), wanted.name(), wantCallee)
		switch {
		case found == nil && (r.hasExternalAncestor(t) || isOptional(wanted)):
			verdict = min(verdict, maybe)
		case found == nil:
			return no
		case t.file.is(familyGo):
			verdict = min(verdict, r.sameSignature(found.split(kindGroup)[0].symbol, wanted))
		}
	}
	return verdict
}

func isOptional(method symbol) bool {
	signature, name := method.facts().Signature, method.name()
	return len(signature) > len(name) && signature[len(name)] == '?'
}
