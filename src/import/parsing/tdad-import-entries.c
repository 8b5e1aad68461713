#include "import/parsing/tdad-import-entries.h"

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "import/parsing/tdad-import-criteria.h"
#include "import/parsing/tdad-import-fields.h"
#include "import/parsing/tdad-import-pattern.h"
#include <glib/gi18n.h>
#include <math.h>

#define DONE "(?i)^(completed?|done|pass(ed|ing)?|closed|implemented|verified|true)$"
#define WITHDRAWN "(?i)^(cancell?ed|tombstone|deleted|removed|won.?t.?(fix|do))$"
#define NOT_BEGUN "(?i)^(pending|open|new|to.?do|not.?started|fail(ing|ed)|false)$"
#define NO_LINK "(?i)^(none|n/?a|-|)$"

/* A feature, until it is linked. */
typedef struct {
  TdadImportItem *item;
  JsonObject *json;
} Entry;

struct TdadEntries {
  const TdadImportFile *file;
  const TdadEntriesShape *shape;
  GPtrArray *items;
  GArray *entries;
  GHashTable *by_id;    /* → TdadImportItem; NULL for one that is withdrawn */
  GHashTable *by_title; /* borrows both */
  guint n_read;
};

static void
clear_entry (gpointer data)
{
  json_object_unref (((Entry *)data)->json);
}

TdadEntries *
tdad_entries_new (const TdadImportFile *file, const TdadEntriesShape *shape, GPtrArray *items)
{
  TdadEntries self = { file,
                       shape,
                       items,
                       g_array_new (FALSE, FALSE, sizeof (Entry)),
                       g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                       .by_title = g_hash_table_new (g_str_hash, g_str_equal) };

  g_array_set_clear_func (self.entries, clear_entry);
  return g_memdup2 (&self, sizeof self);
}

void
tdad_entries_free (TdadEntries *self)
{
  g_array_unref (self->entries);
  g_hash_table_unref (self->by_id);
  g_hash_table_unref (self->by_title);
  g_free (self);
}

/* One entry */

static gboolean
take_priority (TdadImportItem *item, JsonNode *value)
{
  static const char *const words[] = { "critical", "high", "medium", "low" };
  g_autofree char *text = tdad_field_dup_scalar (value);
  char *end = NULL;

  for (guint i = 0; text != NULL && i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (text, words[i]) == 0) {
      item->priority = i;
      return TRUE;
    }
  if (text == NULL)
    return FALSE;

  const char *digits = text + (g_ascii_tolower (text[0]) == 'p');
  double number = g_ascii_strtod (digits, &end);
  if (end != digits && isfinite (number))
    item->priority = number;
  return end != digits && *end == '\0';
}

/* A status of a word or two goes out of date at once, so it is named in a note and kept out of the
 * description. Anything longer may say what is still to do, and is not taken here. */
static gboolean
take_status (const TdadEntries *self, TdadImportItem *item, const char *name, JsonNode *value)
{
  const char *text = tdad_json_as_string (value);

  if (JSON_NODE_HOLDS_VALUE (value) && json_node_get_value_type (value) == G_TYPE_BOOLEAN)
    text = json_node_get_boolean (value) ? "true" : "false";
  if (text == NULL || !tdad_import_matches ("^[\\w-]+( \\w+)?$", text))
    return FALSE;

  g_autofree char *field = g_strdup_printf ("%s “%s”", name, text);
  if (tdad_import_matches (DONE, text))
    item->is_said_done = TRUE;
  else if (!tdad_import_matches (NOT_BEGUN, text))
    tdad_import_omit (self->file->omissions, TDAD_OMITTED_FIELD, field);
  return TRUE;
}

/* Reads the members that are not among the @used into the item, @criteria or @others. */
static void
read_members (const TdadEntries *self, const Entry *entry, const char *const used[4],
              GString *criteria, GString *others)
{
  g_autoptr (GList) names = json_object_get_members (entry->json);

  for (GList *each = names; each != NULL; each = each->next) {
    JsonNode *value = json_object_get_member (entry->json, each->data);
    TdadFieldRole role = tdad_field_get_role (each->data);
    gboolean is_used
        = role == TDAD_FIELD_LINKS
          || (role == TDAD_FIELD_PRIORITY && take_priority (entry->item, value))
          || (role == TDAD_FIELD_STATUS && take_status (self, entry->item, each->data, value));

    for (guint i = 0; i < 4; i++)
      is_used |= g_strcmp0 (used[i], each->data) == 0;
    if (!is_used)
      tdad_field_describe (role == TDAD_FIELD_CRITERIA ? criteria : others, each->data, value,
                           self->file->omissions);
  }
}

