// Package render turns art and menus into pixels. It does no I/O and has no
// global state.
//
// A Picture is one cell of art. Blit draws it into a wl_shm buffer and Mask
// gives the area that takes input; neither allocates. A Menu is a model, and a
// MenuView lays one out, paints it and tracks its highlight.
package render
