package semantic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"codetree/cas"
	"codetree/gitindex"
	"codetree/internal/base/textfile"
	"codetree/internal/code/facts"
	"codetree/internal/index/derived"
	"codetree/query/internal/semantic/embedding"
	"codetree/query/internal/view"
)

// maxEmbeddedBytes of a symbol fit the 512 tokens that small models take.
const maxEmbeddedBytes = 1200

var errNotAllEmbedded = errors.New("some symbols have no vector")

// Index keeps vectors by model and by the hash of the embedded text, which has no path in
// it. So no branch, worktree or rename embeds a symbol twice, and an edit embeds only what it changed.
type Index struct {
	store *cas.Store
	dir   string
	// client is nil if embeddings are off, and then err says whether that is by mistake.
	client *embedding.Client
	err    error
	// catchUp is how long a query waits for the symbols that have no vector yet.
	catchUp time.Duration
}

// Open reads the environment's settings. inServer says that background work will embed what a query does not.
func Open(repo *gitindex.Repo, inServer bool) *Index {
	v := &Index{catchUp: commandCatchUp}
	if inServer {
		v.catchUp = serverCatchUp
	}
	v.store, v.dir = repo.Store()
	v.client, v.err = embedding.FromEnvironment()
	return v
}

// Model names the model in use. The error says why embeddings are off, if they are.
func (v *Index) Model() (string, error) {
	if v.client == nil {
		return "", cmp.Or(v.err, errEmbeddingsOff)
	}
	return v.client.Model, nil
}

// Progress counts the symbols that are embedded, and says whether those are all.
func (v *Index) Progress(s *view.Snapshot) (embedded int, complete bool, err error) {
	embedded, _, lacking, err := v.survey(s)
	return embedded, len(lacking) == 0, err
}

func (v *Index) recipe() string { return derived.VectorKind(v.client.Model) }

// embeddedText is what a symbol is to the model. Spacing is dropped, so reformatting changes nothing.
func embeddedText(symbol *facts.Symbol, text *textfile.Text) string {
	source := text.Lines(int(symbol.Start.Line), int(symbol.End.Line))
	if symbol.Start.Line == symbol.End.Line {
		source = source[min(int(symbol.Start.Column), len(source)):]
	}
	source = view.First(source, 4*maxEmbeddedBytes)
	whole := fmt.Sprintf("%s %s: %.400s %s", symbol.Kind, symbol.Qualified, symbol.Doc, source)
	whole = strings.Join(strings.Fields(whole), " ")
	return strings.ToValidUTF8(whole[:min(len(whole), maxEmbeddedBytes)], "")
}

// noText is the hash that stands for a minor symbol, which gets no vector.
var noText = sync.OnceValue(func() cas.Hash { return cas.Sum(nil) })

func embeddedTexts(s *view.Snapshot, f *gitindex.File) ([]string, error) {
	outline, err := s.Outline(f)
	if err != nil {
		return nil, err
	}
	text, err := s.Text(f)
	if err != nil {
		return nil, err
	}
	texts := make([]string, len(outline.Symbols))
	for i := range texts {
		if symbol := &outline.Symbols[i]; !symbol.Minor {
			texts[i] = embeddedText(symbol, text)
		}
	}
	return texts, nil
}

// textHashes gives the key of each symbol's vector. The list is stored with the blob, which also tells gc what to keep.
func (v *Index) textHashes(s *view.Snapshot, f *gitindex.File) (hashes []cas.Hash, err error) {
	recipe := derived.EmbeddedKind(s.Config().Dialect(f.Path).Recipe())
	list, ok := v.store.Derived(f.Hash, recipe)
	if !ok {
		texts, err := embeddedTexts(s, f)
		if err != nil {
			return nil, err
		}
		for _, text := range texts {
			hash := cas.Sum([]byte(text))
			list = append(list, hash[:]...)
		}
		v.store.PutDerived(f.Hash, recipe, list)
	}
	for ; len(list) >= len(cas.Hash{}); list = list[len(cas.Hash{}):] {
		hashes = append(hashes, cas.Hash(list))
	}
	return hashes, nil
}

