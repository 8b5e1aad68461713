#include "git/tdad-worktree.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git-command.h"
#include "git/tdad-git-status.h"
#include "git/tdad-git.h"
#include "git/tdad-hooked-commit.h"
#include "git/tdad-index.h"
#include "git/tdad-refs.h"
#include "git/tdad-submodules.h"
#include <glib/gi18n.h>

/* In a worktree's own git directory: the top of the checkout from which it was made. */
#define SOURCE_FILE "tdad-source"

/* Without its own .git, git would act on whichever repository lies further up. */
static gboolean
check_present (const char *worktree, GError **error)
{
  return tdad_file_exists (worktree, ".git")
         || tdad_fail_cannot_run (error, _("the worktree %s has been deleted"), worktree);
}

static TdadGitPlace *
find_place (const char *worktree, GError **error)
{
  return check_present (worktree, error) ? tdad_git_place_find (worktree, error) : NULL;
}

static char *
dup_git_folder (const char *worktree, GError **error)
{
  g_autoptr (TdadGitPlace) place = find_place (worktree, error);

  return place != NULL ? g_strdup (place->git_folder) : NULL;
}

/* Each worktree has a folder in the repository, whose file `gitdir` leads back to it. */
static gboolean
is_registered (const char *repository, const char *worktree)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (repository, NULL);
  g_autoptr (GPtrArray) names
      = place != NULL ? tdad_file_list (place->common_folder, "worktrees") : g_ptr_array_new ();
  g_autofree char *wanted = g_build_filename (worktree, ".git", NULL);

  for (guint i = 0; place != NULL && i < names->len; i++) {
    g_autofree char *own
        = g_build_filename (place->common_folder, "worktrees", names->pdata[i], NULL);
    g_autofree char *link = tdad_file_read_text (own, "gitdir", NULL);
    g_autofree char *file = link != NULL ? g_canonicalize_filename (g_strchomp (link), own) : NULL;

    if (file == NULL || g_str_equal (file, wanted))
      return TRUE;
  }
  return FALSE;
}

void
tdad_worktree_remove (const char *repository, const char *worktree)
{
  g_autofree char *pool = g_path_get_dirname (worktree);
  g_autofree char *name = g_path_get_basename (worktree);

  tdad_file_remove_tree (pool, name);
  if (is_registered (repository, worktree))
    GIT (repository, NULL, "worktree", "remove", "--force", "--force", worktree);
}

gboolean
tdad_worktree_add (const char *repository, const char *worktree, const char *commit, GError **error)
{
  tdad_worktree_remove (repository, worktree);
  /* A sparse checkout's patterns would hide files from agents, and take their new files away. */
  if (!GIT (repository, error, "-c", "core.sparseCheckout=false", "worktree", "add", "--quiet",
            "--force", "--force", "--detach", "--no-checkout", worktree, commit))
    return FALSE;

  g_autofree char *top = tdad_git_dup_top (repository, error);
  g_autofree char *own = top != NULL ? dup_git_folder (worktree, error) : NULL;
  return own != NULL && tdad_file_write_text (own, SOURCE_FILE, top, error);
}

static gboolean
clean (const char *worktree, GPtrArray *kept, gboolean drop_ignored, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GRegex) special = g_regex_new ("[][*?\\\\ ]", 0, 0, NULL);

  g_strv_builder_add_many (builder, "clean", drop_ignored ? "-ffdxq" : "-ffdq",
                           "--exclude=node_modules", NULL);
  for (guint i = 0; i < kept->len; i++) {
    g_autofree char *escaped = g_regex_replace (special, kept->pdata[i], -1, 0, "\\\\\\0", 0, NULL);
    g_autofree char *option = g_strconcat ("--exclude=/", escaped, NULL);
    g_strv_builder_add (builder, option);
  }

  g_auto (GStrv) arguments = g_strv_builder_end (builder);
  return tdad_git_do (worktree, NULL, (const char *const *)arguments, error);
}

