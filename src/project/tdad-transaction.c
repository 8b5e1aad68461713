#include "project/tdad-transaction.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json-rewrite.h"
#include "base/tdad-json.h"
#include "base/tdad-lock.h"
#include "project/tdad-naming.h"
#include "project/tdad-own-files.h"
#include "project/tdad-step.h"
#include "project/tdad-workflow-reader.h"
#include <glib/gi18n.h>

#define EDIT_LOCK TDAD_STATE_FOLDER "/edit.lock"
#define EMPTY_WORKFLOW "{\"version\": \"1.0\", \"nodes\": [], \"edges\": []}"

typedef struct {
  char *path;
  char *original;  /* NULL if there was no file */
  char *unchanged; /* how the original formats, to tell whether it was edited */
  JsonObject *json;
} Document;

struct TdadTransaction {
  TdadLock *lock;
  TdadProject *project;
  GPtrArray *documents;
  TdadJournal *journal;
};

static void
free_document (gpointer data)
{
  Document *document = data;

  g_free (document->path);
  g_free (document->original);
  g_free (document->unchanged);
  json_object_unref (document->json);
  g_free (document);
}

TdadTransaction *
tdad_transaction_begin (const char *root, GError **error)
{
  TdadLock *lock
      = tdad_own_files_ignore_local (root, error) ? tdad_lock_take (root, EDIT_LOCK, error) : NULL;

  if (lock == NULL)
    return NULL;

  TdadTransaction *self = g_new0 (TdadTransaction, 1);
  self->lock = lock;
  self->project = tdad_project_load (root);
  self->documents = g_ptr_array_new_with_free_func (free_document);
  self->journal = tdad_journal_new (self->project->root);
  return self;
}

const TdadProject *
tdad_transaction_get_project (TdadTransaction *self)
{
  return self->project;
}

JsonObject *
tdad_transaction_open (TdadTransaction *self, const char *folder_key, GError **error)
{
  g_autofree char *path = tdad_name_workflow_file (folder_key);
  g_autofree char *text = NULL;

  for (guint i = 0; i < self->documents->len; i++)
    if (g_str_equal (((Document *)self->documents->pdata[i])->path, path))
      return ((Document *)self->documents->pdata[i])->json;

  if (!tdad_file_read_optional (self->project->root, path, &text, error))
    return NULL;

  JsonObject *json = tdad_workflow_parse (path, text != NULL ? text : EMPTY_WORKFLOW, error);
  if (json == NULL)
    return NULL;

  Document *document = g_new0 (Document, 1);
  document->path = g_steal_pointer (&path);
  document->original = g_steal_pointer (&text);
  document->unchanged = tdad_json_format (json);
  document->json = json;
  g_ptr_array_add (self->documents, document);
  return json;
}

static gboolean
write_document (TdadTransaction *self, Document *document, GError **error)
{
  const char *root = self->project->root;
  g_autofree char *formatted = tdad_json_format (document->json);

  if (g_str_equal (formatted, document->unchanged))
    return TRUE;

  /* Editors and agents do not take our lock. */
  g_autofree char *current = tdad_file_read_text (root, document->path, NULL);
  if (g_strcmp0 (current, document->original) != 0)
    return tdad_fail_cannot_run (error, _("%s: another program changed it just now; try again"),
                                 document->path);

  g_autofree char *text = tdad_json_rewrite (document->original, document->json);
  if (strlen (text) > (gsize)TDAD_FILE_LIMIT_MB * 1024 * 1024)
    return tdad_fail_invalid (error, _("%s: would be larger than the limit of %d MB"),
                              document->path, TDAD_FILE_LIMIT_MB);
  return tdad_journal_write (self->journal, document->path, text, error);
}

TdadJournal *
tdad_transaction_get_journal (TdadTransaction *self)
{
  return self->journal;
}

TdadJournal *
tdad_transaction_finish (TdadTransaction *self, gboolean has_succeeded)
{
  TdadJournal *journal = self->journal;

  self->journal = tdad_journal_new (self->project->root);
  if (has_succeeded)
    return journal;
  tdad_journal_roll_back (journal);
  tdad_journal_free (journal);
  return NULL;
}

gboolean
tdad_transaction_commit (TdadTransaction *self, GError **error)
{
  for (guint i = 0; i < self->documents->len; i++) {
    if (!write_document (self, self->documents->pdata[i], error)) {
      tdad_journal_roll_back (self->journal);
      return FALSE;
    }
  }

  g_autofree char *mark = g_uuid_string_random ();
  if (!tdad_is_called_by_agent ())
    tdad_file_write_text (self->project->root, TDAD_EDIT_MARK, mark, NULL);

  g_autoptr (TdadProject) before = self->project;
  self->project = tdad_project_load (before->root);
  g_ptr_array_set_size (self->documents, 0);
  return TRUE;
}

void
tdad_transaction_free (TdadTransaction *self)
{
  g_ptr_array_unref (self->documents);
  tdad_project_unref (self->project);
  tdad_journal_free (self->journal);
  tdad_lock_release (self->lock);
  g_free (self);
}
