package setup

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"codetree/cas"
	"codetree/internal/project/layout"
)

// A receipt holds what cannot be told from the files that init left: whether an empty file, folder
// or object was there before, and how it was laid out. Uninstall works without one, as it must in
// a teammate's clone, but then drops whatever ends up empty.
type receipt struct {
	Files  map[string]fileReceipt
	Denied []string
}

// A fileReceipt holds offsets and no text, since a host's settings may contain tokens.
type fileReceipt struct {
	Existed bool
	// Folder is the deepest one on the way to the file that existed, relative to the top folder.
	Folder string
	// Hash is of the text that init wrote, and Kept are the spans of it that make up the text before.
	Hash string
	Kept [][2]int
}

func receiptPath(project layout.Project) string {
	return filepath.Join(project.Store, "setup", layout.Key(project.Top)+".json")
}

func loadReceipt(project layout.Project) (r receipt) {
	if content, err := os.ReadFile(receiptPath(project)); err != nil || json.Unmarshal(content, &r) != nil {
		return receipt{}
	}
	return r
}

// original gives the text from before init, if nothing else has changed it since.
func (r fileReceipt) original(text string) (before string, restored bool) {
	if !r.Existed || r.Hash != cas.Sum([]byte(text)).String() {
		return text, false
	}
	var kept strings.Builder
	for _, span := range r.Kept {
		if span[0] < 0 || span[0] > span[1] || span[1] > len(text) {
			return text, false
		}
		kept.WriteString(text[span[0]:span[1]])
	}
	return kept.String(), true
}

// spansOf finds part's bytes in whole, in order. They are all there if init only inserted.
func spansOf(part, whole string) (spans [][2]int, found bool) {
	for i := 0; i < len(whole) && part != ""; i++ {
		if whole[i] != part[0] {
			continue
		}
		part = part[1:]
		if len(spans) == 0 || spans[len(spans)-1][1] != i {
			spans = append(spans, [2]int{i, i})
		}
		spans[len(spans)-1][1]++
	}
	return spans, part == ""
}

func (p *Plan) saveReceipt() error {
	r, changed := p.receipt, false
	if r.Files == nil {
		r.Files = map[string]fileReceipt{}
	}
	for _, f := range p.files {
		if f.err != nil || f.text == f.before {
			continue
		}
		entry, known := r.Files[f.name]
		if !known || !f.existed {
			entry = fileReceipt{Existed: f.existed, Folder: p.display(f.folder)}
		}
		before, _ := entry.original(f.before)
		var found bool
		entry.Kept, found = spansOf(before, f.text)
		if found {
			entry.Hash = cas.Sum([]byte(f.text)).String()
		} else {
			entry.Hash = ""
		}
		r.Files[f.name], changed = entry, true
	}
	if !changed {
		return nil
	}
	r.Denied = append(r.Denied, p.Denied...)
	content, err := json.Marshal(r)
	if err == nil {
		err = layout.MakeStoreFolder(filepath.Dir(receiptPath(p.project)))
	}
	if err == nil {
		err = replaceFile(receiptPath(p.project), string(content), privateMode)
	}
	if err != nil {
		return fmt.Errorf("cannot record what was added, so uninstall may also drop what was empty before: %w", err)
	}
	return nil
}

// dropReceipt keeps it while a file is left to mend and uninstall again.
func (p *Plan) dropReceipt() error {
	if len(p.Problems) > 0 {
		return nil
	}
	if err := os.Remove(receiptPath(p.project)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// pruneFolders removes the folders that init made for a file, if they are now empty.
func (p *Plan) pruneFolders() error {
	for _, f := range p.files {
		keep := filepath.Join(p.project.Top, p.receipt.Files[f.name].Folder)
		for dir := filepath.Dir(f.path); f.existed && len(dir) > len(keep); dir = filepath.Dir(dir) {
			// Removing a folder fails unless it is empty.
			_ = os.Remove(dir)
		}
	}
	return nil
}
