package kit

// WithRepair gives a reader that tries a text as it is, and has repair rewrite it only if that fails.
func WithRepair(plain Reader, repair func(text []byte)) *Reader {
	repaired := plain
	repaired.Blank = repair
	plain.Retry = &repaired
	return &plain
}

// InTurn joins steps that each rewrite a text.
func InTurn(steps ...func(text []byte)) func(text []byte) {
	return func(text []byte) {
		for _, step := range steps {
			step(text)
		}
	}
}
