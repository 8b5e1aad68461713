#include "agent/tdad-agent-kinds.h"
#include "agent/tdad-preset-data.h"

/* A preset whose format or dialect is misspelled would silently run without either. */
static void
test_presets (void)
{
  g_autoptr (JsonObject) presets = tdad_preset_data_load ();
  g_autoptr (GList) ids = json_object_get_members (presets);

  for (GList *id = ids; id != NULL; id = id->next) {
    JsonObject *form
        = tdad_json_get_object (tdad_json_get_object (presets, id->data), "unattended");
    const char *format = tdad_json_get_string (form, "format");

    g_test_message ("%s", (char *)id->data);
    g_assert_true (format == NULL || tdad_event_format_find (format) != NULL);
  }
  for (guint i = 0; i < tdad_dialect_count (); i++) {
    const TdadDialect *dialect = tdad_dialect_get (i);

    g_assert_cmpstr (tdad_json_get_string (tdad_json_get_object (presets, dialect->id), "label"),
                     ==, dialect->label);
  }
}

/* What the guard takes for granted. */
static void
test_dialects (void)
{
  for (guint i = 0; i < tdad_dialect_count (); i++) {
    const TdadDialect *dialect = tdad_dialect_get (i);

    g_test_message ("%s", dialect->id);
    g_assert_true (tdad_dialect_find (dialect->id, NULL) == dialect);
    g_assert_nonnull (dialect->settings_file);
    g_assert_nonnull (dialect->events[TDAD_HOOK_START]);
    g_assert_nonnull (dialect->events[TDAD_HOOK_BEFORE_TOOL]);
    g_assert_nonnull (dialect->editing_tools[0]);
    g_assert_null (dialect->editing_tools[G_N_ELEMENTS (dialect->editing_tools) - 1]);
    g_assert_null (dialect->shell_tools[G_N_ELEMENTS (dialect->shell_tools) - 1]);
    g_assert_true (dialect->plugin == NULL || dialect->give_hooks != NULL);
  }
  g_assert_null (tdad_dialect_find ("aider", NULL));
}

static void
test_responses (void)
{
  static const struct {
    const char *agent;
    TdadHookEvent event;
    TdadHookResponse response;
    const char *printed; /* with ' for " */
  } cases[] = {
    { "claude", TDAD_HOOK_BEFORE_TOOL, { FALSE, NULL }, NULL },
    { "claude",
      TDAD_HOOK_BEFORE_TOOL,
      { TRUE, "no" },
      "{'hookSpecificOutput':{'hookEventName':'PreToolUse','permissionDecision':'deny',"
      "'permissionDecisionReason':'no'}}" },
    { "codex", TDAD_HOOK_STOP, { TRUE, "no" }, "{'decision':'block','reason':'no'}" },
    { "gemini", TDAD_HOOK_BEFORE_TOOL, { TRUE, "no" }, "{'decision':'deny','reason':'no'}" },
    { "copilot",
      TDAD_HOOK_BEFORE_TOOL,
      { TRUE, "no" },
      "{'permissionDecision':'deny','permissionDecisionReason':'no'}" },
    { "opencode", TDAD_HOOK_AFTER_TOOL, { FALSE, "red" }, "{'additionalContext':'red'}" },
    { "cursor", TDAD_HOOK_BEFORE_TOOL, { FALSE, NULL }, "{'permission':'allow'}" },
    { "cursor", TDAD_HOOK_STOP, { TRUE, "no" }, "{'followup_message':'no'}" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *printed = tdad_dialect_format_response (
        tdad_dialect_find (cases[i].agent, NULL), cases[i].event, &cases[i].response);

    g_assert_cmpstr (printed != NULL ? g_strdelimit (printed, "\"", '\'') : NULL, ==,
                     cases[i].printed);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/agent-kinds/presets", test_presets);
  g_test_add_func ("/agent-kinds/dialects", test_dialects);
  g_test_add_func ("/agent-kinds/responses", test_responses);
  return g_test_run ();
}
