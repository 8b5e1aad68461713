#pragma once
#include "project/tdad-project.h"

#define TDAD_HANDOVER_FILE TDAD_FOLDER "/progress.txt"

/* Blocks. Writes the handover file, which tells a fresh agent about the work so far. The content
 * comes from the store in @home. The file is written both to @home and to @project, which may be a
 * job's worktree. It stays a few kilobytes however large the project is. */
gboolean tdad_handover_write (const char *home, const TdadProject *project, GError **error);
