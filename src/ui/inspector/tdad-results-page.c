#include "ui/inspector/tdad-results-page.h"
#include "base/tdad-json.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

struct _TdadResultsPage {
  AdwBin parent_instance;
  GtkStack *stack;
  GtkLabel *caption;
  GtkListBox *list;
  TdadSubject *subject;
};

G_DEFINE_FINAL_TYPE (TdadResultsPage, tdad_results_page, ADW_TYPE_BIN)

static const char *
describe_outcome (TdadTestOutcome outcome)
{
  switch (outcome) {
  case TDAD_TEST_PASSED:
    return _("Passed");
  case TDAD_TEST_FAILED:
    return _("Failed");
  case TDAD_TEST_SKIPPED:
    return _("Skipped");
  case TDAD_TEST_FLAKY:
    return _("Flaky");
  case TDAD_TEST_EXPECTED_TO_FAIL:
    return _("Expected to fail");
  default:
    return _("Did not finish");
  }
}

static void
add_row (TdadResultsPage *self, GtkWidget *child)
{
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", child, "activatable", FALSE, NULL);

  gtk_widget_add_css_class (row, "evidence");
  gtk_list_box_append (self->list, row);
}

static GtkWidget *
make_output (const char *text)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));

  return g_object_new (GTK_TYPE_LABEL, "label", trimmed, "xalign", 0.0, "selectable", TRUE, "wrap",
                       TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "css-classes",
                       (const char *[]){ "output", "monospace", NULL }, NULL);
}

static void
add_test (TdadResultsPage *self, const char *scenario, const TdadTestResult *test)
{
  g_autofree char *summary = g_strdup_printf (_("%s in %.1f s"), describe_outcome (test->outcome),
                                              test->duration_ms / 1000.0);
  g_autofree char *subtitle
      = g_strjoin ("\n", summary, scenario ? test->title : _("In no scenario"), NULL);

  tdad_row_add_badge (tdad_rows_add (self->list, scenario ? scenario : test->title, subtitle),
                      test->outcome == TDAD_TEST_PASSED ? TDAD_STATE_GREEN : TDAD_STATE_RED);
  if (test->error)
    add_row (self, make_output (test->error));
}

static void
add_scenario (TdadResultsPage *self, const TdadScenarioResult *scenario, gboolean has_run)
{
  for (guint i = 0; i < scenario->tests->len; i++)
    add_test (self, scenario->name, scenario->tests->pdata[i]);
  if (scenario->tests->len == 0)
    tdad_row_add_badge (tdad_rows_add (self->list, scenario->name,
                                       has_run ? _("No test of it ran") : _("Not run yet")),
                        TDAD_STATE_PENDING);
}

static void
add_problem (TdadResultsPage *self, const TdadResult *result)
{
  g_autofree char *problem = tdad_wording_dup_capitalized (result->problem);

  tdad_row_add_badge (tdad_rows_add (self->list, problem, NULL),
                      result->end == TDAD_RUN_IMPOSSIBLE ? TDAD_STATE_ERROR : TDAD_STATE_RED);
  if (result->detail && *result->detail)
    add_row (self, make_output (result->detail));
}

static void
fill (TdadResultsPage *self, const TdadExplanation *explanation)
{
  const TdadResult *result = explanation->result;

  if (result && result->problem)
    add_problem (self, result);
  for (guint i = 0; i < explanation->scenarios->len; i++)
    add_scenario (self, explanation->scenarios->pdata[i], result != NULL);
  if (result && result->server_output && *result->server_output) {
    GtkWidget *expander = gtk_expander_new (_("Server Output"));

    gtk_expander_set_child (GTK_EXPANDER (expander), make_output (result->server_output));
    add_row (self, expander);
    gtk_widget_remove_css_class (gtk_widget_get_parent (expander), "evidence");
  }
}

static char *
dup_content (const TdadExplanation *explanation)
{
  g_autoptr (JsonObject) json
      = explanation->result ? tdad_result_to_json (explanation->result) : json_object_new ();

  for (guint i = 0; i < explanation->scenarios->len; i++)
    json_array_add_string_element (tdad_json_ensure_array (json, "scenarios"),
                                   ((TdadScenarioResult *)explanation->scenarios->pdata[i])->name);
  return tdad_json_format (json);
}

static char *
dup_caption (const TdadNodeStatus *status, const TdadExplanation *explanation)
{
  g_autofree char *time = tdad_wording_dup_time (explanation->record->ran_at);
  g_autofree char *reason = tdad_wording_dup_capitalized (status->reason);

  return explanation->result ? g_strjoin (" · ", time, *reason ? reason : NULL, NULL)
                             : g_strdup ("");
}

static void
update (TdadResultsPage *self, gboolean is_other)
{
  const TdadExplanation *explanation = tdad_subject_get_explanation (self->subject);
  gboolean is_empty = !explanation || (!explanation->result && explanation->scenarios->len == 0);

  gtk_stack_set_visible_child_name (self->stack, is_empty ? "empty" : "results");
  if (is_empty)
    return;

  g_autofree char *caption
      = dup_caption (tdad_subject_get_node_status (self->subject), explanation);
  g_autofree char *content = dup_content (explanation);
  tdad_look_show_text (self->caption, caption);
  if (tdad_rows_renew (self->list, content))
    fill (self, explanation);
}

GtkWidget *
tdad_results_page_new (TdadSubject *subject)
{
  TdadResultsPage *self = g_object_new (TDAD_TYPE_RESULTS_PAGE, NULL);

  self->subject = g_object_ref (subject);
  tdad_subject_watch (subject, self, G_CALLBACK (update));
  return GTK_WIDGET (self);
}

static void
tdad_results_page_dispose (GObject *object)
{
  TdadResultsPage *self = TDAD_RESULTS_PAGE (object);

  g_clear_object (&self->subject);
  G_OBJECT_CLASS (tdad_results_page_parent_class)->dispose (object);
}

static void
tdad_results_page_class_init (TdadResultsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_results_page_dispose;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("results-page"));
  gtk_widget_class_bind_template_child (widget_class, TdadResultsPage, stack);
  gtk_widget_class_bind_template_child (widget_class, TdadResultsPage, caption);
  gtk_widget_class_bind_template_child (widget_class, TdadResultsPage, list);
}

static void
tdad_results_page_init (TdadResultsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
