/* The beads tracker keeps one issue on each line of .beads/issues.jsonl. An issue with children is
 * a folder, so a link from or to it holds for each feature within it. */

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "import/parsing/tdad-import-entries.h"
#include "import/parsing/tdad-import-fields.h"
#include <glib/gi18n.h>

#define MOST_DEPTH 16

static const TdadEntriesShape shape = { .id = "beads", .title = "title" };

typedef struct Issue Issue;
struct Issue {
  JsonObject *json;
  Issue *parent;
  GPtrArray *children;  /* borrowed */
  GPtrArray *blockers;  /* ids */
  char *about;          /* of a parent, once it is needed */
  gboolean is_imported; /* itself, or a feature below it */
};

typedef struct {
  const TdadImportFile *file;
  GPtrArray *issues;
  GHashTable *by_id; /* borrows the issues */
} Tracker;

static void
free_issue (gpointer data)
{
  Issue *issue = data;

  json_object_unref (issue->json);
  g_ptr_array_unref (issue->children);
  g_ptr_array_unref (issue->blockers);
  g_free (issue->about);
  g_free (issue);
}

/* After a merge, an issue may have several lines. The last counts. */
static gboolean
read_line (Tracker *self, const char *line, GError **error)
{
  g_autoptr (JsonObject) json = tdad_json_parse (line, NULL);
  g_autofree char *id = json != NULL ? tdad_field_dup_text (json, "id") : NULL;
  const char *type = tdad_json_get_string (json, "_type");

  if (type != NULL && !g_str_equal (type, "issue")) {
    tdad_import_omit (self->file->omissions, TDAD_OMITTED_FIELD, type);
    return TRUE;
  }
  if (id == NULL)
    return tdad_fail_invalid (error, "%s", _("it is not an issue in JSON, with an “id”"));

  Issue *issue = g_hash_table_lookup (self->by_id, id);
  if (issue == NULL) {
    issue = g_new0 (Issue, 1);
    issue->children = g_ptr_array_new ();
    issue->blockers = g_ptr_array_new_with_free_func (g_free);
    g_ptr_array_add (self->issues, issue);
    g_hash_table_insert (self->by_id, g_steal_pointer (&id), issue);
  }
  g_clear_pointer (&issue->json, json_object_unref);
  json_object_remove_member (json, "_type");
  issue->json = g_steal_pointer (&json);
  return TRUE;
}

/* Gives up below MOST_DEPTH, so that no chain of parents makes the work grow. */
static gboolean
is_within (const Issue *issue, const Issue *folder)
{
  for (guint depth = 0; issue != NULL && issue != folder && depth < MOST_DEPTH; depth++)
    issue = issue->parent;
  return issue != NULL;
}

static gboolean
is_deleted (const Issue *issue)
{
  return g_strcmp0 (tdad_json_get_string (issue->json, "status"), "tombstone") == 0;
}

/* Other kinds of link, such as `related`, say nothing of the order of work. */
static void
read_links (const Tracker *self, Issue *issue)
{
  JsonArray *links = tdad_json_get_array (issue->json, "dependencies");

  for (guint i = 0; !is_deleted (issue) && i < tdad_json_length (links); i++) {
    const char *type = tdad_json_get_string (tdad_json_object_at (links, i), "type");
    const char *id = tdad_json_get_string (tdad_json_object_at (links, i), "depends_on_id");
    Issue *other = id != NULL ? g_hash_table_lookup (self->by_id, id) : NULL;

    if (id != NULL && (type == NULL || g_str_equal (type, "blocks"))) {
      g_ptr_array_add (issue->blockers, g_strdup (id));
    } else if (g_strcmp0 (type, "parent-child") == 0 && other != NULL && !is_deleted (other)
               && issue->parent == NULL && !is_within (other, issue)) {
      issue->parent = other;
      g_ptr_array_add (other->children, issue);
    } else {
      g_autofree char *name = g_strconcat ("dependencies/", type, NULL);

      tdad_import_omit (self->file->omissions, TDAD_OMITTED_FIELD, name);
    }
  }
  json_object_remove_member (issue->json, "dependencies");
}

