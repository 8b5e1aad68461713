#include "project/tdad-naming.h"

#include "base/tdad-folders.h"

#define MAX_ID_LENGTH 60
#define HASH_LENGTH 6

typedef enum { KEEP, DROP, HYPHEN } Treatment;

static char *
slug (const char *text, Treatment (*treat) (gunichar))
{
  GString *name = g_string_new (NULL);
  gboolean wants_hyphen = FALSE;

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p)) {
    gunichar c = g_unichar_tolower (g_utf8_get_char (p));
    gboolean separates = c == '-' || c == '/' || c == '\\' || g_unichar_isspace (c);
    Treatment treatment = separates ? HYPHEN : treat (c);

    if (treatment == HYPHEN) {
      wants_hyphen = name->len > 0;
    } else if (treatment == KEEP) {
      if (wants_hyphen)
        g_string_append_c (name, '-');
      g_string_append_unichar (name, c);
      wants_hyphen = FALSE;
    }
  }
  return g_string_free (name, FALSE);
}

static Treatment
treat_file_name (gunichar c)
{
  return c < ' ' || (c < 0x80 && strchr ("<>:\"|?*", (int)c) != NULL) ? DROP : KEEP;
}

static Treatment
treat_title (gunichar c)
{
  return c < 0x80 && g_ascii_isalnum (c) ? KEEP : DROP;
}

static Treatment
treat_new_title (gunichar c)
{
  if (c == '\'')
    return DROP;
  return treat_title (c) == KEEP ? KEEP : HYPHEN;
}

char *
tdad_name_from_file_name (const char *file_name)
{
  return slug (file_name, treat_file_name);
}

char *
tdad_name_from_title (const char *title)
{
  return slug (title, treat_title);
}

char *
tdad_name_new_id (const char *title, const char *kind)
{
  g_autofree char *ascii = g_str_to_ascii (title, "C");
  g_autofree char *whole = slug (ascii, treat_new_title);
  g_autofree char *start = g_strndup (whole, MAX_ID_LENGTH);
  g_autofree char *hash = NULL;

  if (start[0] != '\0')
    return tdad_name_from_title (start);
  hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, title, -1);
  return g_strdup_printf ("%s-%.*s", kind, HASH_LENGTH, hash);
}

char *
tdad_name_workflow_file (const char *folder_key)
{
  const char *slash = strrchr (folder_key, '/');

  if (folder_key[0] == '\0')
    return g_strdup (TDAD_WORKFLOWS_FOLDER "/root.workflow.json");
  return g_strdup_printf (TDAD_WORKFLOWS_FOLDER "/%s/%s.workflow.json", folder_key,
                          slash != NULL ? slash + 1 : folder_key);
}
