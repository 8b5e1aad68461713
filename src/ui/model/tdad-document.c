#include "ui/model/tdad-document.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "project/tdad-own-files.h"
#include "ui/model/tdad-background-call.h"

#define ASIDE_FOLDER TDAD_STATE_FOLDER "/unsaved/"

struct _TdadDocument {
  GtkSourceBuffer parent_instance;
  char *root;
  char *path;
  TdadReadFunc read;
  char *on_disk; /* as last seen, with the file's own line endings; NULL until it is loaded */
  char *read_problem;
  char *save_problem;
  gboolean is_in_conflict;
  guint n_saves; /* under way */
};

G_DEFINE_FINAL_TYPE (TdadDocument, tdad_document, GTK_SOURCE_TYPE_BUFFER)

static guint state_changed_signal;

static void
announce (TdadDocument *self)
{
  g_signal_emit (self, state_changed_signal, 0);
}

static char *
read_plain (const char *root, const char *path, GError **error)
{
  return tdad_file_exists (root, path) ? tdad_file_read_text (root, path, error) : g_strdup ("");
}

char *
tdad_document_dup_text (TdadDocument *self)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (GTK_TEXT_BUFFER (self), &start, &end);
  return gtk_text_iter_get_text (&start, &end);
}

/* Replaces only what differs, which keeps the cursor and the scroll position where they are. */
static void
show_text (TdadDocument *self, const char *text)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  g_autofree char *old = tdad_document_dup_text (self);
  g_autofree char *new = tdad_text_with_lf (text);
  gsize old_end = strlen (old), new_end = strlen (new), head = 0;
  GtkTextIter from, to;

  for (gsize i = 0; old[i] && old[i] == new[i]; i++)
    if (old[i] == '\n')
      head = i + 1;
  while (old_end > head && new_end > head && old[old_end - 1] == new[new_end - 1]) {
    old_end--;
    new_end--;
  }
  for (; (old[old_end] & 0xc0) == 0x80; old_end++)
    new_end++;
  gtk_text_buffer_get_iter_at_offset (buffer, &from, g_utf8_strlen (old, head));
  gtk_text_buffer_get_iter_at_offset (buffer, &to, g_utf8_strlen (old, old_end));
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &from, &to);
  gtk_text_buffer_insert (buffer, &from, new + head, new_end - head);
  gtk_text_buffer_end_user_action (buffer);
}

static gboolean
shows (TdadDocument *self, const char *text)
{
  g_autofree char *shown = tdad_document_dup_text (self);
  g_autofree char *with_lf = tdad_text_with_lf (text);

  return g_str_equal (shown, with_lf);
}

static void
show_file (TdadDocument *self)
{
  show_text (self, self->on_disk);
  self->is_in_conflict = FALSE;
  g_clear_pointer (&self->save_problem, g_free);
  gtk_text_buffer_set_modified (GTK_TEXT_BUFFER (self), FALSE);
}

static void
take_file (TdadDocument *self, char *text)
{
  g_autofree char *before = g_steal_pointer (&self->on_disk);
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  GtkTextIter start;

  self->on_disk = text;
  if (!before) {
    g_autofree char *with_lf = tdad_text_with_lf (text);

    gtk_text_buffer_begin_irreversible_action (buffer);
    gtk_text_buffer_set_text (buffer, with_lf, -1);
    gtk_text_buffer_end_irreversible_action (buffer);
    gtk_text_buffer_set_modified (buffer, FALSE);
    gtk_text_buffer_get_start_iter (buffer, &start);
    gtk_text_buffer_place_cursor (buffer, &start);
  } else if (g_str_equal (before, text)) {
    return;
  } else if (!tdad_document_is_modified (self) || shows (self, text)) {
    show_file (self);
  } else {
    self->is_in_conflict = TRUE;
  }
}

/* Calls carry the path as `name` and the reader as `constant`. */
static void
start_call (TdadDocument *self, TdadBackgroundCall call)
{
  call.root = self->root;
  call.name = self->path;
  call.constant = self->read;
  call.free_result = g_free;
  call.is_in_turn = TRUE;
  tdad_background_call_start (self, &call);
}

static gpointer
read_file (const TdadBackgroundCall *call, GError **error)
{
  return ((TdadReadFunc)call->constant) (call->root, call->name, error);
}

static void
on_read (gpointer owner, TdadBackgroundCall *call)
{
  TdadDocument *self = owner;

  g_free (self->read_problem);
  self->read_problem = call->error ? g_strdup (call->error->message) : NULL;
  if (call->result)
    take_file (self, g_steal_pointer (&call->result));
  announce (self);
}

void
tdad_document_reload (TdadDocument *self)
{
  start_call (self, (TdadBackgroundCall){ .work = read_file, .done = on_read });
}

/* Writes `text`, but only if the file still contains `detail`. Returns the file's text afterwards.
 */
static gpointer
write_file (const TdadBackgroundCall *call, GError **error)
{
  g_autofree char *found = read_file (call, error);

  if (g_strcmp0 (found, call->detail) != 0)
    return g_steal_pointer (&found);
  if (!tdad_file_write_text (call->root, call->name, call->text, error))
    return NULL;
  return g_strdup (call->text);
}

