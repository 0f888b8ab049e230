package java

import (
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/lang/java/jdk"
)

// This file finds members, also those that come from the JDK.

// rules are Java's own, which the JVM's other languages do not share.
type rules struct{ Rules }

// spelled reads a type of the JDK's table. owner gives the type arguments of the type that it is written in.
func spelled(spelling string, owner *infer.Value) *infer.Value {
	t, _ := readType(spelling, owner)
	return t
}

func readType(text string, owner *infer.Value) (t *infer.Value, rest string) {
	switch text[0] {
	case '[':
		t, rest = readType(text[1:], owner)
		return infer.ListOf(t), rest
	case '?':
		return infer.Unknown, text[1:]
	case '$':
		return owner.Part(int(text[1] - '0')), text[2:]
	case '%':
		return infer.TypeParameter(infer.Symbol{}, int(text[1]-'0'), object), text[2:]
	}
	end := strings.IndexAny(text+",", "<,>")
	name, rest := text[:end], text[end:]
	if !strings.HasPrefix(rest, "<") {
		return libraryType(name), rest
	}
	var arguments []*infer.Value
	for rest[0] != '>' {
		t, rest = readType(rest[1:], owner)
		arguments = append(arguments, t)
	}
	return libraryType(name, arguments...), rest[1:]
}

func librarySignature(member jdk.Member, owner *infer.Value) signature {
	s := signature{variadic: member.Sort == jdk.Variadic, result: spelled(member.Type, owner)}
	for _, parameter := range member.Parameters {
		s.parameters = append(s.parameters, spelled(parameter, owner))
	}
	return s
}

func abstractMethods(t *infer.Value) (found []signature) {
	if known := listed(t); known != nil {
		for _, member := range known.Members("") {
			// What Object has, every lambda has too.
			if member.Sort == jdk.Abstract && len(listed(object).Members(member.Name)) == 0 {
				found = append(found, librarySignature(member, t))
			}
		}
	}
	return found
}

// classOf gives the class whose members follow a receiver, which may be a type's name. It gives nil for no class.
func classOf(receiver *infer.Value) *infer.Value {
	switch {
	case receiver == nil:
	case isClass(receiver):
		return receiver
	case receiver.IsType():
		return infer.InstanceOf(receiver.Symbol)
	case receiver.Kind == infer.KindList:
		return object
	case receiver.Kind == infer.KindExternal && jdk.Named(receiver.Name) != nil:
		return libraryType(receiver.Name)
	case receiver.Kind == infer.KindNamespace && strings.HasPrefix(receiver.Name, "java."):
		if name := infer.LastName(receiver.Name); jdk.Named(name) != nil {
			return libraryType(name)
		}
	}
	return nil
}

// libraryMembers gives the fields, or else the methods, of a name that a receiver gets from the JDK.
func (r *rules) libraryMembers(receiver *infer.Value, name string, wantsField bool) (found []signature) {
	class := classOf(receiver)
	if class == nil {
		return nil
	}
	for _, super := range r.lineage(class) {
		known := listed(super)
		if known == nil {
			continue
		}
		var own []signature
		for _, member := range known.Members(name) {
			if (member.Sort == jdk.Field) == wantsField {
				own = append(own, librarySignature(member, super))
			}
		}
		found = append(found, notOverridden(own, found)...)
	}
	return found
}

// libraryMethods gives the JDK's overloads of an external method.
func (r *rules) libraryMethods(method *infer.Value) []signature {
	found := r.libraryMembers(method.Via, method.Name, false)
	for i := range found {
		found[i].function = method
	}
	return found
}

