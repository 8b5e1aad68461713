#include "guard/tdad-conversation.h"

#include "agent/tdad-agent-kinds.h"
#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "guard/tdad-hook-place.h"
#include <errno.h>
#include <glib/gstdio.h>

#define FORMAT_VERSION 1
#define LOCK_FILE TDAD_GUARD_FOLDER "/conversations.lock"
#define PREFIX "conversation-"
#define KEPT_FOR (2 * G_TIME_SPAN_DAY)

static char *
dup_path (const TdadDialect *dialect, const char *id)
{
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, id, -1);

  return g_strdup_printf (TDAD_GUARD_FOLDER "/" PREFIX "%s-%.16s.json", dialect->id, hash);
}

static int
compare_tests (gconstpointer a, gconstpointer b)
{
  const TdadTrackedTest *one = *(TdadTrackedTest *const *)a;
  const TdadTrackedTest *other = *(TdadTrackedTest *const *)b;

  return one->state != other->state ? (int)one->state - (int)other->state
                                    : strcmp (one->path, other->path);
}

static void
read_json (TdadConversation *self, JsonObject *json)
{
  JsonArray *tests = tdad_json_get_array (json, "tests");
  g_auto (GStrv) features = tdad_json_dup_strings (json, "features");
  g_auto (GStrv) checkouts = tdad_json_dup_strings (json, "checkouts");

  for (guint i = 0; i < tdad_json_length (tests); i++) {
    TdadTrackedTest *test = tdad_tracked_test_from_json (tdad_json_object_at (tests, i));
    if (test != NULL)
      g_ptr_array_add (self->tests, test);
  }
  g_ptr_array_sort (self->tests, compare_tests);
  for (guint i = 0; features[i] != NULL; i++)
    g_ptr_array_add (self->features, g_strdup (features[i]));
  for (guint i = 0; checkouts[i] != NULL; i++)
    g_ptr_array_add (self->checkouts, g_strdup (checkouts[i]));
  self->watched_since = (gint64)CLAMP (tdad_json_get_number (json, "watchedSince", 0), 0, 1e18);
  self->is_in_shell = tdad_json_get_boolean (json, "inShell");
  self->blocked_stops = (guint)CLAMP (tdad_json_get_number (json, "blockedStops", 0), 0, 1000);
  self->settled_files = g_strdup (tdad_json_get_string (json, "settledFiles"));
}

TdadConversation *
tdad_conversation_read (const char *root, const TdadDialect *dialect, const char *id)
{
  TdadConversation *self = g_new0 (TdadConversation, 1);
  g_autofree char *path = dup_path (dialect, id);

  self->root = g_strdup (root);
  self->dialect = dialect;
  self->id = g_strdup (id);
  self->tests = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_tracked_test_free);
  self->features = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->checkouts = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->stored = tdad_file_read_text (root, path, NULL);

  g_autoptr (JsonObject) json = self->stored != NULL ? tdad_json_parse (self->stored, NULL) : NULL;
  if (tdad_json_get_number (json, "version", 0) == FORMAT_VERSION)
    read_json (self, json);
  return self;
}

TdadConversation *
tdad_conversation_edit (const char *root, const TdadDialect *dialect, const char *id,
                        GError **error)
{
  TdadLock *lock
      = tdad_guard_make_folder (root, error) ? tdad_lock_take (root, LOCK_FILE, error) : NULL;
  TdadConversation *self = lock != NULL ? tdad_conversation_read (root, dialect, id) : NULL;

  if (self != NULL)
    self->lock = lock;
  return self;
}

static char *
format (const TdadConversation *self)
{
  g_autoptr (JsonObject) json = json_object_new ();

  json_object_set_int_member (json, "version", FORMAT_VERSION);
  json_object_set_string_member (json, "agent", self->dialect->id);
  json_object_set_string_member (json, "id", self->id);
  for (guint i = 0; i < self->tests->len; i++)
    tdad_tracked_test_to_json (self->tests->pdata[i],
                               tdad_json_append_object (tdad_json_ensure_array (json, "tests")));
  tdad_json_set_strings (json, "features", (const char *const *)self->features->pdata);
  tdad_json_set_strings (json, "checkouts", (const char *const *)self->checkouts->pdata);
  json_object_set_int_member (json, "watchedSince", self->watched_since);
  json_object_set_boolean_member (json, "inShell", self->is_in_shell);
  json_object_set_int_member (json, "blockedStops", self->blocked_stops);
  json_object_set_string_member (json, "settledFiles", self->settled_files);
  return tdad_json_format (json);
}

