#include "ui/review/tdad-review-details.h"
#include "prompt/tdad-quote.h"
#include "ui/inspector/tdad-open-file.h"
#include "ui/inspector/tdad-screenshot.h"
#include "ui/inspector/tdad-strength-view.h"
#include "ui/model/tdad-wording.h"
#include "ui/story/tdad-story-view.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

#define ERROR_BYTES 600
#define SCREENSHOT_WIDTH 250

struct _TdadReviewDetails {
  AdwBin parent_instance;
  GtkScrolledWindow *scroller;
  GtkWidget *run;
  GtkLabel *run_caption;
  GtkListBox *scenarios;
  GtkWidget *checks_box;
  GtkListBox *checks;
  GtkWidget *strength_box;
  TdadStrengthView *strength;
  TdadStoryView *story;
  const char *root;
};

G_DEFINE_FINAL_TYPE (TdadReviewDetails, tdad_review_details, ADW_TYPE_BIN)

static GtkWidget *
add_label (GtkBox *box, const char *text, const char *const *classes)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1,
                                   "hexpand", TRUE, "css-classes", classes, NULL);

  gtk_box_append (box, label);
  return label;
}

/* Returns the column below the title. */
static GtkBox *
add_row (GtkListBox *list, const char *title, TdadCondition condition, const char *outcome)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *badge
      = g_object_new (GTK_TYPE_IMAGE, "pixel-size", 12, "valign", GTK_ALIGN_START, "tooltip-text",
                      outcome, "css-classes", (const char *[]){ "badge", NULL }, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", line, "activatable", FALSE, NULL);
  g_autofree char *name = g_strjoin (", ", title, outcome, NULL);

  gtk_widget_add_css_class (line, "evidence-row");
  tdad_look_show_condition (GTK_IMAGE (badge), condition);
  add_label (GTK_BOX (column), title, NULL);
  gtk_box_append (GTK_BOX (line), badge);
  gtk_box_append (GTK_BOX (line), column);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_list_box_append (list, row);
  return GTK_BOX (column);
}

static void
on_picture_loaded (gpointer button, TdadBackgroundCall *call)
{
  if (!call->result || !gtk_button_get_child (button))
    return;

  double ratio = gdk_paintable_get_intrinsic_aspect_ratio (call->result);
  gtk_picture_set_paintable (GTK_PICTURE (gtk_button_get_child (button)), call->result);
  gtk_widget_set_size_request (button, SCREENSHOT_WIDTH,
                               (int)(SCREENSHOT_WIDTH / MAX (ratio, 0.5)));
  gtk_widget_set_visible (button, TRUE);
}

static void
add_screenshot (TdadReviewDetails *self, GtkBox *column, const TdadTestResult *test)
{
  GtkWidget *picture = gtk_picture_new ();
  GtkWidget *button = g_object_new (
      GTK_TYPE_BUTTON, "child", picture, "visible", FALSE, "overflow", GTK_OVERFLOW_HIDDEN,
      "tooltip-text", _("Open the Screenshot"), "css-classes",
      (const char *[]){ "screenshot", NULL }, "action-target",
      g_variant_new_string (test->capture.screenshot_file), "action-name", "details.view", NULL);
  g_autofree char *name
      = g_strdup_printf (_("Screenshot of “%s”"), tdad_test_result_get_own_title (test));

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_box_append (column, g_object_new (ADW_TYPE_CLAMP, "child", button, "maximum-size",
                                        SCREENSHOT_WIDTH, "tightening-threshold", SCREENSHOT_WIDTH,
                                        "halign", GTK_ALIGN_START, NULL));
  tdad_screenshot_load (button, self->root, test->capture.screenshot_file, on_picture_loaded);
}

static void
view_screenshot (GtkWidget *widget, const char *action, GVariant *path)
{
  tdad_open_in_viewer (widget, TDAD_REVIEW_DETAILS (widget)->root,
                       g_variant_get_string (path, NULL));
}

