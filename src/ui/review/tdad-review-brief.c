#include "ui/review/tdad-review-brief.h"
#include "base/tdad-text.h"
#include "review/tdad-review-evidence.h"
#include "ui/inspector/tdad-pull-row.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include "ui/tdad-wrap-layout.h"
#include <glib/gi18n.h>

#define LEAST_HEIGHT 90
#define MOST_HEIGHT 300
#define CHIP_GAP 6

struct _TdadReviewBrief {
  GtkWidget parent_instance;
  GtkWidget *scroller;
  GtkWidget *content;
  GtkWidget *question;
  GtkLabel *heading;
  GtkLabel *reason;
  GtkLabel *caveat;
  GtkLabel *advice;
  GtkWidget *terminal_button;
  TdadPullRow *pull;
  GtkBox *remarks;
  GtkLabel *warning;
  GtkBox *evidence;
  char *shown; /* all the text of the remarks and the evidence */
};

G_DEFINE_FINAL_TYPE (TdadReviewBrief, tdad_review_brief, GTK_TYPE_WIDGET)

static void
show_capitalized (GtkLabel *label, const char *text)
{
  g_autofree char *sentence = tdad_wording_dup_capitalized (text);

  tdad_look_show_text (label, sentence);
}

/* A reason is written to stand alone, so it may begin with what the heading says. */
static const char *
skip_heading (const char *reason, const char *heading)
{
  gsize length = heading ? strlen (heading) : 0;

  return reason && heading && g_ascii_strncasecmp (reason, heading, length) == 0
                 && g_str_has_prefix (reason + length, ": ")
             ? reason + length + 2
             : reason;
}

static void
show_question (TdadReviewBrief *self, const TdadReview *review)
{
  const TdadQuestion *question = &review->question;
  gboolean needs_user = review->item->section == TDAD_SECTION_NEEDS_YOU;
  /* A feature also needs the user while its agent asks something in its terminal. That is no
   * TdadQuestion. */
  gboolean asks_elsewhere = needs_user && !question->heading;
  const char *description = review->feature->node->description;
  /* The user judges a spec against the description, so the description shows with the question. */
  g_autofree char *wish = review->spec && !tdad_text_is_blank (description)
                              ? g_strdup_printf (_("Your description: %s"), description)
                              : NULL;
  const char *reason = wish ? wish : skip_heading (question->reason, question->heading);

  gtk_widget_set_visible (self->question, question->heading || asks_elsewhere);
  tdad_look_set_tone (self->question, needs_user ? TDAD_TONE_AMBER : TDAD_TONE_GREY);
  tdad_look_show_text (self->heading, question->heading);
  show_capitalized (self->reason, asks_elsewhere ? review->feature->activity_detail : reason);
  show_capitalized (self->caveat, question->caveat);
  tdad_look_show_text (self->advice, question->advice);
  gtk_widget_set_visible (self->terminal_button,
                          asks_elsewhere && review->status->autopilot_is_running);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->terminal_button), "(ss)", "agents",
                                    review->item->key);
}

static GtkWidget *
make_text (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                       "wrap-mode", PANGO_WRAP_WORD_CHAR, "selectable", TRUE, "focusable", FALSE,
                       NULL);
}

static GtkWidget *
make_note (const TdadNote *note)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 1);
  g_autofree char *step = tdad_wording_dup_step (note->step, 0);
  /* Translators: %s is a step, such as Fix */
  g_autofree char *source = g_strdup_printf (_("The agent’s own words, after %s"), step);

  gtk_widget_add_css_class (box, "review-note");
  gtk_box_append (GTK_BOX (box), make_text (note->text));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", source, "xalign", 0.0,
                                               "ellipsize", PANGO_ELLIPSIZE_END, "css-classes",
                                               (const char *[]){ "caption", "quiet", NULL }, NULL));
  return box;
}

static GtkWidget *
make_flag (const char *flag)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *icon
      = g_object_new (GTK_TYPE_IMAGE, "icon-name", "tdad-flag-symbolic", "valign", GTK_ALIGN_START,
                      "margin-top", 2, "tooltip-text", _("Flagged for review"), "css-classes",
                      (const char *[]){ "toned", "tone-amber", NULL }, NULL);
  g_autofree char *text = tdad_wording_dup_capitalized (flag);

  gtk_box_append (GTK_BOX (box), icon);
  gtk_box_append (GTK_BOX (box), make_text (text));
  return box;
}

static GtkWidget *
make_chip (const TdadEvidence *evidence)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", evidence->text, "ellipsize",
                                   PANGO_ELLIPSIZE_END, NULL);
  GtkWidget *chip = g_object_new (
      GTK_TYPE_BUTTON, "child", label, "action-name", "review.show-details", "focusable", FALSE,
      "tooltip-text", evidence->meaning, "css-classes", (const char *[]){ "chip", NULL }, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (chip), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  evidence->text, -1);
  tdad_look_set_tone (chip, evidence->tone);
  return chip;
}

