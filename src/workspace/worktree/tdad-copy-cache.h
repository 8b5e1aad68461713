#pragma once
#include <glib.h>

/* The folder in the user's cache where large parts of removed worktrees wait for the next run. Each
 * part has a place of its own there, a folder. All calls block. */

/* The place for what is at the absolute path @file, which need not exist. */
char *tdad_copy_cache_dup_place (const char *file);

/* Makes @place an empty folder, and removes the places that have long been unused. Returns FALSE if
 * nothing should be kept, as when the disk is getting full. */
gboolean tdad_copy_cache_make_place (const char *place);

void tdad_copy_cache_remove_place (const char *place);