// AbsentMember gives a field of the JDK its type, and tells a method of the JDK from one that is missing.
func (r *rules) AbsentMember(from *infer.File, receiver *infer.Value, name string, m infer.Mode) *infer.Value {
	if receiver.Kind == infer.KindTuple {
		return r.switchLabel(from, r.typeOf(receiver.Part(0)), receiver.Part(1), name)
	}
	if receiver.Kind == infer.KindList && name == "length" {
		return libraryType("int")
	}
	if receiver.Kind == infer.KindNamespace && isNamesake(receiver.Name, name) && !r.Modules.IsUnfollowed(receiver) {
		return otherThanListed(name)
	}
	if m != infer.WantType && m != infer.WantCallee {
		if fields := r.libraryMembers(receiver, name, true); len(fields) > 0 {
			return fields[0].result
		}
	}
	if m == infer.WantCallee {
		method := &infer.Value{Kind: infer.KindExternal, Name: name, Via: receiver}
		method.Virtual = receiver.Kind == infer.KindInstance
		if r.implicitResult(method) != nil || len(r.libraryMethods(method)) > 0 {
			return method
		}
	}
	if isObject(receiver) {
		return infer.Unknown // The value's type is the bound of a type parameter, whose argument is not known.
	}
	return r.Rules.AbsentMember(from, receiver, name, m)
}

// switchLabel gives what a bare name after "case" means. inScope is what it would mean anywhere else.
func (r *rules) switchLabel(from *infer.File, subject, inScope *infer.Value, name string) *infer.Value {
	switch {
	case subject.Name == "String" || primitiveOf(subject) != "":
		return inScope
	case isClass(subject):
		return r.Members.Of(from, subject, name, infer.WantValue)
	case inScope.Symbol.Exists():
		return inScope
	}
	return infer.Unknown
}

// OwnMember does not let a field answer a call, unless it is a record's.
func (r *rules) OwnMember(t infer.Symbol, name string, m infer.Mode) *infer.Value {
	found := r.Rules.OwnMember(t, name, m)
	if found == nil || m != infer.WantCallee || found.Kind != infer.KindVariable || t.Kind() == facts.Record {
		return found
	}
	for range t.Bindings(name) {
		return found // Lombok makes this method.
	}
	return nil
}

// CouldReach keeps calls and fields apart.
func (r *rules) CouldReach(ref infer.Reference, target infer.Symbol) bool {
	isCall := ref.Role == facts.RoleCall
	callsField := isCall && target.Parent().Kind() != facts.Record
	switch {
	case !isJava(target.File.Path) || ref.Role == facts.RoleImport:
	case facts.HoldsValue(target.Kind()) && (callsField || ref.Role == facts.RoleType):
		return false
	case target.Kind() == facts.Method && !isCall:
		return false
	}
	return r.Rules.CouldReach(ref, target)
}

// isNamesake reports whether a package's type has the name of another one in the JDK's table.
func isNamesake(home, name string) bool {
	known := jdk.Named(name)
	return known != nil && home != known.Package && home != known.Package+".Map"
}

// otherThanListed gives a library's type a name that the JDK's table does not have.
func otherThanListed(name string) *infer.Value { return infer.External(name + "'") }

// Elsewhere does not take a name for the JDK's unless the file imports its package.
func (r *rules) Elsewhere(scope infer.Symbol, name string, m infer.Mode) *infer.Value {
	found := r.Rules.Elsewhere(scope, name, m)
	known := jdk.Named(name)
	if found.Kind != infer.KindExternal || known == nil || known.Package == "java.lang" || name == "Entry" {
		return found
	}
	bringsIt := func(imported facts.Import) bool {
		return imported.Module == known.Package+".*" || imported.Module == "java.base"
	}
	if slices.ContainsFunc(scope.File.Imports, bringsIt) {
		return found
	}
	return otherThanListed(name)
}

// InEnclosing lets a method that is inherited from the JDK hide those of the classes around.
func (r *rules) InEnclosing(s infer.Symbol, name string, m infer.Mode) *infer.Value {
	found := r.Rules.InEnclosing(s, name, m)
	if found != nil || m != infer.WantCallee || !s.IsType() {
		return found
	}
	method := &infer.Value{Kind: infer.KindExternal, Name: name, Via: infer.InstanceOf(s), Virtual: true}
	if r.implicitResult(method) != nil || len(r.libraryMethods(method)) > 0 {
		return method
	}
	return nil
}

