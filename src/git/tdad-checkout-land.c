/* A landing writes its new files aside, renames them into place, sets the index, and moves the
 * branch last. Until the branch has moved, closing the journal undoes all of it. */

#include "git/tdad-checkout.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-file-swap.h"
#include "git/tdad-git-command.h"
#include "git/tdad-git.h"
#include "git/tdad-index.h"
#include "git/tdad-journal.h"
#include <glib/gi18n.h>

typedef struct {
  const TdadTreeChange *change;
  char *old_digest; /* of the file that is moved out, or NULL */
  char *new_digest; /* of the file that is moved in, or NULL */
} Move;

typedef struct {
  const char *branch;
  const char *from;
  const char *to;
  const char *files_from;
  const char *files_to;
  TdadReplaceableFunc is_replaceable;
  gpointer data;
  GPtrArray *in_the_way;
  gboolean is_only_files;

  TdadJournal *journal;
  char *new_files;     /* the folder in which they wait */
  GPtrArray *changes;  /* the TdadTreeChanges to the files */
  GArray *moves;       /* a Move for each */
  GPtrArray *landed;   /* the TdadTreeChanges to the branch, and so to the index */
  GHashTable *by_path; /* the same */
  GHashTable *staged;  /* the user's index */
  GHashTable *skipped; /* the paths that it marks as not checked out */
} Landing;

static void
clear_move (gpointer data)
{
  Move *move = data;

  g_clear_pointer (&move->old_digest, g_free);
  g_clear_pointer (&move->new_digest, g_free);
}

static void
clear_landing (Landing *self)
{
  g_free (self->new_files);
  g_clear_pointer (&self->changes, g_ptr_array_unref);
  g_clear_pointer (&self->landed, g_ptr_array_unref);
  g_clear_pointer (&self->by_path, g_hash_table_unref);
  g_clear_pointer (&self->moves, g_array_unref);
  g_clear_pointer (&self->staged, g_hash_table_unref);
  g_clear_pointer (&self->skipped, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Landing, clear_landing)

/* Only the entry of a submodule lands; its files are the user's to update. */
static gboolean
is_file (const char *entry)
{
  return entry[0] != '\0' && !tdad_entry_is_submodule (entry);
}

static gboolean
is_left_out (const Landing *self, const char *path)
{
  return g_hash_table_contains (self->skipped, path)
         && !tdad_file_exists (self->journal->top, path);
}

static gboolean
write_new_files (Landing *self, GError **error)
{
  const TdadJournal *journal = self->journal;
  g_autofree char *index = tdad_journal_dup_file (journal, "index-to-write");
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  gboolean has_new_attributes = FALSE;

  for (guint i = 0; i < self->changes->len; i++) {
    const TdadTreeChange *change = self->changes->pdata[i];

    has_new_attributes |= g_str_has_suffix (change->path, ".gitattributes");
    if (is_file (change->after))
      g_ptr_array_add (paths, change->path);
  }

  g_autoptr (GBytes) input = tdad_git_join_paths (paths, "");
  /* Filters expect to run in the checkout, but there git would go by the old attributes. */
  g_autofree char *target = has_new_attributes
                                ? g_strconcat ("--work-tree=", self->new_files, NULL)
                                : g_strconcat ("--prefix=", self->new_files, "/", NULL);
  return tdad_file_make_folder (journal->folder, self->new_files + strlen (journal->folder) + 1,
                                error)
         && tdad_index_do (journal->top, index, NULL,
                           WORDS ("-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false",
                                  "read-tree", self->files_to),
                           error)
         && tdad_index_do (journal->top, index, input,
                           has_new_attributes ? WORDS (target, "checkout-index", "-z", "--stdin")
                                              : WORDS ("checkout-index", target, "-z", "--stdin"),
                           error);
}

/* This uses a temporary index, since the user's index may tell git to overlook a file. */
static GHashTable *
list_edited (const Landing *self, GError **error)
{
  g_autofree char *index = tdad_journal_dup_file (self->journal, "index-to-compare");
  g_autoptr (GHashTable) entries = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->changes->len; i++) {
    const TdadTreeChange *change = self->changes->pdata[i];

    if (is_file (change->before))
      g_hash_table_insert (entries, change->path, change->before);
  }
  if (g_hash_table_size (entries) == 0)
    return tdad_text_set_new ();
  return tdad_index_set (self->journal->top, index, entries, error)
             ? tdad_index_list_modified (self->journal->top, index, error)
             : NULL;
}

static gboolean
would_lose_work (const Landing *self, const Move *move, GHashTable *edited)
{
  const TdadTreeChange *change = move->change;
  const char *staged = tdad_index_get_entry (self->staged, change->path);
  g_autofree char *file = g_build_filename (self->journal->top, change->path, NULL);
  const TdadTreeChange *landed = g_hash_table_lookup (self->by_path, change->path);
  gboolean is_staged = landed != NULL && !g_str_equal (staged, landed->before)
                       && !g_str_equal (staged, change->before)
                       && !g_str_equal (staged, change->after);
  gboolean is_edited = is_file (change->before) ? g_hash_table_contains (edited, change->path)
                                                : move->old_digest[0] != '\0';

  if (g_str_equal (staged, TDAD_ENTRY_IN_CONFLICT))
    return TRUE;
  if (g_str_equal (move->old_digest, move->new_digest) || is_left_out (self, change->path))
    return is_staged;
  return (is_staged || is_edited) && !self->is_replaceable (file, self->data);
}

