#include "import/parsing/tdad-import-spec.h"

#include "base/tdad-text.h"
#include "import/parsing/tdad-import-pattern.h"
#include "import/parsing/tdad-markdown.h"
#include "project/spec/tdad-gherkin.h"

/* A test's title has to repeat the name. */
#define SHORT_NAME "^(.{20,80})(?=\\s|$)"
#define MOST_NAME_CHARS 100
#define DETAIL_INDENT "      "

/* What the scenario is about: its When, else its first step. */
static char *
dup_subject (GPtrArray *steps)
{
  const TdadImportStep *subject = steps->pdata[0];

  for (guint i = 1; i < steps->len && subject->clause != TDAD_CLAUSE_WHEN; i++)
    if (((TdadImportStep *)steps->pdata[i])->clause == TDAD_CLAUSE_WHEN)
      subject = steps->pdata[i];

  g_autofree char *start = tdad_import_capture (SHORT_NAME, subject->text);
  char *name = tdad_text_to_line (start != NULL ? start : subject->text, MOST_NAME_CHARS);
  name[0] = g_ascii_toupper (name[0]);
  return name;
}

/* @counts has how often each name was used. In a name, `<word>` would be a placeholder. */
static char *
dup_name (const TdadImportScenario *scenario, GHashTable *counts)
{
  g_autofree char *given = !tdad_text_is_blank (scenario->name) ? g_strdup (scenario->name)
                                                                : dup_subject (scenario->steps);
  g_autofree char *plain = tdad_markdown_dup_plain (given);
  g_autofree char *name = tdad_import_replace ("<(?![ =>])([^<>]*)>|[.,:;]$", plain, "\\1");
  char *folded = g_utf8_casefold (name, -1);
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, folded)) + 1;

  g_hash_table_insert (counts, folded, GUINT_TO_POINTER (count));
  return count > 1 ? g_strdup_printf ("%s (%u)", name, count) : g_steal_pointer (&name);
}

static void
append_detail (GString *spec, const char *detail)
{
  g_autofree char *escaped = tdad_import_replace ("\"\"\"", detail, "\\\\\"\\\\\"\\\\\"");
  g_auto (GStrv) lines = g_strsplit (g_strchomp (escaped), "\n", -1);
  gsize margin = G_MAXSIZE;

  for (guint i = 0; lines[i] != NULL; i++)
    if (lines[i][0] != '\0')
      margin = MIN (margin, strspn (lines[i], " \t"));
  g_string_append (spec, DETAIL_INDENT "\"\"\"\n");
  for (guint i = 0; lines[i] != NULL; i++)
    if (lines[i][0] != '\0')
      g_string_append_printf (spec, DETAIL_INDENT "%s\n", lines[i] + margin);
    else
      g_string_append_c (spec, '\n');
  g_string_append (spec, DETAIL_INDENT "\"\"\"\n");
}

static void
append_steps (GString *spec, GPtrArray *steps)
{
  static const char *const keywords[] = { NULL, "Given", "When", "Then", "And", "But" };

  for (guint i = 0; i < steps->len; i++) {
    const TdadImportStep *step = steps->pdata[i];

    g_string_append_printf (spec, "    %s%s%s\n", keywords[step->clause],
                            step->text[0] != '\0' ? " " : "", step->text);
    if (step->detail != NULL)
      append_detail (spec, step->detail->str);
  }
}

char *
tdad_import_write_spec (const char *title, GPtrArray *scenarios)
{
  g_autoptr (GString) spec = g_string_new (NULL);
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *line = tdad_import_replace ("\\R", title, " ");

  g_string_append_printf (spec, "Feature: %s\n", line);
  for (guint i = 0; i < scenarios->len; i++) {
    const TdadImportScenario *scenario = scenarios->pdata[i];
    g_autofree char *name = dup_name (scenario, counts);

    g_string_append_printf (spec, "\n  Scenario: %s\n", name);
    append_steps (spec, scenario->steps);
  }

  g_autoptr (TdadGherkin) read = tdad_gherkin_parse (spec->str);
  return read->problem == NULL && read->scenarios->len == scenarios->len ? g_strdup (spec->str)
                                                                         : NULL;
}
