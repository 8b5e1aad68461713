#include "workspace/rules/tdad-step-hook.h"

#include "agent/tdad-shell-line.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "guard/tdad-hook-place.h"
#include "guard/tdad-run-hooks.h"
#include "project/tdad-own-files.h"
#include "proof/tdad-version.h"
#include "stack/tdad-file-role.h"
#include "workspace/rules/tdad-step-rules.h"

#define SCOPE_FILE "scope.json"
#define SCOPE_VERSION 1

gboolean
tdad_step_hook_write_scope (const TdadTask *task, const TdadStepScope *scope, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (task->task_file);
  g_autofree char *path = g_build_filename (folder, SCOPE_FILE, NULL);
  g_autoptr (JsonObject) json = json_object_new ();

  json_object_set_int_member (json, "version", SCOPE_VERSION);
  json_object_set_string_member (json, "doneFile", task->done_file);
  json_object_set_object_member (json, "scope", tdad_step_scope_to_json (scope));

  g_autofree char *text = tdad_json_format (json);
  return tdad_file_write_text (task->root, path, text, error);
}

gboolean
tdad_step_hook_applies (void)
{
  const char *task_file = g_getenv ("TDAD_TASK_FILE");

  return task_file != NULL && strstr (task_file, "/" TDAD_FOLDER "/") != NULL;
}

/* The new content is not known before the edit. A ruling that depends on it is left to the
 * comparison after the step. */
static TdadRuling
judge (const TdadStepScope *scope, const char *root, const char *path)
{
  g_autofree char *before = tdad_version_of_path (root, path);
  g_autofree char *after = g_strnfill (TDAD_HASH_LENGTH, '0');
  g_autoptr (GBytes) content = tdad_file_read (root, path, NULL);

  if (before == NULL || tdad_own_files_is_local (path) || tdad_path_is_litter (path))
    return TDAD_RULING_KEEP;
  return tdad_step_rules_judge (
      scope, &(TdadChange){ path, before, after, content, .new_content = content });
}

static char *
find_objection (JsonObject *json, const char *root, const char *path)
{
  JsonObject *stored = tdad_json_get_object (json, "scope");
  const char *done_file = tdad_json_get_string (json, "doneFile");

  if (tdad_json_get_string (stored, "step") == NULL || done_file == NULL)
    return NULL;

  g_autoptr (TdadStepScope) scope = tdad_step_scope_from_json (stored);
  TdadRuling ruling = judge (scope, root, path);
  if (ruling == TDAD_RULING_FORBID)
    return g_strdup_printf ("TDAD: %s is sealed, and may not be changed in this step. If a test is "
                            "wrong, do not work round it: write `DISPUTE: why it is wrong` to %s, "
                            "and stop. The user decides.",
                            path, done_file);
  /* Other files may be ones that git ignores, which are not restored. */
  if (ruling == TDAD_RULING_TAKE_BACK && tdad_path_is_code (path))
    return g_strdup_printf ("TDAD: %s is not part of this step, and a change to it would be "
                            "undone. Write only what the task asks for.",
                            path);
  return NULL;
}

static char *
find_outside_write (const TdadHookCall *call, const char *root)
{
  gboolean applies = call->event == TDAD_HOOK_BEFORE_TOOL && call->command != NULL
                     && g_strcmp0 (g_getenv (TDAD_OUTSIDE_WRITES_VARIABLE), "deny") == 0;
  g_autofree char *path
      = applies ? tdad_shell_line_find_outside_write (call->command, call->folder, root) : NULL;

  return path != NULL ? g_strdup_printf ("TDAD: this command would write to %s, which is outside "
                                         "the project. Write only inside the project.",
                                         path)
                      : NULL;
}

TdadHookResponse
tdad_step_hook_respond (const TdadHookCall *call)
{
  g_autofree char *root = g_path_get_dirname (g_getenv ("TDAD_TASK_FILE"));
  char *end_of_root = g_strrstr (root, "/" TDAD_FOLDER "/tasks/");
  TdadHookResponse answer = { 0 };

  /* A step on the whole project has no scope. */
  if (end_of_root == NULL)
    return answer;
  *end_of_root = '\0';

  const char *folder = end_of_root + 1;
  g_autofree char *scope_file = g_build_filename (folder, SCOPE_FILE, NULL);
  g_autoptr (GPtrArray) paths = tdad_hook_call_list_files (call, root);
  g_autoptr (JsonObject) json = call->event == TDAD_HOOK_BEFORE_TOOL && paths->len > 0
                                    ? tdad_json_read (root, scope_file, NULL)
                                    : NULL;
  answer.text = find_outside_write (call, root);
  for (guint i = 0; i < paths->len && answer.text == NULL; i++)
    answer.text = find_objection (json, root, paths->pdata[i]);
  answer.refuses = answer.text != NULL;
  tdad_run_hooks_count (root, folder, answer.refuses);
  return answer;
}
