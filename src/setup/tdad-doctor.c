#include "setup/tdad-doctor.h"

#include "agent/tdad-allow-list.h"
#include "agent/tdad-preset.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "process/tdad-search-path.h"
#include "project/tdad-checks.h"
#include "project/tdad-config-runner.h"
#include "proof/mutation/tdad-ast-grep.h"
#include "runner/tdad-http-probe.h"
#include "runner/tdad-install.h"
#include "runner/tdad-runner-command.h"
#include "runner/tdad-runner.h"
#include "sandbox/tdad-agent-access.h"
#include "sandbox/tdad-sandbox-report.h"
#include "setup/tdad-other-tools.h"
#include "stack/tdad-node-package.h"
#include "status/tdad-status.h"
#include <glib/gi18n.h>

#define ASK_TIMEOUT_MS 30000
#define CONNECT_TIMEOUT_MS 3000
#define MAX_ANSWER_CHARS 200

static void
free_finding (gpointer data)
{
  TdadFinding *finding = data;

  g_free (finding->subject);
  g_free (finding->message);
  g_free (finding);
}

G_GNUC_PRINTF (4, 5)
static void
report (GPtrArray *findings, TdadHealth health, const char *subject, const char *format, ...)
{
  TdadFinding *finding = g_new0 (TdadFinding, 1);
  va_list args;

  va_start (args, format);
  finding->message = g_strdup_vprintf (format, args);
  va_end (args);
  finding->health = health;
  finding->subject = g_strdup (subject);
  g_ptr_array_add (findings, finding);
}

/* What the command printed, or NULL if it failed. */
static char *
ask_in (TdadSandbox *sandbox, const char *root, const char *const *argv)
{
  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (NULL);
  g_autoptr (TdadProcess) process = tdad_process_start (
      &(TdadLaunch){ .argv = argv, .folder = root, .sandbox = sandbox }, NULL);

  if (process == NULL)
    return NULL;
  tdad_waiter_wait (waiter, process, ASK_TIMEOUT_MS);
  tdad_waiter_finish (waiter, process);

  g_autofree char *output = tdad_process_dup_tail (process);
  return tdad_process_get_exit_code (process) == 0 ? tdad_text_to_line (output, MAX_ANSWER_CHARS)
                                                   : NULL;
}

static char *
ask (const char *root, const char *const *argv)
{
  return ask_in (NULL, root, argv);
}

static void
examine_files (GPtrArray *findings, const TdadStatus *status)
{
  guint count = tdad_status_get (status, status->project->graph->root)->n_features;

  if (!tdad_project_is_root (status->project->root))
    /* Translators: the subject of each finding is in a column of 9 characters */
    report (findings, TDAD_HEALTH_BAD_FILE, _("Project"), "%s",
            _("TDAD is not set up here; run `tdad init`"));
  else if (status->problems->len == 0)
    report (findings, TDAD_HEALTH_FINE, _("Project"),
            ngettext ("%u feature", "%u features", count), count);
  for (guint i = 0; i < status->problems->len; i++) {
    const TdadProblem *problem = status->problems->pdata[i];
    report (findings,
            problem->severity == TDAD_SEVERITY_ERROR ? TDAD_HEALTH_BAD_FILE : TDAD_HEALTH_ADVICE,
            _("Project"), "%s: %s", problem->file, problem->message);
  }
}

static void
examine_git (GPtrArray *findings, const char *root)
{
  g_autofree char *version = tdad_git_run (root, NULL, "--version", NULL);
  g_autoptr (GError) error = NULL;

  if (version == NULL)
    report (findings, TDAD_HEALTH_ADVICE, "Git", "%s",
            _("not installed; install it to get a commit for each green feature"));
  else if (tdad_git_check_opens (root, &error) && !tdad_git_is_repository (root))
    report (findings, TDAD_HEALTH_ADVICE, "Git", "%s",
            _("no repository; run `git init` to get a commit for each green feature"));
  else if (error != NULL || !tdad_git_check_can_commit (root, &error))
    report (findings, TDAD_HEALTH_MISSING, "Git", "%s", error->message);
  else
    report (findings, TDAD_HEALTH_FINE, "Git", "%s", version);
}

static void
examine_version (GPtrArray *findings, const TdadProject *project, const TdadRunnerProbe *probe)
{
  g_autofree char *version = ask (project->root, probe->version_argv);

  if (version != NULL)
    report (findings, TDAD_HEALTH_FINE, _("Tests"), "%s", version);
  else
    report (findings, TDAD_HEALTH_MISSING, _("Tests"), "%s", _ (probe->version_failure));
}

