/* A .feature file is one feature, and becomes its spec. */

#include "import/formats/tdad-import-format.h"

#include "base/tdad-error.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "project/spec/tdad-gherkin.h"
#include <glib/gi18n.h>

#define IGNORED_LINE "^\\s*(#|@|```|$)"
/* In any language, the first line that is no comment or tag is `Keyword: title`. */
#define HEADING_LINE "^[^:：]{1,40}[:：]\\s*(.*)$"
#define SECTION_LINE "^\\s*(@|[^\\s:：]+( [^\\s:：]+){0,2} ?[:：])"

/* Returns the title, which may be empty, and appends the prose below it to @description. */
static char *
read_heading (const char *text, GString *description)
{
  g_auto (GStrv) lines = g_strsplit_set (text, "\r\n", -1);
  GStrv line = lines;

  while (*line != NULL && g_regex_match_simple (IGNORED_LINE, *line, 0, 0))
    line++;

  g_auto (GStrv) parts = g_regex_split_simple (HEADING_LINE, *line != NULL ? *line : "", 0, 0);
  if (g_strv_length (parts) < 2)
    return g_strdup ("");
  for (line++; *line != NULL && !g_regex_match_simple (SECTION_LINE, *line, 0, 0); line++)
    if (!g_regex_match_simple (IGNORED_LINE, *line, 0, 0))
      g_string_append_printf (description, "%s%s", description->len > 0 ? "\n" : "",
                              g_strstrip (*line));
  return g_strdup (g_strstrip (parts[1]));
}

static gboolean
add_feature (const TdadImportFile *file, GPtrArray *items, GError **error)
{
  g_autoptr (TdadGherkin) gherkin = tdad_gherkin_parse (file->text);
  g_autoptr (GString) description = g_string_new (NULL);
  g_autofree char *name = g_path_get_basename (file->path);
  g_autofree char *above = g_path_get_dirname (file->path);
  g_autofree char *folder = g_path_get_basename (above);

  g_autofree char *problem = tdad_reason_word (gherkin->problem);
  if (gherkin->scenarios->len == 0)
    return tdad_fail_invalid (error, "%s", problem != NULL ? problem : _("it has no scenario"));

  g_autofree char *title = read_heading (file->text, description);
  g_autofree char *stem = g_strndup (name, strcspn (name + 1, ".") + 1);
  TdadImportItem *item
      = tdad_import_items_add (items, file->shown, title[0] != '\0' ? title : stem, error);
  if (item == NULL)
    return FALSE;
  item->identity = g_strconcat ("gherkin/", folder, "/", name, "/", item->title, NULL);
  item->is_tied_to_file = TRUE;
  item->id = g_strdup (name);
  item->description = g_strdup (description->str);
  item->category = g_strdup (file->category);
  item->spec = tdad_text_with_lf (file->text);
  return TRUE;
}

static TdadImportOutcome
read_gherkin (const TdadImportFile *file, GPtrArray *items, GError **error)
{
  return add_feature (file, items, error) ? TDAD_IMPORT_READ : TDAD_IMPORT_FAILED;
}

const TdadImportFormat tdad_import_gherkin = {
  .name = "Gherkin",
  .named = "\\.feature(\\.md)?$",
  .found = "\\.feature(\\.md)?$",
  .places = { "features" },
  .read = read_gherkin,
};
