#pragma once
#include <glib.h>

/* Blocks. A Python environment names its own place, and the source of what is installed editable,
 * by absolute paths. If @path in @worktree is a copy of the one in @checkout, this makes it use the
 * worktree's instead. */
gboolean tdad_venv_relocate (const char *checkout, const char *worktree, const char *path,
                             GError **error);
