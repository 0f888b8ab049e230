package solidity

import "codetree/internal/lang"

var renames = lang.Renames{
	Keywords: `
		abstract address anonymous as assembly bool break bytes calldata catch constant constructor continue
		contract delete do else emit enum event external fallback false for function if immutable import indexed int
		interface internal is library mapping memory modifier new override payable pragma private public pure
		receive return returns storage string struct super this true try type uint unchecked using view virtual
		while`,
	Symbols:       "$",
	OverrideMarks: "override",
}
