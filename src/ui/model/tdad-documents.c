#include "ui/model/tdad-documents.h"
#include "base/tdad-text.h"

struct _TdadDocuments {
  GObject parent_instance;
  char *root;
  GPtrArray *open;    /* borrowed, for as long as each lives */
  GPtrArray *unsaved; /* owned */
};

G_DEFINE_FINAL_TYPE (TdadDocuments, tdad_documents, G_TYPE_OBJECT)

static guint changed_signal;

static void
forget (gpointer self, GObject *document)
{
  g_ptr_array_remove (TDAD_DOCUMENTS (self)->open, document);
}

static void
on_state_changed (TdadDocuments *self, TdadDocument *document)
{
  if (!tdad_document_is_modified (document))
    g_ptr_array_remove (self->unsaved, document);
  else if (!g_ptr_array_find (self->unsaved, document, NULL))
    g_ptr_array_add (self->unsaved, g_object_ref (document));
  g_signal_emit (self, changed_signal, 0);
}

TdadDocument *
tdad_documents_open (TdadDocuments *self, const char *path, TdadReadFunc read)
{
  TdadDocument *document;

  for (guint i = 0; i < self->open->len; i++)
    if (g_str_equal (tdad_document_get_path (self->open->pdata[i]), path))
      return g_object_ref (self->open->pdata[i]);
  document = tdad_document_new (self->root, path, read);
  g_ptr_array_add (self->open, document);
  g_object_weak_ref (G_OBJECT (document), forget, self);
  g_signal_connect_object (document, "state-changed", G_CALLBACK (on_state_changed), self,
                           G_CONNECT_SWAPPED);
  return document;
}

void
tdad_documents_reload (TdadDocuments *self)
{
  for (guint i = 0; i < self->open->len; i++)
    tdad_document_reload (self->open->pdata[i]);
}

GPtrArray *
tdad_documents_get_unsaved (TdadDocuments *self)
{
  return self->unsaved;
}

char *
tdad_documents_dup_unsaved_names (TdadDocuments *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < self->unsaved->len; i++)
    g_ptr_array_add (
        names, g_filename_display_basename (tdad_document_get_path (self->unsaved->pdata[i])));
  return tdad_text_list (names);
}

void
tdad_documents_save_all (TdadDocuments *self, gboolean overwrite)
{
  for (guint i = 0; i < self->unsaved->len; i++)
    if (overwrite || !tdad_document_is_in_conflict (self->unsaved->pdata[i]))
      tdad_document_save (self->unsaved->pdata[i]);
}

gboolean
tdad_documents_is_saving (TdadDocuments *self)
{
  for (guint i = 0; i < self->unsaved->len; i++)
    if (tdad_document_is_saving (self->unsaved->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
tdad_documents_finalize (GObject *object)
{
  TdadDocuments *self = TDAD_DOCUMENTS (object);

  for (guint i = 0; i < self->open->len; i++)
    g_object_weak_unref (self->open->pdata[i], forget, self);
  g_ptr_array_unref (self->open);
  g_ptr_array_unref (self->unsaved);
  g_free (self->root);
  G_OBJECT_CLASS (tdad_documents_parent_class)->finalize (object);
}

static void
tdad_documents_class_init (TdadDocumentsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_documents_finalize;
  changed_signal = g_signal_new ("changed", TDAD_TYPE_DOCUMENTS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
tdad_documents_init (TdadDocuments *self)
{
  self->open = g_ptr_array_new ();
  self->unsaved = g_ptr_array_new_with_free_func (g_object_unref);
}

TdadDocuments *
tdad_documents_new (const char *root)
{
  TdadDocuments *self = g_object_new (TDAD_TYPE_DOCUMENTS, NULL);

  self->root = g_strdup (root);
  return self;
}
