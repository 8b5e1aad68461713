#include "git/tdad-journal.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-lock.h"
#include "base/tdad-text.h"
#include "git/tdad-file-swap.h"
#include "git/tdad-git-command.h"
#include "git/tdad-git-place.h"
#include "git/tdad-git.h"
#include "git/tdad-index.h"
#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* Each has a name of its own, since a killed run's git may still be writing to the one before. */
#define FOLDER_PREFIX "tdad-journal-"
#define LOCK_FILE "in-use"

/* The commit that HEAD was at, and each TdadJournalStep. Paths need not be UTF-8. */
#define LANDING_FILE "landing"
#define LANDING_TYPE "(sa(ayssay))"
#define STEP_FORMAT "(^ayss^ay)"
#define BORROWED_STEP_FORMAT "(^&ay&s&s^&ay)"

/* The commit that HEAD was at, and the user's index as it was then. */
#define COMMIT_FILE "commit"
#define INDEX_COPY "index-before"

char *
tdad_journal_dup_file (const TdadJournal *self, const char *name)
{
  return g_build_filename (self->folder, name, NULL);
}

char *
tdad_journal_dup_new_folder (const TdadJournal *self)
{
  return tdad_journal_dup_file (self, "new");
}

char *
tdad_journal_dup_old_file (const TdadJournal *self, guint number)
{
  return g_strdup_printf ("%s/old-%u", self->folder, number);
}

gboolean
tdad_journal_announce_landing (TdadJournal *self, const char *from, GArray *steps, GError **error)
{
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("a(ayssay)"));
  for (guint i = 0; i < steps->len; i++) {
    const TdadJournalStep *step = &g_array_index (steps, TdadJournalStep, i);
    g_variant_builder_add (&list, STEP_FORMAT, step->path, step->staged_entry, step->new_entry,
                           step->new_digest);
  }

  g_autoptr (GVariant) landing = g_variant_ref_sink (g_variant_new (LANDING_TYPE, from, &list));
  g_autoptr (GBytes) bytes = g_variant_get_data_as_bytes (landing);
  return tdad_file_write (self->folder, LANDING_FILE, bytes, error);
}

gboolean
tdad_journal_keep_files (TdadJournal *self, GError **error)
{
  g_autofree char *intent = tdad_journal_dup_file (self, LANDING_FILE);

  return g_unlink (intent) == 0
         || tdad_fail_cannot_run (error, "%s: %s", intent, g_strerror (errno));
}

/* With its time, by which git knows which of its entries it cannot trust. */
static gboolean
copy_index (const TdadJournal *self, const char *to, GError **error)
{
  g_autoptr (GFile) source = g_file_new_build_filename (self->git_folder, "index", NULL);
  g_autoptr (GFile) target = g_file_new_for_path (to);

  return !tdad_file_exists (self->git_folder, "index")
         || g_file_copy (source, target, G_FILE_COPY_ALL_METADATA, NULL, NULL, NULL, error);
}

gboolean
tdad_journal_announce_commit (TdadJournal *self, const char *from, const char *index,
                              GError **error)
{
  g_autofree char *copy = tdad_journal_dup_file (self, INDEX_COPY);

  return copy_index (self, copy, error) && copy_index (self, index, error)
         && tdad_file_write_text (self->folder, COMMIT_FILE, from != NULL ? from : "", error);
}

/* Entries that were set by name lack the file's size and time, and look modified to scripts. */
static void
refresh_index (const TdadJournal *self)
{
  if (!tdad_file_exists (self->git_folder, "index.lock"))
    GIT (self->top, NULL, "update-index", "-q", "--refresh");
}

static gboolean
finish_commit (const TdadJournal *self, GError **error)
{
  g_autofree char *from = tdad_file_read_text (self->folder, COMMIT_FILE, error);
  g_autofree char *head = tdad_git_resolve (self->top, "HEAD");

  if (from == NULL || head == NULL || g_str_equal (from, head))
    return from != NULL;

  g_autofree char *copy = tdad_journal_dup_file (self, INDEX_COPY);
  g_autoptr (GPtrArray) changes
      = tdad_tree_list_changes (self->top, from[0] != '\0' ? from : NULL, head, error);
  g_autoptr (GHashTable) before
      = changes != NULL ? tdad_index_read (self->top, copy, NULL, error) : NULL;
  g_autoptr (GHashTable) now
      = before != NULL ? tdad_index_read (self->top, NULL, NULL, error) : NULL;
  g_autoptr (GHashTable) behind = g_hash_table_new (g_str_hash, g_str_equal);
  if (now == NULL)
    return FALSE;
  for (guint i = 0; i < changes->len; i++) {
    const TdadTreeChange *change = changes->pdata[i];

    if (g_str_equal (tdad_index_get_entry (before, change->path),
                     tdad_index_get_entry (now, change->path)))
      g_hash_table_insert (behind, change->path, change->after);
  }
  if (!tdad_index_set (self->top, NULL, behind, error))
    return FALSE;
  refresh_index (self);
  return TRUE;
}

