package assets

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"mochi/assets/internal/fixture"
)

func named(name string) fixture.Files { return packWith("name = '" + name + "'\n" + minimal) }

func names(l *Library) (list []string) {
	for _, entry := range l.List() {
		if entry.Err != nil {
			entry.Name = "broken"
		}
		list = append(list, entry.ID+":"+entry.Name)
	}
	return list
}

func wantNames(t *testing.T, l *Library, want ...string) {
	t.Helper()
	if got := names(l); !slices.Equal(got, want) {
		t.Errorf("the library has %q, want %q", got, want)
	}
}

func TestLibraryPrefersTheUsersPacksAndListsBrokenOnes(t *testing.T) {
	user, system := fixture.Home(t)
	library := NewLibrary()
	wantNames(t, library, "mochi:Mochi", "ember:Ember")

	named("Mine").Write(t, filepath.Join(user, "block"))
	named("Theirs").Write(t, filepath.Join(system, "block"))
	named("Shared").Write(t, filepath.Join(system, "shared"))
	named("Hidden").Write(t, filepath.Join(user, ".hidden"))
	packWith("format = 9").Write(t, filepath.Join(user, "future"))
	fixture.Files{"mochi/notes.txt": nil, "empty/notes.txt": nil, "stray.zip": nil}.Write(t, user)
	wantNames(t, library, "mochi:Mochi", "block:Mine", "ember:Ember", "empty:broken", "future:broken", "shared:Shared")

	for _, id := range []string{"nobody", "../packs/block", ""} {
		_, err := library.Open(id)
		wantError(t, err, "no pack", "mochi, block, ember")
	}
	if library.Card("future").Portrait != nil || library.Card("nobody").Portrait != nil {
		t.Error("a broken pack has a portrait")
	}
}

func TestIDsIgnoreLetterCase(t *testing.T) {
	user, _ := fixture.Home(t)
	library := NewLibrary()
	named("Cat").Write(t, filepath.Join(user, "MyCat"))
	wantNames(t, library, "mochi:Mochi", "ember:Ember", "mycat:Cat")
	if pack, err := library.Open("MYCAT"); err != nil || pack.Species.ID != "mycat" {
		t.Fatalf("%+v, %v", pack, err)
	}
	if err := remove("mycat"); err != nil {
		t.Fatal(err)
	}
	wantNames(t, library, "mochi:Mochi", "ember:Ember")
}

func TestPortraitFollowsThePack(t *testing.T) {
	user, _ := fixture.Home(t)
	library, dir := NewLibrary(), named("Old").Write(t, filepath.Join(user, "block"))
	portrait := library.Card("block").Portrait
	if portrait == nil || library.Card("block").Portrait != portrait {
		t.Fatal("the portrait is not kept")
	}
	named("Renamed").Write(t, dir)
	if library.Card("block").Portrait == portrait {
		t.Error("the portrait outlived a change")
	}
	wantNames(t, library, "mochi:Mochi", "block:Renamed", "ember:Ember")
}

func TestInstallReplacesOnlyWhenTold(t *testing.T) {
	user, _ := fixture.Home(t)
	library := NewLibrary()
	old := named("Old")
	old["extra.txt"] = nil
	if err := install(t.Context(), false, Bundle{"block", old}); err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{"block", "ember"} {
		err := install(t.Context(), false, Bundle{"other", named("Other")}, Bundle{id, named("New")})
		if !errors.Is(err, ErrExists) {
			t.Errorf("installing over %s: %v", id, err)
		}
	}
	wantError(t, install(t.Context(), true, Bundle{"block", packWith("")}), "format is missing")
	wantNames(t, library, "mochi:Mochi", "block:Old", "ember:Ember")

	named("Left by a killed import").Write(t, filepath.Join(user, staging, "half"))
	if err := install(t.Context(), true, Bundle{"block", named("New")}); err != nil {
		t.Fatal(err)
	}
	wantNames(t, library, "mochi:Mochi", "block:New", "ember:Ember")
	for _, gone := range []string{staging, "block/extra.txt"} {
		if _, err := os.Lstat(filepath.Join(user, gone)); err == nil {
			t.Errorf("%s is still there", gone)
		}
	}
}

func TestFailedInstallLeavesNothing(t *testing.T) {
	fixture.Home(t)
	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	escaping := named("Escaping")
	escaping["../../out"] = nil
	good := Bundle{"good", named("Good")}
	for want, err := range map[string]error{
		"canceled":          install(interrupted, false, good),
		"format is missing": install(t.Context(), false, good, Bundle{"bad", packWith("")}),
		"leads out":         install(t.Context(), false, Bundle{"bad", escaping}),
		"not a valid":       install(t.Context(), false, Bundle{"../bad", named("Bad")}),
	} {
		wantError(t, err, want)
	}
	if left, _ := os.ReadDir(os.Getenv("XDG_DATA_HOME")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestRemoveTouchesOnlyTheUsersFolder(t *testing.T) {
	user, system := fixture.Home(t)
	library := NewLibrary()
	named("Shared").Write(t, filepath.Join(system, "shared"))
	named("Mine").Write(t, filepath.Join(user, "block"))
	workshop := named("Linked").Write(t, t.TempDir())
	if err := os.Symlink(workshop, filepath.Join(user, "linked")); err != nil {
		t.Fatal(err)
	}
	wantError(t, remove("mochi"), "built in")
	wantError(t, remove("shared"), "for all users")
	wantError(t, remove(".."), "no pack")
	if err := errors.Join(remove("block"), remove("linked")); err != nil {
		t.Fatal(err)
	}
	wantNames(t, library, "mochi:Mochi", "ember:Ember", "shared:Shared")
	mustOpen(t, workshop)
}

func install(ctx context.Context, replace bool, bundles ...Bundle) error {
	_, err := NewLibrary().Install(ctx, Bundles(bundles...), replace)
	return err
}

func remove(id string) error {
	_, err := NewLibrary().Remove(id)
	return err
}
