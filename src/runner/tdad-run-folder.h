#pragma once
#include <glib.h>

/* A private folder under .tdad/state/runs/ for one run's own files, which may hold secrets. Its
 * name is new, so a report in it can only be this run's. */
typedef struct TdadRunFolder TdadRunFolder;

/* Also removes the folders of runs that were killed. */
TdadRunFolder *tdad_run_folder_new (const char *root, GError **error);

/* The same, in the folder @parent below any @root. */
TdadRunFolder *tdad_run_folder_new_in (const char *root, const char *parent, GError **error);

/* Removes it. */
void tdad_run_folder_free (TdadRunFolder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadRunFolder, tdad_run_folder_free)

/* Relative to the root. */
const char *tdad_run_folder_get_path (const TdadRunFolder *self);
