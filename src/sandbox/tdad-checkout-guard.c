#include "sandbox/tdad-checkout-guard.h"

#include "base/tdad-file.h"
#include "base/tdad-folders.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "git/tdad-untracked.h"
#include "proof/tdad-blob-store.h"
#include "stack/tdad-file-role.h"
#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* bubblewrap gets slow with many mounts. */
#define MAX_MOUNTS 200
#define DATABASE_FILE "\\.(db|sqlite3?)$"
#define MADE_BY_TOOLS                                                                              \
  "(^|[/._-])(gen(erated)?|te?mp|cache|logs?|egg-info|tsbuildinfo|d\\.ts)_*(/|$)"

struct TdadCheckoutGuard {
  char *root;
  char *aside;       /* from the root */
  GPtrArray *copied; /* paths from the root */
  guint n_databases; /* these come first among the copied files */
};

static gboolean
holds_repository (const char *top, const char *folder)
{
  g_autofree char *absolute = g_build_filename (top, folder, NULL);
  g_autoptr (GPtrArray) names = tdad_file_list (absolute, ".");
  gboolean has_any = tdad_file_exists (absolute, ".git");

  for (guint i = 0; !has_any && i < names->len; i++) {
    g_autofree char *inner = g_build_filename (names->pdata[i], ".git", NULL);

    has_any = tdad_file_exists (absolute, inner);
  }
  return has_any;
}

