package javascript

import "codetree/internal/code/kit"

// intrinsicElements is the builtin that stands for JSX.IntrinsicElements, whose members are the HTML elements.
const intrinsicElements = "(elements)"

// element counts a component's tag as a call, whose attributes write the members of its first parameter.
// A name that starts with a to z is an HTML element.
func element(x *kit.Extractor, n kit.Node) kit.Expr {
	name := n.Field("name")
	var props kit.Expr
	switch {
	case isComponent(name):
		component := x.Visit(name)
		x.CallAny(component)
		props = expectedProps(x, n, x.ParamOf(component, 0))
	case x.Outline.Language == "javascript":
		return x.ChildrenExcept(n, name)
	default:
		props = x.Dot(x.Builtin(intrinsicElements), name.Text())
	}
	for part := range n.Children() {
		switch key := part.First(); {
		case part == name:
		case part.Kind() == "jsx_attribute" && key.Kind() == "property_identifier":
			prop := x.Member(props, key)
			x.Write(prop, x.VisitAs(key.Next().First(), prop))
		default:
			x.Visit(part)
		}
	}
	return kit.Unknown
}

// expectedProps is expectedOf for a tag's attributes. Its children are a further key.
func expectedProps(x *kit.Extractor, tag kit.Node, parameter kit.Expr) kit.Expr {
	if x.Outline.Language == "javascript" || parameter == kit.Unknown {
		return parameter
	}
	var keys []kit.Expr
	for attribute := range tag.Children() {
		if name := attribute.First().Text(); attribute.Kind() == "jsx_attribute" && name != "key" && name != "ref" {
			keys = append(keys, x.Field(name, kit.Unknown))
		}
	}
	return x.CallWith(x.Builtin(fitting), parameter, x.Record(keys...), x.Builtin("literal"))
}

func isComponent(name kit.Node) bool {
	text := name.Text()
	return text != "" && (name.Kind() != "identifier" || text[0] < 'a' || text[0] > 'z')
}
