#include "base/tdad-error.h"
#include "cli/tdad-cli.h"
#include "edit/tdad-edit.h"
#include "edit/tdad-own-tests.h"

static char *folder;
static char *description;
static char *test;
static char *kind;

static const GOptionEntry options[] = {
  { "folder", 0, 0, G_OPTION_ARG_FILENAME, &folder, N_("Its folder, which is made if it is new"),
    "PATH" },
  { "description", 0, 0, G_OPTION_ARG_FILENAME, &description, N_("What it should do"), "TEXT" },
  { "test", 0, 0, G_OPTION_ARG_FILENAME, &test, N_("Use this existing file as its test"), "FILE" },
  { "kind", 0, 0, G_OPTION_ARG_FILENAME, &kind,
    N_("Use fix for a bug, which starts from a test that reproduces it"), "feat|fix" },
  G_OPTION_ENTRY_NULL,
};

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autofree char *test_file = NULL;
  g_autofree char *key = NULL;

  if (kind != NULL && !g_str_equal (kind, "feat") && !g_str_equal (kind, "fix")) {
    tdad_fail_invalid (error, _("“%s” is not a kind; use --kind feat|fix"), kind);
    return TDAD_EXIT_INVALID;
  }
  if (test != NULL && (test_file = tdad_cli_dup_from_root (root, test, error)) == NULL)
    return TDAD_EXIT_INVALID;
  if (test != NULL && arguments[0] != NULL && g_file_test (arguments[0], G_FILE_TEST_IS_REGULAR)) {
    tdad_fail_invalid (error,
                       _("“%s” is a file, not a title; --test takes one file, so add each test "
                         "with a command of its own"),
                       arguments[0]);
    return TDAD_EXIT_INVALID;
  }
  if (arguments[0] == NULL && test == NULL) {
    tdad_fail_invalid (error, "%s", _("usage: tdad add TITLE, or tdad add [TITLE] --test FILE"));
    return TDAD_EXIT_INVALID;
  }

  g_autofree char *title
      = arguments[0] != NULL ? g_strdup (arguments[0]) : tdad_own_test_dup_title (test_file);
  key = tdad_edit_add_feature (root,
                               &(TdadNewFeature){ title, folder, description, test_file, NULL,
                                                  g_strcmp0 (kind, "fix") == 0 },
                               error);
  if (key == NULL)
    return TDAD_EXIT_INVALID;
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", key);
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_add = {
  .name = "add",
  .arguments = "TITLE",
  .summary = N_("Add a feature, and print its key"),
  .max_arguments = 1,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