static void
add_features_in (JsonArray *ids, const Issue *issue, guint depth)
{
  g_autofree char *id = tdad_field_dup_text (issue->json, "id");

  if (issue->children->len == 0)
    json_array_add_string_element (ids, id);
  for (guint i = 0; depth < MOST_DEPTH && i < issue->children->len; i++)
    add_features_in (ids, issue->children->pdata[i], depth + 1);
}

/* People also block an epic by its own children, which only says that they belong to it. */
static void
set_links (const Tracker *self, const Issue *feature)
{
  JsonArray *ids = tdad_json_ensure_array (feature->json, "dependencies");
  const Issue *issue = feature;

  for (guint depth = 0; issue != NULL && depth < MOST_DEPTH; depth++, issue = issue->parent)
    for (guint i = 0; i < issue->blockers->len; i++) {
      const Issue *blocker = g_hash_table_lookup (self->by_id, issue->blockers->pdata[i]);

      if (blocker == NULL)
        json_array_add_string_element (ids, issue->blockers->pdata[i]);
      else if (!is_within (blocker, issue) && !is_within (issue, blocker))
        add_features_in (ids, blocker, 0);
    }
}

/* What the folder and those above it say. */
static const char *
get_about (const Tracker *self, Issue *folder)
{
  if (folder->about != NULL)
    return folder->about;

  GString *text = g_string_new (NULL);
  const Issue *issue = folder;
  for (guint depth = 0; issue != NULL && depth < MOST_DEPTH; depth++, issue = issue->parent) {
    g_autoptr (GList) names = json_object_get_members (issue->json);

    for (GList *name = names; name != NULL; name = name->next)
      tdad_field_describe (text, name->data, json_object_get_member (issue->json, name->data),
                           self->file->omissions);
  }
  return folder->about = g_strchomp (g_string_free (text, FALSE));
}

static void
mark_imported (Issue *issue)
{
  for (; issue != NULL && !issue->is_imported; issue = issue->parent)
    issue->is_imported = TRUE;
}

/* A parent's text describes the folder of its features, and is lost if it has none left. */
static void
name_parents (const Tracker *self)
{
  for (guint i = 0; i < self->issues->len; i++) {
    const Issue *issue = self->issues->pdata[i];
    const char *title = tdad_json_get_string (issue->json, "title");

    if (issue->children->len > 0)
      tdad_import_omit (self->file->omissions,
                        issue->is_imported ? TDAD_OMITTED_SECTION : TDAD_OMITTED_GROUP,
                        title != NULL ? title : "");
  }
}

static TdadImportOutcome
read_issues (const TdadImportFile *file, GPtrArray *items, GError **error)
{
  g_autoptr (GPtrArray) issues = g_ptr_array_new_with_free_func (free_issue);
  g_autoptr (GHashTable) by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (TdadEntries) entries = tdad_entries_new (file, &shape, items);
  g_auto (GStrv) lines = g_strsplit (file->text, "\n", -1);
  Tracker tracker = { file, issues, by_id };

  for (guint i = 0; lines[i] != NULL; i++)
    if (!tdad_text_is_blank (lines[i]) && !read_line (&tracker, lines[i], error)) {
      g_prefix_error (error, _("line %u: "), i + 1);
      return TDAD_IMPORT_FAILED;
    }
  for (guint i = 0; i < issues->len; i++)
    read_links (&tracker, issues->pdata[i]);
  for (guint i = 0; i < issues->len; i++) {
    Issue *issue = issues->pdata[i];
    TdadEntryGroup group = { NULL };
    guint n_before = items->len;

    if (issue->children->len > 0)
      continue;
    if (issue->parent != NULL)
      group = (TdadEntryGroup){ tdad_json_get_string (issue->parent->json, "title"),
                                get_about (&tracker, issue->parent) };
    set_links (&tracker, issue);
    if (!tdad_entries_add (entries, issue->json, group, error))
      return TDAD_IMPORT_FAILED;
    if (items->len > n_before)
      mark_imported (issue);
  }
  name_parents (&tracker);
  return tdad_entries_finish (entries, error);
}

const TdadImportFormat tdad_import_beads = {
  .name = "beads",
  .named = "\\.jsonl$",
  .found = "beads/+issues\\.jsonl$",
  .places = { ".beads/issues.jsonl" },
  .read = read_issues,
};