/* Leaves out the stack trace, which is in the log. */
static void
add_failure (GtkBox *column, const char *error)
{
  g_autoptr (GRegex) frames
      = g_regex_new ("\\n(?:[ \\t]+at .*|[ \\t]*$)", G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *message = g_regex_replace_literal (frames, error, -1, 0, "", 0, NULL);
  g_autofree char *start = g_strstrip (tdad_clip (message, ERROR_BYTES, TDAD_KEEP_START));

  gtk_label_set_selectable (
      GTK_LABEL (add_label (column, start, (const char *[]){ "failure", "monospace", NULL })),
      TRUE);
}

static void
add_tests (TdadReviewDetails *self, const char *title, gpointer *tests, guint count)
{
  guint n_passed = 0;

  for (guint i = 0; i < count; i++)
    n_passed += ((TdadTestResult *)tests[i])->outcome == TDAD_TEST_PASSED;

  GtkBox *column = count == 0
                       ? add_row (self->scenarios, title, TDAD_CONDITION_PENDING, _("Not run"))
                   : n_passed == count
                       ? add_row (self->scenarios, title, TDAD_CONDITION_GREEN, _("Passed"))
                       : add_row (self->scenarios, title, TDAD_CONDITION_RED, _("Did not pass"));
  for (guint i = 0; i < count; i++) {
    const TdadTestResult *test = tests[i];

    if (test->outcome != TDAD_TEST_PASSED && test->error)
      add_failure (column, test->error);
    if (test->capture.screenshot_file)
      add_screenshot (self, column, test);
  }
}

static void
show_scenarios (TdadReviewDetails *self, const TdadReview *review)
{
  const TdadResult *result = review->result;

  if (result && result->problem) {
    g_autofree char *problem = tdad_wording_dup_capitalized (result->problem);
    GtkBox *column = add_row (self->scenarios, problem, TDAD_CONDITION_RED, _("Did not pass"));

    if (result->detail)
      add_failure (column, result->detail);
  }
  for (guint i = 0; review->scenarios && i < review->scenarios->len; i++) {
    const TdadScenarioResult *scenario = review->scenarios->pdata[i];
    gpointer *tests = scenario->tests->pdata;

    if (scenario->name)
      add_tests (self, scenario->name, tests, scenario->tests->len);
    for (guint j = 0; !scenario->name && j < scenario->tests->len; j++)
      add_tests (self, tdad_test_result_get_own_title (tests[j]), &tests[j], 1);
  }
}

void
tdad_review_details_show (TdadReviewDetails *self, const TdadReview *review, gboolean is_other)
{
  gint64 ran_at = review->run      ? review->run->ran_at
                  : review->result ? review->explanation->record->ran_at
                                   : 0;
  g_autofree char *time = ran_at > 0 ? tdad_wording_dup_time (ran_at) : NULL;
  g_autofree char *content = g_strdup_printf ("%s %" G_GINT64_FORMAT " %d", review->stamp, ran_at,
                                              review->has_passed_checks);

  self->root = g_intern_string (review->status->project->root);
  if (tdad_rows_renew (self->scenarios, content)) {
    show_scenarios (self, review);
    tdad_rows_clear (self->checks);
    for (guint i = 0; review->run && review->has_passed_checks && review->run->checks[i]; i++)
      add_row (self->checks, review->run->checks[i], TDAD_CONDITION_GREEN, _("No new failure"));
  }
  tdad_look_show_text (self->run_caption, time);
  gtk_widget_set_visible (self->run, gtk_list_box_get_row_at_index (self->scenarios, 0) != NULL);
  gtk_widget_set_visible (self->checks_box,
                          gtk_list_box_get_row_at_index (self->checks, 0) != NULL);
  gtk_widget_set_visible (self->strength_box, review->strength && review->has_passed_checks);
  tdad_story_view_show (self->story, review->status, review->feature->node);
  if (is_other)
    gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
}

void
tdad_review_details_bind (TdadReviewDetails *self, TdadSubject *subject, TdadNavigator *navigator)
{
  tdad_strength_view_bind (self->strength, subject, navigator);
}

static void
tdad_review_details_class_init (TdadReviewDetailsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (TDAD_TYPE_STORY_VIEW);
  g_type_ensure (TDAD_TYPE_STRENGTH_VIEW);
  gtk_widget_class_install_action (widget_class, "details.view", "s", view_screenshot);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("review-details"));
  gtk_widget_class_bind_template_child (widget_class, TdadReviewDetails, scroller);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewDetails, run);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewDetails, run_caption);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewDetails, scenarios);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewDetails, checks_box);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewDetails, checks);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewDetails, strength_box);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewDetails, strength);
  gtk_widget_class_bind_template_child (widget_class, TdadReviewDetails, story);
}

static void
tdad_review_details_init (TdadReviewDetails *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
