#include "runner/tdad-variant-batch.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-log.h"
#include "process/tdad-confinement.h"
#include "project/tdad-config-runner.h"
#include "project/tdad-feature-files.h"
#include "runner/tdad-run-folder.h"
#include "runner/tdad-runner-command.h"

#define POLL_MS 20
#define SCRIPTS "resources/mutation/"
#define CONFIG_SCRIPT "variants-config."
#define CONFIG_OPTION "--config="

/* A runner can run batches if it has a folder of scripts. */
static GStrv
list_scripts (const TdadProject *project)
{
  g_autofree char *folder = g_strconcat (TDAD_RESOURCE_PREFIX "/" SCRIPTS,
                                         tdad_config_get_runner (project->config)->id, NULL);

  return g_resources_enumerate_children (folder, 0, NULL);
}

gboolean
tdad_variant_batch_is_possible (const TdadProject *project)
{
  const TdadConfig *config = project->config;
  g_auto (GStrv) scripts = list_scripts (project);

  return scripts != NULL && config->servers->len == 0 && config->before == NULL
         && config->after == NULL;
}

static char *
format_variants (const char *root, GPtrArray *variants)
{
  GString *json = g_string_new ("{\"variants\": [");

  for (guint v = 0; v < variants->len; v++) {
    const TdadVariant *variant = variants->pdata[v];

    g_string_append (json, v > 0 ? ",\n[" : "[");
    for (guint i = 0; i < variant->len; i++) {
      const TdadEdit *edit = variant->pdata[i];
      g_autofree char *absolute = g_canonicalize_filename (edit->file, root);
      g_autofree char *file = tdad_json_quote (absolute);
      g_autofree char *text = tdad_json_quote (edit->text);

      g_string_append_printf (json, "%s{\"file\": %s, \"start\": %zu, \"end\": %zu, \"text\": %s}",
                              i > 0 ? ", " : "", file, edit->start, edit->end, text);
    }
    g_string_append_c (json, ']');
  }
  return g_string_free (g_string_append (json, "]}"), FALSE);
}

static void
replace_config (GStrv argv, const char *run, const char *name)
{
  for (char **word = argv; *word != NULL; word++) {
    if (g_str_has_prefix (*word, CONFIG_OPTION)) {
      g_free (*word);
      *word = g_strconcat (CONFIG_OPTION, run, "/", name, NULL);
    }
  }
}

static TdadProcess *
start (const TdadProject *project, const TdadNode *feature, const char *folder, GPtrArray *variants,
       const char *const *given)
{
  g_auto (GStrv) scripts = list_scripts (project);
  g_autofree char *run = g_build_filename (project->root, folder, NULL);
  g_autofree char *file = tdad_feature_find_file (project, feature, TDAD_FILE_TEST);
  g_autofree char *list = format_variants (project->root, variants);
  g_auto (GStrv) variables = g_strdupv ((GStrv)given);
  g_autofree char *start_in = NULL;
  g_auto (GStrv) argv = tdad_runner_prepare (project, folder, (const char *[]){ file, NULL }, NULL,
                                             &variables, &start_in, NULL);

  if (argv == NULL || !tdad_file_write_text (run, "variants.json", list, NULL)
      || !tdad_file_write_text (run, "variants.cjs",
                                tdad_resource_get_text (SCRIPTS "variants.cjs"), NULL))
    return NULL;
  for (char **name = scripts; *name != NULL; name++) {
    g_autofree char *resource
        = g_strconcat (SCRIPTS, tdad_config_get_runner (project->config)->id, "/", *name, NULL);

    if (!tdad_file_write_text (run, *name, tdad_resource_get_text (resource), NULL))
      return NULL;
    if (g_str_has_prefix (*name, CONFIG_SCRIPT))
      replace_config (argv, run, *name);
  }
  return tdad_process_start (&(TdadLaunch){ .argv = (const char *const *)argv,
                                            .folder = start_in,
                                            .variables = (const char *const *)variables },
                             NULL);
}

