#include "ui/inspector/tdad-patch-text.h"
#include "status/tdad-strength-wording.h"
#include "ui/model/tdad-patch.h"
#include <glib/gi18n.h>

/* A lockfile or a bundle would otherwise bury the rest, and stall the window. */
#define MOST_LINES_OF_FILE 1500
#define MOST_LINES 8000
#define LONGEST_LINE 2000

static void
create_tags (GtkTextBuffer *buffer)
{
  gtk_text_buffer_create_tag (buffer, "line", "indent", -14, NULL);
  gtk_text_buffer_create_tag (buffer, "added", "paragraph-background", "rgba(38, 162, 105, 0.17)",
                              NULL);
  gtk_text_buffer_create_tag (buffer, "removed", "paragraph-background", "rgba(224, 27, 36, 0.17)",
                              NULL);
  gtk_text_buffer_create_tag (buffer, "remark", "foreground", "#808086", "pixels-above-lines", 4,
                              "pixels-below-lines", 2, NULL);
  gtk_text_buffer_create_tag (buffer, "survivor", "paragraph-background",
                              "rgba(229, 165, 10, 0.26)", "family", "Sans", "pixels-above-lines", 3,
                              "pixels-below-lines", 3, NULL);
  gtk_text_buffer_create_tag (buffer, "heading", "weight", PANGO_WEIGHT_BOLD, "pixels-above-lines",
                              6, "pixels-below-lines", 6, "paragraph-background",
                              "rgba(128, 128, 134, 0.16)", NULL);
}

static void
append (GtkTextBuffer *buffer, const char *line, const char *tag)
{
  gboolean is_long = g_utf8_strlen (line, -1) > LONGEST_LINE;
  g_autofree char *start = is_long ? g_utf8_substring (line, 0, LONGEST_LINE) : NULL;
  g_autofree char *text = g_strconcat (is_long ? start : line, is_long ? "…\n" : "\n", NULL);
  GtkTextIter end;

  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_insert_with_tags_by_name (buffer, &end, text, -1, "line", tag, NULL);
}

static void
append_survivor (GtkTextBuffer *buffer, const char *words)
{
  g_autofree char *line = g_strconcat (" ↑ ", words, NULL);

  append (buffer, line, "survivor");
}

static const char *
choose_tag (const char *line)
{
  if (*line == '+' || *line == '-')
    return *line == '+' ? "added" : "removed";
  return *line == ' ' || *line == '\0' ? NULL : "remark";
}

static char *
dup_name (const TdadPatch *patch)
{
  if (patch->is_new)
    return g_strdup_printf (_("%s (new)"), patch->path);
  return patch->is_deleted ? g_strdup_printf (_("%s (deleted)"), patch->path)
                           : g_strdup (patch->path);
}

static void
append_patch (GtkTextBuffer *buffer, const TdadPatch *patch)
{
  g_autofree char *name = dup_name (patch);
  g_autofree char *heading = g_strconcat (" ", name, NULL);
  guint n_shown = gtk_text_buffer_get_line_count (buffer) < MOST_LINES
                      ? MIN (patch->lines->len, MOST_LINES_OF_FILE)
                      : 0;
  guint n_left = patch->lines->len - n_shown;
  g_autofree char *rest = g_strdup_printf (
      ngettext ("%u more line is not shown", "%u more lines are not shown", n_left), n_left);

  append (buffer, heading, "heading");
  for (guint i = 0; i < n_shown; i++) {
    const char *line = patch->lines->pdata[i];

    if (g_str_has_prefix (line, TDAD_DIFF_MARK))
      append_survivor (buffer, line + strlen (TDAD_DIFF_MARK));
    /* The one hunk of a whole file needs no place. */
    else if (*line != '@' || !(patch->is_new || patch->is_deleted))
      append (buffer, line, choose_tag (line));
  }
  if (n_left > 0)
    append (buffer, rest, "remark");
}

void
tdad_patch_text_write (GtkTextBuffer *buffer, GPtrArray *patches)
{
  if (!gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), "heading"))
    create_tags (buffer);
  gtk_text_buffer_set_enable_undo (buffer, FALSE);
  gtk_text_buffer_set_text (buffer, "", 0);
  for (guint i = 0; i < patches->len; i++) {
    if (i > 0)
      append (buffer, "", NULL);
    append_patch (buffer, patches->pdata[i]);
  }
}
