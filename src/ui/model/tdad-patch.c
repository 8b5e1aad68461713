#include "ui/model/tdad-patch.h"
#include "project/tdad-project.h"
#include "status/tdad-strength-wording.h"

typedef struct {
  GPtrArray *patches;
  TdadPatch *patch;
  gboolean awaits_names; /* it has had git's own heading, and not yet `---` */
  gint64 old_left;       /* in the hunk, where `--- ` is just a removed line */
  gint64 new_left;
} Parser;

static void
patch_free (gpointer data)
{
  TdadPatch *self = data;

  g_free (self->path);
  g_ptr_array_unref (self->lines);
  g_free (self);
}

static void
begin_patch (Parser *parser)
{
  parser->patch = g_new0 (TdadPatch, 1);
  parser->patch->path = g_strdup ("");
  parser->patch->lines = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (parser->patches, parser->patch);
}

/* Returns FALSE for a side on which there is no file. */
static gboolean
take_name (TdadPatch *patch, const char *name)
{
  if (g_str_equal (name, "/dev/null"))
    return FALSE;
  g_free (patch->path);
  patch->path = g_strchomp (g_strdup (name[0] && name[1] == '/' ? name + 2 : name));
  return TRUE;
}

/* `-3,7` has seven lines, and `-3` one. */
static gint64
read_length (const char *heading, char side)
{
  const char *range = strchr (heading, side);
  const char *end = range ? range + 1 + strspn (range + 1, "0123456789") : "";

  return *end == ',' ? g_ascii_strtoll (end + 1, NULL, 10) : 1;
}

static void
take_hunk_line (Parser *parser, const char *line)
{
  parser->old_left -= *line != '+' && *line != '\\';
  parser->new_left -= *line != '-' && *line != '\\';
  parser->patch->n_added += *line == '+';
  parser->patch->n_removed += *line == '-';
  if (*line != '\\')
    g_ptr_array_add (parser->patch->lines, g_strdup (line));
}

static void
take_line (Parser *parser, const char *line)
{
  if (parser->patch && g_str_has_prefix (line, TDAD_DIFF_MARK)) {
    g_ptr_array_add (parser->patch->lines, g_strdup (line));
    return;
  }
  if (parser->patch && (parser->old_left > 0 || parser->new_left > 0)) {
    take_hunk_line (parser, line);
  } else if (g_str_has_prefix (line, "diff --git ")) {
    const char *name = g_strrstr (line, " b/");

    begin_patch (parser);
    take_name (parser->patch, name ? name + 1 : line + strlen ("diff --git "));
    parser->awaits_names = TRUE;
  } else if (g_str_has_prefix (line, "--- ")) {
    if (!parser->patch || !parser->awaits_names)
      begin_patch (parser);
    parser->awaits_names = FALSE;
    parser->patch->is_new = !take_name (parser->patch, line + strlen ("--- "));
  } else if (parser->patch && g_str_has_prefix (line, "+++ ")) {
    parser->patch->is_deleted = !take_name (parser->patch, line + strlen ("+++ "));
  } else if (parser->patch && g_str_has_prefix (line, "@@ ")) {
    parser->old_left = read_length (line, '-');
    parser->new_left = read_length (line, '+');
    g_ptr_array_add (parser->patch->lines, g_strdup (line));
  } else if (parser->patch && (*line == '#' || g_str_has_prefix (line, "Binary "))) {
    g_ptr_array_add (parser->patch->lines, g_strdup (line));
  }
}

static int
compare_importance (gconstpointer a, gconstpointer b)
{
  return g_str_has_prefix ((*(TdadPatch *const *)a)->path, TDAD_FOLDER "/")
         - g_str_has_prefix ((*(TdadPatch *const *)b)->path, TDAD_FOLDER "/");
}

GPtrArray *
tdad_patch_parse_all (const char *diff)
{
  g_autofree char *text = g_utf8_make_valid (diff, -1);
  Parser parser = { .patches = g_ptr_array_new_with_free_func (patch_free) };

  for (char *line = text, *end; *line; line = end + 1) {
    if ((end = strchr (line, '\n')))
      *end = '\0';
    take_line (&parser, line);
    if (!end)
      break;
  }
  g_ptr_array_sort (parser.patches, compare_importance);
  return parser.patches;
}
