package php

import (
	"codetree/internal/code/facts"
	"codetree/internal/lang"
)

var renames = lang.Renames{
	Keywords: `
		abstract and array as break callable case catch class clone const continue declare default do echo else
		elseif empty enddeclare endfor endforeach endif endswitch endwhile eval exit extends false final finally fn
		for foreach function global goto if implements include include_once instanceof insteadof interface isset
		list match namespace new null or parent print private protected public readonly require require_once return
		self static switch throw trait true try unset use var while xor yield`,
	Hooks:               "__*",
	OverrideMarks:       "Override",
	MembersTakeKeywords: true,
	// Autoloaders find a class by the name of its file.
	FileTakesName: true,
	Apart:         func(a, b facts.Kind) bool { return a.IsCallable() && !b.IsCallable() },
}
