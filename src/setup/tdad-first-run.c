#include "setup/tdad-first-run.h"

#include "agent/tdad-preset.h"
#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "process/tdad-command.h"
#include "process/tdad-search-path.h"
#include "project/tdad-checks.h"
#include "runner/tdad-runner-command.h"
#include "sandbox/tdad-sandbox-support.h"
#include "setup/detect/tdad-detect.h"
#include "setup/detect/tdad-smoke-test.h"
#include "setup/tdad-init.h"
#include <errno.h>
#include <glib/gi18n.h>

static JsonObject *
copy_config (JsonObject *config)
{
  g_autofree char *text = tdad_json_format (config);

  return tdad_json_parse (text, NULL);
}

/* The project as it would be with these settings. */
static TdadProject *
load_with (const char *root, JsonObject *config)
{
  TdadProject *project = tdad_project_load (root);

  tdad_config_free (project->config);
  project->config = tdad_config_from_json (config);
  return project;
}

static void
set_runner (JsonObject *config, const TdadRunnerKind *kind)
{
  JsonObject *test = tdad_json_ensure_object (config, "test");

  json_object_set_string_member (test, "runner", kind->id);
  /* A proposed command starts the proposed runner. */
  json_object_remove_member (test, "command");
}

G_GNUC_PRINTF (2, 3)
static void
add_line (GString *text, const char *format, ...)
{
  va_list args;

  if (text->len > 0)
    g_string_append_c (text, '\n');
  va_start (args, format);
  g_string_append_vprintf (text, format, args);
  va_end (args);
}

/* Only Python knows whether it has a module. The system's Python is asked from outside the project,
 * so that none of the project's code is loaded. */
static gboolean
lacks_python_module (const char *root, const char *const *command)
{
  if (g_strcmp0 (command[1], "-m") != 0 || tdad_path_is_within (command[0], root))
    return FALSE;

  g_autofree char *import = g_strconcat ("import ", command[2], NULL);
  g_autoptr (TdadCommand) python
      = tdad_command_run ("/", (const char *[]){ command[0], "-c", import, NULL }, NULL, NULL);
  return python == NULL || python->exit_code != 0;
}

static char *
find_runner_problem (const TdadProject *project, const TdadDetection *detection)
{
  const char *advice = detection->runner->command.missing_advice;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) command = tdad_runner_find_command (project, &error);
  GString *text = g_string_new (error != NULL ? error->message : NULL);

  if (command != NULL && advice != NULL
      && lacks_python_module (project->root, (const char *const *)command))
    add_line (text, "%s", _ (advice));
  for (guint i = 0; i < detection->installs->len; i++)
    if (strstr (text->str, detection->installs->pdata[i]) == NULL)
      add_line (text, _("To install what the tests need, run `%s`."),
                (char *)detection->installs->pdata[i]);
  return g_string_free (text, text->len == 0);
}

static void
add_runner (TdadFirstRun *self, const TdadProject *project)
{
  TdadRunnerOffer *offer = g_new0 (TdadRunnerOffer, 1);
  TdadDetection *detection = tdad_detect_for (project, tdad_config_get_runner (project->config));
  gboolean has_servers = project->config->servers->len > 0;
  GString *details = g_string_new (NULL);

  offer->detection = detection;
  if (self->runners->len == 0) {
    offer->is_in_use = detection->runner != tdad_runner_kinds_get_default ()
                       || tdad_runner_is_used_in (detection->runner, self->root);
    add_line (details, "%s",
              offer->is_in_use
                  ? _("The project uses this runner.")
                  : _("No test runner was found in the project. This one tests web apps."));
  }
  offer->saves_servers = !has_servers && detection->needs_our_servers;
  for (guint i = 0; offer->saves_servers && i < detection->servers->len; i++) {
    const TdadDetectedServer *server = detection->servers->pdata[i];

    add_line (details, _("Server “%s”: %s"), server->name, server->start);
  }
  for (guint i = 0; !has_servers && i < detection->notes->len; i++)
    add_line (details, "%s", (char *)detection->notes->pdata[i]);
  offer->details = g_string_free (details, FALSE);
  offer->problem = find_runner_problem (project, detection);
  g_ptr_array_add (self->runners, offer);
}

