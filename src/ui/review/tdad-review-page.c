#include "ui/review/tdad-review-page.h"
#include "base/tdad-text.h"
#include "job/tdad-decide.h"
#include "job/tdad-take-over.h"
#include "review/tdad-review-answer.h"
#include "status/report/tdad-report-wording.h"
#include "ui/dialogs/tdad-message-dialog.h"
#include "ui/model/tdad-background-call.h"
#include "ui/model/tdad-wording.h"
#include "ui/review/tdad-answer-bar.h"
#include "ui/review/tdad-change-pane.h"
#include "ui/review/tdad-draft-keeper.h"
#include "ui/review/tdad-review-brief.h"
#include "ui/review/tdad-review-details.h"
#include "ui/review/tdad-review-tools.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

#define TYPING_PAUSE_MS 500

typedef struct {
  TdadStatus *status;
  TdadInboxItem *item;
} Request;

struct _TdadReviewPage {
  GtkBox parent_instance;
  GtkWidget *back_button;
  GtkLabel *title;
  GtkLabel *subtitle;
  GtkWidget *tabs;
  GtkToggleButton *change_tab;
  GtkToggleButton *details_tab;
  GtkToggleButton *details_toggle;
  GtkWidget *preview_button;
  GtkWidget *newer_notice;
  TdadReviewBrief *brief;
  AdwLeaflet *panes;
  TdadChangePane *change;
  TdadReviewDetails *details;
  TdadAnswerBar *bar;
  TdadNavigator *navigator;
  TdadControl *control;
  TdadSubject *subject;
  TdadDraftKeeper *drafts;

  Request wanted; /* the newest */
  char *wanted_path;
  gboolean is_loading;
  gboolean is_outdated;   /* another request came after the load began */
  TdadReview *review;     /* what shows */
  TdadReview *newer;      /* held back, or NULL */
  TdadReview *to_confirm; /* what the open dialog is about */
  gboolean was_away;      /* the user was not reading, so a newer version may replace the page */
  gboolean is_filling;
  gboolean is_answering;
  gboolean shows_back;
  guint save_source;
  guint fold_source;
};

G_DEFINE_FINAL_TYPE (TdadReviewPage, tdad_review_page, GTK_TYPE_BOX)

static guint answered_signal;

/* The draft */

static TdadReviewDraft *
dup_draft (TdadReviewPage *self)
{
  TdadReviewDraft *draft = tdad_review_draft_new ();

  draft->note = g_strdup (tdad_answer_bar_get_note (self->bar));
  tdad_change_pane_fill_draft (self->change, draft);
  return draft;
}

static void
save_draft (gpointer data)
{
  TdadReviewPage *self = data;
  g_autoptr (TdadReviewDraft) draft = dup_draft (self);

  self->save_source = 0;
  tdad_draft_keeper_put (self->drafts, self->review, draft);
}

static void
finish_draft (TdadReviewPage *self)
{
  if (self->review)
    tdad_change_pane_finish_comment (self->change);
  if (self->save_source == 0)
    return;
  g_source_remove (self->save_source);
  save_draft (self);
}

static void
on_edited (TdadReviewPage *self)
{
  if (self->is_filling || !self->review)
    return;

  g_autoptr (TdadReviewDraft) draft = dup_draft (self);
  tdad_answer_bar_set_comment_count (self->bar, draft->comments->len);
  g_clear_handle_id (&self->save_source, g_source_remove);
  self->save_source = g_timeout_add_once (TYPING_PAUSE_MS, save_draft, self);
}

/* Showing */

/* Until the next item has been read, no key may act on the one that still shows. */
static gboolean
is_ready (TdadReviewPage *self)
{
  return self->review && !self->is_answering
         && g_str_equal (self->review->item->id, self->wanted.item->id);
}

