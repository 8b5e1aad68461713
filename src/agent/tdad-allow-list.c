#include "agent/tdad-allow-list.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "project/tdad-checks.h"
#include "project/tdad-config-runner.h"
#include "stack/tdad-scripts.h"

const char *const tdad_allow_list_basics[]
    = { "cd",   "pwd",   "ls",    "cat",        "head",     "tail",    "wc",       "grep",
        "echo", "sleep", "mkdir", "git status", "git diff", "git log", "git show", NULL };

static void
add_commands (GPtrArray *list, const char *const *commands)
{
  for (guint i = 0; commands[i] != NULL; i++) {
    g_autofree char *command = tdad_text_to_line (commands[i], G_MAXINT);

    /* A blank prefix would match every command. */
    if (*command != '\0' && !g_ptr_array_find_with_equal_func (list, command, g_str_equal, NULL))
      g_ptr_array_add (list, g_steal_pointer (&command));
  }
}

static GStrv
end_list (GPtrArray *list)
{
  g_ptr_array_add (list, NULL);
  return (GStrv)g_ptr_array_free (list, FALSE);
}

/* In a monorepo, the lockfile lies above the project. */
static gboolean
is_in_repository (const char *root, const char *name)
{
  g_autofree char *parent = g_path_get_dirname (root);

  if (tdad_file_exists (root, name))
    return TRUE;
  return !tdad_file_exists (root, ".git") && !g_str_equal (parent, root)
         && is_in_repository (parent, name);
}

/* The runner's language counts too, because a new project has no files to tell its stack by. */
static gboolean
is_used (const TdadProject *project, JsonObject *stack)
{
  g_auto (GStrv) files = tdad_json_dup_strings (stack, "files");
  g_auto (GStrv) lockfiles = tdad_json_dup_strings (stack, "lockfiles");
  const TdadLanguage *language = tdad_config_get_runner (project->config)->language;
  gboolean found
      = language != NULL && g_strcmp0 (tdad_json_get_string (stack, "language"), language->id) == 0;

  for (guint i = 0; files[i] != NULL; i++)
    found |= tdad_file_exists (project->root, files[i]);
  for (guint i = 0; lockfiles[i] != NULL; i++)
    found |= is_in_repository (project->root, lockfiles[i]);
  return found;
}

/* Of the stacks in one group, such as the package managers of a language, the first that fits. */
static void
add_group (GPtrArray *list, const TdadProject *project, JsonArray *group)
{
  for (guint i = 0; i < tdad_json_length (group); i++) {
    JsonObject *stack = tdad_json_object_at (group, i);
    g_auto (GStrv) commands = tdad_json_dup_strings (stack, "commands");

    if (is_used (project, stack)) {
      add_commands (list, (const char *const *)commands);
      return;
    }
  }
}

static GStrv
dup_seed (const TdadProject *project)
{
  g_autoptr (JsonObject) groups
      = tdad_json_parse (tdad_resource_get_text ("resources/agents/stacks.json"), NULL);
  g_autoptr (GList) names = json_object_get_members (groups);
  GPtrArray *list = g_ptr_array_new ();

  for (GList *name = names; name != NULL; name = name->next)
    add_group (list, project, tdad_json_get_array (groups, name->data));
  return end_list (list);
}

/* Agents match each link of a chain against the list. No entry can stand for other shell syntax. */
static void
add_chain (GPtrArray *list, const char *line)
{
  g_auto (GStrv) links = line != NULL ? tdad_command_split_chain (line) : NULL;

  if (links != NULL)
    add_commands (list, (const char *const *)links);
}

static void
add_own_commands (GPtrArray *list, const TdadProject *project)
{
  g_autoptr (GPtrArray) checks = tdad_checks_list (project);
  GPtrArray *servers = project->config->servers;

  for (guint i = 0; i < checks->len; i++)
    add_chain (list, ((TdadCheck *)checks->pdata[i])->command);
  for (guint i = 0; i < servers->len; i++)
    add_chain (list, ((TdadServerConfig *)servers->pdata[i])->command);
}

GStrv
tdad_allow_list_dup (const TdadProject *project)
{
  g_auto (GStrv) commands = project->config->agent_allow != NULL
                                ? g_strdupv (project->config->agent_allow)
                                : dup_seed (project);
  GPtrArray *list = g_ptr_array_new ();

  add_commands (list, (const char *[]){ "tdad run", "tdad status", "tdad doctor", NULL });
  add_commands (list, (const char *const *)commands);
  add_own_commands (list, project);
  return end_list (list);
}
