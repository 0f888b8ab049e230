//go:build linux && (amd64 || arm64)

package e2e

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The program is traced, and killed as it enters its first system call that changes a file, then in
// another run its second, and so on. The short form takes every few steps only.
func TestAKillAtEachWriteStepLosesNothing(t *testing.T) {
	c := newCrashRig(t, 4)
	for _, victim := range []struct {
		name    string
		prepare func() *exec.Cmd
	}{
		{"first index", func() *exec.Cmd {
			c.removeIndex()
			return c.command("index")
		}},
		{"update", func() *exec.Cmd {
			c.churn()
			return c.command("index")
		}},
		{"gc", func() *exec.Cmd {
			c.churn()
			c.codetree("index")
			return c.command("gc", "--keep-mb", "0")
		}},
		{"note", func() *exec.Cmd {
			key := fmt.Sprint("k", len(c.notes))
			return c.command("memory", "save", key, noteText(key))
		}},
		{"edit", func() *exec.Cmd {
			requests := filepath.Join(t.TempDir(), "requests")
			must(t, os.WriteFile(requests, []byte(handshake+callLine(1, "codetree_edit", nextTally(c.edits))), 0o600))
			file, err := os.Open(requests)
			must(t, err)
			t.Cleanup(func() { _ = file.Close() })
			cmd := c.command("serve")
			cmd.Stdin = file
			return cmd
		}},
	} {
		kills := 0
		stride := func() int { return shortOrSoak(20+c.random.IntN(20), 1) }
		for step := shortOrSoak(3, 1); killAtWriteStep(t, victim.prepare(), step); step += stride() {
			c.checkWhole(fmt.Sprintf("a kill at step %d of %s", step, victim.name))
			kills++
		}
		c.checkWhole(victim.name)
		t.Logf("%s: %d kills", victim.name, kills)
		if kills == 0 {
			t.Errorf("%s was never killed", victim.name)
		}
	}
}

// killAtWriteStep reports false if the program ended well before that step.
func killAtWriteStep(t *testing.T, cmd *exec.Cmd, step int) (killed bool) {
	// Only the thread that started a traced process may steer it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cmd.SysProcAttr = &syscall.SysProcAttr{Ptrace: true, Setpgid: true}
	if err := cmd.Start(); errors.Is(err, syscall.EPERM) {
		t.Skip("tracing is not allowed here")
	} else if err != nil {
		t.Fatal(err)
	}
	pid := cmd.Process.Pid
	defer func() { _ = cmd.Process.Release() }()
	for first := true; ; first = false {
		var status unix.WaitStatus
		thread, err := unix.Wait4(-pid, &status, unix.WALL, nil)
		if errors.Is(err, unix.EINTR) {
			continue
		}
		must(t, err)
		if first {
			must(t,
				unix.PtraceSetOptions(pid, unix.PTRACE_O_TRACECLONE|unix.PTRACE_O_TRACESYSGOOD|unix.PTRACE_O_EXITKILL))
		}
		if !status.Stopped() {
			if thread != pid {
				continue
			}
			if status.Signal() != unix.SIGKILL && status.ExitStatus() != 0 {
				t.Fatalf("%v ended with status %#x", cmd.Args, status)
			}
			return status.Signaled()
		}
		signal := status.StopSignal()
		if signal == unix.SIGTRAP|0x80 && entersWrite(thread, cmd.Dir) {
			step--
			if step == 0 {
				must(t, unix.Kill(pid, unix.SIGKILL))
			}
		}
		if signal&^0x80 == unix.SIGTRAP || signal == unix.SIGSTOP {
			signal = 0
		}
		_ = unix.PtraceSyscall(thread, int(signal)) // The thread may have died.
	}
}

func entersWrite(thread int, dir string) bool {
	// This is the start of the kernel's struct ptrace_syscall_info.
	var info struct {
		op     uint8
		_      [23]byte
		number uint64
		args   [6]uint64
	}
	_, _, failure := unix.Syscall6(unix.SYS_PTRACE, unix.PTRACE_GET_SYSCALL_INFO, uintptr(thread),
		unsafe.Sizeof(info), uintptr(unsafe.Pointer(&info)), 0, 0)
	if failure != 0 || info.op != unix.PTRACE_SYSCALL_INFO_ENTRY {
		return false
	}
	switch info.number {
	case unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2, unix.SYS_UNLINKAT, unix.SYS_MKDIRAT:
		return true
	case unix.SYS_WRITE, unix.SYS_PWRITE64, unix.SYS_FTRUNCATE, unix.SYS_FSYNC, unix.SYS_FDATASYNC:
		path, _ := os.Readlink(fmt.Sprintf("/proc/%d/fd/%d", thread, info.args[0]))
		return strings.HasPrefix(path, dir)
	}
	return false
}
