#include "ui/tdad-problem-bar.h"
#include "base/tdad-text.h"
#include "project/tdad-app-spec.h"
#include "status/tdad-node-wording.h"
#include "status/tdad-problem-place.h"
#include "ui/inspector/tdad-open-file.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

#define LIST_WIDTH 480
#define TALLEST_LIST 380
#define MOST_LISTED 100
#define LONGEST_LINE 500

struct _TdadProblemBar {
  AdwBin parent_instance;
  GtkLabel *headline;
  GtkMenuButton *button;
  GtkScrolledWindow *scroller;
  GtkListBox *list;
  GtkWidget *problems;
  GtkWidget *replan;
  TdadNavigator *navigator;
};

G_DEFINE_FINAL_TYPE (TdadProblemBar, tdad_problem_bar, ADW_TYPE_BIN)

static const TdadProject *
get_project (TdadProblemBar *self)
{
  return tdad_navigator_get_status (self->navigator)->project;
}

static void
open_file (GtkWidget *widget, const char *action, GVariant *place)
{
  const char *file;
  guint line;

  g_variant_get (place, "(&su)", &file, &line);
  gtk_menu_button_popdown (TDAD_PROBLEM_BAR (widget)->button);
  tdad_open_in_editor (widget, get_project (TDAD_PROBLEM_BAR (widget))->root, file, line);
}

static void
show_feature (GtkWidget *widget, const char *action, GVariant *key)
{
  gtk_menu_button_popdown (TDAD_PROBLEM_BAR (widget)->button);
  gtk_widget_activate_action_variant (widget, "project.show-feature", key);
}

/* A row leads to the feature that the problem is about, and otherwise to its file. */
static void
add_row (TdadProblemBar *self, const TdadProblem *problem)
{
  const TdadNode *feature = tdad_problem_find_feature (problem, get_project (self)->graph);
  g_autofree char *message = tdad_text_to_line (problem->message, LONGEST_LINE);
  g_autofree char *sentence = tdad_wording_dup_capitalized (message);
  g_autofree char *opening = g_strdup_printf (_("Open %s in Editor"), problem->file);
  g_autoptr (GVariant) place
      = g_variant_ref_sink (g_variant_new ("(su)", problem->file, tdad_problem_get_line (problem)));
  AdwActionRow *row = tdad_rows_add (self->list, sentence, problem->file);

  tdad_look_set_tone (tdad_row_add_badge (row, TDAD_CONDITION_ERROR),
                      problem->severity == TDAD_SEVERITY_ERROR ? TDAD_TONE_RED : TDAD_TONE_AMBER);
  if (feature)
    tdad_row_set_action (row, "problems.show-feature", g_variant_new_string (feature->key));
  else
    tdad_row_set_action (row, "problems.open-file", place);
  tdad_row_add_button (row, "document-edit-symbolic", opening, "problems.open-file", place);
}

static void
fill_list (TdadProblemBar *self)
{
  GPtrArray *problems = tdad_navigator_get_status (self->navigator)->problems;

  tdad_rows_clear (self->list);
  for (guint i = 0; i < MIN (problems->len, MOST_LISTED); i++)
    add_row (self, problems->pdata[i]);
  if (problems->len > MOST_LISTED)
    tdad_rows_add (self->list, _("Run “tdad status” to see the other problems."), NULL);
  tdad_look_fit_scroller (self->scroller, LIST_WIDTH, TALLEST_LIST);
}

static const TdadProblem *
find_worst (GPtrArray *problems)
{
  for (guint i = 0; i < problems->len; i++) {
    const TdadProblem *problem = problems->pdata[i];

    if (problem->severity == TDAD_SEVERITY_ERROR)
      return problem;
  }
  return problems->pdata[0];
}

static void
show_problems (TdadProblemBar *self, GPtrArray *problems)
{
  const TdadProblem *worst = find_worst (problems);
  g_autofree char *text = g_strdup_printf ("%s: %s", worst->file, worst->message);
  g_autofree char *line = tdad_text_to_line (text, LONGEST_LINE);
  g_autofree char *count
      = g_strdup_printf (ngettext ("%u Problem", "%u Problems", problems->len), problems->len);

  tdad_look_set_text (self->headline, line);
  tdad_look_set_class (self->problems, "severe", worst->severity == TDAD_SEVERITY_ERROR);
  gtk_menu_button_set_label (self->button, count);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  count, -1);
}

static gpointer
compare_app_spec (const TdadBackgroundCall *call, GError **error)
{
  return GINT_TO_POINTER (tdad_app_spec_has_changed (call->root));
}

static void
on_app_spec_compared (gpointer self, TdadBackgroundCall *call)
{
  gtk_widget_set_visible (TDAD_PROBLEM_BAR (self)->replan, call->result != NULL);
}

static void
on_navigated (TdadProblemBar *self, TdadChange change)
{
  GPtrArray *problems = tdad_navigator_get_status (self->navigator)->problems;

  if (!(change & TDAD_CHANGE_STATUS))
    return;
  tdad_background_call_start (self, &(TdadBackgroundCall){ .work = compare_app_spec,
                                                           .done = on_app_spec_compared,
                                                           .is_in_turn = TRUE,
                                                           .root = get_project (self)->root });
  gtk_widget_set_visible (self->problems, problems->len > 0);
  if (problems->len > 0)
    show_problems (self, problems);
}

void
tdad_problem_bar_bind (TdadProblemBar *self, TdadNavigator *navigator)
{
  self->navigator = g_object_ref (navigator);
  g_signal_connect_object (navigator, "changed", G_CALLBACK (on_navigated), self,
                           G_CONNECT_SWAPPED);
  on_navigated (self, TDAD_CHANGE_STATUS);
}

static void
tdad_problem_bar_dispose (GObject *object)
{
  g_clear_object (&TDAD_PROBLEM_BAR (object)->navigator);
  G_OBJECT_CLASS (tdad_problem_bar_parent_class)->dispose (object);
}

static void
tdad_problem_bar_class_init (TdadProblemBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_problem_bar_dispose;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("problem-bar"));
  gtk_widget_class_bind_template_child (widget_class, TdadProblemBar, headline);
  gtk_widget_class_bind_template_child (widget_class, TdadProblemBar, button);
  gtk_widget_class_bind_template_child (widget_class, TdadProblemBar, scroller);
  gtk_widget_class_bind_template_child (widget_class, TdadProblemBar, list);
  gtk_widget_class_bind_template_child (widget_class, TdadProblemBar, problems);
  gtk_widget_class_bind_template_child (widget_class, TdadProblemBar, replan);
  gtk_widget_class_install_action (widget_class, "problems.open-file", "(su)", open_file);
  gtk_widget_class_install_action (widget_class, "problems.show-feature", "s", show_feature);
  gtk_widget_class_bind_template_callback (widget_class, fill_list);
}

static void
tdad_problem_bar_init (TdadProblemBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
