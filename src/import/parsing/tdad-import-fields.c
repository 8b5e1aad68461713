#include "import/parsing/tdad-import-fields.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "import/parsing/tdad-import-pattern.h"

#define BOOKKEEPING                                                                                \
  "^((created|updated|modified|closed|completed|started|finished|deleted|verified|tested)"         \
  "(at|on|by|date)|created|updated|last(updated|modified)|assignee|owner|contenthash|sourcerepo"   \
  "|compactionlevel|originalsize|(dependency|dependent|comment)count)$"
#define CRITERIA "criteri(a|on|os)|^expectedbehaviou?rs?$"

typedef struct {
  TdadFieldRole role;
  const char *spellings[9]; /* the most usual first */
} Spellings;

static const Spellings known[] = {
  { TDAD_FIELD_ID, { "id", "featureid", "storyid", "taskid" } },
  { TDAD_FIELD_TITLE, { "name", "title", "feature", "featurename", "nombre", "titulo" } },
  { TDAD_FIELD_DESCRIPTION, { "description", "desc", "descripcion", "summary", "story" } },
  { TDAD_FIELD_CATEGORY, { "category", "component", "area", "module", "epic" } },
  { TDAD_FIELD_CRITERIA,
    { "testcases", "acceptance", "acceptancetests", "scenarios", "donewhen", "definitionofdone" } },
  { TDAD_FIELD_LINKS, { "dependencies", "dependson", "depends", "deps", "blockedby", "requires" } },
  { TDAD_FIELD_PRIORITY, { "priority" } },
  { TDAD_FIELD_STATUS, { "status", "state", "passes", "passing", "done", "completed" } },
};

static char *
dup_folded (const char *name)
{
  GString *folded = g_string_new (NULL);

  for (; *name != '\0'; name++)
    if (strchr ("_- ", *name) == NULL)
      g_string_append_c (folded, g_ascii_tolower (*name));
  return g_string_free (folded, FALSE);
}

static TdadFieldRole
look_up (const char *name, guint *rank)
{
  g_autofree char *folded = dup_folded (name);

  for (guint i = 0; i < G_N_ELEMENTS (known); i++)
    for (*rank = 0; known[i].spellings[*rank] != NULL; (*rank)++)
      if (g_str_equal (folded, known[i].spellings[*rank]))
        return known[i].role;
  if (tdad_import_matches (CRITERIA, folded))
    return TDAD_FIELD_CRITERIA;
  return tdad_import_matches (BOOKKEEPING, folded) ? TDAD_FIELD_BOOKKEEPING : TDAD_FIELD_OTHER;
}

TdadFieldRole
tdad_field_get_role (const char *name)
{
  guint rank = 0;

  return look_up (name, &rank);
}

const char *
tdad_field_find (JsonObject *json, TdadFieldRole role)
{
  g_autoptr (GList) names = json_object_get_members (json);
  const char *best = NULL;
  guint best_rank = G_MAXUINT;

  for (GList *each = names; each != NULL; each = each->next) {
    JsonNode *value = json_object_get_member (json, each->data);
    guint rank = 0;

    if ((tdad_json_is_number (value) || !tdad_text_is_blank (tdad_json_as_string (value)))
        && look_up (each->data, &rank) == role && rank < best_rank) {
      best = each->data;
      best_rank = rank;
    }
  }
  return best;
}

char *
tdad_field_dup_scalar (JsonNode *node)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (node != NULL && tdad_json_is_number (node))
    return g_strdup (g_ascii_formatd (number, sizeof number, "%.15g", json_node_get_double (node)));
  if (node == NULL || tdad_text_is_blank (tdad_json_as_string (node)))
    return NULL;
  return g_strstrip (tdad_text_with_lf (tdad_json_as_string (node)));
}

char *
tdad_field_dup_text (JsonObject *json, const char *name)
{
  return name != NULL ? tdad_field_dup_scalar (json_object_get_member (json, name)) : NULL;
}

gboolean
tdad_field_is_empty (JsonNode *node)
{
  if (JSON_NODE_HOLDS_ARRAY (node))
    return json_array_get_length (json_node_get_array (node)) == 0;
  if (JSON_NODE_HOLDS_OBJECT (node))
    return json_object_get_size (json_node_get_object (node)) == 0;
  return JSON_NODE_HOLDS_NULL (node)
         || (tdad_json_as_string (node) != NULL && tdad_text_is_blank (tdad_json_as_string (node)));
}

/* Values as text */

typedef struct {
  GString *text;
  TdadImportOmissions *omissions;
  const char *criteria; /* the name of the field, if it has the criteria */
} Writer;

static void append_items (const Writer *self, JsonNode *node, int depth);

/* `testStrategy` is read as `Test strategy`. */
static char *
dup_label (const char *name)
{
  GString *label = g_string_new (NULL);

  for (const char *p = name; *p != '\0'; p++) {
    gboolean begins_word = p > name && g_ascii_isupper (*p) && g_ascii_islower (p[-1]);

    if (begins_word)
      g_string_append_c (label, ' ');
    g_string_append_c (label, *p == '_' ? ' ' : begins_word ? g_ascii_tolower (*p) : *p);
  }
  label->str[0] = g_ascii_toupper (label->str[0]);
  return g_string_free (label, FALSE);
}

