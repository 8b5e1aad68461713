#include "base/tdad-json.h"
#include "base/tdad-text.h"

static JsonNode *
get_member (JsonObject *object, const char *name)
{
  return object != NULL ? json_object_get_member (object, name) : NULL;
}

static gboolean
holds (JsonNode *node, GType type)
{
  return node != NULL && json_node_get_value_type (node) == type;
}

static JsonObject *
as_object (JsonNode *node)
{
  return holds (node, JSON_TYPE_OBJECT) ? json_node_get_object (node) : NULL;
}

const char *
tdad_json_as_string (JsonNode *node)
{
  return holds (node, G_TYPE_STRING) ? json_node_get_string (node) : NULL;
}

gboolean
tdad_json_is_number (JsonNode *node)
{
  return holds (node, G_TYPE_INT64) || holds (node, G_TYPE_DOUBLE);
}

const char *
tdad_json_get_string (JsonObject *object, const char *name)
{
  return tdad_json_as_string (get_member (object, name));
}

JsonObject *
tdad_json_get_object (JsonObject *object, const char *name)
{
  return as_object (get_member (object, name));
}

JsonArray *
tdad_json_get_array (JsonObject *object, const char *name)
{
  JsonNode *node = get_member (object, name);

  return holds (node, JSON_TYPE_ARRAY) ? json_node_get_array (node) : NULL;
}

gboolean
tdad_json_get_boolean (JsonObject *object, const char *name)
{
  JsonNode *node = get_member (object, name);

  return holds (node, G_TYPE_BOOLEAN) && json_node_get_boolean (node);
}

double
tdad_json_get_number (JsonObject *object, const char *name, double fallback)
{
  JsonNode *node = get_member (object, name);

  return tdad_json_is_number (node) ? json_node_get_double (node) : fallback;
}

const char *
tdad_json_get_text (JsonObject *object, const char *name)
{
  const char *text = tdad_json_get_string (object, name);

  return text != NULL ? text : "";
}

guint
tdad_json_get_count (JsonObject *object, const char *name)
{
  double number = tdad_json_get_number (object, name, 0);

  return (guint)CLAMP (number, 0, G_MAXINT);
}

GStrv
tdad_json_dup_strings (JsonObject *object, const char *name)
{
  JsonArray *array = tdad_json_get_array (object, name);
  GStrv strings = g_new0 (char *, tdad_json_length (array) + 1);
  guint count = 0;

  for (guint i = 0; i < tdad_json_length (array); i++)
    if (tdad_json_string_at (array, i) != NULL)
      strings[count++] = g_strdup (tdad_json_string_at (array, i));
  return strings;
}

void
tdad_json_set_strings (JsonObject *object, const char *name, const char *const *strings)
{
  JsonArray *array = json_array_new ();

  for (guint i = 0; strings != NULL && strings[i] != NULL; i++)
    json_array_add_string_element (array, strings[i]);
  json_object_set_array_member (object, name, array);
}

guint
tdad_json_length (JsonArray *array)
{
  return array != NULL ? json_array_get_length (array) : 0;
}

JsonObject *
tdad_json_object_at (JsonArray *array, guint index)
{
  return as_object (json_array_get_element (array, index));
}

const char *
tdad_json_string_at (JsonArray *array, guint index)
{
  return tdad_json_as_string (json_array_get_element (array, index));
}

JsonArray *
tdad_json_ensure_array (JsonObject *object, const char *name)
{
  if (tdad_json_get_array (object, name) == NULL)
    json_object_set_array_member (object, name, json_array_new ());
  return tdad_json_get_array (object, name);
}

JsonObject *
tdad_json_ensure_object (JsonObject *object, const char *name)
{
  if (tdad_json_get_object (object, name) == NULL)
    json_object_set_object_member (object, name, json_object_new ());
  return tdad_json_get_object (object, name);
}

JsonObject *
tdad_json_append_object (JsonArray *array)
{
  JsonObject *object = json_object_new ();

  json_array_add_object_element (array, object);
  return object;
}

GHashTable *
tdad_json_dup_set (JsonObject *object, const char *name)
{
  JsonObject *members = tdad_json_get_object (object, name);
  g_autoptr (GList) strings = members != NULL ? json_object_get_members (members) : NULL;
  GHashTable *set = tdad_text_set_new ();

  for (GList *string = strings; string != NULL; string = string->next)
    g_hash_table_add (set, g_strdup (string->data));
  return set;
}

void
tdad_json_set_set (JsonObject *object, const char *name, GHashTable *set)
{
  g_autoptr (GPtrArray) strings = tdad_text_set_list (set);
  JsonObject *members = json_object_new ();

  for (guint i = 0; i < strings->len; i++)
    if (g_utf8_validate (strings->pdata[i], -1, NULL))
      json_object_set_boolean_member (members, strings->pdata[i], TRUE);
  json_object_set_object_member (object, name, members);
}
