package kit

// WithRepair gives a reader that tries a text as it is, and has repair rewrite it only if that fails.
func WithRepair(plain Reader, repair func(text []byte)) *Reader {
	repaired := plain
	repaired.Blank = repair
	plain.Retry = &repaired
	return &plain
}
