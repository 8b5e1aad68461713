#include "ui/inspector/tdad-results-page.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "status/report/tdad-report-wording.h"
#include "ui/inspector/tdad-failure-view.h"
#include "ui/inspector/tdad-install-offer.h"
#include "ui/inspector/tdad-open-file.h"
#include "ui/inspector/tdad-output-label.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

/* A row takes a millisecond to make, and a feature may have thousands of tests. */
#define ROWS_AT_ONCE 50

struct _TdadResultsPage {
  AdwBin parent_instance;
  GtkStack *stack;
  GtkLabel *caption;
  TdadInstallOffer *offer;
  GtkListBox *list;
  TdadSubject *subject;
  TdadResult *result; /* what the rows show; they outlast the subject's own */
  guint n_shown;      /* of its entries */
  GtkWidget *more;    /* the row that shows further ones, or NULL */
};

/* What one row is about. */
typedef struct {
  const char *scenario;
  const TdadTestResult *test; /* NULL if none of the scenario ran */
} Entry;

/* Belongs to the row of a test that did not pass. Its evidence is made when it is first opened. */
typedef struct {
  const TdadTestResult *test;
  GtkImage *arrow;
  GtkListBoxRow *evidence;
} Fold;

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

static const char *
get_root (TdadResultsPage *self)
{
  return tdad_subject_get_status (self->subject)->project->root;
}

static gboolean
is_stale (TdadResultsPage *self)
{
  return tdad_results_are_stale (tdad_subject_get_node_status (self->subject));
}

static GtkListBoxRow *
add_evidence_row (TdadResultsPage *self, GtkWidget *child)
{
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", child, "activatable", FALSE,
                                 "focusable", FALSE, NULL);

  gtk_widget_add_css_class (row, "evidence");
  gtk_list_box_append (self->list, row);
  return GTK_LIST_BOX_ROW (row);
}

static void
set_open (TdadResultsPage *self, GtkWidget *row, gboolean is_open)
{
  Fold *fold = g_object_get_data (G_OBJECT (row), "fold");

  if (is_open && !gtk_list_box_row_get_child (fold->evidence))
    gtk_list_box_row_set_child (fold->evidence,
                                tdad_failure_view_new (get_root (self), fold->test));
  gtk_widget_set_visible (GTK_WIDGET (fold->evidence), is_open);
  gtk_image_set_from_icon_name (fold->arrow, is_open ? "pan-up-symbolic" : "pan-down-symbolic");
  gtk_accessible_update_state (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_STATE_EXPANDED, is_open, -1);
}

static const TdadTestResult *
find_first_failure (const TdadResult *result)
{
  for (guint i = 0; i < result->tests->len; i++)
    if (((TdadTestResult *)result->tests->pdata[i])->error)
      return result->tests->pdata[i];
  return NULL;
}

static void
add_fold (TdadResultsPage *self, AdwActionRow *row, const TdadTestResult *test)
{
  Fold *fold = g_new0 (Fold, 1);

  fold->test = test;
  fold->arrow
      = g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  fold->evidence = add_evidence_row (self, NULL);
  g_object_set_data_full (G_OBJECT (row), "fold", fold, g_free);
  adw_action_row_add_suffix (row, GTK_WIDGET (fold->arrow));
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  set_open (self, GTK_WIDGET (row), test == find_first_failure (self->result));
}

static gboolean
lists_test (JsonArray *tests, const char *title)
{
  for (guint i = 0; i < tdad_json_length (tests); i++)
    if (g_strcmp0 (tdad_json_get_string (tdad_json_object_at (tests, i), "test"), title) == 0)
      return TRUE;
  return FALSE;
}

static char *
summarize (TdadResultsPage *self, const TdadTestResult *test)
{
  const TdadExplanation *explanation = tdad_subject_get_explanation (self->subject);
  GString *text = g_string_new (NULL);
  g_autofree char *duration = tdad_wording_dup_duration (test->duration_ms / 1000.0);

  if (test->duration_ms < 1)
    g_string_assign (text, describe_outcome (test->outcome));
  else
    /* Translators: as in “Passed in 20 ms” */
    g_string_printf (text, _("%s in %s"), describe_outcome (test->outcome), duration);
  if (lists_test (explanation->regressions, test->title))
    g_string_append_printf (text, " · %s", _("Regressed"));
  if (test->outcome != TDAD_TEST_FLAKY && lists_test (explanation->flaky, test->title))
    g_string_append_printf (text, " · %s", _("Flaky"));
  return g_string_free (text, FALSE);
}