static void
update_actions (TdadReviewPage *self)
{
  const TdadReview *review = is_ready (self) ? self->review : NULL;
  gboolean is_idle = tdad_control_get_running (self->control) == TDAD_RUNNING_NOTHING;
  gboolean is_current = review && review->item->is_current;
  gboolean has_app = self->review && self->review->status->project->config->servers->len > 0
                     && !self->review->spec;
  const struct {
    const char *name;
    gboolean is_enabled;
  } states[] = {
    { "review.answer", review != NULL },
    { "review.reset", review && review->question.labels[TDAD_CHOICE_RESET] },
    { "review.take-over", is_idle && review && review->diff->kind == TDAD_FEATURE_DIFF_JOB
                              && tdad_take_over_is_possible (review->feature) },
    { "review.edit-message", review && review->question.has_commit_message },
    { "review.preview", is_current && has_app },
    { "review.revert", is_idle && is_current && review->diff->kind == TDAD_FEATURE_DIFF_LANDING
                           && review->diff->versions },
    { "review.open-editor", review && review->diff->text },
    { "review.open-terminal", review != NULL },
    { "review.show-feature", review != NULL },
    { "review.toggle-since", review && review->reviewed },
    { "review.show-newer", self->newer != NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (states); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), states[i].name, states[i].is_enabled);
  gtk_widget_set_visible (self->preview_button, has_app);
  gtk_widget_set_visible (self->newer_notice, self->newer != NULL);
}

static char *
describe_place (const TdadReview *review)
{
  const TdadInboxItem *item = review->item;
  const TdadNode *folder = review->feature->node->parent;
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (4, g_free, TRUE);
  g_autofree char *time = tdad_wording_dup_time (item->at);
  g_autofree char *effort = tdad_wording_dup_effort (NULL, item->seconds, item->cost_usd);

  if (folder->parent)
    g_ptr_array_add (parts, tdad_wording_dup_title (folder));
  if (item->is_landing && item->at > 0)
    g_ptr_array_add (parts, g_strdup_printf (_("Landed %s"), time));
  if (item->commit)
    g_ptr_array_add (parts, g_strndup (item->commit, 7));
  if (item->is_reverted)
    g_ptr_array_add (parts, g_strdup (_("Reverted")));
  else if (!item->is_landing || review->feature->condition != TDAD_CONDITION_GREEN)
    g_ptr_array_add (parts, tdad_wording_dup_word (review->feature));
  if (*effort)
    g_ptr_array_add (parts, g_steal_pointer (&effort));
  return g_strjoinv (" · ", (GStrv)parts->pdata);
}

/* With @is_anew, it also loads the draft: the user's note, comments and edit of the spec. */
static void
show_review (TdadReviewPage *self, TdadReview *review, gboolean is_anew)
{
  gboolean is_other = !self->review || !g_str_equal (self->review->item->id, review->item->id);

  if (is_anew)
    finish_draft (self);

  G_GNUC_UNUSED g_autoptr (TdadReview) before = self->review;
  G_GNUC_UNUSED g_autoptr (TdadReview) held = g_steal_pointer (&self->newer);
  g_autoptr (TdadReviewDraft) draft = is_anew ? tdad_draft_keeper_dup (self->drafts, review) : NULL;
  g_autofree char *place = describe_place (review);
  gboolean was_in_change = gtk_widget_get_focus_child (GTK_WIDGET (self->change)) != NULL;

  self->review = tdad_review_ref (review);
  self->is_filling = TRUE;
  tdad_look_set_text (self->title, review->item->title);
  tdad_look_set_text (self->subtitle, place);
  tdad_subject_request (self->subject, review->status, review->feature->node);
  tdad_review_brief_show (self->brief, review);
  tdad_change_pane_show (self->change, review, draft);
  tdad_review_details_show (self->details, review, is_other);
  tdad_answer_bar_show (self->bar, review);
  if (draft) {
    tdad_answer_bar_set_note (self->bar, draft->note);
    tdad_answer_bar_set_comment_count (self->bar, draft->comments->len);
  }
  self->is_filling = FALSE;
  /* The next key must not be typed into a spec. */
  if (is_other && was_in_change && review->spec)
    gtk_widget_child_focus (gtk_widget_get_first_child (GTK_WIDGET (self)), GTK_DIR_TAB_BACKWARD);
  update_actions (self);
}

