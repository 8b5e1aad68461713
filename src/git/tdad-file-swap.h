#pragma once
#include <gio/gio.h>

/* Moves whole files into and out of a checkout, so that none is ever half written, and none is
 * overwritten. Private to git/. @path is relative to @top, and is never followed through a link.
 * @aside is absolute. */

/* A string that changes with the file's content, type or executable bit. "" if there is no file,
 * as when a folder is in its place. */
char *tdad_swap_dup_digest (const char *top, const char *path);

/* Moves the file to @aside. */
gboolean tdad_swap_out (const char *top, const char *path, const char *aside, GError **error);

/* Moves @aside to @path, and makes the folders above it. Fails with G_IO_ERROR_EXISTS if something
 * other than an empty folder is in the way. */
gboolean tdad_swap_in (const char *top, const char *path, const char *aside, GError **error);

/* Removes the folders above @path that are empty. */
void tdad_swap_prune (const char *top, const char *path);