// of gives the vector of each of a file's symbols, or nil for one that has none yet.
func (v *Index) of(s *view.Snapshot, f *gitindex.File) (vectors []embedding.Vector, complete bool, err error) {
	if f.Symbols == 0 {
		return nil, true, nil
	}
	form := v.recipe() + "/" + s.Config().Dialect(f.Path).Recipe() + "/" + v.store.Dir()
	vectors, err = cas.Cached(v.store, f.Hash, form, func() (vectors []embedding.Vector, size int, err error) {
		hashes, err := v.textHashes(s, f)
		vectors = make([]embedding.Vector, len(hashes))
		for i, hash := range hashes {
			if hash == noText() {
				continue
			}
			if data, ok := v.store.Derived(hash, v.recipe()); ok {
				vectors[i], size = embedding.Decode(data), size+len(data)
			} else {
				err = errNotAllEmbedded // This keeps the list out of the cache.
			}
		}
		return vectors, size, err
	})
	if errors.Is(err, errNotAllEmbedded) {
		return vectors, false, nil
	}
	return vectors, err == nil, err
}

// survey counts the embedded symbols, and gives the files that have others.
func (v *Index) survey(s *view.Snapshot) (embedded, dimension int, lacking []*gitindex.File, err error) {
	for _, f := range s.Files() {
		vectors, complete, err := v.of(s, f)
		if err != nil {
			return 0, 0, nil, err
		}
		for _, vector := range vectors {
			if vector != nil {
				embedded, dimension = embedded+1, len(vector)
			}
		}
		if !complete {
			lacking = append(lacking, f)
		}
	}
	return embedded, dimension, lacking, nil
}

// Fill embeds the symbols that have no vector, storing each batch as it comes so that a later run resumes.
// One process at a time does so; the others wait, and then find the work done.
func (v *Index) Fill(ctx context.Context, s *view.Snapshot) error {
	if _, _, lacking, err := v.survey(s); err != nil || len(lacking) == 0 {
		return err
	}
	lock := flock.New(filepath.Join(v.dir, "embed.lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	_, dimension, lacking, err := v.survey(s)
	if err != nil {
		return err
	}
	var batch []string
	queued := map[cas.Hash]bool{}
	for _, f := range lacking {
		texts, err := embeddedTexts(s, f)
		if err != nil {
			return err
		}
		for _, text := range texts {
			hash := cas.Sum([]byte(text))
			if _, stored := v.store.Derived(hash, v.recipe()); stored || queued[hash] || text == "" {
				continue
			}
			queued[hash], batch = true, append(batch, text)
			if len(batch) == v.client.BatchSize {
				dimension, err = v.embed(ctx, batch, dimension)
				if err != nil {
					return err
				}
				batch = batch[:0]
			}
		}
	}
	if len(batch) > 0 {
		_, err = v.embed(ctx, batch, dimension)
	}
	return err
}

// embed stores the vectors of texts, and gives their dimension. That must be the known one, unless that is zero.
func (v *Index) embed(ctx context.Context, texts []string, known int) (dimension int, err error) {
	vectors, err := v.client.Embed(ctx, texts)
	if err != nil {
		return 0, err
	}
	dimension = len(vectors[0])
	if known != 0 && dimension != known {
		return 0, v.otherDimension(dimension, known)
	}
	for i, text := range texts {
		v.store.PutDerived(cas.Sum([]byte(text)), v.recipe(), vectors[i].Encode())
	}
	return dimension, v.store.Flush()
}

func (v *Index) otherDimension(given, stored int) error {
	return fmt.Errorf("the embedding endpoint now gives %d dimensions for %q, and the stored vectors have %d: "+
		"serve the earlier model, or run codetree reindex", given, v.client.Model, stored)
}
