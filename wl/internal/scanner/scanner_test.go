package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const sample = `<protocol name="toy">
  <copyright>Copyright 2026 The toy's authors</copyright>
  <interface name="zwp_toy_box_v1" version="2">
    <description summary="prose">prose</description>
    <request name="get_ball"><arg name="id" type="new_id" interface="zwp_ball_v1"/></request>
    <request name="set_lid" since="2"><arg name="type" type="uint"/></request>
    <event name="tipped_over"><arg name="by_x" type="fixed"/><arg name="why" type="string"/></event>
    <enum name="lid"><entry name="half_open" value="0x2" summary="prose"/></enum>
  </interface>
  <interface name="zwp_ball_v1" version="1"/>
</protocol>`

func TestGenerateEmitsOnlyWhatIsNamed(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "toy.xml"), []byte(sample), 0o644); err != nil {
		t.Fatal(err)
	}
	folders := []string{filepath.Join(folder, "absent"), folder}
	if err := generate(folders, []string{"zwp_toy_box_v1"}, folder); err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(filepath.Join(folder, "toy.gen.go"))
	if err != nil {
		t.Fatal(err)
	}
	for part, want := range map[string]bool{
		"// Copyright 2026":                           true,
		"func (o ToyBox) SetLid(typeName uint32)":     true,
		"Begin(o.ID, 1)":                              true, // the request that is left out keeps its number
		"TippedOver func(byX wire.Fixed, why string)": true,
		"ToyBoxLidHalfOpen = 0x2":                     true,
		"Ball":                                        false,
		"prose":                                       false,
	} {
		if strings.Contains(string(source), part) != want {
			t.Errorf("%q is present: %t", part, !want)
		}
	}
	if err := generate(folders, []string{"wl_kite"}, folder); err == nil || !strings.Contains(err.Error(), "wl_kite") {
		t.Errorf("an unknown interface gave %v", err)
	}
}
