#include "git/tdad-private-git.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git-command.h"
#include "git/tdad-git-config.h"
#include "git/tdad-git-place.h"
#include "git/tdad-git.h"
#include "git/tdad-submodules.h"
#include <unistd.h>

/* Where things appear in the sandbox. */
#define OWN_FOLDER "/run/tdad/git"
#define USERS_FOLDER "/run/tdad/users"

#define MAX_DEPTH 5

/* A commit inside is never signed, and nothing can be pushed. */
#define FIXED_CONFIG                                                                               \
  "[commit]\ngpgsign = false\n[tag]\ngpgsign = false\n[gc]\nauto = 0\n"                            \
  "[maintenance]\nauto = false\n[url \"sandbox-forbids-push://\"]\npushInsteadOf = \"\"\n"

/* A repository may borrow objects from another, and that from a third. */
static void
add_alternates (GPtrArray *files, const char *objects, guint depth)
{
  g_autofree char *text
      = depth < MAX_DEPTH ? tdad_file_read_text (objects, "info/alternates", NULL) : NULL;
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);

  for (char **line = lines; *line != NULL; line++) {
    if (**line == '\0' || **line == '#')
      continue;
    g_ptr_array_add (files, g_canonicalize_filename (*line, objects));
    add_alternates (files, files->pdata[files->len - 1], depth + 1);
  }
}

static char *
dup_git_folder (const char *top)
{
  g_autofree char *pointer = tdad_file_read_text (top, ".git", NULL);
  g_autofree char *named = tdad_text_capture ("^gitdir: (.+)", pointer);
  g_autofree char *folder = g_canonicalize_filename (named != NULL ? named : ".git", top);

  return tdad_file_follow_links (folder, NULL, NULL);
}

static void
add_submodules (GPtrArray *folders, const char *top)
{
  g_autoptr (GPtrArray) paths
      = tdad_submodules_exist (top) ? tdad_submodules_list (top, NULL) : NULL;

  for (guint i = 0; paths != NULL && i < paths->len; i++) {
    g_autofree char *submodule = g_build_filename (top, paths->pdata[i], NULL);

    if (tdad_file_exists (submodule, ".git")) {
      g_ptr_array_add (folders, dup_git_folder (submodule));
      add_submodules (folders, submodule);
    }
  }
}

TdadGitSource *
tdad_git_source_new (const char *root)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (root, NULL);
  g_autoptr (TdadCommand) settings
      = place != NULL
            ? tdad_git_command (
                  root, NULL, WORDS ("config", "--list", "--includes", "--show-scope", "-z"), NULL)
            : NULL;

  if (settings == NULL)
    return NULL;

  TdadGitSource *self = g_new0 (TdadGitSource, 1);
  self->top = g_strdup (place->top);
  self->common = tdad_file_follow_links (place->common_folder, NULL, NULL);
  self->named_files = g_ptr_array_new_with_free_func (g_free);
  self->local_config = tdad_git_config_rewrite (settings->output, FALSE, self->named_files);
  self->global_config = tdad_git_config_rewrite (settings->output, TRUE, self->named_files);

  g_autofree char *objects = g_build_filename (self->common, "objects", NULL);
  add_alternates (self->named_files, objects, 0);
  self->submodules = g_ptr_array_new_with_free_func (g_free);
  add_submodules (self->submodules, self->top);
  return self;
}

void
tdad_git_source_free (TdadGitSource *self)
{
  g_free (self->top);
  g_free (self->common);
  g_free (self->local_config);
  g_free (self->global_config);
  g_ptr_array_unref (self->named_files);
  g_ptr_array_unref (self->submodules);
  g_free (self);
}

char *
tdad_git_source_find_worktree (const TdadGitSource *self, const char *folder)
{
  g_autofree char *worktrees = g_build_filename (self->common, "worktrees", NULL);
  g_autofree char *top = g_strdup (folder);

  for (; strlen (top) > 1 && !g_str_equal (top, self->top); *strrchr (top, '/') = '\0') {
    g_autofree char *own = dup_git_folder (top);

    if (tdad_path_is_within (own, worktrees))
      return g_steal_pointer (&top);
  }
  return NULL;
}

/* With its time, by which git tells the entries that it can trust. */
static void
copy_file (const char *from_folder, const char *name, const char *to_folder, const char *new_name)
{
  g_autofree char *from = g_build_filename (from_folder, name, NULL);
  g_autofree char *to = g_build_filename (to_folder, new_name, NULL);

  tdad_file_copy (from, to);
}