static void
take_review (TdadReviewPage *self, TdadReview *review)
{
  const TdadReview *shown = self->review;
  gboolean is_same_item = shown && g_str_equal (shown->item->id, review->item->id);
  gboolean has_changed = !is_same_item || !g_str_equal (shown->stamp, review->stamp);

  if (is_same_item && has_changed && !self->was_away && tdad_review_is_answerable (shown)
      && tdad_review_is_answerable (review)) {
    g_clear_pointer (&self->newer, tdad_review_unref);
    self->newer = tdad_review_ref (review);
    update_actions (self);
  } else {
    show_review (self, review, has_changed);
  }
  self->was_away = !gtk_widget_get_mapped (GTK_WIDGET (self));
}

static void
show_newer (GtkWidget *widget, const char *action, GVariant *parameter)
{
  show_review (TDAD_REVIEW_PAGE (widget), TDAD_REVIEW_PAGE (widget)->newer, TRUE);
}

static void
clear_request (Request *request)
{
  g_clear_pointer (&request->status, tdad_status_unref);
  g_clear_pointer (&request->item, tdad_inbox_item_unref);
}

static gpointer
read_review (const TdadBackgroundCall *call, GError **error)
{
  g_autofree Request *request = (Request *)call->constant;
  TdadReview *review = tdad_review_load (request->status, request->item, error);

  clear_request (request);
  return review;
}

static void load (TdadReviewPage *self);

/* A store that cannot be read is among the status's problems, which the window shows. */
static void
on_read (gpointer owner, TdadBackgroundCall *call)
{
  TdadReviewPage *self = owner;
  TdadReview *review = call->result;

  self->is_loading = FALSE;
  if (!self->navigator)
    return;
  if (review && g_str_equal (review->item->id, self->wanted.item->id)) {
    g_autofree char *path = g_steal_pointer (&self->wanted_path);

    take_review (self, review);
    if (path)
      tdad_change_pane_go_to_file (self->change, path);
  }
  if (self->is_outdated)
    load (self);
}

static void
load (TdadReviewPage *self)
{
  self->is_outdated = self->is_loading;
  if (self->is_loading)
    return;

  Request request
      = { tdad_status_ref (self->wanted.status), tdad_inbox_item_ref (self->wanted.item) };
  self->is_loading = TRUE;
  tdad_background_call_start (
      self, &(TdadBackgroundCall){ read_review, on_read, (GDestroyNotify)tdad_review_unref,
                                   .constant = g_memdup2 (&request, sizeof request) });
}

void
tdad_review_page_show (TdadReviewPage *self, TdadStatus *status, TdadInboxItem *item)
{
  Request request = { tdad_status_ref (status), tdad_inbox_item_ref (item) };

  clear_request (&self->wanted);
  self->wanted = request;
  update_actions (self);
  load (self);
}

void
tdad_review_page_go_to_file (TdadReviewPage *self, const char *path)
{
  g_free (self->wanted_path);
  self->wanted_path = g_strdup (path);
}

/* Answering */

typedef struct {
  TdadReview *review;
  TdadReviewDraft *draft;
  char *sentence;
  gboolean awaits_landing;
} Answer;

static void
free_answer (gpointer data)
{
  Answer *answer = data;

  tdad_review_unref (answer->review);
  tdad_review_draft_free (answer->draft);
  g_free (answer->sentence);
  g_free (answer);
}

static gpointer
give_answer (const TdadBackgroundCall *call, GError **error)
{
  Answer *answer = (Answer *)call->constant;

  answer->sentence = tdad_review_answer (answer->review, call->option, answer->draft, error);
  answer->awaits_landing = call->option == TDAD_CHOICE_APPROVE
                           && tdad_decide_awaits_landing (answer->review->status->project->root);
  return answer;
}

