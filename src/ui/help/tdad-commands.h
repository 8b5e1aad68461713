#pragma once
#include <glib.h>

/* The table of the window's commands. The list of keys and the command palette are both made
 * from it.
 *
 * This table binds no key. Each key is bound beside its action, and tests/gui/test_shell.py
 * checks that bound keys are listed here. */

typedef struct {
  const char *title;  /* not translated yet */
  const char *keys;   /* as GtkShortcutsShortcut takes them; NULL for the palette only */
  const char *action; /* a detailed name; NULL for the list of keys only */
} TdadCommand;

typedef struct {
  const char *title;
  const TdadCommand *commands; /* up to one without a title */
} TdadCommandGroup;

/* Up to one without a title. */
extern const TdadCommandGroup tdad_command_groups[];