/* Ends the line. Further lines are indented, so that they stay within their item. */
static void
append_value (GString *text, JsonNode *node, int depth)
{
  g_autofree char *value = json_node_get_value_type (node) == G_TYPE_BOOLEAN
                               ? g_strdup (json_node_get_boolean (node) ? "yes" : "no")
                               : tdad_field_dup_scalar (node);

  for (const char *p = value; p != NULL && *p != '\0'; p++) {
    g_string_append_c (text, *p);
    if (*p == '\n' && p[1] != '\n')
      g_string_append_printf (text, "%*s", 2 * depth, "");
  }
  g_string_append_c (text, '\n');
}

static void
append_members (const Writer *self, JsonObject *json, const char *used, int depth)
{
  g_autoptr (GList) names = json_object_get_members (json);

  for (GList *each = names; each != NULL; each = each->next) {
    JsonNode *value = json_object_get_member (json, each->data);
    TdadFieldRole role = tdad_field_get_role (each->data);
    g_autofree char *label = dup_label (each->data);

    if (g_strcmp0 (each->data, used) == 0 || tdad_field_is_empty (value))
      continue;
    /* Below a criterion, its id would be read as a step. */
    if (role == TDAD_FIELD_ID && self->criteria != NULL && used != NULL) {
      g_autofree char *field = g_strconcat (self->criteria, "/", each->data, NULL);

      tdad_import_omit (self->omissions, TDAD_OMITTED_FIELD, field);
      continue;
    }
    if (role == TDAD_FIELD_BOOKKEEPING && JSON_NODE_HOLDS_VALUE (value)) {
      tdad_import_omit (self->omissions, TDAD_OMITTED_FIELD, each->data);
      continue;
    }
    g_string_append_printf (self->text, "%*s- %s:%s", 2 * depth, "", label,
                            JSON_NODE_HOLDS_VALUE (value) ? " " : "\n");
    if (JSON_NODE_HOLDS_VALUE (value))
      append_value (self->text, value, depth + 1);
    else
      append_items (self, value, depth + 1);
  }
}

/* An object in a list is an item with its title, and its other members below that. */
static void
append_element (const Writer *self, JsonNode *node, guint index, int depth)
{
  JsonObject *json = JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
  const char *lead = json != NULL ? tdad_field_find (json, TDAD_FIELD_TITLE) : NULL;

  if (json != NULL && lead == NULL)
    lead = tdad_field_find (json, TDAD_FIELD_DESCRIPTION);
  g_string_append_printf (self->text, "%*s- ", 2 * depth, "");
  if (JSON_NODE_HOLDS_VALUE (node) || lead != NULL)
    append_value (self->text, lead != NULL ? json_object_get_member (json, lead) : node, depth + 1);
  else
    g_string_append_printf (self->text, "Case %u\n", index + 1);
  if (json != NULL)
    append_members (self, json, lead, depth + 1);
  else if (JSON_NODE_HOLDS_ARRAY (node))
    append_items (self, node, depth + 1);
}

static void
append_items (const Writer *self, JsonNode *node, int depth)
{
  if (JSON_NODE_HOLDS_OBJECT (node)) {
    append_members (self, json_node_get_object (node), NULL, depth);
    return;
  }

  JsonArray *list = json_node_get_array (node);
  for (guint i = 0; i < json_array_get_length (list); i++)
    if (!tdad_field_is_empty (json_array_get_element (list, i)))
      append_element (self, json_array_get_element (list, i), i, depth);
}

void
tdad_field_describe (GString *text, const char *name, JsonNode *value,
                     TdadImportOmissions *omissions)
{
  TdadFieldRole role = tdad_field_get_role (name);
  Writer writer = { text, omissions, role == TDAD_FIELD_CRITERIA ? name : NULL };
  g_autofree char *label
      = role == TDAD_FIELD_CRITERIA ? g_strdup ("Expected behaviour") : dup_label (name);
  const char *string = tdad_json_as_string (value);

  if (tdad_field_is_empty (value))
    return;
  if (role == TDAD_FIELD_BOOKKEEPING && JSON_NODE_HOLDS_VALUE (value)) {
    tdad_import_omit (omissions, TDAD_OMITTED_FIELD, name);
    return;
  }

  gboolean is_inline = JSON_NODE_HOLDS_VALUE (value) && writer.criteria == NULL
                       && (string == NULL || strchr (string, '\n') == NULL);
  g_string_append_printf (text, "%s:%s", label, is_inline ? " " : "\n");
  if (JSON_NODE_HOLDS_VALUE (value))
    append_value (text, value, 0);
  else
    append_items (&writer, value, 0);
  g_string_append_c (text, '\n');
}

void
tdad_field_omit_others (JsonObject *json, const char *used, TdadImportOmissions *omissions)
{
  g_autoptr (GList) names = json_object_get_members (json);

  for (GList *each = names; each != NULL; each = each->next)
    if (g_strcmp0 (each->data, used) != 0
        && !tdad_field_is_empty (json_object_get_member (json, each->data)))
      tdad_import_omit (omissions, TDAD_OMITTED_FIELD, each->data);
}