static char *
dup_all_text (const TdadReview *review, GArray *evidence)
{
  g_autofree char *notes = tdad_notes_format (review->item->notes);
  g_autofree char *flags = g_strjoinv ("\n", review->item->flags);
  GString *text = g_string_new (notes);

  g_string_append (text, flags);
  for (guint i = 0; i < evidence->len; i++)
    g_string_append (text, g_array_index (evidence, TdadEvidence, i).text);
  return g_string_free (text, FALSE);
}

void
tdad_review_brief_show (TdadReviewBrief *self, const TdadReview *review)
{
  const TdadInboxItem *item = review->item;
  g_autoptr (GArray) evidence = tdad_review_list_evidence (review);
  g_autofree char *text = dup_all_text (review, evidence);

  show_question (self, review);
  tdad_look_show_text (self->warning, review->diff->warning);
  gtk_widget_set_visible (GTK_WIDGET (self->remarks),
                          review->diff->warning || item->notes->len > 0 || item->flags[0]);
  gtk_widget_set_visible (GTK_WIDGET (self->evidence), evidence->len > 0);
  gtk_widget_queue_resize (GTK_WIDGET (self));
  if (g_strcmp0 (text, self->shown) == 0)
    return;

  g_free (self->shown);
  self->shown = g_steal_pointer (&text);
  for (GtkWidget *child; (child = gtk_widget_get_next_sibling (GTK_WIDGET (self->warning)));)
    gtk_box_remove (self->remarks, child);
  for (guint i = 0; i < item->notes->len; i++)
    gtk_box_append (self->remarks, make_note (item->notes->pdata[i]));
  for (char **flag = item->flags; *flag; flag++)
    gtk_box_append (self->remarks, make_flag (*flag));
  tdad_look_clear_box (self->evidence);
  for (guint i = 0; i < evidence->len; i++)
    gtk_box_append (self->evidence, make_chip (&g_array_index (evidence, TdadEvidence, i)));
}

void
tdad_review_brief_bind (TdadReviewBrief *self, TdadSubject *subject)
{
  tdad_pull_row_bind (self->pull, subject);
}

static GtkSizeRequestMode
tdad_review_brief_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* A scrolled window does not tell how tall its content is at a given width. */
static void
tdad_review_brief_measure (GtkWidget *widget, GtkOrientation orientation, int for_size,
                           int *minimum, int *natural, int *minimum_baseline, int *natural_baseline)
{
  TdadReviewBrief *self = TDAD_REVIEW_BRIEF (widget);
  int least_width = 0, height = 0;

  gtk_widget_measure (self->scroller, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL,
                      NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL) {
    *minimum = *natural = least_width;
    return;
  }
  gtk_widget_measure (self->content, orientation, for_size < 0 ? -1 : MAX (for_size, least_width),
                      NULL, &height, NULL, NULL);
  *natural = MIN (height, (int)(MOST_HEIGHT * tdad_look_get_text_scale (widget)));
  *minimum = MIN (*natural, LEAST_HEIGHT);
}

static void
tdad_review_brief_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *scroller = TDAD_REVIEW_BRIEF (widget)->scroller;
  int least = 0;

  gtk_widget_measure (scroller, GTK_ORIENTATION_VERTICAL, width, &least, NULL, NULL, NULL);
  gtk_widget_allocate (scroller, width, MAX (height, least), -1, NULL);
}

static void
tdad_review_brief_dispose (GObject *object)
{
  TdadReviewBrief *self = TDAD_REVIEW_BRIEF (object);

  g_clear_pointer (&self->shown, g_free);
  g_clear_pointer (&self->scroller, gtk_widget_unparent);
  G_OBJECT_CLASS (tdad_review_brief_parent_class)->dispose (object);
}

static void
tdad_review_brief_class_init (TdadReviewBriefClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_review_brief_dispose;
  widget_class->get_request_mode = tdad_review_brief_get_request_mode;
  widget_class->measure = tdad_review_brief_measure;
  widget_class->size_allocate = tdad_review_brief_size_allocate;
  g_type_ensure (TDAD_TYPE_PULL_ROW);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("review-brief"));
  gtk_widget_class_bind_template_child (widget_class, TdadReviewBrief, scroller);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewBrief, content);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewBrief, question);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewBrief, heading);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewBrief, reason);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewBrief, caveat);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewBrief, advice);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewBrief, terminal_button);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewBrief, pull);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewBrief, remarks);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewBrief, warning);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewBrief, evidence);
}

static void
tdad_review_brief_init (TdadReviewBrief *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_layout_manager (GTK_WIDGET (self->evidence), tdad_wrap_layout_new (CHIP_GAP, 0));
}
