#include "runner/compiled/tdad-cargo-run.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "runner/compiled/tdad-cargo-report.h"
#include "runner/compiled/tdad-tool-run.h"
#include "stack/compiled/tdad-cargo-manifest.h"
#include "stack/compiled/tdad-rust-source.h"
#include <glib/gi18n.h>

#define MANIFEST "Cargo.toml"
#define MAX_OUTPUT_BYTES ((gsize)4 * 1024 * 1024)

typedef struct {
  GString *text;
  int n_announced;
  gboolean is_shown;
} Console;

typedef struct {
  const TdadTestBed *bed;
  const char *package_folder;
  const char *package;
  const TdadCargoTarget *target;
  const char *module;
} Run;

/* The folder of the nearest manifest that is a workspace, else of the nearest one; or NULL. The
 * search ends at the top of the checkout. */
static char *
find_workspace (const char *folder)
{
  g_autofree char *manifest = tdad_file_read_text (folder, MANIFEST, NULL);
  g_autofree char *above = g_path_get_dirname (folder);

  if (manifest != NULL && tdad_cargo_is_workspace (manifest))
    return g_strdup (folder);
  if (tdad_file_exists (folder, ".git") || g_str_equal (above, folder))
    return NULL;
  return find_workspace (above);
}

static char *
find_build_home (const char *folder)
{
  char *workspace = tdad_file_exists (folder, MANIFEST) ? find_workspace (folder) : NULL;

  return workspace == NULL && tdad_file_exists (folder, MANIFEST) ? g_strdup (folder) : workspace;
}

GStrv
tdad_cargo_set_build_folder (GStrv variables, const char *folder)
{
  g_autofree char *home = find_build_home (folder);

  if (home == NULL)
    return variables;

  g_autofree char *target = g_build_filename (home, "target", NULL);
  /* A project that builds elsewhere may not have git ignore it. */
  if (!tdad_file_exists (home, "target/.gitignore"))
    tdad_file_write_text (home, "target/.gitignore", "*\n", NULL);
  variables = g_environ_setenv (variables, "CARGO_TARGET_DIR", target, TRUE);
  return g_environ_setenv (variables, "CARGO_BUILD_BUILD_DIR", target, TRUE);
}

