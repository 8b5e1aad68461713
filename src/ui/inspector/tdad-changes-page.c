#include "ui/inspector/tdad-changes-page.h"
#include "git/tdad-diff.h"
#include "status/tdad-strength-wording.h"
#include "ui/inspector/tdad-patch-text.h"
#include "ui/model/tdad-background-call.h"
#include "ui/model/tdad-patch.h"
#include "ui/tdad-look.h"
#include "ui/tdad-source-view.h"
#include <glib/gi18n.h>

struct _TdadChangesPage {
  AdwBin parent_instance;
  GtkStack *stack;
  GtkLabel *caption;
  GtkLabel *size;
  TdadSourceView *view;
  TdadSubject *subject;
  char *shown;  /* the diff in the view */
  char *commit; /* the one that shows or is being read, or NULL */
  char *landed; /* its diff, once that is read */
};

G_DEFINE_FINAL_TYPE (TdadChangesPage, tdad_changes_page, ADW_TYPE_BIN)

static char *
describe_size (GPtrArray *patches)
{
  guint n_added = 0;
  guint n_removed = 0;

  for (guint i = 0; i < patches->len; i++) {
    n_added += ((TdadPatch *)patches->pdata[i])->n_added;
    n_removed += ((TdadPatch *)patches->pdata[i])->n_removed;
  }
  return g_strdup_printf (ngettext ("%u file, +%u −%u", "%u files, +%u −%u", patches->len),
                          patches->len, n_added, n_removed);
}

/* @diff may be NULL. The same one again keeps the user's place in it. */
static void
show_diff (TdadChangesPage *self, const char *diff, const char *caption)
{
  gtk_stack_set_visible_child_name (self->stack, diff && *diff ? "diff" : "empty");
  tdad_look_set_text (self->caption, caption);

  const TdadExplanation *explanation = tdad_subject_get_explanation (self->subject);
  g_autofree char *marked
      = diff && explanation ? tdad_strength_mark_diff (explanation->strength, diff) : NULL;
  if (!marked || g_strcmp0 (marked, self->shown) == 0)
    return;

  g_autoptr (GPtrArray) patches = tdad_patch_parse_all (marked);
  g_autofree char *size = describe_size (patches);

  g_free (self->shown);
  self->shown = g_steal_pointer (&marked);
  tdad_patch_text_write (gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view)), patches);
  tdad_look_set_text (self->size, size);
}

static gpointer
read_commit (const TdadBackgroundCall *call, GError **error)
{
  return tdad_diff_commit (call->root, call->name, error);
}

static void
show_landed (TdadChangesPage *self)
{
  g_autofree char *caption = g_strdup_printf (_("Landed as commit %.7s"), self->commit);

  show_diff (self, self->landed, caption);
}

static void
on_commit_read (gpointer owner, TdadBackgroundCall *call)
{
  TdadChangesPage *self = owner;

  if (!self->subject || g_strcmp0 (self->commit, call->name) != 0)
    return;
  /* A commit that a rebase has dropped leaves the page empty. */
  g_free (self->landed);
  self->landed = g_steal_pointer (&call->result);
  show_landed (self);
}

static void
show_commit (TdadChangesPage *self, const char *commit)
{
  if (g_strcmp0 (commit, self->commit) == 0) {
    /* Its survivors may have changed. */
    if (self->landed)
      show_landed (self);
    return;
  }
  g_clear_pointer (&self->landed, g_free);
  g_free (self->commit);
  self->commit = g_strdup (commit);
  if (commit)
    tdad_background_call_start (
        self, &(TdadBackgroundCall){ .work = read_commit,
                                     .done = on_commit_read,
                                     .free_result = g_free,
                                     .root = tdad_subject_get_status (self->subject)->project->root,
                                     .name = commit });
}

static void
update (TdadChangesPage *self, gboolean is_other)
{
  const TdadExplanation *explanation = tdad_subject_get_explanation (self->subject);
  const TdadNodeStatus *status = tdad_subject_get_node_status (self->subject);
  const char *of_seal = explanation ? explanation->seal_diff : NULL;
  const char *of_job = explanation && !(status->state == TDAD_STATE_REVIEW && of_seal)
                           ? explanation->job_diff
                           : NULL;
  const char *of_refactor = explanation && (!of_seal || status->decision == TDAD_DECISION_REFACTOR)
                                ? explanation->refactor_diff
                                : NULL;
  const char *commit
      = explanation && !of_job && !of_seal && !of_refactor ? explanation->record->commit : NULL;

  show_commit (self, commit);
  if (of_job)
    show_diff (self, of_job, _("Auto-Pilot’s work, not yet landed"));
  else if (of_refactor)
    show_diff (self, of_refactor, _("The proposed refactor"));
  else if (!commit)
    show_diff (self, of_seal, _("Since the tests were sealed"));
}

GtkWidget *
tdad_changes_page_new (TdadSubject *subject)
{
  TdadChangesPage *self = g_object_new (TDAD_TYPE_CHANGES_PAGE, NULL);

  self->subject = g_object_ref (subject);
  tdad_subject_watch (subject, self, G_CALLBACK (update));
  return GTK_WIDGET (self);
}

static void
tdad_changes_page_dispose (GObject *object)
{
  TdadChangesPage *self = TDAD_CHANGES_PAGE (object);

  g_clear_object (&self->subject);
  g_clear_pointer (&self->shown, g_free);
  g_clear_pointer (&self->landed, g_free);
  g_clear_pointer (&self->commit, g_free);
  G_OBJECT_CLASS (tdad_changes_page_parent_class)->dispose (object);
}

static void
tdad_changes_page_class_init (TdadChangesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_changes_page_dispose;
  g_type_ensure (TDAD_TYPE_SOURCE_VIEW);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("changes-page"));
  gtk_widget_class_bind_template_child (widget_class, TdadChangesPage, stack);
  gtk_widget_class_bind_template_child (widget_class, TdadChangesPage, caption);
  gtk_widget_class_bind_template_child (widget_class, TdadChangesPage, size);
  gtk_widget_class_bind_template_child (widget_class, TdadChangesPage, view);
}

static void
tdad_changes_page_init (TdadChangesPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_source_buffer_set_highlight_matching_brackets (
      GTK_SOURCE_BUFFER (gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view))), FALSE);
}