static void
examine_command (GPtrArray *findings, const TdadProject *project, const TdadRunnerKind *kind)
{
  const char *label = kind->label;
  g_auto (GStrv) command = tdad_runner_find_command (project, NULL);
  g_autofree char *program = command != NULL ? tdad_search_path_find (command[0]) : NULL;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (command == NULL)
    return;
  if (tdad_runner_kind_needs_command (kind)) {
    if (program != NULL || tdad_file_exists (project->root, command[0]))
      report (findings, TDAD_HEALTH_FINE, _("Tests"), "%s", project->config->test_command);
    else
      report (findings, TDAD_HEALTH_MISSING, _("Tests"),
              _("test.command starts %s, which is not on PATH; install it"), command[0]);
    return;
  }
  g_strv_builder_addv (builder, (const char **)command);
  g_strv_builder_add (builder, "--version");

  g_auto (GStrv) argv = g_strv_builder_end (builder);
  g_autofree char *version = ask (project->root, (const char *const *)argv);
  g_autofree char *line = g_strjoinv (" ", argv);
  if (version != NULL)
    report (findings, TDAD_HEALTH_FINE, _("Tests"), "%s: %s", label, version);
  else
    report (findings, TDAD_HEALTH_MISSING, _("Tests"),
            _("`%s` fails; install %s, or set test.command"), line, label);
}

static void
examine_runner (GPtrArray *findings, const TdadProject *project)
{
  const TdadRunnerKind *kind = tdad_config_get_runner (project->config);
  g_autofree char *offer = tdad_install_dup_offer (project, NULL);
  g_autoptr (GError) error = NULL;

  if (!tdad_runner_check (project, &error))
    report (findings, TDAD_HEALTH_MISSING, _("Tests"),
            offer != NULL ? _("%s, or `tdad doctor --install`") : "%s", error->message);
  else if (kind->probe.version_argv[0] != NULL
           && !tdad_node_package_is_plug_and_play (project->root))
    examine_version (findings, project, &kind->probe);
  else
    examine_command (findings, project, kind);
}

static void
examine_browser (GPtrArray *findings, const TdadProject *project)
{
  const char *chosen = project->config->browser_path;
  g_autofree char *browser
      = chosen != NULL ? tdad_search_path_find (chosen) : tdad_install_find_browser (project);
  gboolean is_needed = g_strv_contains ((const char *const *)project->config->test_layers, "ui");

  if (browser != NULL)
    report (findings, TDAD_HEALTH_FINE, _("Browser"), "%s", browser);
  else if (chosen != NULL)
    report (findings, TDAD_HEALTH_MISSING, _("Browser"),
            _("test.browserPath is %s, which is not a program; correct or remove it"), chosen);
  else
    report (findings, is_needed ? TDAD_HEALTH_MISSING : TDAD_HEALTH_ADVICE, _("Browser"), "%s",
            _("none found; install Chromium, or run `tdad doctor --install`"));
}

static void
examine_servers (GPtrArray *findings, const TdadProject *project)
{
  GPtrArray *servers = project->config->servers;
  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (NULL);

  if (servers->len == 0 && tdad_config_get_runner (project->config)->is_end_to_end)
    report (findings, TDAD_HEALTH_ADVICE, _("Servers"),
            _("none; if the tests need the app running, add it under “servers” in %s"),
            TDAD_CONFIG_FILE);
  for (guint i = 0; i < servers->len; i++) {
    const TdadServerConfig *server = servers->pdata[i];

    if (server->command != NULL)
      report (findings, TDAD_HEALTH_FINE, _("Servers"), _("%s: started for each run by `%s`"),
              server->name, server->command);
    else if (tdad_http_probe (waiter, server->url, NULL, CONNECT_TIMEOUT_MS))
      report (findings, TDAD_HEALTH_FINE, _("Servers"), _("%s: answers at %s"), server->name,
              server->url);
    else
      report (findings, TDAD_HEALTH_MISSING, _("Servers"),
              _("%s: nothing answers at %s; start it, or give it a command in %s"), server->name,
              server->url, TDAD_CONFIG_FILE);
  }
}

/* The program or Python module that @check starts first, if that is not installed. */
static char *
find_missing_tool (const TdadProject *project, const TdadCheck *check)
{
  g_autofree char *folder = g_canonicalize_filename (check->folder, project->root);
  g_auto (GStrv) words = g_strsplit (check->command, " ", 4);

  /* A command that the user has set may be any shell line. */
  if (project->config->checks != NULL)
    return NULL;
  if (g_strv_length (words) >= 3 && g_str_equal (words[1], "-m")) {
    g_autofree char *python = strchr (words[0], '/') != NULL
                                  ? g_build_filename (folder, words[0], NULL)
                                  : g_strdup (words[0]);
    const char *script = "import importlib.util as u, sys; print(u.find_spec(sys.argv[1]).name)";
    g_autofree char *answer
        = ask (folder, (const char *[]){ python, "-c", script, words[2], NULL });
    return answer == NULL ? g_strdup (words[2]) : NULL;
  }

  g_autofree char *program = tdad_search_path_find (words[0]);
  return program == NULL ? g_strdup (words[0]) : NULL;
}

