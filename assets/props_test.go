package assets

import (
	"testing"

	"mochi/behavior/prop"
)

func TestPropsOpenButAreNoCompanion(t *testing.T) {
	props := Props()
	if props.Species.Canvas != prop.Species.Canvas || len(props.Species.Clips["ball"].Frames) != 8 || len(props.Species.Clips["ball_fade"].Frames) != 4 {
		t.Errorf("the props are not as behavior/prop takes them to be: %+v", props.Species)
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
