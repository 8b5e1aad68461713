#include "edit/tdad-test-folder.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "edit/tdad-own-tests.h"
#include "project/tdad-config-runner.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-workflow-edit.h"
#include "proof/tdad-snapshot.h"
#include "stack/tdad-file-role.h"
#include "stack/tdad-monorepo.h"
#include "stack/tdad-test-additions.h"
#include "stack/tdad-test-naming.h"
#include <glib/gi18n.h>

/* Enough to tell how a folder names its tests. */
#define MAX_SAMPLES 50

/* A runner may take every file in test/ for a test, helpers included. */
static gboolean
holds_tests (const TdadProject *project, const char *path)
{
  if (tdad_path_is_test_file (path))
    return TRUE;

  g_autofree char *text = tdad_file_read_text (project->root, path, NULL);
  return text != NULL && tdad_text_declares_tests (text);
}

static gboolean
is_in_any (const char *root, const char *path, GPtrArray *folders)
{
  g_autofree char *file = g_build_filename (root, path, NULL);

  for (guint i = 0; i < folders->len; i++)
    if (tdad_path_is_within (file, folders->pdata[i]) && !g_str_equal (root, folders->pdata[i]))
      return TRUE;
  return FALSE;
}

char *
tdad_test_folder_detect (const TdadProject *project)
{
  const TdadRunnerKind *runner = tdad_config_get_runner (project->config);
  g_autoptr (GPtrArray) tests = runner->is_end_to_end || runner->tests.choose_folder != NULL
                                    ? NULL
                                    : tdad_own_tests_find (project, NULL);

  if (tests == NULL)
    return NULL;

  g_autoptr (GPtrArray) packages = tdad_monorepo_list_packages (project->root);
  for (guint i = tests->len; i-- > 0;)
    if (is_in_any (project->root, tests->pdata[i], packages)
        || !holds_tests (project, tests->pdata[i]))
      g_ptr_array_remove_index_fast (tests, i);
  return tdad_test_naming_choose_folder ((const char *const *)tests->pdata);
}

static GStrv
list_samples (const TdadProject *project, const char *folder)
{
  const TdadRunnerKind *runner = tdad_config_get_runner (project->config);
  g_autoptr (GPtrArray) names = tdad_file_list (project->root, folder);
  g_autoptr (GStrvBuilder) samples = g_strv_builder_new ();
  guint count = 0;

  for (guint i = 0; i < names->len && count < MAX_SAMPLES; i++) {
    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);

    if ((runner->language == NULL || tdad_language_of (path) == runner->language)
        && holds_tests (project, path)) {
      g_strv_builder_add (samples, names->pdata[i]);
      count++;
    }
  }
  if (count == 0 && runner->language != NULL) {
    g_autofree char *usual = tdad_text_fill (runner->language->test_names[0], "name", "a", "ending",
                                             runner->language->endings[0], NULL);
    g_strv_builder_add (samples, usual);
  }
  return g_strv_builder_end (samples);
}

/* Lower case, since a teammate's disk may not tell `Cart` from `cart`. */
static GHashTable *
collect_taken_paths (const TdadProject *project, const char *folder)
{
  g_autoptr (GPtrArray) names = tdad_file_list (project->root, folder);
  GHashTable *taken = tdad_text_set_new ();

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
    g_hash_table_add (taken, g_ascii_strdown (path, -1));
  }
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];

    if (node->stored_test != NULL)
      g_hash_table_add (taken, g_ascii_strdown (node->stored_test, -1));
  }
  return taken;
}

/* An id made from the title `withoutQuery` no longer shows where its words begin. */
static char *
dup_words (const TdadNode *feature)
{
  g_autoptr (GRegex) hump = g_regex_new ("(?<=[a-z])(?=[A-Z])", 0, 0, NULL);
  g_autofree char *spaced = g_regex_replace_literal (hump, feature->title, -1, 0, " ", 0, NULL);
  g_autofree char *id = tdad_name_new_id (feature->title, "feature");

  return g_str_equal (id, feature->name) ? tdad_name_new_id (spaced, "feature")
                                         : g_strdup (feature->name);
}

static char *
dup_topic (const TdadNode *feature)
{
  g_autofree char *above = g_path_get_basename (feature->parent->key);

  return tdad_name_from_title (above);
}

/* A folder that gets new tests. */
typedef struct {
  char *folder;
  GStrv samples;
  GHashTable *taken;
} Place;

static void
free_place (gpointer data)
{
  Place *place = data;

  g_free (place->folder);
  g_strfreev (place->samples);
  g_hash_table_unref (place->taken);
  g_free (place);
}

static Place *
ensure_place (GHashTable *places, const TdadProject *project, const char *folder)
{
  Place *place = g_hash_table_lookup (places, folder);

  if (place == NULL) {
    place = g_new (Place, 1);
    *place = (Place){ g_strdup (folder), list_samples (project, folder),
                      collect_taken_paths (project, folder) };
    g_hash_table_insert (places, place->folder, place);
  }
  return place;
}

