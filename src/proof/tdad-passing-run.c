#include "proof/tdad-passing-run.h"

#include "base/tdad-file.h"
#include "base/tdad-folders.h"
#include "base/tdad-json.h"
#include "project/tdad-checks.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-own-files.h"

#define FOLDER TDAD_STATE_FOLDER "/passing-runs"
#define RUN_FILE "run.json"
#define MOST_RUNS 500
#define MOST_SCREENSHOTS 24

/* An id may come from a commit's trailer, which anyone can write. */
static char *
dup_folder (const char *job)
{
  return g_uuid_string_is_valid (job) ? g_build_filename (FOLDER, job, NULL) : NULL;
}

static void
drop_oldest (const char *home)
{
  g_autoptr (GPtrArray) jobs = tdad_file_list (home, FOLDER);
  g_autofree char *oldest = NULL;
  gint64 oldest_time = G_MAXINT64;

  for (guint i = 0; jobs->len > MOST_RUNS && i < jobs->len; i++) {
    g_autofree char *folder = g_build_filename (FOLDER, jobs->pdata[i], NULL);
    gint64 time = tdad_file_get_change_time (home, folder);

    if (time < oldest_time) {
      oldest_time = time;
      g_free (oldest);
      oldest = g_steal_pointer (&folder);
    }
  }
  if (oldest != NULL)
    tdad_file_remove_tree (home, oldest);
}

/* Returns the path of the test's screenshot in @folder, or NULL. */
static char *
keep_screenshot (const char *home, const char *folder, const TdadTestResult *test)
{
  const char *path = test->capture.screenshot_file;
  g_autofree char *normal = path != NULL ? tdad_path_normalize (path) : NULL;
  g_autoptr (GBytes) picture = normal != NULL && tdad_path_is_within (normal, TDAD_FOLDER "/debug")
                                   ? tdad_file_read (home, normal, NULL)
                                   : NULL;
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, test->title, -1);
  g_autofree char *copy = g_strdup_printf ("%s/%.16s.png", folder, hash);

  if (picture != NULL)
    tdad_file_write (home, copy, picture, NULL);
  return tdad_file_exists (home, copy) ? g_steal_pointer (&copy) : NULL;
}

static JsonObject *
abridge (const char *home, const char *folder, const TdadResult *result)
{
  g_autoptr (TdadResult) kept = tdad_result_new ();
  guint n_screenshots = 0;

  for (guint i = 0; i < result->tests->len; i++) {
    const TdadTestResult *test = result->tests->pdata[i];
    TdadTestResult *copy = tdad_result_add_test (kept, test->title, test->outcome);

    copy->duration_ms = test->duration_ms;
    copy->is_repeat = test->is_repeat;
    if (n_screenshots < MOST_SCREENSHOTS && !test->is_repeat)
      copy->capture.screenshot_file = keep_screenshot (home, folder, test);
    n_screenshots += copy->capture.screenshot_file != NULL;
  }
  return tdad_result_to_json (kept);
}

void
tdad_passing_run_extend (const char *home, const char *job, const TdadProject *project,
                         const TdadNode *feature, const TdadResult *result)
{
  g_autofree char *folder = dup_folder (job);

  if (folder == NULL || !tdad_own_files_ignore_local (home, NULL))
    return;

  g_autofree char *spec = tdad_feature_read_real (project, feature, TDAD_FILE_SPEC, NULL);
  g_autoptr (GPtrArray) checks = tdad_checks_list (project);
  g_autoptr (JsonObject) json = json_object_new ();
  JsonArray *names = tdad_json_ensure_array (json, "checks");

  for (guint i = 0; i < checks->len; i++)
    json_array_add_string_element (names, ((TdadCheck *)checks->pdata[i])->name);
  json_object_set_int_member (json, "ranAt", g_get_real_time () / G_USEC_PER_SEC);
  json_object_set_string_member (json, "spec", spec);
  json_object_set_object_member (json, "result", abridge (home, folder, result));

  g_autofree char *path = g_build_filename (folder, RUN_FILE, NULL);
  g_autofree char *text = tdad_json_format (json);
  tdad_file_write_text (home, path, text, NULL);
  drop_oldest (home);
}

void
tdad_passing_run_keep (const char *home, const char *job, const TdadProject *project,
                       const TdadNode *feature, const TdadResult *result)
{
  tdad_passing_run_drop (home, job);
  tdad_passing_run_extend (home, job, project, feature, result);
}

void
tdad_passing_run_drop (const char *home, const char *job)
{
  g_autofree char *folder = dup_folder (job);

  if (folder != NULL)
    tdad_file_remove_tree (home, folder);
}

TdadPassingRun *
tdad_passing_run_load (const char *home, const char *job)
{
  g_autofree char *folder = dup_folder (job);
  g_autofree char *path = folder != NULL ? g_build_filename (folder, RUN_FILE, NULL) : NULL;
  g_autoptr (JsonObject) json = path != NULL ? tdad_json_read (home, path, NULL) : NULL;

  if (tdad_json_get_object (json, "result") == NULL)
    return NULL;

  TdadPassingRun *self = g_new0 (TdadPassingRun, 1);
  self->result = tdad_result_from_json (tdad_json_get_object (json, "result"));
  self->spec = g_strdup (tdad_json_get_string (json, "spec"));
  self->checks = tdad_json_dup_strings (json, "checks");
  self->ran_at = (gint64)tdad_json_get_number (json, "ranAt", 0);
  return self;
}

void
tdad_passing_run_free (TdadPassingRun *self)
{
  tdad_result_free (self->result);
  g_free (self->spec);
  g_strfreev (self->checks);
  g_free (self);
}
