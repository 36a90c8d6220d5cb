package agent

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"mochi/portal/process"
)

// Each script starts the agent, which prints its own id and starts a hook through a shell. The hook prints its id.
func TestTheAgentIsFoundAndNotTheShellThatRunsItsHook(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"node", "gemini", "my-wrapper"} {
		shell, err := exec.LookPath("sh")
		if err == nil {
			err = os.Symlink(shell, filepath.Join(dir, name))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	const hook = `sh -c 'sh -c "echo \$\$; read end"; true'; true`
	for name, body := range map[string]string{"plain": hook, "wrap": hook, "gemini.js": "./my-wrapper wrap; true"} {
		if name != "wrap" {
			body = "echo $$; " + body
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(body), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	gemini, _ := Find("gemini")
	for _, start := range []string{"./gemini plain", "./node gemini.js", "./node plain"} {
		cmd := exec.Command("sh", "-c", start+"; true")
		cmd.Dir = dir
		input, _ := cmd.StdinPipe()
		output, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		var want, hookID int
		_, err := fmt.Fscan(bufio.NewReader(output), &want, &hookID)
		// The limit keeps out whatever runs this test.
		lineage := process.Lineage(hookID, 5)
		if got := gemini.Process(lineage); err != nil || got != want {
			t.Errorf("%s: it takes %d in %v (%v), want %d", start, got, lineage, err, want)
		}
		input.Close()
		_ = cmd.Wait()
	}
}
