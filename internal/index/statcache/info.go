package statcache

import "io/fs"

// Info is what the file system says of a name.
type Info struct {
	Stamp Stamp
	// Kind is the type bits of its mode.
	Kind fs.FileMode
	// Linked is set if it has other hard links.
	Linked bool
}

// Listed is a name in a folder. One that is a folder itself may have no Stamp.
type Listed struct {
	Name string
	Info
	Err error
}

func describe(entries []fs.DirEntry, lstat func(name string) (Info, error)) []Listed {
	listed := make([]Listed, len(entries))
	for i, entry := range entries {
		l := &listed[i]
		l.Name, l.Kind = entry.Name(), fs.ModeDir
		if !entry.IsDir() {
			l.Info, l.Err = lstat(l.Name)
		}
	}
	return listed
}
