package php

import "codetree/internal/lang"

func init() {
	Language.Patterns = lang.Patterns{
		Contexts: []string{"<?php %s;", "<?php class z { %s }", "<?php %s {}", "<?php try {} %s"},
		Names:    []string{"z", "$z"},
		Members:  []string{"z;", "const z = 1;", "case z:"},
		Reserved: []string{
			"$GLOBALS", "$_COOKIE", "$_ENV", "$_FILES", "$_GET", "$_POST", "$_REQUEST", "$_SERVER", "$_SESSION",
		},
	}
	Language.Liveness = lang.Liveness{
		PrivateIsFinal: true,
		IgnoresCase:    true,
	}
}
