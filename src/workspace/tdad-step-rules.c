#include "workspace/tdad-step-rules.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-check-config.h"
#include "proof/tdad-test-sources.h"
#include "proof/tdad-version.h"
#include "stack/tdad-file-role.h"
#include "stack/tdad-runner-section.h"
#include "stack/tdad-test-additions.h"

/* The scope's sets of paths. Each path covers what is below it. */
#define WRITABLE "writable" /* this step's own */
#define FROZEN "frozen"     /* exceptions from those */
#define OWNED "owned"       /* any feature's own files */
#define SHARED "shared"     /* helpers under other features' seals */
#define RUNNER "runner"     /* scripts that test.command starts */
#define APPROVED                                                                                   \
  "approved" /* the project's tests and settings that the user has allowed to change */

static const char *const package_sections[]
    = { "dependencies", "devDependencies", "optionalDependencies", "overrides", "resolutions" };

static void
add_to (JsonObject *scope, const char *set, const char *path)
{
  if (path != NULL)
    json_object_set_boolean_member (tdad_json_ensure_object (scope, set), path, TRUE);
}

static void
add_file_to (JsonObject *scope, const char *set, const TdadProject *project,
             const TdadNode *feature, TdadFeatureFile role)
{
  g_autofree char *path = tdad_feature_find_file (project, feature, role);

  add_to (scope, set, path);
}

static gboolean
is_in (JsonObject *scope, const char *set, const char *path)
{
  JsonObject *paths = tdad_json_get_object (scope, set);
  g_autofree char *folder = g_strdup (path);

  for (char *slash; !tdad_json_get_boolean (paths, folder); *slash = '\0')
    if ((slash = strrchr (folder, '/')) == NULL)
      return FALSE;
  return TRUE;
}

static void
add_helpers (JsonObject *scope, const char *set, const TdadProject *project, const TdadSeal *seal)
{
  g_autoptr (GPtrArray) paths
      = seal != NULL ? tdad_text_set_list (seal->files) : g_ptr_array_new ();

  for (guint i = 0; i < paths->len; i++)
    if (tdad_graph_find_owner (project->graph, paths->pdata[i]) == NULL)
      add_to (scope, set, paths->pdata[i]);
}

static void
add_features (JsonObject *scope, const TdadProject *project, const TdadNode *own)
{
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    const TdadNode *node = project->graph->nodes->pdata[i];
    g_autoptr (TdadSeal) seal = node->kind == TDAD_NODE_FEATURE && node != own
                                    ? tdad_proof_read (project->root, node, NULL)
                                    : NULL;

    if (node->kind != TDAD_NODE_FEATURE)
      continue;
    add_to (scope, OWNED, node->dir);
    add_to (scope, OWNED, node->stored_spec);
    add_to (scope, OWNED, node->stored_test);
    add_to (scope, OWNED, node->stored_action);
    add_helpers (scope, SHARED, project, seal);
  }
}

static void
open_to_writer (JsonObject *scope, const TdadProject *project, const TdadNode *feature)
{
  add_to (scope, WRITABLE, feature->dir);
  for (TdadFeatureFile role = 0; role < TDAD_N_FEATURE_FILES; role++)
    add_file_to (scope, WRITABLE, project, feature, role);
}

static void
add_files_of_job (JsonObject *scope, const TdadJobRecord *record)
{
  g_autoptr (GList) written = json_object_get_members (record->files);

  for (GList *path = written; path != NULL; path = path->next)
    if (g_strcmp0 (
            tdad_json_get_string (tdad_json_get_object (record->files, path->data), "before"),
            TDAD_VERSION_ABSENT)
        == 0)
      add_to (scope, "own", path->data);
}

static void
add_test_writers_remit (JsonObject *scope, const TdadProject *project, const TdadNode *feature,
                        const TdadJobRecord *record)
{
  open_to_writer (scope, project, feature);
  add_file_to (scope, FROZEN, project, feature, TDAD_FILE_SPEC);
  if (record->remit == TDAD_REMIT_ACTION_ONLY)
    add_file_to (scope, FROZEN, project, feature, TDAD_FILE_TEST);
  for (guint i = 0; record->unlocked[i] != NULL; i++)
    if (tdad_graph_get_feature (project->graph, record->unlocked[i]) != NULL)
      open_to_writer (scope, project, tdad_graph_get_feature (project->graph, record->unlocked[i]));
  json_object_set_boolean_member (scope, "mayRewriteShared", record->remit == TDAD_REMIT_DISPUTED);
  add_helpers (scope, "own", project, record->seal);
}

/* Only the first file that it names: later ones may be the app's source. */
static void
add_runner_scripts (JsonObject *scope, const TdadProject *project)
{
  const char *command = project->config->test_command;
  g_auto (GStrv) argv = NULL;

  if (command == NULL || !g_shell_parse_argv (command, NULL, &argv, NULL))
    return;
  for (guint i = 0; argv[i] != NULL; i++) {
    g_autofree char *path = tdad_path_normalize (argv[i]);
    g_autofree char *text = path != NULL ? tdad_file_read_text (project->root, path, NULL) : NULL;

    if (text != NULL) {
      add_to (scope, RUNNER, path);
      return;
    }
  }
}

