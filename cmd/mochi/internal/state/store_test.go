package state

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"mochi/behavior/terrain"
	"mochi/cmd/mochi/internal/config"
)

type storeRig struct {
	*testing.T
	path     string
	warnings []string
}

func newStoreRig(t *testing.T) *storeRig {
	return &storeRig{T: t, path: filepath.Join(t.TempDir(), "state.json")}
}

func (r *storeRig) open() (*Store, *State) {
	return Open(r.path, func(err error) { r.warnings = append(r.warnings, err.Error()) })
}

// run is one life of the program, in which Ember earns some Bond. It gives what Ember had before.
func (r *storeRig) run(points int) int {
	st, s := r.open()
	before := s.Pet("ember").BondPoints
	s.Pet("ember").BondPoints += points
	st.Save(s)
	st.Close()
	return before
}

func (r *storeRig) put(content string) { must(r, os.WriteFile(r.path, []byte(content), 0o600)) }

func (r *storeRig) holds(path, want string) {
	r.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		r.Errorf("%s holds %.80q (%v), want %.80q", path, got, err, want)
	}
}

func (r *storeRig) warnedOnce(about string) {
	r.Helper()
	if len(r.warnings) != 1 || !strings.Contains(r.warnings[0], about) || !strings.Contains(r.warnings[0], r.path) {
		r.Errorf("warnings %q, want one about %q", r.warnings, about)
	}
	r.warnings = nil
}

func TestNothingIsWrittenWhileNothingChanges(t *testing.T) {
	r := newStoreRig(t)
	r.run(0)
	if _, err := os.Stat(r.path); err == nil {
		t.Error("an empty state was written")
	}
	const untidy = `{"pets": {"ember": {"bond_points": 3}}, "format": 1}`
	r.put(untidy)
	r.run(0)
	r.holds(r.path, untidy)
}

func TestTheLastSnapshotIsSaved(t *testing.T) {
	r := newStoreRig(t)
	r.path = filepath.Join(filepath.Dir(r.path), "new/folder/state.json")
	st, s := r.open()
	for range 200 {
		s.Pet("ember").BondPoints++
		st.Save(s)
	}
	s.Pet("ember").BondPoints = 0
	st.Close()
	if got := r.run(0); got != 200 || r.warnings != nil {
		t.Errorf("%d points, %q", got, r.warnings)
	}
}

func TestTwoDisplaysKeepEachOthersChanges(t *testing.T) {
	r := newStoreRig(t)
	r.put(`{"format": 1, "pets": {"mochi": {"bond_points": 10, "size": 64, "stay_put": true}}}`)
	oneStore, one := r.open()
	otherStore, other := r.open()
	one.Reconcile(config.Default())
	other.Reconcile(config.Default())

	one.Out = []string{"mochi", "ember"}
	*one.Pet("mochi") = Pet{BondPoints: 15, Size: 200, StayPut: new(true), Place: &Place{Output: "A", Width: 8, Height: 6, Hold: terrain.HoldFloor}}
	one.Pet("ember").BondPoints = 7
	oneStore.Save(one)
	oneStore.Close()

	other.Out = []string{"cat"}
	*other.Pet("mochi") = Pet{BondPoints: 12, Size: 64, Gravity: new(true)}
	otherStore.Save(other)
	otherStore.writer.Wait()
	other.Pet("mochi").BondPoints++
	otherStore.Save(other)
	otherStore.Close()

	_, got := r.open()
	want := map[string]*Pet{
		"mochi": {BondPoints: 18, Size: 200, Gravity: new(true), Place: one.Pet("mochi").Place},
		"ember": {BondPoints: 7},
	}
	if diff := cmp.Diff(want, got.Pets) + cmp.Diff([]string{"ember", "cat"}, got.Out); diff != "" || r.warnings != nil {
		t.Error(diff, r.warnings)
	}
}

func TestAFileThatGoesBadInARunCostsNothing(t *testing.T) {
	r := newStoreRig(t)
	r.run(8)
	st, s := r.open()
	r.put("{")
	s.Pet("mochi").Size = 200
	st.Save(s)
	st.Close()
	r.warnedOnce("moved to")
	if got := r.run(0); got != 8 {
		t.Errorf("%d points", got)
	}
}

func TestMoreOutThanTheLimitIsReported(t *testing.T) {
	r := newStoreRig(t)
	crowd := config.Config{Pet: map[string]config.Pet{"a": {Count: 70}}}
	r.put(string(document{Out: crowd.Counted("a")}.encode()))
	if _, s := r.open(); len(s.Out) != 64 {
		t.Errorf("%d are out", len(s.Out))
	}
	r.warnedOnce("the limit is 64")
}

func TestADamagedFileIsMovedAside(t *testing.T) {
	r := newStoreRig(t)
	damaged := []string{"", `{"format": 1, "pets": {"em`, "\x00\x00", "[]", "null", `{"format": 0}`}
	kept := []string{".corrupt", ".corrupt-2", ".corrupt-3", ".corrupt-4", ".corrupt-5", ".corrupt-6"}
	for i, content := range damaged {
		r.put(content)
		r.run(8)
		if got := r.run(0); got != 8 {
			t.Errorf("after %q, %d points were saved", content, got)
		}
		r.warnedOnce("moved to " + r.path + kept[i])
	}
	for i, content := range damaged {
		r.holds(r.path+kept[i], content)
	}
}

