#include "ui/diff/tdad-code-colors.h"
#include "ui/tdad-leak-check.h"
#include <adwaita.h>

/* GtkSourceView's patterns can take seconds on minified code. */
#define LONGEST_LINE 1000
#define LINES_AHEAD 16
/* To reach a line further on than this, reading starts afresh, shortly before it. */
#define LONGEST_CATCH_UP 300
#define LONGEST_LOOK_BACK 60
#define EXTRA_CONTRAST 0.27

/* One side of one hunk, as far as it has been read. */
typedef struct {
  GtkSourceBuffer *buffer;
  const TdadPatchFile *file;
  int next;
} Reader;

/* Readers outlive a patch, because GtkSourceView compiles a language again once no buffer uses it.
 */
typedef struct {
  Reader old_side;
  Reader new_side;
} Readers;

struct TdadCodeColors {
  GHashTable *readers;   /* GtkSourceLanguage → Readers */
  GHashTable *languages; /* TdadPatchFile → GtkSourceLanguage, or NULL */
  GHashTable *colors;    /* TdadPatchLine → PangoAttrList */
};

static gboolean
is_dark (void)
{
  return adw_style_manager_get_dark (adw_style_manager_get_default ());
}

static void
readers_free (gpointer data)
{
  Readers *self = data;

  g_clear_object (&self->old_side.buffer);
  g_clear_object (&self->new_side.buffer);
  g_free (self);
}

TdadCodeColors *
tdad_code_colors_new (void)
{
  TdadCodeColors *self = g_new0 (TdadCodeColors, 1);

  self->readers = g_hash_table_new_full (NULL, NULL, NULL, readers_free);
  self->languages = g_hash_table_new (NULL, NULL);
  self->colors = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)pango_attr_list_unref);
  return self;
}

void
tdad_code_colors_free (TdadCodeColors *self)
{
  g_hash_table_unref (self->readers);
  g_hash_table_unref (self->languages);
  g_hash_table_unref (self->colors);
  g_free (self);
}

static void
forget_place (gpointer language, gpointer data, gpointer unused)
{
  Readers *readers = data;

  readers->old_side.file = readers->new_side.file = NULL;
}

void
tdad_code_colors_forget (TdadCodeColors *self)
{
  g_hash_table_foreach (self->readers, forget_place, NULL);
  g_hash_table_remove_all (self->languages);
  g_hash_table_remove_all (self->colors);
}

GtkSourceLanguage *
tdad_code_colors_guess_language (const char *path)
{
  /* Those that GtkSourceView does not know, or takes for something else. */
  static const char *const endings[][2] = {
    { ".cjs", "js" },   { ".ts", "typescript" }, { ".cts", "typescript" }, { ".mts", "typescript" },
    { ".vue", "html" }, { ".svelte", "html" },   { ".astro", "html" },
  };
  GtkSourceLanguageManager *manager = gtk_source_language_manager_get_default ();
  g_autofree char *name = g_path_get_basename (path);

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (name, endings[i][0]))
      return gtk_source_language_manager_get_language (manager, endings[i][1]);
  return gtk_source_language_manager_guess_language (manager, name, NULL);
}

static Reader *
find_reader (TdadCodeColors *self, const TdadPatchFile *file, gboolean is_old)
{
  gpointer language;

  if (!g_hash_table_lookup_extended (self->languages, file, NULL, &language))
    g_hash_table_insert (self->languages, (gpointer)file,
                         language = tdad_code_colors_guess_language (file->path));
  if (!language)
    return NULL;

  Readers *readers = g_hash_table_lookup (self->readers, language);
  if (!readers)
    g_hash_table_insert (self->readers, language, readers = g_new0 (Readers, 1));

  Reader *reader = is_old ? &readers->old_side : &readers->new_side;
  if (!reader->buffer)
    reader->buffer = g_object_new (GTK_SOURCE_TYPE_BUFFER, "language", language, "enable-undo",
                                   FALSE, "highlight-matching-brackets", FALSE, NULL);
  return reader;
}

/* Where no comment or string is likely to be open: at the margin, after an empty line. */
static int
guess_clean_start (const TdadPatchFile *file, int line)
{
  int after_gap = line;

  for (int i = line; i > MAX (line - LONGEST_LOOK_BACK, 0); i--) {
    if (tdad_patch_file_get_line (file, i - 1)->length > 0)
      continue;
    if (g_ascii_isgraph (*tdad_patch_file_get_line (file, i)->text))
      return i;
    after_gap = i;
  }
  return after_gap;
}

