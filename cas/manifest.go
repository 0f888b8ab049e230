package cas

import "codetree/internal/base/wire"

const (
	kindTree  = "tree"
	kindAlias = "alias"
)

// Content is what reading a file once has shown.
type Content struct {
	// Hash is zero for a file that was too large to read.
	Hash   Hash
	Size   int64
	Binary bool
}

// TreeEntry is one name in a manifest.
type TreeEntry struct {
	Name string
	Mode uint32
	// ID names the entry's object in the system that the tree came from.
	ID string
	// Content is nil for a folder, and for a file that nobody has needed yet.
	Content *Content
}

// Tree gives the manifest of one folder.
func (s *Store) Tree(id string) ([]TreeEntry, bool) {
	data, ok := s.get(objectKey{id, kindTree})
	if !ok {
		return nil, false
	}
	entries, err := decodeTree(data)
	return entries, err == nil
}

// PutTree stages a manifest, replacing one that was less complete.
func (s *Store) PutTree(id string, entries []TreeEntry) {
	var w wire.Writer
	w.Count(len(entries))
	for _, e := range entries {
		w.String(e.Name)
		w.Uint(uint64(e.Mode))
		w.String(e.ID)
		w.Bool(e.Content != nil)
		if e.Content != nil {
			e.Content.encode(&w)
		}
	}
	s.put(objectKey{id, kindTree}, w.Buf)
}

// Alias gives the content that another system's object id stands for.
func (s *Store) Alias(id string) (*Content, bool) {
	data, ok := s.get(objectKey{id, kindAlias})
	if !ok {
		return nil, false
	}
	r := wire.NewReader(data)
	content := decodeContent(r)
	return content, r.Err() == nil
}

// PutAlias stages the content that id stands for.
func (s *Store) PutAlias(id string, content *Content) {
	var w wire.Writer
	content.encode(&w)
	s.put(objectKey{id, kindAlias}, w.Buf)
}

func decodeTree(data []byte) ([]TreeEntry, error) {
	r := wire.NewReader(data)
	entries := make([]TreeEntry, r.Count())
	for i := range entries {
		entries[i] = TreeEntry{Name: r.String(), Mode: uint32(r.Uint()), ID: r.String()}
		if r.Bool() {
			entries[i].Content = decodeContent(r)
		}
	}
	return entries, r.Err()
}

func (c *Content) encode(w *wire.Writer) {
	w.Raw(c.Hash[:])
	w.Int(c.Size)
	w.Bool(c.Binary)
}

func decodeContent(r *wire.Reader) *Content {
	var c Content
	copy(c.Hash[:], r.Raw(len(c.Hash)))
	c.Size, c.Binary = r.Int(), r.Bool()
	return &c
}
