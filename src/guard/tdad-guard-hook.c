#include "guard/tdad-guard-hook.h"

#include "base/tdad-file.h"
#include "guard/tdad-guard-checkouts.h"
#include "guard/tdad-guard-edit.h"
#include "guard/tdad-guard-shell.h"
#include "guard/tdad-guard-stop.h"
#include "guard/tdad-source-files.h"

#define MAX_STATES_SAID 6
#define SECONDS_TO_SPARE 30

static void
say_states (TdadGuard *self)
{
  g_autoptr (TdadConversation) conversation = tdad_guard_read (self);
  GPtrArray *tests = conversation->tests;

  if (!self->is_elsewhere)
    tdad_guard_say (self, "work test-first. Write a failing test, make it pass, then refactor. An "
                          "implementation file can be edited once it has a test, which runs after "
                          "each edit.");
  if (tests->len == 0 && !self->is_elsewhere)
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
  if (!tdad_guard_allow_edit (self, self->files))
    return FALSE;
  if (self->call->command != NULL)
    tdad_guard_begin_shell (self);
  return TRUE;
}

static void
follow_tool (TdadGuard *self)
{
  /* A command that failed may have written files all the same. */
  if (self->call->command != NULL)
    tdad_guard_follow_shell (self);
  else if (self->call->event == TDAD_HOOK_AFTER_TOOL)
    tdad_guard_follow_edit (self, self->files);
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
  gint64 deadline
      = g_get_monotonic_time () + (TDAD_HOOK_SECONDS - SECONDS_TO_SPARE) * G_TIME_SPAN_SECOND;
  g_autoptr (GPtrArray) checkouts = tdad_guard_list_checkouts (call);
  GString *response = g_string_new (NULL);
  gboolean allows = TRUE;

  for (guint i = 0; i < checkouts->len; i++) {
    const TdadGuardCheckout *checkout = checkouts->pdata[i];
    g_autoptr (GPtrArray) problems = tdad_problems_new ();
    g_autoptr (TdadConfig) config = tdad_config_load (checkout->root, problems);
    g_autoptr (GString) text = g_string_new (NULL);

    allows &= dispatch (&(TdadGuard){ .call = call,
                                      .root = checkout->root,
                                      .is_elsewhere = i > 0,
                                      .files = checkout->files,
                                      .config = config,
                                      .problems = problems,
                                      .deadline = deadline,
                                      .text = text });
    g_string_append_printf (response, "%s%s", response->len > 0 && text->len > 0 ? "\n" : "",
                            text->str);
  }
  return (TdadHookResponse){ .refuses = !allows,
                             .text = g_string_free (response, response->len == 0) };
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
