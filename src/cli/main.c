#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "chat/tdad-chat-fault.h"
#include "cli/tdad-arguments.h"
#include "cli/tdad-first-run-questions.h"
#include "cli/tdad-reference.h"
#include "process/tdad-program.h"
#include "service/tdad-engine.h"
#include "setup/tdad-init.h"
#include "tdad-build-info.h"
#include <errno.h>
#include <glib/gstdio.h>

#define USAGE_WIDTH 26

static const TdadCliCommand *const commands[] = {
  &tdad_cli_init,     &tdad_cli_example,   &tdad_cli_detect,
  &tdad_cli_doctor,   &tdad_cli_open,      &tdad_cli_add,
  &tdad_cli_import,   &tdad_cli_link,      &tdad_cli_unlink,
  &tdad_cli_remove,   &tdad_cli_attach,    &tdad_cli_detach,
  &tdad_cli_adopt,    &tdad_cli_replan,    &tdad_cli_autopilot,
  &tdad_cli_watch,    &tdad_cli_say,       &tdad_cli_stop,
  &tdad_cli_refactor, &tdad_cli_slack,     &tdad_cli_prompt,
  &tdad_cli_apply,    &tdad_cli_run,       &tdad_cli_commit,
  &tdad_cli_guard,    &tdad_cli_hook,      &tdad_cli_status,
  &tdad_cli_why,      &tdad_cli_diff,      &tdad_cli_preview,
  &tdad_cli_verify,   &tdad_cli_mutate,    &tdad_cli_report,
  &tdad_cli_approve,  &tdad_cli_reject,    &tdad_cli_retry,
  &tdad_cli_reset,    &tdad_cli_take_over, &tdad_cli_change,
  &tdad_cli_revert,   &tdad_cli_pull,      NULL,
};

/* The tasks by which the help groups them, each with its first command. */
static const struct {
  const char *title;
  const TdadCliCommand *first;
} tasks[] = {
  { N_("Set up"), &tdad_cli_init },
  { N_("Plan features"), &tdad_cli_add },
  { N_("Build with Auto-Pilot"), &tdad_cli_autopilot },
  { N_("Build by hand"), &tdad_cli_prompt },
  { N_("See how far the features are"), &tdad_cli_status },
  { N_("Answer questions and change your mind"), &tdad_cli_approve },
};

static void
print_help (FILE *stream)
{
  tdad_console_print (stream, TDAD_INK_PLAIN, "%s\n", _("Usage: tdad [-C DIR] COMMAND [OPTION…]"));
  for (guint i = 0, task = 0; commands[i] != NULL; i++) {
    g_autofree char *usage = g_strjoin (" ", commands[i]->name, commands[i]->arguments, NULL);

    if (task < G_N_ELEMENTS (tasks) && tasks[task].first == commands[i])
      tdad_console_print (stream, TDAD_INK_BOLD, "\n%s\n", _ (tasks[task++].title));
    tdad_console_print (stream, TDAD_INK_PLAIN, "  %s%*s%s\n", usage,
                        (int)MAX (USAGE_WIDTH - g_utf8_strlen (usage, -1), 1), "",
                        _ (commands[i]->summary));
  }
  tdad_console_print (
      stream, TDAD_INK_PLAIN, "\n%s\n",
      _("A FEATURE is a key that `tdad status` shows, such as auth/login, or just\n"
        "its last part. A TARGET is a feature or a folder of features.\n"
        "`tdad COMMAND --help` lists a command's options.\n"
        "New here? Run `tdad` in your repository, or try `tdad example DIR`."));
}

static const TdadCliCommand *
find_command (const char *name, GError **error)
{
  for (guint i = 0; commands[i] != NULL; i++)
    if (g_str_equal (commands[i]->name, name))
      return commands[i];
  tdad_fail_invalid (error,
                     name[0] == '-' ? _("“%s” is not a command; options come after the command")
                                    : _("“%s” is not a command; `tdad --help` lists them"),
                     name);
  return NULL;
}

