#include "ui/inspector/tdad-output-label.h"
#include "prompt/tdad-quote.h"
#include "ui/tdad-direction.h"

/* Laying out more text would make the window stutter. The trace file has all of it. */
#define MAX_BYTES 6000

static gboolean
is_known (const TdadCapture *capture, const char *file)
{
  for (guint i = 0; i < capture->frames->len; i++)
    if (g_str_equal (((TdadFrame *)capture->frames->pdata[i])->file, file))
      return TRUE;
  for (guint i = 0; i < capture->executed->len; i++)
    if (g_str_equal (((TdadExecutedFile *)capture->executed->pdata[i])->file, file))
      return TRUE;
  return FALSE;
}

static void
append_text (GString *markup, const char *text, gssize length)
{
  g_autofree char *escaped = g_markup_escape_text (text, length);

  g_string_append (markup, escaped);
}

static char *
dup_markup (const char *text, const TdadCapture *capture)
{
  g_autoptr (GRegex) pattern
      = g_regex_new ("(?<![^\\s(\"])([^\\s(\":][^\\s\":]*+):\\d+", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GString *markup = g_string_new (NULL);
  int done = 0;

  for (g_regex_match (pattern, text, 0, &match); capture && g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *file = g_match_info_fetch (match, 1);
    int start = 0;
    int end = 0;

    if (!is_known (capture, file) || !g_match_info_fetch_pos (match, 0, &start, &end))
      continue;

    g_autofree char *place = g_markup_escape_text (text + start, end - start);
    append_text (markup, text + done, start - done);
    g_string_append_printf (markup, "<a href=\"%s\">%s</a>", place, place);
    done = end;
  }
  append_text (markup, text + done, -1);
  return g_string_free (markup, FALSE);
}

static gboolean
follow_link (GtkWidget *label, const char *place)
{
  const char *colon = strrchr (place, ':');
  g_autofree char *file = g_strndup (place, colon - place);

  gtk_widget_activate_action (label, "results.edit", "(su)", file,
                              (guint)g_ascii_strtoull (colon + 1, NULL, 10));
  return TRUE;
}

GtkWidget *
tdad_output_label_new (const char *text, const TdadCapture *capture, const char *tone)
{
  g_autofree char *valid = g_strstrip (g_utf8_make_valid (text, -1));
  g_autofree char *folded = tdad_fold (valid, MAX_BYTES);
  g_autofree char *clipped = g_strchomp (tdad_clip (folded, MAX_BYTES, TDAD_KEEP_BOTH_ENDS));
  g_autofree char *markup = dup_markup (clipped, capture);
  /* A hyphen where a line breaks would read as part of a path. */
  g_autofree char *whole = g_strconcat ("<span insert_hyphens='false'>", markup, "</span>", NULL);
  GtkWidget *label
      = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "selectable", TRUE, "wrap", TRUE, "wrap-mode",
                      PANGO_WRAP_WORD_CHAR, "css-classes",
                      (const char *[]){ "output", "monospace", "inset", tone, NULL }, NULL);

  gtk_label_set_markup (GTK_LABEL (label), whole);
  g_signal_connect (label, "activate-link", G_CALLBACK (follow_link), NULL);
  return tdad_keep_left_to_right (label);
}
