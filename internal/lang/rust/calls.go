package rust

import (
	"strings"

	"codetree/internal/base/words"
	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/kit"
)

const (
	// methodTraits are the standard traits whose functions all take self.
	methodTraits infer.Words = `Debug Display LowerHex UpperHex Binary Clone Hash PartialEq PartialOrd Ord Iterator
		IntoIterator Deref DerefMut Read Write`
	// overloadedMethods are those of the standard traits that one type may implement for several arguments.
	overloadedMethods infer.Words = `add sub mul div rem add_assign sub_assign mul_assign div_assign eq ne partial_cmp
		index index_mut`
)

func call(x *kit.Extractor, n kit.Node) kit.Expr {
	function, arguments, hint := n.Field("function"), n.Field("arguments"), x.Expected(n)
	switch text := function.Text(); text {
	case "Some", "Ok":
		held := x.Detach(lastAs(x, arguments, x.Unwrap(hint)))
		return x.Holding(x.Instance(x.Apply(x.Global("Option"), x.Wrap(facts.OpValueOf, held))), held)
	case "Err":
		x.Call(x.Visit(function), arguments)
		return kit.Null
	case "Box::new", "Rc::new", "Arc::new", "Box::pin", "Arc::clone", "Rc::clone", "Pin::new", "ManuallyDrop::new":
		if arguments.Count() == 1 {
			return wrapped(x, x.Visit(function), lastAs(x, arguments, hint))
		}
	case "RefCell::new", "Mutex::new", "RwLock::new":
		if arguments.Count() == 1 {
			x.CallWith(x.Visit(function), kit.Unknown)
			return x.Instance(x.Apply(x.Global(strings.TrimSuffix(text, "::new")), x.Last(arguments)))
		}
	case "Self":
		fillNumbered(x, x.Self(), arguments)
		x.Children(arguments)
		return x.Self()
	}
	switch trait := function.Field("path"); {
	case methodTraits.Has(lastSegment(trait)):
		return throughTrait(x, function, arguments)
	case lastSegment(trait) == "Default":
		// It is the function of whatever type is expected.
		pathHead(x, trait)
		x.CallWith(x.Member(hint, function.Field("name")))
		return kit.Unknown
	}
	callee := x.Visit(function)
	if mayBeTupleStruct(function) {
		fillNumbered(x, x.Instance(callee), arguments)
	}
	return callWith(x, callee, function, arguments)
}

// lastSegment gives the name that ends a path, without its type arguments.
func lastSegment(path kit.Node) string {
	path = path.Field("type").Or(path)
	return path.Field("name").Or(path).Text()
}

// throughTrait reads "Display::fmt(shape, f)", which calls the method of its first argument.
func throughTrait(x *kit.Extractor, function, arguments kit.Node) kit.Expr {
	trait := function.Field("path")
	x.Visit(trait)
	values := x.Values(arguments)
	if len(values) == 0 {
		return kit.Unknown
	}
	method := x.Member(values[0], function.Field("name"))
	x.ChosenBy(method, kit.Known(values[1:]...), x.Builtin(lastSegment(trait)))
	return x.CallWith(method, values[1:]...)
}

func callWith(x *kit.Extractor, callee kit.Expr, function, arguments kit.Node) kit.Expr {
	var values []kit.Expr
	for argument := range arguments.Children() {
		hint := kit.Unknown
		if argument.First().Exists() {
			hint = x.ParamOf(callee, len(values))
		}
		values = append(values, x.VisitAs(argument, hint))
	}
	if len(values) != 1 {
		return x.CallWith(callee, values...)
	}
	switch method := function.Field("field").Text(); {
	case method == "push" || method == "push_back" || method == "push_front":
		x.Gather(elementsOf+function.First().Text(), values[0])
	case method == "fmt":
		x.ChosenBy(callee, kit.Unknown, kit.Unknown, x.Builtin(lastSegment(enclosingTrait(function))))
	case overloadedMethods.Has(method) || mayConvert(function.Field("name").Text()),
		numberTypes.Has(function.Field("path").Text()):
		x.ChosenBy(callee, values[0])
	}
	return x.CallWith(callee, values...)
}

// mayConvert knows the functions of From and its like by their names.
func mayConvert(name string) bool { return strings.HasSuffix(name, "from") }

func enclosingTrait(n kit.Node) kit.Node {
	for n.Exists() && n.Kind() != "impl_item" {
		n = n.Parent()
	}
	return n.Field("trait")
}

// lastAs visits the children of n, and gives the value of the last, of which the type hint is expected.
func lastAs(x *kit.Extractor, n kit.Node, hint kit.Expr) kit.Expr {
	last := n.Last()
	x.ChildrenExcept(n, last)
	return x.VisitAs(last, hint)
}

// elementsOf marks the name under which what is pushed to a variable is gathered.
const elementsOf = "in "

func let(x *kit.Extractor, n kit.Node) {
	pattern, initial := n.Field("pattern"), n.Field("value")
	declared := x.Typed(n.Field("type"))
	value := x.VisitAs(initial, declared)
	x.Visit(n.Field("alternative"))
	switch isOpen := declared == kit.Unknown && pattern.Kind() == "identifier" && !words.StartsUpper(pattern.Text()); {
	case isOpen && (!initial.Exists() || initial.Text() == "None"):
		value = x.Gathering(pattern.Text())
	case isOpen && isEmptyVector(initial):
		elements := x.Wrap(facts.OpValueOf, x.Gathering(elementsOf+pattern.Text()))
		value = x.Apply(x.Instance(x.Global("Vec")), elements)
	case n.Field("type").Text() == "Vec<_>" && strings.HasSuffix(initial.Text(), ".collect()"):
		declared = kit.Unknown // The iterator says what the elements are.
	}
	visitPattern(x, pattern, kit.Known(declared, value))
}

func isEmptyVector(n kit.Node) bool {
	const makers infer.Words = "Vec::new Vec::with_capacity VecDeque::new VecDeque::with_capacity"
	return n.Text() == "vec![]" || n.Kind() == "call_expression" && makers.Has(n.First().Text())
}
