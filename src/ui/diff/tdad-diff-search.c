#include "ui/diff/tdad-diff-search.h"

static void
search_line (GArray *matches, GRegex *regex, const TdadPatchLine *line, TdadDiffMatch match)
{
  g_autoptr (GMatchInfo) info = NULL;
  int start;
  int end;

  for (g_regex_match_full (regex, line->text, line->length, 0, 0, &info, NULL);
       g_match_info_matches (info) && g_match_info_fetch_pos (info, 0, &start, &end);
       g_match_info_next (info, NULL)) {
    match.range = (TdadTextRange){ start, end };
    g_array_append_val (matches, match);
  }
}

GArray *
tdad_diff_search (const TdadPatch *patch, const char *text)
{
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (TdadDiffMatch));
  g_autofree char *pattern = g_regex_escape_string (text, -1);
  g_autoptr (GRegex) regex = *text ? g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL) : NULL;

  for (guint i = 0; regex && i < patch->files->len; i++) {
    const TdadPatchFile *file = tdad_patch_get_file (patch, i);

    for (int j = 0; j < (int)file->lines->len; j++)
      if (tdad_patch_file_get_line (file, j)->kind != TDAD_LINE_HUNK)
        search_line (matches, regex, tdad_patch_file_get_line (file, j),
                     (TdadDiffMatch){ .file = i, .line = j });
  }
  return matches;
}

guint
tdad_diff_search_find_from (GArray *matches, guint file, int line)
{
  guint low = 0;

  for (guint high = matches->len; low < high;) {
    guint middle = low + (high - low) / 2;
    const TdadDiffMatch *match = &g_array_index (matches, TdadDiffMatch, middle);

    if (match->file < file || (match->file == file && match->line < line))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}