static void
copy_state (const TdadGitSource *source, const TdadPrivateGit *self, const char *users,
            const char *own)
{
  static const char *const shared[] = { "shallow", "info/exclude", "info/attributes" };
  g_autoptr (GPtrArray) names = tdad_file_list (users, ".");

  copy_file (self->index != NULL ? "/" : users, self->index != NULL ? self->index : "index", own,
             "index");
  copy_file (users, "info/sparse-checkout", own, "info/sparse-checkout");
  for (guint i = 0; i < names->len; i++)
    if (g_str_has_prefix (names->pdata[i], "sharedindex."))
      copy_file (users, names->pdata[i], own, names->pdata[i]);
  for (guint i = 0; i < G_N_ELEMENTS (shared); i++)
    copy_file (source->common, shared[i], own, shared[i]);
}

/* Not atomic, and so not synced: nothing here outlasts the sandbox. */
static gboolean
put (const char *folder, const char *name, const char *text, GError **error)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static gboolean
write_refs (const char *workspace, const char *users, const char *own, GError **error)
{
  g_autofree char *listed = tdad_git_run (workspace, NULL, "show-ref", "--head", NULL);
  g_auto (GStrv) lines = g_strsplit (listed != NULL ? listed : "", "\n", -1);
  g_autofree char *head = tdad_file_read_text (users, "HEAD", NULL);
  g_autoptr (GString) refs = g_string_new (NULL);
  g_autofree char *commit = NULL;

  for (char **line = lines; *line != NULL; line++) {
    if (g_str_has_suffix (*line, " HEAD"))
      commit = g_strdup_printf ("%.*s\n", (int)strcspn (*line, " "), *line);
    else if (!g_str_has_suffix (*line, " refs/stash"))
      g_string_append_printf (refs, "%s\n", *line);
  }

  /* A repository that keeps its refs in a table names no real branch there. */
  gboolean has_branch = head != NULL && strstr (head, "/.invalid") == NULL;
  return put (own, "packed-refs", refs->str, error)
         && put (own, "HEAD",
                 has_branch       ? head
                 : commit != NULL ? commit
                                  : "ref: refs/heads/main\n",
                 error);
}

/* A hook is often a link to a script in the project, which then leads to the workspace's. */
static void
copy_hooks (const TdadGitSource *source, const char *workspace, const char *from, const char *to,
            guint depth)
{
  g_autofree char *real = tdad_file_follow_links (from, NULL, NULL);
  g_autofree char *counterpart
      = tdad_path_is_within (real, source->top) && !tdad_path_is_within (real, source->common)
            ? g_strconcat (workspace, real + strlen (source->top), NULL)
            : NULL;

  if (counterpart != NULL && g_file_test (counterpart, G_FILE_TEST_EXISTS)
      && symlink (counterpart, to) == 0)
    return;
  if (!g_file_test (real, G_FILE_TEST_IS_DIR)) {
    tdad_file_copy (real, to);
    return;
  }

  g_autoptr (GPtrArray) names = tdad_file_list (real, ".");
  g_mkdir_with_parents (to, 0700);
  for (guint i = 0; depth < MAX_DEPTH && i < names->len; i++) {
    g_autofree char *hook = g_build_filename (real, names->pdata[i], NULL);
    g_autofree char *copy = g_build_filename (to, names->pdata[i], NULL);

    if (!g_str_has_suffix (hook, ".sample"))
      copy_hooks (source, workspace, hook, copy, depth + 1);
  }
}

static void
mount_part (const TdadGitSource *source, const char *name, const char *folder, TdadMounts *mounts)
{
  g_autofree char *users = g_build_filename (source->common, name, NULL);
  g_autofree char *path = g_build_filename (folder, name, NULL);

  if (g_file_test (users, G_FILE_TEST_EXISTS))
    tdad_mounts_set (mounts, TDAD_MOUNT_READ, path, users);
}

/* Our own git runs a filter or a merge driver outside the sandbox, so no agent may change its
 * script. */
