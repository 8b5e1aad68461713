#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "process/tdad-search-path.h"
#include "stack/compiled/tdad-cargo-manifest.h"
#include "stack/tdad-runner-kind.h"
#include "stack/tdad-test-naming.h"
#include <glib/gi18n.h>

#define MISSING                                                                                    \
  N_("cargo is not on PATH; install Rust (on Debian or Ubuntu: `sudo apt install cargo`)")

static GStrv
find_command (const TdadRunnerKind *self, const char *root, GError **error)
{
  g_autofree char *program = tdad_search_path_find ("cargo");

  if (program != NULL)
    return g_strdupv ((char *[]){ program, "test", NULL });
  tdad_fail_cannot_run (error, "%s", _ (MISSING));
  return NULL;
}

/* The tests of the package named @topic, else of the one in the root, else of the largest. */
static char *
choose_folder (const char *const *paths, const char *topic)
{
  g_autoptr (GRegex) source
      = g_regex_new ("^(?!(.*/)?(tests?|examples|vendor)/(.*/)?src/)(.*?/)??src/(?=.*\\.rs$)",
                     G_REGEX_RAW, 0, NULL);
  /* The src/ of its package, for each source file. */
  g_autoptr (GPtrArray) homes = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  gboolean has_root_package = FALSE;

  for (guint i = 0; paths[i] != NULL; i++) {
    g_autoptr (GMatchInfo) match = NULL;
    int end = 0;

    if (g_regex_match (source, paths[i], 0, &match)
        && g_match_info_fetch_pos (match, 0, NULL, &end))
      g_ptr_array_add (homes, g_strndup (paths[i], end - 1));
    has_root_package |= end == strlen ("src/");
  }

  g_autofree char *package = tdad_test_naming_find_topic ((const char *const *)homes->pdata, topic);
  if (package == NULL && !has_root_package)
    package = tdad_test_naming_choose_folder ((const char *const *)homes->pdata);
  return g_build_filename (package != NULL ? package : "", "tests", NULL);
}

static char *
dup_sample (const char *root, const char *path)
{
  g_autofree char *file = g_build_filename (root, path, NULL);
  g_autofree char *folder = tdad_file_find_upwards (file, "Cargo.toml");
  g_autofree char *manifest
      = folder != NULL ? tdad_file_read_text (folder, "Cargo.toml", NULL) : NULL;
  g_autofree char *library = manifest != NULL ? tdad_cargo_dup_library (manifest) : NULL;

  return tdad_text_fill (tdad_resource_get_text ("resources/skeletons/test-rust.in"), "library",
                         library != NULL ? library : "the_crate", NULL);
}

static gboolean
find_for_guard (const char *root, const char *package, char **command)
{
  return TRUE;
}

static const char *
recommend (JsonObject *package, gboolean needs_compiling)
{
  return _("the code is mostly Rust, which has its own test runner");
}

static gboolean
set_up (TdadRunnerSetup *setup, GError **error)
{
  tdad_runner_setup_advise (
      setup, "%s",
      _("There is nothing to configure. The tests of src/cart.rs go into tests/cart.rs."));
  return TRUE;
}

const TdadRunnerKind tdad_runner_cargo = {
  .id = "cargo",
  .label = "cargo test",
  .language = &tdad_language_rust,
  .signs = { .command = "\\bcargo (\\+\\S+ )?test\\b", .files = "^Cargo\\.toml$" },
  .tests = {
    .file = "{name}.rs",
    .choose_folder = choose_folder,
    .reserved_names = "(^|/)(main|mod|common)\\.rs$",
    .dup_sample = dup_sample,
    .prompt_flag = "isRust",
    .hides_missing_assertions = TRUE,
    .check = "(assert|panic|unreachable)\\w*[!(]|should_panic|\\.(unwrap|expect)(_err)?\\(|\\?;",
  },
  .command = { .driver = TDAD_DRIVER_CARGO, .find = find_command },
  .probe = { .version_argv = { "cargo", "--version" }, .version_failure = MISSING },
  /* These can put another program in the place of the compiler or the tests. */
  .files = { .config = "\\.cargo/config(\\.toml)?|rust-toolchain(\\.toml)?" },
  .guard = {
    .find = find_for_guard,
    .recommend = recommend,
    .commands = { "cargo test" },
    .set_up = set_up,
  },
};
