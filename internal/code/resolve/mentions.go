package resolve

import (
	"path"

	"codetree/internal/code/facts"
)

// This file keeps a question about each of N namesakes from going through all N references to their name.
// The references are resolved once, and sorted into classes whose members mean the same. A class is filed
// under the symbols that it may stand for, so a question looks only at its own few.

// area is a name, in the files where it may refer to a symbol.
type area struct {
	name   string
	family family
	// file or else folder, if set, is the only place that counts.
	file, folder string
}

func (r *worker) filesIn(a area, from *file) []*file {
	if a.file != "" {
		return []*file{r.file(a.file)}
	}
	paths := r.pathsMentioning(a.name)
	candidates := paths.all
	if a.folder != "" {
		candidates = paths.inFolder(a.folder)
	}
	var files []*file
	for _, p := range candidates {
		if from.rules.canUse(p) {
			files = append(files, r.file(p))
		}
	}
	return files
}

// pathList is a sorted list of paths that can be narrowed to a folder at once.
type pathList struct {
	all      []string
	byFolder map[string][]string
}

func (l *pathList) inFolder(dir string) []string {
	if l.byFolder == nil {
		l.byFolder = map[string][]string{}
		for _, p := range l.all {
			l.byFolder[path.Dir(p)] = append(l.byFolder[path.Dir(p)], p)
		}
	}
	return l.byFolder[dir]
}

// mention is one meaning, and the references in a file that repeat it.
type mention struct {
	reference
	refs []int32
}

// mentionClass holds the mentions that have a value like value among their meanings.
// Whether that value may stand for a symbol is the same for all of them, so sample decides it.
type mentionClass struct {
	sample   reference
	value    *value
	mentions []*mention
}

// classKey is all that valueMeans looks at.
type classKey struct {
	language                        string
	moduleKey                       string
	args                            int32
	role                            facts.Role
	op                              facts.Op
	kind, viaKind                   valueKind
	inScope, alone, virtual, viaVia bool
	limited                         bool
	symbol, viaSymbol               symbol
	name, viaName                   string
}

type mentionsKey struct {
	area
	callsOnly bool
}

type mentionIndex struct {
	classes []*mentionClass
	byKey   map[classKey]*mentionClass
	// shelves is built only where there are too many classes to try them all.
	shelves map[shelf][]*mentionClass
}

func (r *worker) mentionsIn(a area, from *file, callsOnly bool) *mentionIndex {
	key := mentionsKey{a, callsOnly}
	index := r.mentions[key]
	if index == nil {
		index = &mentionIndex{byKey: map[classKey]*mentionClass{}}
		for _, f := range r.filesIn(a, from) {
			r.addMentions(index, f, a.name, callsOnly)
		}
		r.mentions[key] = index
	}
	return index
}

func (r *worker) addMentions(index *mentionIndex, f *file, name string, callsOnly bool) {
	// Most references in a file repeat a few expressions.
	type question struct {
		expr, argTypes facts.ExprID
		args           int32
		role           facts.Role
	}
	seen := map[question]*mention{}
	uses := r.uses(f)
	for _, i := range f.refsNamed(name) {
		ref := &uses.Refs[i]
		if callsOnly && ref.Role != facts.RoleCall {
			continue
		}
		q := question{ref.Expr, ref.ArgTypes, ref.Args, ref.Role}
		m := seen[q]
		if m == nil {
			m = &mention{reference: r.resolve(f, ref)}
			seen[q] = m
			index.classify(m)
		}
		m.refs = append(m.refs, i)
	}
}

func (index *mentionIndex) classify(m *mention) {
	e := m.file.used.exprs.At(m.Expr)
	common := classKey{
		language: m.file.Language, args: m.Args, role: m.Role, op: e.Op, inScope: e.N > 0,
		alone: len(m.meanings) == 1, limited: m.limited,
	}
	for _, meaning := range m.meanings {
		for _, v := range meaning {
			key := common
			key.kind, key.virtual, key.name = v.kind, v.virtual, v.name
			if v.kind == kindNamed || v.kind == kindVariable && v.virtual {
				key.symbol = v.symbol
			}
			if v.via != nil {
				key.viaKind, key.viaSymbol, key.viaName, key.viaVia = v.via.kind, v.via.symbol, v.via.name, v.via.via != nil
			}
			index.add(key, m, v, nil)
			// An object of unknown type may be any module that the file imports.
			isOpen := v.kind == kindUnknown || v.kind == kindNone || v.kind == kindMissing
			if isOpen && e.Op == facts.OpMember && m.file.rules.dynamic {
				for i, moduleKey := range m.moduleKeys {
					key.moduleKey = moduleKey
					index.add(key, m, v, m.moduleKeys[i:i+1])
				}
			}
		}
	}
}

func (index *mentionIndex) add(key classKey, m *mention, v *value, moduleKeys []string) {
	class := index.byKey[key]
	if class == nil {
		class = &mentionClass{sample: m.reference, value: v}
		class.sample.moduleKeys = moduleKeys
		index.byKey[key] = class
		index.classes = append(index.classes, class)
	}
	if n := len(class.mentions); n == 0 || class.mentions[n-1] != m {
		class.mentions = append(class.mentions, m)
	}
}