static GPtrArray *
list_below (GPtrArray *paths, const char *folder)
{
  GPtrArray *below = g_ptr_array_new ();

  for (guint i = 0; i < paths->len; i++)
    if (tdad_path_is_within (paths->pdata[i], folder) && !g_str_equal (paths->pdata[i], folder))
      g_ptr_array_add (below, (char *)paths->pdata[i] + strlen (folder) + 1);
  return below;
}

/* With @kept NULL, untracked files in them stay. */
static gboolean
fill_submodules (const char *worktree, GPtrArray *kept, gboolean drop_ignored, GError **error)
{
  if (!tdad_submodules_exist (worktree))
    return TRUE;

  g_autofree char *own = dup_git_folder (worktree, error);
  g_autoptr (GBytes) stored = own != NULL ? tdad_file_read (own, SOURCE_FILE, error) : NULL;
  g_autofree char *source
      = stored != NULL ? g_strndup (g_bytes_get_data (stored, NULL), g_bytes_get_size (stored))
                       : NULL;
  g_autoptr (GPtrArray) filled
      = source != NULL ? tdad_submodules_fill (worktree, source, error) : NULL;

  for (guint i = 0; filled != NULL && kept != NULL && i < filled->len; i++) {
    g_autofree char *folder = g_build_filename (worktree, filled->pdata[i], NULL);
    g_autoptr (GPtrArray) kept_there = list_below (kept, filled->pdata[i]);

    if (!clean (folder, kept_there, drop_ignored, error))
      return FALSE;
  }
  return filled != NULL;
}

static gboolean
point_head (const char *worktree, const char *commit, const char *branch, GError **error)
{
  if (!check_present (worktree, error))
    return FALSE;

  g_autofree char *now_on = tdad_git_dup_branch (worktree);
  gboolean is_on_branch = g_strcmp0 (now_on, branch) == 0;
  g_autofree char *now_at = is_on_branch ? tdad_git_resolve (worktree, "HEAD") : NULL;
  if (g_strcmp0 (now_at, commit) == 0)
    return TRUE;
  return GIT (worktree, error, "update-ref", "--no-deref", branch != NULL ? branch : "HEAD", commit)
         && (is_on_branch || branch == NULL
             || GIT (worktree, error, "symbolic-ref", "HEAD", branch));
}

/* Makes git read every file again, where it would overlook a change. */
static void
drop_misleading_index (const TdadGitStatus *status)
{
  if (status->index->flags & (TDAD_INDEX_ASSUMED_UNCHANGED | TDAD_INDEX_SKIPPED)
      || status->others->has_displaced_folder || tdad_git_status_has_disguised_file (status))
    tdad_file_remove_tree (status->place->git_folder, "index");
}

static gboolean
is_kept (GPtrArray *kept, const char *path)
{
  for (guint i = 0; i < kept->len; i++)
    if (tdad_path_is_within (path, kept->pdata[i]))
      return TRUE;
  return FALSE;
}

static gboolean
are_all_kept (GPtrArray *kept, GPtrArray *paths)
{
  for (guint i = 0; i < paths->len; i++)
    if (!is_kept (kept, paths->pdata[i]) && !g_str_has_suffix (paths->pdata[i], "node_modules/"))
      return FALSE;
  return TRUE;
}

static gboolean
holds_any (const char *folder, GPtrArray *paths)
{
  for (guint i = 0; i < paths->len; i++)
    if (g_str_has_prefix (paths->pdata[i], folder))
      return TRUE;
  return FALSE;
}

/* Whether clean() would certainly remove nothing. */
static gboolean
is_clean (const TdadOthers *others, GPtrArray *kept, gboolean drop_ignored)
{
  for (guint i = 0; i < others->untracked->len; i++)
    if (!is_kept (kept, others->untracked->pdata[i]))
      return FALSE;
  if (!are_all_kept (kept, others->packages)
      || (drop_ignored && !are_all_kept (kept, others->ignored)))
    return FALSE;
  for (guint i = others->n_tracked_folders; i < others->folders->len; i++) {
    const char *folder = others->folders->pdata[i];

    if (!is_kept (kept, folder) && !holds_any (folder, others->ignored)
        && !holds_any (folder, others->untracked) && !holds_any (folder, others->packages))
      return FALSE;
  }
  return TRUE;
}