/* Tries the feature's name, then that name after its folder's name, then the name with a number. */
static char *
take_free_path (Place *place, const TdadNode *feature, const char *reserved)
{
  g_autofree char *topic = dup_topic (feature);
  g_autofree char *words = dup_words (feature);

  for (guint number = 0;; number++) {
    g_autofree char *name = number >= 2 ? g_strdup_printf ("%s-%u", words, number)
                            : number == 1 && topic[0] != '\0'
                                ? g_strdup_printf ("%s-%s", topic, words)
                                : g_strdup (words);
    g_autofree char *file = tdad_test_naming_follow ((const char *const *)place->samples, name);
    g_autofree char *path = g_build_filename (place->folder, file, NULL);

    if ((reserved == NULL || !g_regex_match_simple (reserved, path, G_REGEX_RAW, 0))
        && g_hash_table_add (place->taken, g_ascii_strdown (path, -1)))
      return g_steal_pointer (&path);
  }
}

static gboolean
assign (TdadTransaction *edit, const TdadNode *feature, Place *place, GError **error)
{
  const TdadProject *project = tdad_transaction_get_project (edit);
  g_autofree char *old = tdad_feature_find_file (project, feature, TDAD_FILE_TEST);
  gboolean exists = tdad_file_exists (project->root, old);

  if (exists && !tdad_feature_has_bare_skeleton (project, feature, TDAD_FILE_TEST))
    return TRUE;

  JsonObject *json = tdad_workflow_open_node (edit, feature, error);
  if (json == NULL)
    return FALSE;

  g_autofree char *path = take_free_path (
      place, feature, tdad_config_get_runner (project->config)->tests.reserved_names);
  json_object_set_string_member (json, "testCodeFile", path);
  json_object_set_boolean_member (json, "ownsTestFile", TRUE);
  return !exists || tdad_journal_write (tdad_transaction_get_journal (edit), old, NULL, error);
}

gboolean
tdad_test_folder_is_used (const TdadProject *project)
{
  const TdadRunnerKind *runner = tdad_config_get_runner (project->config);

  return !runner->is_end_to_end
         && (project->config->test_folder != NULL || runner->tests.choose_folder != NULL);
}

static GPtrArray *
list_project_files (const TdadProject *project, GError **error)
{
  g_autoptr (TdadSnapshot) snapshot = tdad_snapshot_take (project->root, NULL, error);
  GPtrArray *paths = snapshot != NULL ? tdad_text_set_list (snapshot->versions) : NULL;

  for (guint i = paths != NULL ? paths->len : 0; i-- > 0;)
    if (g_str_has_prefix (paths->pdata[i], "../") || !g_utf8_validate (paths->pdata[i], -1, NULL))
      g_ptr_array_remove_index (paths, i);
  return paths;
}

/* @paths is filled when it is first needed. */
static char *
choose_folder (const TdadProject *project, const char *topic, GPtrArray **paths, GError **error)
{
  const char *setting = project->config->test_folder;

  if (setting == NULL && *paths == NULL && (*paths = list_project_files (project, error)) == NULL)
    return NULL;

  g_autofree char *chosen
      = setting != NULL ? g_strdup (setting)
                        : tdad_config_get_runner (project->config)
                              ->tests.choose_folder ((const char *const *)(*paths)->pdata, topic);
  g_autofree char *folder = tdad_path_normalize (chosen);
  if (folder != NULL && tdad_file_check_inside (project->root, folder, NULL))
    return g_steal_pointer (&folder);
  tdad_fail_invalid (error, _("%s: test.folder is “%s”, which is outside the project"),
                     TDAD_CONFIG_FILE, chosen);
  return NULL;
}

gboolean
tdad_test_folder_assign_in (TdadTransaction *edit, const char *key, GError **error)
{
  const TdadProject *project = tdad_transaction_get_project (edit);
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_place);
  /* Choosing a folder looks at every file of the project, so it is done once for each topic. */
  g_autoptr (GHashTable) by_topic = tdad_text_set_new ();
  g_autoptr (GPtrArray) paths = NULL;

  if (!tdad_test_folder_is_used (project))
    return TRUE;
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];

    if (node->kind != TDAD_NODE_FEATURE || node->stored_test != NULL
        || (key != NULL && !g_str_equal (key, node->key)))
      continue;

    g_autofree char *topic = dup_topic (node);
    Place *place = g_hash_table_lookup (by_topic, topic);
    if (place == NULL) {
      g_autofree char *folder = choose_folder (project, topic, &paths, error);

      if (folder == NULL)
        return FALSE;
      place = ensure_place (places, project, folder);
      g_hash_table_insert (by_topic, g_steal_pointer (&topic), place);
    }
    if (place->samples[0] != NULL && !assign (edit, node, place, error))
      return FALSE;
  }
  return tdad_transaction_commit (edit, error);
}

gboolean
tdad_test_folder_assign (const char *root, gboolean *has_changed, GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);
  g_autoptr (TdadJournal) done
      = edit != NULL
            ? tdad_transaction_finish (edit, tdad_test_folder_assign_in (edit, NULL, error))
            : NULL;

  *has_changed = done != NULL && !tdad_journal_is_empty (done);
  return done != NULL;
}