// shelf is a key that a class is filed under.
type shelf struct {
	kind   shelfKind
	symbol symbol
	name   string
}

type shelfKind uint8

const (
	shelfAnything    shelfKind = iota // may stand for any symbol of the name
	shelfAbstract                     // goes through some interface
	shelfSymbol                       // names symbol, or is a member of it
	shelfType                         // the same for a type in several parts, by its full name
	shelfDeclaration                  // names a prototype, by its qualified name
	shelfDefinition                   // names a body that may have prototypes
	shelfModule                       // is in a file that imports the module name
)

// shelvesOf gives where a reference to s is filed. One to a symbol that is the same as s is on a shelf of
// shelvesLike(s).
func shelvesOf(s symbol) []shelf { return identityShelves(s, s.facts().Declaration) }

func shelvesLike(s symbol) []shelf { return identityShelves(s, !s.facts().Declaration) }

func identityShelves(s symbol, declaration bool) []shelf {
	shelves := []shelf{{kind: shelfSymbol, symbol: s}}
	switch {
	case !s.exists():
	case s.isType() && s.file.is(familyJS):
		shelves = append(shelves, shelf{shelfType, s.file.top(), s.fullName()})
	case s.isType() && (s.file.is(familyC) || s.file.rules.reopens && !s.file.is(familyRust)):
		shelves = append(shelves, shelf{kind: shelfType, name: s.fullName()})
	case s.file.is(familyC):
		kind, qualified := shelfDefinition, s.facts().Qualified
		if declaration {
			kind = shelfDeclaration
		}
		shelves = append(shelves, shelf{kind, s.file.top(), qualified})
		if s.facts().Exported || qualified != s.name() || s.isMember() {
			shelves = append(shelves, shelf{kind: kind, name: qualified})
		}
	}
	return shelves
}

// classesFor gives every class that may stand for target, some of them twice.
func (r *worker) classesFor(index *mentionIndex, target symbol) []*mentionClass {
	const mostClassesToTry = 16
	if len(index.classes) <= mostClassesToTry {
		return index.classes
	}
	if index.shelves == nil {
		index.shelves = map[shelf][]*mentionClass{}
		for _, class := range index.classes {
			r.begin()
			shelves := r.shelvesOfClass(class)
			if r.limited {
				shelves = []shelf{{kind: shelfAnything}}
			}
			for _, s := range shelves {
				index.shelves[s] = append(index.shelves[s], class)
			}
		}
	}
	r.begin()
	shelves := r.shelvesOfTarget(target, len(index.shelves[shelf{kind: shelfAbstract}]) > 0)
	if r.limited {
		return index.classes
	}
	var classes []*mentionClass
	seen := map[shelf]bool{}
	for _, s := range shelves {
		if !seen[s] {
			seen[s] = true
			classes = append(classes, index.shelves[s]...)
		}
	}
	return classes
}

func (r *worker) shelvesOfClass(class *mentionClass) []shelf {
	v, f := class.value, class.sample.file
	anything := []shelf{{kind: shelfAnything}}
	switch {
	case len(class.sample.moduleKeys) > 0:
		return []shelf{{kind: shelfModule, name: class.sample.moduleKeys[0]}}
	case class.sample.limited, v.kind != kindNamed && v.kind != kindVariable, v.kind == kindVariable && f.is(familyLua):
		return anything
	case !v.virtual:
		return shelvesOf(v.symbol)
	case v.via.kind == kindRecord:
		return anything
	case f.is(familyGo):
		if r.ownerOf(v.symbol).symbol.isInterface() {
			return anything
		}
		return shelvesOf(v.symbol)
	}
	receiver := v.via.symbol
	if receiver.kind() == facts.TypeAlias || r.isStructural(receiver) {
		return anything
	}
	shelves := append(shelvesOf(v.symbol), shelvesOf(receiver)...)
	if receiver.isInterface() {
		shelves = append(shelves, shelf{kind: shelfAbstract})
	}
	return shelves
}

// shelvesOfTarget adds to a symbol's own shelves those of the types through which it may be called.
func (r *worker) shelvesOfTarget(target symbol, anyAbstract bool) []shelf {
	shelves := append(shelvesLike(target), shelf{kind: shelfAnything})
	if !target.isMember() {
		for _, key := range moduleKeysOf(target.file) {
			shelves = append(shelves, shelf{kind: shelfModule, name: key})
		}
		return shelves
	}
	addLineage := func(t symbol) {
		shelves = append(shelves, shelvesLike(t)...)
		for _, ancestor := range r.ancestors(t) {
			if ancestor.kind == kindInstance {
				shelves = append(shelves, shelvesLike(ancestor.symbol)...)
			}
		}
	}
	owner := r.ownerOf(target)
	if owner.kind != kindInstance || target.parent().isExtension() && target.file.is(familyRust) {
		shelves = append(shelves, shelf{kind: shelfAbstract})
	}
	if owner.kind == kindInstance {
		addLineage(owner.symbol)
		if anyAbstract {
			for _, heir := range r.subtypes(owner.symbol) {
				addLineage(heir.symbol)
			}
		}
	}
	return shelves
}