static void
describe (const TdadEntries *self, const Entry *entry, const char *title_member, const char *title)
{
  const char *about = tdad_field_find (entry->json, TDAD_FIELD_DESCRIPTION);
  const char *category
      = entry->item->category == NULL ? tdad_field_find (entry->json, TDAD_FIELD_CATEGORY) : NULL;
  const char *used[]
      = { title_member, about, category, tdad_field_find (entry->json, TDAD_FIELD_ID) };
  g_autofree char *given = about != title_member ? tdad_field_dup_text (entry->json, about) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) others = g_string_new (NULL);

  if (category != NULL)
    entry->item->category = tdad_field_dup_text (entry->json, category);
  if (!g_str_equal (entry->item->title, title))
    g_string_append_printf (text, "%s\n\n", title);
  if (given != NULL)
    g_string_append_printf (text, "%s\n\n", given);
  read_members (self, entry, used, text, others);

  g_autoptr (GPtrArray) blocks = tdad_markdown_parse (text->str);
  g_ptr_array_unref (tdad_import_take_criteria (entry->item, blocks, TDAD_CRITERIA_IF_ALL_SCENARIOS,
                                                self->file->omissions));
  entry->item->description = g_strchomp (g_strconcat (text->str, others->str, NULL));
}

static const char *
find_title (const TdadEntries *self, JsonObject *json)
{
  const char *name
      = self->shape->title != NULL ? self->shape->title : tdad_field_find (json, TDAD_FIELD_TITLE);

  return name != NULL ? name : tdad_field_find (json, TDAD_FIELD_DESCRIPTION);
}

static gboolean
add_entry (TdadEntries *self, JsonObject *json, TdadEntryGroup group, GError **error)
{
  const char *title_member = find_title (self, json);
  g_autofree char *title = tdad_field_dup_text (json, title_member);
  g_autofree char *id = tdad_field_dup_text (json, tdad_field_find (json, TDAD_FIELD_ID));
  g_autofree char *status = tdad_field_dup_text (json, tdad_field_find (json, TDAD_FIELD_STATUS));
  g_autofree char *known_by = self->shape->known_by != NULL
                                  ? tdad_field_dup_text (json, self->shape->known_by)
                                  : g_strdup (id);

  if (title == NULL)
    return tdad_fail_invalid (error, _("“%s” is missing or empty"),
                              title_member != NULL ? title_member : "name");
  if (id != NULL && self->shape->known_by == NULL && g_hash_table_contains (self->by_id, id))
    return tdad_fail_invalid (error, _("an earlier feature has the id “%s” too"), id);
  if (status != NULL && tdad_import_matches (WITHDRAWN, status)) {
    tdad_import_omit (self->file->omissions, TDAD_OMITTED_WITHDRAWN, title);
    if (id != NULL)
      g_hash_table_insert (self->by_id, g_steal_pointer (&id), NULL);
    return TRUE;
  }

  TdadImportItem *item = tdad_import_items_add (self->items, self->file->shown, title, error);
  if (item == NULL)
    return FALSE;

  Entry entry = { item, json_object_ref (json) };
  item->category = g_strdup (group.title);
  describe (self, &entry, title_member, title);
  g_array_append_val (self->entries, entry);
  /* The id alone would make the first features of all plans one. */
  item->identity
      = g_strjoin ("/", self->shape->id, known_by != NULL ? known_by : "", item->title, NULL);
  item->id = g_strdup (id);
  if (group.description != NULL)
    item->background = g_ref_string_new_intern (group.description);
  g_hash_table_insert (self->by_title, item->title, item);
  if (id != NULL)
    g_hash_table_insert (self->by_id, g_steal_pointer (&id), item);
  return TRUE;
}

gboolean
tdad_entries_add (TdadEntries *self, JsonObject *entry, TdadEntryGroup group, GError **error)
{
  self->n_read++;
  if (entry == NULL)
    return tdad_fail_invalid (error, _("feature %u is not an object"), self->n_read);
  if (add_entry (self, entry, group, error))
    return TRUE;
  g_prefix_error (error, _("feature %u: "), self->n_read);
  return FALSE;
}

