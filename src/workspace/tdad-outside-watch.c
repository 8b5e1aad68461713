#include "workspace/tdad-outside-watch.h"

#include "base/tdad-file.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "stack/tdad-file-role.h"
#include <glib/gi18n.h>

#define STASH "refs/stash"
#define MAX_MOVES "--max-count=200"

struct TdadOutsideWatch {
  TdadRepository *repository;
  gboolean has_worktree;
  char *committer; /* the agent's name in git's logs of refs */
  char *tip;
  GHashTable *before; /* ref or path → a stamp of its state */
};

/* Takes @listed, whose lines are `STAMP NAME`. */
static void
add_lines (GHashTable *state, char *listed)
{
  g_auto (GStrv) lines = g_strsplit (listed != NULL ? listed : "", "\n", -1);

  for (char **line = lines; *line != NULL; line++) {
    char *name = strchr (*line, ' ');

    if (name != NULL
        && !g_regex_match_simple ("^ refs/(heads/tdad|tdad|remotes)/", name, G_REGEX_RAW, 0))
      g_hash_table_insert (state, g_strdup (name + 1), g_strndup (*line, name - *line));
  }
  g_free (listed);
}

static void
add_uncommitted (GHashTable *state, const char *home)
{
  g_autoptr (GPtrArray) paths = tdad_git_list_changed (home, NULL);

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    if (!tdad_path_is_within (paths->pdata[i], TDAD_FOLDER)
        && !tdad_path_is_litter (paths->pdata[i]))
      g_hash_table_insert (
          state, g_strdup (paths->pdata[i]),
          g_strdup_printf ("%" G_GINT64_FORMAT, tdad_file_get_change_time (home, paths->pdata[i])));
}

/* Under the lock, so that no landing is seen half made. Sets @tip to that of the user's branch. */
static GHashTable *
look (const TdadOutsideWatch *self, char **tip)
{
  TdadRepository *repository = self->repository;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&repository->lock);
  GHashTable *state = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  add_lines (state, tdad_git_run (repository->home, NULL, "show-ref", NULL));
  if (g_hash_table_contains (state, STASH))
    g_hash_table_insert (
        state, g_strdup (STASH),
        tdad_git_run (repository->home, NULL, "rev-list", "--walk-reflogs", STASH, NULL));
  if (repository->branch != NULL) {
    *tip = g_strdup (g_hash_table_lookup (state, repository->branch));
    g_hash_table_remove (state, repository->branch);
  }
  if (self->has_worktree)
    add_uncommitted (state, repository->home);
  return state;
}

TdadOutsideWatch *
tdad_outside_watch_begin (TdadRepository *repository, TdadTask *task)
{
  TdadOutsideWatch *self = g_new0 (TdadOutsideWatch, 1);

  self->repository = repository;
  self->has_worktree = !g_str_equal (task->root, task->home);
  self->committer = g_strdup_printf ("TDAD agent %08x", g_random_int ());
  self->before = look (self, &self->tip);
  if (self->has_worktree)
    task->variables
        = g_environ_setenv (task->variables, "GIT_COMMITTER_NAME", self->committer, TRUE);
  return self;
}

void
tdad_outside_watch_free (TdadOutsideWatch *self)
{
  g_free (self->committer);
  g_free (self->tip);
  g_hash_table_unref (self->before);
  g_free (self);
}

static void
add_different (GHashTable *one, GHashTable *other, GHashTable *names)
{
  GHashTableIter iter;
  gpointer name = NULL, stamp = NULL;

  g_hash_table_iter_init (&iter, one);
  while (g_hash_table_iter_next (&iter, &name, &stamp))
    if (g_strcmp0 (stamp, g_hash_table_lookup (other, name)) != 0)
      g_hash_table_add (names, g_strdup (name));
}

static gboolean
has_moved_branch (const TdadOutsideWatch *self)
{
  g_autofree char *movers
      = tdad_git_run (self->repository->home, NULL, "log", "--walk-reflogs", MAX_MOVES,
                      "--format=%gn", "--no-show-signature", self->repository->branch, "--", NULL);

  return movers != NULL && strstr (movers, self->committer) != NULL;
}

char *
tdad_outside_watch_end (TdadOutsideWatch *self, GPtrArray *remarks)
{
  g_autofree char *tip = NULL;
  g_autoptr (GHashTable) after = look (self, &tip);
  g_autoptr (GHashTable) names = tdad_text_set_new ();

  add_different (self->before, after, names);
  add_different (after, self->before, names);

  g_autoptr (GPtrArray) changed = tdad_text_set_list (names);
  g_autofree char *list = tdad_text_list (changed);
  if (changed->len > 0)
    g_ptr_array_add (remarks, tdad_reason_new (N_("while the agent ran without the sandbox, these "
                                                  "files or refs changed in your repository: %s"),
                                               list));
  if (!self->has_worktree || self->tip == NULL || g_strcmp0 (tip, self->tip) == 0
      || !has_moved_branch (self))
    return NULL;
  g_atomic_int_set (&self->repository->is_bypassed, TRUE);
  return tdad_reason_new (N_("the agent moved your branch %s by itself, so the branch may contain "
                             "untested commits; before the step it was at %s"),
                          tdad_git_shorten_branch (self->repository->branch), self->tip);
}