static void
on_answer_given (gpointer owner, TdadBackgroundCall *call)
{
  TdadReviewPage *self = owner;
  const Answer *answer = call->result;

  self->is_answering = FALSE;
  if (!self->navigator)
    return;
  if (!answer->sentence) {
    update_actions (self);
    tdad_feedback_failure (owner, _("Your Answer Was Not Sent"), call->error);
    load (self);
    return;
  }
  finish_draft (self);
  tdad_draft_keeper_put (self->drafts, answer->review, NULL);
  self->was_away = TRUE;
  show_review (self, self->review, TRUE);
  g_signal_emit (self, answered_signal, 0, answer->review->item, answer->sentence);
  if (answer->awaits_landing)
    gtk_widget_activate_action (owner, "project.land", NULL);
}

static void
start_answer (TdadReviewPage *self, TdadReview *review, TdadChoice choice)
{
  Answer *answer = g_new0 (Answer, 1);

  finish_draft (self);
  answer->review = tdad_review_ref (review);
  answer->draft = tdad_draft_keeper_dup (self->drafts, review);
  self->is_answering = TRUE;
  update_actions (self);
  tdad_background_call_start (self, &(TdadBackgroundCall){ give_answer, on_answer_given,
                                                           free_answer, .is_in_turn = TRUE,
                                                           .constant = answer, .option = choice });
}

static void
approve_confirmed (GtkWidget *widget)
{
  start_answer (TDAD_REVIEW_PAGE (widget), TDAD_REVIEW_PAGE (widget)->to_confirm,
                TDAD_CHOICE_APPROVE);
}

static void
reset_confirmed (GtkWidget *widget)
{
  start_answer (TDAD_REVIEW_PAGE (widget), TDAD_REVIEW_PAGE (widget)->to_confirm,
                TDAD_CHOICE_RESET);
}

/* The page may show something else by the time that the user agrees. */
static void
confirm (TdadReviewPage *self, const char *heading, const char *message, const char *verb,
         void (*confirmed) (GtkWidget *widget))
{
  g_clear_pointer (&self->to_confirm, tdad_review_unref);
  self->to_confirm = tdad_review_ref (self->review);
  tdad_feedback_confirm (GTK_WIDGET (self), heading, message, verb, confirmed);
}

static void
answer (GtkWidget *widget, const char *action, GVariant *id)
{
  TdadReviewPage *self = TDAD_REVIEW_PAGE (widget);
  TdadChoice choice = tdad_choice_from_id (g_variant_get_string (id, NULL));
  const TdadQuestion *question = &self->review->question;

  finish_draft (self);

  g_autoptr (TdadReviewDraft) draft = dup_draft (self);
  if (!question->labels[choice])
    return;
  if (self->review->item->is_landing && tdad_text_is_blank (draft->note)
      && draft->comments->len == 0)
    tdad_answer_bar_choose (self->bar, choice);
  else if (choice == TDAD_CHOICE_APPROVE && question->has_commit_message
           && draft->comments->len > 0)
    confirm (self, _("Approve Despite Your Comments?"),
             _("The change lands as it is. To have an agent act on your comments, request changes "
               "instead."),
             _("_Approve"), approve_confirmed);
  else
    start_answer (self, self->review, choice);
}

static void
choose (GtkWidget *widget, const char *action, GVariant *id)
{
  tdad_answer_bar_choose (TDAD_REVIEW_PAGE (widget)->bar,
                          tdad_choice_from_id (g_variant_get_string (id, NULL)));
}

static void
reset (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadReviewPage *self = TDAD_REVIEW_PAGE (widget);
  g_autofree char *message
      = g_strdup_printf (_("“%s” starts again from its spec, without the tests and code that "
                           "Auto-Pilot has written so far."),
                         self->review->item->title);

  if (self->review->feature->has_job)
    confirm (self, _("Reset the Feature?"), message, _("_Reset"), reset_confirmed);
  else
    confirm (self, _("Withdraw Your Request?"), self->review->feature->change, _("_Withdraw"),
             reset_confirmed);
}