static gboolean
fail_in_the_way (const Landing *self, GError **error)
{
  g_autofree char *paths = tdad_text_list (self->in_the_way);

  return tdad_fail_cannot_run (error,
                               _("landing would overwrite your uncommitted work in %s; commit it "
                                 "or move it away, then retry"),
                               paths);
}

static gboolean
fail_at_path (const Landing *self, const char *path, GError **error)
{
  g_ptr_array_add (self->in_the_way, g_strdup (path));
  return fail_in_the_way (self, error);
}

/* Digests are taken first, so that a save after any of the checks shows when the file is moved. */
static gboolean
plan_moves (Landing *self, GError **error)
{
  const char *top = self->journal->top;

  for (guint i = 0; i < self->changes->len; i++) {
    const TdadTreeChange *change = self->changes->pdata[i];
    Move move = { change, tdad_swap_dup_digest (top, change->path),
                  tdad_swap_dup_digest (self->new_files, change->path) };

    g_array_append_val (self->moves, move);
  }

  g_autoptr (GHashTable) edited = list_edited (self, error);
  if (edited == NULL || (self->staged = tdad_index_read (top, NULL, self->skipped, error)) == NULL)
    return FALSE;
  for (guint i = 0; i < self->moves->len; i++) {
    Move *move = &g_array_index (self->moves, Move, i);

    if (would_lose_work (self, move, edited))
      g_ptr_array_add (self->in_the_way, g_strdup (move->change->path));
    if (g_str_equal (move->old_digest, move->new_digest) || is_left_out (self, move->change->path))
      clear_move (move);
    else if (move->old_digest[0] == '\0')
      g_clear_pointer (&move->old_digest, g_free);
    else if (move->new_digest[0] == '\0')
      g_clear_pointer (&move->new_digest, g_free);
  }
  return self->in_the_way->len == 0 || fail_in_the_way (self, error);
}

/* The user may have switched or committed while slow filters were running. */
static gboolean
check_still_there (const Landing *self, GError **error)
{
  g_autofree char *branch = tdad_git_dup_branch (self->journal->top);
  g_autofree char *head = tdad_git_resolve (self->journal->top, "HEAD");

  return (g_strcmp0 (branch, self->branch) == 0 && g_strcmp0 (head, self->from) == 0)
         || tdad_fail_cannot_run (
             error, "%s", _("your checkout moved to another commit during the landing; retry"));
}

static void
add_step (const Landing *self, GArray *steps, const char *path, const char *new_digest)
{
  const TdadTreeChange *landed = g_hash_table_lookup (self->by_path, path);
  const char *staged = tdad_index_get_entry (self->staged, path);
  TdadJournalStep step = { path, staged, landed != NULL ? landed->after : staged,
                           new_digest != NULL ? new_digest : "" };

  g_array_append_val (steps, step);
}

/* The moves come first, since the journal knows an old file by the number of its step. */
static gboolean
announce (const Landing *self, GError **error)
{
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (TdadJournalStep));
  g_autoptr (GHashTable) moved = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->moves->len; i++) {
    const Move *move = &g_array_index (self->moves, Move, i);

    add_step (self, steps, move->change->path, move->new_digest);
    g_hash_table_add (moved, move->change->path);
  }
  for (guint i = 0; i < self->landed->len; i++)
    if (!g_hash_table_contains (moved, ((TdadTreeChange *)self->landed->pdata[i])->path))
      add_step (self, steps, ((TdadTreeChange *)self->landed->pdata[i])->path, NULL);
  return tdad_journal_announce_landing (self->journal, self->from, steps, error);
}

static gboolean
make_move (const Landing *self, guint number, GError **error)
{
  const Move *move = &g_array_index (self->moves, Move, number);
  const char *top = self->journal->top;
  const char *path = move->change->path;
  g_autofree char *old = tdad_journal_dup_old_file (self->journal, number);
  g_autofree char *new = g_build_filename (self->new_files, path, NULL);
  g_autoptr (GError) cause = NULL;

  if (move->old_digest != NULL) {
    if (!tdad_swap_out (top, path, old, error))
      return FALSE;

    g_autofree char *name = g_path_get_basename (old);
    g_autofree char *moved = tdad_swap_dup_digest (self->journal->folder, name);
    if (!g_str_equal (moved, move->old_digest))
      return fail_at_path (self, path, error);
    if (move->new_digest == NULL)
      tdad_swap_prune (top, path);
  }
  if (move->new_digest == NULL || tdad_swap_in (top, path, new, &cause))
    return TRUE;
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_EXISTS))
    return fail_at_path (self, path, error);
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

