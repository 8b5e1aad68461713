#include "base/tdad-json.h"
#include "cli/tdad-cli.h"
#include "cli/tdad-strength-output.h"
#include "workspace/mutation/tdad-mutate.h"

static gboolean as_json;

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON"), NULL },
  G_OPTION_ENTRY_NULL,
};

typedef struct {
  TdadProject *project;
  const TdadNode *feature;
  TdadStrength *strength;
} Work;

static gboolean
mutate (gpointer data, const TdadRunOptions *run_options, GError **error)
{
  Work *work = data;

  work->strength = tdad_mutate_feature (work->project, work->feature, run_options, error);
  return work->strength != NULL;
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);
  Work work = { project, tdad_project_find_feature (project, arguments[0], error), NULL };

  if (work.feature == NULL)
    return TDAD_EXIT_INVALID;
  if (!tdad_cli_do_work (mutate, &work, as_json ? NULL : "  ", error))
    return TDAD_EXIT_CANNOT_RUN;

  g_autoptr (TdadStrength) strength = work.strength;
  g_autoptr (JsonObject) json = tdad_strength_to_public_json (strength);
  g_autofree char *text = tdad_json_format (json);
  if (as_json)
    puts (text);
  else
    tdad_cli_print_strength (strength);
  return strength->mutation == TDAD_MUTATION_MEASURED ? TDAD_EXIT_DONE : TDAD_EXIT_CANNOT_RUN;
}

const TdadCliCommand tdad_cli_mutate = {
  .name = "mutate",
  .arguments = "FEATURE",
  .summary = N_("Break a feature’s code, and see if its tests notice"),
  .min_arguments = 1,
  .max_arguments = 1,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
