#include "runner/compiled/tdad-go-run.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "runner/compiled/tdad-go-report.h"
#include "runner/compiled/tdad-tool-run.h"
#include "stack/compiled/tdad-go-source.h"
#include <glib/gi18n.h>

/* Examples run after all tests, in the order of their files' names. */
#define CANARY_FILE "zzz_tdad_canary_test.go"

typedef struct {
  const TdadTestBed *bed;
  const char *root;
  const char *file;
  const char *folder;
  const char *module;
  GPtrArray *tests;
  JsonObject *overlay; /* Go's: files that it is to see in place of those on disk */
} Run;

/* With an empty @replacement, Go sees no such file. */
static void
replace_file (Run *self, const char *path, const char *replacement)
{
  g_autofree char *absolute = g_build_filename (self->root, path, NULL);

  json_object_set_string_member (tdad_json_ensure_object (self->overlay, "Replace"), absolute,
                                 replacement);
}

/* Its text is the same in each run, so that Go need not compile the package again. */
static gboolean
add_canary (Run *self, const char *package, GError **error)
{
  g_autofree char *text = tdad_text_fill (tdad_resource_get_text ("resources/runners/canary.go.in"),
                                          "package", package, NULL);
  g_autofree char *source = g_build_filename (self->folder, "canary.go", NULL);
  g_autofree char *absolute = g_build_filename (self->root, source, NULL);
  g_autofree char *beside = tdad_path_dup_folder (self->file);
  g_autofree char *place = g_build_filename (beside, CANARY_FILE, NULL);

  replace_file (self, place, absolute);
  return tdad_file_write_text (self->root, source, text, error);
}

/* Returns whether there was any to leave out. */
static gboolean
leave_out_broken_siblings (Run *self, const TdadGoReport *report, const char *text)
{
  g_autoptr (GPtrArray) broken = tdad_go_report_list_broken_siblings (report);
  g_autoptr (GPtrArray) needed = tdad_go_list_helpers (self->root, text, broken);
  JsonObject *replaced = tdad_json_get_object (self->overlay, "Replace");
  guint before = json_object_get_size (replaced);

  for (guint i = 0; i < broken->len; i++)
    if (!g_strv_contains ((const char *const *)needed->pdata, broken->pdata[i]))
      replace_file (self, broken->pdata[i], "");
  return json_object_get_size (replaced) > before;
}

static char *
read_line (const char *line, gpointer report)
{
  return tdad_go_report_add_line (report, line);
}

static int
start (Run *self, TdadGoReport *report, const char *mark, TdadResult *result)
{
  g_autofree char *overlay_path = g_build_filename (self->folder, "overlay.json", NULL);
  g_autofree char *json = tdad_json_format (self->overlay);
  g_autoptr (GError) error = NULL;

  if (!tdad_file_write_text (self->root, overlay_path, json, &error)) {
    tdad_result_set_end (result, TDAD_RUN_IMPOSSIBLE, error->message, NULL);
    return -1;
  }

  g_autofree char *names = g_strjoinv ("|", (GStrv)self->tests->pdata);
  g_autofree char *selection = g_strdup_printf ("-run=^(%s|" TDAD_GO_CANARY ")$", names);
  g_autofree char *overlay = g_strconcat ("-overlay=", self->root, "/", overlay_path, NULL);
  g_autofree char *beside = tdad_path_dup_folder (self->file);
  g_autofree char *package = g_build_filename (".", beside + strlen (self->module), NULL);
  g_autofree char *canary = g_strconcat ("TDAD_CANARY=", self->root, "/", mark, NULL);

  return tdad_tool_run (
      &(TdadToolRun){ .bed = self->bed,
                      .folder = self->module,
                      .options
                      = (const char *[]){ "-json", "-count=1", "-vet=off", "-timeout=0",
                                          "-failfast=false", overlay, selection, package, NULL },
                      .variables = (const char *[]){ canary, NULL },
                      .on_line = read_line,
                      .line_data = report },
      result);
}

static void
run_until_built (Run *self, const char *text, TdadResult *result)
{
  g_autofree char *mark = g_build_filename (self->folder, "canary", NULL);

  for (;;) {
    g_autoptr (TdadGoReport) report
        = tdad_go_report_new (self->module, self->file, (const char *const *)self->tests->pdata);
    int exit_code = start (self, report, mark, result);

    if (exit_code <= 0 || !leave_out_broken_siblings (self, report, text)) {
      tdad_go_report_conclude (report, exit_code, tdad_file_exists (self->root, mark), result);
      return;
    }
  }
}

TdadResult *
tdad_go_run (const TdadTestBed *bed, const char *file, const char *folder)
{
  const char *root = bed->project->root;
  g_autoptr (GError) error = NULL;
  g_autofree char *text = tdad_file_read_text (root, file, &error);

  if (text == NULL)
    return tdad_result_new_ended (TDAD_RUN_IMPOSSIBLE, error->message, NULL);

  g_autofree char *package = tdad_go_dup_package (text);
  if (package == NULL || !g_str_has_suffix (file, "_test.go"))
    return tdad_result_new_ended (TDAD_RUN_TESTS_BROKEN,
                                  _("a Go test file must be named like cart_test.go, and begin "
                                    "with its package"),
                                  NULL);

  /* Without a go.mod below the root, one may be above it. */
  g_autofree char *module = tdad_tool_find_package (root, file, "go.mod");
  g_autoptr (GPtrArray) tests = tdad_go_list_tests (text);
  g_autoptr (JsonObject) overlay = json_object_new ();
  Run self = { bed, root, file, folder, module != NULL ? module : "", tests, overlay };

  if (!add_canary (&self, package, &error))
    return tdad_result_new_ended (TDAD_RUN_IMPOSSIBLE, error->message, NULL);

  TdadResult *result = tdad_result_new ();
  run_until_built (&self, text, result);
  return result;
}
