#include "base/tdad-path.h"

static gboolean
is_absolute (const char *path)
{
  gboolean has_drive = g_ascii_isalpha (path[0]) && path[1] == ':';

  return has_drive || path[0] == '/' || path[0] == '\\';
}

char *
tdad_path_normalize (const char *path)
{
  g_autoptr (GString) normal = g_string_new (NULL);

  if (is_absolute (path))
    return NULL;
  for (const char *part = path; *part != '\0'; part += strspn (part, "/\\")) {
    gsize length = strcspn (part, "/\\");

    if (length == 2 && g_str_has_prefix (part, "..")) {
      const char *slash = strrchr (normal->str, '/');
      if (normal->len == 0)
        return NULL;
      g_string_truncate (normal, slash != NULL ? slash - normal->str : 0);
    } else if (length != 1 || part[0] != '.') {
      if (normal->len > 0)
        g_string_append_c (normal, '/');
      g_string_append_len (normal, part, length);
    }
    part += length;
  }
  return g_string_free (g_steal_pointer (&normal), FALSE);
}

gboolean
tdad_path_is_within (const char *path, const char *folder)
{
  gsize length = strlen (folder);

  return length == 0
         || (strncmp (path, folder, length) == 0 && (path[length] == '\0' || path[length] == '/'));
}

char *
tdad_path_for_import (const char *from_folder, const char *path)
{
  g_autofree char *folder = tdad_path_normalize (from_folder);
  GString *import = g_string_new (NULL);

  while (!tdad_path_is_within (path, folder)) {
    char *slash = strrchr (folder, '/');
    *(slash != NULL ? slash : folder) = '\0';
    g_string_append (import, "../");
  }
  if (import->len == 0)
    g_string_append (import, "./");

  const char *rest = path + strlen (folder);
  g_string_append (import, rest + (rest[0] == '/'));
  return g_string_free (import, FALSE);
}

gpointer
tdad_path_look_up (GHashTable *table, const char *path)
{
  g_autofree char *folder = g_strdup (path);
  gpointer found = g_hash_table_lookup (table, folder);

  for (char *slash; found == NULL && (slash = strrchr (folder, '/')) != NULL;) {
    *slash = '\0';
    found = g_hash_table_lookup (table, folder);
  }
  return found;
}

char *
tdad_path_climb (const char *root, const char **path)
{
  char *folder = g_strdup (root);

  for (; g_str_has_prefix (*path, "../") && strrchr (folder, '/') > folder; *path += strlen ("../"))
    *strrchr (folder, '/') = '\0';
  return folder;
}

char *
tdad_path_dup_folder (const char *path)
{
  const char *slash = strrchr (path, '/');

  return g_strndup (path, slash != NULL ? slash - path : 0);
}