static void
add_test (TdadResultsPage *self, const char *scenario, const TdadTestResult *test)
{
  g_autofree char *summary = summarize (self, test);
  const char *detail = !scenario                              ? _("In no scenario")
                       : !g_str_equal (scenario, test->title) ? test->title
                                                              : NULL;
  g_autofree char *subtitle = g_strjoin ("\n", summary, detail, NULL);
  AdwActionRow *row = tdad_rows_add (self->list, scenario ? scenario : test->title, subtitle);

  tdad_row_add_badge (row, test->outcome != TDAD_TEST_PASSED ? TDAD_CONDITION_RED
                           : is_stale (self)                 ? TDAD_CONDITION_STALE
                                                             : TDAD_CONDITION_GREEN);
  if (test->error)
    add_fold (self, row, test);
}

static void
add_entry (TdadResultsPage *self, const Entry *entry, const TdadResult *result)
{
  guint index;

  if (result == NULL || entry->test == NULL)
    tdad_row_add_badge (
        tdad_rows_add (self->list, entry->scenario,
                       result ? _("No test ran for this scenario") : _("Not run yet")),
        TDAD_CONDITION_PENDING);
  else if (g_ptr_array_find (result->tests, entry->test, &index))
    add_test (self, entry->scenario, self->result->tests->pdata[index]);
}

/* Failures, then whatever else did not pass, then the rest. */
static int
rank (const Entry *entry)
{
  if (entry->test != NULL && entry->test->outcome == TDAD_TEST_FAILED)
    return 0;
  return entry->test != NULL && entry->test->outcome == TDAD_TEST_PASSED ? 2 : 1;
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return rank (a) - rank (b);
}

/* In the spec's order, unless that could hide a failure behind "Show More". */
static GArray *
list_entries (const TdadExplanation *explanation)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  for (guint i = 0; i < explanation->scenarios->len; i++) {
    const TdadScenarioResult *scenario = explanation->scenarios->pdata[i];

    for (guint j = 0; j < scenario->tests->len; j++)
      g_array_append_vals (entries, &(Entry){ scenario->name, scenario->tests->pdata[j] }, 1);
    if (scenario->tests->len == 0)
      g_array_append_vals (entries, &(Entry){ scenario->name, NULL }, 1);
  }
  if (entries->len > ROWS_AT_ONCE)
    g_array_sort (entries, compare_ranks);
  return entries;
}

static void
add_problem (TdadResultsPage *self, const TdadResult *result)
{
  g_autofree char *problem = tdad_wording_dup_capitalized (result->problem);

  tdad_row_add_badge (tdad_rows_add (self->list, problem, NULL), result->end == TDAD_RUN_IMPOSSIBLE
                                                                     ? TDAD_CONDITION_ERROR
                                                                     : TDAD_CONDITION_RED);
  if (!tdad_text_is_blank (result->detail))
    add_evidence_row (self, tdad_output_label_new (result->detail, NULL, "fault"));
}

/* Tests that broke together share a row. */
static void
add_regressions (TdadResultsPage *self, JsonArray *regressions)
{
  for (guint i = 0, first = 0; i < tdad_json_length (regressions); i++) {
    JsonObject *next
        = i + 1 < tdad_json_length (regressions) ? tdad_json_object_at (regressions, i + 1) : NULL;
    g_autofree char *changes
        = tdad_wording_dup_changes_since (tdad_json_object_at (regressions, i));
    g_autofree char *next_changes = next ? tdad_wording_dup_changes_since (next) : NULL;
    g_autofree char *title = tdad_wording_dup_regressions (i + 1 - first);

    if (g_strcmp0 (changes, next_changes) == 0)
      continue;
    gtk_widget_add_css_class (GTK_WIDGET (tdad_rows_add (self->list, title, changes)),
                              "regression");
    first = i + 1;
  }
}

static void
add_server_output (TdadResultsPage *self, const TdadResult *result)
{
  const char *title = _("Server Output of the Whole Run");
  GtkWidget *expander = gtk_expander_new (title);

  gtk_accessible_update_property (GTK_ACCESSIBLE (expander), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  -1);
  gtk_expander_set_child (GTK_EXPANDER (expander),
                          tdad_output_label_new (result->server_output, NULL, NULL));
  gtk_expander_set_expanded (GTK_EXPANDER (expander), result->end == TDAD_RUN_APP_BROKEN);
  add_evidence_row (self, expander);
}

/* Adds the next entries, and the rows that end the list. */
static void
add_page (TdadResultsPage *self, const TdadExplanation *explanation)
{
  g_autoptr (GArray) entries = list_entries (explanation);
  guint end = MIN (entries->len, self->n_shown + ROWS_AT_ONCE), n_left = entries->len - end;

  for (; self->n_shown < end; self->n_shown++)
    add_entry (self, &g_array_index (entries, Entry, self->n_shown), explanation->result);
  self->more = NULL;
  if (n_left > 0) {
    g_autofree char *left
        = g_strdup_printf (ngettext ("%u is not shown", "%u are not shown", n_left), n_left);

    self->more = GTK_WIDGET (tdad_rows_add (self->list, _("Show More"), left));
    gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (self->more), TRUE);
  }
  if (explanation->result && !tdad_text_is_blank (explanation->result->server_output))
    add_server_output (self, explanation->result);
}

