package swift

import (
	"slices"
	"strings"

	"codetree/internal/code/infer"
)

var rulebook = infer.Rulebook{
	Traits: infer.Traits{
		Family: "swift", Namespaces: true, Global: true, MembersInScope: true, ImportsNames: true,
		Reopens: true, MembersApart: infer.InBlocks, Overloaded: true, InheritsOverloads: true,
	},
	New: func(base infer.Base) infer.Rules { return &rules{base} },
}

type rules struct{ infer.Base }

func (r *rules) ImplicitStatic(t *infer.Value, name string, _ infer.Mode) *infer.Value {
	if name == "init" {
		return t
	}
	return nil
}

// Choose goes by the arguments' labels first. A labelled argument's type is not known.
func (r *rules) Choose(call infer.Call, overloads []*infer.Value) []*infer.Value {
	if len(call.Arguments) == 0 {
		return overloads
	}
	labelled := infer.Keep(overloads, func(v *infer.Value) bool { return r.takesLabels(v, call.Arguments) })
	if len(labelled) > 0 {
		overloads = labelled
	}
	if slices.ContainsFunc(call.Arguments, isLabel) {
		return overloads
	}
	return r.Base.Choose(call, overloads)
}

// isLabel reports whether a value stands for an argument's label.
func isLabel(v *infer.Value) bool {
	return v.Kind == infer.KindBuiltin && strings.HasSuffix(v.Name, ":")
}

// takesLabels matches a call's arguments to parameters in order, passing over those that may have defaults.
func (r *rules) takesLabels(function *infer.Value, arguments []*infer.Value) bool {
	if function.Kind != infer.KindNamed || function.Symbol.Signature() == nil {
		return true
	}
	// Trailing closures are written without their labels.
	for len(arguments) > 0 && arguments[len(arguments)-1].Kind == infer.KindFunc {
		arguments = arguments[:len(arguments)-1]
	}
	parameters := r.Overloads.ParameterTypes(function.Symbol)
	for _, argument := range arguments {
		at := slices.IndexFunc(parameters, func(p *infer.Value) bool {
			return isLabel(p) == isLabel(argument) && (!isLabel(p) || p.Name == argument.Name)
		})
		if at < 0 {
			return false
		}
		parameters = parameters[at+1:]
	}
	return true
}
