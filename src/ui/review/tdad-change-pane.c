#include "ui/review/tdad-change-pane.h"
#include "ui/diff/tdad-diff-view.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include "ui/tdad-source-view.h"
#include <glib/gi18n.h>

struct _TdadChangePane {
  AdwBin parent_instance;
  GtkStack *stack;
  TdadDiffView *diff;
  GtkToggleButton *since_toggle;
  GtkLabel *spec_hint;
  GtkWidget *undo_button;
  GtkWidget *restore_button;
  TdadSourceView *spec;
  TdadReview *review;
  char *since; /* the diff since the last review, once it has been read */
  gboolean is_reading_since;
  char *earlier_spec; /* see TdadReviewDraft */
};

G_DEFINE_FINAL_TYPE (TdadChangePane, tdad_change_pane, ADW_TYPE_BIN)

enum { EDITED, OPEN_FILE, N_SIGNALS };
static guint signals[N_SIGNALS];

/* The diff */

static gpointer
read_since (const TdadBackgroundCall *call, GError **error)
{
  g_autoptr (TdadReview) review = (TdadReview *)call->constant;

  return tdad_change_versions_diff_since (review->diff->versions, review->reviewed, error);
}

static void show_diff (TdadChangePane *self);

static void
on_since_read (gpointer owner, TdadBackgroundCall *call)
{
  TdadChangePane *self = owner;

  self->is_reading_since = FALSE;
  if (!self->review)
    return;
  if (g_str_equal (call->name, self->review->stamp)) {
    self->since = g_steal_pointer (&call->result);
    tdad_feedback_failure (owner, _("Cannot Compare With Your Last Review"), call->error);
    if (call->error)
      gtk_toggle_button_set_active (self->since_toggle, FALSE);
  }
  show_diff (self);
}

static void
show_diff (TdadChangePane *self)
{
  TdadReview *review = self->review;
  gboolean wants_since = review->reviewed && gtk_toggle_button_get_active (self->since_toggle);

  if (wants_since && !self->since && !self->is_reading_since) {
    self->is_reading_since = TRUE;
    tdad_background_call_start (
        self, &(TdadBackgroundCall){ read_since, on_since_read, g_free, .name = review->stamp,
                                     .constant = tdad_review_ref (review) });
  }
  tdad_diff_view_set_diff (self->diff,
                           wants_since && self->since ? self->since : review->diff->text,
                           review->strength, (const char *const *)review->item->flags);
}

void
tdad_change_pane_toggle_since (TdadChangePane *self)
{
  gtk_toggle_button_set_active (self->since_toggle,
                                !gtk_toggle_button_get_active (self->since_toggle));
}

void
tdad_change_pane_finish_comment (TdadChangePane *self)
{
  tdad_diff_view_finish_comment (self->diff);
}

static void
on_open_file (TdadChangePane *self, const char *path, guint line)
{
  g_signal_emit (self, signals[OPEN_FILE], 0, path, line);
}

/* The spec */

static GtkTextBuffer *
get_spec_buffer (TdadChangePane *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->spec));
}

/* NULL unless the user has changed it. */
static char *
dup_edited_spec (TdadChangePane *self)
{
  g_autofree char *text = NULL;

  g_object_get (get_spec_buffer (self), "text", &text, NULL);
  return self->review->spec && !g_str_equal (text, self->review->spec) ? g_steal_pointer (&text)
                                                                       : NULL;
}

static void
show_spec_state (TdadChangePane *self)
{
  g_autofree char *edited = dup_edited_spec (self);

  tdad_look_set_text (self->spec_hint,
                      edited ? _("You have edited this spec. Your answer uses your version.")
                      : self->earlier_spec
                          ? _("An agent has rewritten this spec since you edited it.")
                          : _("You can edit this spec before you approve it."));
  gtk_widget_set_visible (self->undo_button, edited != NULL);
  gtk_widget_set_visible (self->restore_button, self->earlier_spec && !edited);
}

static void
show_spec (TdadChangePane *self, const char *text)
{
  GtkTextIter start;

  gtk_text_buffer_begin_irreversible_action (get_spec_buffer (self));
  tdad_source_view_show (self->spec, "gherkin", text);
  gtk_text_buffer_end_irreversible_action (get_spec_buffer (self));
  gtk_text_buffer_get_start_iter (get_spec_buffer (self), &start);
  gtk_text_buffer_place_cursor (get_spec_buffer (self), &start);
  show_spec_state (self);
}

/* The user's edit of an earlier spec must not hide the agent's new one, and must not be lost
 * either. So the pane shows the new spec, and offers to restore the edit. */
static void
show_spec_of_draft (TdadChangePane *self, const TdadReviewDraft *draft)
{
  const char *spec = self->review->spec;
  gboolean is_outdated = draft->spec && g_strcmp0 (draft->spec_before, spec) != 0
                         && g_strcmp0 (draft->spec, spec) != 0;

  g_free (self->earlier_spec);
  self->earlier_spec = g_strdup (is_outdated ? draft->spec : draft->earlier_spec);
  if (spec)
    show_spec (self, draft->spec && !is_outdated ? draft->spec : spec);
}

/* Ctrl+Z undoes this. */
static void
replace_spec (TdadChangePane *self, const char *text)
{
  GtkTextBuffer *buffer = get_spec_buffer (self);
  GtkTextIter start, end;

  gtk_widget_grab_focus (GTK_WIDGET (self->spec));
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, text, -1);
  gtk_text_buffer_end_user_action (buffer);
}

