#include "guard/tdad-run-hooks.h"

#include "agent/tdad-agent-kinds.h"
#include "agent/tdad-task-extras.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "guard/tdad-hook-entries.h"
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

static JsonObject *
new_settings (const TdadDialect *dialect, const char *program)
{
  JsonObject *json = dialect->lent_settings != NULL ? tdad_json_parse (dialect->lent_settings, NULL)
                                                    : json_object_new ();

  if (dialect->has_flat_settings)
    json_object_set_int_member (json, "version", 1);
  for (guint i = 0; i < G_N_ELEMENTS (events); i++)
    json_array_add_object_element (tdad_json_ensure_array (tdad_json_ensure_object (json, "hooks"),
                                                           dialect->events[events[i]]),
                                   tdad_hook_entry_new (dialect, events[i], program));
  return json;
}

static void
give_directly (TdadTask *task, const TdadDialect *dialect, JsonObject *settings,
               const char *program)
{
  g_autofree char *plugin
      = dialect->plugin != NULL ? tdad_hook_entries_dup_plugin (dialect, program) : NULL;
  g_autoptr (GPtrArray) commands = g_ptr_array_new_with_free_func (g_free);
  TdadTaskHooks hooks = { .settings = settings, .plugin = plugin };

  for (guint i = 0; i < G_N_ELEMENTS (events); i++) {
    g_ptr_array_add (commands, tdad_hook_entry_dup_command (dialect, events[i], program));
    hooks.commands[events[i]] = commands->pdata[i];
  }
  dialect->give_hooks (dialect, task, &hooks);
}

static gboolean
is_lent (const TdadTask *task, const char *folder)
{
  g_autofree char *ignore = g_build_filename (folder, ".gitignore", NULL);
  g_autofree char *text = tdad_file_read_text (task->root, ignore, NULL);

  return g_strcmp0 (text, HIDE_ALL) == 0;
}

/* Some agents read hooks only from the project. In a worktree that has no such folder they get one
 * that git ignores, so that not even a killed run can commit it. */
static void
lend_settings_folder (const TdadTask *task, const TdadDialect *dialect, JsonObject *settings)
{
  g_autofree char *text = tdad_json_format (settings);
  g_autofree char *folder = g_path_get_dirname (dialect->settings_file);
  g_autofree char *ignore = g_build_filename (folder, ".gitignore", NULL);

  if (!g_str_equal (task->root, task->home)
      && (!tdad_file_exists (task->root, folder) || is_lent (task, folder))
      && tdad_file_write_text (task->root, ignore, HIDE_ALL, NULL))
    tdad_file_write_text (task->root, dialect->settings_file, text, NULL);
}

void
tdad_run_hooks_give (TdadTask *task, const char *agent)
{
  const TdadDialect *dialect = tdad_dialect_find (agent, NULL);
  g_autofree char *program = tdad_program_find_own_for_host ("tdad", NULL);
  g_autofree char *calls = tdad_task_dup_path (task, CALLS_FILE);

  tdad_file_remove_tree (task->root, calls);
  if (dialect == NULL || program == NULL)
    return;

  g_autoptr (JsonObject) settings = new_settings (dialect, program);
  if (dialect->give_hooks != NULL)
    give_directly (task, dialect, settings, program);
  else
    lend_settings_folder (task, dialect, settings);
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
    return g_strdup (_("its hooks did not answer; TDAD still checks every changed file"));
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
  g_autofree char *path = tdad_task_dup_path (task, CALLS_FILE);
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
