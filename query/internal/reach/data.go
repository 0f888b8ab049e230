package reach

import (
	"bytes"
	"path"
	"strings"

	"codetree/gitindex"
	"codetree/internal/lang/all"
	"codetree/internal/project/role"
	"codetree/query/internal/mention"
)

// manifestRules names the languages for which a file is a manifest.
func manifestRules(file string) (languages []string) {
	for _, l := range all.Languages {
		if l.Testing == nil {
			continue
		}
		for _, pattern := range l.Testing.Manifests {
			if matches, _ := path.Match(pattern, path.Base(file)); matches {
				languages = append(languages, l.Name)
			}
		}
	}
	return languages
}

// FromOtherFile starts at a file that is not code: a manifest, or data that code may name.
func (w *Walk) FromOtherFile(file string) {
	if languages := manifestRules(file); len(languages) > 0 {
		for _, language := range languages {
			w.selectFolder(path.Dir(file), rulesOf(language), true)
		}
		return
	}
	if !w.followPath(file) && role.Of(file) != role.Docs {
		w.unfollowed = append(w.unfollowed, file)
	}
}

// followPath goes on to the code that may open a file, and reports whether there is any.
func (w *Walk) followPath(file string) bool {
	found := w.followStrings(path.Base(file))
	// Tests often read every file of a folder.
	for folder := path.Dir(file); !found && role.Of(folder+"/") == role.Test; folder = path.Dir(folder) {
		if w.folders[folder] == nil {
			w.folders[folder] = w.graph.newNode()
			w.goOnFrom(w.folders[folder], func() { w.followFolderName(folder) })
		}
		w.linkTo(w.folders[folder])
		found = len(w.folders[folder].links) > 0
	}
	return found
}

// followFolderName goes on to the tests near a folder of data that have its name in a string.
func (w *Walk) followFolderName(folder string) {
	above := folder
	for role.Of(above+"/") == role.Test {
		above = path.Dir(above)
	}
	name := path.Base(folder)
	places, err := mention.Everywhere(w.s, name, func(f *gitindex.File) bool {
		return isCode(f) && f.Role == role.Test && (above == "." || strings.HasPrefix(f.Path, above+"/"))
	})
	w.failed(err)
	for _, place := range places {
		f := w.file(place.Path)
		if f != nil && namesFolder(f.text.Line(place.Line), name) {
			w.usePlace(place)
		}
	}
}

func namesFolder(line []byte, name string) bool {
	startsPath := bytes.Contains(line, []byte(name+"/")) && bytes.ContainsAny(line, "\"'`")
	return startsPath || isQuoted(line, name)
}
