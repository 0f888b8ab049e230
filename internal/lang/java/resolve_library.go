package java

import (
	"path"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/manifest"
)

// Library is what is known of the JVM's libraries.
var Library = infer.Library{
	Namespaces:     "java javax jdk sun com.sun org.w3c org.xml org.ietf kotlin android dalvik",
	Callbacks:      "BiConsumer Function BiFunction BiPredicate UnaryOperator",
	KeepsContainer: "findFirst findAny",
	GivesElement:   "orElseThrow getOrDefault computeIfAbsent",
	MayGiveElement: "getFirst getLast",
	VisitsElements: "ifPresent anyMatch allMatch removeIf",
	MapKeys:        "keySet",
}

// supertypesOf lists the library's types that a scalar, or its box, can be passed as.
func supertypesOf(scalar infer.Scalar) infer.Words {
	switch scalar {
	case infer.Text:
		return "Comparable Serializable CharSequence"
	case infer.Number:
		return "Comparable Serializable Number"
	}
	return "Comparable Serializable"
}

func (r *Rules) mayExtendLibrary(t infer.Symbol) bool {
	return r.Types.HasExternalAncestor(t) || t.Kind() == facts.Enum
}

// LibraryResult follows the calls that build strings.
func (r *Rules) LibraryResult(call infer.Call, callee *infer.Value) *infer.Value {
	builder := callee.Via
	isBuilder := builder != nil && builder.Kind == infer.KindForeign && builder.Name == "StringBuilder"
	switch {
	case isBuilder && callee.Name == "append":
		return builder
	case callee.Name == "toString":
		return &infer.Value{Kind: infer.KindBuiltin, Name: "String"}
	}
	return r.Base.LibraryResult(call, callee)
}

// LibraryParameter knows that Map.forEach passes the key and the value.
func (r *Rules) LibraryParameter(from *infer.File, callee *infer.Value) *infer.Value {
	if visited := from.Library.VisitedBy(callee); visited != nil && from.Library.IsMap(visited) {
		return infer.CallbackOf(visited.Parts...)
	}
	return r.Base.LibraryParameter(from, callee)
}

// What names a dependency's publisher, in Maven's files and in Gradle's.
const (
	mavenGroup  = `(?s)<dependency>.*?<groupId>([^<]+)`
	gradleGroup = `["']([\w.-]+:[\w.-]+)[:"']|[,{( ]\s*group\s*[:=]\s*["']([\w.-]+)["']\s*,`
)

// Manifest gives the words in the names of a build's dependencies.
func (r *Rules) Manifest(p string) func([]byte) []string {
	pattern := mavenGroup
	switch {
	case infer.HasPathSuffix(p, "pom.xml"):
	case strings.HasSuffix(p, ".gradle"), strings.HasSuffix(p, ".gradle.kts"), strings.HasSuffix(p, ".versions.toml"):
		pattern = gradleGroup
	default:
		return nil
	}
	return func(text []byte) []string { return manifest.Words(manifest.Matches(pattern, text)...) }
}

// InWildcard allows for a package that is neither the project's nor a library's.
func (r *Rules) InWildcard(source *infer.Value, name string, m infer.Mode) *infer.Value {
	found := r.Base.InWildcard(source, name, m)
	if found != nil || source.Kind != infer.KindNamespace {
		return found
	}
	from := source.Symbol.File
	member := infer.NamespaceNamed(from, infer.JoinNames(source.Name, name))
	if r.Modules.IsUnfollowed(member) && !r.ownPackages(from)[source.Name] {
		return infer.Lost
	}
	return nil
}

// ownPackages takes every ending of a source folder's path for a package.
func (r *Rules) ownPackages(from *infer.File) map[string]bool {
	if r.packages != nil {
		return r.packages
	}
	r.packages = map[string]bool{}
	for p := range r.Source.Under("") {
		if !r.Files.CanUse(from, p) {
			continue
		}
		dotted := strings.ReplaceAll(path.Dir(p), "/", ".")
		for more := true; more && !r.packages[dotted]; _, dotted, more = strings.Cut(dotted, ".") {
			r.packages[dotted] = true
		}
	}
	return r.packages
}
