package rust

import "codetree/internal/lang"

func init() {
	Language.Patterns = lang.Patterns{
		Contexts: []string{
			"fn z() { %s; }", "%s {}", "type z = %s;", "fn z() { match z { %s } }", "struct z { %s }",
		},
		Members: []string{"z;", "z: z", "z => z,"},
	}
	Language.Liveness = lang.Liveness{
		Inert:              []string{"#[inline", "#[derive(", "#[must_use"},
		DeclaresInterfaces: true,
	}
}
