//go:build unix

package ollama

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// family is a shell and its child. Both hold the file given, so its reader sees the end when both are gone.
func family(held *os.File) *exec.Cmd {
	cmd := exec.Command("/bin/sh", "-c", "sleep 300 & echo >&3; wait")
	cmd.ExtraFiles = []*os.File{held}
	return cmd
}

// expectAllGone starts a family through start, and waits for all of it to be gone after end.
func expectAllGone(t *testing.T, start func(held *os.File) (end func())) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	end := start(w)
	w.Close()
	if _, err := r.Read(make([]byte, 1)); err != nil {
		t.Fatalf("the family did not start: %v", err)
	}
	end()
	_ = r.SetReadDeadline(time.Now().Add(30 * time.Second))
	if _, err := io.ReadAll(r); err != nil {
		t.Errorf("a descendant lives on: %v", err)
	}
}

func mustStart(t *testing.T, cmd *exec.Cmd) *process {
	p, err := startProcess(cmd)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestStopEndsDescendants(t *testing.T) {
	expectAllGone(t, func(held *os.File) func() { return mustStart(t, family(held)).stop })
}

func TestACrashLeavesNoOrphan(t *testing.T) {
	expectAllGone(t, func(held *os.File) func() {
		cmd := family(held)
		mustStart(t, cmd)
		return func() { _ = cmd.Process.Kill() }
	})
}

func TestKillingTheOwnerEndsDescendants(t *testing.T) {
	if os.Getenv(ownerVariable) != "" {
		<-mustStart(t, family(os.NewFile(3, "held"))).exited
		return
	}
	expectAllGone(t, func(held *os.File) func() { return startOwner(t, held) })
}

// ownerVariable tells a test that it is the process to be killed.
const ownerVariable = "TEST_OWNER"

// startOwner runs the present test in another process, and returns the function that kills it outright.
func startOwner(t *testing.T, held *os.File) (kill func()) {
	owner := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	owner.Env = append(os.Environ(), ownerVariable+"=yes")
	owner.ExtraFiles = []*os.File{held}
	if err := owner.Start(); err != nil {
		t.Fatal(err)
	}
	kill = func() { _, _ = owner.Process.Kill(), owner.Wait() }
	t.Cleanup(kill)
	return kill
}

func TestAProgramThatFailsAtTheStartIsQuoted(t *testing.T) {
	program := script(t, t.TempDir(), "ollama", "echo no such library; exit 3")
	_, err := startServer(t.Context(), program, t.TempDir())
	if err == nil || !strings.Contains(err.Error(), "no such library (exit status 3)") {
		t.Errorf("got %v", err)
	}
}