static void
discard_spec (GtkWidget *widget, const char *action, GVariant *parameter)
{
  replace_spec (TDAD_CHANGE_PANE (widget), TDAD_CHANGE_PANE (widget)->review->spec);
}

static void
restore_spec (GtkWidget *widget, const char *action, GVariant *parameter)
{
  replace_spec (TDAD_CHANGE_PANE (widget), TDAD_CHANGE_PANE (widget)->earlier_spec);
}

/* The pane */

static void
on_edited (TdadChangePane *self)
{
  if (!self->review)
    return;
  show_spec_state (self);
  g_signal_emit (self, signals[EDITED], 0);
}

void
tdad_change_pane_show (TdadChangePane *self, TdadReview *review, const TdadReviewDraft *draft)
{
  g_autoptr (TdadReview) before = self->review;

  self->review = tdad_review_ref (review);
  if (!before || !g_str_equal (before->stamp, review->stamp)) {
    g_clear_pointer (&self->since, g_free);
    gtk_toggle_button_set_active (self->since_toggle, FALSE);
  }
  gtk_widget_set_visible (GTK_WIDGET (self->since_toggle), review->reviewed != NULL);
  tdad_diff_view_set_can_comment (self->diff,
                                  review->question.takes_note && review->diff->versions);
  show_diff (self);
  if (draft) {
    tdad_diff_view_set_comments (self->diff, draft->comments);
    show_spec_of_draft (self, draft);
  }
  gtk_stack_set_visible_child_name (self->stack, review->spec         ? "spec"
                                                 : review->diff->text ? "diff"
                                                                      : "none");
}

void
tdad_change_pane_fill_draft (TdadChangePane *self, TdadReviewDraft *draft)
{
  GPtrArray *comments = tdad_diff_view_get_comments (self->diff);

  for (guint i = 0; i < comments->len; i++)
    g_ptr_array_add (draft->comments, tdad_diff_comment_copy (comments->pdata[i]));
  draft->spec = dup_edited_spec (self);
  draft->spec_before = draft->spec ? g_strdup (self->review->spec) : NULL;
  draft->earlier_spec = g_strdup (self->earlier_spec);
}

void
tdad_change_pane_go_to_file (TdadChangePane *self, const char *path)
{
  if (tdad_diff_view_go_to (self->diff, path, 0))
    gtk_widget_grab_focus (GTK_WIDGET (self->diff));
}

void
tdad_change_pane_find (TdadChangePane *self)
{
  if (gtk_stack_get_visible_child (self->stack) == GTK_WIDGET (self->diff))
    gtk_widget_activate_action (GTK_WIDGET (self->diff), "diff.find", NULL);
}

static gboolean
tdad_change_pane_grab_focus (GtkWidget *widget)
{
  TdadChangePane *self = TDAD_CHANGE_PANE (widget);

  return self->review && (self->review->spec || self->review->diff->text)
         && gtk_widget_grab_focus (self->review->spec ? GTK_WIDGET (self->spec)
                                                      : GTK_WIDGET (self->diff));
}

static void
tdad_change_pane_dispose (GObject *object)
{
  TdadChangePane *self = TDAD_CHANGE_PANE (object);

  g_clear_pointer (&self->review, tdad_review_unref);
  g_clear_pointer (&self->earlier_spec, g_free);
  g_clear_pointer (&self->since, g_free);
  G_OBJECT_CLASS (tdad_change_pane_parent_class)->dispose (object);
}

static void
tdad_change_pane_class_init (TdadChangePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_change_pane_dispose;
  widget_class->grab_focus = tdad_change_pane_grab_focus;
  signals[EDITED] = g_signal_new ("edited", TDAD_TYPE_CHANGE_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
  signals[OPEN_FILE] = g_signal_new ("open-file", TDAD_TYPE_CHANGE_PANE, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_UINT);
  g_type_ensure (TDAD_TYPE_DIFF_VIEW);
  g_type_ensure (TDAD_TYPE_SOURCE_VIEW);
  gtk_widget_class_install_action (widget_class, "spec.discard", NULL, discard_spec);
  gtk_widget_class_install_action (widget_class, "spec.restore", NULL, restore_spec);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("change-pane"));
  gtk_widget_class_bind_template_child (widget_class, TdadChangePane, stack);
  gtk_widget_class_bind_template_child (widget_class, TdadChangePane, diff);
  gtk_widget_class_bind_template_child (widget_class, TdadChangePane, since_toggle);
  gtk_widget_class_bind_template_child (widget_class, TdadChangePane, spec_hint);
  gtk_widget_class_bind_template_child (widget_class, TdadChangePane, undo_button);
  gtk_widget_class_bind_template_child (widget_class, TdadChangePane, restore_button);
  gtk_widget_class_bind_template_child (widget_class, TdadChangePane, spec);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_open_file);
  gtk_widget_class_bind_template_callback (widget_class, show_diff);
}

static void
tdad_change_pane_init (TdadChangePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tdad_diff_view_add_tool (self->diff, GTK_WIDGET (self->since_toggle));
  g_signal_connect_object (get_spec_buffer (self), "changed", G_CALLBACK (on_edited), self,
                           G_CONNECT_SWAPPED);
}
