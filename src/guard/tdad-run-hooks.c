#include "guard/tdad-run-hooks.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "guard/tdad-hook-entries.h"
#include "process/tdad-host.h"
#include "process/tdad-program.h"
#include <glib/gi18n.h>
#include <stdio.h>

/* In the task's folder. It has a character for each call. */
#define CALLS_FILE "hook-calls"
#define ANSWERED "."
#define DENIED "x"
#define HIDE_ALL "# TDAD removes this folder when its agent has ended.\n*\n"

/* The start shows that hooks work, even if the agent then edits nothing. */
static const TdadHookEvent events[] = { TDAD_HOOK_START, TDAD_HOOK_BEFORE_TOOL };

static char *
dup_path (const TdadTask *task, const char *name)
{
  g_autofree char *folder = g_path_get_dirname (task->task_file);

  return g_build_filename (folder, name, NULL);
}

static void
add_arguments (TdadTask *task, const char *option, const char *value)
{
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  g_auto (GStrv) old = task->arguments;

  if (old != NULL)
    g_strv_builder_addv (all, (const char **)old);
  g_strv_builder_add_many (all, option, value, NULL);
  task->arguments = g_strv_builder_end (all);
}

static char *
format_settings (const TdadDialect *dialect, const char *program)
{
  g_autoptr (JsonObject) json = json_object_new ();

  if (tdad_hook_entries_are_flat (dialect))
    json_object_set_int_member (json, "version", 1);
  /* Or a setting of the project's could switch them off. */
  if (dialect->kind == TDAD_DIALECT_CLAUDE)
    json_object_set_boolean_member (json, "disableAllHooks", FALSE);
  for (guint i = 0; i < G_N_ELEMENTS (events); i++)
    json_array_add_object_element (tdad_json_ensure_array (tdad_json_ensure_object (json, "hooks"),
                                                           dialect->events[events[i]]),
                                   tdad_hook_entry_new (dialect, events[i], program));
  return tdad_json_format (json);
}

/* Returns its absolute path, or NULL. */
static char *
write_file (const TdadTask *task, const char *name, const char *text)
{
  g_autofree char *path = dup_path (task, name);

  return tdad_file_write_text (task->root, path, text, NULL)
             ? g_build_filename (task->root, path, NULL)
             : NULL;
}

static void
give_to_claude (TdadTask *task, const char *settings)
{
  g_autofree char *file = write_file (task, "hooks.json", settings);

  if (file != NULL)
    add_arguments (task, "--settings", file);
}

/* It runs them once the user has accepted them, so they are the same for every task. */
static void
give_to_codex (TdadTask *task, const TdadDialect *dialect, const char *program)
{
  for (guint i = 0; i < G_N_ELEMENTS (events); i++) {
    g_autofree char *command = tdad_hook_entry_dup_command (dialect, events[i], program);
    g_autofree char *quoted = tdad_json_quote (command);
    g_autofree char *setting = g_strdup_printf (
        "hooks.%s=[{hooks=[{type=\"command\",command=%s}]}]", dialect->events[events[i]], quoted);
    add_arguments (task, "-c", setting);
  }
}

static void
give_to_copilot (TdadTask *task, const char *settings)
{
  g_autofree char *hooks = write_file (task, "plugin/hooks.json", settings);
  g_autofree char *manifest
      = write_file (task, "plugin/plugin.json", "{\"name\": \"tdad\", \"hooks\": \"hooks.json\"}");
  g_autofree char *folder = hooks != NULL && manifest != NULL ? g_path_get_dirname (hooks) : NULL;

  if (folder != NULL)
    add_arguments (task, "--plugin-dir", folder);
}

static void
give_to_opencode (TdadTask *task, const char *program)
{
  const char *variable = "OPENCODE_CONFIG_CONTENT";
  const char *own = g_environ_getenv (task->variables, variable);
  const char *old = own != NULL ? own : tdad_host_getenv (variable);
  g_autoptr (JsonObject) config = old != NULL ? tdad_json_parse (old, NULL) : json_object_new ();
  g_autofree char *plugin = tdad_hook_entries_dup_plugin (program);
  g_autofree char *file = write_file (task, "tdad-guard.js", plugin);
  g_autofree char *address = file != NULL ? g_filename_to_uri (file, NULL, NULL) : NULL;

  if (config == NULL || address == NULL)
    return;
  json_array_add_string_element (tdad_json_ensure_array (config, "plugin"), address);

  g_autofree char *text = tdad_json_format (config);
  task->variables = g_environ_setenv (task->variables, variable, text, TRUE);
}