static void
seek (Reader *reader, const TdadPatchFile *file, int line)
{
  int start = line;

  for (; start > 0 && line - start < LONGEST_CATCH_UP; start--) {
    if (reader->file == file && reader->next == start)
      return;
    if (tdad_patch_file_get_line (file, start - 1)->kind == TDAD_LINE_HUNK)
      break;
  }
  reader->file = file;
  reader->next = line - start < LONGEST_CATCH_UP ? start : guess_clean_start (file, line);
  GtkSourceLanguage *language = gtk_source_buffer_get_language (reader->buffer);
  const char *opening
      = g_str_has_prefix (gtk_source_language_get_id (language), "python")
            ? tdad_patch_file_find_open_comment (file, reader->next, "\"\"\"", "\"\"\"")
            : tdad_patch_file_find_open_comment (
                  file, reader->next,
                  gtk_source_language_get_metadata (language, "block-comment-start"),
                  gtk_source_language_get_metadata (language, "block-comment-end"));
  g_autofree char *first_line = g_strconcat (opening ? opening : "", "\n", NULL);
  gtk_text_buffer_set_text (GTK_TEXT_BUFFER (reader->buffer), first_line, -1);
  gtk_source_buffer_set_style_scheme (
      reader->buffer,
      gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (),
                                                  is_dark () ? "Adwaita-dark" : "Adwaita"));
}

/* The schemes are made for a plain background, and are too faint on red and green. */
static guint16
strengthen (double channel)
{
  return (guint16)((channel * (1 - EXTRA_CONTRAST) + (is_dark () ? EXTRA_CONTRAST : 0))
                   * G_MAXUINT16);
}

/* Takes only text colours, and skips styles with a background. Those mark syntax errors, which are
 * usually false, since a hunk can begin anywhere.
 */
static void
add_color (PangoAttrList *list, const GtkTextIter *start, const GtkTextIter *end)
{
  g_autoptr (GSList) tags = g_slist_reverse (gtk_text_iter_get_tags (start));

  for (GSList *tag = tags; tag; tag = tag->next) {
    g_autoptr (GdkRGBA) color = NULL;
    gboolean has_color;
    gboolean has_background;

    g_object_get (tag->data, "foreground-set", &has_color, "foreground-rgba", &color,
                  "background-set", &has_background, NULL);
    if (!has_color || !color || has_background)
      continue;

    PangoAttribute *attribute = pango_attr_foreground_new (
        strengthen (color->red), strengthen (color->green), strengthen (color->blue));
    attribute->start_index = gtk_text_iter_get_line_index (start);
    attribute->end_index = gtk_text_iter_get_line_index (end);
    pango_attr_list_insert (list, attribute);
    return;
  }
}

static PangoAttrList *
read_colors (GtkTextBuffer *buffer, int line)
{
  PangoAttrList *list = pango_attr_list_new ();
  GtkTextIter start;
  GtkTextIter line_end;

  gtk_text_buffer_get_iter_at_line (buffer, &start, line);
  line_end = start;
  if (!gtk_text_iter_ends_line (&line_end))
    gtk_text_iter_forward_to_line_end (&line_end);
  for (GtkTextIter end = start; gtk_text_iter_compare (&start, &line_end) < 0; start = end) {
    gtk_text_iter_forward_to_tag_toggle (&end, NULL);
    if (gtk_text_iter_compare (&end, &line_end) > 0)
      end = line_end;
    add_color (list, &start, &end);
  }
  return list;
}

static void
read_through (TdadCodeColors *self, Reader *reader, gboolean is_old, int last)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (reader->buffer);
  g_autoptr (GPtrArray) lines = g_ptr_array_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  int first = gtk_text_buffer_get_line_count (buffer) - 1;
  GtkTextIter start;
  GtkTextIter end;

  for (; reader->next <= last && reader->next < (int)reader->file->lines->len; reader->next++) {
    const TdadPatchLine *line = tdad_patch_file_get_line (reader->file, reader->next);

    if (line->kind == TDAD_LINE_HUNK)
      break;
    if ((is_old ? line->old_number : line->new_number) == 0)
      continue;
    g_ptr_array_add (lines, (gpointer)line);
    g_string_append (text, line->length <= LONGEST_LINE ? line->text : "");
    g_string_append_c (text, '\n');
  }
  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_insert (buffer, &end, text->str, (int)text->len);
  gtk_text_buffer_get_iter_at_line (buffer, &start, first);
  /* GtkSourceView 5.6 leaks a pattern of its JavaScript grammar here. */
  tdad_leak_check_pause ();
  gtk_source_buffer_ensure_highlight (reader->buffer, &start, &end);
  tdad_leak_check_resume ();
  for (guint i = 0; i < lines->len; i++) {
    const TdadPatchLine *line = lines->pdata[i];

    if (is_old == (line->kind == TDAD_LINE_REMOVED) && !g_hash_table_contains (self->colors, line))
      g_hash_table_insert (self->colors, (gpointer)line, read_colors (buffer, first + (int)i));
  }
}

PangoAttrList *
tdad_code_colors_get (TdadCodeColors *self, const TdadPatchFile *file, int index)
{
  const TdadPatchLine *line = tdad_patch_file_get_line (file, index);
  gboolean is_old = line->kind == TDAD_LINE_REMOVED;
  Reader *reader = line->length > LONGEST_LINE || g_hash_table_contains (self->colors, line)
                       ? NULL
                       : find_reader (self, file, is_old);

  if (reader) {
    seek (reader, file, index);
    read_through (self, reader, is_old, index + LINES_AHEAD);
  }
  return line->length > LONGEST_LINE ? NULL : g_hash_table_lookup (self->colors, line);
}
