#pragma once
#include <glib.h>

/* Manages ~/.cache/tdad/copies/, where large parts of removed worktrees are kept for the next
 * Auto-Pilot run. Each part has a folder there, which is called its place. All calls block. */

/* The place for what is at the absolute path @file, which need not exist. */
char *tdad_copy_cache_dup_place (const char *file);

/* Makes @place an empty folder, and removes the places that have long been unused. Returns FALSE if
 * nothing should be kept, as when the disk is getting full. */
gboolean tdad_copy_cache_make_place (const char *place);

void tdad_copy_cache_remove_place (const char *place);