static void
show_more (TdadResultsPage *self)
{
  const TdadExplanation *explanation = tdad_subject_get_explanation (self->subject);
  int index = gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (self->more));
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->list, index)))
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  add_page (self, explanation);
  gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, index)));
}

static void
on_row_activated (TdadResultsPage *self, GtkWidget *row)
{
  Fold *fold = g_object_get_data (G_OBJECT (row), "fold");

  if (fold)
    set_open (self, row, !gtk_widget_get_visible (GTK_WIDGET (fold->evidence)));
  else if (row == self->more)
    show_more (self);
}

static void
fill (TdadResultsPage *self, const TdadExplanation *explanation)
{
  const TdadResult *result = explanation->result;

  g_clear_pointer (&self->result, tdad_result_free);
  self->result = result ? tdad_result_copy (result) : NULL;
  self->n_shown = 0;
  add_regressions (self, explanation->regressions);
  if (result && result->problem)
    add_problem (self, result);
  add_page (self, explanation);
}

static char *
dup_content (TdadResultsPage *self, const TdadExplanation *explanation)
{
  g_autoptr (JsonObject) json
      = explanation->result ? tdad_result_to_json (explanation->result) : json_object_new ();

  for (guint i = 0; i < explanation->scenarios->len; i++)
    json_array_add_string_element (tdad_json_ensure_array (json, "scenarios"),
                                   ((TdadScenarioResult *)explanation->scenarios->pdata[i])->name);
  if (explanation->regressions && explanation->flaky) {
    json_object_set_array_member (json, "regressions", json_array_ref (explanation->regressions));
    json_object_set_array_member (json, "flaky", json_array_ref (explanation->flaky));
  }
  json_object_set_boolean_member (json, "isStale", is_stale (self));
  return tdad_json_format (json);
}

static char *
dup_caption (const TdadNodeStatus *status, const TdadExplanation *explanation)
{
  g_autofree char *time = tdad_wording_dup_time (explanation->record->ran_at);
  g_autofree char *reason = tdad_wording_dup_capitalized (
      status->is_outdated ? _("files have changed since this run") : status->reason);

  if (!explanation->result)
    return g_strdup ("");
  /* A problem has a row of its own. */
  return g_strjoin (" · ", time, *reason && !explanation->result->problem ? reason : NULL, NULL);
}

static void
update (TdadResultsPage *self, gboolean is_other)
{
  const TdadExplanation *explanation = tdad_subject_get_explanation (self->subject);
  gboolean is_empty = !explanation
                      || (!explanation->result && explanation->scenarios->len == 0
                          && tdad_json_length (explanation->regressions) == 0);

  gtk_stack_set_visible_child_name (self->stack, is_empty ? "empty" : "results");
  if (is_empty)
    return;

  g_autofree char *caption
      = dup_caption (tdad_subject_get_node_status (self->subject), explanation);
  g_autofree char *content = dup_content (self, explanation);
  tdad_look_show_text (self->caption, caption);
  tdad_install_offer_show (self->offer, tdad_subject_get_status (self->subject)->project,
                           explanation->install_offer);
  if (tdad_rows_renew (self->list, content))
    fill (self, explanation);
}

static void
on_installed (TdadResultsPage *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "run.selected", NULL);
}

static void
open_in_editor (GtkWidget *widget, const char *action, GVariant *place)
{
  const char *file;
  guint line;

  g_variant_get (place, "(&su)", &file, &line);
  tdad_open_in_editor (widget, get_root (TDAD_RESULTS_PAGE (widget)), file, line);
}

static void
open_in_viewer (GtkWidget *widget, const char *action, GVariant *file)
{
  tdad_open_in_viewer (widget, get_root (TDAD_RESULTS_PAGE (widget)),
                       g_variant_get_string (file, NULL));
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
  g_clear_pointer (&self->result, tdad_result_free);
  G_OBJECT_CLASS (tdad_results_page_parent_class)->dispose (object);
}

static void
tdad_results_page_class_init (TdadResultsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_results_page_dispose;
  g_type_ensure (TDAD_TYPE_INSTALL_OFFER);
  gtk_widget_class_install_action (widget_class, "results.edit", "(su)", open_in_editor);
  gtk_widget_class_install_action (widget_class, "results.view", "s", open_in_viewer);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("results-page"));
  gtk_widget_class_bind_template_child (widget_class, TdadResultsPage, stack);
  gtk_widget_class_bind_template_child (widget_class, TdadResultsPage, caption);
  gtk_widget_class_bind_template_child (widget_class, TdadResultsPage, offer);
  gtk_widget_class_bind_template_child (widget_class, TdadResultsPage, list);
  gtk_widget_class_bind_template_callback (widget_class, on_installed);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
tdad_results_page_init (TdadResultsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
