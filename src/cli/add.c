#include "base/tdad-error.h"
#include "base/tdad-path.h"
#include "cli/tdad-cli.h"
#include "ops/tdad-edit.h"
#include <errno.h>

static char *folder;
static char *description;
static char *test;

static const GOptionEntry options[] = {
  { "folder", 0, 0, G_OPTION_ARG_FILENAME, &folder, N_("Its folder, which is made if it is new"),
    "PATH" },
  { "description", 0, 0, G_OPTION_ARG_FILENAME, &description, N_("What it should do"), "TEXT" },
  { "test", 0, 0, G_OPTION_ARG_FILENAME, &test, N_("A test that exists already"), "FILE" },
  G_OPTION_ENTRY_NULL,
};

static char *
dup_from_root (const char *root, const char *typed, GError **error)
{
  g_autofree char *real = realpath (typed, NULL);

  if (real == NULL)
    tdad_fail_invalid (error, "%s: %s", typed, g_strerror (errno));
  else if (!tdad_path_is_within (real, root) || g_str_equal (real, root))
    tdad_fail_invalid (error, _("%s: is not a file in the project"), typed);
  else
    return g_strdup (real + strlen (root) + 1);
  return NULL;
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autofree char *test_file = NULL;
  g_autofree char *key = NULL;

  if (test != NULL && (test_file = dup_from_root (root, test, error)) == NULL)
    return TDAD_EXIT_INVALID;
  key = tdad_edit_add_feature (
      root, &(TdadNewFeature){ arguments[0], folder, description, test_file, NULL }, error);
  if (key == NULL)
    return TDAD_EXIT_INVALID;
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", key);
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_add = {
  .name = "add",
  .arguments = "TITLE",
  .summary = N_("Add a feature, and print its key"),
  .min_arguments = 1,
  .max_arguments = 1,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
