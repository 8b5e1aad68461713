#include "prompt/tdad-project-prompt.h"

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "prompt/tdad-compose.h"

#include "prompt/tdad-quote.h"
#include <glib/gi18n.h>

typedef struct {
  const char *name;
  const char *fallback; /* NULL if it must be given */
} Input;

static const Input docs_inputs[] = {
  { "ideaDescription", NULL },
  { "techStack", "" },
  { "projectType", "" },
  { "database", "" },
  { "targetFiles", "- docs/PRD.md\n- docs/ARCHITECTURE.md\n- README.md" },
};

static const Input scaffold_inputs[] = {
  { "docPaths", NULL },
  { "testTypes", "" },
  { "testFramework", "Playwright (`@playwright/test`)" },
};

/* A blueprint is drawn from one source, which its mode picks. */
static const struct {
  const char *mode;
  Input source;
} blueprint_modes[] = {
  { "idea", { "ideaDescription", NULL } },
  { "architecture", { "documentationContext", NULL } },
  { "refactor", { "refactorContext", NULL } },
};

static char *
dup_input (JsonObject *inputs, const char *name)
{
  g_auto (GStrv) items = tdad_json_dup_strings (inputs, name);
  GString *text = g_string_new (tdad_json_get_string (inputs, name));

  for (GStrv item = items; *item; item++)
    g_string_append_printf (text, "- %s\n", *item);
  return g_string_free (text, FALSE);
}

static gboolean
add_inputs (JsonObject *variables, JsonObject *inputs, const Input *wanted, gsize count,
            GError **error)
{
  for (gsize i = 0; i < count; i++) {
    g_autofree char *text = dup_input (inputs, wanted[i].name);
    const char *value = tdad_text_is_blank (text) ? wanted[i].fallback : g_strchomp (text);

    if (!value)
      return tdad_fail_invalid (error, _("This prompt needs a value for “%s”"), wanted[i].name);
    tdad_variables_set (variables, wanted[i].name, value);
  }
  return TRUE;
}

static gboolean
add_blueprint_inputs (JsonObject *variables, JsonObject *inputs, GError **error)
{
  const char *mode = tdad_json_get_string (inputs, "mode");
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();
  g_autofree char *timestamp = g_date_time_format (now, "%Y-%m-%dT%H:%M:%SZ");
  Input wanted[] = { { NULL, NULL },      { "mode", NULL },        { "timestamp", timestamp },
                     { "testTypes", "" }, { "testFramework", "" }, { "existingTests", "" } };

  for (gsize i = 0; i < G_N_ELEMENTS (blueprint_modes); i++) {
    tdad_variables_set (variables, blueprint_modes[i].source.name, NULL);
    if (g_strcmp0 (mode, blueprint_modes[i].mode) == 0)
      wanted[0] = blueprint_modes[i].source;
  }
  const char *faults = tdad_json_get_string (inputs, "faults");
  tdad_variables_take (variables, "previousAttemptsContext",
                       tdad_text_is_blank (faults) ? NULL : tdad_fence (faults, "text"));
  json_object_set_boolean_member (variables, "withSkeleton",
                                  tdad_json_get_boolean (inputs, "withSkeleton"));
  if (!wanted[0].name)
    return tdad_fail_invalid (error, _("A blueprint's mode is idea, architecture or refactor"));
  return add_inputs (variables, inputs, wanted, G_N_ELEMENTS (wanted), error);
}

char *
tdad_project_prompt_build (const char *root, TdadProjectPrompt kind, JsonObject *inputs,
                           const char *done_file, GError **error)
{
  g_autoptr (JsonObject) variables = json_object_new ();
  const char *name = NULL;
  gboolean ok = FALSE;

  switch (kind) {
  case TDAD_PROJECT_PROMPT_DOCS:
    name = "generate-project-docs.md";
    ok = add_inputs (variables, inputs, docs_inputs, G_N_ELEMENTS (docs_inputs), error);
    break;
  case TDAD_PROJECT_PROMPT_SCAFFOLD:
    name = "generate-project-scaffold.md";
    ok = add_inputs (variables, inputs, scaffold_inputs, G_N_ELEMENTS (scaffold_inputs), error);
    break;
  case TDAD_PROJECT_PROMPT_BLUEPRINT:
    name = "generate-blueprint.md";
    ok = add_blueprint_inputs (variables, inputs, error);
    break;
  }
  return ok ? tdad_compose (root, name, variables, done_file, error) : NULL;
}
