#include "git/tdad-git-place.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git-command.h"
#include "git/tdad-git-failure.h"

enum { TOP, PREFIX, GIT_FOLDER, COMMON_FOLDER, OBJECT_FORMAT, N_ANSWERS };

#define QUESTIONS                                                                                  \
  "--show-toplevel", "--show-prefix", "--git-dir", "--git-common-dir", "--show-object-format"

static GMutex lock;
static GHashTable *places; /* root → TdadGitPlace */

static void
clear_place (gpointer data)
{
  TdadGitPlace *self = data;

  g_free (self->top);
  g_free (self->prefix);
  g_free (self->git_folder);
  g_free (self->common_folder);
  g_mutex_clear (&self->lock);
  g_datalist_clear (&self->memos);
  g_free (self->nearest);
  tdad_stamp_set_free (self->grounds);
}

void
tdad_git_place_unref (TdadGitPlace *self)
{
  g_atomic_rc_box_release_full (self, clear_place);
}

/* Without the final line feed. */
static char *
dup_output (const TdadCommand *git)
{
  return g_strndup (g_bytes_get_data (git->output, NULL),
                    MAX (g_bytes_get_size (git->output), 1) - 1);
}

static GStrv
ask_one_by_one (const char *root, GError **error)
{
  static const char *const questions[] = { QUESTIONS };
  g_auto (GStrv) answers = g_new0 (char *, N_ANSWERS + 1);

  for (guint i = 0; i < N_ANSWERS; i++) {
    g_autoptr (TdadCommand) git = tdad_git_command (
        root, NULL, WORDS ("rev-parse", "--path-format=absolute", questions[i]), error);

    if (git == NULL)
      return NULL;
    answers[i] = dup_output (git);
  }
  return g_steal_pointer (&answers);
}

static GStrv
ask (const char *root, GError **error)
{
  g_autoptr (TdadCommand) git = tdad_git_command (
      root, NULL, WORDS ("rev-parse", "--path-format=absolute", QUESTIONS), error);
  g_autofree char *output = git != NULL ? dup_output (git) : NULL;
  g_auto (GStrv) answers = output != NULL ? g_strsplit (output, "\n", -1) : NULL;

  /* A folder's name may hold a line feed. */
  return answers == NULL || g_strv_length (answers) == N_ANSWERS ? g_steal_pointer (&answers)
                                                                 : ask_one_by_one (root, error);
}

static TdadGitPlace *
new_place (const char *root, const char *nearest, GError **error)
{
  g_autoptr (TdadStampSet) grounds = tdad_stamp_set_new ();
  g_auto (GStrv) answers = ask (root, error);

  if (answers == NULL)
    return NULL;

  TdadGitPlace *self = g_atomic_rc_box_new0 (TdadGitPlace);
  self->top = g_strdup (answers[TOP]);
  self->prefix = g_strdup (answers[PREFIX]);
  self->git_folder = g_strdup (answers[GIT_FOLDER]);
  self->common_folder = g_strdup (answers[COMMON_FOLDER]);
  self->object_hash
      = g_str_equal (answers[OBJECT_FORMAT], "sha256") ? G_CHECKSUM_SHA256 : G_CHECKSUM_SHA1;
  g_mutex_init (&self->lock);
  self->nearest = g_strdup (nearest);
  tdad_stamp_set_add (grounds, nearest,
                      tdad_file_is_folder (nearest, ".git") ? ".git/config" : ".git");
  tdad_stamp_set_add (grounds, self->common_folder, "config");
  tdad_stamp_set_add (grounds, self->git_folder, "config.worktree");
  self->grounds = g_steal_pointer (&grounds);
  return self;
}

static gboolean
is_gone (gpointer root, gpointer place, gpointer unused)
{
  return !tdad_file_exists (((TdadGitPlace *)place)->git_folder, "HEAD");
}

static TdadGitPlace *
recall (const char *root, const char *nearest)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  TdadGitPlace *place = places != NULL ? g_hash_table_lookup (places, root) : NULL;

  return place != NULL && g_str_equal (place->nearest, nearest)
                 && tdad_stamp_set_holds (place->grounds) && !is_gone (NULL, place, NULL)
             ? g_atomic_rc_box_acquire (place)
             : NULL;
}

static void
remember (const char *root, TdadGitPlace *place)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (places == NULL)
    places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                    (GDestroyNotify)tdad_git_place_unref);
  g_hash_table_foreach_remove (places, is_gone, NULL);
  g_hash_table_insert (places, g_strdup (root), g_atomic_rc_box_acquire (place));
}

TdadGitPlace *
tdad_git_place_find (const char *root, GError **error)
{
  g_autofree char *found = tdad_file_find_upwards (root, ".git");
  const char *nearest = found != NULL ? found : "/";

  if (!tdad_file_exists (nearest, ".git")) {
    tdad_git_fail (error, WORDS ("rev-parse"), "not a git repository");
    return NULL;
  }

  TdadGitPlace *place = g_file_test (root, G_FILE_TEST_IS_DIR) ? recall (root, nearest) : NULL;
  if (place == NULL && (place = new_place (root, nearest, error)) != NULL)
    remember (root, place);
  return place;
}

const char *
tdad_git_place_get_scope (const TdadGitPlace *self)
{
  return g_str_equal (self->top, g_get_home_dir ()) ? self->prefix : "";
}

char *
tdad_git_place_dup_from_top (const TdadGitPlace *self, const char *path)
{
  g_autofree char *joined = g_strconcat ("/", self->prefix, path, NULL);
  g_autofree char *normal = g_canonicalize_filename (joined, "/");

  return g_strdup (normal + strspn (normal, "/"));
}

char *
tdad_git_place_dup_relative (const TdadGitPlace *self, const char *path)
{
  if (g_str_has_prefix (path, self->prefix))
    return g_strdup (path + strlen (self->prefix));

  GString *relative = g_string_new (NULL);
  const char *folder = self->prefix;
  for (gsize length; length = strcspn (folder, "/") + 1, strncmp (folder, path, length) == 0;) {
    folder += length;
    path += length;
  }
  for (; *folder != '\0'; folder++)
    if (*folder == '/')
      g_string_append (relative, "../");
  return g_string_free (g_string_append (relative, path), FALSE);
}

GPtrArray *
tdad_git_place_list_relative (const TdadGitPlace *self, GHashTable *paths)
{
  GPtrArray *list = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  const char *scope = tdad_git_place_get_scope (self);
  GHashTableIter iter;
  gpointer path = NULL;

  for (g_hash_table_iter_init (&iter, paths); g_hash_table_iter_next (&iter, &path, NULL);)
    if (g_str_has_prefix (path, scope))
      g_ptr_array_add (list, tdad_git_place_dup_relative (self, path));
  g_ptr_array_sort (list, tdad_text_compare);
  return list;
}
