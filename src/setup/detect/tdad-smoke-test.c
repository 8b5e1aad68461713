#include "setup/detect/tdad-smoke-test.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-mask.h"
#include "base/tdad-text.h"
#include "edit/tdad-settings.h"
#include "prompt/tdad-quote.h"
#include "runner/tdad-http-probe.h"
#include "runner/tdad-runner-command.h"
#include "runner/tdad-servers.h"
#include <glib/gi18n.h>

#define COMMAND_MS (30 * 60000L)
#define OWN_SERVER_MS 15000
#define OUTPUT_BYTES 1500

typedef struct {
  TdadProject project; /* the user's, with the detection's settings */
  const TdadRunOptions *options;
  TdadWaiter *waiter;
} SmokeTest;

/* Puts the detection into config.json's JSON. */
static gboolean
fill_config (JsonObject *json, const TdadDetection *detection, GError **error)
{
  json_object_set_string_member (tdad_json_ensure_object (json, "test"), "runner",
                                 detection->runner->id);
  json_object_remove_member (json, "servers");
  for (guint i = 0; i < detection->servers->len; i++) {
    const TdadDetectedServer *server = detection->servers->pdata[i];

    if (!tdad_text_is_blank (server->start))
      tdad_settings_describe_server (
          tdad_json_ensure_object (tdad_json_ensure_object (json, "servers"), server->name),
          server->start, server->ready_path);
  }
  return tdad_config_check (json, error);
}

static gboolean
add_output (const SmokeTest *self, const char *output, GError **error)
{
  if (error == NULL || tdad_text_is_blank (output))
    return FALSE;

  g_autoptr (TdadMask) mask = tdad_mask_new (self->project.root);
  g_autofree char *masked = tdad_mask_text (mask, output);
  g_autofree char *end = tdad_clip (g_strstrip (masked), OUTPUT_BYTES, TDAD_KEEP_BOTH_ENDS);
  g_autofree char *cause = (*error)->message;
  (*error)->message = g_strconcat (cause, "\n\n", end, NULL);
  return FALSE;
}

static gboolean
run (const SmokeTest *self, const char *const *argv, const char *shown, GError **error)
{
  g_autoptr (TdadProcess) process
      = tdad_process_start (&(TdadLaunch){ .argv = argv, .folder = self->project.root }, error);

  if (process == NULL)
    return FALSE;
  tdad_process_forward_output (process, self->options->on_output, self->options->output_data);
  tdad_waiter_wait (self->waiter, process, COMMAND_MS);
  tdad_waiter_finish (self->waiter, process);
  if (g_cancellable_set_error_if_cancelled (self->options->cancel, error))
    return FALSE;

  g_autofree char *output = tdad_process_dup_tail (process);
  return tdad_process_get_exit_code (process) == 0
         || tdad_fail_cannot_run (error, _("%s failed with exit code %d"), shown,
                                  tdad_process_get_exit_code (process))
         || add_output (self, output, error);
}

static gboolean
install (const SmokeTest *self, GPtrArray *commands, GError **error)
{
  for (guint i = 0; i < commands->len; i++)
    if (!run (self, (const char *[]){ "/bin/sh", "-c", commands->pdata[i], NULL },
              commands->pdata[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
try_runner (const SmokeTest *self, const TdadRunnerKind *kind, GError **error)
{
  g_auto (GStrv) command = tdad_runner_find_command (&self->project, error);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  /* A command of the user's own may take no such option. */
  if (command == NULL || tdad_runner_kind_needs_command (kind))
    return command != NULL;
  if (kind->probe.option == NULL && kind->probe.version_argv[0] != NULL) {
    g_strv_builder_addv (builder, (const char **)kind->probe.version_argv);
  } else {
    g_strv_builder_addv (builder, (const char **)command);
    g_strv_builder_add (builder, kind->probe.option != NULL ? kind->probe.option : "--version");
  }

  g_auto (GStrv) argv = g_strv_builder_end (builder);
  SmokeTest quiet
      = { self->project, &(TdadRunOptions){ .cancel = self->options->cancel }, self->waiter };
  return run (&quiet, (const char *const *)argv, kind->label, error);
}

static gboolean
try_servers (const SmokeTest *self, GError **error)
{
  GPtrArray *configs = self->project.config->servers;

  for (guint i = 0; i < configs->len; i++) {
    const TdadServerConfig *server = configs->pdata[i];

    if (server->url != NULL
        && !tdad_http_probe (self->waiter, server->url, server->ready_path, OWN_SERVER_MS))
      return !g_cancellable_set_error_if_cancelled (self->options->cancel, error)
             && tdad_fail_cannot_run (error, _("nothing answers at %s; start “%s” yourself first"),
                                      server->url, server->name);
  }

  g_autoptr (TdadServers) servers
      = tdad_servers_new (&self->project, self->waiter, TDAD_STAND_IN_NONE, error);
  if (servers == NULL)
    return FALSE;
  if (tdad_servers_launch (servers, NULL, self->options->on_output, self->options->output_data,
                           error)
      && tdad_servers_await (servers, error))
    return TRUE;
  tdad_servers_stop (servers);

  g_autofree char *output = tdad_servers_dup_output (servers);
  return add_output (self, output, error);
}

static gboolean
write_wrapper (TdadJournal *journal, const TdadDetection *detection, GError **error)
{
  g_autofree char *path = tdad_path_for_import (TDAD_FOLDER, detection->vite_config);
  g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), path);
  g_autofree char *literal = json_to_string (node, FALSE);
  g_autofree char *text = tdad_text_fill (
      tdad_resource_get_text ("resources/skeletons/vite-config.in"), "config", literal, NULL);

  return tdad_journal_write (journal, TDAD_VITE_WRAPPER, text, error);
}

/* The file is read again, since a smoke test takes a while. */
static gboolean
save (const char *root, const TdadDetection *detection, GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);
  g_autoptr (JsonObject) json = edit != NULL ? tdad_settings_read (root, error) : NULL;

  return json != NULL && fill_config (json, detection, error)
         && tdad_settings_replace_in (edit, json, error);
}

gboolean
tdad_smoke_test_and_save (const char *root, const TdadDetection *self, TdadSmokeScope scope,
                          const TdadRunOptions *options, GError **error)
{
  g_autoptr (JsonObject) json = tdad_settings_read (root, error);

  if (json == NULL || !fill_config (json, self, error))
    return FALSE;

  g_autoptr (TdadProject) project = tdad_project_load (root);
  g_autoptr (TdadConfig) config = tdad_config_from_json (json);
  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (options->cancel);
  g_autoptr (TdadJournal) journal = tdad_journal_new (project->root);
  SmokeTest test = { *project, options, waiter };

  test.project.config = config;
  if ((scope == TDAD_SMOKE_SERVERS
       || (install (&test, self->installs, error) && try_runner (&test, self->runner, error)))
      && (self->vite_config == NULL || write_wrapper (journal, self, error))
      && try_servers (&test, error) && save (root, self, error))
    return TRUE;
  tdad_journal_roll_back (journal);
  return FALSE;
}

gboolean
tdad_smoke_test_skip_and_save (const char *root, const TdadDetection *self, GError **error)
{
  g_autoptr (TdadJournal) journal = tdad_journal_new (root);

  return (self->vite_config == NULL || write_wrapper (journal, self, error))
         && save (root, self, error);
}