static void
examine_checks (GPtrArray *findings, const TdadProject *project)
{
  g_autoptr (GPtrArray) checks = tdad_checks_list (project);
  g_autoptr (GPtrArray) left_out = tdad_checks_list_left_out (project);
  g_autofree char *clash = tdad_other_tools_find_clash (project);

  if (checks->len == 0)
    report (findings, TDAD_HEALTH_FINE, _("Checks"),
            _("none; to have changes pass your own tests or linter, add “checks” to %s"),
            TDAD_CONFIG_FILE);
  for (guint i = 0; i < checks->len; i++) {
    g_autofree char *line = tdad_check_dup_line (checks->pdata[i]);
    g_autofree char *missing = find_missing_tool (project, checks->pdata[i]);
    const char *name = ((TdadCheck *)checks->pdata[i])->name;

    if (missing != NULL)
      report (findings, TDAD_HEALTH_ADVICE, _("Checks"),
              _("%s: `%s` needs %s, which is not installed"), name, line, missing);
    else
      report (findings, TDAD_HEALTH_FINE, _("Checks"), "%s: %s", name, line);
  }
  if (clash != NULL)
    report (findings, TDAD_HEALTH_ADVICE, _("Checks"), "%s", clash);
  for (guint i = 0; i < left_out->len; i++) {
    g_autofree char *line = tdad_check_dup_line (left_out->pdata[i]);
    report (findings, TDAD_HEALTH_ADVICE, _("Checks"),
            _("`%s` is not used, since it may watch, deploy or rewrite files; set “checks” in %s "
              "to choose your own"),
            line, TDAD_CONFIG_FILE);
  }
}

static void
examine_mutation (GPtrArray *findings)
{
  g_autofree char *program = tdad_ast_grep_find ();
  g_autofree char *version
      = program != NULL ? ask ("/", (const char *[]){ program, "--version", NULL }) : NULL;

  if (version != NULL)
    report (findings, TDAD_HEALTH_FINE, _("Mutation"), "%s", version);
  else if (program != NULL)
    report (findings, TDAD_HEALTH_ADVICE, _("Mutation"),
            _("`%s --version` fails, so no mutants are tried; install it again"), program);
  else
    report (findings, TDAD_HEALTH_ADVICE, _("Mutation"), "%s",
            _("ast-grep is missing, so no mutants are tried; `tdad doctor --install` gets it"));
}

static gboolean
is_logged_in (const char *root, const TdadPreset *preset)
{
  if (preset->login_check[0] == NULL)
    return TRUE;

  /* Where it will work, since a login in the desktop's keyring is out of reach there. */
  g_autoptr (TdadSandbox) sandbox = NULL;
  tdad_confinement_open (
      &(TdadSandboxRequest){ root, .agent_argv = (const char *const *)preset->argv }, &sandbox,
      NULL);

  g_autofree char *answer = ask_in (sandbox, root, (const char *const *)preset->login_check);
  return answer != NULL;
}

static void
examine_agent (GPtrArray *findings, const TdadProject *project, TdadStep step, const char *subject)
{
  gboolean is_chosen = project->config->agent_preset != NULL
                       || project->config->agent_command != NULL || step == TDAD_STEP_TESTS;
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadPreset) preset
      = tdad_preset_choose_for_step (project, &(TdadAgentChoice){ 0 }, step, &error);
  g_autofree char *hidden_login
      = preset != NULL
            ? tdad_agent_access_explain_login ((const char *const *)preset->argv, project->root)
            : NULL;

  if (preset == NULL)
    report (findings, is_chosen ? TDAD_HEALTH_MISSING : TDAD_HEALTH_ADVICE, subject, "%s",
            error->message);
  else if (hidden_login != NULL)
    report (findings, TDAD_HEALTH_ADVICE, subject, "%s. %s", preset->label, hidden_login);
  else if (!is_logged_in (project->root, preset))
    report (findings, TDAD_HEALTH_MISSING, subject, _("%s is not logged in; run `%s` and log in"),
            preset->label, preset->argv[0]);
  else
    report (findings, TDAD_HEALTH_FINE, subject, "%s", preset->label);
  if (preset != NULL && preset->billing != NULL)
    report (findings, TDAD_HEALTH_ADVICE, _("Billing"), "%s", preset->billing);
}

