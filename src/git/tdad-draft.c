#include "git/tdad-draft.h"

#include "base/tdad-file.h"
#include "git/tdad-diff.h"
#include "git/tdad-git-command.h"
#include "git/tdad-git-place.h"
#include "git/tdad-index.h"

/* The trailer tells it from a commit of the user's, on a job's branch. */
#define MESSAGE "wip: your uncommitted files\n\nTdad-Job: none"
#define DATE "1000000000 +0000"

char *
tdad_draft_commit (const char *root, const char *parent, const char *tree, GError **error)
{
  g_autoptr (TdadCommand) git = tdad_git_command_with (
      root, WORDS ("GIT_AUTHOR_DATE=" DATE, "GIT_COMMITTER_DATE=" DATE), NULL,
      WORDS ("commit-tree", "--no-gpg-sign", "-p", parent, "-m", MESSAGE, tree), error);

  return git != NULL ? tdad_command_dup_text (git) : NULL;
}

static GBytes *
read_entry (const char *top, const char *entry)
{
  g_autoptr (TdadCommand) git
      = entry[0] != '\0' ? tdad_git_command (
                               top, NULL, WORDS ("cat-file", "blob", strchr (entry, ' ') + 1), NULL)
                         : NULL;

  return git != NULL ? g_bytes_ref (git->output) : NULL;
}

/* NULL for NULL. */
static char *
store_entry (const char *top, const char *mode, GBytes *content)
{
  g_autoptr (TdadCommand) git
      = content != NULL
            ? tdad_git_command (top, content, WORDS ("hash-object", "-w", "--stdin"), NULL)
            : NULL;
  g_autofree char *object = git != NULL ? tdad_command_dup_text (git) : NULL;

  return object != NULL ? g_strdup_printf ("%.6s %s", mode, object) : NULL;
}

static GBytes *
read_plain_file (const char *top, const char *entry)
{
  return g_str_has_prefix (entry, "100") ? read_entry (top, entry) : NULL;
}

static char *
merge_by_lines (const char *top, const TdadTreeChange *ours, const char *theirs,
                GPtrArray *conflicts)
{
  g_autoptr (GBytes) base = read_plain_file (top, ours->before);
  g_autoptr (GBytes) our_version = read_plain_file (top, ours->after);
  g_autoptr (GBytes) their_version = read_plain_file (top, theirs);
  gboolean has_conflicts = TRUE;
  g_autoptr (GBytes) merged
      = our_version != NULL && their_version != NULL
            ? tdad_diff_merge (base, their_version, our_version, &has_conflicts)
            : NULL;
  gboolean keeps_mode = strncmp (ours->before, ours->after, strlen ("100644")) == 0;
  char *entry = store_entry (top, keeps_mode ? theirs : ours->after, merged);

  if (has_conflicts || entry == NULL)
    g_ptr_array_add (conflicts, g_strdup (ours->path));
  /* A file that one side has removed and the other has changed stays. */
  return entry == NULL && theirs[0] == '\0' ? g_strdup (ours->after) : entry;
}

/* NULL if @theirs, the parent's entry, stays. */
static char *
merge_entry (const char *top, const TdadDraftChange *change, const TdadTreeChange *ours,
             const char *theirs)
{
  g_autoptr (GBytes) base = read_entry (top, ours->before);
  g_autoptr (GBytes) our_version = read_entry (top, ours->after);
  g_autoptr (GBytes) their_version = read_entry (top, theirs);
  g_autoptr (GBytes) merged = change->merge (ours->path, base, our_version, their_version);
  char *entry = store_entry (top, "100644", merged);

  if (g_strcmp0 (entry, theirs) == 0)
    g_clear_pointer (&entry, g_free);
  return entry;
}

/* Path → entry, for all that differs from @parent. */
static GHashTable *
choose_entries (const char *top, const char *parent, const TdadDraftChange *change, GError **error)
{
  g_autoptr (GPtrArray) ours = tdad_tree_list_changes (top, change->from, change->to, error);
  g_autoptr (GPtrArray) theirs
      = ours != NULL ? tdad_tree_list_changes (top, change->from, parent, error) : NULL;
  g_autoptr (GHashTable) in_parent = g_hash_table_new (g_str_hash, g_str_equal);

  if (theirs == NULL)
    return NULL;
  for (guint i = 0; i < theirs->len; i++)
    g_hash_table_insert (in_parent, ((TdadTreeChange *)theirs->pdata[i])->path,
                         ((TdadTreeChange *)theirs->pdata[i])->after);

  GHashTable *entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = 0; i < ours->len; i++) {
    const TdadTreeChange *file = ours->pdata[i];
    const char *other = g_hash_table_lookup (in_parent, file->path);

    if (g_strcmp0 (other, file->after) == 0
        || (change->is_wanted != NULL && !change->is_wanted (file->path, change->data)))
      continue;

    char *entry = other == NULL               ? g_strdup (file->after)
                  : change->conflicts != NULL ? merge_by_lines (top, file, other, change->conflicts)
                  : change->merge != NULL     ? merge_entry (top, change, file, other)
                                              : NULL;
    if (entry != NULL)
      g_hash_table_insert (entries, g_strdup (file->path), entry);
  }
  return entries;
}

static char *
write_tree (const TdadGitPlace *place, const char *parent, GHashTable *entries, GError **error)
{
  g_autofree char *name = g_strdup_printf ("tdad-draft-index-%08x", g_random_int ());
  g_autofree char *index = g_build_filename (place->git_folder, name, NULL);
  char *tree = tdad_index_do (place->top, index, NULL,
                              WORDS ("-c", "core.sparseCheckout=false", "-c",
                                     "core.splitIndex=false", "read-tree", parent),
                              error)
                       && tdad_index_set (place->top, index, entries, error)
                   ? tdad_index_write_tree (place->top, index, error)
                   : NULL;

  tdad_file_remove_tree (place->git_folder, name);
  return tree;
}

char *
tdad_draft_apply (const char *root, const char *parent, const TdadDraftChange *change,
                  GError **error)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (root, error);
  g_autoptr (GHashTable) entries
      = place != NULL ? choose_entries (place->top, parent, change, error) : NULL;

  if (entries == NULL)
    return NULL;
  if (g_hash_table_size (entries) == 0)
    return g_strdup (parent);

  g_autofree char *tree = write_tree (place, parent, entries, error);
  return tree != NULL ? tdad_draft_commit (root, parent, tree, error) : NULL;
}

char *
tdad_draft_put_file (const char *root, const char *parent, const char *path, GBytes *content,
                     GError **error)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (root, error);
  g_autoptr (TdadCommand) git
      = place != NULL
            ? tdad_git_command (root, content,
                                WORDS ("hash-object", "-w", "--stdin", "--path", path), error)
            : NULL;

  if (git == NULL)
    return NULL;

  g_autofree char *object = tdad_command_dup_text (git);
  g_autoptr (GHashTable) entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_hash_table_insert (entries, tdad_git_place_dup_from_top (place, path),
                       g_strconcat ("100644 ", object, NULL));

  g_autofree char *tree = write_tree (place, parent, entries, error);
  return tree != NULL ? tdad_draft_commit (root, parent, tree, error) : NULL;
}
