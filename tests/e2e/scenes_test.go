package e2e

import (
	"strings"
	"testing"

	"mochi/tests/internal/rig"
)

func TestAnUpgradeBeginsTheDiaryAndASceneComesByName(t *testing.T) {
	d := desktop(t, rig.Options{})
	d.WriteFile(rig.StateFile, `{"format": 2, "pets": {"mochi": {"bond_points": 24}}}`)
	m := d.StartMochi()
	pet := m.Pet("mochi")
	d.WaitFor("the diary", func() bool { return rig.ContainsAll(d.ReadFile(rig.StateFile), `"met"`, `"bond_points": 24`) })
	m.Run("play", "tea")
	pet.Until("at tea", func(s rig.Status) bool { return s.Routine == "tea" })
	pet.Seen("scene_tea")
	pet.Responds()
	if state := d.ReadFile(rig.StateFile); strings.Contains(state, "tea") {
		t.Errorf("a request has spent the scene: %s", state)
	}
}
