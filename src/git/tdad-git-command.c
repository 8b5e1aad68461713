#include "git/tdad-git-command.h"

#include "base/tdad-error.h"
#include "base/tdad-log.h"
#include "base/tdad-mask.h"
#include "base/tdad-text.h"
#include "git/tdad-git-failure.h"
#include "process/tdad-wait.h"
#include <glib/gi18n.h>

#define LOCK_WAIT_SECONDS 10
#define LOCK_POLL_MS 100

static GStrv
dup_argv (const char *const *arguments, gboolean with_hooks)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  /* A file system monitor is a command from the project, and looking at one must run none.
   * Housekeeping would go on in the background, among other jobs' commands. */
  g_strv_builder_add_many (builder, "git", "-c", "core.fsmonitor=false", "-c", "gc.auto=0", "-c",
                           "maintenance.auto=false", "-c", "submodule.recurse=false", NULL);
  if (!with_hooks)
    g_strv_builder_add_many (builder, "-c", "core.hooksPath=/dev/null", NULL);
  g_strv_builder_addv (builder, (const char **)arguments);
  return g_strv_builder_end (builder);
}

static TdadCommand *
run (const char *root, const char *const *variables, GBytes *input, const char *const *arguments,
     int highest_exit_code, GError **error)
{
  g_auto (GStrv) argv = dup_argv (arguments, FALSE);
  gint64 deadline = g_get_monotonic_time () + LOCK_WAIT_SECONDS * G_TIME_SPAN_SECOND;

  tdad_log_command (G_LOG_DOMAIN, root, (const char *const *)argv);
  for (;; g_usleep (LOCK_POLL_MS * G_TIME_SPAN_MILLISECOND)) {
    g_autoptr (TdadCommand) git
        = tdad_command_run_with (root, (const char *const *)argv, variables, input, error);

    if (git == NULL || git->exit_code <= highest_exit_code)
      return g_steal_pointer (&git);
    /* Editors run `git status` all the time, which locks the index for a moment. */
    if (!tdad_git_failure_is_lock (git->complaint) || g_get_monotonic_time () > deadline) {
      tdad_git_fail (error, arguments,
                     git->complaint[0] != '\0' ? git->complaint
                                               : g_bytes_get_data (git->output, NULL));
      return NULL;
    }
  }
}

TdadCommand *
tdad_git_command_with (const char *root, const char *const *variables, GBytes *input,
                       const char *const *arguments, GError **error)
{
  return run (root, variables, input, arguments, 0, error);
}

TdadCommand *
tdad_git_query (const char *root, GBytes *input, const char *const *arguments, GError **error)
{
  return run (root, NULL, input, arguments, 1, error);
}

TdadCommand *
tdad_git_command (const char *root, GBytes *input, const char *const *arguments, GError **error)
{
  return tdad_git_command_with (root, NULL, input, arguments, error);
}

gboolean
tdad_git_do_with (const char *root, const char *const *variables, GBytes *input,
                  const char *const *arguments, GError **error)
{
  g_autoptr (TdadCommand) git = tdad_git_command_with (root, variables, input, arguments, error);

  return git != NULL;
}

gboolean
tdad_git_do (const char *root, GBytes *input, const char *const *arguments, GError **error)
{
  return tdad_git_do_with (root, NULL, input, arguments, error);
}

gboolean
tdad_git_list (const char *root, GHashTable *paths, const char *const *arguments, GError **error)
{
  g_autoptr (TdadCommand) git = tdad_git_command (root, NULL, arguments, error);
  gsize length = 0;

  if (git == NULL)
    return FALSE;

  const char *output = g_bytes_get_data (git->output, &length);
  /* Another repository within is listed as a folder, with a final slash. */
  for (const char *path = output; path < output + length; path += strlen (path) + 1)
    g_hash_table_add (paths, g_strndup (path, strlen (path) - g_str_has_suffix (path, "/")));
  return TRUE;
}

gboolean
tdad_git_await (const TdadLaunch *launch, const char *const *arguments, int minutes,
                GCancellable *cancel, GError **error)
{
  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (cancel);

  tdad_log_command (G_LOG_DOMAIN, launch->folder, launch->argv);

  g_autoptr (TdadProcess) git = tdad_process_start (launch, error);
  if (git == NULL)
    return FALSE;

  TdadWaitEnd end = tdad_waiter_wait (waiter, git, minutes * 60000L);
  tdad_waiter_finish (waiter, git);
  if (tdad_process_get_exit_code (git) == 0)
    return TRUE;
  if (end == TDAD_WAIT_CANCELLED)
    return !g_cancellable_set_error_if_cancelled (cancel, error);
  if (end == TDAD_WAIT_TIMED_OUT)
    return tdad_fail_cannot_run (error,
                                 _("git %s did not end within %d minutes; a hook may hang, or a "
                                   "signing key may be waiting for its passphrase"),
                                 arguments[0], minutes);

  g_autoptr (TdadMask) mask = tdad_mask_new (launch->folder);
  g_autofree char *output = tdad_process_dup_tail (git);
  g_autofree char *masked = tdad_mask_text (mask, output);
  return tdad_git_fail (error, arguments, masked);
}

gboolean
tdad_git_do_with_hooks (const char *root, const char *const *variables,
                        const char *const *arguments, int minutes, GCancellable *cancel,
                        GError **error)
{
  g_auto (GStrv) argv = dup_argv (arguments, TRUE);

  return tdad_git_await (&(TdadLaunch){ (const char *const *)argv, root, .variables = variables },
                         arguments, minutes, cancel, error);
}

gboolean
tdad_git_do_signing (const char *root, const char *const *variables, const char *const *arguments,
                     int minutes, GCancellable *cancel, GError **error)
{
  g_auto (GStrv) argv = dup_argv (arguments, FALSE);

  return tdad_git_await (
      &(TdadLaunch){ (const char *const *)argv, root, variables, .flags = TDAD_PROCESS_UNCONFINED },
      arguments, minutes, cancel, error);
}

GBytes *
tdad_git_join_paths (GPtrArray *paths, const char *prefix)
{
  GString *joined = g_string_new (NULL);

  for (guint i = 0; i < paths->len; i++) {
    g_string_append (joined, prefix);
    g_string_append_len (joined, paths->pdata[i], strlen (paths->pdata[i]) + 1);
  }
  return g_string_free_to_bytes (joined);
}
