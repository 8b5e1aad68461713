/* A commit is staged in an index of its own. The user's index follows when the journal is closed.
 */

#include "git/tdad-checkout.h"

#include "base/tdad-error.h"
#include "git/tdad-draft.h"
#include "git/tdad-git-command.h"
#include "git/tdad-git.h"
#include "git/tdad-hooked-commit.h"
#include "git/tdad-index.h"
#include "git/tdad-journal.h"
#include <glib/gi18n.h>

#define MAX_TRIES 3

typedef struct {
  const char *root;
  TdadJournal *journal;
  char *from; /* NULL before the first commit */
  char *index;

} Commit;

static void
clear_commit (Commit *self)
{
  if (self->journal != NULL)
    tdad_journal_close (self->journal, NULL);
  g_free (self->from);
  g_free (self->index);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Commit, clear_commit)

static gboolean
stage (Commit *self, GPtrArray *paths, GError **error)
{
  g_autoptr (GBytes) input = tdad_git_join_paths (paths, "");

  if ((self->journal = tdad_journal_open (self->root, error)) == NULL)
    return FALSE;
  self->from = tdad_git_resolve (self->root, "HEAD");
  self->index = tdad_journal_dup_file (self->journal, "index");

  return tdad_journal_announce_commit (self->journal, self->from, self->index, error)
         && tdad_index_do (self->journal->top, self->index, NULL,
                           self->from != NULL ? WORDS ("read-tree", "--reset", self->from)
                                              : WORDS ("read-tree", "--empty"),
                           error)
         && tdad_index_do (self->root, self->index, input,
                           WORDS ("update-index", "--add", "--remove", "--replace",
                                  "--ignore-skip-worktree-entries", "-z", "--stdin"),
                           error);
}

/* Returns path from the top → its entry in @before, for the frozen paths that differ from that. */
static GHashTable *
find_restaged (const Commit *self, const TdadCommitRequest *request, GHashTable *before)
{
  const char *top = self->journal->top;
  g_autoptr (GHashTable) after = tdad_index_read (top, self->index, NULL, NULL);
  GHashTable *restaged = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; after != NULL && i < request->frozen->len; i++) {
    g_autofree char *file = g_canonicalize_filename (request->frozen->pdata[i], self->root);
    const char *path = file + strlen (top) + 1;
    const char *entry = tdad_index_get_entry (before, path);

    if (!g_str_equal (entry, tdad_index_get_entry (after, path))) {
      g_hash_table_insert (restaged, g_strdup (path), (char *)entry);
      g_ptr_array_add (request->restaged, request->frozen->pdata[i]);
    }
  }
  return restaged;
}

/* Does nothing if the user has committed on top while a post-commit hook ran. */
static gboolean
amend (const Commit *self, GHashTable *entries, GError **error)
{
  g_autofree char *parent = tdad_git_resolve (self->root, "HEAD^");

  return g_strcmp0 (parent, self->from) != 0
         || (tdad_index_set (self->journal->top, self->index, entries, error)
             && tdad_index_do (self->root, self->index, NULL,
                               WORDS ("commit", "--quiet", "--amend", "--no-edit", "--allow-empty"),
                               error));
}

/* A commit of the user's between our staging and the start of `git commit` becomes the parent of
 * ours, which would then revert it. Returns whether ours has been taken off the branch again. */
static gboolean
withdraw_if_overtaken (const Commit *self)
{
  g_autofree char *head = tdad_git_resolve (self->root, "HEAD");
  g_autofree char *parent = tdad_git_resolve (self->root, "HEAD^");

  if (parent == NULL || g_strcmp0 (parent, self->from) == 0)
    return FALSE;

  g_autofree char *tree = tdad_index_write_tree (self->root, self->index, NULL);
  return tree != NULL && GIT (self->root, NULL, "diff-tree", "--quiet", tree, head)
         && !GIT (self->root, NULL, "diff-tree", "--quiet", tree, parent)
         && GIT (self->root, NULL, "update-ref", "-m", "tdad: commit again", "HEAD", parent, head);
}

/* Sets @is_overtaken if it fails because the user has committed meanwhile. */
static gboolean
try_commit (const char *root, const TdadCommitRequest *request, gboolean *is_overtaken,
            GCancellable *cancel, GError **error)
{
  g_auto (Commit) commit = { .root = root };
  g_autoptr (GHashTable) before
      = stage (&commit, request->paths, error)
            ? tdad_index_read (commit.journal->top, commit.index, NULL, error)
            : NULL;

  if (before == NULL)
    return FALSE;
  if (tdad_index_do (commit.journal->top, commit.index, NULL, WORDS ("diff", "--cached", "--quiet"),
                     NULL))
    return TRUE;

  gboolean is_committed = tdad_hooked_commit_make (
      &(TdadHookedCommit){ root, commit.index, request->message }, cancel, error);
  g_autoptr (GHashTable) restaged = find_restaged (&commit, request, before);
  if (!is_committed) {
    g_autofree char *head = tdad_git_resolve (root, "HEAD");

    *is_overtaken = g_strcmp0 (head, commit.from) != 0;
    return FALSE;
  }
  if ((*is_overtaken = withdraw_if_overtaken (&commit)))
    return tdad_fail_cannot_run (error, "%s",
                                 _("could not make a commit, since the branch kept moving"));
  return (g_hash_table_size (restaged) == 0 || amend (&commit, restaged, error))
         && tdad_journal_close (g_steal_pointer (&commit.journal), error);
}

gboolean
tdad_checkout_commit (const char *root, const TdadCommitRequest *request, GCancellable *cancel,
                      GError **error)
{
  g_autofree char *branch = tdad_git_dup_branch (root);

  for (guint tries = 1;; tries++) {
    g_autoptr (GError) cause = NULL;
    gboolean is_overtaken = FALSE;

    if (try_commit (root, request, &is_overtaken, cancel, &cause))
      return TRUE;

    g_autofree char *branch_now = tdad_git_dup_branch (root);
    if (!is_overtaken || tries == MAX_TRIES || g_strcmp0 (branch, branch_now) != 0
        || g_cancellable_is_cancelled (cancel)) {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }
  }
}

char *
tdad_checkout_draft_commit (const char *root, GPtrArray *paths, GError **error)
{
  g_auto (Commit) commit = { .root = root };
  g_autofree char *tree
      = stage (&commit, paths, error) ? tdad_index_write_tree (root, commit.index, error) : NULL;

  return tree != NULL ? tdad_draft_commit (root, commit.from, tree, error) : NULL;
}