static void
add_runners (TdadFirstRun *self, const TdadProject *project)
{
  const TdadRunnerKind *proposed = tdad_config_get_runner (project->config);

  add_runner (self, project);
  for (const TdadRunnerKind *const *kind = tdad_runner_kinds; *kind != NULL; kind++) {
    if (*kind == proposed || (*kind)->is_guard_only || tdad_runner_kind_needs_command (*kind))
      continue;

    g_autoptr (JsonObject) config = copy_config (self->config);
    set_runner (config, *kind);

    g_autoptr (TdadProject) other = load_with (self->root, config);
    add_runner (self, other);
  }
}

static void
free_offer (gpointer data)
{
  TdadRunnerOffer *offer = data;

  tdad_detection_free (offer->detection);
  g_free (offer->details);
  g_free (offer->problem);
  g_free (offer);
}

static char *
describe_checks (const TdadProject *project)
{
  g_autoptr (GPtrArray) checks = tdad_checks_list (project);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < checks->len; i++) {
    g_autofree char *line = tdad_check_dup_line (checks->pdata[i]);

    add_line (text, "%s: %s", ((TdadCheck *)checks->pdata[i])->name, line);
  }
  return g_string_free (text, text->len == 0);
}

/* A program given by its path, as in a Python environment, is there, or it would not be chosen. */
static char *
find_checks_problem (const TdadProject *project)
{
  g_autoptr (GPtrArray) checks = tdad_checks_list (project);

  for (guint i = 0; i < checks->len; i++) {
    const char *command = ((TdadCheck *)checks->pdata[i])->command;
    g_autofree char *name = tdad_text_capture ("^([\\w.-]+) ", command);
    g_autofree char *program = name != NULL ? tdad_search_path_find (name) : NULL;

    if (name != NULL && program == NULL)
      return g_strdup_printf (_("The checks need %s, which is not installed."), name);
  }
  return NULL;
}

static char *
find_sandbox_problem (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadSandboxSupport) support = tdad_sandbox_support_probe (&error);

  return support == NULL ? g_strdup (error->message) : NULL;
}

TdadFirstRun *
tdad_first_run_new (const char *folder, GError **error)
{
  g_autofree char *root = realpath (folder, NULL);

  if (root == NULL) {
    tdad_fail_invalid (error, "%s: %s", folder, g_strerror (errno));
    return NULL;
  }

  JsonObject *config = tdad_init_propose_config (root, error);
  if (config == NULL)
    return NULL;

  TdadFirstRun *self = g_new0 (TdadFirstRun, 1);
  g_autoptr (TdadProject) project = load_with (root, config);
  self->root = g_steal_pointer (&root);
  self->config = config;
  self->agents = tdad_preset_list_available (project);
  self->runners = g_ptr_array_new_with_free_func (free_offer);
  add_runners (self, project);
  self->checks = describe_checks (project);
  self->checks_problem = find_checks_problem (project);
  self->sandbox_problem = find_sandbox_problem ();
  return self;
}

void
tdad_first_run_free (TdadFirstRun *self)
{
  g_free (self->root);
  json_object_unref (self->config);
  g_ptr_array_unref (self->agents);
  g_ptr_array_unref (self->runners);
  g_free (self->checks);
  g_free (self->checks_problem);
  g_free (self->sandbox_problem);
  g_free (self);
}

static gboolean
has_own_command (const TdadFirstRun *self, const TdadFirstRunAnswers *answers)
{
  return answers->agent >= self->agents->len && !tdad_text_is_blank (answers->agent_command);
}

