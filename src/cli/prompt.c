#include "agent/tdad-manual-step.h"
#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "chat/tdad-chat-prompt.h"
#include "cli/tdad-arguments.h"
#include "setup/tdad-kickoff-survey.h"
#include "setup/tdad-kickoff.h"

static gboolean chat;
static char *type;
static char *stack;
static char *database;

static const GOptionEntry options[] = {
  { "chat", 0, 0, G_OPTION_ARG_NONE, &chat,
    N_("For a chat: include the files, and ask for whole files back"), NULL },
  { "type", 0, 0, G_OPTION_ARG_FILENAME, &type, N_("For docs: the kind of project"), "TEXT" },
  { "stack", 0, 0, G_OPTION_ARG_FILENAME, &stack, N_("For docs: languages and frameworks"),
    "TEXT" },
  { "database", 0, 0, G_OPTION_ARG_FILENAME, &database, N_("For docs: the database"), "TEXT" },
  G_OPTION_ENTRY_NULL,
};

static char *
fail_usage (GError **error)
{
  tdad_fail_invalid (error, "%s",
                     _("usage: tdad prompt bdd|tests|fix FEATURE, or tdad prompt docs IDEA | "
                       "scaffold [DOCUMENT…] | blueprint | map [FOLDER] | mend"));
  return NULL;
}

static char *
build_for_feature (const TdadProject *project, GStrv arguments, GError **error)
{
  const TdadNode *feature = NULL;
  TdadStep step = TDAD_STEP_BDD;

  if (g_strv_length (arguments) != 2)
    return fail_usage (error);
  if (!tdad_step_parse (arguments[0], &step, error)
      || (feature = tdad_project_find_feature (project, arguments[1], error)) == NULL)
    return NULL;
  return chat ? tdad_chat_step_prompt (project, feature, step, error)
              : tdad_manual_step_prompt (project, feature, step, error);
}

static gboolean
add_paths (const char *root, GStrv typed, JsonArray *paths, GError **error)
{
  for (guint i = 0; typed[i] != NULL; i++) {
    g_autofree char *path = tdad_cli_dup_from_root (root, typed[i], error);

    if (path == NULL)
      return FALSE;
    json_array_add_string_element (paths, path);
  }
  return TRUE;
}

static char *
build_for_project (const TdadProject *project, TdadKickoffStep step, GStrv rest, GError **error)
{
  g_autoptr (JsonObject) brief = json_object_new ();
  guint most = step == TDAD_KICKOFF_SCAFFOLD
                   ? TDAD_ANY_NUMBER
                   : step == TDAD_KICKOFF_DOCS || step == TDAD_KICKOFF_MAP;

  if (g_strv_length (rest) > most)
    return fail_usage (error);
  if (step == TDAD_KICKOFF_DOCS) {
    json_object_set_string_member (brief, TDAD_BRIEF_IDEA, rest[0]);
    json_object_set_string_member (brief, TDAD_BRIEF_TYPE, type);
    json_object_set_string_member (brief, TDAD_BRIEF_STACK, stack);
    json_object_set_string_member (brief, TDAD_BRIEF_DATABASE, database);
  } else if (rest[0] != NULL) {
    JsonArray *paths = tdad_json_ensure_array (brief, TDAD_BRIEF_DOCUMENTS);

    if (!add_paths (project->root, rest, paths, error))
      return NULL;
    if (step == TDAD_KICKOFF_MAP)
      json_object_set_string_member (brief, TDAD_BRIEF_SOURCE, tdad_json_string_at (paths, 0));
  }
  return tdad_kickoff_prompt (project, step, brief, chat, error);
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autofree char *use = g_strconcat ("prompt ", arguments[0], NULL);

  if (!g_str_equal (arguments[0], "docs") && !tdad_cli_allow_only (options, use, "chat", error))
    return TDAD_EXIT_INVALID;

  g_autoptr (TdadProject) project = tdad_project_load (root);
  TdadKickoffStep step = TDAD_KICKOFF_DOCS;
  g_autofree char *prompt = tdad_kickoff_step_parse (arguments[0], &step)
                                ? build_for_project (project, step, arguments + 1, error)
                                : build_for_feature (project, arguments, error);

  if (prompt == NULL)
    return TDAD_EXIT_INVALID;
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s", prompt);
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_prompt = {
  .name = "prompt",
  .arguments = "STEP [FEATURE]",
  .choices = "bdd|tests|fix|docs|scaffold|blueprint|map|mend",
  .summary = N_("Print a step’s prompt, to give to an agent or a chat"),
  .min_arguments = 1,
  .max_arguments = TDAD_ANY_NUMBER,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
