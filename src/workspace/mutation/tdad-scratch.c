#include "workspace/mutation/tdad-scratch.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-lock.h"
#include "base/tdad-stamp.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "process/tdad-command.h"
#include "project/tdad-own-files.h"
#include "proof/mutation/tdad-scratch-place.h"
#include "workspace/worktree/tdad-local-files.h"
#include "workspace/worktree/tdad-moved-packages.h"
#include "workspace/worktree/tdad-package-cache.h"
#include "workspace/worktree/tdad-worktree-needs.h"
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/stat.h>

/* Beside the copies. Each is locked for as long as it is in use. */
#define LOCKS ".locks"

struct TdadScratch {
  char *place;
  char *name;
  TdadLock *lock;
  char *top;
  char *prefix; /* from there to the project; "" or ending with a slash */
  char *root;
  char *original;      /* the top that it is a copy of */
  GPtrArray *packages; /* TdadPackageCopy */
  GHashTable *stamps;  /* path → TdadStamp, for what tidying looks at */
};

static TdadLock *
try_lock (const char *place, const char *name, GError **error)
{
  g_autofree char *path = g_build_filename (LOCKS, name, NULL);

  return tdad_lock_try (place, path, error);
}

static void
remove_unlocked (const char *place)
{
  g_autoptr (GPtrArray) names = tdad_file_list (place, ".");

  for (guint i = 0; i < names->len; i++) {
    g_autoptr (TdadLock) lock
        = g_str_equal (names->pdata[i], LOCKS) ? NULL : try_lock (place, names->pdata[i], NULL);

    if (lock != NULL)
      tdad_file_remove_tree (place, names->pdata[i]);
  }
}

void
tdad_scratch_remove_leftovers (void)
{
  g_autofree char *place = tdad_scratch_place_dup ();

  remove_unlocked (place);
}

/* The same original gets the same path, for which its packages may be in the cache. */
static gboolean
take_place (TdadScratch *self, GError **error)
{
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, self->original, -1);

  self->place = tdad_scratch_place_dup ();
  if (g_mkdir_with_parents (self->place, 0700) != 0)
    return tdad_fail_cannot_run (error, "%s: %s", self->place, g_strerror (errno));
  remove_unlocked (self->place);
  for (guint number = 1; self->lock == NULL; number++) {
    g_autoptr (GError) cause = NULL;

    g_free (self->name);
    self->name = g_strdup_printf ("%.12s-%u", hash, number);
    self->lock = try_lock (self->place, self->name, &cause);
    if (cause != NULL && !g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_BUSY)) {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }
  }
  self->top = g_build_filename (self->place, self->name, NULL);
  self->root = g_canonicalize_filename (self->prefix, self->top);
  tdad_file_remove_tree (self->place, self->name);
  return tdad_file_make_folder (self->place, self->name, error);
}

static gboolean
copy_packages (TdadScratch *self, const char *path, GError **error)
{
  g_autofree char *source = g_build_filename (self->original, path, NULL);
  g_autoptr (TdadPackageCopy) packages = tdad_package_copy_new (self->original, self->top, path);

  if (packages == NULL || !tdad_package_copy_take_cached (packages)) {
    g_autoptr (TdadCommand) cp
        = tdad_command_run (self->top,
                            (const char *[]){ "cp", "-RHT", "--preserve=mode,timestamps",
                                              "--reflink=auto", "--", source, path, NULL },
                            NULL, error);

    if (cp != NULL && cp->exit_code != 0)
      return tdad_fail_cannot_run (error, _("cannot copy %s: %s"), path, cp->complaint);
    if (cp == NULL || !tdad_moved_packages_mend (self->original, self->top, path, error))
      return FALSE;
    if (packages != NULL)
      tdad_package_copy_note_made (packages);
  }
  if (packages != NULL)
    g_ptr_array_add (self->packages, g_steal_pointer (&packages));
  return TRUE;
}

/* A link stays a link, unless @follows. */
static gboolean
copy_file (TdadScratch *self, const char *path, gboolean follows, GError **error)
{
  g_autoptr (GFile) from = g_file_new_build_filename (self->original, path, NULL);
  g_autoptr (GFile) to = g_file_new_build_filename (self->top, path, NULL);

  return g_file_copy (from, to, follows ? G_FILE_COPY_NONE : G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL,
                      NULL, NULL, error)
         && (!g_file_test (g_file_peek_path (to), G_FILE_TEST_IS_SYMLINK)
             || tdad_moved_packages_mend (self->original, self->top, path, error));
}

