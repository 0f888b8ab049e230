package patch

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"codetree/diffing"
	"codetree/internal/project/role"
)

var lockEndings = []string{
	".lock", "-lock.json", "-lock.yaml", ".sum", ".lockfile", ".lock.json", ".lock.hcl",
	"-shrinkwrap.json", ".resolved",
}

// IsLockFile reports whether a file pins the versions of dependencies.
func IsLockFile(file string) bool {
	return slices.ContainsFunc(lockEndings, func(ending string) bool { return strings.HasSuffix(file, ending) })
}

// isGenerated asks that both versions be so, or else a change could hide itself by adding a remark or by moving.
func isGenerated(pair *diffing.FilePair) bool {
	return generatedOrAbsent(pair.Before) && generatedOrAbsent(pair.After)
}

func generatedOrAbsent(v diffing.Version) bool {
	name := path.Base(v.Path)
	// A name is surer than a folder, but one such as key_gen.c is as often written by hand as not.
	byName := role.Of(name) == role.Generated && !strings.Contains(name, "_gen.")
	return v.Path == "" || IsLockFile(name) || byName || saysGenerated(v.Text)
}

// saysGenerated looks for a generator's usual warning in the comment at the top of a file.
func saysGenerated(text []byte) bool {
	const headBytes = 1000
	for line := range bytes.Lines(bytes.ToLower(text[:min(len(text), headBytes)])) {
		line = bytes.TrimSpace(line)
		if len(line) > 0 && !bytes.ContainsAny(line[:1], "/#*-<;") {
			return false
		}
		warns := bytes.Contains(line, []byte("generated")) && bytes.Contains(line, []byte("do not edit"))
		if warns || bytes.Contains(line, []byte("@generated")) {
			return true
		}
	}
	return false
}
