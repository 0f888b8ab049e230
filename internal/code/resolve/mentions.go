package resolve

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// mentionIndex keeps a question about each of N namesakes from going through all N references to their name.
// The references are resolved once, and sorted into classes whose members mean the same. A class is put on
// shelves by the symbols that it may stand for, so a question looks only at its own few.
type mentionIndex struct {
	*infer.World
	classes []*mentionClass
	// shelves is built only once asking about one symbol after another has made it worth while.
	shelves   map[shelf][]*mentionClass
	questions int
}

// mention is a reference, and those in its file that repeat it.
type mention struct {
	infer.Reference
	refs []*facts.Ref
}

// mentionClass holds the mentions that have a value like value among their meanings.
// Whether that value may stand for a symbol is the same for all of them, so sample decides it.
type mentionClass struct {
	sample   infer.Reference
	value    *infer.Value
	mentions []*mention
}

// valuesIn gives the values by which a mention is in the class.
func (class *mentionClass) valuesIn(m *mention) (values []*infer.Value) {
	wanted := keyOf(class.sample, class.value)
	for _, meaning := range m.Meanings {
		for _, v := range meaning {
			if keyOf(m.Reference, v) == wanted {
				values = append(values, v)
			}
		}
	}
	return values
}

// classKey is all that infer.ReferenceRules may look at.
type classKey struct {
	symbol, viaSymbol infer.Symbol
	args              int32
	role              facts.Role
	op                facts.Op
	kind, viaKind     infer.Kind
	inScope, isAlone  bool
	limited           bool
	virtual, viaVia   bool
	language          string
	name, viaName     string
	moduleKey         string
}

// refKind says which references an index has.
type refKind uint8

const (
	everyReference refKind = iota
	// callsAndStores are the calls, and the references whose values are stored in a field or a variable.
	callsAndStores
	indirectCalls
)

// named gives a file's references of this kind to a name.
func (kind refKind) named(w *infer.World, f *infer.File, name string) (refs []*facts.Ref) {
	uses := w.Files.Uses(f)
	if kind == indirectCalls {
		for _, i := range f.IndirectNamed(name) {
			if !isParameter(f, uses.Indirect[i].Expr) {
				refs = append(refs, &uses.Indirect[i])
			}
		}
		return refs
	}
	for _, i := range f.RefsNamed(name) {
		if ref := &uses.Refs[i]; kind == everyReference || ref.IsHandedOn() {
			refs = append(refs, ref)
		}
	}
	return refs
}

// classifier sorts mentions into an index's classes.
type classifier struct {
	index *mentionIndex
	byKey map[classKey]*mentionClass
}

func newMentionIndex(w *infer.World, files []*infer.File, name string, kind refKind) *mentionIndex {
	c := classifier{&mentionIndex{World: w}, map[classKey]*mentionClass{}}
	// Most references in a file repeat a few expressions.
	type question struct {
		expr, argTypes facts.ExprID
		args           int32
		role           facts.Role
		writes         bool
	}
	seen := map[question]*mention{}
	for _, f := range files {
		clear(seen)
		for _, ref := range kind.named(w, f, name) {
			q := question{ref.Expr, ref.ArgTypes, ref.Args, ref.Role, ref.Writes}
			m := seen[q]
			if m == nil {
				m = &mention{Reference: w.References.Resolve(f, ref)}
				seen[q] = m
				c.classify(m)
			}
			m.refs = append(m.refs, ref)
		}
	}
	return c.index
}

func (c classifier) classify(m *mention) {
	mayBeModule := m.Expression().Op == facts.OpMember && m.File.Traits.Dynamic
	for _, meaning := range m.Meanings {
		for _, v := range meaning {
			key := keyOf(m.Reference, v)
			c.add(key, m, v, nil)
			// An object of unknown type may be any module that the file imports.
			isOpen := v.Kind == infer.KindUnknown || v.Kind == infer.KindNone || v.Kind == infer.KindMissing
			if !isOpen || !mayBeModule {
				continue
			}
			for i, moduleKey := range m.ModuleKeys {
				key.moduleKey = moduleKey
				c.add(key, m, v, m.ModuleKeys[i:i+1])
			}
		}
	}
}

func keyOf(ref infer.Reference, v *infer.Value) classKey {
	e := ref.Expression()
	key := classKey{
		language: ref.File.Language, args: ref.Args, role: ref.Role, op: e.Op, inScope: e.N > 0,
		isAlone: len(ref.Meanings) == 1, limited: ref.Limited, kind: v.Kind, virtual: v.Virtual, name: v.Name,
	}
	// The symbol of any other value only says where it was written.
	if v.Kind == infer.KindNamed || v.Kind == infer.KindVariable && v.Virtual {
		key.symbol = v.Symbol
	}
	if via := v.Via; via != nil {
		key.viaKind, key.viaSymbol, key.viaName, key.viaVia = via.Kind, via.Symbol, via.Name, via.Via != nil
	}
	return key
}

func (c classifier) add(key classKey, m *mention, v *infer.Value, moduleKeys []string) {
	class := c.byKey[key]
	if class == nil {
		class = &mentionClass{sample: m.Reference, value: v}
		class.sample.ModuleKeys = moduleKeys
		c.byKey[key] = class
		c.index.classes = append(c.index.classes, class)
	}
	if n := len(class.mentions); n == 0 || class.mentions[n-1] != m {
		class.mentions = append(class.mentions, m)
	}
}
