package resolve

import (
	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// shelf is a key that a class of mentions is filed under. Every class that infer.References.ValueMeans accepts
// for a symbol must be on one of that symbol's shelves: the answer is then the same as without them.
type shelf struct {
	kind     shelfKind
	identity infer.Identity
	module   string
}

type shelfKind uint8

const (
	shelfAnything shelfKind = iota // may stand for any symbol of the name
	shelfAbstract                  // goes through some interface
	shelfSymbol                    // names the symbol identity, or a member of it
	shelfModule                    // is in a file that imports module
)

func appendShelves(shelves []shelf, identities []infer.Identity) []shelf {
	for _, identity := range identities {
		shelves = append(shelves, shelf{kind: shelfSymbol, identity: identity})
	}
	return shelves
}

// classesFor gives every class that may stand for target, some of them twice.
func (index *mentionIndex) classesFor(target infer.Symbol) (classes []*mentionClass) {
	const questionsBeforeShelving = 2
	index.questions++
	if index.questions <= questionsBeforeShelving {
		return index.classes
	}
	if index.shelves == nil {
		index.shelve()
	}
	index.Work.Begin()
	shelves := index.shelvesOfTarget(target)
	if index.Work.Limited() {
		return index.classes
	}
	seen := map[shelf]bool{}
	for _, s := range shelves {
		if !seen[s] {
			seen[s] = true
			classes = append(classes, index.shelves[s]...)
		}
	}
	return classes
}

func (index *mentionIndex) shelve() {
	index.shelves = map[shelf][]*mentionClass{}
	for _, class := range index.classes {
		index.Work.Begin()
		shelves := shelvesOfClass(class)
		if index.Work.Limited() {
			shelves = []shelf{{kind: shelfAnything}}
		}
		for _, s := range shelves {
			index.shelves[s] = append(index.shelves[s], class)
		}
	}
}

func shelvesOfClass(class *mentionClass) []shelf {
	v, f := class.value, class.sample.File
	anything := []shelf{{kind: shelfAnything}}
	isDefinite := v.Kind == infer.KindNamed || v.Kind == infer.KindVariable && !f.Traits.FieldsHoldFunctions
	switch {
	case len(class.sample.ModuleKeys) > 0:
		return []shelf{{kind: shelfModule, module: class.sample.ModuleKeys[0]}}
	case class.sample.Limited || !isDefinite, v.Virtual && v.Via.Kind == infer.KindRecord:
		return anything
	}
	shelves := appendShelves(nil, infer.IdentitiesOf(v.Symbol))
	if !v.Virtual {
		return shelves
	}
	switch receiver := f.Rules.Receiver(v); {
	case !receiver.Exists():
		return shelves
	case receiver.Kind() == facts.TypeAlias || receiver.File.Rules.IsStructural(receiver):
		return anything
	case receiver.IsInterface():
		return appendShelves(append(shelves, shelf{kind: shelfAbstract}), infer.IdentitiesOf(receiver))
	default:
		return appendShelves(shelves, infer.IdentitiesOf(receiver))
	}
}

// shelvesOfTarget adds to a symbol's own shelves those of the modules and types through which it may be reached.
func (index *mentionIndex) shelvesOfTarget(target infer.Symbol) []shelf {
	shelves := appendShelves([]shelf{{kind: shelfAnything}}, infer.IdentitiesLike(target))
	if !target.IsMember() {
		for _, key := range infer.ModuleKeysOf(target.File) {
			shelves = append(shelves, shelf{kind: shelfModule, module: key})
		}
		return shelves
	}
	abstract := shelf{kind: shelfAbstract}
	owner := index.Types.OwnerOf(target)
	if owner.Kind != infer.KindInstance || target.Parent().Kind() == facts.Impl {
		shelves = append(shelves, abstract)
	}
	if owner.Kind != infer.KindInstance {
		return shelves
	}
	shelves = index.appendLineage(shelves, owner.Symbol)
	if len(index.shelves[abstract]) > 0 {
		// A subtype may implement an interface with the method that it inherits.
		for _, heir := range index.Subtypes.Of(owner.Symbol) {
			shelves = index.appendLineage(shelves, heir.Symbol)
		}
	}
	return shelves
}

func (index *mentionIndex) appendLineage(shelves []shelf, t infer.Symbol) []shelf {
	shelves = appendShelves(shelves, infer.IdentitiesLike(t))
	for _, ancestor := range index.Types.Ancestors(t) {
		if ancestor.Kind == infer.KindInstance {
			shelves = appendShelves(shelves, infer.IdentitiesLike(ancestor.Symbol))
		}
	}
	return shelves
}