JsonObject *
tdad_step_scope_new (const TdadProject *project, const TdadNode *feature, TdadStep step,
                     const TdadJobRecord *record)
{
  JsonObject *scope = json_object_new ();

  json_object_set_string_member (scope, "step", tdad_step_get_id (step));
  add_features (scope, project, feature);
  add_runner_scripts (scope, project);
  add_files_of_job (scope, record);
  for (guint i = 0; record->approved_files[i] != NULL; i++)
    add_to (scope, APPROVED, record->approved_files[i]);

  g_auto (GStrv) check_parts = tdad_check_config_list_parts (project);
  tdad_json_set_strings (scope, "checks", (const char *const *)check_parts);
  if (step == TDAD_STEP_MERGE)
    json_object_set_string_member (scope, "tip", record->base);
  if (step == TDAD_STEP_BDD)
    add_file_to (scope, WRITABLE, project, feature, TDAD_FILE_SPEC);
  else if (step == TDAD_STEP_TESTS)
    add_test_writers_remit (scope, project, feature, record);
  else
    add_helpers (scope, SHARED, project, record->seal);
  return scope;
}

/* NULL for NULL. */
static char *
dup_text (GBytes *content)
{
  gsize size = 0;
  const char *bytes = content != NULL ? g_bytes_get_data (content, &size) : NULL;
  g_autofree char *text = g_utf8_make_valid (size > 0 ? bytes : "", (gssize)size);

  return content != NULL ? g_strdup (tdad_text_skip_bom (text)) : NULL;
}

static JsonObject *
parse_package (GBytes *content)
{
  g_autofree char *text = dup_text (content);

  return text != NULL ? tdad_json_parse (text, NULL) : json_object_new ();
}

/* Another version of the runner is fine; one from a path, an address or an alias could be anything.
 */
static gboolean
swaps_runner (JsonObject *old, JsonObject *new)
{
  static const char *const runners[] = {
    "@playwright/test", "playwright", "playwright-core", "jest", "vitest", "mocha", "expect"
  };

  for (guint s = 0; s < G_N_ELEMENTS (package_sections); s++) {
    for (guint r = 0; r < G_N_ELEMENTS (runners); r++) {
      const char *was
          = tdad_json_get_string (tdad_json_get_object (old, package_sections[s]), runners[r]);
      const char *is
          = tdad_json_get_string (tdad_json_get_object (new, package_sections[s]), runners[r]);

      if (is != NULL && g_strcmp0 (was, is) != 0 && strpbrk (is, ":/") != NULL)
        return TRUE;
    }
  }
  return FALSE;
}

static TdadRuling
judge_package (const TdadChange *change, gboolean is_writer)
{
  g_autoptr (JsonObject) old = parse_package (change->old_content);
  g_autoptr (JsonObject) new = parse_package (change->new_content);

  if (swaps_runner (old, new))
    return TDAD_RULING_FORBID;
  if (!is_writer || change->old_content == NULL)
    return TDAD_RULING_KEEP;
  if (old == NULL || new == NULL)
    return TDAD_RULING_TAKE_BACK;
  for (guint s = 0; s < G_N_ELEMENTS (package_sections); s++) {
    json_object_remove_member (old, package_sections[s]);
    json_object_remove_member (new, package_sections[s]);
  }

  g_autofree char *old_rest = tdad_json_format (old);
  g_autofree char *new_rest = tdad_json_format (new);
  return g_str_equal (old_rest, new_rest) ? TDAD_RULING_KEEP : TDAD_RULING_TAKE_BACK;
}

static gboolean
only_appends (const TdadChange *change)
{
  if (change->old_content == NULL || change->new_content == NULL)
    return FALSE;

  gsize length = g_bytes_get_size (change->old_content);
  g_autoptr (GBytes) start = g_bytes_new_from_bytes (
      change->new_content, 0, MIN (length, g_bytes_get_size (change->new_content)));
  return g_bytes_equal (start, change->old_content);
}

static gboolean
holds_tests (const TdadChange *change)
{
  g_autofree char *before = dup_text (change->old_content);

  return tdad_path_is_test_file (change->path)
         || (before != NULL && tdad_text_declares_tests (before));
}

static gboolean
only_gains_tests (const TdadChange *change)
{
  g_autofree char *before = dup_text (change->old_content);
  g_autofree char *after = dup_text (change->new_content);

  return before != NULL && after != NULL
         && (holds_tests (change) || g_str_has_suffix (change->path, ".snap"))
         && tdad_test_only_gains (change->path, before, after);
}