/* A step whose path HEAD has changed since @from is left with a NULL path: it has landed, or the
 * user has committed something else there. Borrows from @list. */
static GArray *
list_unlanded (const TdadJournal *self, const char *from, GVariant *list, GError **error)
{
  g_autofree char *head = tdad_git_resolve (self->top, "HEAD");
  g_autoptr (GPtrArray) changes
      = tdad_tree_list_changes (self->top, from, head != NULL ? head : from, error);
  g_autoptr (GHashTable) committed = g_hash_table_new (g_str_hash, g_str_equal);

  if (changes == NULL)
    return NULL;
  for (guint i = 0; i < changes->len; i++)
    g_hash_table_add (committed, ((TdadTreeChange *)changes->pdata[i])->path);

  GArray *steps = g_array_new (FALSE, FALSE, sizeof (TdadJournalStep));
  for (gsize i = 0; i < g_variant_n_children (list); i++) {
    TdadJournalStep step = { 0 };

    g_variant_get_child (list, i, BORROWED_STEP_FORMAT, &step.path, &step.staged_entry,
                         &step.new_entry, &step.new_digest);
    if (g_hash_table_contains (committed, step.path))
      step.path = NULL;
    g_array_append_val (steps, step);
  }
  return steps;
}

static gboolean
is_present (const char *file)
{
  GStatBuf info;

  return g_lstat (file, &info) == 0;
}

/* Leaves the file alone if it was never moved in, or if the user has changed it since. */
static gboolean
remove_new_file (const TdadJournal *self, const TdadJournalStep *step, guint number, GError **error)
{
  g_autofree char *new_folder = tdad_journal_dup_new_folder (self);
  g_autofree char *waiting = g_build_filename (new_folder, step->path, NULL);

  if (step->new_digest[0] == '\0' || is_present (waiting))
    return TRUE;

  g_autofree char *digest = tdad_swap_dup_digest (self->top, step->path);
  g_autofree char *file = g_build_filename (self->top, step->path, NULL);
  g_autofree char *old = tdad_journal_dup_old_file (self, number);
  if (g_str_equal (digest, step->new_digest) && g_unlink (file) != 0)
    return tdad_fail_cannot_run (error, "%s: %s", file, g_strerror (errno));
  if (!is_present (old))
    tdad_swap_prune (self->top, step->path);
  return TRUE;
}

static gboolean
bring_back_old_file (const TdadJournal *self, const TdadJournalStep *step, guint number,
                     GError **error)
{
  g_autofree char *old = tdad_journal_dup_old_file (self, number);
  g_autoptr (GError) cause = NULL;

  /* What is in the way now is something that the user has saved since. */
  if (!is_present (old) || tdad_swap_in (self->top, step->path, old, &cause)
      || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_EXISTS))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

/* New files go first: one may stand where an old file's folder was. */
static gboolean
undo_files (const TdadJournal *self, GArray *steps, GError **error)
{
  const TdadJournalStep *all = (const TdadJournalStep *)steps->data;

  for (guint i = 0; i < steps->len; i++)
    if (all[i].path != NULL && !remove_new_file (self, &all[i], i, error))
      return FALSE;
  for (guint i = 0; i < steps->len; i++)
    if (all[i].path != NULL && !bring_back_old_file (self, &all[i], i, error))
      return FALSE;
  return TRUE;
}

static gboolean
undo_index (const TdadJournal *self, GArray *steps, GError **error)
{
  g_autoptr (GHashTable) now = NULL;
  g_autoptr (GHashTable) ahead = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < steps->len; i++) {
    const TdadJournalStep *step = &g_array_index (steps, TdadJournalStep, i);

    if (step->path == NULL)
      continue;
    if (now == NULL && (now = tdad_index_read (self->top, NULL, NULL, error)) == NULL)
      return FALSE;
    if (g_str_equal (tdad_index_get_entry (now, step->path), step->new_entry))
      g_hash_table_insert (ahead, (char *)step->path, (char *)step->staged_entry);
  }
  return tdad_index_set (self->top, NULL, ahead, error);
}

