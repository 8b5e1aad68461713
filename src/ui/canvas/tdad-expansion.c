#include "ui/canvas/tdad-expansion.h"
#include "base/tdad-json.h"

/* So many cards fill a window at about 15%, where the titles of their frames still fit. */
#define MOST_CARDS_AT_FIRST 250

typedef enum { READABLE, ALL, NONE, N_RULES } Rule;

static const char *const rule_ids[N_RULES] = { "readable", "all", "none" };

struct TdadExpansion {
  Rule rule;
  GHashTable *exceptions; /* folder key → whether it is expanded */
};

static void
read_exception (JsonObject *json, const char *key, JsonNode *value, gpointer exceptions)
{
  if (json_node_get_value_type (value) == G_TYPE_BOOLEAN)
    g_hash_table_insert (exceptions, g_strdup (key),
                         GINT_TO_POINTER (json_node_get_boolean (value)));
}

TdadExpansion *
tdad_expansion_new (JsonObject *saved)
{
  TdadExpansion *self = g_new0 (TdadExpansion, 1);
  JsonObject *exceptions = tdad_json_get_object (saved, "expanded");

  self->exceptions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (Rule rule = 0; rule < N_RULES; rule++)
    if (g_strcmp0 (tdad_json_get_string (saved, "expand"), rule_ids[rule]) == 0)
      self->rule = rule;
  if (exceptions)
    json_object_foreach_member (exceptions, read_exception, self->exceptions);
  return self;
}

void
tdad_expansion_free (TdadExpansion *self)
{
  g_hash_table_unref (self->exceptions);
  g_free (self);
}

static void
write_exception (gpointer key, gpointer is_expanded, gpointer json)
{
  json_object_set_boolean_member (json, key, is_expanded != NULL);
}

void
tdad_expansion_save (const TdadExpansion *self, JsonObject *json)
{
  json_object_set_string_member (json, "expand", rule_ids[self->rule]);
  json_object_remove_member (json, "expanded");
  g_hash_table_foreach (self->exceptions, write_exception,
                        tdad_json_ensure_object (json, "expanded"));
}

void
tdad_expansion_set (TdadExpansion *self, const TdadNode *folder, gboolean is_expanded)
{
  g_hash_table_insert (self->exceptions, g_strdup (folder->key), GINT_TO_POINTER (is_expanded));
}

void
tdad_expansion_set_all (TdadExpansion *self, gboolean is_expanded)
{
  self->rule = is_expanded ? ALL : NONE;
  g_hash_table_remove_all (self->exceptions);
}

/* How many levels below @top's own can be shown without too many cards. */
static guint
find_readable_depth (const TdadNode *top)
{
  g_autoptr (GPtrArray) cards = g_ptr_array_new ();
  guint depth = 0;

  g_ptr_array_extend (cards, top->children, NULL, NULL);
  for (guint next = 0; next < cards->len; depth++) {
    for (guint end = cards->len; next < end; next++)
      if (((TdadNode *)cards->pdata[next])->children)
        g_ptr_array_extend (cards, ((TdadNode *)cards->pdata[next])->children, NULL, NULL);
    if (cards->len > MOST_CARDS_AT_FIRST)
      break;
  }
  return depth;
}

static void
collect (const TdadExpansion *self, const TdadNode *parent, guint depth, GHashTable *expanded)
{
  for (guint i = 0; i < parent->children->len; i++) {
    const TdadNode *node = parent->children->pdata[i];
    gpointer exception;

    if (node->kind != TDAD_NODE_FOLDER || node->is_unreadable)
      continue;
    if (g_hash_table_lookup_extended (self->exceptions, node->key, NULL, &exception)
            ? exception != NULL
            : depth > 0 && node->children->len > 0) {
      g_hash_table_add (expanded, (gpointer)node);
      collect (self, node, MAX (depth, 1) - 1, expanded);
    }
  }
}

GHashTable *
tdad_expansion_list (const TdadExpansion *self, const TdadNode *top)
{
  GHashTable *expanded = g_hash_table_new (NULL, NULL);
  guint depth = self->rule == ALL ? G_MAXUINT : 0;

  collect (self, top, self->rule == READABLE ? find_readable_depth (top) : depth, expanded);
  return expanded;
}