static TdadExit
run_command (char **argv, GError **error)
{
  const TdadCliCommand *command = find_command (argv[0], error);
  g_auto (GStrv) arguments
      = command != NULL ? tdad_cli_parse_arguments (command, argv, error) : NULL;
  g_autofree char *root = NULL;

  if (arguments == NULL)
    return TDAD_EXIT_INVALID;
  if (command->needs_project)
    root = tdad_project_find_root (".", error);
  else if ((root = realpath (".", NULL)) == NULL)
    tdad_fail_invalid (error, ".: %s", g_strerror (errno));
  return root != NULL ? command->run (root, arguments, error) : TDAD_EXIT_INVALID;
}

/* In code that is not set up, a person gets the first run. Anywhere else the help is of more use.
 */
static TdadExit
run_without_command (GError **error)
{
  g_autofree char *here = tdad_console_can_ask () ? realpath (".", NULL) : NULL;
  g_autofree char *root = here != NULL ? tdad_project_find_root (here, NULL) : NULL;
  g_autofree char *top = here != NULL && root == NULL ? tdad_init_find_top (here) : NULL;

  if (top != NULL)
    return tdad_cli_ask_first_run (top, error);
  print_help (stderr);
  return TDAD_EXIT_INVALID;
}

static TdadExit
dispatch (char **argv, GError **error)
{
  for (char **word = argv; *word != NULL; word++) {
    if (!g_utf8_validate (*word, -1, NULL)) {
      tdad_fail_invalid (error, "%s", _("an argument is not UTF-8 text"));
      return TDAD_EXIT_INVALID;
    }
  }
  for (; g_strcmp0 (argv[0], "-C") == 0 && argv[1] != NULL; argv += 2) {
    if (g_chdir (argv[1]) != 0) {
      tdad_fail_invalid (error, "%s: %s", argv[1], g_strerror (errno));
      return TDAD_EXIT_INVALID;
    }
  }

  if (argv[0] == NULL)
    return run_without_command (error);

  gboolean asks_for_help = IS_ONE_OF (argv[0], "--help", "-h", "help");
  if (asks_for_help && argv[1] != NULL && argv[2] == NULL)
    return run_command ((char *[]){ argv[1], "--help", NULL }, error);
  if (argv[1] != NULL && (asks_for_help || IS_ONE_OF (argv[0], "--version", "--manual")))
    tdad_fail_invalid (error, _("%s does not take “%s”"), argv[0], argv[asks_for_help ? 2 : 1]);
  else if (g_str_equal (argv[0], "-C"))
    tdad_fail_invalid (error, "%s", _("-C needs a folder"));
  else if (asks_for_help)
    print_help (stdout);
  else if (g_str_equal (argv[0], "--version"))
    puts ("tdad " TDAD_VERSION);
  else if (g_str_equal (argv[0], "--manual"))
    tdad_cli_print_manual (commands);
  else if (g_str_equal (argv[0], "--complete"))
    tdad_cli_complete (commands, argv + 1);
  else if (g_str_equal (argv[0], TDAD_ENGINE_OPTION))
    tdad_engine_main (error);
  else
    return run_command (argv, error);
  return TDAD_EXIT_DONE;
}

static gboolean
is_users_fault (const GError *error)
{
  return g_error_matches (error, TDAD_ERROR, TDAD_ERROR_INVALID) || error->domain == G_OPTION_ERROR
         || error->domain == TDAD_CHAT_FAULT || error->domain == G_SHELL_ERROR
         || tdad_file_is_missing (error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  tdad_program_init ();

  TdadExit status = dispatch (argv + 1, &error);
  if (error == NULL && fflush (stdout) != 0 && errno != EPIPE)
    tdad_fail_cannot_run (&error, _("cannot write the output: %s"), g_strerror (errno));
  if (error == NULL)
    return status;
  tdad_console_print (stderr, TDAD_INK_RED, "tdad: ");
  tdad_console_print (stderr, TDAD_INK_PLAIN, "%s\n", error->message);
  return is_users_fault (error) ? TDAD_EXIT_INVALID : TDAD_EXIT_CANNOT_RUN;
}
