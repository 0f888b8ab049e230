package lua

import "codetree/internal/lang"

var renames = lang.Renames{
	Keywords: `
		and break do else elseif end false for function goto if in local nil not or repeat return then true until
		while`,
	Hooks: "__*",
}
