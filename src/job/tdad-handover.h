#pragma once
#include "project/tdad-project.h"

#define TDAD_HANDOVER_FILE TDAD_FOLDER "/progress.txt"

/* Blocks. Writes what a fresh agent should know of the work so far, from the store in @home: there,
 * and in @project if that is a job's copy. It stays a few kilobytes however large the project is.
 */
gboolean tdad_handover_write (const char *home, const TdadProject *project, GError **error);