static gboolean
is_left_out (const TdadScratch *self, const char *path)
{
  const char *name = strrchr (path, '/') != NULL ? strrchr (path, '/') + 1 : path;

  return g_str_equal (name, ".git") || g_str_equal (name, "__pycache__")
         || (g_str_has_prefix (path, self->prefix)
             && tdad_own_files_is_local (path + strlen (self->prefix)));
}

/* Whatever @path is. Through a link of the user's own, such as to a shared .env, a test would write
 * to the original, so with @is_local a link to a file becomes a copy. */
static gboolean
copy (TdadScratch *self, const char *path, gboolean is_local, GError **error)
{
  g_autofree char *source = g_build_filename (self->original, path, NULL);
  g_autofree char *folder = tdad_path_dup_folder (path);
  guint32 mode = tdad_stamp_take (source).mode;

  if (!(S_ISREG (mode) || S_ISDIR (mode) || S_ISLNK (mode)) || is_left_out (self, path)
      || (!S_ISDIR (mode) && tdad_file_exists (self->top, path)))
    return TRUE;
  if (!tdad_file_make_folder (self->top, folder, error))
    return FALSE;
  if ((g_str_has_suffix (path, "node_modules") || g_str_has_suffix (path, "venv"))
      && g_file_test (source, G_FILE_TEST_IS_DIR))
    return tdad_file_exists (self->top, path) || copy_packages (self, path, error);
  if (!S_ISDIR (mode))
    return copy_file (self, path, is_local && g_file_test (source, G_FILE_TEST_IS_REGULAR), error);

  g_autoptr (GPtrArray) names = tdad_file_list (self->original, path);
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *child = g_build_filename (path, names->pdata[i], NULL);

    if (!copy (self, child, FALSE, error))
      return FALSE;
  }
  return tdad_file_make_folder (self->top, path, error);
}

/* Takes @paths, which is NULL after a failure. */
static gboolean
copy_all (TdadScratch *self, GPtrArray *paths, gboolean is_local, GCancellable *cancel,
          GError **error)
{
  g_autoptr (GPtrArray) taken = paths;

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    if (g_cancellable_set_error_if_cancelled (cancel, error)
        || !copy (self, paths->pdata[i], is_local, error))
      return FALSE;
  return paths != NULL;
}

/* A worktree's ignored files are what its set-up has made. Old build output would hide a mutant. */
static GPtrArray *
list_made (const TdadScratch *self, GError **error)
{
  GPtrArray *paths = tdad_local_files_list_ignored (self->original, error);

  for (guint i = paths != NULL ? paths->len : 0; i-- > 0;)
    if (tdad_local_files_is_build_output (paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);
  return paths;
}

static gboolean
fill_from_git (TdadScratch *self, const char *home, const TdadProject *project,
               GCancellable *cancel, GError **error)
{
  const char *top = self->original;
  g_autofree char *own = g_strconcat (self->prefix, TDAD_FOLDER, NULL);
  g_autoptr (TdadWorktreeNeeds) needs = tdad_worktree_needs_load (home);

  if (!copy_all (self, tdad_local_files_list_copied (top, self->prefix, project->config, error),
                 TRUE, cancel, error)
      || !copy_all (self, tdad_git_list_tracked (top, NULL, error), FALSE, cancel, error)
      || !copy_all (self, tdad_git_list_changed (top, error), FALSE, cancel, error))
    return FALSE;
  for (char **path = needs->files; *path != NULL; path++)
    if (!copy (self, *path, TRUE, error))
      return FALSE;
  return copy (self, own, FALSE, error)
         && (g_str_equal (home, project->root)
             || copy_all (self, list_made (self, error), TRUE, cancel, error));
}

/* Tidying leaves these alone. Without them each run would start cold. */
static gboolean
is_cache (const char *path)
{
  return tdad_local_files_is_disposable (path) || tdad_local_files_is_build_output (path);
}

static void
note_stamps (TdadScratch *self, const char *folder)
{
  g_autoptr (GPtrArray) names = tdad_file_list (self->top, folder);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
    g_autofree char *file = g_build_filename (self->top, path, NULL);
    TdadStamp stamp = tdad_stamp_take (file);

    if (is_cache (path))
      continue;
    if (S_ISDIR (stamp.mode))
      note_stamps (self, path);
    g_hash_table_insert (self->stamps, g_steal_pointer (&path), g_memdup2 (&stamp, sizeof stamp));
  }
}

