#include "git/tdad-private-git.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git-command.h"
#include "git/tdad-git-config.h"
#include "git/tdad-git-place.h"
#include "git/tdad-git.h"

/* Where things appear in the sandbox. */
#define OWN_FOLDER "/run/tdad/git"
#define USERS_OBJECTS "/run/tdad/objects"

/* A commit inside is never signed, and nothing can be pushed. */
#define FIXED_CONFIG                                                                               \
  "[commit]\ngpgsign = false\n[tag]\ngpgsign = false\n[gc]\nauto = 0\n"                            \
  "[maintenance]\nauto = false\n[url \"sandbox-forbids-push://\"]\npushInsteadOf = \"\"\n"

/* A repository may borrow objects from another, and that from a third. */
static void
add_alternates (GPtrArray *files, const char *objects, guint depth)
{
  g_autofree char *text = depth < 5 ? tdad_file_read_text (objects, "info/alternates", NULL) : NULL;
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);

  for (char **line = lines; *line != NULL; line++) {
    if (**line == '\0' || **line == '#')
      continue;
    g_ptr_array_add (files, g_canonicalize_filename (*line, objects));
    add_alternates (files, files->pdata[files->len - 1], depth + 1);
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
  g_free (self);
}

static char *
dup_git_folder (const char *top)
{
  g_autofree char *pointer = tdad_file_read_text (top, ".git", NULL);
  g_autofree char *named = tdad_text_capture ("^gitdir: (.+)", pointer);
  g_autofree char *folder = g_canonicalize_filename (named != NULL ? named : ".git", top);

  return tdad_file_follow_links (folder, NULL, NULL);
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
  g_autoptr (GFile) from = g_file_new_build_filename (from_folder, name, NULL);
  g_autoptr (GFile) to = g_file_new_build_filename (to_folder, new_name, NULL);

  g_file_copy (from, to, G_FILE_COPY_ALL_METADATA, NULL, NULL, NULL, NULL);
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

static void
mount_parts (const TdadGitSource *source, const char *inside, TdadMounts *mounts)
{
  /* The submodules' histories, and the keys without which an encrypting filter stops git. */
  static const char *const parts[] = { "hooks", "modules", "git-crypt", "crypt" };
  g_autofree char *objects = g_build_filename (source->common, "objects", NULL);
  g_autofree char *modules = g_build_filename (source->common, "modules", NULL);

  tdad_mounts_set (mounts, TDAD_MOUNT_READ, USERS_OBJECTS, objects);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    g_autofree char *users = g_build_filename (source->common, parts[i], NULL);
    g_autofree char *path = g_build_filename (inside, parts[i], NULL);

    if (g_file_test (users, G_FILE_TEST_EXISTS))
      tdad_mounts_set (mounts, TDAD_MOUNT_READ, path, users);
  }
  /* A worktree's submodules borrow their objects by this path. */
  if (g_str_equal (inside, OWN_FOLDER))
    tdad_mounts_add (mounts, TDAD_MOUNT_READ, modules);
  for (guint i = 0; i < source->named_files->len; i++) {
    g_autofree char *real = tdad_file_follow_links (source->named_files->pdata[i], NULL, NULL);

    if (tdad_mounts_get_access (mounts, real) == TDAD_MOUNT_HIDE)
      tdad_mounts_add (mounts, TDAD_MOUNT_READ, source->named_files->pdata[i]);
  }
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
      || !put (own, "objects/info/alternates", USERS_OBJECTS "\n", error)
      || !put (self->home, ".gitconfig", source->global_config, error)
      || !put (self->folder, "git-pointer", "gitdir: " OWN_FOLDER "\n", error)
      || !write_refs (self->workspace, users, own, error))
    return FALSE;
  copy_state (source, self, users, own);
  tdad_mounts_set (mounts, TDAD_MOUNT_WRITE, is_folder ? dot_git : OWN_FOLDER, own);
  if (!is_folder)
    tdad_mounts_set (mounts, TDAD_MOUNT_READ, dot_git, pointer);
  mount_parts (source, is_folder ? dot_git : OWN_FOLDER, mounts);
  return TRUE;
}