static gboolean
settle_landing (const TdadJournal *self, GError **error)
{
  g_autoptr (GBytes) bytes = tdad_file_read (self->folder, LANDING_FILE, error);

  if (bytes == NULL)
    return FALSE;

  g_autoptr (GVariant) landing
      = g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (LANDING_TYPE), bytes, FALSE));
  g_autoptr (GVariant) list = g_variant_get_child_value (landing, 1);
  const char *from = NULL;
  g_variant_get_child (landing, 0, "&s", &from);

  g_autoptr (GArray) steps = list_unlanded (self, from, list, error);
  if (steps == NULL || !undo_files (self, steps, error) || !undo_index (self, steps, error))
    return FALSE;
  refresh_index (self);
  return TRUE;
}

static void
free_journal (TdadJournal *self)
{
  g_clear_pointer (&self->lock, tdad_lock_release);
  g_free (self->top);
  g_free (self->git_folder);
  g_free (self->folder);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadJournal, free_journal)

static gboolean
settle (const TdadJournal *self, GError **error)
{
  g_autofree char *name = g_path_get_basename (self->folder);

  if ((tdad_file_exists (self->folder, LANDING_FILE) && !settle_landing (self, error))
      || (tdad_file_exists (self->folder, COMMIT_FILE) && !finish_commit (self, error)))
    return FALSE;
  /* The intent goes first, since it must not outlive the files that it needs. */
  tdad_file_remove_tree (self->folder, LANDING_FILE);
  tdad_file_remove_tree (self->folder, COMMIT_FILE);
  tdad_file_remove_tree (self->git_folder, name);
  return TRUE;
}

gboolean
tdad_journal_close (TdadJournal *self, GError **error)
{
  gboolean is_settled = settle (self, error);

  free_journal (self);
  return is_settled;
}

/* One without a folder yet. */
static TdadJournal *
locate (const char *root, GError **error)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (root, error);

  if (place == NULL)
    return NULL;

  TdadJournal *self = g_new0 (TdadJournal, 1);
  self->top = g_strdup (place->top);
  self->git_folder = g_strdup (place->git_folder);
  return self;
}

static gboolean
close_abandoned (const TdadJournal *place, GError **error)
{
  g_autoptr (GPtrArray) names = tdad_file_list (place->git_folder, "");

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *folder = g_build_filename (place->git_folder, names->pdata[i], NULL);
    /* Another project of the same repository may be landing right now. */
    g_autoptr (TdadLock) lock = g_str_has_prefix (names->pdata[i], FOLDER_PREFIX)
                                    ? tdad_lock_try (folder, LOCK_FILE, NULL)
                                    : NULL;

    if (lock != NULL
        && !settle (&(TdadJournal){ place->top, place->git_folder, folder, lock }, error)) {
      g_prefix_error (error,
                      _("an earlier run was cut short while it updated your checkout, and tidying "
                        "up (from %s) failed: "),
                      folder);
      return FALSE;
    }
  }
  return TRUE;
}

gboolean
tdad_journal_recover (const char *root, GError **error)
{
  g_autoptr (TdadJournal) place = locate (root, error);

  return place != NULL && close_abandoned (place, error);
}

static gboolean
check_not_merging (const TdadJournal *self, GError **error)
{
  static const char *const marks[] = { "MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD" };

  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    if (tdad_file_exists (self->git_folder, marks[i]))
      return tdad_fail_cannot_run (error,
                                   _("a merge, cherry-pick or revert is under way in %s; finish "
                                     "or abort it, then try again"),
                                   self->top);
  return TRUE;
}

TdadJournal *
tdad_journal_open (const char *root, GError **error)
{
  g_autoptr (TdadJournal) self = locate (root, error);

  if (self == NULL || !close_abandoned (self, error) || !check_not_merging (self, error))
    return NULL;
  self->folder = g_build_filename (self->git_folder, FOLDER_PREFIX "XXXXXX", NULL);
  if (g_mkdtemp (self->folder) == NULL) {
    tdad_fail_cannot_run (error, _("could not write to %s: %s"), self->git_folder,
                          g_strerror (errno));
    return NULL;
  }
  self->lock = tdad_lock_take (self->folder, LOCK_FILE, error);
  return self->lock != NULL ? g_steal_pointer (&self) : NULL;
}
