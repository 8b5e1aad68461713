#include "ui/tdad-save-first.h"
#include "ui/dialogs/tdad-close-dialog.h"
#include "ui/editing/tdad-editor-edits.h"

#define DATA_KEY "tdad-save-first"

/* The workbench owns this, and everything that it points to. */
typedef struct {
  TdadInspector *inspector;
  TdadEditor *editor;
  TdadDocuments *documents;
  GtkWidget *widget;
  const char *action; /* interned; NULL unless one waits */
  GVariant *parameter;
  gboolean is_resuming;
  gboolean is_asking; /* about a conflict */
} Saver;

static Saver *
find_saver (GtkWidget *widget)
{
  Saver *self = g_object_get_data (G_OBJECT (widget), DATA_KEY);

  return self ? self : find_saver (gtk_widget_get_parent (widget));
}

static void
forget (Saver *self)
{
  self->action = NULL;
  g_clear_pointer (&self->parameter, g_variant_unref);
}

static void
free_saver (gpointer self)
{
  forget (self);
  g_free (self);
}

void
tdad_save_first_cancel (GtkWidget *widget)
{
  forget (find_saver (widget));
}

gboolean
tdad_save_first (GtkWidget *widget, const char *action, GVariant *parameter)
{
  Saver *self = find_saver (widget);

  if (self->is_resuming)
    return FALSE;
  tdad_inspector_commit (self->inspector);
  if (tdad_documents_get_unsaved (self->documents)->len > 0)
    tdad_editor_save_documents (self->editor);
  if (tdad_editor_is_settled (self->editor))
    return FALSE;
  forget (self);
  self->widget = widget;
  self->action = g_intern_string (action);
  self->parameter = parameter ? g_variant_ref (parameter) : NULL;
  return TRUE;
}

static void
continue_action (Saver *self, gboolean is_saved)
{
  const char *action = g_steal_pointer (&self->action);
  g_autoptr (GVariant) parameter = g_steal_pointer (&self->parameter);

  self->is_resuming = is_saved;
  if (action)
    gtk_widget_activate_action_variant (self->widget, action, parameter);
  self->is_resuming = FALSE;
}

static void
on_conflict_answered (GtkWidget *workbench, const char *response)
{
  Saver *self = find_saver (workbench);

  self->is_asking = FALSE;
  if (g_str_equal (response, "cancel"))
    forget (self);
  continue_action (self, FALSE);
}

/* If typing could not be saved, the action must not run. It would use a file that lacks the user's
 * changes. */
static void
resume (GtkWidget *workbench)
{
  Saver *self = find_saver (workbench);
  GPtrArray *unsaved = tdad_documents_get_unsaved (self->documents);
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (workbench));
  gboolean has_conflict = FALSE;

  if (!self->action || self->is_asking)
    return;
  for (guint i = 0; i < unsaved->len; i++) {
    has_conflict |= tdad_document_is_in_conflict (unsaved->pdata[i]);
    if (tdad_document_get_problem (unsaved->pdata[i])) {
      forget (self);
      tdad_close_dialog_report (window, unsaved->pdata[i]);
      return;
    }
  }
  self->is_asking = has_conflict;
  if (has_conflict)
    g_signal_connect_object (tdad_close_dialog_ask_to_save (window, self->documents), "response",
                             G_CALLBACK (on_conflict_answered), workbench, G_CONNECT_SWAPPED);
  else
    continue_action (self, TRUE);
}

static void
on_navigated (GtkWidget *workbench, TdadChange change)
{
  if (change & (TDAD_CHANGE_FOLDER | TDAD_CHANGE_SELECTION))
    tdad_save_first_cancel (workbench);
}

void
tdad_save_first_install (GtkWidget *workbench, TdadInspector *inspector, TdadEditor *editor,
                         TdadDocuments *documents)
{
  Saver saver = { .inspector = inspector, .editor = editor, .documents = documents };

  g_object_set_data_full (G_OBJECT (workbench), DATA_KEY, g_memdup2 (&saver, sizeof saver),
                          free_saver);
  g_signal_connect_object (editor, "settled", G_CALLBACK (resume), workbench, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "failed", G_CALLBACK (tdad_save_first_cancel), workbench,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (tdad_editor_get_navigator (editor), "changed", G_CALLBACK (on_navigated),
                           workbench, G_CONNECT_SWAPPED);
}
