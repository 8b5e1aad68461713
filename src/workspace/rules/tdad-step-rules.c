#include "workspace/rules/tdad-step-rules.h"

#include "agent/tdad-preset-data.h"
#include "base/tdad-json.h"
#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "proof/tdad-check-config.h"
#include "proof/tdad-test-sources.h"
#include "proof/tdad-version.h"
#include "stack/compiled/tdad-go-source.h"
#include "stack/tdad-file-role.h"
#include "stack/tdad-runner-kinds.h"
#include "stack/tdad-runner-section.h"
#include "stack/tdad-test-additions.h"

static const char *const package_sections[]
    = { "dependencies", "devDependencies", "optionalDependencies", "overrides", "resolutions" };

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
  for (guint s = 0; s < G_N_ELEMENTS (package_sections); s++) {
    JsonObject *section = tdad_json_get_object (new, package_sections[s]);
    g_autoptr (GList) names = section != NULL ? json_object_get_members (section) : NULL;

    for (GList *name = names; name != NULL; name = name->next) {
      const char *was
          = tdad_json_get_string (tdad_json_get_object (old, package_sections[s]), name->data);
      const char *is = tdad_json_get_string (section, name->data);

      if (tdad_runner_kinds_own_package (name->data) && is != NULL && g_strcmp0 (was, is) != 0
          && strpbrk (is, ":/") != NULL)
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
judge_helper (const TdadStepScope *scope, const TdadChange *change)
{
  gboolean is_own = tdad_step_scope_covers (scope, TDAD_SCOPE_JOBS_OWN, change->path)
                    && !tdad_step_scope_covers (scope, TDAD_SCOPE_SHARED, change->path);

  if (change->before[0] == '\0' || is_own || only_gains_tests (change))
    return TDAD_RULING_KEEP;
  /* An approved dispute opens the project's own tests only where it names them. */
  return !holds_tests (change) && (only_appends (change) || scope->may_rewrite_shared)
             ? TDAD_RULING_KEEP
             : TDAD_RULING_FORBID;
}

static gboolean
weakens_checks (const TdadStepScope *scope, const TdadChange *change)
{
  g_autofree char *before = dup_text (change->old_content);
  g_autofree char *after = dup_text (change->new_content);
  gboolean is_rust = g_str_has_suffix (change->path, ".rs");

  /* Whoever may rewrite a Rust file may rewrite the tests in it. */
  if (is_rust
      && (tdad_step_scope_covers (scope, TDAD_SCOPE_WRITABLE, change->path)
          || tdad_step_scope_covers (scope, TDAD_SCOPE_JOBS_OWN, change->path)))
    return FALSE;
  if (change->drops_tested_module)
    return TRUE;
  /* only_gains_tests() ignores comments, but Rust has tests in its comments. */
  return tdad_check_config_is_weakened ((const char *const *)scope->checks, change->path, before,
                                        after)
         && (is_rust || !only_gains_tests (change));
}

static gboolean
configures_runner (const TdadStepScope *scope, const TdadChange *change)
{
  return change->alters_runner || tdad_path_is_runner_config (change->path)
         || tdad_step_scope_covers (scope, TDAD_SCOPE_RUNNER, change->path)
         || tdad_runner_section_differs (change->path, change->old_content, change->new_content)
         || weakens_checks (scope, change);
}

static TdadRuling
judge_test_writer (const TdadStepScope *scope, const TdadChange *change)
{
  const char *path = change->path;
  gboolean is_writable = tdad_step_scope_covers (scope, TDAD_SCOPE_WRITABLE, path);

  if (tdad_step_scope_covers (scope, TDAD_SCOPE_FROZEN, path) || tdad_path_is_proof (path)
      || tdad_path_is_workflow (path)
      || (!is_writable && tdad_step_scope_covers (scope, TDAD_SCOPE_FEATURES, path)))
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

/* Protects the project's own tests, and all existing helpers and test data. Tests reach those in
 * more ways than a seal can follow. */
static gboolean
changes_earlier_tests (const TdadStepScope *scope, const TdadChange *change)
{
  return change->before[0] != '\0' && tdad_path_is_test_side (change->path)
         && tdad_path_bears_on_tests (change->path) && !tdad_path_lists_packages (change->path)
         && !tdad_step_scope_covers (scope, TDAD_SCOPE_JOBS_OWN, change->path)
         && !only_gains_tests (change);
}

/* A new `init` or `TestMain` could keep the sealed tests of its package from running, or rig the
 * app for them alone. */
static gboolean
adds_go_hook (const TdadChange *change)
{
  if (!g_str_has_suffix (change->path, "_test.go") || change->new_content == NULL)
    return FALSE;

  g_autofree char *before = dup_text (change->old_content);
  g_autofree char *after = dup_text (change->new_content);
  return tdad_go_count_hooks (after) > tdad_go_count_hooks (before != NULL ? before : "");
}

static TdadRuling
judge_fixer (const TdadStepScope *scope, const TdadChange *change)
{
  const char *path = change->path;

  if (tdad_path_is_within (path, TDAD_FOLDER) || configures_runner (scope, change)
      || tdad_step_scope_covers (scope, TDAD_SCOPE_FEATURES, path)
      || tdad_step_scope_covers (scope, TDAD_SCOPE_SHARED, path)
      || changes_earlier_tests (scope, change) || adds_go_hook (change))
    return TDAD_RULING_FORBID;
  return g_str_has_suffix (path, "package.json") ? judge_package (change, FALSE) : TDAD_RULING_KEEP;
}

/* A challenger fails by changing a protected file. Its new files and its changes to the app are
 * merely undone.
 */
static TdadRuling
judge_challenger (const TdadStepScope *scope, const TdadChange *change)
{
  if (!tdad_step_scope_covers (scope, TDAD_SCOPE_WRITABLE, change->path))
    return change->before[0] != '\0' && judge_fixer (scope, change) == TDAD_RULING_FORBID
               ? TDAD_RULING_FORBID
               : TDAD_RULING_TAKE_BACK;

  g_autofree char *before = dup_text (change->old_content);
  g_autofree char *after = dup_text (change->new_content);
  return before != NULL && after != NULL && tdad_test_only_grows (change->path, before, after)
             ? TDAD_RULING_KEEP
             : TDAD_RULING_FORBID;
}

static gboolean
changes_only_form (const TdadChange *change)
{
  g_autofree char *before = tdad_version_dup_content (change->before);
  g_autofree char *after = tdad_version_dup_content (change->after);

  return g_str_equal (before, after);
}

/* The sandbox makes an agent's settings read-only only if they exist and are not links, so new ones
 * must be caught here. */
static gboolean
plants_agent_setting (const TdadChange *change)
{
  return (change->before[0] == '\0' || g_str_has_prefix (change->before, TDAD_VERSION_LINK))
         && tdad_preset_data_is_project_setting (change->path);
}

static TdadRuling
judge_content (const TdadStepScope *scope, const TdadChange *change)
{
  if (scope->access == TDAD_MAY_ADD_TESTS)
    return judge_challenger (scope, change);
  if (scope->access != TDAD_MAY_CHANGE_SPEC
      && tdad_step_scope_covers (scope, TDAD_SCOPE_GRANTED, change->path)
      && !tdad_step_scope_covers (scope, TDAD_SCOPE_SHARED, change->path)
      && !tdad_step_scope_covers (scope, TDAD_SCOPE_FEATURES, change->path))
    return TDAD_RULING_KEEP;
  if (plants_agent_setting (change))
    return TDAD_RULING_TAKE_BACK;
  if (scope->access == TDAD_MAY_CHANGE_TESTS)
    return judge_test_writer (scope, change);
  /* The project's other tests say what must not change, too. */
  if (scope->access == TDAD_MAY_CHANGE_APP_ONLY && change->before[0] != '\0'
      && tdad_path_is_test_file (change->path))
    return TDAD_RULING_FORBID;
  if (scope->access != TDAD_MAY_CHANGE_SPEC)
    return judge_fixer (scope, change);
  return tdad_step_scope_covers (scope, TDAD_SCOPE_WRITABLE, change->path)
                 && tdad_version_is_plain_file (change->after)
             ? TDAD_RULING_KEEP
             : TDAD_RULING_TAKE_BACK;
}

TdadRuling
tdad_step_rules_judge (const TdadStepScope *scope, const TdadChange *change)
{
  /* Project generators often make a nested repository, which git would commit as a mere pointer. */
  if (g_str_equal (change->after, TDAD_VERSION_REPOSITORY))
    return TDAD_RULING_TAKE_BACK;

  TdadRuling ruling = judge_content (scope, change);
  return ruling == TDAD_RULING_FORBID && changes_only_form (change) ? TDAD_RULING_TAKE_BACK
                                                                    : ruling;
}
