package infer

import (
	"slices"

	"codetree/internal/code/facts"
)

// ReferenceRules say what a reference may mean beyond the definition that it leads to.
//
// References that look alike are judged once for all. So the rules after Settle may depend only on the reference's
// language, role, count of arguments, ModuleKeys, and the Op and scope of its expression; on the kind, name and symbol
// of the value and of its Via; and, for a target that is PrivateToFolder, on the folder.
type ReferenceRules interface {
	// ModeOf says what a reference wants of its name.
	ModeOf(ref *facts.Ref) Mode
	// Settle gives a reference's final meanings, which may depend on where it stands.
	Settle(ref Reference) [][]*Value
	// CouldReach rules out what a compiler would refuse whatever the receiver is. It is asked of the reference's file.
	CouldReach(ref Reference, target Symbol) bool
	// MayMean tells whether a reference by target's name, whose value v is not target, stands for it all the same.
	// It is asked of the target's file, as the rest are. Base answers through them.
	MayMean(ref Reference, v *Value, target Symbol) Certainty
	// MayMeanField may rule out a field for which MayMean has said Maybe. Unlike the rest it is asked of every
	// reference, and of that reference's file, so it may look at anything but the reference's place in the file.
	MayMeanField(ref Reference, v *Value, field Symbol) bool
	// Receiver gives the type whose subtypes may override a virtual member. It does not exist if none may.
	Receiver(member *Value) Symbol
	// MayStandFor reports whether the object that has the member target may be an instance of receiver.
	MayStandFor(target, receiver Symbol) bool
	// MayBeAdded tells whether target supplies the member v, which the type of v.Via does not define in the project.
	MayBeAdded(ref Reference, v *Value, target Symbol) Certainty
}

type baseReferences struct{ *World }

func (baseReferences) ModeOf(ref *facts.Ref) Mode {
	switch ref.Role {
	case facts.RoleCall:
		return WantCallee
	case facts.RoleType:
		return WantType
	}
	return WantValue
}

func (baseReferences) Settle(ref Reference) [][]*Value {
	if ref.File.Traits.CheckedUnions && len(ref.Meanings) > 1 {
		return acrossUnion(ref)
	}
	return ref.Meanings
}

func (baseReferences) CouldReach(Reference, Symbol) bool { return true }

func (baseReferences) MayMeanField(Reference, *Value, Symbol) bool { return true }

// RulesOut reports whether a reference cannot mean target by the value v, although others that look like it may.
func (x *References) RulesOut(ref Reference, v *Value, target Symbol) bool {
	if target.Kind() != facts.Field || ref.Limited {
		return false
	}
	x.Work.Begin()
	return !ref.File.Rules.MayMeanField(ref, v, target) && !x.Work.Limited()
}

func (b baseReferences) MayMean(ref Reference, v *Value, target Symbol) Certainty {
	traits, isMember := ref.File.Traits, ref.Expression().Op == facts.OpMember
	switch v.Kind {
	case KindNamed, KindVariable:
		mayBeStored := v.Kind == KindVariable && traits.FieldsHoldFunctions && isMember
		return MaybeIf(mayBeStored || v.Virtual && b.mayOverride(target, v))
	case KindLost:
		if target.IsMember() {
			return MaybeIf(isMember || traits.ImportsMembers)
		}
		return MaybeIf(target.IsTopLevel() && (target.Facts().Exported || !target.File.Traits.NeedsExports))
	case KindUnknown:
		return MaybeIf(mayBeBehindUnknown(ref, target))
	case KindNone:
		return MaybeIf(len(ref.Meanings) == 1 && mayBeBehindUnknown(ref, target))
	case KindMissing, KindExternal:
		if v.Via != nil && target.IsMember() {
			return target.File.Rules.MayBeAdded(ref, v, target)
		}
		return MaybeIf(v.Kind == KindMissing && traits.Dynamic && mayBeBehindUnknown(ref, target))
	case KindNamespace:
		return MaybeIf(target.Kind() != facts.Namespace && !target.IsLocal() && b.Modules.IsUnfollowed(v))
	}
	return No
}

