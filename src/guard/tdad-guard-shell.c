#include "guard/tdad-guard-shell.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "guard/tdad-guard-edit.h"
#include "guard/tdad-guard-features.h"
#include "guard/tdad-guard-run.h"
#include "guard/tdad-pairing.h"
#include "guard/tdad-source-files.h"
#include "guard/tdad-source-kind.h"
#include "stack/tdad-file-role.h"

/* A formatter may rewrite every file. */
#define MAX_FILES_FOLLOWED 8
/* These commands write what somebody wrote before, which may be the user's uncommitted work. */
#define ONLY_MOVES_WORK "\\bgit\\s+(stash|merge|rebase|pull|cherry-pick|mv)(\\s|;|$)"

void
tdad_guard_begin_shell (TdadGuard *self)
{
  g_autoptr (TdadConversation) conversation = tdad_guard_edit (self, NULL);

  if (conversation == NULL || conversation->is_in_shell)
    return;
  conversation->is_in_shell = TRUE;
  conversation->watched_since = tdad_source_files_get_time ();
  tdad_conversation_save (conversation, NULL);
}

/* Returns the time since which files have not been checked, and sets that time to now. */
static gint64
end_shell (TdadGuard *self)
{
  g_autoptr (TdadConversation) conversation = tdad_guard_edit (self, NULL);
  gint64 since = conversation != NULL ? conversation->watched_since : 0;

  if (conversation != NULL) {
    conversation->is_in_shell = FALSE;
    conversation->watched_since = tdad_source_files_get_time ();
    tdad_conversation_save (conversation, NULL);
  }
  return since;
}

/* Uses the states from before the command, so that a command cannot allow its own edit by also
 * writing a test. */
static gboolean
was_open (const TdadGuard *self, const TdadConversation *before, const char *path,
          GPtrArray *changed)
{
  g_autoptr (GPtrArray) tests = tdad_guard_find_tests (self, path);

  for (guint i = 0; i < tests->len; i++) {
    const TdadTrackedTest *test = tdad_conversation_get_test (before, tests->pdata[i]);

    if (test != NULL
            ? tdad_guard_state_is_open (test->state) || g_strcmp0 (test->culprit, path) == 0
            : !g_ptr_array_find_with_equal_func (changed, tests->pdata[i], g_str_equal, NULL))
      return TRUE;
  }
  return FALSE;
}

static void
complain (TdadGuard *self, GPtrArray *paths)
{
  g_autoptr (GPtrArray) red_features = tdad_guard_list_red_features (self);
  g_autofree char *list = tdad_text_list (paths);
  g_autofree char *test = tdad_pairing_suggest_test (self->root, self->config, paths->pdata[0]);

  if (red_features->len == 0)
    tdad_guard_say (self,
                    "this command changed implementation files before their tests had "
                    "run: %s. The shell is no way round test-first. Undo your change by hand: "
                    "`git checkout` would also discard the user's uncommitted work. Write a "
                    "failing test in %s, and then make the change again.",
                    list, test);
}

/* Without git, or when it was never committed, nothing lists a file that is gone. */
static void
add_deleted_tests (const TdadGuard *self, const TdadConversation *before, GPtrArray *followed)
{
  for (guint i = 0; i < before->tests->len; i++) {
    const TdadTrackedTest *test = before->tests->pdata[i];

    if (test->version != NULL && !tdad_file_exists (self->root, test->path))
      g_ptr_array_add (followed, test->path);
  }
}

void
tdad_guard_follow_shell (TdadGuard *self)
{
  gint64 since = end_shell (self);
  g_autoptr (TdadConversation) before = tdad_guard_read (self);
  g_autoptr (GPtrArray) changed = tdad_source_files_list_changed (
      self->root, since, strstr (self->call->command, "commit") != NULL);
  g_autoptr (GPtrArray) against = g_ptr_array_new ();
  g_autoptr (GPtrArray) followed = g_ptr_array_new ();

  for (guint i = 0; i < changed->len; i++) {
    char *path = changed->pdata[i];
    TdadSourceKind kind = tdad_source_kind_of (self->root, self->config, path);

    if (kind == TDAD_SOURCE_IMPLEMENTATION && !was_open (self, before, path, changed))
      g_ptr_array_add (against, path);
    else if (tdad_file_exists (self->root, path)
             && (kind != TDAD_SOURCE_FREE || tdad_path_is_manifest (path)))
      g_ptr_array_add (followed, path);
  }
  if (against->len > 0 && !g_regex_match_simple (ONLY_MOVES_WORK, self->call->command, 0, 0))
    complain (self, against);
  if (followed->len > MAX_FILES_FOLLOWED) {
    tdad_guard_say (self, "%u files changed. The tests of the first %d were run.", followed->len,
                    MAX_FILES_FOLLOWED);
    g_ptr_array_set_size (followed, MAX_FILES_FOLLOWED);
  }
  add_deleted_tests (self, before, followed);
  tdad_guard_follow_edit (self, followed);
}
