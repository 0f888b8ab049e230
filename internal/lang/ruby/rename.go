package ruby

import (
	"errors"
	"unicode"
	"unicode/utf8"

	"codetree/internal/code/facts"
	"codetree/internal/lang"
)

var renames = lang.Renames{
	Keywords: `
		BEGIN END alias and begin break case class def defined? do else elsif end ensure false for if in module next
		nil not or redo rescue retry return self super then true undef unless until when while yield __FILE__
		__LINE__ __method__`,
	Suffixes: "?!",
	Hooks: `
		initialize initialize_copy method_missing respond_to_missing? to_s to_str to_a to_ary to_h to_proc inspect
		hash eql? coerce included extended inherited`,
	Check: checkCapital,
}

func checkCapital(s *facts.Symbol, name string) error {
	first, _ := utf8.DecodeRuneInString(name)
	isConstant := s.Kind.IsType() || s.Kind == facts.Module || s.Kind == facts.Const
	if isConstant && !unicode.IsUpper(first) {
		return errors.New("the name of a class, a module or a constant starts with a capital")
	}
	return nil
}