/* NULL if the index is damaged. */
static TdadGitStatus *
take_status (const char *worktree)
{
  return tdad_git_status_take (worktree, NULL);
}

static gboolean
needs_reset (const TdadGitStatus *status, const char *commit)
{
  return status == NULL || tdad_refs_may_be_merging (status->place)
         || !tdad_git_status_matches (status, commit);
}

gboolean
tdad_worktree_restore (const char *worktree, GError **error)
{
  g_autofree char *head = tdad_git_resolve (worktree, "HEAD");
  g_autoptr (TdadGitStatus) status = take_status (worktree);

  return check_present (worktree, error)
         && (!needs_reset (status, head) || GIT (worktree, error, "reset", "--quiet", "--hard"));
}

gboolean
tdad_worktree_check_out (const char *worktree, const char *commit, const char *branch,
                         GPtrArray *kept, gboolean drop_ignored, GError **error)
{
  if (!point_head (worktree, commit, branch, error))
    return FALSE;

  g_autoptr (TdadGitStatus) status = take_status (worktree);
  if (needs_reset (status, commit)) {
    if (status != NULL)
      drop_misleading_index (status);
    if (!GIT (worktree, error, "reset", "--quiet", "--hard", commit))
      return FALSE;
  }

  g_autoptr (TdadGitPlace) place = NULL;
  g_autoptr (TdadOthers) others = tdad_others_find_around (worktree, &place, NULL);
  return ((others != NULL && is_clean (others, kept, drop_ignored))
          || clean (worktree, kept, drop_ignored, error))
         && fill_submodules (worktree, kept, drop_ignored, error);
}

gboolean
tdad_worktree_reclaim (const char *worktree, const char *commit, const char *branch, GError **error)
{
  g_autoptr (TdadGitPlace) place = find_place (worktree, error);

  if (place == NULL)
    return FALSE;

  g_autoptr (TdadGitStatus) status = take_status (worktree);
  /* The lock of a killed command. */
  tdad_file_remove_tree (place->git_folder, "index.lock");
  if (status != NULL)
    drop_misleading_index (status);
  else
    tdad_file_remove_tree (place->git_folder, "index");

  g_autoptr (TdadIndexFile) index = tdad_index_file_load (place, NULL, NULL);
  gboolean is_intact = index != NULL && index->flags == 0 && !tdad_refs_may_be_merging (place)
                       && tdad_index_matches (place, index, commit);
  return point_head (worktree, commit, branch, error)
         && (is_intact || GIT (worktree, error, "reset", "--quiet", commit));
}

/* Whether the index itself says that nothing is staged. */
static gboolean
is_index_at_head (const char *worktree)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (worktree, NULL);
  g_autoptr (TdadIndexFile) index = place != NULL ? tdad_index_file_load (place, NULL, NULL) : NULL;
  g_autofree char *head = tdad_git_resolve (worktree, "HEAD");

  return index != NULL && tdad_index_matches (place, index, head);
}

static gboolean
has_staged (const char *worktree)
{
  return !is_index_at_head (worktree) && !GIT (worktree, NULL, "diff", "--cached", "--quiet");
}