func mayBeBehindUnknown(ref Reference, target Symbol) bool {
	e, traits := ref.Expression(), ref.File.Traits
	if e.Op != facts.OpMember {
		mayBeInType := e.N > 0 && !traits.ScopesAreModules
		return target.IsTopLevel() || target.IsMember() && (traits.HiddenReceivers || mayBeInType)
	}
	if target.IsMember() || target.File.Traits.ModulesAreValues || target.File.handsOut(e.Name) {
		return true
	}
	// A module can be passed around like any object, but then it was imported first.
	isImported := func(key string) bool { return slices.Contains(ref.ModuleKeys, key) }
	isImportable := traits.Dynamic && target.IsTopLevel() && target.Facts().Exported
	return isImportable && slices.ContainsFunc(ModuleKeysOf(target.File), isImported)
}

// handsOut reports whether the file puts what it calls name into an object, under that name.
func (f *File) handsOut(name string) bool {
	return slices.ContainsFunc(f.Exprs, func(field facts.Expr) bool {
		return field.Op == facts.OpField && field.Name == name && f.Exprs.At(field.X).Name == name
	})
}

// mayOverride reports whether target may run in place of the virtual member v.
func (b baseReferences) mayOverride(target Symbol, v *Value) bool {
	if !target.IsMember() || target.IsConstructor() || !mayTakePlace(target, v.Symbol) {
		return false
	}
	f := target.File
	if v.Via.Kind == KindRecord {
		// Where both hold, any object with such a member may be passed as the record.
		return f.Traits.Structural && f.Traits.Dynamic
	}
	receiver := f.Rules.Receiver(v)
	if !receiver.Exists() {
		return false
	}
	isOtherOverload := v.Kind == KindNamed && f.Traits.Overloaded && !b.Overloads.SameParameters(v.Symbol, target)
	return !isOtherOverload && f.Rules.MayStandFor(target, receiver)
}

func (baseReferences) Receiver(member *Value) Symbol { return member.Via.Symbol }

func (b baseReferences) MayStandFor(target, receiver Symbol) bool {
	owner, rules := b.Types.OwnerOf(target), target.File.Rules
	if owner.Kind != KindInstance {
		return receiver.IsInterface() || receiver.Kind() == facts.TypeAlias
	}
	if rules.MayBe(owner.Symbol, receiver) {
		return true
	}
	if !receiver.IsInterface() || owner.Symbol.IsInterface() {
		return false
	}
	// A type may implement an interface with a method that it inherits from one that does not.
	return slices.ContainsFunc(b.Subtypes.Of(owner.Symbol), func(heir Implementation) bool {
		inherited := b.Members.OfType(heir.Symbol, target.Name(), WantCallee)
		return inherited != nil && inherited.Symbol == target && rules.MayBe(heir.Symbol, receiver)
	})
}

func (b baseReferences) MayBeAdded(ref Reference, v *Value, target Symbol) Certainty {
	owner, receiver := b.Types.OwnerOf(target), v.Via
	// An external receiver is a library's module or type itself, unless it was taken from another value.
	isObject := receiver.Kind != KindExternal
	switch {
	case owner.IsOutside() && (receiver.IsOutside() || !isObject) && owner.Name == receiver.Name:
		return Yes // An extension of an external type.
	case owner.Kind != KindInstance && (target.Parent().IsExtension() || target.Facts().Owner != 0):
		return MaybeIf(isObject || receiver.Via != nil)
	case owner.Kind != KindInstance:
		return MaybeIf(v.Kind == KindMissing)
	case v.Kind == KindMissing && !ref.File.Traits.WholeTypes, owner.Symbol.Kind() == facts.Library && isObject:
		return Maybe
	case owner.Symbol.IsInterface() && target.File.Traits.Reopens:
		return MaybeIf(isObject) // It may be implemented for anything.
	case receiver.Kind == KindInstance:
		return MaybeIf(b.Types.IsSubtype(owner.Symbol, receiver.Symbol))
	case (receiver.Kind == KindForeign || !isObject) && DiffersInCase(receiver.Name, owner.Symbol):
		return Maybe
	case receiver.Kind == KindForeign && receiver.Name != "":
		isReceiver := func(t *Value) bool { return t.Kind == KindForeign && t.Name == receiver.Name }
		return MaybeIf(slices.ContainsFunc(b.Types.Ancestors(owner.Symbol), isReceiver))
	}
	return No
}
