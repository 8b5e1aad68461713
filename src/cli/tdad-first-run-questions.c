#include "cli/tdad-first-run-questions.h"

#include "agent/tdad-preset.h"
#include "cli/tdad-import-output.h"
#include "git/tdad-git.h"
#include "setup/tdad-first-run.h"

#define NAME_WIDTH 12
#define COMMAND_WIDTH 33
#define NO_AGENT "none"

typedef struct {
  const TdadFirstRun *run;
  TdadFirstRunAnswers answers;
  char *agent_command; /* the answers borrow these two */
  char *own_check;
} Interview;

static void
print_indented (TdadInk ink, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    tdad_console_print (stdout, ink, "  %s\n", lines[i]);
}

static void
print_heading (const char *title, const char *explanation)
{
  tdad_console_print (stdout, TDAD_INK_BOLD, "\n%s\n", title);
  print_indented (TDAD_INK_PLAIN, explanation);
}

static void
print_row (const char *name, glong width, const char *text)
{
  tdad_console_print (stdout, TDAD_INK_PLAIN, "    ");
  tdad_console_print_column (TDAD_INK_BOLD, name, width);
  tdad_console_print (stdout, TDAD_INK_DIM, "%s\n", text);
}

/* Returns @usual for an empty reply. Like each ask_ function here, it fails at the end of input. */
static char *
ask_for_text (const char *label, const char *usual)
{
  g_autofree char *prompt = g_strdup_printf ("%s [%s]:", label, usual);
  g_autofree char *reply = tdad_console_read_line (prompt);

  return reply != NULL ? g_strdup (reply[0] != '\0' ? reply : usual) : NULL;
}

/* rpmatch() reads only the first letter, so it would take `npm test` for a no. */
static int
match_yes_or_no (const char *reply)
{
  return strchr (reply, ' ') == NULL ? rpmatch (reply) : -1;
}

/* Yes is the default. */
static gboolean
ask_for_no (const char *question, gboolean *is_no)
{
  for (;;) {
    g_autofree char *reply = tdad_console_read_line (question);

    if (reply == NULL)
      return FALSE;
    *is_no = match_yes_or_no (reply) == 0;
    if (reply[0] == '\0' || match_yes_or_no (reply) >= 0)
      return TRUE;
    print_indented (TDAD_INK_AMBER, _("Please answer y or n."));
  }
}

static gboolean
take_agent (Interview *self, const char *reply)
{
  GPtrArray *agents = self->run->agents;
  g_autoptr (GError) error = NULL;
  guint index = 0;

  while (index < agents->len
         && g_ascii_strcasecmp (((TdadPreset *)agents->pdata[index])->id, reply) != 0)
    index++;
  self->answers.agent = index;
  self->answers.agent_command = NULL;
  if (index < agents->len || g_ascii_strcasecmp (reply, NO_AGENT) == 0)
    return TRUE;
  /* A single word is a mistyped name, even if a program has that name, as `yes` does. */
  if (strpbrk (reply, " /") == NULL) {
    print_indented (TDAD_INK_AMBER, _("That agent is not installed. Type a name from the list."));
    return FALSE;
  }
  g_free (self->agent_command);
  self->answers.agent_command = self->agent_command = g_strdup (reply);
  if (!tdad_first_run_check (self->run, &self->answers, &error))
    print_indented (TDAD_INK_AMBER, error->message);
  return error == NULL;
}

static gboolean
ask_for_agent (Interview *self)
{
  GPtrArray *agents = self->run->agents;

  print_heading (_("1. Agent"),
                 _("Your coding agent writes the specs, tests and code. Type a name from this\n"
                   "list, or the command of another agent, with {file} for its task file."));
  for (guint i = 0; i < agents->len; i++) {
    const TdadPreset *preset = agents->pdata[i];

    print_row (preset->id, NAME_WIDTH, preset->label);
  }
  print_row (NO_AGENT, NAME_WIDTH, _("Choose later"));
  for (;;) {
    g_autofree char *reply = ask_for_text (
        _("Agent"), agents->len > 0 ? ((TdadPreset *)agents->pdata[0])->id : NO_AGENT);

    if (reply == NULL || take_agent (self, reply))
      return reply != NULL;
  }
}

static const TdadRunnerOffer *
get_offer (const Interview *self, guint index)
{
  return self->run->runners->pdata[index];
}

static gboolean
take_runner (Interview *self, const char *reply)
{
  for (guint i = 0; i < self->run->runners->len; i++) {
    if (g_ascii_strcasecmp (get_offer (self, i)->detection->runner->id, reply) != 0)
      continue;
    self->answers.runner = i;
    if (i > 0)
      print_indented (TDAD_INK_DIM, get_offer (self, i)->details);
    return TRUE;
  }
  print_indented (TDAD_INK_AMBER, _("TDAD does not know that runner. Type a name from the list."));
  return FALSE;
}

static gboolean
ask_for_runner (Interview *self)
{
  const TdadRunnerOffer *usual = get_offer (self, 0);
  g_auto (GStrv) details = g_strsplit (usual->details, "\n", -1);
  g_autoptr (GString) others = g_string_new (NULL);

  print_heading (_("2. Test runner"),
                 _("TDAD runs each feature’s tests itself, with this runner."));
  for (guint i = 0; details[i] != NULL; i++)
    print_row (i == 0 ? usual->detection->runner->id : "", NAME_WIDTH, details[i]);
  for (guint i = 1; i < self->run->runners->len; i++)
    g_string_append_printf (others, "%s%s", i > 1 ? ", " : "",
                            get_offer (self, i)->detection->runner->id);
  tdad_console_print (stdout, TDAD_INK_PLAIN, _("  The others are %s.\n"), others->str);
  for (;;) {
    g_autofree char *reply = ask_for_text (_("Test runner"), usual->detection->runner->id);

    if (reply == NULL || take_runner (self, reply))
      return reply != NULL;
  }
}

