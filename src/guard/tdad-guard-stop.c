/* Whether an agent may end its turn. */

#include "guard/tdad-guard-stop.h"

#include "base/tdad-text.h"
#include "guard/tdad-guard-features.h"
#include "guard/tdad-guard-run.h"
#include "guard/tdad-source-files.h"

#define MAX_TRIES 3

static gboolean
is_anything_touched (const TdadConversation *conversation)
{
  for (guint i = 0; i < conversation->tests->len; i++)
    if (((TdadTrackedTest *)conversation->tests->pdata[i])->is_touched)
      return TRUE;
  return conversation->features->len > 0;
}

/* Runs all touched tests, since any edit may have fixed or broken any of them. Returns a digest of
 * the files that ran. */
static char *
run_touched (TdadGuard *self, const TdadConversation *conversation)
{
  g_autofree char *digest = tdad_source_files_dup_digest (self->root);

  if (g_strcmp0 (digest, conversation->settled_files) == 0)
    return g_steal_pointer (&digest);
  for (guint i = 0; i < conversation->tests->len; i++) {
    const TdadTrackedTest *test = conversation->tests->pdata[i];
    if (test->is_touched)
      tdad_tracked_test_free (tdad_guard_run (self, test->path, &(TdadGuardRun){ 0 }));
  }
  return tdad_source_files_dup_digest (self->root);
}

static gboolean
has_moved (const TdadConversation *conversation, const char *title)
{
  for (guint i = 0; i < conversation->tests->len; i++) {
    const TdadTrackedTest *other = conversation->tests->pdata[i];

    if (other->is_touched && other->version != NULL
        && (g_hash_table_contains (other->passed, title)
            || g_hash_table_contains (other->failed, title)))
      return TRUE;
  }
  return FALSE;
}

static void
say_what_is_owed (TdadGuard *self, const TdadConversation *conversation,
                  const TdadTrackedTest *test)
{
  g_autoptr (GPtrArray) dropped = tdad_text_set_list (test->dropped);
  gboolean is_emptied = test->state == TDAD_GUARD_IDLE && test->owes_pass && dropped->len == 0;

  for (guint i = dropped->len; i > 0; i--)
    if (has_moved (conversation, dropped->pdata[i - 1]))
      g_ptr_array_remove_index (dropped, i - 1);

  g_autofree char *titles = tdad_text_list (dropped);
  if (test->state == TDAD_GUARD_RED || test->state == TDAD_GUARD_BLOCKED)
    tdad_guard_say_state (self, test);
  if (dropped->len > 0)
    tdad_guard_say (self, "In %s, tests were skipped or deleted rather than made to pass: %s",
                    test->path, titles);
  else if (is_emptied)
    tdad_guard_say (self, "%s was red, and was skipped or deleted rather than made to pass",
                    test->path);
}

static void
say_what_is_unfinished (TdadGuard *self, const TdadConversation *conversation)
{
  g_autoptr (GPtrArray) red
      = conversation->features->len > 0 ? tdad_guard_list_red_features (self) : g_ptr_array_new ();

  for (guint i = 0; i < conversation->tests->len; i++)
    if (((TdadTrackedTest *)conversation->tests->pdata[i])->is_touched)
      say_what_is_owed (self, conversation, conversation->tests->pdata[i]);
  for (guint i = 0; i < red->len; i++)
    if (g_ptr_array_find_with_equal_func (conversation->features, red->pdata[i], g_str_equal, NULL))
      tdad_guard_say (self, "The feature %s was RED at its last `tdad run`", (char *)red->pdata[i]);
}

/* The user has been told, and may have wanted those tests gone. */
static void
forgive_dropped (TdadConversation *conversation)
{
  for (guint i = 0; i < conversation->tests->len; i++) {
    TdadTrackedTest *test = conversation->tests->pdata[i];

    g_hash_table_remove_all (test->dropped);
    test->owes_pass &= test->state != TDAD_GUARD_IDLE;
  }
}

/* Counts the try, and says what comes next. */
static gboolean
give_up (TdadGuard *self, TdadConversation *conversation)
{
  /* Only a stop that went through ends a turn for certain. Some agents prompt again after a
   * block, and do not always say that they follow one. */
  if (!self->call->follows_block && conversation->blocked_stops > MAX_TRIES)
    conversation->blocked_stops = 0;
  conversation->blocked_stops++;
  if (conversation->blocked_stops < MAX_TRIES) {
    tdad_guard_say (self, "Do not stop yet. Make these tests pass, without weakening them.");
  } else if (conversation->blocked_stops == MAX_TRIES) {
    tdad_guard_say (self,
                    "This is the third try. If you cannot make them pass, explain to the user what "
                    "blocks you and what you tried. Then you may stop.");
  } else {
    tdad_guard_say (self,
                    "The agent was let go after three tries, and asked to explain what blocks it.");
    forgive_dropped (conversation);
  }
  return conversation->blocked_stops > MAX_TRIES;
}

gboolean
tdad_guard_allow_stop (TdadGuard *self)
{
  g_autoptr (TdadConversation) before = tdad_guard_read (self);

  if (!is_anything_touched (before))
    return TRUE;

  g_autofree char *digest = run_touched (self, before);
  g_autoptr (TdadConversation) conversation = tdad_guard_edit (self, NULL);
  /* If tries cannot be counted, the stop is allowed. Otherwise the agent might be blocked for ever.
   */
  if (conversation == NULL)
    return TRUE;

  say_what_is_unfinished (self, conversation);

  gboolean is_finished = self->text->len == 0;
  gboolean allows = is_finished || give_up (self, conversation);
  g_free (conversation->settled_files);
  conversation->settled_files = is_finished ? g_steal_pointer (&digest) : NULL;
  if (is_finished)
    conversation->blocked_stops = 0;
  return !tdad_conversation_save (conversation, NULL) || allows;
}
