package edit

import (
	"codetree/diffing"
	"codetree/internal/base/textfile"
)

// Diff gives the unified diff between two versions of a file.
func Diff(before, after *Source) string {
	old, now := textfile.Decode(before.Raw).Bytes, textfile.Decode(after.Raw).Bytes
	return diffing.Lines(old, diffing.Everything(), now, diffing.Everything()).Unified(after.Path)
}