gboolean
tdad_entries_add_list (TdadEntries *self, JsonArray *list, TdadEntryGroup group, GError **error)
{
  for (guint i = 0; i < tdad_json_length (list); i++)
    if (!tdad_entries_add (self, tdad_json_object_at (list, i), group, error))
      return FALSE;
  return TRUE;
}

/* Links */

/* The links of one feature. */
typedef struct {
  TdadImportItem *item;
  GHashTable *linked;
  GString *unknown;
  gboolean is_strict;
} Linker;

static gboolean
link_to (const TdadEntries *self, Linker *linker, const char *id, GError **error)
{
  TdadImportItem *needed = g_hash_table_lookup (self->by_id, id);

  if (needed == NULL)
    needed = g_hash_table_lookup (self->by_title, id);
  if (needed == NULL && self->shape->has_subtasks) {
    g_autofree char *task = g_strndup (id, strcspn (id, "."));

    if ((needed = g_hash_table_lookup (self->by_id, task)) == linker->item)
      return TRUE;
  }
  if (needed != NULL && g_hash_table_add (linker->linked, needed))
    g_ptr_array_add (linker->item->needs, needed);
  if (needed != NULL || tdad_import_matches (NO_LINK, id))
    return TRUE;
  if (linker->is_strict && !g_hash_table_contains (self->by_id, id))
    return tdad_fail_invalid (error, _("“%s” depends on “%s”, but no feature has that id"),
                              linker->item->title, id);
  tdad_import_omit (self->file->omissions, TDAD_OMITTED_LINK, id);
  g_string_append_printf (linker->unknown, "%s%s", linker->unknown->len > 0 ? ", " : "", id);
  return TRUE;
}

/* A list of ids or of objects with one, or text with commas. */
static gboolean
link_to_all (const TdadEntries *self, Linker *linker, JsonNode *value, GError **error)
{
  JsonArray *list = JSON_NODE_HOLDS_ARRAY (value) ? json_node_get_array (value) : NULL;
  g_autofree char *text = tdad_field_dup_scalar (value);
  g_auto (GStrv) ids = g_strsplit (text != NULL ? text : "", ",", -1);

  if (list == NULL && text == NULL && !tdad_field_is_empty (value))
    return tdad_fail_invalid (error, _("a prerequisite of “%s” is not an id"),
                              linker->item->title);
  for (guint i = 0; ids[i] != NULL; i++)
    if (!link_to (self, linker, g_strstrip (ids[i]), error))
      return FALSE;
  for (guint i = 0; i < tdad_json_length (list); i++) {
    JsonObject *json = tdad_json_object_at (list, i);
    g_autofree char *id = json != NULL
                              ? tdad_field_dup_text (json, tdad_field_find (json, TDAD_FIELD_ID))
                              : tdad_field_dup_scalar (json_array_get_element (list, i));

    if (id == NULL && !tdad_field_is_empty (json_array_get_element (list, i)))
      return tdad_fail_invalid (error, _("a prerequisite of “%s” is not an id"),
                                linker->item->title);
    if (json != NULL)
      tdad_field_omit_others (json, tdad_field_find (json, TDAD_FIELD_ID), self->file->omissions);
    if (id != NULL && !link_to (self, linker, id, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
link_entry (const TdadEntries *self, const Entry *entry, GError **error)
{
  g_autoptr (GList) names = json_object_get_members (entry->json);
  g_autoptr (GHashTable) linked = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) unknown = g_string_new (NULL);
  Linker linker = { entry->item, linked, unknown, FALSE };

  for (GList *each = names; each != NULL; each = each->next) {
    JsonNode *value = json_object_get_member (entry->json, each->data);

    linker.is_strict = g_strcmp0 (each->data, self->shape->strict_links) == 0;
    if (tdad_field_get_role (each->data) == TDAD_FIELD_LINKS
        && !link_to_all (self, &linker, value, error))
      return FALSE;
  }
  if (unknown->len > 0) {
    g_autofree char *own = entry->item->description;

    entry->item->description
        = g_strchug (g_strconcat (own, "\n\nDepends on: ", unknown->str, NULL));
  }
  return TRUE;
}

TdadImportOutcome
tdad_entries_finish (TdadEntries *self, GError **error)
{
  if (self->n_read == 0) {
    tdad_fail_invalid (error, "%s", _("it lists no features"));
    return TDAD_IMPORT_FAILED;
  }
  for (guint i = 0; i < self->entries->len; i++)
    if (!link_entry (self, &g_array_index (self->entries, Entry, i), error))
      return TDAD_IMPORT_FAILED;
  return TDAD_IMPORT_READ;
}
