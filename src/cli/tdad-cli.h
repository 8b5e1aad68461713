#pragma once
#include "cli/tdad-console.h"
#include "project/tdad-project.h"
#include "runner/tdad-runner.h"
#include <gio/gio.h>
#include <glib/gi18n.h>

/* What the commands of `tdad` share. A command is a TdadCliCommand in a file of its own, and main.c
 * lists them all. The help, the man page and the shells' completion are made from that list. */

typedef enum {
  TDAD_EXIT_DONE = 0,
  TDAD_EXIT_NOT_GREEN = 1,
  TDAD_EXIT_INVALID = 2,
  TDAD_EXIT_CANNOT_RUN = 3,
} TdadExit;

#define TDAD_ANY_NUMBER G_MAXUINT

/* One command of `tdad`. Text options are declared as file names, which GLib leaves unconverted:
 * arguments are UTF-8 whatever the locale says. */
typedef struct {
  const char *name;
  const char *arguments;
  const char *choices; /* `a|b`: what the first argument can be, for completion; may be NULL */
  const char *summary;
  guint min_arguments;
  guint max_arguments;
  const GOptionEntry *options; /* may be NULL */
  gboolean needs_project;

  /* @root is the project's, or else the current folder. With @error set, that decides the exit. */
  TdadExit (*run) (const char *root, GStrv arguments, GError **error);
} TdadCliCommand;

extern const TdadCliCommand tdad_cli_add, tdad_cli_autopilot, tdad_cli_doctor, tdad_cli_example,
    tdad_cli_guard, tdad_cli_hook, tdad_cli_init, tdad_cli_link, tdad_cli_open, tdad_cli_prompt,
    tdad_cli_remove, tdad_cli_run, tdad_cli_status, tdad_cli_unlink, tdad_cli_stop, tdad_cli_say,
    tdad_cli_verify, tdad_cli_why, tdad_cli_approve, tdad_cli_reject, tdad_cli_retry,
    tdad_cli_reset, tdad_cli_import, tdad_cli_detect, tdad_cli_apply, tdad_cli_attach,
    tdad_cli_detach, tdad_cli_adopt, tdad_cli_pull, tdad_cli_refactor, tdad_cli_report,
    tdad_cli_slack, tdad_cli_watch, tdad_cli_commit, tdad_cli_revert, tdad_cli_change,
    tdad_cli_replan, tdad_cli_diff, tdad_cli_preview, tdad_cli_mutate, tdad_cli_take_over;

/* Cancelled by Ctrl+C, SIGTERM or SIGHUP while the main context runs. Never freed. */
GCancellable *tdad_cli_cancel_on_signal (void);

/* For a write that is soon over, and of no use when half done. */
void tdad_cli_ignore_interruptions (gboolean ignores);

/* Calls @func in a thread, so that Ctrl+C can cancel it. Its output goes to stderr, each line after
 * @indent, or nowhere if that is NULL. */
typedef gboolean (*TdadCliWork) (gpointer data, const TdadRunOptions *options, GError **error);
gboolean tdad_cli_do_work (TdadCliWork func, gpointer data, const char *indent, GError **error);

/* The path below @root of an existing file or folder that the user typed; "" for the root. */
char *tdad_cli_dup_from_root (const char *root, const char *typed, GError **error);

void tdad_cli_print_problems (GPtrArray *problems);