static TdadRuling
judge_helper (JsonObject *scope, const TdadChange *change)
{
  gboolean is_own = is_in (scope, "own", change->path) && !is_in (scope, SHARED, change->path);

  if (change->before[0] == '\0' || is_own || only_gains_tests (change))
    return TDAD_RULING_KEEP;
  /* An approved dispute opens the project's own tests only where it names them. */
  return !holds_tests (change)
                 && (only_appends (change) || tdad_json_get_boolean (scope, "mayRewriteShared"))
             ? TDAD_RULING_KEEP
             : TDAD_RULING_FORBID;
}

static gboolean
weakens_checks (JsonObject *scope, const TdadChange *change)
{
  g_auto (GStrv) parts = tdad_json_dup_strings (scope, "checks");
  g_autofree char *before = dup_text (change->old_content);
  g_autofree char *after = dup_text (change->new_content);

  return tdad_check_config_is_weakened ((const char *const *)parts, change->path, before, after)
         && !only_gains_tests (change);
}

static gboolean
configures_runner (JsonObject *scope, const TdadChange *change)
{
  return tdad_path_is_runner_config (change->path) || is_in (scope, RUNNER, change->path)
         || tdad_runner_section_differs (change->path, change->old_content, change->new_content)
         || weakens_checks (scope, change);
}

static TdadRuling
judge_test_writer (JsonObject *scope, const TdadChange *change)
{
  const char *path = change->path;
  gboolean is_writable = is_in (scope, WRITABLE, path);

  if (is_in (scope, FROZEN, path) || tdad_path_is_proof (path) || tdad_path_is_workflow (path)
      || (!is_writable && is_in (scope, OWNED, path)))
    return TDAD_RULING_FORBID;
  /* Through a link, the fixer could change a test by changing the app. */
  if (g_str_has_prefix (change->after, TDAD_VERSION_LINK))
    return tdad_path_is_test_side (path) || is_writable ? TDAD_RULING_FORBID
                                                        : TDAD_RULING_TAKE_BACK;
  if (configures_runner (scope, change))
    return is_writable && g_str_has_suffix (path, "/conftest.py") ? TDAD_RULING_KEEP
                                                                  : TDAD_RULING_TAKE_BACK;
  if (is_writable || tdad_path_is_lockfile (path))
    return TDAD_RULING_KEEP;
  if (tdad_path_is_manifest (path))
    return g_str_has_suffix (path, "package.json") ? judge_package (change, TRUE)
                                                   : TDAD_RULING_KEEP;
  return tdad_path_is_test_side (path) ? judge_helper (scope, change) : TDAD_RULING_TAKE_BACK;
}

/* The project's own tests, and the helpers and expected data that tests reach in more ways than a
 * seal can follow. */
static gboolean
changes_earlier_tests (JsonObject *scope, const TdadChange *change)
{
  return change->before[0] != '\0' && tdad_path_is_test_side (change->path)
         && tdad_path_bears_on_tests (change->path) && !tdad_path_lists_packages (change->path)
         && !is_in (scope, "own", change->path) && !only_gains_tests (change);
}

static TdadRuling
judge_fixer (JsonObject *scope, const TdadChange *change)
{
  const char *path = change->path;

  if (tdad_path_is_within (path, TDAD_FOLDER) || configures_runner (scope, change)
      || is_in (scope, OWNED, path) || is_in (scope, SHARED, path)
      || changes_earlier_tests (scope, change))
    return TDAD_RULING_FORBID;
  return g_str_has_suffix (path, "package.json") ? judge_package (change, FALSE) : TDAD_RULING_KEEP;
}

static gboolean
changes_only_form (const TdadChange *change)
{
  g_autofree char *before = tdad_version_dup_content (change->before);
  g_autofree char *after = tdad_version_dup_content (change->after);

  return g_str_equal (before, after);
}

static TdadRuling
judge_content (JsonObject *scope, const TdadChange *change)
{
  const char *step = tdad_json_get_string (scope, "step");

  if (!g_str_equal (step, "bdd") && is_in (scope, APPROVED, change->path)
      && !is_in (scope, SHARED, change->path) && !is_in (scope, OWNED, change->path))
    return TDAD_RULING_KEEP;
  if (g_str_equal (step, "tests"))
    return judge_test_writer (scope, change);
  /* The project's other tests say what must not change, too. */
  if (g_str_equal (step, "refactor") && change->before[0] != '\0'
      && tdad_path_is_test_file (change->path))
    return TDAD_RULING_FORBID;
  if (!g_str_equal (step, "bdd"))
    return judge_fixer (scope, change);
  return is_in (scope, WRITABLE, change->path) && tdad_version_is_plain_file (change->after)
             ? TDAD_RULING_KEEP
             : TDAD_RULING_TAKE_BACK;
}

TdadRuling
tdad_step_rules_judge (JsonObject *scope, const TdadChange *change)
{
  /* As project generators make one; git would record the folder as a mere pointer. */
  if (g_str_equal (change->after, TDAD_VERSION_REPOSITORY))
    return TDAD_RULING_TAKE_BACK;

  TdadRuling ruling = judge_content (scope, change);
  return ruling == TDAD_RULING_FORBID && changes_only_form (change) ? TDAD_RULING_TAKE_BACK
                                                                    : ruling;
}