/* Removals go first: a new file may take the place of their folder, or the other way round. */
static gboolean
move_files (const Landing *self, GError **error)
{
  for (guint i = 0; i < self->moves->len; i++)
    if (g_array_index (self->moves, Move, i).new_digest == NULL && !make_move (self, i, error))
      return FALSE;
  for (guint i = 0; i < self->moves->len; i++)
    if (g_array_index (self->moves, Move, i).new_digest != NULL && !make_move (self, i, error))
      return FALSE;
  return TRUE;
}

static gboolean
set_index (const Landing *self, GError **error)
{
  const char *top = self->journal->top;
  g_autoptr (GHashTable) entries = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) skipped = g_ptr_array_new ();

  for (guint i = 0; i < self->landed->len; i++) {
    const TdadTreeChange *change = self->landed->pdata[i];

    g_hash_table_insert (entries, change->path, change->after);
    if (change->after[0] != '\0' && g_hash_table_contains (self->skipped, change->path))
      g_ptr_array_add (skipped, change->path);
    else if (tdad_entry_is_submodule (change->after)
             && !tdad_file_make_folder (top, change->path, error))
      return FALSE;
  }

  g_autoptr (GBytes) input = tdad_git_join_paths (skipped, "");
  return tdad_index_set (top, NULL, entries, error)
         && (skipped->len == 0
             || tdad_git_do (top, input, WORDS ("update-index", "--skip-worktree", "-z", "--stdin"),
                             error));
}

static gboolean
move_branch (const char *root, const Landing *self, GError **error)
{
  return GIT (root, error, "update-ref", "-m", "tdad: land", self->branch, self->to, self->from);
}

static gboolean
list_changes (Landing *self, const char *checkout, GError **error)
{
  if ((self->landed = tdad_tree_list_changes (checkout, self->from, self->to, error)) == NULL)
    return FALSE;
  self->by_path = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < self->landed->len; i++)
    g_hash_table_insert (self->by_path, ((TdadTreeChange *)self->landed->pdata[i])->path,
                         self->landed->pdata[i]);
  self->changes
      = g_str_equal (self->files_from, self->from) && g_str_equal (self->files_to, self->to)
            ? g_ptr_array_ref (self->landed)
            : tdad_tree_list_changes (checkout, self->files_from, self->files_to, error);
  return self->changes != NULL;
}

static gboolean
land_in_checkout (Landing *self, const char *checkout, GError **error)
{
  if ((self->journal = tdad_journal_open (checkout, error)) == NULL)
    return FALSE;
  self->new_files = tdad_journal_dup_new_folder (self->journal);
  self->skipped = tdad_text_set_new ();
  self->moves = g_array_new (FALSE, FALSE, sizeof (Move));
  g_array_set_clear_func (self->moves, clear_move);

  gboolean has_landed
      = list_changes (self, checkout, error) && write_new_files (self, error)
        && plan_moves (self, error) && check_still_there (self, error) && announce (self, error)
        && move_files (self, error)
        && (self->is_only_files ? tdad_journal_keep_files (self->journal, error)
                                : set_index (self, error) && move_branch (checkout, self, error));
  /* If this fails, the next run does it. */
  tdad_journal_close (g_steal_pointer (&self->journal), NULL);
  return has_landed;
}

gboolean
tdad_checkout_land (const char *root, const TdadLandRequest *request, GError **error)
{
  const char *branch = request->branch;
  g_auto (Landing) landing
      = { .branch = branch,
          .from = request->from,
          .to = request->to,
          .files_from = request->files_from != NULL ? request->files_from : request->from,
          .files_to = request->files_to != NULL ? request->files_to : request->to,
          .is_replaceable = request->is_replaceable,
          .data = request->data,
          .in_the_way = request->in_the_way };
  g_autofree char *checkout = tdad_git_find_checkout (root, branch, error);

  if (checkout == NULL)
    return FALSE;
  /* It is checked out nowhere then, but the rebase would end by overwriting it. */
  if (checkout[0] == '\0' && tdad_git_is_rebasing (root, branch))
    return tdad_fail_cannot_run (error, _("%s is being rebased; retry when that is finished"),
                                 tdad_git_shorten_branch (branch));
  return checkout[0] != '\0' ? land_in_checkout (&landing, checkout, error)
                             : move_branch (root, &landing, error);
}

gboolean
tdad_checkout_write_files (const char *root, const TdadLandRequest *request, GError **error)
{
  g_autofree char *top = tdad_git_dup_top (root, error);
  g_autofree char *branch = tdad_git_dup_branch (root);
  g_autofree char *head
      = top != NULL ? tdad_git_run (root, error, "rev-parse", "--verify", "HEAD", NULL) : NULL;
  g_auto (Landing) landing = { .branch = branch,
                               .from = head,
                               .to = head,
                               .files_from = request->files_from,
                               .files_to = request->files_to,
                               .is_replaceable = request->is_replaceable,
                               .data = request->data,
                               .in_the_way = request->in_the_way,
                               .is_only_files = TRUE };

  return head != NULL && land_in_checkout (&landing, top, error);
}

gboolean
tdad_checkout_recover (const char *root, GError **error)
{
  return tdad_journal_recover (root, error);
}