/* The questions around this one take y or n. Neither is a check, and `yes` would never end. */
static gboolean
ask_for_own_check (Interview *self)
{
  for (;;) {
    g_autofree char *reply = ask_for_text (_("Check"), "none");

    if (reply == NULL || g_regex_match_simple ("^(n|no|none)$", reply, G_REGEX_CASELESS, 0))
      return reply != NULL;
    if (!g_regex_match_simple ("^(y|yes)$", reply, G_REGEX_CASELESS, 0)) {
      self->answers.own_check = self->own_check = g_steal_pointer (&reply);
      return TRUE;
    }
    print_indented (TDAD_INK_AMBER, _("Type a shell command, or press Enter for no check."));
  }
}

static gboolean
ask_for_checks (Interview *self)
{
  if (self->run->checks == NULL) {
    print_heading (
        _("3. Checks"),
        _("Checks are the project’s own build, linter and test suite, which an agent’s\n"
          "change must not break. None were found. You can type a shell command."));
    return ask_for_own_check (self);
  }

  g_auto (GStrv) lines = g_strsplit (self->run->checks, "\n", -1);
  print_heading (_("3. Checks"),
                 _("Auto-Pilot commits no change that breaks these commands of the project:"));
  for (guint i = 0; lines[i] != NULL; i++)
    tdad_console_print (stdout, TDAD_INK_PLAIN, "    %s\n", lines[i]);
  return ask_for_no (_("Use these checks? [Y/n]"), &self->answers.skips_checks);
}

static gboolean
ask_for_sandbox (Interview *self)
{
  print_heading (_("4. Sandbox"),
                 _("The sandbox keeps agents, and the code that they write, away from your other\n"
                   "files and keys. Without it, they run with all of your rights."));
  if (self->run->sandbox_problem != NULL)
    print_indented (TDAD_INK_AMBER, self->run->sandbox_problem);
  return ask_for_no (_("Use the sandbox? [Y/n]"), &self->answers.skips_sandbox);
}

static void
print_next_steps (const Interview *self)
{
  g_auto (GStrv) missing = tdad_first_run_list_missing (self->run, &self->answers);
  gboolean has_skipped_agent = self->run->agents->len > 0
                               && self->answers.agent >= self->run->agents->len
                               && self->answers.agent_command == NULL;

  if (missing[0] != NULL)
    tdad_console_print (stdout, TDAD_INK_BOLD, "\n%s\n", _("Still missing"));
  for (guint i = 0; missing[i] != NULL; i++)
    print_indented (TDAD_INK_AMBER, missing[i]);

  tdad_console_print (stdout, TDAD_INK_BOLD, "\n%s\n", _("Next"));
  if (!tdad_git_is_repository (self->run->root))
    print_row ("git init", COMMAND_WIDTH, _("get a commit for each feature"));
  if (has_skipped_agent)
    print_row ("tdad init --agent NAME", COMMAND_WIDTH, _("choose the agent"));
  if (get_offer (self, self->answers.runner)->saves_servers)
    print_row ("tdad detect --save", COMMAND_WIDTH, _("see that the servers start"));
  print_row ("tdad add TITLE", COMMAND_WIDTH, _("add a feature"));
  print_row ("tdad autopilot --review diff", COMMAND_WIDTH,
             _("have the agent build it for your review"));
  print_row ("tdad open", COMMAND_WIDTH, _("or do both in the window"));
}

static TdadExit
hold_interview (Interview *self, GError **error)
{
  tdad_console_print (stdout, TDAD_INK_BOLD, _("Set up TDAD in %s\n"), self->run->root);
  tdad_console_print (
      stdout, TDAD_INK_PLAIN, "%s\n",
      _("Enter takes the answer in brackets. Ctrl+C leaves, and changes nothing."));
  if (!ask_for_agent (self) || !ask_for_runner (self) || !ask_for_checks (self)
      || !ask_for_sandbox (self)) {
    tdad_console_print (stderr, TDAD_INK_PLAIN, "\n%s\n", _("Nothing was set up."));
    return TDAD_EXIT_NOT_GREEN;
  }
  tdad_cli_ignore_interruptions (TRUE);
  if (!tdad_first_run_save (self->run, &self->answers, error))
    return TDAD_EXIT_INVALID;
  tdad_cli_ignore_interruptions (FALSE);
  tdad_console_print (stdout, TDAD_INK_GREEN, _("\nSaved in %s.\n"), TDAD_CONFIG_FILE);
  tdad_cli_offer_plans (self->run->root);
  print_next_steps (self);
  return TDAD_EXIT_DONE;
}

TdadExit
tdad_cli_ask_first_run (const char *folder, GError **error)
{
  g_autoptr (TdadFirstRun) run = tdad_first_run_new (folder, error);
  Interview self = { .run = run };
  TdadExit status = run != NULL ? hold_interview (&self, error) : TDAD_EXIT_INVALID;

  g_free (self.agent_command);
  g_free (self.own_check);
  return status;
}