static void
examine_agents (GPtrArray *findings, const TdadProject *project)
{
  g_auto (GStrv) commands = tdad_allow_list_dup (project);
  g_autofree char *list = g_strjoinv (", ", commands);
  g_autoptr (TdadPreset) preset = tdad_preset_choose (project, NULL, NULL);

  examine_agent (findings, project, TDAD_STEP_FIX, _("Agent"));
  if (project->config->agent_tests_preset != NULL)
    examine_agent (findings, project, TDAD_STEP_TESTS, _("Tester"));
  if (tdad_confinement_is_on ())
    return;
  if (g_strcmp0 (project->config->agent_permissions, "bypass") == 0)
    report (
        findings, TDAD_HEALTH_ADVICE, _("Allowed"), "%s",
        _("everything: agent.permissions is “bypass”, so agents run any command and change any "
          "file as you, without asking; keep that for a container or a virtual machine"));
  else if (preset != NULL && preset->takes_allow_list)
    report (findings, TDAD_HEALTH_FINE, _("Allowed"), "%s", list);
}

/* @list may be NULL. */
static void
report_list (GPtrArray *findings, const char *subject, const char *start, const char *list)
{
  report (findings, TDAD_HEALTH_FINE, subject, "%s%s%s", start, list != NULL ? ", " : "",
          list != NULL ? list : "");
}

static void
describe_sandbox (GPtrArray *findings, const TdadProject *project, TdadSandboxPolicy *policy)
{
  const TdadSandboxSupport *support = tdad_sandbox_policy_get_support (policy);
  g_autoptr (TdadPreset) preset = tdad_preset_choose (project, NULL, NULL);
  g_autoptr (TdadSandboxReport) lists
      = tdad_sandbox_report_new (policy, preset != NULL ? (const char *const *)preset->argv : NULL);

  report (findings, TDAD_HEALTH_FINE, _("Sandbox"), "%s",
          _("on; agents may run any command in it, and the network is open"));
  report_list (findings, _("Writable"), _("the job's files, a private home and /tmp"),
               lists->writable);
  report_list (findings, _("Readable"), _("the system"), lists->readable);
  report_list (findings, _("Hidden"),
               _("the rest of your home folder, other projects, your checkout"), lists->hidden);
  if (lists->withheld != NULL)
    report (findings, TDAD_HEALTH_FINE, _("Hidden"), _("the variables %s"), lists->withheld);
  if (lists->caches != NULL && support->can_layer)
    report (findings, TDAD_HEALTH_FINE, _("Caches"), _("read, but never changed: %s"),
            lists->caches);
  else if (lists->caches != NULL)
    report (findings, TDAD_HEALTH_ADVICE, _("Caches"), "%s",
            _("packages are downloaded again; bubblewrap 0.11 or newer could use your caches"));
  if (support->has_loopback)
    report (findings, TDAD_HEALTH_FINE, _("Ports"), "%s",
            _("each test run has its own, so tests with a fixed port run side by side"));
  else
    report (findings, TDAD_HEALTH_ADVICE, _("Ports"),
            _("tests with a fixed port take turns (%s)"), support->loopback_fault);
}

static void
examine_sandbox_and_agents (GPtrArray *findings, TdadProject *project)
{
  const char *off = tdad_sandbox_find_off_switch (project);
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadSandboxPolicy) policy
      = off == NULL ? tdad_sandbox_policy_new (project, &error) : NULL;
  G_GNUC_UNUSED g_autoptr (TdadConfinementScope) confined
      = tdad_confinement_enter (tdad_sandbox_policy_get_confinement (policy));
  g_autoptr (TdadPreset) preset = tdad_preset_choose (project, NULL, NULL);

  examine_agents (findings, project);
  if (policy != NULL)
    describe_sandbox (findings, project, policy);
  else if (off != NULL)
    report (findings, TDAD_HEALTH_ADVICE, _("Sandbox"),
            _("off, since %s; agents and their code run with your own rights"), off);
  else
    report (findings,
            preset != NULL && !preset->is_replay ? TDAD_HEALTH_MISSING : TDAD_HEALTH_ADVICE,
            _("Sandbox"), "%s", error->message);
}

GPtrArray *
tdad_doctor_examine (const char *root)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  GPtrArray *findings = g_ptr_array_new_with_free_func (free_finding);

  examine_files (findings, status);
  examine_git (findings, status->project->root);
  examine_runner (findings, status->project);
  if (tdad_config_get_runner (status->project->config)->browser_install != NULL)
    examine_browser (findings, status->project);
  examine_servers (findings, status->project);
  examine_checks (findings, status->project);
  examine_mutation (findings);
  examine_sandbox_and_agents (findings, status->project);
  return findings;
}
