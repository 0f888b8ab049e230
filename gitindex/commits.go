package gitindex

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"

	"codetree/internal/project/git"
)

var errNoCommit = errors.New("no commit")

// commit is a resolved revision. Ids are in hex.
type commit struct{ id, tree string }

var (
	plainRefName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\w[\w-]*([./]\w[\w-]*)*$`) })
	fullObjectID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`) })
)

// Commit gives the id of the commit that rev names now.
func (r *Repo) Commit(rev string) (string, error) {
	c, err := r.resolve(rev)
	return c.id, err
}

// resolve starts no process for a branch, tag or id whose object this Repo has seen.
func (r *Repo) resolve(rev string) (commit, error) {
	const maxRevisionBytes = 1024
	if len(rev) > maxRevisionBytes {
		return commit{}, fmt.Errorf("the revision is over the limit of %d bytes", maxRevisionBytes)
	}
	if r.project.GitDir == "" {
		return commit{}, fmt.Errorf("no revision %q: this folder is not in a git repository", rev)
	}
	if id, ok := r.refTarget(rev); ok {
		if known, ok := r.revisions.commits.Load(id); ok {
			return known.(commit), nil
		}
	}
	// A process of its own, since a running cat-file may hold refs and settings that are out of date.
	objects := r.git.Objects(r.lifetime)
	defer objects.Close()
	var named git.Object
	err := objects.Stream(rev, func(object git.Object, _ io.Reader) error {
		named = object
		return nil
	})
	var c commit
	if err == nil {
		// Only a commit will do: through a tree such as HEAD:secrets, files would escape the deny list.
		var object git.Object
		var content []byte
		object, content, err = objects.Read(named.ID + "^{commit}")
		header, _, _ := strings.Cut(string(content), "\n")
		c = commit{object.ID, strings.TrimPrefix(header, "tree ")}
	}
	if errors.Is(err, git.ErrMissing) {
		return commit{}, fmt.Errorf("%w %q: give a branch, a tag or a commit id (see git log --oneline)",
			errNoCommit, rev)
	} else if err != nil {
		return commit{}, err
	}
	r.revisions.commits.Store(named.ID, c)
	return c, nil
}

// isUnborn reports whether HEAD names a branch that has no commit yet, and not one whose commit is lost.
func (r *Repo) isUnborn(ctx context.Context) bool {
	_, targetErr := r.git.Output(ctx, "rev-parse", "--quiet", "--verify", "HEAD")
	_, nameErr := r.git.Output(ctx, "symbolic-ref", "--quiet", "HEAD")
	return targetErr != nil && nameErr == nil
}

// refTarget follows a plain ref name with go-git, by git's own rules of precedence. It gives up on
// anything else, such as HEAD~2 or a reftable repository. A SHA-256 id comes out cut, and so is never known.
func (r *Repo) refTarget(rev string) (id string, ok bool) {
	const maxSymbolicDepth = 5
	if fullObjectID().MatchString(rev) {
		return rev, true
	}
	if !plainRefName().MatchString(rev) {
		return "", false
	}
	refs := dotgit.New(dotgit.NewRepositoryFilesystem(osfs.New(r.project.GitDir), osfs.New(r.project.CommonDir)))
	for _, rule := range plumbing.RefRevParseRules {
		ref, err := refs.Ref(plumbing.ReferenceName(fmt.Sprintf(rule, rev)))
		if errors.Is(err, plumbing.ErrReferenceNotFound) {
			continue
		}
		for depth := 0; err == nil && ref.Type() == plumbing.SymbolicReference && depth < maxSymbolicDepth; depth++ {
			ref, err = refs.Ref(ref.Target())
		}
		if err != nil || ref.Type() != plumbing.HashReference {
			break
		}
		return ref.Hash().String(), true
	}
	return "", false
}