static gboolean
is_lent (const TdadTask *task, const char *folder)
{
  g_autofree char *ignore = g_build_filename (folder, ".gitignore", NULL);
  g_autofree char *text = tdad_file_read_text (task->root, ignore, NULL);

  return g_strcmp0 (text, HIDE_ALL) == 0;
}

/* These read hooks only from the project. In a worktree that has no such folder they get one that
 * git ignores, so that not even a killed run can commit it. */
static void
lend_settings_folder (const TdadTask *task, const TdadDialect *dialect, const char *settings)
{
  g_autofree char *folder = g_path_get_dirname (dialect->settings_file);
  g_autofree char *ignore = g_build_filename (folder, ".gitignore", NULL);

  if (!g_str_equal (task->root, task->home)
      && (!tdad_file_exists (task->root, folder) || is_lent (task, folder))
      && tdad_file_write_text (task->root, ignore, HIDE_ALL, NULL))
    tdad_file_write_text (task->root, dialect->settings_file, settings, NULL);
}

void
tdad_run_hooks_give (TdadTask *task, const char *agent)
{
  const TdadDialect *dialect = tdad_dialect_find (agent, NULL);
  g_autofree char *program = tdad_program_find_own_for_host ("tdad", NULL);
  g_autofree char *calls = dup_path (task, CALLS_FILE);

  tdad_file_remove_tree (task->root, calls);
  if (dialect == NULL || program == NULL)
    return;

  g_autofree char *settings = format_settings (dialect, program);
  switch (dialect->kind) {
  case TDAD_DIALECT_CLAUDE:
    give_to_claude (task, settings);
    break;
  case TDAD_DIALECT_CODEX:
    give_to_codex (task, dialect, program);
    break;
  case TDAD_DIALECT_COPILOT:
    give_to_copilot (task, settings);
    break;
  case TDAD_DIALECT_OPENCODE:
    give_to_opencode (task, program);
    break;
  case TDAD_DIALECT_GEMINI:
  case TDAD_DIALECT_CURSOR:
    lend_settings_folder (task, dialect, settings);
    break;
  }
}

static void
append (const char *root, const char *path, const char *text)
{
  g_autofree char *name = g_build_filename (root, path, NULL);
  FILE *file = tdad_file_check_inside (root, path, NULL) ? fopen (name, "ae") : NULL;

  if (file != NULL) {
    fputs (text, file);
    fclose (file);
  }
}

static char *
describe_calls (const char *calls)
{
  guint denied = 0;

  if (calls == NULL)
    return g_strdup (_("its hooks did not answer; its files are checked all the same"));
  for (const char *call = calls; *call != '\0'; call++)
    denied += *call == DENIED[0];
  if (denied == 0)
    return g_strdup (_("its hooks answered"));
  return g_strdup_printf (ngettext ("its hooks answered, and denied %u edit",
                                    "its hooks answered, and denied %u edits", denied),
                          denied);
}

char *
tdad_run_hooks_take_back (const TdadTask *task, const char *agent)
{
  const TdadDialect *dialect = tdad_dialect_find (agent, NULL);
  g_autofree char *folder = dialect != NULL ? g_path_get_dirname (dialect->settings_file) : NULL;
  g_autofree char *path = dup_path (task, CALLS_FILE);
  g_autofree char *calls = tdad_file_read_text (task->root, path, NULL);

  if (dialect == NULL && calls == NULL)
    return NULL;
  if (folder != NULL && is_lent (task, folder))
    tdad_file_remove_tree (task->root, folder);

  char *line = describe_calls (calls);
  g_autofree char *entry = g_strdup_printf ("\r\nTDAD: %s\r\n", line);
  append (task->home, task->log_file, entry);
  return line;
}

void
tdad_run_hooks_count (const char *root, const char *folder, gboolean denied)
{
  g_autofree char *path = g_build_filename (folder, CALLS_FILE, NULL);

  append (root, path, denied ? DENIED : ANSWERED);
}
