#include "guard/tdad-hook-entries.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "process/tdad-command.h"
#include "process/tdad-program.h"
#include "process/tdad-search-path.h"
#include "prompt/tdad-quote.h"

#define PROGRAM "tdad"

/* The comparison runs on the host, since the Flatpak sees neither file. */
static gboolean
is_same_file (const char *one, const char *other)
{
  g_autoptr (TdadCommand) test = tdad_command_run (
      "/", (const char *[]){ "/bin/sh", "-c", "[ \"$0\" -ef \"$1\" ]", one, other, NULL }, NULL,
      NULL);

  return test != NULL && test->exit_code == 0;
}

char *
tdad_hook_entries_dup_program (void)
{
  g_autofree char *own = tdad_program_find_own_for_host (PROGRAM, NULL);
  g_autofree char *on_path = tdad_search_path_find (PROGRAM);

  return own == NULL || (on_path != NULL && is_same_file (own, on_path)) ? g_strdup (PROGRAM)
                                                                         : g_steal_pointer (&own);
}

char *
tdad_hook_entry_dup_command (const TdadDialect *dialect, TdadHookEvent event, const char *program)
{
  g_autofree char *word = tdad_quote_word (program);

  return g_strjoin (" ", word, "hook", dialect->id, dialect->events[event], NULL);
}

static const char *
get_command_key (const TdadDialect *dialect)
{
  return dialect->command_key != NULL ? dialect->command_key : "command";
}

JsonObject *
tdad_hook_entry_new (const TdadDialect *dialect, TdadHookEvent event, const char *program)
{
  g_autofree char *command = tdad_hook_entry_dup_command (dialect, event, program);
  gboolean runs_tests = event >= TDAD_HOOK_BEFORE_TOOL && event <= TDAD_HOOK_STOP;
  JsonObject *entry = json_object_new ();

  if (dialect->tools != NULL && runs_tests && event != TDAD_HOOK_STOP)
    json_object_set_string_member (entry, "matcher", dialect->tools);

  JsonObject *hook = dialect->has_flat_settings
                         ? entry
                         : tdad_json_append_object (tdad_json_ensure_array (entry, "hooks"));
  json_object_set_string_member (hook, "type", "command");
  json_object_set_string_member (hook, get_command_key (dialect), command);
  if (runs_tests)
    json_object_set_int_member (
        hook, dialect->timeout_key != NULL ? dialect->timeout_key : "timeout",
        dialect->counts_milliseconds ? TDAD_HOOK_SECONDS * 1000 : TDAD_HOOK_SECONDS);
  return entry;
}

static gboolean
is_ours (JsonObject *hook, const TdadDialect *dialect)
{
  const char *command = tdad_json_get_string (hook, get_command_key (dialect));
  g_auto (GStrv) words = NULL;

  return command != NULL && g_shell_parse_argv (command, NULL, &words, NULL)
         && g_strv_length (words) == 4
         && (g_str_equal (words[0], PROGRAM) || g_str_has_suffix (words[0], "/" PROGRAM))
         && g_str_equal (words[1], "hook") && g_str_equal (words[2], dialect->id);
}

gboolean
tdad_hook_entries_have_ours (JsonArray *entries, const TdadDialect *dialect)
{
  for (guint i = 0; i < tdad_json_length (entries); i++) {
    JsonObject *entry = tdad_json_object_at (entries, i);

    if (is_ours (entry, dialect)
        || tdad_hook_entries_have_ours (tdad_json_get_array (entry, "hooks"), dialect))
      return TRUE;
  }
  return FALSE;
}

gboolean
tdad_hook_entries_remove_ours (JsonArray *entries, const TdadDialect *dialect)
{
  gboolean had_any = tdad_hook_entries_have_ours (entries, dialect);

  for (guint i = tdad_json_length (entries); i > 0; i--) {
    JsonObject *entry = tdad_json_object_at (entries, i - 1);
    JsonArray *group = tdad_json_get_array (entry, "hooks");

    if (is_ours (entry, dialect)
        || (tdad_hook_entries_remove_ours (group, dialect) && tdad_json_length (group) == 0))
      json_array_remove_element (entries, i - 1);
  }
  return had_any;
}

char *
tdad_hook_entries_dup_plugin (const TdadDialect *dialect, const char *program)
{
  GString *text = g_string_new (tdad_resource_get_text (dialect->plugin));
  g_autofree char *literal = tdad_json_quote (program);

  g_string_replace (text, "'" PROGRAM "'", literal, 1);
  return g_string_free (text, FALSE);
}
