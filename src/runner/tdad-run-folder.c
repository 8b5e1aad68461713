#include "runner/tdad-run-folder.h"

#include "base/tdad-file.h"
#include "base/tdad-lock.h"
#include "project/tdad-project.h"
#include <glib/gstdio.h>

#define RUNS_FOLDER TDAD_STATE_FOLDER "/runs"
#define LOCK_ENDING ".lock"

struct TdadRunFolder {
  char *root;
  char *path;
  TdadLock *lock; /* beside the folder and taken first, so that a live folder is never without it */
};

static void
remove_with_lock (const char *root, const char *path)
{
  g_autofree char *lock = g_strconcat (path, LOCK_ENDING, NULL);

  tdad_file_remove_tree (root, path);
  tdad_file_remove_tree (root, lock);
}

static void
remove_dead_folders (const char *root, const char *parent)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, parent);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename (parent, names->pdata[i], NULL);
    g_autofree char *lock = g_strconcat (path, LOCK_ENDING, NULL);

    if (!g_str_has_suffix (path, LOCK_ENDING) && !tdad_lock_is_held (root, lock))
      remove_with_lock (root, path);
  }
}

TdadRunFolder *
tdad_run_folder_new (const char *root, GError **error)
{
  return tdad_run_folder_new_in (root, RUNS_FOLDER, error);
}

TdadRunFolder *
tdad_run_folder_new_in (const char *root, const char *parent, GError **error)
{
  g_autoptr (TdadRunFolder) self = g_new0 (TdadRunFolder, 1);
  g_autofree char *name = g_uuid_string_random ();

  remove_dead_folders (root, parent);
  self->root = g_strdup (root);
  self->path = g_build_filename (parent, name, NULL);

  g_autofree char *lock = g_strconcat (self->path, LOCK_ENDING, NULL);
  g_autofree char *absolute = g_build_filename (root, self->path, NULL);
  self->lock = tdad_lock_take (root, lock, error);
  if (self->lock == NULL || !tdad_file_make_folder (root, self->path, error))
    return NULL;
  g_chmod (absolute, 0700);
  return g_steal_pointer (&self);
}

void
tdad_run_folder_free (TdadRunFolder *self)
{
  remove_with_lock (self->root, self->path);
  g_clear_pointer (&self->lock, tdad_lock_release);
  g_free (self->path);
  g_free (self->root);
  g_free (self);
}

const char *
tdad_run_folder_get_path (const TdadRunFolder *self)
{
  return self->path;
}