/* Not with `git commit`, which would stamp every file once more. */
static gboolean
commit_without_hooks (const char *worktree, const char *message, GError **error)
{
  g_autoptr (TdadGitPlace) place = find_place (worktree, error);
  g_autofree char *head = tdad_git_resolve (worktree, "HEAD");

  if (place == NULL)
    return FALSE;
  if (tdad_file_exists (place->git_folder, "MERGE_HEAD") || head == NULL)
    return GIT (worktree, error, "commit", "--quiet", "--no-gpg-sign", "-m", message);
  if (is_index_at_head (worktree))
    return TRUE;

  g_autofree char *before = tdad_refs_dup_tree (place, head);
  g_autofree char *tree = tdad_git_run (worktree, error, "write-tree", NULL);
  if (tree == NULL || g_strcmp0 (tree, before) == 0)
    return tree != NULL;

  g_autofree char *commit = tdad_git_run (worktree, error, "commit-tree", "--no-gpg-sign", "-p",
                                          head, "-m", message, tree, NULL);
  return commit != NULL && GIT (worktree, error, "update-ref", "-m", message, "HEAD", commit, head);
}

char *
tdad_worktree_save (const char *worktree, GPtrArray *paths, const char *message, GError **error)
{
  g_autoptr (GPtrArray) submodules
      = check_present (worktree, error) ? tdad_submodules_list (worktree, error) : NULL;
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  if (submodules == NULL)
    return NULL;
  /* A commit that was made in a worktree's submodule exists nowhere else. */
  for (guint i = 0; i < paths->len; i++)
    if (!g_ptr_array_find_with_equal_func (submodules, paths->pdata[i], g_str_equal, NULL))
      g_ptr_array_add (files, paths->pdata[i]);

  g_autoptr (GBytes) input = tdad_git_join_paths (files, "");
  if (files->len > 0
      && !tdad_git_do (worktree, input,
                       WORDS ("update-index", "--add", "--remove", "--replace", "-z", "--stdin"),
                       error))
    return NULL;
  if (!commit_without_hooks (worktree, message, error))
    return NULL;

  char *head = tdad_git_resolve (worktree, "HEAD");
  return head != NULL ? head : tdad_git_run (worktree, error, "rev-parse", "HEAD", NULL);
}

GPtrArray *
tdad_worktree_apply (const char *worktree, const char *base, const char *head, GError **error)
{
  g_autoptr (GHashTable) conflicts = tdad_text_set_new ();
  g_autoptr (GError) cause = NULL;
  g_autofree char *tree = g_strconcat (head, "^{tree}", NULL);
  /* Picking this commit is a three-way merge whose base is @base, whatever the histories are. Its
   * subject appears in conflict markers. */
  g_autofree char *change = check_present (worktree, error)
                                ? tdad_git_run (worktree, error, "commit-tree", "--no-gpg-sign",
                                                "-p", base, "-m", "incoming", tree, NULL)
                                : NULL;

  if (change == NULL)
    return NULL;
  if (!GIT (worktree, &cause, "cherry-pick", "--no-commit", "--no-rerere-autoupdate", change)
      && (!tdad_git_list (worktree, conflicts,
                          WORDS ("diff", "-z", "--name-only", "--diff-filter=U"), NULL)
          || g_hash_table_size (conflicts) == 0)) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return NULL;
  }
  return tdad_text_set_list (conflicts);
}

GPtrArray *
tdad_worktree_catch_up (const char *worktree, const char *base, const char *tip, GError **error)
{
  g_autoptr (GPtrArray) conflicts = tdad_worktree_apply (worktree, base, tip, error);
  g_autofree char *own = conflicts != NULL ? dup_git_folder (worktree, error) : NULL;
  g_autofree char *parent = g_strconcat (tip, "\n", NULL);

  /* With the tip as a parent, `git diff main...` shows only the job's own change. */
  return own != NULL && tdad_file_write_text (own, "MERGE_HEAD", parent, error)
                 && fill_submodules (worktree, NULL, FALSE, error)
             ? g_steal_pointer (&conflicts)
             : NULL;
}

const char *
tdad_worktree_find_markers (const char *worktree, const char *const *paths)
{
  for (const char *const *path = paths; *path != NULL; path++) {
    g_autofree char *text = tdad_file_read_text (worktree, *path, NULL);

    if (text != NULL && g_regex_match_simple ("^(<{7}|>{7})( |$)", text, G_REGEX_MULTILINE, 0))
      return *path;
  }
  return NULL;
}

