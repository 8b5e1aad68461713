#include "sandbox/tdad-sandbox-data.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "process/tdad-host.h"

JsonObject *
tdad_sandbox_data_get (void)
{
  static JsonObject *data;

  if (g_once_init_enter (&data))
    g_once_init_leave (
        &data, tdad_json_parse (tdad_resource_get_text ("resources/sandbox/contents.json"), NULL));
  return data;
}

const char *
tdad_sandbox_get_home (void)
{
  const char *home = tdad_host_getenv ("HOME");

  return home != NULL && g_path_is_absolute (home) ? home : g_get_home_dir ();
}

static void
expand_variable (const char *name, const char *rest, GPtrArray *paths)
{
  const char *value = tdad_host_getenv (name);
  const char *fallback
      = tdad_json_get_string (tdad_json_get_object (tdad_sandbox_data_get (), "defaults"), name);
  g_auto (GStrv) folders = g_strsplit (tdad_text_is_blank (value) ? "" : value, ":", -1);

  for (guint i = 0; folders[i] != NULL; i++) {
    g_autofree char *path = g_strconcat (folders[i], rest, NULL);

    if (g_path_is_absolute (folders[i]))
      g_ptr_array_add (paths, g_canonicalize_filename (path, NULL));
  }
  if (folders[0] == NULL && fallback != NULL) {
    g_autofree char *pattern = g_strconcat (fallback, rest, NULL);

    g_ptr_array_extend_and_steal (paths, tdad_sandbox_expand (pattern));
  }
}

GPtrArray *
tdad_sandbox_expand (const char *pattern)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  const char *rest = pattern + strcspn (pattern, "/");
  g_autofree char *first = g_strndup (pattern, rest - pattern);

  if (first[0] == '$')
    expand_variable (first + 1, rest, paths);
  else if (g_str_equal (first, "~"))
    g_ptr_array_add (paths,
                     g_canonicalize_filename (rest + strspn (rest, "/"), tdad_sandbox_get_home ()));
  else if (g_path_is_absolute (pattern))
    g_ptr_array_add (paths, g_canonicalize_filename (pattern, NULL));
  return paths;
}

GPtrArray *
tdad_sandbox_expand_all (JsonObject *object, const char *name)
{
  g_auto (GStrv) patterns = tdad_json_dup_strings (object, name);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; patterns[i] != NULL; i++)
    g_ptr_array_extend_and_steal (paths, tdad_sandbox_expand (patterns[i]));
  return paths;
}

char *
tdad_sandbox_abbreviate (const char *path)
{
  const char *home = tdad_sandbox_get_home ();

  return tdad_path_is_within (path, home) ? g_strconcat ("~", path + strlen (home), NULL)
                                          : g_strdup (path);
}
