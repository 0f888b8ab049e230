//go:build !linux || sweep

package worktree

import "errors"

// watcher is never made here: only inotify can promise that every finished write has been reported.
// The sweep build tag selects this file on Linux too, to test the portable path.
type watcher struct{}

func newWatcher(string) (*watcher, error) { return nil, errors.ErrUnsupported }

func (*watcher) close()                                        {}
func (*watcher) failure() error                                { return errors.ErrUnsupported }
func (*watcher) add(_, _ string)                               {}
func (*watcher) keepOnly(func(string) bool)                    {}
func (*watcher) idle() bool                                    { return false }
func (*watcher) drain() (paths map[string]bool, complete bool) { return nil, false }
