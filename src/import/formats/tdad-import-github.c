/* GitHub issues, as its API lists them or as `gh issue list --json` does. */

#include "base/tdad-json.h"
#include "import/parsing/tdad-import-entries.h"
#include "import/parsing/tdad-import-fields.h"
#include "import/parsing/tdad-import-pattern.h"

#define LINK_LINE "(?im)^\\W*(?:depends on|blocked by)\\b[:* ]*((?:#\\d+(?:[ ,&]|and)*+)+)"
/* GitHub does not show these, so the user has not read them. */
#define COMMENT "(?s)<!--(?:.*?-->|.*)"

static const TdadEntriesShape shape = { .id = "github", .title = "title", .known_by = "url" };

static void
add_links (JsonObject *entry, const char *body)
{
  g_autoptr (GMatchInfo) match = NULL;

  g_regex_match (tdad_import_get_regex (LINK_LINE), body, 0, &match);
  for (; g_match_info_matches (match); g_match_info_next (match, NULL)) {
    g_autofree char *list = g_match_info_fetch (match, 1);

    for (const char *p = list; (p = strchr (p, '#')) != NULL; p++) {
      g_autofree char *id = g_strndup (p, 1 + strspn (p + 1, G_CSET_DIGITS));

      json_array_add_string_element (tdad_json_ensure_array (entry, "dependencies"), id);
    }
  }
}

static void
copy_text (JsonObject *entry, const char *name, const char *text)
{
  if (text != NULL)
    json_object_set_string_member (entry, name, text);
}

/* The API's `url` is its own, and `gh`'s is the page. */
static const char *
get_page (JsonObject *issue)
{
  const char *page = tdad_json_get_string (issue, "html_url");

  return page != NULL ? page : tdad_json_get_string (issue, "url");
}

/* An issue has dozens of members, of which these are what people wrote. */
static JsonObject *
make_entry (const TdadImportFile *file, JsonObject *issue)
{
  JsonObject *entry = json_object_new ();
  JsonArray *labels = tdad_json_get_array (issue, "labels");
  const char *written = tdad_json_get_string (issue, "body");
  g_autofree char *body = tdad_import_replace (COMMENT, written != NULL ? written : "", "");
  g_autofree char *id = g_strdup_printf ("#%.0f", tdad_json_get_number (issue, "number", 0));

  copy_text (entry, "id", id);
  copy_text (entry, "title", tdad_json_get_string (issue, "title"));
  copy_text (entry, "description", body);
  copy_text (entry, "state", tdad_json_get_string (issue, "state"));
  copy_text (entry, "category",
             tdad_json_get_string (tdad_json_get_object (issue, "milestone"), "title"));
  for (guint i = 0; i < tdad_json_length (labels); i++) {
    const char *label = tdad_json_get_string (tdad_json_object_at (labels, i), "name");

    if (label != NULL)
      json_array_add_string_element (tdad_json_ensure_array (entry, "labels"), label);
  }
  copy_text (entry, "url", get_page (issue));
  add_links (entry, body);
  if (written != NULL && !g_str_equal (written, body))
    tdad_import_omit (file->omissions, TDAD_OMITTED_FIELD, "<!-- … -->");
  if (tdad_json_get_number (issue, "comments", 0) > 0
      || tdad_json_length (tdad_json_get_array (issue, "comments")) > 0)
    tdad_import_omit (file->omissions, TDAD_OMITTED_FIELD, "comments");
  return entry;
}

static TdadImportOutcome
read_issues (const TdadImportFile *file, GPtrArray *items, GError **error)
{
  g_autoptr (TdadEntries) entries = tdad_entries_new (file, &shape, items);
  JsonArray *issues = tdad_json_get_array (file->json, "features");
  JsonObject *first = tdad_json_length (issues) > 0 ? tdad_json_object_at (issues, 0) : NULL;
  guint first_item = items->len;

  if (!file->is_bare_list || tdad_json_get_number (first, "number", 0) <= 0
      || get_page (first) == NULL || !json_object_has_member (first, "body"))
    return TDAD_IMPORT_OTHER_FORMAT;
  for (guint i = 0; i < tdad_json_length (issues); i++) {
    JsonObject *issue = tdad_json_object_at (issues, i);
    g_autoptr (JsonObject) entry = issue != NULL ? make_entry (file, issue) : NULL;

    if (!tdad_entries_add (entries, entry, (TdadEntryGroup){ NULL }, error))
      return TDAD_IMPORT_FAILED;
    /* Each is a source of its own, so it is known by its address whatever else has changed. */
    if (items->len > first_item)
      ((TdadImportItem *)items->pdata[first_item++])->source = g_strdup (get_page (issue));
  }
  return tdad_entries_finish (entries, error);
}

const TdadImportFormat tdad_import_github = {
  .name = "GitHub",
  .named = TDAD_IMPORT_JSON_NAME,
  .is_json = TRUE,
  .read = read_issues,
};
