#include "guard/tdad-settings-file.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json-rewrite.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include <glib/gi18n.h>

#define NOT_IN_STRINGS "\"(?:[^\"\\\\]++|\\\\.)*+\"(*SKIP)(*FAIL)|"

/* Gemini CLI strips comments from its settings. The other files' readers promise only plain JSON.
 */
#define MAY_HAVE_COMMENTS ".gemini/settings.json"

/* tdad_json_parse() takes comments and trailing commas. Hooks in a file that the agent cannot parse
 * would look installed, and never run. */
static gboolean
is_readable_by_owner (const char *path, const char *text)
{
  g_autoptr (GRegex) comments = g_regex_new (NOT_IN_STRINGS "//.*|/\\*(?s:.*?)\\*/", 0, 0, NULL);
  g_autofree char *read = g_str_equal (path, MAY_HAVE_COMMENTS)
                              ? g_regex_replace_literal (comments, text, -1, 0, " ", 0, NULL)
                              : g_strdup (text);

  return read != NULL && !g_regex_match_simple (NOT_IN_STRINGS "/|,\\s*[]}]", read, 0, 0);
}

static JsonObject *
parse (const char *path, const char *text, GError **error)
{
  g_autoptr (JsonObject) json
      = tdad_text_is_blank (text) ? json_object_new () : tdad_json_parse (text, error);

  if (json == NULL)
    g_prefix_error (error, _("%s was left alone: "), path);
  else if (text == NULL || is_readable_by_owner (path, text))
    return g_steal_pointer (&json);
  else
    tdad_fail_invalid (error,
                       _("%s was left alone: it has comments or trailing commas, which plain JSON "
                         "does not allow"),
                       path);
  return NULL;
}

TdadSettingsFile *
tdad_settings_file_open (const char *root, const char *path, GError **error)
{
  g_autofree char *text = NULL;

  if (!tdad_file_read_optional (root, path, &text, error))
    return NULL;

  JsonObject *json = parse (path, text, error);
  if (json == NULL)
    return NULL;

  TdadSettingsFile *self = g_new0 (TdadSettingsFile, 1);
  self->json = json;
  self->root = g_strdup (root);
  self->path = g_strdup (path);
  self->text = g_steal_pointer (&text);
  self->as_read = tdad_json_format (json);
  return self;
}

void
tdad_settings_file_free (TdadSettingsFile *self)
{
  json_object_unref (self->json);
  g_free (self->root);
  g_free (self->path);
  g_free (self->text);
  g_free (self->as_read);
  g_free (self);
}

gboolean
tdad_settings_file_has_changed (const TdadSettingsFile *self)
{
  g_autofree char *now = tdad_json_format (self->json);

  return !g_str_equal (now, self->as_read);
}

gboolean
tdad_settings_file_save (const TdadSettingsFile *self, GError **error)
{
  g_autofree char *text
      = tdad_json_rewrite (tdad_text_is_blank (self->text) ? "{}\n" : self->text, self->json);

  return !tdad_settings_file_has_changed (self)
         || tdad_file_write_text (self->root, self->path, text, error);
}

static gboolean
check_member (const TdadSettingsFile *self, JsonObject *parent, const char *name, JsonNodeType type,
              GError **error)
{
  JsonNode *member = json_object_get_member (parent, name);

  return member == NULL || JSON_NODE_HOLDS_NULL (member) || JSON_NODE_HOLDS (member, type)
         || tdad_fail_invalid (error,
                               type == JSON_NODE_ARRAY
                                   ? _("%s was left alone: “%s” is not a list")
                                   : _("%s was left alone: “%s” is not an object"),
                               self->path, name);
}

JsonObject *
tdad_settings_file_ensure_object (const TdadSettingsFile *self, JsonObject *parent,
                                  const char *name, GError **error)
{
  return check_member (self, parent, name, JSON_NODE_OBJECT, error)
             ? tdad_json_ensure_object (parent, name)
             : NULL;
}

JsonArray *
tdad_settings_file_ensure_array (const TdadSettingsFile *self, JsonObject *parent, const char *name,
                                 GError **error)
{
  return check_member (self, parent, name, JSON_NODE_ARRAY, error)
             ? tdad_json_ensure_array (parent, name)
             : NULL;
}