/* Not tdad_file_write(), which waits for the disk: that takes longer than all the rest of a hook,
 * and no conversation outlives a power cut. */
gboolean
tdad_conversation_save (TdadConversation *self, GError **error)
{
  g_autofree char *path = dup_path (self->dialect, self->id);
  g_autofree char *file = g_build_filename (self->root, path, NULL);
  g_autofree char *draft = g_build_filename (self->root, TDAD_GUARD_FOLDER, "draft", NULL);

  g_return_val_if_fail (self->lock != NULL, FALSE);
  g_ptr_array_sort (self->tests, compare_tests);

  g_autofree char *text = format (self);
  if (g_strcmp0 (text, self->stored) == 0)
    return TRUE;
  g_unlink (draft);
  return g_file_set_contents_full (draft, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, error)
         && (g_rename (draft, file) == 0
             || tdad_fail_cannot_run (error, "%s: %s", path, g_strerror (errno)));
}

void
tdad_conversation_free (TdadConversation *self)
{
  g_clear_pointer (&self->lock, tdad_lock_release);
  g_ptr_array_unref (self->tests);
  g_ptr_array_unref (self->features);
  g_ptr_array_unref (self->checkouts);
  g_free (self->id);
  g_free (self->settled_files);
  g_free (self->root);
  g_free (self->stored);
  g_free (self);
}

TdadTrackedTest *
tdad_conversation_get_test (const TdadConversation *self, const char *path)
{
  for (guint i = 0; i < self->tests->len; i++)
    if (g_str_equal (((TdadTrackedTest *)self->tests->pdata[i])->path, path))
      return self->tests->pdata[i];
  return NULL;
}

TdadTrackedTest *
tdad_conversation_ensure_test (TdadConversation *self, const char *path)
{
  TdadTrackedTest *test = tdad_conversation_get_test (self, path);

  if (test == NULL)
    g_ptr_array_add (self->tests, test = tdad_tracked_test_new (path));
  return test;
}

static GPtrArray *
list_paths (const char *root)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, TDAD_GUARD_FOLDER);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < names->len; i++)
    if (g_str_has_prefix (names->pdata[i], PREFIX))
      g_ptr_array_add (paths, g_build_filename (TDAD_GUARD_FOLDER, names->pdata[i], NULL));
  return paths;
}

static gboolean
is_old (const char *root, const char *path)
{
  return g_get_real_time () - tdad_file_get_change_time (root, path) > KEPT_FOR;
}

GPtrArray *
tdad_conversation_list (const char *root)
{
  g_autoptr (GPtrArray) paths = list_paths (root);
  GPtrArray *all = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_conversation_free);

  g_ptr_array_sort_with_data (paths, tdad_file_compare_newest_first, (gpointer)root);
  for (guint i = 0; i < paths->len && !is_old (root, paths->pdata[i]); i++) {
    g_autoptr (JsonObject) json = tdad_json_read (root, paths->pdata[i], NULL);
    const char *agent = tdad_json_get_string (json, "agent");
    const char *id = tdad_json_get_string (json, "id");
    const TdadDialect *dialect = agent != NULL ? tdad_dialect_find (agent, NULL) : NULL;

    if (dialect != NULL && id != NULL)
      g_ptr_array_add (all, tdad_conversation_read (root, dialect, id));
  }
  return all;
}

void
tdad_conversation_forget (const char *root, const TdadDialect *dialect, const char *id)
{
  g_autofree char *path = dup_path (dialect, id);

  tdad_file_remove_tree (root, path);
}

void
tdad_conversation_forget_old (const char *root)
{
  g_autoptr (GPtrArray) paths = list_paths (root);

  for (guint i = 0; i < paths->len; i++)
    if (is_old (root, paths->pdata[i]))
      tdad_file_remove_tree (root, paths->pdata[i]);
}
