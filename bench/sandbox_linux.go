package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// isolatedVariable marks the copy of this program that runs inside the namespace.
const isolatedVariable = "CODETREE_BENCH_ISOLATED"

// isolate runs this program again in a network namespace that has only loopback, and exits as that
// copy does. Entering it once keeps the cost of making a namespace out of every timing.
// In the copy it returns, having arranged to adopt the daemons that tools leave behind.
func isolate() error {
	if os.Getenv(isolatedVariable) != "" {
		return errors.Join(raiseLoopback(), unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0))
	}
	cmd := exec.Command("/proc/self/exe", os.Args[1:]...)
	cmd.Env = append(os.Environ(), isolatedVariable+"=1")
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: unix.CLONE_NEWNET, Pdeathsig: unix.SIGTERM}
	if uid, gid := os.Geteuid(), os.Getegid(); uid != 0 {
		cmd.SysProcAttr.Cloneflags |= unix.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{ContainerID: 0, HostID: uid, Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{ContainerID: 0, HostID: gid, Size: 1}}
	}
	runtime.LockOSThread() // Pdeathsig follows the thread that started the child
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("making a network namespace (allow user namespaces, or run as root): %w", err)
	}
	_ = cmd.Wait() // the copy has printed its own error
	os.Exit(cmd.ProcessState.ExitCode())
	return nil
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

// descendants lists the processes below this one. Tools run one at a time,
// so they all belong to the tool being measured.
func descendants() []int {
	children := map[string][]string{}
	statuses, _ := filepath.Glob("/proc/[0-9]*/status")
	for _, status := range statuses {
		parent := procField(status, "PPid")
		children[parent] = append(children[parent], filepath.Base(filepath.Dir(status)))
	}
	var found []int
	for queue := children[strconv.Itoa(os.Getpid())]; len(queue) > 0; queue = append(queue[1:], children[queue[0]]...) {
		if pid, err := strconv.Atoi(queue[0]); err == nil {
			found = append(found, pid)
		}
	}
	return found
}

// endDaemons kills and reaps whatever a tool left running, which adds its CPU time to childCPU.
func endDaemons() {
	for {
		if _, err := unix.Wait4(-1, nil, unix.WNOHANG, nil); errors.Is(err, unix.ECHILD) {
			return
		}
		for _, pid := range descendants() {
			_ = unix.Kill(pid, unix.SIGKILL) // it may have ended meanwhile
		}
		time.Sleep(time.Millisecond)
	}
}

// childCPU is the user and system time of every process that has been reaped so far.
func childCPU() time.Duration { return cpuTime(unix.RUSAGE_CHILDREN) }

// ownCPU is the user and system time of this process.
func ownCPU() time.Duration { return cpuTime(unix.RUSAGE_SELF) }

func cpuTime(who int) time.Duration {
	var usage unix.Rusage
	_ = unix.Getrusage(who, &usage) // it fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// peakMemory is the largest resident size of a finished process, or of any one that it waited for.
func peakMemory(state *os.ProcessState) byteSize {
	return byteSize(state.SysUsage().(*syscall.Rusage).Maxrss) << 10
}

// liveMemory sums the proportional set sizes of a running tool's processes,
// so that pages shared between a front end and its daemon count once. mapped is the part that is files.
func liveMemory() (total, mapped byteSize) {
	for _, pid := range descendants() {
		file := fmt.Sprintf("/proc/%d/smaps_rollup", pid)
		total, mapped = total+procKilobytes(file, "Pss"), mapped+procKilobytes(file, "Pss_File")
	}
	return total, mapped
}

func describeMachine() string {
	return fmt.Sprintf("%d cores of %s, %s of memory, Linux on %s", runtime.NumCPU(),
		cmp.Or(procField("/proc/cpuinfo", "model name"), "an unnamed CPU"), procKilobytes("/proc/meminfo", "MemTotal"),
		runtime.GOARCH)
}

func procKilobytes(file, name string) byteSize {
	n, _ := strconv.Atoi(strings.TrimSuffix(procField(file, name), " kB")) // a process that has ended has none
	return byteSize(n) << 10
}

func procField(file, name string) string {
	data, _ := os.ReadFile(file)
	for line := range bytes.Lines(data) {
		if key, value, _ := strings.Cut(string(line), ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
