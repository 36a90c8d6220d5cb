<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.mochi.Companion1</id>
  <name>Mochi</name>
  <summary>A pixel-art companion for your desktop</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Mochi is a small creature that lives on the edges of your windows. It climbs the gaps, curls up in your bar and
      ducks while you type. It works along with your builds and coding agents, and waves when one needs you.
      Click it, stroke it or carry it to another screen. Ember, a little flame, can join it.
    </p>
    <p>
      More creatures come as packs of pictures, which you can make yourself or import.
      Mochi needs a Wayland compositor with layer-shell, such as sway, Hyprland, labwc or KWin.
    </p>
  </description>
  <launchable type="desktop-id">mochi.desktop</launchable>
  <provides>
    <binary>mochi</binary>
    <dbus type="user">org.mochi.Companion1</dbus>
  </provides>
  <supports>
    <control>pointing</control>
    <control>touch</control>
  </supports>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.3.0" date="2026-12-31"/>
  </releases>
</component>