static void
on_written (gpointer owner, TdadBackgroundCall *call)
{
  TdadDocument *self = owner;

  self->n_saves--;
  g_free (self->save_problem);
  self->save_problem = call->error ? g_strdup (call->error->message) : NULL;
  if (g_strcmp0 (call->result, call->text) == 0) {
    g_free (self->on_disk);
    self->on_disk = g_steal_pointer (&call->result);
    self->is_in_conflict = FALSE;
    gtk_text_buffer_set_modified (GTK_TEXT_BUFFER (self), !shows (self, self->on_disk));
  } else if (call->result) {
    take_file (self, g_steal_pointer (&call->result));
  }
  announce (self);
}

void
tdad_document_save (TdadDocument *self)
{
  if (!tdad_document_is_modified (self) || tdad_document_is_saving (self))
    return;

  g_autofree char *shown = tdad_document_dup_text (self);
  g_autofree char *with_lf = tdad_text_with_lf (shown);
  g_autoptr (GString) text = g_string_new (with_lf);
  if (strstr (self->on_disk, "\r\n"))
    g_string_replace (text, "\n", "\r\n", 0);
  self->n_saves++;
  start_call (self, (TdadBackgroundCall){ .work = write_file,
                                          .done = on_written,
                                          .text = text->str,
                                          .detail = self->on_disk });
}

void
tdad_document_discard (TdadDocument *self)
{
  if (self->on_disk)
    show_file (self);
  announce (self);
}

/* Records which version of the file was being edited, so that a later change to the file shows as a
 * conflict. */
static char *
dup_aside_heading (TdadDocument *self)
{
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, self->on_disk, -1);

  return g_strdup_printf ("tdad-unsaved 1 %s\n", self->is_in_conflict ? "conflict" : hash);
}

void
tdad_document_set_aside (TdadDocument *self)
{
  g_autofree char *path = g_strconcat (ASIDE_FOLDER, self->path, NULL);
  g_autofree char *heading = dup_aside_heading (self);
  g_autofree char *typed = tdad_document_dup_text (self);
  g_autofree char *text = g_strconcat (heading, typed, NULL);
  g_autoptr (GError) error = NULL;

  if (!tdad_own_files_ignore_local (self->root, &error)
      || !tdad_file_write_text (self->root, path, text, &error))
    g_printerr ("tdad-desktop: %s\n", error->message);
}

static gpointer
read_aside (const TdadBackgroundCall *call, GError **error)
{
  g_autofree char *path = g_strconcat (ASIDE_FOLDER, call->name, NULL);

  return tdad_file_read_text (call->root, path, NULL);
}

static void
on_aside_read (gpointer owner, TdadBackgroundCall *call)
{
  TdadDocument *self = owner;
  g_autofree char *path = g_strconcat (ASIDE_FOLDER, self->path, NULL);
  const char *heading_end = call->result ? strchr (call->result, '\n') : NULL;

  if (!heading_end || !self->on_disk)
    return;

  g_autofree char *heading = dup_aside_heading (self);
  show_text (self, heading_end + 1);
  self->is_in_conflict = !g_str_has_prefix (call->result, heading) && !shows (self, self->on_disk);
  tdad_file_remove_tree (self->root, path);
  announce (self);
}

const char *
tdad_document_get_path (TdadDocument *self)
{
  return self->path;
}

gboolean
tdad_document_is_loaded (TdadDocument *self)
{
  return self->on_disk != NULL;
}

gboolean
tdad_document_is_modified (TdadDocument *self)
{
  return self->on_disk && gtk_text_buffer_get_modified (GTK_TEXT_BUFFER (self));
}

gboolean
tdad_document_is_saving (TdadDocument *self)
{
  return self->n_saves > 0;
}

gboolean
tdad_document_is_in_conflict (TdadDocument *self)
{
  return self->is_in_conflict;
}

const char *
tdad_document_get_problem (TdadDocument *self)
{
  return self->save_problem ? self->save_problem : self->read_problem;
}

/* During a conflict, undoing all typing gives the old text. That differs from the file, so it is
 * still unsaved. */
static void
tdad_document_modified_changed (GtkTextBuffer *buffer)
{
  TdadDocument *self = TDAD_DOCUMENT (buffer);

  if (self->is_in_conflict && !gtk_text_buffer_get_modified (buffer))
    gtk_text_buffer_set_modified (buffer, TRUE);
  announce (self);
}

static void
tdad_document_finalize (GObject *object)
{
  TdadDocument *self = TDAD_DOCUMENT (object);

  g_free (self->root);
  g_free (self->path);
  g_free (self->on_disk);
  g_free (self->read_problem);
  g_free (self->save_problem);
  G_OBJECT_CLASS (tdad_document_parent_class)->finalize (object);
}

static void
tdad_document_class_init (TdadDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_document_finalize;
  GTK_TEXT_BUFFER_CLASS (klass)->modified_changed = tdad_document_modified_changed;
  state_changed_signal = g_signal_new ("state-changed", TDAD_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
tdad_document_init (TdadDocument *self)
{
}

TdadDocument *
tdad_document_new (const char *root, const char *path, TdadReadFunc read)
{
  GtkSourceLanguage *language = gtk_source_language_manager_guess_language (
      gtk_source_language_manager_get_default (), path, NULL);
  TdadDocument *self = g_object_new (TDAD_TYPE_DOCUMENT, "language", language, NULL);

  self->root = g_strdup (root);
  self->path = g_strdup (path);
  self->read = read ? read : read_plain;
  tdad_document_reload (self);
  start_call (self, (TdadBackgroundCall){ .work = read_aside, .done = on_aside_read });
  return self;
}
