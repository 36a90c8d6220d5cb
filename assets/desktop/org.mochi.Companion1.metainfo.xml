<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.mochi.Companion1</id>
  <name>Mochi</name>
  <summary>A pixel-art companion for your desktop</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Mochi is a small creature that lives above your windows. Click it, stroke it or carry it to another screen.
      Left alone it looks around, wanders and naps. Ember, a little flame, can join it and perch on your windows.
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
</component>
