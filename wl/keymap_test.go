package wl

import (
	"fmt"
	"strings"
	"testing"

	"mochi/wl/wltest"
)

// swapped is in libxkbcommon's own layout. Caps Lock and Escape have changed
// places, and the second layout has Down on the J key.
const swapped = `xkb_keymap {
xkb_keycodes "(unnamed)" {
	minimum = 8;
	<ESC>                = 9;
	<RTRN>               = 36;
	<AC07>               = 44;
	<CAPS>               = 66;
	<KP2>                = 88;
	alias <MENU>         = <COMP>;
};

xkb_types "(unnamed)" {
	type "ONE_LEVEL" {
		level_name[1]= "Any";
	};
};

xkb_symbols "(unnamed)" {
	key <RTRN>               {	[          Return ] };
	key <ESC>                {	[       Caps_Lock ] };
	key <AC07>               {
		type[Group1]= "ALPHABETIC",
		symbols[Group1]= [               j,               J ],
		symbols[Group2]= [            Down,          Escape ]
	};
	key <CAPS>               {
		type= "ONE_LEVEL",
		symbols[Group1]= [          Escape ]
	};
	key <KP2>                {	[         KP_Down,            KP_2 ] };
	modifier_map Lock { <ESC> };
};

};
`

func TestMenuKeysFollowTheKeymap(t *testing.T) {
	const evdevJ, evdevCaps, evdevPad2 = 36, 58, 80
	numeric := strings.NewReplacer("Group", "", "Escape", "0xff1b", "KP_Down", "0xff99", "Down", "0xff54", "Return", "0x0000ff0d")
	for _, text := range []string{swapped, numeric.Replace(swapped)} {
		k := newDesk(t, wltest.Options{Keymap: text})
		k.openMenu()
		k.Type(evdevEscape, evdevJ, evdevDown)
		k.checkLog()
		k.Type(evdevCaps, evdevPad2)
		k.checkLog(fmt.Sprint("key ", KeyEscape), fmt.Sprint("key ", KeyDown))
		k.SwitchLayout(1)
		k.Type(evdevJ, evdevEnter)
		k.checkLog(fmt.Sprint("key ", KeyDown), fmt.Sprint("key ", KeyEnter))
	}
}

func TestUnreadableKeymapLeavesTheUsualKeys(t *testing.T) {
	for _, text := range []string{"nonsense", swapped + strings.Repeat(" ", maxKeymap)} {
		k := newDesk(t, wltest.Options{Keymap: text})
		k.openMenu()
		k.Type(evdevEscape)
		k.checkLog(fmt.Sprint("key ", KeyEscape))
	}
	for end := range swapped {
		if key, known := parseKeymap([]byte(swapped[:end])).find(evdevEscape, 0); known {
			t.Fatalf("cut at %d, Caps Lock is key %d", end, key)
		}
	}
}
