package swift

import "codetree/internal/lang"

func init() {
	Language.Patterns = lang.Patterns{
		Contexts: []string{"%s\n", "class z {\n%s\n}", "%s {}\n"},
		Members:  []string{"z;", "let z = z;", "z: z", "case z: z;"},
	}
	Language.Liveness = lang.Liveness{
		Called:         []string{"CodingKeys"},
		PrivateIsFinal: true,
	}
}
