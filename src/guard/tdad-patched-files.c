#include "guard/tdad-patched-files.h"

#include <string.h>

#define PATCH_START "*** Begin Patch"

/* A `cd` to a single word, in which the shell expands nothing but a `~`. */
#define LEADING_CD                                                                                 \
  "\\G\\s*cd[ \\t]+(?!-)((?:'[^']*+'|\"[^\"$`\\\\]*+\"|\\\\.|[^\\s'\"\\\\$`*?;&|<>()])++)"         \
  "[ \\t]*(?:&&|;|\\n)"
#define OTHER_CD "(?s)\\Q" PATCH_START "\\E.*?\\Q*** End Patch\\E(*SKIP)(*FAIL)|\\b(cd|pushd)\\s"

static gboolean
is_anchored (const char *path)
{
  return path[0] == '/' || g_str_has_prefix (path, "~/") || g_str_equal (path, "~");
}

/* @folder is NULL if it is unknown. */
static void
add_files (GPtrArray *files, const char *patch, const char *folder)
{
  static const char *const headers[]
      = { "*** Add File:", "*** Update File:", "*** Delete File:", "*** Move to:" };
  g_auto (GStrv) lines = g_strsplit (patch, "\n", -1);

  for (char **line = lines; *line != NULL; line++) {
    for (guint i = 0; i < G_N_ELEMENTS (headers); i++) {
      if (!g_str_has_prefix (g_strchug (*line), headers[i]))
        continue;

      const char *file = g_strstrip (*line + strlen (headers[i]));
      if (is_anchored (file) || folder != NULL)
        g_ptr_array_add (files, g_build_filename (is_anchored (file) ? "" : folder, file, NULL));
    }
  }
}

void
tdad_patched_files_add (GPtrArray *files, const char *patch)
{
  add_files (files, patch, "");
}

/* Where @command applies its patch, or NULL if that cannot be told. */
static char *
follow_cd (const char *command, const char *start)
{
  g_autoptr (GRegex) leading = g_regex_new (LEADING_CD, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *folder = g_strdup (start);
  int end = 0;

  for (g_regex_match (leading, command, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *word = g_match_info_fetch (match, 1);
    g_autofree char *target = g_shell_unquote (word, NULL);
    g_autofree char *before = g_steal_pointer (&folder);

    if (target == NULL)
      return NULL;
    folder = g_build_filename (is_anchored (target) ? "" : before, target, NULL);
    g_match_info_fetch_pos (match, 0, NULL, &end);
  }
  return g_regex_match_simple (OTHER_CD, command + end, 0, 0) ? NULL : g_steal_pointer (&folder);
}

void
tdad_patched_files_add_of_command (GPtrArray *files, const char *command, const char *folder)
{
  if (strstr (command, "apply_patch") == NULL || strstr (command, PATCH_START) == NULL)
    return;

  g_autofree char *place = follow_cd (command, folder != NULL ? folder : "");
  add_files (files, command, place);
}