/* Follows the report of one process. */
typedef struct {
  TdadVariantFunc on_variant;
  gpointer data;
  guint n_variants;
  guint n_told;
  gsize read_bytes;
  gint64 left_ms; /* for the variant that runs; 0 to stop */
  gboolean skips;
  gboolean has_ended;
  TdadBatchEnd end;
} Follower;

static void
take_event (Follower *self, JsonObject *event)
{
  double stray_errors = tdad_json_get_number (event, "strayErrors", -1);

  if (stray_errors >= 0 || self->n_told == self->n_variants) {
    self->has_ended = TRUE;
    self->end = self->n_told < self->n_variants ? TDAD_BATCH_CRASHED
                : stray_errors != 0             ? TDAD_BATCH_STRAY_ERROR
                                                : TDAD_BATCH_DONE;
    return;
  }
  if (self->skips && tdad_json_get_boolean (event, "isLast"))
    self->n_told = self->n_variants - 1;
  self->left_ms
      = self->on_variant (self->n_told++,
                          tdad_json_get_number (event, "tests", 0) == 0 ? TDAD_VARIANT_BROKEN
                          : tdad_json_get_boolean (event, "passed")     ? TDAD_VARIANT_PASSED
                                                                        : TDAD_VARIANT_FAILED,
                          (gint64)tdad_json_get_number (event, "ms", 0), &self->skips, self->data);
  if (self->left_ms == 0) {
    self->has_ended = TRUE;
    self->end = TDAD_BATCH_DONE;
  }
}

static void
read_events (Follower *self, const char *root, const char *report)
{
  g_autofree char *text = tdad_file_read_text (root, report, NULL);

  if (text == NULL || strlen (text) < self->read_bytes)
    return;
  for (char *end; !self->has_ended && (end = strchr (text + self->read_bytes, '\n')) != NULL;) {
    *end = '\0';

    g_autoptr (JsonObject) event = tdad_json_parse (text + self->read_bytes, NULL);
    self->read_bytes = end + 1 - text;
    take_event (self, event);
  }
}

TdadBatchEnd
tdad_variant_batch_run (const TdadProject *project, const TdadNode *feature, GPtrArray *variants,
                        const TdadRunOptions *options, TdadVariantFunc on_variant, gpointer data)
{
  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (options->cancel);
  g_autoptr (TdadConfinementScope) sandbox = tdad_confinement_enter_tests (project->root, NULL);
  g_autoptr (TdadRunFolder) own
      = sandbox != NULL ? tdad_run_folder_new (project->root, NULL) : NULL;
  const char *folder = own != NULL ? tdad_run_folder_get_path (own) : NULL;
  g_autoptr (TdadProcess) process
      = own != NULL ? start (project, feature, folder, variants, options->variables) : NULL;

  if (process == NULL)
    return TDAD_BATCH_CRASHED;

  g_autofree char *report = g_build_filename (folder, "variants.jsonl", NULL);
  g_autofree char *skip = g_build_filename (folder, "skip", NULL);
  Follower follower = { on_variant, data, variants->len,
                        .left_ms = project->config->test_timeout_seconds * (gint64)1000 };
  TdadWaitEnd end = TDAD_WAIT_TIMED_OUT;

  while (!follower.has_ended && end == TDAD_WAIT_TIMED_OUT && follower.left_ms > 0) {
    end = tdad_waiter_wait (waiter, process, POLL_MS);
    follower.left_ms -= POLL_MS;
    read_events (&follower, project->root, report);
    if (follower.skips && !tdad_file_exists (project->root, skip))
      tdad_file_write_text (project->root, skip, "", NULL);
  }
  tdad_waiter_finish (waiter, process);
  if (follower.has_ended)
    return follower.end;

  g_autofree char *output = tdad_process_dup_tail (process);
  g_autoptr (TdadMask) mask = tdad_mask_new (project->root);
  g_autofree char *masked = tdad_mask_text (mask, output);
  g_debug ("the batch ended in variant %u: %s", follower.n_told, masked);
  return end == TDAD_WAIT_TIMED_OUT ? TDAD_BATCH_TIMED_OUT
         : end == TDAD_WAIT_DONE    ? TDAD_BATCH_CRASHED
                                    : TDAD_BATCH_DONE;
}