/* The other actions */

static void
edit_message (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const TdadReview *review = TDAD_REVIEW_PAGE (widget)->review;

  tdad_message_dialog_open (widget, review->status->project, review->feature->node);
}

/* The window's actions Revert and Preview act on the selected feature, so this selects it first. */
static void
act_on_feature (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadReviewPage *self = TDAD_REVIEW_PAGE (widget);
  const TdadNode *feature = tdad_graph_get_feature (
      tdad_navigator_get_status (self->navigator)->project->graph, self->review->item->key);

  if (!feature)
    return;
  tdad_navigator_select (self->navigator, feature);
  gtk_widget_activate_action (
      widget, g_str_equal (action, "review.revert") ? "feature.revert" : "feature.preview", NULL);
}

static void
act_on_key (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (widget,
                              g_str_equal (action, "review.take-over") ? "feature.take-over"
                                                                       : "project.show-feature",
                              "s", TDAD_REVIEW_PAGE (widget)->review->item->key);
}

static void
on_open_file (TdadReviewPage *self, const char *path, guint line)
{
  tdad_review_open_editor (GTK_WIDGET (self), self->review, path, line);
}

static void
open_editor (GtkWidget *widget, const char *action, GVariant *parameter)
{
  on_open_file (TDAD_REVIEW_PAGE (widget), NULL, 0);
}

static void
open_terminal (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_review_open_terminal (widget, TDAD_REVIEW_PAGE (widget)->review);
}

static void
toggle_since (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_change_pane_toggle_since (TDAD_REVIEW_PAGE (widget)->change);
}

/* The details are a pane beside the change, and where that does not fit, a tab. */

static void
follow_folds (gpointer data)
{
  TdadReviewPage *self = data;
  gboolean is_folded = adw_leaflet_get_folded (self->panes);

  self->fold_source = 0;
  gtk_widget_set_visible (self->back_button, self->shows_back);
  gtk_widget_set_visible (self->tabs, is_folded);
  gtk_widget_set_visible (GTK_WIDGET (self->details_toggle), !is_folded);
}

/* A leaflet folds while the window is laid out, when nothing may be shown or hidden. */
static void
on_folded (TdadReviewPage *self)
{
  if (self->fold_source == 0 && self->navigator)
    self->fold_source = g_idle_add_once (follow_folds, self);
}

static void
on_tab_toggled (TdadReviewPage *self)
{
  adw_leaflet_set_visible_child_name (
      self->panes, gtk_toggle_button_get_active (self->details_tab) ? "details" : "change");
}

static void
show_details (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadReviewPage *self = TDAD_REVIEW_PAGE (widget);
  gboolean are_shown = gtk_widget_get_mapped (GTK_WIDGET (self->details));
  gboolean shows = !are_shown || g_str_equal (action, "review.show-details");

  if (shows || !adw_leaflet_get_folded (self->panes))
    gtk_toggle_button_set_active (self->details_toggle, shows);
  gtk_toggle_button_set_active (shows ? self->details_tab : self->change_tab, TRUE);
}

static void
show_change (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (widget);
}

static gboolean
tdad_review_page_grab_focus (GtkWidget *widget)
{
  TdadReviewPage *self = TDAD_REVIEW_PAGE (widget);

  gtk_toggle_button_set_active (self->change_tab, TRUE);
  return is_ready (self) && gtk_widget_grab_focus (GTK_WIDGET (self->change));
}

void
tdad_review_page_find (TdadReviewPage *self)
{
  gtk_toggle_button_set_active (self->change_tab, TRUE);
  tdad_change_pane_find (self->change);
}

void
tdad_review_page_set_shows_back (TdadReviewPage *self, gboolean shows_back)
{
  self->shows_back = shows_back;
  on_folded (self);
}

