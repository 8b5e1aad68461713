#include "base/tdad-json-merge.h"

#include "base/tdad-json.h"

static JsonNode *merge_values (JsonNode *base, JsonNode *ours, JsonNode *theirs);

static gboolean
are_equal (JsonNode *one, JsonNode *other)
{
  return one == NULL || other == NULL ? one == other : json_node_equal (one, other);
}

static gboolean
holds (JsonNode *node, JsonNodeType type)
{
  return node != NULL && JSON_NODE_TYPE (node) == type;
}

static void
merge_member (JsonObject *merged, const char *name, JsonObject *base, JsonObject *ours,
              JsonObject *theirs)
{
  JsonNode *value
      = merge_values (base != NULL ? json_object_get_member (base, name) : NULL,
                      json_object_get_member (ours, name), json_object_get_member (theirs, name));

  if (value != NULL)
    json_object_set_member (merged, name, value);
}

JsonObject *
tdad_json_merge (JsonObject *base, JsonObject *ours, JsonObject *theirs)
{
  g_autoptr (GList) their_names = json_object_get_members (theirs);
  g_autoptr (GList) our_names = json_object_get_members (ours);
  JsonObject *merged = json_object_new ();

  for (GList *name = their_names; name != NULL; name = name->next)
    merge_member (merged, name->data, base, ours, theirs);
  for (GList *name = our_names; name != NULL; name = name->next)
    if (!json_object_has_member (theirs, name->data))
      merge_member (merged, name->data, base, ours, theirs);
  return merged;
}

/* NULL unless it is a list whose elements each have an id of their own. */
static JsonObject *
index_by_id (JsonNode *node)
{
  JsonArray *list = holds (node, JSON_NODE_ARRAY) ? json_node_get_array (node) : NULL;
  g_autoptr (JsonObject) index = list != NULL ? json_object_new () : NULL;

  for (guint i = 0; i < tdad_json_length (list); i++) {
    const char *id = tdad_json_get_string (tdad_json_object_at (list, i), "id");

    if (id == NULL || json_object_has_member (index, id))
      return NULL;
    json_object_set_member (index, id, json_array_dup_element (list, i));
  }
  return g_steal_pointer (&index);
}

static JsonNode *
merge_lists (JsonObject *base, JsonObject *ours, JsonObject *theirs)
{
  g_autoptr (JsonObject) merged = tdad_json_merge (base, ours, theirs);
  g_autoptr (GList) ids = json_object_get_members (merged);
  g_autoptr (JsonArray) list = json_array_new ();

  for (GList *id = ids; id != NULL; id = id->next)
    json_array_add_element (list, json_object_dup_member (merged, id->data));
  return json_node_init_array (json_node_alloc (), list);
}

/* NULL stands for a value that is absent. */
static JsonNode *
merge_values (JsonNode *base, JsonNode *ours, JsonNode *theirs)
{
  if (are_equal (base, ours))
    return theirs != NULL ? json_node_copy (theirs) : NULL;
  if (holds (ours, JSON_NODE_OBJECT) && holds (theirs, JSON_NODE_OBJECT)) {
    g_autoptr (JsonObject) merged
        = tdad_json_merge (holds (base, JSON_NODE_OBJECT) ? json_node_get_object (base) : NULL,
                           json_node_get_object (ours), json_node_get_object (theirs));

    return json_node_init_object (json_node_alloc (), merged);
  }

  g_autoptr (JsonObject) in_base = index_by_id (base);
  g_autoptr (JsonObject) in_ours = index_by_id (ours);
  g_autoptr (JsonObject) in_theirs = index_by_id (theirs);
  if (in_ours != NULL && in_theirs != NULL)
    return merge_lists (in_base, in_ours, in_theirs);
  return ours != NULL ? json_node_copy (ours) : NULL;
}
