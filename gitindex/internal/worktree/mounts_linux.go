//go:build !sweep

package worktree

import (
	"io"
	"strings"

	"golang.org/x/sys/unix"
)

// mountEscapes are those of the kernel's table of mounts.
var mountEscapes = strings.NewReplacer(" ", `\040`, "\t", `\011`, "\n", `\012`, `\`, `\134`)

// mountTable notices mounts under a folder. A mount changes what is there without raising an inotify event,
// and the watches stay on the folders that it covers.
type mountTable struct {
	// fd is negative if there is no /proc. It is not an os.File, whose poller would take the notices.
	fd int
	// prefix starts the mount points of interest, as the table writes them.
	prefix string
	// known has the table's lines for those.
	known string
	stale bool
}

func openMountTable(root string) *mountTable {
	fd, err := unix.Open("/proc/self/mountinfo", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return &mountTable{fd: -1}
	}
	m := &mountTable{fd: fd, prefix: " " + mountEscapes.Replace(root) + "/"}
	m.known = m.read()
	return m
}

func (m *mountTable) close() {
	if m.fd >= 0 {
		_ = unix.Close(m.fd)
	}
}

// changed stays true until acknowledge. It costs one system call unless something was mounted somewhere.
func (m *mountTable) changed() bool {
	if m.fd < 0 {
		return false
	}
	notices, err := unix.Poll([]unix.PollFd{{Fd: int32(m.fd), Events: unix.POLLPRI}}, 0)
	if notices > 0 || err != nil {
		now := m.read()
		m.stale = m.stale || now != m.known
		m.known = now
	}
	return m.stale
}

func (m *mountTable) acknowledge() { m.stale = false }

func (m *mountTable) read() string {
	_, _ = unix.Seek(m.fd, 0, io.SeekStart)
	table, _ := io.ReadAll(descriptor(m.fd))
	var lines strings.Builder
	for line := range strings.Lines(string(table)) {
		if strings.Contains(line, m.prefix) {
			lines.WriteString(line)
		}
	}
	return lines.String()
}
