#include "ui/inspector/tdad-strength-view.h"
#include "proof/mutation/tdad-ast-grep.h"
#include "status/tdad-strength-wording.h"
#include "ui/dialogs/tdad-trust-dialog.h"
#include "ui/model/tdad-background-call.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include "workspace/mutation/tdad-mutate.h"
#include <glib/gi18n.h>

#define MOST_SURVIVORS 5

struct _TdadStrengthView {
  AdwBin parent_instance;
  GtkLabel *challenge;
  GtkLabel *mutants;
  GtkLabel *caveat;
  GtkBox *survivors;
  GtkWidget *changes_button;
  GtkButton *start_button;
  GtkWidget *progress;
  GtkLabel *progress_label;
  TdadSubject *subject;
  TdadNavigator *navigator;
  GCancellable *cancel; /* NULL unless it measures, perhaps another feature than it shows */
};

G_DEFINE_FINAL_TYPE (TdadStrengthView, tdad_strength_view, ADW_TYPE_BIN)

static GtkWidget *
add_label (GtkWidget *box, const char *text)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                   "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  gtk_box_append (GTK_BOX (box), label);
  return label;
}

static void
add_caption (GtkWidget *box, const char *text)
{
  GtkWidget *label = add_label (box, text);

  gtk_widget_add_css_class (label, "caption");
  gtk_widget_add_css_class (label, "quiet");
}

static void
add_survivor (TdadStrengthView *self, const TdadSurvivor *survivor)
{
  g_autofree char *words = tdad_survivor_describe (survivor);
  g_autofree char *place = g_strdup_printf ("%s:%u", survivor->file, survivor->line);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *texts = gtk_box_new (GTK_ORIENTATION_VERTICAL, 1);
  GtkWidget *icon = g_object_new (GTK_TYPE_IMAGE, "icon-name", "tdad-flag-symbolic", "valign",
                                  GTK_ALIGN_START, "margin-top", 1, "tooltip-text",
                                  _("A test may be missing here. This blocks nothing."), NULL);

  gtk_widget_add_css_class (icon, "warning");
  add_label (texts, words);
  add_caption (texts, place);
  gtk_box_append (GTK_BOX (row), icon);
  gtk_box_append (GTK_BOX (row), texts);
  gtk_box_append (self->survivors, row);
}

static void
show_survivors (TdadStrengthView *self, GPtrArray *survivors)
{
  guint n_shown = MIN (survivors->len, MOST_SURVIVORS);
  g_autofree char *rest = g_strdup_printf (
      ngettext ("and %u more", "and %u more", survivors->len - n_shown), survivors->len - n_shown);

  tdad_look_clear_box (self->survivors);
  gtk_widget_set_visible (GTK_WIDGET (self->survivors), n_shown > 0);
  for (guint i = 0; i < n_shown; i++)
    add_survivor (self, survivors->pdata[i]);
  if (survivors->len > n_shown)
    add_caption (GTK_WIDGET (self->survivors), rest);
}

static void
show_capitalized (GtkLabel *label, const char *text)
{
  g_autofree char *sentence = tdad_wording_dup_capitalized (text);

  tdad_look_show_text (label, sentence);
}

static void
update (TdadStrengthView *self, gboolean is_other)
{
  const TdadNodeStatus *status = tdad_subject_get_node_status (self->subject);
  const TdadExplanation *why = tdad_subject_get_explanation (self->subject);
  gboolean is_shown = why && tdad_strength_is_worth_showing (why->strength, status->state);

  gtk_widget_set_visible (GTK_WIDGET (self), is_shown);
  if (!is_shown)
    return;

  g_autofree char *mutants = tdad_strength_describe_mutants (why->strength);
  g_autofree char *caveat = tdad_strength_describe_caveat (why->strength);
  g_autofree char *sentence = caveat ? tdad_feedback_dup_sentence (caveat) : NULL;

  show_capitalized (self->challenge, tdad_strength_describe_challenge (why->strength));
  show_capitalized (self->mutants, mutants);
  tdad_look_show_text (self->caveat, sentence);
  show_survivors (self, why->strength->survivors);
  gtk_widget_set_visible (self->changes_button, why->strength->survivors->len > 0
                                                    && (status->has_job || why->record->commit));
  gtk_button_set_label (self->start_button, why->strength->mutation == TDAD_MUTATION_NOT_MEASURED
                                                ? _("Try Mutants")
                                                : _("Try Mutants Again"));
  gtk_widget_set_visible (GTK_WIDGET (self->start_button),
                          !self->cancel && !status->has_job && status->has_tests);
  gtk_widget_set_visible (self->progress, self->cancel != NULL);
}