void
tdad_review_page_bind (TdadReviewPage *self, const TdadViewContext *context)
{
  self->navigator = g_object_ref (context->navigator);
  self->control = g_object_ref (context->control);
  tdad_review_brief_bind (self->brief, self->subject);
  tdad_review_details_bind (self->details, self->subject, self->navigator);
  g_signal_connect_object (self->control, "changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  update_actions (self);
}

static void
tdad_review_page_unmap (GtkWidget *widget)
{
  finish_draft (TDAD_REVIEW_PAGE (widget));
  TDAD_REVIEW_PAGE (widget)->was_away = TRUE;
  GTK_WIDGET_CLASS (tdad_review_page_parent_class)->unmap (widget);
}

static void
tdad_review_page_dispose (GObject *object)
{
  TdadReviewPage *self = TDAD_REVIEW_PAGE (object);

  g_clear_handle_id (&self->save_source, g_source_remove);
  g_clear_handle_id (&self->fold_source, g_source_remove);
  clear_request (&self->wanted);
  g_clear_pointer (&self->review, tdad_review_unref);
  g_clear_pointer (&self->newer, tdad_review_unref);
  g_clear_pointer (&self->to_confirm, tdad_review_unref);
  g_clear_pointer (&self->wanted_path, g_free);
  g_clear_pointer (&self->drafts, tdad_draft_keeper_free);
  g_clear_object (&self->subject);
  g_clear_object (&self->navigator);
  g_clear_object (&self->control);
  G_OBJECT_CLASS (tdad_review_page_parent_class)->dispose (object);
}

static void
tdad_review_page_class_init (TdadReviewPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  static const struct {
    const char *name;
    const char *parameter;
    GtkWidgetActionActivateFunc activate;
  } actions[] = {
    { "review.choose", "s", choose },
    { "review.answer", "s", answer },
    { "review.reset", NULL, reset },
    { "review.take-over", NULL, act_on_key },
    { "review.show-feature", NULL, act_on_key },
    { "review.edit-message", NULL, edit_message },
    { "review.preview", NULL, act_on_feature },
    { "review.revert", NULL, act_on_feature },
    { "review.open-editor", NULL, open_editor },
    { "review.open-terminal", NULL, open_terminal },
    { "review.toggle-since", NULL, toggle_since },
    { "review.toggle-details", NULL, show_details },
    { "review.show-details", NULL, show_details },
    { "review.show-newer", NULL, show_newer },
    /* The strength view's button “Show in the Changes” activates this. */
    { "inspector.show-page", "s", show_change },
  };

  G_OBJECT_CLASS (klass)->dispose = tdad_review_page_dispose;
  widget_class->unmap = tdad_review_page_unmap;
  widget_class->grab_focus = tdad_review_page_grab_focus;
  answered_signal = g_signal_new ("answered", TDAD_TYPE_REVIEW_PAGE, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_STRING);
  g_type_ensure (TDAD_TYPE_ANSWER_BAR);
  g_type_ensure (TDAD_TYPE_CHANGE_PANE);
  g_type_ensure (TDAD_TYPE_REVIEW_BRIEF);
  g_type_ensure (TDAD_TYPE_REVIEW_DETAILS);
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i].name, actions[i].parameter,
                                     actions[i].activate);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("review-page"));
  gtk_widget_class_bind_template_child (widget_class, TdadReviewPage, back_button);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewPage, title);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewPage, subtitle);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewPage, change_tab);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewPage, details_tab);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewPage, details_toggle);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewPage, preview_button);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewPage, newer_notice);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewPage, brief);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewPage, panes);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewPage, change);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewPage, details);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewPage, bar);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewPage, tabs);
  gtk_widget_class_bind_template_callback (widget_class, on_folded);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_open_file);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_toggled);
}

static void
tdad_review_page_init (TdadReviewPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->subject = tdad_subject_new ();
  self->drafts = tdad_draft_keeper_new (GTK_WIDGET (self));
}
