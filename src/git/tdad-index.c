#include "git/tdad-index.h"

#include "base/tdad-text.h"
#include "git/tdad-git-command.h"
#include "git/tdad-git.h"

static TdadCommand *
run_on_index (const char *top, const char *index, GBytes *input, const char *const *arguments,
              GError **error)
{
  g_autofree char *variable = index != NULL ? g_strconcat ("GIT_INDEX_FILE=", index, NULL) : NULL;

  return tdad_git_command_with (top, WORDS (variable), input, arguments, error);
}

gboolean
tdad_index_do (const char *top, const char *index, GBytes *input, const char *const *arguments,
               GError **error)
{
  g_autoptr (TdadCommand) git = run_on_index (top, index, input, arguments, error);

  return git != NULL;
}

char *
tdad_index_write_tree (const char *top, const char *index, GError **error)
{
  g_autoptr (TdadCommand) git = run_on_index (top, index, NULL, WORDS ("write-tree"), error);

  return git != NULL ? tdad_command_dup_text (git) : NULL;
}

/* Borrows the parts of the output, each of which ends with a NUL. */
static GPtrArray *
split_output (const TdadCommand *git)
{
  gsize length = 0;
  const char *output = g_bytes_get_data (git->output, &length);
  GPtrArray *parts = g_ptr_array_new ();

  for (const char *part = output; part < output + length; part += strlen (part) + 1)
    g_ptr_array_add (parts, (char *)part);
  return parts;
}

static void
free_change (gpointer data)
{
  TdadTreeChange *change = data;

  g_free (change->path);
  g_free (change->before);
  g_free (change->after);
  g_free (change);
}

static char *
dup_entry (const char *mode, const char *object)
{
  return g_str_equal (mode, "000000") ? g_strdup (TDAD_ENTRY_ABSENT)
                                      : g_strconcat (mode, " ", object, NULL);
}

static char *
dup_empty_tree (const char *top, GError **error)
{
  return tdad_git_run (top, error, "hash-object", "-t", "tree", "--stdin", NULL);
}

GPtrArray *
tdad_tree_list_changes (const char *top, const char *from, const char *to, GError **error)
{
  g_autofree char *start = from != NULL ? g_strdup (from) : dup_empty_tree (top, error);
  g_autoptr (TdadCommand) git
      = start != NULL ? tdad_git_command (top, NULL,
                                          WORDS ("diff-tree", "-r", "-z", "--no-renames",
                                                 "--ignore-submodules=none", start, to, "--"),
                                          error)
                      : NULL;

  if (git == NULL)
    return NULL;

  g_autoptr (GPtrArray) parts = split_output (git);
  GPtrArray *changes = g_ptr_array_new_with_free_func (free_change);
  for (guint i = 0; i + 1 < parts->len; i += 2) {
    /* `:MODE MODE OBJECT OBJECT STATUS`, then the path */
    g_auto (GStrv) fields = g_strsplit ((char *)parts->pdata[i] + 1, " ", 5);
    TdadTreeChange *change = g_new (TdadTreeChange, 1);

    *change = (TdadTreeChange){ g_strdup (parts->pdata[i + 1]), dup_entry (fields[0], fields[2]),
                                dup_entry (fields[1], fields[3]) };
    g_ptr_array_add (changes, change);
  }
  return changes;
}

char *
tdad_index_dup_entry (const TdadIndexFile *file, const TdadIndexEntry *entry)
{
  g_autofree char *object = tdad_index_file_dup_object (file, entry->object);

  return entry->flags & TDAD_INDEX_IN_CONFLICT ? g_strdup (TDAD_ENTRY_IN_CONFLICT)
                                               : g_strdup_printf ("%06o %s", entry->mode, object);
}

GHashTable *
tdad_index_read (const char *top, const char *index, GHashTable *skipped, GError **error)
{
  g_autoptr (TdadGitPlace) place = tdad_git_place_find (top, error);
  g_autoptr (TdadIndexFile) file
      = place != NULL ? tdad_index_file_load (place, index, error) : NULL;

  if (file == NULL)
    return NULL;

  GHashTable *entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = 0; i < file->entries->len; i++) {
    const TdadIndexEntry *entry = tdad_index_file_get (file, i);

    g_hash_table_insert (entries, g_strdup (entry->path), tdad_index_dup_entry (file, entry));
    if (skipped != NULL && entry->flags & TDAD_INDEX_SKIPPED)
      g_hash_table_add (skipped, g_strdup (entry->path));
  }
  return entries;
}

const char *
tdad_index_get_entry (GHashTable *entries, const char *path)
{
  const char *entry = g_hash_table_lookup (entries, path);

  return entry != NULL ? entry : TDAD_ENTRY_ABSENT;
}

gboolean
tdad_entry_is_submodule (const char *entry)
{
  return g_str_has_prefix (entry, "160000 ");
}

gboolean
tdad_index_set (const char *top, const char *index, GHashTable *entries, GError **error)
{
  g_autoptr (GPtrArray) paths = tdad_text_set_list (entries);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *any_object = NULL;

  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    const char *entry = g_hash_table_lookup (entries, path);

    /* Mode 0 removes a path, but git still wants an object name of the right length. */
    if (entry[0] == '\0' && any_object == NULL
        && (any_object = dup_empty_tree (top, error)) == NULL)
      return FALSE;
    g_ptr_array_add (lines, entry[0] != '\0' ? g_strconcat (entry, "\t", path, NULL)
                                             : g_strconcat ("0 ", any_object, "\t", path, NULL));
  }

  g_autoptr (GBytes) input = tdad_git_join_paths (lines, "");
  return lines->len == 0
         || tdad_index_do (top, index, input, WORDS ("update-index", "-z", "--index-info"), error);
}

GHashTable *
tdad_index_list_modified (const char *top, const char *index, GError **error)
{
  g_autoptr (TdadCommand) git
      = run_on_index (top, index, NULL, WORDS ("ls-files", "-z", "--modified"), error);

  if (git == NULL)
    return NULL;

  g_autoptr (GPtrArray) paths = split_output (git);
  GHashTable *modified = tdad_text_set_new ();
  for (guint i = 0; i < paths->len; i++)
    g_hash_table_add (modified, g_strdup (paths->pdata[i]));
  return modified;
}