static char *
read_line (const char *line, gpointer data)
{
  Console *console = data;
  g_autofree char *whole = g_strconcat (line, "\n", NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_static (whole, strlen (whole));
  g_autofree char *count = console->n_announced < 0 && g_str_has_prefix (line, "running ")
                               ? tdad_text_capture ("^running (\\d{1,9}) tests?$", line)
                               : NULL;

  tdad_text_keep_tail (console->text, bytes, MAX_OUTPUT_BYTES);
  if (count != NULL) {
    console->n_announced = (int)g_ascii_strtoll (count, NULL, 10);
    console->is_shown = TRUE;
  }
  return console->is_shown ? g_steal_pointer (&whole) : NULL;
}

/* Without a @log, it only builds. */
static int
start (const Run *self, const char *log, Console *console, TdadResult *result)
{
  static const char *const ours[] = { "CARGO_TERM_COLOR=never", "CARGO_TERM_PROGRESS_WHEN=never",
                                      "RUST_BACKTRACE=0", "RUST_TEST_NOCAPTURE=0", NULL };
  g_autofree char *folder
      = g_canonicalize_filename (self->package_folder, self->bed->project->root);
  g_auto (GStrv) variables = tdad_cargo_set_build_folder (g_strdupv ((GStrv)ours), folder);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add_many (builder, "--package", self->package, "--test", self->target->name, NULL);
  if (self->target->features[0] != '\0')
    g_strv_builder_add_many (builder, "--features", self->target->features, NULL);
  if (log == NULL)
    g_strv_builder_add (builder, "--no-run");
  else
    g_strv_builder_add_many (builder, "--", "--logfile", log, self->module, NULL);

  g_auto (GStrv) options = g_strv_builder_end (builder);
  /* The second start repeats the warnings of the first. */
  *console = (Console){ g_string_truncate (console->text, 0), -1, .is_shown = log == NULL };
  return tdad_tool_run (&(TdadToolRun){ .bed = self->bed,
                                        .folder = self->package_folder,
                                        .options = (const char *const *)options,
                                        .variables = (const char *const *)variables,
                                        .is_build = log == NULL,
                                        .on_line = read_line,
                                        .line_data = console },
                        result);
}

static void
build_and_run (const Run *self, const char *file, const char *folder, TdadResult *result)
{
  const char *root = self->bed->project->root;
  g_autofree char *package = g_canonicalize_filename (self->package_folder, root);
  g_autofree char *home = find_build_home (package);
  const char *workspace
      = home != NULL && strlen (home) > strlen (root) ? home + strlen (root) + 1 : "";
  g_autoptr (GString) output = g_string_new (NULL);
  Console console = { .text = output };
  int exit_code = start (self, NULL, &console, result);

  if (exit_code > 0)
    tdad_cargo_report_blame_build (workspace, output->str, result);
  if (exit_code != 0)
    return;

  g_autofree char *log_path = g_build_filename (folder, "tests.log", NULL);
  g_autofree char *absolute = g_build_filename (root, log_path, NULL);
  exit_code = start (self, absolute, &console, result);

  g_autofree char *log = tdad_file_read_text (root, log_path, NULL);
  g_autofree char *text = tdad_file_read_text (root, file, NULL);
  g_autoptr (GPtrArray) declared = tdad_rust_list_tests (text != NULL ? text : "");
  g_autofree char *printed = g_utf8_make_valid (output->str, -1);
  tdad_cargo_report_conclude (&(TdadCargoReport){ workspace, (const char *const *)declared->pdata,
                                                  self->module, log != NULL ? log : "",
                                                  console.n_announced, printed, exit_code },
                              result);
}

/* tests/it/cart.rs may be the module `cart` of the program that tests/it/main.rs begins. */
static TdadCargoTarget *
find_target (const char *manifest, const char *path, char **module)
{
  TdadCargoTarget *target = tdad_cargo_find_target (manifest, path);
  g_autofree char *program = tdad_text_capture ("^(tests/[^/]+)/.+\\.rs$", path);

  if (target != NULL || program == NULL) {
    *module = g_strdup ("");
    return target;
  }

  g_autofree char *main = g_build_filename (program, "main.rs", NULL);
  g_autofree char *rest = tdad_text_capture ("^/(.+?)(?:/mod)?\\.rs$", path + strlen (program));
  GString *prefix = g_string_new (rest);
  g_string_append_c (prefix, '/');
  g_string_replace (prefix, "/", "::", 0);
  *module = g_string_free (prefix, FALSE);
  return tdad_cargo_find_target (manifest, main);
}

static TdadResult *
refuse (TdadRunEnd end, const char *format, const char *file)
{
  g_autofree char *problem = tdad_text_fill (format, "file", file, NULL);

  return tdad_result_new_ended (end, problem, NULL);
}

TdadResult *
tdad_cargo_run (const TdadTestBed *bed, const char *file, const char *folder)
{
  const char *root = bed->project->root;
  g_autofree char *package_folder = tdad_tool_find_package (root, file, MANIFEST);
  g_autofree char *path
      = package_folder != NULL ? g_build_filename (package_folder, MANIFEST, NULL) : NULL;
  g_autofree char *manifest = path != NULL ? tdad_file_read_text (root, path, NULL) : NULL;
  g_autofree char *package = manifest != NULL ? tdad_cargo_dup_package (manifest) : NULL;

  if (package == NULL)
    return refuse (TDAD_RUN_IMPOSSIBLE,
                   _("{file} is in no Cargo package; run `cargo init`, or set test.folder to the "
                     "tests/ of a package"),
                   file);

  g_autofree char *module = NULL;
  g_autoptr (TdadCargoTarget) target = find_target (
      manifest, file + strlen (package_folder) + (package_folder[0] != '\0'), &module);
  if (target == NULL)
    return refuse (TDAD_RUN_TESTS_BROKEN,
                   _("Cargo builds no test from {file}; it must be in the package's tests/, and "
                     "with `autotests = false` it needs a [[test]] in Cargo.toml"),
                   file);
  if (!target->has_harness)
    return refuse (TDAD_RUN_TESTS_BROKEN,
                   _("Cargo.toml has `harness = false` for {file}, so Cargo cannot tell which "
                     "tests passed"),
                   file);

  TdadResult *result = tdad_result_new ();
  build_and_run (&(Run){ bed, package_folder, package, target, module }, file, folder, result);
  return result;
}