gboolean
tdad_worktree_take_file (const char *worktree, const char *commit, const char *path, GError **error)
{
  g_autofree char *object = g_strconcat (commit, ":", path, NULL);
  g_autofree char *literal = g_strconcat (":(literal)", path, NULL);

  if (GIT (worktree, NULL, "cat-file", "-e", object))
    return GIT (worktree, error, "checkout", "--quiet", commit, "--", literal);
  return GIT (worktree, error, "rm", "--quiet", "--force", "--ignore-unmatch", "--", literal);
}

gboolean
tdad_worktree_commit (const char *worktree, const char *message, GCancellable *cancel,
                      GError **error)
{
  return !has_staged (worktree)
         || tdad_hooked_commit_make (&(TdadHookedCommit){ worktree, NULL, message }, cancel, error);
}

gboolean
tdad_worktree_try_hooks (const char *worktree, const char *message, GCancellable *cancel)
{
  return tdad_hooked_commit_make (&(TdadHookedCommit){ worktree, NULL, message }, cancel, NULL);
}

static gboolean
are_alike (const TdadIndexFile *index, const TdadIndexEntry *one, const TdadIndexEntry *other)
{
  return other != NULL && one->mode == other->mode
         && memcmp (one->object, other->object, g_checksum_type_get_length (index->object_hash))
                == 0;
}

/* Path → its entry in @staged, for the frozen files that now differ from that. */
static GHashTable *
find_rewritten (const char *worktree, const TdadIndexFile *staged, TdadPathFilter is_frozen,
                GError **error)
{
  g_autoptr (TdadGitStatus) status = tdad_git_status_take (worktree, error);
  g_autoptr (GPtrArray) changed
      = status != NULL ? tdad_git_status_list_changed (status, error) : NULL;
  g_autoptr (GHashTable) is_changed = g_hash_table_new (g_str_hash, g_str_equal);

  if (changed == NULL)
    return NULL;
  for (guint i = 0; i < changed->len; i++)
    g_hash_table_add (is_changed, changed->pdata[i]);

  GHashTable *rewritten = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = 0; i < staged->entries->len; i++) {
    const TdadIndexEntry *entry = tdad_index_file_get (staged, i);
    /* Unless a hook has added or removed a file, it is still at the same position. */
    const TdadIndexEntry *now
        = i < status->index->entries->len ? tdad_index_file_get (status->index, i) : NULL;

    if (now == NULL || !g_str_equal (now->path, entry->path))
      now = tdad_index_file_find (status->index, entry->path);
    if (entry->mode != TDAD_MODE_SUBMODULE
        && (g_hash_table_contains (is_changed, entry->path) || !are_alike (staged, entry, now))
        && is_frozen (entry->path))
      g_hash_table_insert (rewritten, g_strdup (entry->path), tdad_index_dup_entry (staged, entry));
  }
  return rewritten;
}

gboolean
tdad_worktree_undo_hooks (const char *worktree, const TdadIndexFile *staged,
                          TdadPathFilter is_frozen, GError **error)
{
  g_autoptr (GHashTable) rewritten = find_rewritten (worktree, staged, is_frozen, error);

  if (rewritten == NULL || g_hash_table_size (rewritten) == 0)
    return rewritten != NULL;

  g_autoptr (GPtrArray) paths = tdad_text_set_list (rewritten);
  g_autoptr (GBytes) names = tdad_git_join_paths (paths, "");
  g_autoptr (GBytes) literals = tdad_git_join_paths (paths, ":(literal)");
  return tdad_index_set (worktree, NULL, rewritten, error)
         && tdad_git_do (worktree, names, WORDS ("checkout-index", "--force", "-z", "--stdin"),
                         error)
         && tdad_git_do (worktree, literals,
                         WORDS ("commit", "--quiet", "--amend", "--no-edit", "--allow-empty",
                                "--only", "--pathspec-from-file=-", "--pathspec-file-nul"),
                         error);
}
