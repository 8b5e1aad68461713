#pragma once
#include "project/tdad-project.h"
#include <gio/gio.h>

/* Notices changes to a project's files. Main thread only. Signals:
 *
 *   changed (file)    often several times for one edit; @file is absolute, or NULL if unknown
 */
#define TDAD_TYPE_WATCHER (tdad_watcher_get_type ())
G_DECLARE_FINAL_TYPE (TdadWatcher, tdad_watcher, TDAD, WATCHER, GObject)

TdadWatcher *tdad_watcher_new (void);

/* Blocks; any thread. The set of existing folders, as absolute paths, that hold the project's
 * workflow files, specs, tests, configuration and results, or in which those would appear; and
 * @source_folders, which are relative to the root. */
GHashTable *tdad_watcher_list_folders (const TdadProject *project, GPtrArray *source_folders);

/* Watches these folders and no others. A folder that is new to it counts as a change, because
 * something may have happened there since it was read. */
void tdad_watcher_set_folders (TdadWatcher *self, GHashTable *folders);
