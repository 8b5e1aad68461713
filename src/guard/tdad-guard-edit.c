/* Before and after an agent's tool writes files. */

#include "guard/tdad-guard-edit.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "guard/tdad-guard-features.h"
#include "guard/tdad-guard-run.h"
#include "guard/tdad-hook-place.h"
#include "guard/tdad-pairing.h"
#include "guard/tdad-runner-choice.h"
#include "guard/tdad-source-kind.h"
#include "proof/tdad-version.h"
#include "stack/tdad-file-role.h"

static gboolean
opens_for (const TdadTrackedTest *test, const char *path)
{
  return tdad_guard_state_is_open (test->state) || g_strcmp0 (test->culprit, path) == 0;
}

static gboolean
is_known_to_open (const TdadGuard *self, const TdadTrackedTest *test, const char *path)
{
  g_autofree char *version = test != NULL ? tdad_version_of_path (self->root, test->path) : NULL;

  return test != NULL && opens_for (test, path) && g_strcmp0 (version, test->version) == 0;
}

/* Runs the tests whose state is not known to be open. Those that still do not allow the edit go
 * into @shut. */
static gboolean
has_open_test (TdadGuard *self, const char *path, GPtrArray *shut)
{
  g_autoptr (GPtrArray) tests = tdad_guard_find_tests (self, path);
  g_autoptr (TdadConversation) conversation = tests->len > 0 ? tdad_guard_read (self) : NULL;

  for (guint i = 0; i < tests->len; i++)
    if (is_known_to_open (self, tdad_conversation_get_test (conversation, tests->pdata[i]), path))
      return TRUE;
  for (guint i = 0; i < tests->len; i++) {
    g_autoptr (TdadTrackedTest) test = tdad_guard_run (self, tests->pdata[i], &(TdadGuardRun){ 0 });

    if (opens_for (test, path))
      return TRUE;
    g_ptr_array_add (shut, g_steal_pointer (&test));
  }
  return FALSE;
}

static void
ask_for_test (TdadGuard *self, const char *path)
{
  g_autofree char *test = tdad_pairing_suggest_test (self->root, self->config, path);
  g_auto (TdadRunnerChoice) choice = tdad_runner_choose (self->root, self->config, test);
  gboolean is_end_to_end = choice.kind != NULL && choice.kind->is_end_to_end;
  g_autoptr (TdadConversation) conversation = tdad_guard_edit (self, NULL);

  tdad_guard_say (self,
                  "%s has no test (IDLE), so this edit is denied. First write a failing test in "
                  "%s, in an edit of its own. It may import what does not exist yet. Then make "
                  "this edit again.",
                  path, test);
  if (choice.kind == NULL)
    tdad_guard_say (self,
                    "The project has no test runner for it yet. Run `tdad guard setup` first.");
  if (is_end_to_end)
    tdad_guard_say (self, "The guard does not run %s tests; write a unit test.",
                    choice.kind->label);
  if (conversation != NULL && !is_end_to_end) {
    tdad_tracked_test_record_absence (tdad_conversation_ensure_test (conversation, test));
    tdad_conversation_save (conversation, NULL);
  }
}

static gboolean
allow_implementation (TdadGuard *self, const char *path)
{
  g_autoptr (GPtrArray) shut
      = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_tracked_test_free);
  g_autoptr (GError) error = NULL;

  if (!tdad_problems_check (self->problems, TDAD_CONFIG_FILE, &error)) {
    tdad_guard_say (self, "BLOCKED: %s cannot be edited until this is fixed: %s", path,
                    error->message);
    return FALSE;
  }
  if (has_open_test (self, path, shut))
    return TRUE;

  g_autoptr (GPtrArray) red_features = tdad_guard_list_red_features (self);
  if (red_features->len > 0)
    return TRUE;
  if (shut->len == 0) {
    ask_for_test (self, path);
    return FALSE;
  }
  tdad_guard_say (self, "%s cannot be edited until its test runs. Fix this first:", path);
  for (guint i = 0; i < shut->len; i++)
    tdad_guard_say_state (self, shut->pdata[i]);
  return FALSE;
}

