package rust

import (
	"bytes"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
	"codetree/internal/code/kit"
)

// This file finds the imports under a flag such as cfg(loom), which is off unless whoever builds asks for it.

// underFlag names a binding that pairs an import's target with the flag that it needs.
const underFlag = "(flag)"

// toolFlags are those that the compiler, Cargo or their tools set.
const toolFlags infer.Words = "unix windows test debug_assertions doc doctest miri proc_macro clippy"

func noteCustomFlag(x *kit.Extractor, condition string, target kit.Expr) {
	flag := strings.TrimSuffix(strings.TrimPrefix(condition, "("), ")")
	if !strings.ContainsAny(flag, "(=, \n") && !toolFlags.Has(flag) {
		pair := x.Tuple(target, x.Builtin(flag))
		x.Declare(underFlag, kit.Variable{Value: pair, Member: true, Parent: x.Frame().Namespace})
	}
}

// isSwitchedOff reports whether an import needs a flag that nothing in the project sets.
func (r *rules) isSwitchedOff(f *infer.File, imported *facts.Binding) bool {
	for b := range f.Symbol(imported.Parent).Bindings(underFlag) {
		if pair := f.Exprs.At(b.Value).List; len(pair) == 2 && pair[0] == imported.Value {
			return !r.maySet(f.Exprs.At(pair[1]).Name)
		}
	}
	return false
}

// maySet reports whether a build script or Cargo's settings name a flag, other than to say that it exists.
func (r *rules) maySet(flag string) bool {
	isSet, known := r.flags[flag]
	if known {
		return isSet
	}
	for _, name := range [...]string{"build.rs", "build/main.rs", ".cargo/config.toml", ".cargo/config"} {
		isSet = isSet || slices.ContainsFunc(r.Paths.EndingIn(name), func(p string) bool {
			for line := range bytes.Lines(r.Files.Text(p)) {
				if bytes.Contains(line, []byte(flag)) && !bytes.Contains(line, []byte("check-cfg")) {
					return true
				}
			}
			return false
		})
	}
	r.flags[flag] = isSet
	return isSet
}
