#include "prompt/tdad-compose.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "prompt/tdad-override.h"
#include "prompt/tdad-template.h"

#include <string.h>

/* Auto-Pilot cannot work without these variables, so each is appended to a user's template that
 * does not use it. */
static const struct {
  const char *variable;
  const char *heading;
} essentials[] = {
  { "remit", "## What is asked this time\n\n" },
  { "checksContext", "" },
  { "regressionContext", "## History of these tests\n\n" },
  { "previousAttemptsContext", "## Earlier attempts\n\n" },
  { "earlierRefactors", "## Earlier refactors\n\n" },
  { "userNote", "## What the user asks for\n\n" },
  { "answerRules", "" },
};

void
tdad_variables_set (JsonObject *variables, const char *name, const char *text)
{
  json_object_set_string_member (variables, name, text ? text : "");
}

/* The template decides what follows a value, so the value brings no final newline. */
void
tdad_variables_take (JsonObject *variables, const char *name, char *text)
{
  tdad_variables_set (variables, name, text ? g_strchomp (text) : NULL);
  g_free (text);
}

/* @override is NULL for our own template. */
static char *
render (const char *name, const char *override, JsonObject *variables, GError **error)
{
  g_autofree char *path = g_strconcat (override ? TDAD_PROMPTS_FOLDER : "prompts", "/", name, NULL);

  return tdad_template_render (path, override ? override : tdad_resource_get_text (path), variables,
                               error);
}

static gboolean
read_override (const char *root, const char *name, char **override, GError **error)
{
  GError *cause = NULL;

  *override = tdad_override_read (root, name, &cause);
  if (cause)
    g_propagate_error (error, cause);
  return cause == NULL;
}

static gboolean
add_part (JsonObject *variables, const char *variable, const char *name, const char *override,
          GError **error)
{
  char *text = render (name, override, variables, error);

  if (!text)
    return FALSE;
  tdad_variables_take (variables, variable, text);
  return TRUE;
}

static char *
append_essentials (char *text, const char *override, JsonObject *variables)
{
  GString *prompt = g_string_new (g_strchomp (text));

  for (gsize i = 0; override && i < G_N_ELEMENTS (essentials); i++) {
    g_autofree char *tag = g_strdup_printf ("{{%s}}", essentials[i].variable);
    const char *value = tdad_json_get_string (variables, essentials[i].variable);
    /* A tag inside a block that was skipped has placed nothing. */
    gboolean placed = value && strstr (override, tag) && strstr (text, value);

    if (!placed && !tdad_text_is_blank (value))
      g_string_append_printf (prompt, "\n\n%s%s", essentials[i].heading, value);
  }
  g_string_append_c (prompt, '\n');
  return g_string_free (prompt, FALSE);
}

char *
tdad_compose (const char *root, const char *name, JsonObject *variables, const char *done_file,
              GError **error)
{
  g_autofree char *override = NULL;
  g_autofree char *own_rules = NULL;
  g_autofree char *text = NULL;

  if (!read_override (root, name, &override, error)
      || !read_override (root, "agent-system-prompt.md", &own_rules, error))
    return NULL;

  tdad_variables_set (variables, "doneFile", done_file);
  json_object_set_boolean_member (variables, "isAutomated", done_file != NULL);
  json_object_set_boolean_member (variables, "isOverride", override != NULL);
  if (!add_part (variables, "commonRules", "agent-system-prompt.md", own_rules, error)
      || !add_part (variables, "remit", "parts/remit.md", NULL, error)
      || !add_part (variables, "checksContext", "parts/checks.md", NULL, error)
      || !add_part (variables, "answerRules", "parts/answer.md", NULL, error))
    return NULL;

  text = render (name, override, variables, error);
  return text ? append_essentials (text, override, variables) : NULL;
}