static gpointer
mutate (const TdadBackgroundCall *call, GError **error)
{
  g_autoptr (GCancellable) cancel = (GCancellable *)call->constant;
  TdadRunOptions options = { .cancel = cancel };
  g_autofree char *ast_grep = tdad_ast_grep_find ();

  if (!ast_grep && (!call->option || !tdad_ast_grep_install (&options, error)))
    return NULL;
  return tdad_mutate_feature (call->project, call->node, &options, error);
}

static void start (TdadStrengthView *self, TdadProject *project, gboolean may_install);

static void
on_install_confirmed (TdadStrengthView *self)
{
  start (self, tdad_subject_get_status (self->subject)->project, TRUE);
}

static void
offer_install (TdadStrengthView *self)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), _("Install ast-grep?"),
      _("TDAD needs ast-grep to find code to mutate. npm downloads it into TDAD’s own folder, and "
        "your project stays as it is.")));

  adw_message_dialog_add_responses (dialog, "close", _("_Cancel"), "install", _("_Install"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "install", ADW_RESPONSE_SUGGESTED);
  g_signal_connect_object (dialog, "response::install", G_CALLBACK (on_install_confirmed), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* The store has the result, so the next status shows it. */
static void
on_finished (gpointer owner, TdadBackgroundCall *call)
{
  TdadStrengthView *self = owner;
  g_autoptr (GCancellable) cancel = g_steal_pointer (&self->cancel);
  const TdadStrength *strength = call->result;

  if (!cancel)
    return;
  update (self, FALSE);
  if (g_cancellable_is_cancelled (cancel))
    return;

  g_autofree char *obstacle = strength && strength->mutation != TDAD_MUTATION_MEASURED
                                  ? tdad_strength_describe_caveat (strength)
                                  : NULL;
  if (call->error || obstacle)
    tdad_feedback_error (owner, _("No Mutants Were Tried"),
                         call->error ? call->error->message : obstacle);
  else if (!strength)
    offer_install (self);
}

static void
start (TdadStrengthView *self, TdadProject *project, gboolean may_install)
{
  const TdadNode *feature
      = tdad_graph_get_feature (project->graph, tdad_subject_get_node (self->subject)->key);

  if (self->cancel || !feature)
    return;

  g_autofree char *activity = g_strdup_printf (_("Trying mutants of “%s”…"), feature->title);
  self->cancel = g_cancellable_new ();
  tdad_look_set_text (self->progress_label, activity);
  update (self, FALSE);
  tdad_background_call_start (
      self, &(TdadBackgroundCall){ .work = mutate,
                                   .done = on_finished,
                                   .free_result = (GDestroyNotify)tdad_strength_free,
                                   .project = project,
                                   .node = feature,
                                   .constant = g_object_ref (self->cancel),
                                   .option = may_install });
}

static void
on_trusted (GtkWidget *widget, TdadProject *project, gpointer data)
{
  start (TDAD_STRENGTH_VIEW (widget), project, FALSE);
}

static void
measure (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_trust_dialog_ask (widget, TDAD_STRENGTH_VIEW (widget)->navigator, on_trusted, NULL, g_free);
}

static void
stop (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_cancellable_cancel (TDAD_STRENGTH_VIEW (widget)->cancel);
}

void
tdad_strength_view_bind (TdadStrengthView *self, TdadSubject *subject, TdadNavigator *navigator)
{
  self->subject = g_object_ref (subject);
  self->navigator = g_object_ref (navigator);
  tdad_subject_watch (subject, self, G_CALLBACK (update));
}

static void
tdad_strength_view_dispose (GObject *object)
{
  TdadStrengthView *self = TDAD_STRENGTH_VIEW (object);

  g_cancellable_cancel (self->cancel);
  g_clear_object (&self->cancel);
  g_clear_object (&self->subject);
  g_clear_object (&self->navigator);
  G_OBJECT_CLASS (tdad_strength_view_parent_class)->dispose (object);
}

static void
tdad_strength_view_class_init (TdadStrengthViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_strength_view_dispose;
  gtk_widget_class_install_action (widget_class, "strength.measure", NULL, measure);
  gtk_widget_class_install_action (widget_class, "strength.stop", NULL, stop);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("strength-view"));
  gtk_widget_class_bind_template_child (widget_class, TdadStrengthView, challenge);
  gtk_widget_class_bind_template_child (widget_class, TdadStrengthView, mutants);
  gtk_widget_class_bind_template_child (widget_class, TdadStrengthView, caveat);
  gtk_widget_class_bind_template_child (widget_class, TdadStrengthView, survivors);
  gtk_widget_class_bind_template_child (widget_class, TdadStrengthView, changes_button);
  gtk_widget_class_bind_template_child (widget_class, TdadStrengthView, start_button);
  gtk_widget_class_bind_template_child (widget_class, TdadStrengthView, progress);
  gtk_widget_class_bind_template_child (widget_class, TdadStrengthView, progress_label);
}

static void
tdad_strength_view_init (TdadStrengthView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
