package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/godbus/dbus/v5"
)

// introspect describes an object. Every name in it is the program's own, so
// none needs escaping.
func (s *Session) introspect(path dbus.ObjectPath) string {
	var xml strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&xml, format+"\n", args...) }
	list := func(args Args, direction string) {
		args.each(func(kind, name string) { line(`   <arg name=%q type=%q%s/>`, name, kind, direction) })
	}
	line("<node>")
	for _, offered := range s.interfacesAt(path) {
		line(` <interface name=%q>`, offered.Name)
		for _, method := range offered.Methods {
			line(`  <method name=%q>`, method.Name)
			list(method.In, ` direction="in"`)
			list(method.Out, ` direction="out"`)
			line(`  </method>`)
		}
		for _, signal := range offered.Signals {
			line(`  <signal name=%q>`, signal.Name)
			list(signal.Args, "")
			line(`  </signal>`)
		}
		for _, property := range offered.Properties {
			line(`  <property name=%q type=%q access="read">`, property.Name, property.Type)
			line(`   <annotation name="org.freedesktop.DBus.Property.EmitsChangedSignal" value="false"/>`)
			line(`  </property>`)
		}
		line(` </interface>`)
	}
	for _, child := range s.children(path) {
		line(` <node name=%q/>`, child)
	}
	line("</node>")
	return xml.String()
}

func (s *Session) children(path dbus.ObjectPath) []string {
	var children []string
	for other := range s.objects {
		if below, ok := strings.CutPrefix(string(other), strings.TrimSuffix(string(path), "/")+"/"); ok {
			child, _, _ := strings.Cut(below, "/")
			children = append(children, child)
		}
	}
	slices.Sort(children)
	return slices.Compact(children)
}
