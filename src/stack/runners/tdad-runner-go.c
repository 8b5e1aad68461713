#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "process/tdad-search-path.h"
#include "stack/compiled/tdad-go-source.h"
#include "stack/tdad-runner-kind.h"
#include "stack/tdad-test-naming.h"
#include <glib/gi18n.h>

#define MISSING                                                                                    \
  N_("go is not on PATH; install Go 1.16 or newer (on Debian or Ubuntu: `sudo apt install "       \
     "golang-go`)")

/* Go leaves out a file whose name ends with another system or processor. */
#define PLATFORMS                                                                                  \
  "aix|android|darwin|dragonfly|freebsd|hurd|illumos|ios|js|linux|nacl|netbsd|openbsd|plan9"       \
  "|solaris|wasip1|windows|zos|386|amd64\\w*|arm|armbe|arm64\\w*|loong64|mips\\w*|ppc\\w*"         \
  "|riscv\\w*|s390x?|sparc\\w*|wasm"

static GStrv
find_command (const TdadRunnerKind *self, const char *root, GError **error)
{
  g_autofree char *program = tdad_search_path_find ("go");

  if (program != NULL)
    return g_strdupv ((char *[]){ program, "test", NULL });
  tdad_fail_cannot_run (error, "%s", _ (MISSING));
  return NULL;
}

static gboolean
is_in_package (const char *path)
{
  return g_str_has_suffix (path, ".go")
         && !g_regex_match_simple ("(^|/)([._][^/]*|vendor|testdata|examples?)/", path, G_REGEX_RAW,
                                   0);
}

/* The package named @topic, else the one in the root, else the largest, else the first module. */
static char *
choose_folder (const char *const *paths, const char *topic)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GPtrArray) modules = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  gboolean has_root_package = FALSE;

  for (guint i = 0; paths[i] != NULL; i++) {
    if (is_in_package (paths[i])) {
      g_ptr_array_add (sources, (gpointer)paths[i]);
      has_root_package |= strchr (paths[i], '/') == NULL;
    } else if (g_str_equal (paths[i], "go.mod") || g_str_has_suffix (paths[i], "/go.mod")) {
      g_ptr_array_add (modules, (gpointer)paths[i]);
    }
  }

  const char *const *known = (const char *const *)(sources->len > 0 ? sources : modules)->pdata;
  char *folder = tdad_test_naming_find_topic (known, topic);
  if (folder == NULL && !has_root_package)
    folder = tdad_test_naming_choose_folder (known);
  return folder != NULL ? folder : g_strdup (".");
}

/* That of the folder's source, else the last part of the folder's or the module's name. */
static char *
dup_package (const char *root, const char *folder)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, folder);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
    g_autofree char *text = g_str_has_suffix (path, ".go") && !g_str_has_suffix (path, "_test.go")
                                ? tdad_file_read_text (root, path, NULL)
                                : NULL;
    char *package = text != NULL && strstr (text, "go:build ignore") == NULL
                        ? tdad_go_dup_package (text)
                        : NULL;

    if (package != NULL)
      return package;
  }

  g_autofree char *manifest_path = g_build_filename (folder, "go.mod", NULL);
  g_autofree char *manifest = tdad_file_read_text (root, manifest_path, NULL);
  g_autofree char *module = tdad_text_capture ("(?m)^module\\s+(\\S+)", manifest);
  char *last
      = tdad_text_capture ("([A-Za-z]\\w*?)\\W*(?:/v\\d+)?$", module != NULL ? module : folder);
  return last != NULL ? last : g_strdup ("main");
}

static char *
dup_sample (const char *root, const char *path)
{
  g_autofree char *folder = tdad_path_dup_folder (path);
  g_autofree char *package = dup_package (root, folder);
  g_autofree char *words = tdad_text_capture ("([^/]*?)(?:_test)?\\.go$", path);
  g_autofree char *name = tdad_test_naming_follow ((const char *[]){ "A.go", NULL },
                                                   words != NULL ? words : "feature");

  *strrchr (name, '.') = '\0';
  return tdad_text_fill (tdad_resource_get_text ("resources/skeletons/test-go.in"), "package",
                         package, "name", name, NULL);
}

static gboolean
find_for_guard (const char *root, const char *package, char **command)
{
  return TRUE;
}

static const char *
recommend (JsonObject *package, gboolean needs_compiling)
{
  return _("the code is mostly Go, which has its own test runner");
}

static gboolean
set_up (TdadRunnerSetup *setup, GError **error)
{
  tdad_runner_setup_advise (
      setup, "%s",
      _("There is nothing to configure. `go test -failfast ./...` stops at the first failure."));
  return TRUE;
}

const TdadRunnerKind tdad_runner_go = {
  .id = "go",
  .label = "go test",
  .language = &tdad_language_go,
  .signs = { .command = "\\bgo test\\b", .files = "^go\\.(mod|work)$" },
  .tests = {
    .file = "{name}_test.go",
    .choose_folder = choose_folder,
    .reserved_names = "_(" PLATFORMS ")_test\\.go$",
    .dup_sample = dup_sample,
    .prompt_flag = "isGo",
    .hides_missing_assertions = TRUE,
    .check = "\\.(Error|Fatal|Fail)\\w*\\(|\\b(assert|require|Expect|So|is)[.(]|\\bpanic\\("
             "|(?i:output:)|\\((t|tb)[,)]",
  },
  .command = { .driver = TDAD_DRIVER_GO, .find = find_command },
  .probe = { .version_argv = { "go", "version" }, .version_failure = MISSING },
  .guard = {
    .find = find_for_guard,
    .recommend = recommend,
    .commands = { "go test" },
    .set_up = set_up,
  },
};