// InheritedMember gathers the overloads of all supertypes. An external value stands for those of libraries.
func (r *rules) InheritedMember(t infer.Symbol, name string, m infer.Mode) *infer.Value {
	if m != infer.WantCallee {
		return r.Rules.InheritedMember(t, name, m)
	}
	var inherited []*infer.Value
	for _, super := range r.Types.Supertypes(t) {
		found := r.Members.Find(super, name, m)
		if found == nil {
			continue
		}
		if found.Group()[0].Kind != infer.KindNamed {
			return found
		}
		for _, method := range found.Group() {
			inherited = r.withMethod(inherited, method)
		}
	}
	all := inherited
	if own := r.Members.Own(t, name, m); own != nil {
		all = slices.Concat(own.Group(), inherited)
	}
	if external := r.inheritedFromLibrary(t, name, all); external != nil {
		inherited = append(inherited, external)
	}
	return infer.GroupOf(inherited)
}

// withMethod adds a method to those that a class inherits, unless one of them overrides it.
func (r *rules) withMethod(inherited []*infer.Value, method *infer.Value) []*infer.Value {
	if method.Kind != infer.KindNamed {
		return inherited
	}
	for i, other := range inherited {
		isSibling := other.Symbol.Parent() == method.Symbol.Parent() && other.Symbol != method.Symbol
		if isSibling || !r.Overloads.SameParameters(other.Symbol, method.Symbol) {
			continue
		}
		if r.Types.IsSubtype(method.Symbol.Parent(), other.Symbol.Parent()) {
			inherited[i] = method
		}
		return inherited
	}
	return append(inherited, method)
}

// inheritedFromLibrary stands for the overloads that a library may add to a class's methods. It is nil if none may.
func (r *rules) inheritedFromLibrary(t infer.Symbol, name string, methods []*infer.Value) *infer.Value {
	var own []signature
	for _, method := range methods {
		if s, isMethod := r.methodOf(method); isMethod {
			own = append(own, s)
		}
	}
	if len(own) == 0 {
		return nil
	}
	class := infer.InstanceOf(t)
	external := &infer.Value{Kind: infer.KindExternal, Name: name, Via: class}
	isUnlisted := func(super *infer.Value) bool { return super.IsOutside() && listed(super) == nil }
	if slices.ContainsFunc(r.lineage(class), isUnlisted) || len(notOverridden(r.libraryMethods(external), own)) > 0 {
		return external
	}
	return nil
}

// MayBeAdded follows the JDK's own hierarchy to a method that may override one of its methods.
func (r *rules) MayBeAdded(ref infer.Reference, v *infer.Value, target infer.Symbol) infer.Certainty {
	owner := r.Types.OwnerOf(target)
	isLibraryCall := v.Via.Kind == infer.KindForeign && !isObject(v.Via) && target.Kind() == facts.Method
	if isLibraryCall && owner.Kind == infer.KindInstance && r.asSuper(owner, v.Via) != nil {
		return infer.Maybe
	}
	return r.Rules.MayBeAdded(ref, v, target)
}

// Suits keeps fields and methods apart, as the language does. Only a record's component is both.
func (r *rules) Suits(s infer.Symbol, m infer.Mode) infer.Suitability {
	isVariable := !s.Kind().IsCallable() && !s.IsType()
	isComponent := s.Parent().Kind() == facts.Record && s.Kind() != facts.Const && !hasModifier(s, "static")
	switch {
	case isVariable && m == infer.WantCallee && isComponent:
		return infer.Tolerable
	case isVariable && (m == infer.WantCallee || m == infer.WantType):
		return infer.Unsuited
	case s.Kind() == facts.Method && m == infer.WantReceiver:
		return infer.Unsuited
	case s.Kind() == facts.Method && m == infer.WantValue:
		return infer.Tolerable
	}
	return r.Rules.Suits(s, m)
}