static gboolean
is_users_own (const char *top, const char *path)
{
  gboolean is_folder = tdad_file_is_folder (top, path);
  g_autofree char *inside = g_strconcat (path, is_folder ? "/" : "", NULL);

  if (strstr (path, TDAD_FOLDER "/") != NULL || g_str_has_suffix (path, TDAD_FOLDER))
    return FALSE;
  if (tdad_path_holds_secrets (path) || (is_folder && holds_repository (top, path)))
    return TRUE;
  return !tdad_path_is_foreign (path) && !tdad_path_is_junk (inside)
         && !tdad_path_is_litter (inside)
         && !g_regex_match_simple (MADE_BY_TOOLS, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Only so many paths can be protected, so secrets come first, and then whole folders. */
static int
compare_worth (gconstpointer a, gconstpointer b, gpointer top)
{
  const char *one = *(char *const *)a, *other = *(char *const *)b;
  int by_secrets = tdad_path_holds_secrets (other) - tdad_path_holds_secrets (one);

  return by_secrets != 0 ? by_secrets
                         : tdad_file_is_folder (top, other) - tdad_file_is_folder (top, one);
}

void
tdad_checkout_guard_add_mounts (TdadMounts *mounts, const char *top)
{
  g_autoptr (GPtrArray) ignored = tdad_git_list_ignored (top, NULL);
  g_autoptr (GPtrArray) own = g_ptr_array_new ();

  for (guint i = 0; ignored != NULL && i < ignored->len; i++) {
    g_autofree char *path = g_build_filename (top, ignored->pdata[i], NULL);

    if (tdad_mounts_get_access (mounts, path) == TDAD_MOUNT_WRITE
        && !g_file_test (path, G_FILE_TEST_IS_SYMLINK) && is_users_own (top, ignored->pdata[i]))
      g_ptr_array_add (own, ignored->pdata[i]);
  }
  if (own->len > MAX_MOUNTS)
    g_ptr_array_sort_with_data (own, compare_worth, (gpointer)top);
  for (guint i = 0; i < MIN (own->len, MAX_MOUNTS); i++) {
    g_autofree char *path = g_build_filename (top, own->pdata[i], NULL);

    tdad_mounts_set (mounts, TDAD_MOUNT_READ, path, NULL);
  }
}

/* In a monorepo a path may start with `../`, and its copy must stay in the folder. */
static char *
dup_copy_path (const TdadCheckoutGuard *self, const char *path)
{
  while (g_str_has_prefix (path, "../"))
    path += strlen ("../");
  return g_build_filename (self->root, self->aside, path, NULL);
}

static gboolean
copy (const TdadCheckoutGuard *self, const char *path)
{
  g_autofree char *source = g_canonicalize_filename (path, self->root);
  g_autofree char *target = dup_copy_path (self, path);
  g_autofree char *folder = g_path_get_dirname (target);
  GStatBuf info;

  return g_lstat (source, &info) == 0 && S_ISREG (info.st_mode)
         && info.st_size <= TDAD_FILE_LIMIT_MB * 1024L * 1024
         && g_mkdir_with_parents (folder, 0700) == 0 && tdad_file_copy (source, target);
}

TdadCheckoutGuard *
tdad_checkout_guard_begin (const char *root)
{
  TdadCheckoutGuard *self = g_new0 (TdadCheckoutGuard, 1);
  g_autoptr (GPtrArray) uncommitted = tdad_git_list_changed (root, NULL);

  g_autoptr (GPtrArray) ignored = tdad_git_list_ignored (root, NULL);

  self->root = g_strdup (root);
  self->aside = tdad_blob_store_dup_aside_folder ();
  self->copied = g_ptr_array_new_with_free_func (g_free);
  /* The app must be able to write to its SQLite files, so no mount keeps `git clean` from them. */
  for (guint i = 0; ignored != NULL && i < ignored->len; i++)
    if (g_regex_match_simple (DATABASE_FILE, ignored->pdata[i], G_REGEX_RAW, 0)
        && copy (self, ignored->pdata[i]))
      g_ptr_array_add (self->copied, g_strdup (ignored->pdata[i]));
  self->n_databases = self->copied->len;
  for (guint i = 0; uncommitted != NULL && i < uncommitted->len; i++)
    if (copy (self, uncommitted->pdata[i]))
      g_ptr_array_add (self->copied, g_strdup (uncommitted->pdata[i]));
  return self;
}

static gboolean
has_same_content (const char *one, const char *other)
{
  g_autoptr (GFile) first = g_file_new_for_path (one);
  g_autoptr (GFile) second = g_file_new_for_path (other);
  g_autoptr (GBytes) these = g_file_load_bytes (first, NULL, NULL, NULL);
  g_autoptr (GBytes) those = g_file_load_bytes (second, NULL, NULL, NULL);

  return these != NULL && those != NULL && g_bytes_equal (these, those);
}

char *
tdad_checkout_guard_end (TdadCheckoutGuard *self)
{
  g_autoptr (GPtrArray) now
      = self->copied->len > 0 ? tdad_git_list_changed (self->root, NULL) : NULL;
  g_autoptr (GHashTable) uncommitted = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; now != NULL && i < now->len; i++)
    g_hash_table_add (uncommitted, now->pdata[i]);
  for (guint i = self->copied->len; i-- > 0;) {
    const char *path = self->copied->pdata[i];
    g_autofree char *file = g_canonicalize_filename (path, self->root);
    g_autofree char *kept = dup_copy_path (self, path);

    gboolean is_in_use = i < self->n_databases || g_hash_table_contains (uncommitted, path);

    /* An unchanged file that is no longer uncommitted was committed by the user. */
    if ((is_in_use && g_file_test (file, G_FILE_TEST_EXISTS)) || has_same_content (file, kept)) {
      g_unlink (kept);
      g_ptr_array_remove_index (self->copied, i);
    }
  }

  g_autofree char *list = tdad_text_list (self->copied);
  char *notice = NULL;
  if (self->copied->len > 0)
    notice = g_strdup_printf (_("Uncommitted changes to these files were deleted or undone while "
                                "an agent worked: %s. Copies are in %s."),
                              list, self->aside);
  else
    tdad_file_remove_tree (self->root, self->aside);
  g_free (self->root);
  g_free (self->aside);
  g_ptr_array_unref (self->copied);
  g_free (self);
  return notice;
}
