package assets

import "testing"

func TestPropsOpenButAreNoCompanion(t *testing.T) {
	props, err := Props()
	if err != nil {
		t.Fatal(err)
	}
	for _, mark := range []string{"waiting", "done", "failed", "busy"} {
		if props.Species.Clips[mark] == nil {
			t.Fatalf("the mark %s is missing", mark)
		}
		if rows := props.Picture(mark, 0).Bounds().Dy(); rows != 16 {
			t.Errorf("the mark %s is %d pixels high, want 16", mark, rows)
		}
	}
	for _, entry := range NewLibrary().List() {
		if entry.BuiltIn && entry.ID == propsID {
			t.Error("the props are listed as a companion")
		}
	}
}
