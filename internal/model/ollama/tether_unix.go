//go:build unix

package ollama

import (
	"os/exec"
	"syscall"
)

// startTethered starts cmd in a process group whose leader is a shell that waits on a pipe from
// rigor, and then kills the group. The kernel closes the pipe however rigor ends.
func startTethered(cmd *exec.Cmd) (killAll func(), err error) {
	guard := exec.Command("/bin/sh", "-c", `trap "" HUP INT TERM; read -r line; kill -s KILL 0`)
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	pipe, err := guard.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := guard.Start(); err != nil {
		return nil, err
	}
	killAll = func() {
		// The group's id is safe to use even if the guard has died, since it has not been waited for.
		_ = syscall.Kill(-guard.Process.Pid, syscall.SIGKILL)
		pipe.Close()
		_ = guard.Wait()
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: guard.Process.Pid}
	if err := cmd.Start(); err != nil {
		killAll()
		return nil, err
	}
	return killAll, nil
}
