#pragma once
#include <glib.h>

/* The roots of the projects that were opened last, newest first. They may be gone by now. */
GStrv tdad_recents_dup (void);

void tdad_recents_add (const char *root);
void tdad_recents_remove (const char *root);

/* For showing: `~/src/shop`. */
char *tdad_recents_dup_short_path (const char *path);
