#include "guard/tdad-guard-hook.h"

#include "base/tdad-file.h"
#include "guard/tdad-guard-edit.h"
#include "guard/tdad-guard-shell.h"
#include "guard/tdad-guard-stop.h"
#include "guard/tdad-hook-place.h"
#include "guard/tdad-source-files.h"

#define MAX_STATES_SAID 6
#define SECONDS_TO_SPARE 30

static void
say_states (TdadGuard *self)
{
  g_autoptr (TdadConversation) conversation = tdad_guard_read (self);
  GPtrArray *tests = conversation->tests;

  tdad_guard_say (self, "work test-first. Write a failing test, make it pass, then refactor. An "
                        "implementation file can be edited once it has a test, which runs after "
                        "each edit.");
  if (tests->len == 0)
    tdad_guard_say (self, "State: IDLE. No test has run in this conversation.");
  for (guint i = 0; i < MIN (tests->len, MAX_STATES_SAID); i++)
    tdad_guard_say_state (self, tests->pdata[i]);
  if (tests->len > MAX_STATES_SAID)
    tdad_guard_say (self, "`tdad guard status` lists all %u.", tests->len);
}

static void
begin_turn (TdadGuard *self)
{
  g_autoptr (TdadConversation) conversation = tdad_guard_edit (self, NULL);

  if (conversation == NULL)
    return;
  /* The agent may have chosen another name for a test that it was asked for. */
  for (guint i = conversation->tests->len; i > 0; i--) {
    const TdadTrackedTest *test = conversation->tests->pdata[i - 1];
    if (test->version == NULL && !test->is_touched)
      g_ptr_array_remove_index (conversation->tests, i - 1);
  }
  conversation->watched_since = tdad_source_files_get_time ();
  conversation->is_in_shell = FALSE;
  tdad_conversation_save (conversation, NULL);
}

static gboolean
allow_tool (TdadGuard *self)
{
  g_autoptr (GPtrArray) paths = tdad_hook_call_list_files (self->call, self->root);

  if (!tdad_guard_allow_edit (self, paths))
    return FALSE;
  if (self->call->command != NULL)
    tdad_guard_begin_shell (self);
  return TRUE;
}

static void
follow_tool (TdadGuard *self)
{
  g_autoptr (GPtrArray) paths = tdad_hook_call_list_files (self->call, self->root);

  /* A command that failed may have written files all the same. */
  if (self->call->command != NULL)
    tdad_guard_follow_shell (self);
  else if (self->call->event == TDAD_HOOK_AFTER_TOOL)
    tdad_guard_follow_edit (self, paths);
}

static gboolean
dispatch (TdadGuard *self)
{
  const TdadHookCall *call = self->call;

  switch (call->event) {
  case TDAD_HOOK_START:
    tdad_conversation_forget_old (self->root);
    begin_turn (self);
    if (call->dialect->takes_no_prompt_context)
      say_states (self);
    break;
  case TDAD_HOOK_PROMPT:
    begin_turn (self);
    say_states (self);
    break;
  case TDAD_HOOK_BEFORE_TOOL:
    return allow_tool (self);
  case TDAD_HOOK_AFTER_TOOL:
  case TDAD_HOOK_AFTER_FAILED_TOOL:
    follow_tool (self);
    break;
  case TDAD_HOOK_STOP:
    return call->was_aborted || tdad_guard_allow_stop (self);
  case TDAD_HOOK_END:
    tdad_conversation_forget (self->root, call->dialect, call->conversation);
    break;
  case TDAD_HOOK_IGNORED:
    break;
  }
  return TRUE;
}

TdadHookResponse
tdad_guard_respond (const TdadHookCall *call)
{
  g_autofree char *root = tdad_hook_call_find_root (call);
  g_autoptr (GPtrArray) problems = tdad_problems_new ();
  g_autoptr (TdadConfig) config = tdad_config_load (root, problems);
  TdadGuard self = {
    .call = call,
    .root = root,
    .config = config,
    .problems = problems,
    .deadline
    = g_get_monotonic_time () + (TDAD_HOOK_SECONDS - SECONDS_TO_SPARE) * G_TIME_SPAN_SECOND,
    .text = g_string_new (NULL),
  };
  gboolean allows = dispatch (&self);

  return (TdadHookResponse){ .refuses = !allows,
                             .text = g_string_free (self.text, self.text->len == 0) };
}

/* A stop goes through: without its conversation, nothing could count the tries. */
TdadHookResponse
tdad_guard_respond_unreadable (TdadHookEvent event, const GError *error)
{
  if (event == TDAD_HOOK_END || event == TDAD_HOOK_IGNORED)
    return (TdadHookResponse){ 0 };
  return (TdadHookResponse){
    .refuses = event == TDAD_HOOK_BEFORE_TOOL,
    .text = g_strdup_printf ("TDAD guard: the hook's input cannot be read: %s", error->message),
  };
}