TdadScratch *
tdad_scratch_new (const char *home, const TdadProject *project, GCancellable *cancel,
                  GError **error)
{
  g_autoptr (TdadScratch) self = g_new0 (TdadScratch, 1);
  gboolean has_git = tdad_git_is_repository (project->root);

  self->packages = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_package_copy_free);
  self->stamps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->original = has_git ? tdad_git_dup_top (project->root, error) : g_strdup (project->root);
  if (self->original == NULL)
    return NULL;
  self->prefix = g_str_equal (self->original, project->root)
                     ? g_strdup ("")
                     : g_strconcat (project->root + strlen (self->original) + 1, "/", NULL);
  if (!take_place (self, error)
      || !(has_git ? fill_from_git (self, home, project, cancel, error)
                   : copy_all (self, tdad_file_list (self->original, "."), TRUE, cancel, error)))
    return NULL;
  note_stamps (self, "");
  return g_steal_pointer (&self);
}

void
tdad_scratch_free (TdadScratch *self)
{
  for (guint i = 0; i < self->packages->len; i++)
    tdad_package_copy_put_away (self->packages->pdata[i]);
  if (self->lock != NULL)
    tdad_file_remove_tree (self->place, self->name);
  g_clear_pointer (&self->lock, tdad_lock_release);
  g_ptr_array_unref (self->packages);
  g_hash_table_unref (self->stamps);
  g_free (self->place);
  g_free (self->name);
  g_free (self->top);
  g_free (self->prefix);
  g_free (self->root);
  g_free (self->original);
  g_free (self);
}

const char *
tdad_scratch_get_top (const TdadScratch *self)
{
  return self->top;
}

const char *
tdad_scratch_get_root (const TdadScratch *self)
{
  return self->root;
}

gboolean
tdad_scratch_write (TdadScratch *self, const char *path, GBytes *content, GError **error)
{
  g_autofree char *joined = g_strconcat (self->prefix, path, NULL);
  g_autofree char *from_top = tdad_path_normalize (joined);

  return from_top != NULL ? tdad_file_write (self->top, from_top, content, error)
                          : tdad_fail_invalid (error, _("%s is outside the repository"), path);
}

static void
remove_unknown (TdadScratch *self, const char *folder)
{
  g_autoptr (GPtrArray) names = tdad_file_list (self->top, folder);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
    g_autofree char *file = g_build_filename (self->top, path, NULL);
    const TdadStamp *known = g_hash_table_lookup (self->stamps, path);
    TdadStamp stamp = tdad_stamp_take (file);

    if (known != NULL && S_ISDIR (known->mode) && S_ISDIR (stamp.mode))
      remove_unknown (self, path);
    else if (known != NULL ? !tdad_stamp_equal (known, &stamp) : !is_cache (path))
      tdad_file_remove_tree (self->top, path);
  }
}

void
tdad_scratch_tidy (TdadScratch *self)
{
  GHashTableIter iter;
  gpointer path, stamp;

  remove_unknown (self, "");
  g_hash_table_iter_init (&iter, self->stamps);
  while (g_hash_table_iter_next (&iter, &path, &stamp)) {
    g_autofree char *file = g_build_filename (self->top, path, NULL);
    guint32 mode = ((TdadStamp *)stamp)->mode;

    if (tdad_stamp_take (file).mode != 0)
      continue;
    if (S_ISDIR (mode))
      tdad_file_make_folder (self->top, path, NULL);
    else
      copy (self, path, S_ISREG (mode), NULL);
    /* With the original's time, Cargo and make would take the mutant's build for current. */
    utimensat (AT_FDCWD, file, NULL, AT_SYMLINK_NOFOLLOW);
    *(TdadStamp *)stamp = tdad_stamp_take (file);
  }
}