static void
set_agent (JsonObject *config, const TdadFirstRun *self, const TdadFirstRunAnswers *answers)
{
  const TdadPreset *preset
      = answers->agent < self->agents->len ? self->agents->pdata[answers->agent] : NULL;
  gboolean is_own = has_own_command (self, answers);

  /* The VS Code extension's settings may name an agent. It stays if the user chose it, or had no
   * other to choose. */
  if (preset != NULL ? g_str_equal (preset->id, "custom") : !is_own && self->agents->len == 0)
    return;
  json_object_remove_member (config, "agent");
  if (preset != NULL || is_own)
    json_object_set_string_member (tdad_json_ensure_object (config, "agent"),
                                   is_own ? "command" : "preset",
                                   is_own ? answers->agent_command : preset->id);
}

/* A default is left out, so that the checks, for example, keep following the project's files. */
static JsonObject *
make_config (const TdadFirstRun *self, const TdadFirstRunAnswers *answers)
{
  JsonObject *config = copy_config (self->config);
  const TdadRunnerOffer *offer = self->runners->pdata[answers->runner];

  set_agent (config, self, answers);
  if (answers->runner > 0)
    set_runner (config, offer->detection->runner);
  if (answers->skips_checks)
    tdad_json_ensure_object (config, "checks");
  else if (self->checks == NULL && !tdad_text_is_blank (answers->own_check))
    json_object_set_string_member (tdad_json_ensure_object (config, "checks"), "test",
                                   answers->own_check);
  if (answers->skips_sandbox)
    json_object_set_boolean_member (tdad_json_ensure_object (config, "sandbox"), "enabled", FALSE);
  return config;
}

gboolean
tdad_first_run_check (const TdadFirstRun *self, const TdadFirstRunAnswers *answers, GError **error)
{
  if (!has_own_command (self, answers))
    return TRUE;

  g_autoptr (JsonObject) config = make_config (self, answers);
  g_autoptr (TdadProject) project = load_with (self->root, config);
  g_autoptr (TdadPreset) preset = tdad_preset_choose (project, NULL, error);
  return preset != NULL;
}

GStrv
tdad_first_run_list_missing (const TdadFirstRun *self, const TdadFirstRunAnswers *answers)
{
  const TdadRunnerOffer *offer = self->runners->pdata[answers->runner];
  g_autoptr (GStrvBuilder) missing = g_strv_builder_new ();

  if (self->agents->len == 0 && !has_own_command (self, answers))
    g_strv_builder_add (
        missing, _("No coding agent is installed. For Claude Code, run `npm install -g "
                   "@anthropic-ai/claude-code`, and then `tdad init --agent claude`. The manual "
                   "lists the other agents."));
  if (offer->problem != NULL)
    g_strv_builder_add (missing, offer->problem);
  if (self->checks_problem != NULL && !answers->skips_checks)
    g_strv_builder_add (missing, self->checks_problem);
  if (self->sandbox_problem != NULL && !answers->skips_sandbox)
    g_strv_builder_add (missing, self->sandbox_problem);
  return g_strv_builder_end (missing);
}

gboolean
tdad_first_run_save (const TdadFirstRun *self, const TdadFirstRunAnswers *answers, GError **error)
{
  const TdadRunnerOffer *offer = self->runners->pdata[answers->runner];
  g_autoptr (JsonObject) config = make_config (self, answers);

  if (tdad_file_exists (self->root, TDAD_CONFIG_FILE))
    return tdad_fail_invalid (error, _("the project was set up in the meantime, so %s is kept"),
                              TDAD_CONFIG_FILE);
  if (!tdad_first_run_check (self, answers, error))
    return FALSE;
  tdad_init_repository_if_empty (self->root);
  return tdad_init_project_with (self->root, config, error)
         && (!offer->saves_servers
             || tdad_smoke_test_skip_and_save (self->root, offer->detection, error));
}