func TestOneWrongValueCostsOnlyItself(t *testing.T) {
	r := newStoreRig(t)
	r.put(`{"format": 1, "pets": {"ember": {"size": "big", "bond_points": 40}}}`)
	r.run(0)
	if got := r.run(0); got != 40 {
		t.Errorf("%d points were salvaged", got)
	}
	r.warnedOnce("size")
}

func TestWhatCannotBeReadIsLeftUntouched(t *testing.T) {
	for content, about := range map[string]string{
		`{"format": 4, "pets": [1]}`:       "format 4",
		strings.Repeat(" ", maxFileSize+1): "1 MiB",
	} {
		r := newStoreRig(t)
		r.put(content)
		r.run(8)
		r.holds(r.path, content)
		r.warnedOnce(about)
	}
	r := newStoreRig(t)
	must(t, syscall.Mkfifo(r.path, 0o600))
	r.run(8)
	r.warnedOnce("not a regular file")
}

func TestAFileThatIsUnreadableForAWhileCostsNothing(t *testing.T) {
	r := newStoreRig(t)
	must(t, os.Mkdir(r.path, 0o700))
	st, s := r.open()
	s.Pet("ember").BondPoints = 8
	st.Save(s)
	st.writer.Wait()
	must(t, os.Remove(r.path))
	r.put(`{"format": 2, "pets": {"ember": {"bond_points": 100}}}`)
	st.Close()
	r.warnedOnce("fix or remove it")
	if got := r.run(0); got != 108 {
		t.Errorf("%d points", got)
	}
}

func TestALinkStaysALink(t *testing.T) {
	r := newStoreRig(t)
	must(t, os.Symlink("synced.json", r.path))
	r.run(8)
	r.run(8)
	if target, _ := os.Readlink(r.path); target != "synced.json" || r.run(0) != 16 {
		t.Errorf("the link leads to %q", target)
	}
}

func TestAFullDiskWarnsOnceAndLosesNothing(t *testing.T) {
	const childVariable = "MOCHI_TEST_FULL_DISK"
	if os.Getenv(childVariable) == "" { // the limit below would hit go test's own log too
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), childVariable+"=1")
		if out, err := child.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, out)
		}
		return
	}
	r := newStoreRig(t)
	r.run(8)
	old, err := os.ReadFile(r.path)
	must(t, err)
	st, s := r.open()

	// A limit on file sizes cuts a write short as a full disk does, for root too.
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	signal.Ignore(syscall.SIGXFSZ)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 10, Max: usual.Max}))
	for range 3 {
		s.Pet("ember").BondPoints++
		st.Save(s)
		st.writer.Wait()
	}
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

	r.holds(r.path, string(old))
	if files, _ := os.ReadDir(filepath.Dir(r.path)); len(files) != 1 {
		t.Errorf("left behind: %v", files)
	}
	st.Close()
	r.warnedOnce("cannot save")
	if got := r.run(0); got != 11 {
		t.Errorf("%d points once there was room again", got)
	}
}

func TestKillsLeaveAWholeFile(t *testing.T) {
	const pathVariable = "MOCHI_TEST_STATE"
	if path := os.Getenv(pathVariable); path != "" {
		st, s := Open(path, func(err error) { panic(err) })
		for {
			s.Pet("ember").BondPoints++
			st.Save(s)
			st.writer.Wait()
			fmt.Println("saved") // also ends an orphan, by SIGPIPE
		}
	}
	r := newStoreRig(t)
	points := 0
	for round := range 12 {
		// Two at once, as on two displays.
		var writers []*exec.Cmd
		for range 2 {
			writer := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
			writer.Env = append(os.Environ(), pathVariable+"="+r.path)
			out, err := writer.StdoutPipe()
			must(t, err)
			must(t, writer.Start())
			writers = append(writers, writer)
			if line, _ := bufio.NewReader(out).ReadString('\n'); line != "saved\n" {
				t.Errorf("the writer said %q", line)
			}
		}
		time.Sleep(time.Duration(round) * 170 * time.Microsecond) // varies the moment, and waits for nothing
		for _, writer := range writers {
			must(t, writer.Process.Kill())
			if err := writer.Wait(); !strings.Contains(fmt.Sprint(err), "killed") {
				t.Errorf("the writer ended by itself: %v", err)
			}
		}
		now := r.run(0)
		if files, _ := os.ReadDir(filepath.Dir(r.path)); now <= points || r.warnings != nil || len(files) > 2 {
			t.Fatalf("%d points after %d; warnings %q; files %v", now, points, r.warnings, files)
		}
		points = now
	}
}

func TestOnlyTheVeryFirstStartIsNotIntroduced(t *testing.T) {
	r := newStoreRig(t)
	for _, want := range []bool{false, true} {
		st, s := r.open()
		if s.Introduced != want {
			t.Errorf("introduced is %v, want %v", s.Introduced, want)
		}
		s.Introduced = true
		st.Save(s)
		st.Close()
	}
	for _, content := range []string{`{"format": 1}`, `{"format": 2}`, `{"format": 99}`, "damaged"} {
		r.put(content)
		st, s := r.open()
		if st.Close(); !s.Introduced {
			t.Errorf("someone whose state is %s counts as new", content)
		}
	}
}
