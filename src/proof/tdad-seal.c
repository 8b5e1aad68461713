#include "proof/tdad-seal.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "proof/tdad-test-sources.h"
#include "proof/tdad-version.h"
#include <glib/gi18n.h>

#define PROOF_VERSION 1

/* For a link, the hash also names the target, because a test's imports are resolved from where it
 * really is. */
static char *
hash_file (const char *root, const char *path)
{
  g_autofree char *file = g_build_filename (root, path, NULL);
  g_autofree char *real = realpath (file, NULL);
  g_autofree char *version = real != NULL ? tdad_version_of_file (real) : NULL;
  g_autofree char *content = version != NULL ? tdad_version_dup_content (version) : NULL;

  if (content == NULL || g_str_equal (real, file))
    return g_steal_pointer (&content);
  return g_strconcat (content, "@",
                      tdad_path_is_within (real, root) ? real + strlen (root) + 1 : real, NULL);
}

static TdadSeal *
new_empty (void)
{
  TdadSeal *self = g_new0 (TdadSeal, 1);

  self->files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
tdad_seal_update_file (TdadSeal *self, const char *root, const char *path)
{
  char *hash = g_utf8_validate (path, -1, NULL) ? hash_file (root, path) : NULL;

  if (hash != NULL)
    g_hash_table_insert (self->files, g_strdup (path), hash);
  else
    g_hash_table_remove (self->files, path);
}

TdadSeal *
tdad_seal_new (const TdadProject *project, const TdadNode *feature, GPtrArray *also)
{
  TdadSeal *self = new_empty ();
  g_autoptr (TdadTestSources) sources = tdad_test_sources_find (project, feature);
  g_autoptr (GPtrArray) paths = tdad_text_set_list (sources->files);

  for (guint i = 0; i < paths->len; i++)
    tdad_seal_update_file (self, project->root, paths->pdata[i]);
  for (guint i = 0; also != NULL && i < also->len; i++)
    tdad_seal_update_file (self, project->root, also->pdata[i]);
  return self;
}

TdadSeal *
tdad_seal_copy (const TdadSeal *self)
{
  g_autoptr (JsonObject) json = tdad_seal_to_json (self);

  return tdad_seal_from_json (json, NULL);
}

char *
tdad_seal_format (const TdadSeal *self)
{
  g_autoptr (JsonObject) json = tdad_seal_to_json (self);

  return tdad_json_format (json);
}

gboolean
tdad_seal_equal (const TdadSeal *one, const TdadSeal *other)
{
  g_autofree char *text = tdad_seal_format (one);
  g_autofree char *others = tdad_seal_format (other);

  return g_str_equal (text, others);
}

void
tdad_seal_free (TdadSeal *self)
{
  g_hash_table_unref (self->files);
  g_strfreev (self->tests);
  tdad_runner_config_free (self->runner);
  g_free (self);
}

void
tdad_seal_take_result (TdadSeal *self, const TdadResult *result)
{
  self->seen_red |= tdad_result_failed_in_app (result);
  if (result->end != TDAD_RUN_COMPLETE)
    return;
  g_strfreev (self->tests);
  self->tests = g_new0 (char *, result->tests->len + 1);
  for (guint i = 0; i < result->tests->len; i++)
    self->tests[i] = g_strdup (((TdadTestResult *)result->tests->pdata[i])->title);
}

GPtrArray *
tdad_seal_list_broken (const TdadSeal *self, const TdadProject *project, const TdadNode *feature)
{
  g_autoptr (GPtrArray) sealed = tdad_text_set_list (self->files);
  g_autoptr (TdadSeal) now = tdad_seal_new (project, feature, sealed);
  g_autoptr (GPtrArray) paths = tdad_text_set_list (now->files);
  g_autoptr (GHashTable) broken = tdad_text_set_new ();

  g_ptr_array_extend_and_steal (paths, g_steal_pointer (&sealed));
  for (guint i = 0; i < paths->len; i++)
    if (g_strcmp0 (g_hash_table_lookup (self->files, paths->pdata[i]),
                   g_hash_table_lookup (now->files, paths->pdata[i]))
        != 0)
      g_hash_table_add (broken, g_strdup (paths->pdata[i]));
  return tdad_text_set_list (broken);
}

/* A test that several of the runner's projects run has the project's name after its title. */
static gboolean
is_in_project (const char *longer, const char *title)
{
  return g_str_has_prefix (longer, title) && g_str_has_prefix (longer + strlen (title), " (");
}

GPtrArray *
tdad_seal_list_missing (const TdadSeal *self, const TdadResult *result)
{
  GPtrArray *missing = g_ptr_array_new ();

  for (guint i = 0; self->tests != NULL && self->tests[i] != NULL; i++) {
    gboolean is_present = FALSE;

    for (guint j = 0; !is_present && j < result->tests->len; j++) {
      const char *title = ((TdadTestResult *)result->tests->pdata[j])->title;
      is_present = g_str_equal (title, self->tests[i]) || is_in_project (title, self->tests[i]);
    }
    if (!is_present)
      g_ptr_array_add (missing, self->tests[i]);
  }
  return missing;
}

JsonObject *
tdad_seal_to_json (const TdadSeal *self)
{
  JsonObject *json = json_object_new ();
  g_autoptr (GPtrArray) paths = tdad_text_set_list (self->files);

  json_object_set_int_member (json, "version", PROOF_VERSION);
  json_object_set_boolean_member (json, "seenRed", self->seen_red);
  if (self->challenge != TDAD_CHALLENGE_NONE)
    json_object_set_string_member (json, "challenge", tdad_challenge_get_id (self->challenge));
  if (self->tests != NULL)
    tdad_json_set_strings (json, "tests", (const char *const *)self->tests);

  JsonObject *files = tdad_json_ensure_object (json, "files");
  for (guint i = 0; i < paths->len; i++)
    json_object_set_string_member (files, paths->pdata[i],
                                   g_hash_table_lookup (self->files, paths->pdata[i]));
  if (self->runner != NULL)
    json_object_set_object_member (json, "runner", tdad_runner_config_to_json (self->runner));
  return json;
}

TdadSeal *
tdad_seal_from_json (JsonObject *json, GError **error)
{
  g_autoptr (TdadSeal) self = new_empty ();
  JsonObject *files = tdad_json_get_object (json, "files");
  g_autoptr (GList) paths = files != NULL ? json_object_get_members (files) : NULL;

  if (tdad_json_get_number (json, "version", 0) > PROOF_VERSION) {
    tdad_fail_invalid (error, "%s", _("a newer TDAD wrote this file; update TDAD to use it"));
    return NULL;
  }
  for (GList *path = paths; path != NULL; path = path->next) {
    g_autofree char *normal = tdad_path_normalize (path->data);
    const char *hash = tdad_json_get_string (files, path->data);

    if (normal != NULL && hash != NULL && tdad_version_is_plain_file (hash))
      g_hash_table_insert (self->files, g_steal_pointer (&normal), g_strdup (hash));
  }
  if (paths == NULL || g_hash_table_size (self->files) < g_list_length (paths)) {
    tdad_fail_invalid (error, "%s",
                       _("“files” must give a hash for each sealed file of the project"));
    return NULL;
  }
  self->runner = tdad_runner_config_from_json (tdad_json_get_object (json, "runner"));
  self->seen_red = tdad_json_get_boolean (json, "seenRed");
  self->challenge = tdad_challenge_from_id (tdad_json_get_string (json, "challenge"));
  if (tdad_json_get_array (json, "tests") != NULL)
    self->tests = tdad_json_dup_strings (json, "tests");
  return g_steal_pointer (&self);
}

char *
tdad_proof_dup_path (const TdadNode *feature)
{
  return g_strconcat (feature->dir, "/", feature->name, ".proof.json", NULL);
}

TdadSeal *
tdad_proof_read (const char *root, const TdadNode *feature, GError **error)
{
  g_autofree char *path = tdad_proof_dup_path (feature);
  g_autoptr (JsonObject) json
      = tdad_file_exists (root, path) ? tdad_json_read (root, path, error) : NULL;
  TdadSeal *seal = json != NULL ? tdad_seal_from_json (json, error) : NULL;

  if (json != NULL && seal == NULL)
    g_prefix_error (error, "%s: ", path);
  return seal;
}

gboolean
tdad_proof_write (const char *root, const TdadNode *feature, const TdadSeal *seal, GError **error)
{
  g_autofree char *path = tdad_proof_dup_path (feature);
  g_autofree char *formatted = tdad_seal_format (seal);
  g_autofree char *text = g_strconcat (formatted, "\n", NULL);

  return tdad_file_write_text (root, path, text, error);
}