/* Only a run before the first edit can show that a test which failed was then taken out. */
static void
meet_test (TdadGuard *self, const char *path)
{
  g_autoptr (TdadConversation) conversation = tdad_guard_read (self);
  const TdadTrackedTest *known = tdad_conversation_get_test (conversation, path);

  if ((known == NULL || known->version == NULL) && tdad_file_exists (self->root, path)
      && tdad_guard_can_run (self, path))
    tdad_tracked_test_free (tdad_guard_run (self, path, &(TdadGuardRun){ 0 }));
}

static gboolean
is_kind (const TdadGuard *self, const char *path, TdadSourceKind kind)
{
  return tdad_source_kind_of (self->root, self->config, path) == kind;
}

gboolean
tdad_guard_allow_edit (TdadGuard *self, GPtrArray *paths)
{
  g_autoptr (GPtrArray) tests = g_ptr_array_new ();
  gboolean allows = TRUE;

  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    TdadSourceKind kind = tdad_source_kind_of (self->root, self->config, path);

    if (tdad_path_is_within (path, TDAD_STATE_FOLDER)) {
      tdad_guard_say (self, "%s is TDAD's own record, and cannot be edited.", path);
      allows = FALSE;
    } else if (kind == TDAD_SOURCE_IMPLEMENTATION) {
      allows &= allow_implementation (self, path);
    } else if (kind == TDAD_SOURCE_TEST) {
      g_ptr_array_add (tests, (gpointer)path);
    }
  }
  for (guint i = 0; allows && i < tests->len; i++)
    meet_test (self, tests->pdata[i]);
  return allows;
}

static void
run_once (TdadGuard *self, const char *test, const char *edited, GHashTable *done)
{
  if (g_hash_table_add (done, g_strdup (test)))
    tdad_tracked_test_free (tdad_guard_run (
        self, test, &(TdadGuardRun){ .touches = TRUE, .edited = edited, .reports = TRUE }));
}

/* A changed manifest or runner config may have fixed what blocked these tests. */
static void
retry_blocked (TdadGuard *self, GHashTable *done)
{
  g_autoptr (TdadConversation) conversation = tdad_guard_read (self);

  for (guint i = 0; i < conversation->tests->len; i++) {
    const TdadTrackedTest *test = conversation->tests->pdata[i];

    if (test->state == TDAD_GUARD_BLOCKED && !g_hash_table_contains (done, test->path))
      tdad_tracked_test_free (
          tdad_guard_run (self, test->path, &(TdadGuardRun){ .reports = TRUE }));
  }
}

static gboolean
was_test (const TdadGuard *self, const char *path)
{
  g_autoptr (TdadConversation) conversation = tdad_guard_read (self);

  return tdad_conversation_get_test (conversation, path) != NULL;
}

void
tdad_guard_follow_edit (TdadGuard *self, GPtrArray *paths)
{
  g_autoptr (GHashTable) done = tdad_text_set_new ();
  gboolean has_manifest = FALSE;

  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];

    if ((is_kind (self, path, TDAD_SOURCE_TEST) || was_test (self, path))
        && tdad_guard_can_run (self, path))
      run_once (self, path, NULL, done);
    has_manifest |= tdad_path_is_manifest (path) || tdad_path_is_runner_config (path);
    tdad_guard_note_feature_file (self, path);
  }
  for (guint i = 0; i < paths->len; i++) {
    g_autoptr (GPtrArray) tests = is_kind (self, paths->pdata[i], TDAD_SOURCE_IMPLEMENTATION)
                                      ? tdad_guard_find_tests (self, paths->pdata[i])
                                      : g_ptr_array_new ();

    for (guint j = 0; j < tests->len; j++)
      run_once (self, tests->pdata[j], paths->pdata[i], done);
  }
  if (has_manifest)
    retry_blocked (self, done);
}