static void
mount_named_files (const TdadGitSource *source, const char *workspace, TdadMounts *mounts)
{
  for (guint i = 0; i < source->named_files->len; i++) {
    const char *name = source->named_files->pdata[i];
    g_autofree char *path = g_canonicalize_filename (name, workspace);
    g_autofree char *real = tdad_file_follow_links (path, NULL, NULL);

    if (tdad_path_is_within (real, workspace)
            ? g_file_test (real, G_FILE_TEST_IS_REGULAR)
            : g_path_is_absolute (name) && tdad_mounts_get_access (mounts, real) == TDAD_MOUNT_HIDE)
      tdad_mounts_add (mounts, TDAD_MOUNT_READ, path);
  }
}

static void
mount_parts (const TdadGitSource *source, const char *workspace, const char *inside,
             TdadMounts *mounts)
{
  mount_part (source, "objects", USERS_FOLDER, mounts);
  /* git-lfs looks beside the objects that are borrowed. */
  mount_part (source, "lfs", USERS_FOLDER, mounts);
  /* Without its keys, an encrypting filter stops git. */
  mount_part (source, "git-crypt", inside, mounts);
  mount_part (source, "crypt", inside, mounts);
  /* A worktree's submodules are repositories of their own, which only borrow. */
  for (guint i = 0; i < source->submodules->len; i++) {
    g_autofree char *path
        = g_build_filename (source->submodules->pdata[i],
                            g_str_equal (workspace, source->top) ? NULL : "objects", NULL);

    tdad_mounts_set (mounts, TDAD_MOUNT_READ, path, NULL);
  }
  mount_named_files (source, workspace, mounts);
}

gboolean
tdad_private_git_add (const TdadGitSource *source, const TdadPrivateGit *self, TdadMounts *mounts,
                      GError **error)
{
  static const char *const folders[] = { "objects/info", "objects/pack", "refs/heads", "info" };
  g_autofree char *own = g_build_filename (self->folder, TDAD_PRIVATE_GIT_NAME, NULL);
  g_autofree char *users = dup_git_folder (self->workspace);
  g_autofree char *dot_git = g_build_filename (self->workspace, ".git", NULL);
  g_autofree char *pointer = g_build_filename (self->folder, "git-pointer", NULL);
  g_autofree char *config = g_strconcat (source->local_config, FIXED_CONFIG, NULL);
  gboolean is_folder = g_file_test (dot_git, G_FILE_TEST_IS_DIR);

  for (guint i = 0; i < G_N_ELEMENTS (folders); i++) {
    g_autofree char *folder = g_build_filename (own, folders[i], NULL);

    g_mkdir_with_parents (folder, 0700);
  }
  if (!put (own, "config", config, error)
      || !put (own, "objects/info/alternates", USERS_FOLDER "/objects\n", error)
      || !put (self->home, ".gitconfig", source->global_config, error)
      || !put (self->folder, "git-pointer", "gitdir: " OWN_FOLDER "\n", error)
      || !write_refs (self->workspace, users, own, error))
    return FALSE;
  copy_state (source, self, users, own);

  g_autofree char *users_hooks = g_build_filename (source->common, "hooks", NULL);
  g_autofree char *own_hooks = g_build_filename (own, "hooks", NULL);
  copy_hooks (source, self->workspace, users_hooks, own_hooks, 0);
  tdad_mounts_set (mounts, TDAD_MOUNT_WRITE, is_folder ? dot_git : OWN_FOLDER, own);
  if (!is_folder)
    tdad_mounts_set (mounts, TDAD_MOUNT_READ, dot_git, pointer);
  mount_parts (source, self->workspace, is_folder ? dot_git : OWN_FOLDER, mounts);
  return TRUE;
}

static void
copy_missing (const char *from, const char *to, const char *path)
{
  g_autofree char *source = g_build_filename (from, path, NULL);
  g_autofree char *target = g_build_filename (to, path, NULL);

  if (!tdad_file_is_folder (from, path)) {
    if (!g_file_test (source, G_FILE_TEST_IS_SYMLINK))
      tdad_file_copy (source, target);
    return;
  }

  g_autoptr (GPtrArray) names = tdad_file_list (from, path);
  g_mkdir_with_parents (target, 0777);
  for (guint i = 0; i < names->len; i++)
    copy_missing (source, target, names->pdata[i]);
}

void
tdad_private_git_take_large_files (const char *own, const char *root)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (root, NULL);

  if (place != NULL && tdad_file_is_folder (own, "lfs"))
    copy_missing (own, place->common_folder, "lfs/objects");
}
