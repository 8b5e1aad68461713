#include "slack/tdad-slack-object.h"

JsonObject *
tdad_slack_object_new (const char *first_name, ...)
{
  JsonObject *object = json_object_new ();
  va_list rest;

  va_start (rest, first_name);
  for (const char *name = first_name; name != NULL; name = va_arg (rest, const char *)) {
    const char *text = va_arg (rest, const char *);

    if (text != NULL)
      json_object_set_string_member (object, name, text);
  }
  va_end (rest);
  return object;
}

static void
copy_member (JsonObject *from, const char *name, JsonNode *value, gpointer to)
{
  json_object_set_member (to, name, json_node_copy (value));
}

JsonObject *
tdad_slack_object_copy (JsonObject *self)
{
  JsonObject *copy = json_object_new ();

  json_object_foreach_member (self, copy_member, copy);
  return copy;
}
