package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/infer"
)

// Importers gives the imports of a file, by path and line. Where imports name folders, they are those of its
// folder. Where they name namespaces, they are those of a symbol in the file, or of its namespace by a file that
// uses one.
func (r *Resolver) Importers(file string) ([]Site, error) {
	return ask(r, func(w *worker) (sites []Site) {
		w.Imports.Each(w.Files.Get(file), func(from *infer.File, line int32) {
			sites = append(sites, Site{
				Path: from.Path, Line: int(line), Column: -1, From: from.Enclosing(int(line)),
				Role: facts.RoleImport, Resolved: true,
			})
		})
		return sites
	})
}

// ImportedAs gives the word that an import of a file would have: its name without the extension, or its folder's.
func (r *Resolver) ImportedAs(file string) (string, error) {
	return ask(r, func(w *worker) string {
		f := w.Files.Get(file)
		standsForFolder := f.Traits.ImportsFolders || slices.Contains(infer.ModuleKeysOf(f), facts.RelativeKey)
		if standsForFolder && f.Dir != "." {
			return path.Base(f.Dir)
		}
		base := path.Base(file)
		return cmp.Or(strings.TrimSuffix(base, path.Ext(base)), base)
	})
}
