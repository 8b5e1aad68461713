#include "git/tdad-refs.h"

#include "base/tdad-file.h"
#include "git/tdad-git-command.h"

#define POINTER "ref: "
#define BRANCHES "refs/heads/"

/* Enough for `commit SIZE`, a NUL, and the line that names the tree. */
#define COMMIT_START_SIZE 128

static GMutex trees_lock;
static GHashTable *trees; /* commit → tree, which never changes */

static gsize
get_hash_length (const TdadGitPlace *place)
{
  return 2 * g_checksum_type_get_length (place->object_hash);
}

static gboolean
is_hash (const TdadGitPlace *place, const char *text)
{
  gsize length = strspn (text, "0123456789abcdef");

  return length == get_hash_length (place) && text[length] == '\0';
}

static gboolean
has_ref_files (const TdadGitPlace *place)
{
  return !tdad_file_exists (place->common_folder, "reftable");
}

/* What the file of HEAD or of a branch holds. NULL for any other name, or if there is no file. */
static char *
read_ref (const TdadGitPlace *place, const char *name)
{
  gboolean is_head = g_str_equal (name, "HEAD");
  g_autofree char *file
      = g_build_filename (is_head ? place->git_folder : place->common_folder, name, NULL);
  char *text = NULL;

  if ((!is_head && !g_str_has_prefix (name, BRANCHES)) || !has_ref_files (place)
      || g_file_test (file, G_FILE_TEST_IS_SYMLINK)
      || !g_file_get_contents (file, &text, NULL, NULL))
    return NULL;
  return g_strchomp (text);
}

static char *
ask (const TdadGitPlace *place, const char *const *arguments)
{
  g_autoptr (TdadCommand) git = tdad_git_command (place->top, NULL, arguments, NULL);

  return git != NULL ? tdad_command_dup_text (git) : NULL;
}

static char *
ask_for_object (const TdadGitPlace *place, const char *name, const char *type)
{
  g_autofree char *object = g_strdup_printf ("%s^{%s}", name, type);

  return ask (place, WORDS ("rev-parse", "--quiet", "--verify", object));
}

char *
tdad_refs_resolve (const TdadGitPlace *place, const char *name)
{
  g_autofree char *own = read_ref (place, name);
  g_autofree char *found = own != NULL && g_str_has_prefix (own, POINTER)
                               ? read_ref (place, own + strlen (POINTER))
                               : g_strdup (own);

  return found != NULL && is_hash (place, found) ? g_steal_pointer (&found)
                                                 : ask_for_object (place, name, "commit");
}

char *
tdad_refs_dup_branch (const TdadGitPlace *place)
{
  g_autofree char *head = read_ref (place, "HEAD");

  if (head != NULL && is_hash (place, head))
    return NULL;

  /* A branch may itself point to another. */
  const char *branch
      = head != NULL && g_str_has_prefix (head, POINTER) ? head + strlen (POINTER) : NULL;
  g_autofree char *target = branch != NULL ? read_ref (place, branch) : NULL;
  return target != NULL && is_hash (place, target)
             ? g_strdup (branch)
             : ask (place, WORDS ("symbolic-ref", "--quiet", "HEAD"));
}

static char *
read_loose_tree (const TdadGitPlace *place, const char *commit)
{
  g_autofree char *path
      = g_strdup_printf ("%s/objects/%.2s/%s", place->common_folder, commit, commit + 2);
  g_autoptr (GZlibDecompressor) zlib = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  g_autofree char *packed = NULL;
  char start[COMMIT_START_SIZE] = { 0 };
  gsize size = 0;
  gsize n_read = 0;
  gsize n_written = 0;

  /* The last two bytes stay 0, and end both strings whatever the file holds. */
  if (!g_file_get_contents (path, &packed, &size, NULL)
      || g_converter_convert (G_CONVERTER (zlib), packed, size, start, sizeof start - 2,
                              G_CONVERTER_NO_FLAGS, &n_read, &n_written, NULL)
             == G_CONVERTER_ERROR)
    return NULL;

  const char *body = start + strlen (start) + 1;
  if (!g_str_has_prefix (start, "commit ") || !g_str_has_prefix (body, "tree "))
    return NULL;

  g_autofree char *tree = g_strndup (body + strlen ("tree "), get_hash_length (place));
  return is_hash (place, tree) ? g_steal_pointer (&tree) : NULL;
}

static char *
recall_tree (const char *commit)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&trees_lock);

  if (trees == NULL)
    trees = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return g_strdup (g_hash_table_lookup (trees, commit));
}

char *
tdad_refs_dup_tree (const TdadGitPlace *place, const char *commit)
{
  if (!is_hash (place, commit))
    return NULL;

  char *tree = read_loose_tree (place, commit);
  if (tree != NULL || (tree = recall_tree (commit)) != NULL
      || (tree = ask_for_object (place, commit, "tree")) == NULL)
    return tree;

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&trees_lock);
  g_hash_table_insert (trees, g_strdup (commit), g_strdup (tree));
  return tree;
}

gboolean
tdad_refs_may_be_merging (const TdadGitPlace *place)
{
  static const char *const marks[]
      = { "MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "MERGE_MSG", "SQUASH_MSG", "sequencer" };

  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    if (tdad_file_exists (place->git_folder, marks[i]))
      return TRUE;
  return !has_ref_files (place);
}
