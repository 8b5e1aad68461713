#include "ui/tdad-problem-bar.h"
#include "base/tdad-text.h"
#include "ui/tdad-look.h"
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
  GtkBox *list;
  TdadNavigator *navigator;
};

G_DEFINE_FINAL_TYPE (TdadProblemBar, tdad_problem_bar, ADW_TYPE_BIN)

static void
append_line (GtkWidget *box, const char *text, const char *style)
{
  g_autofree char *line = tdad_text_to_line (text, LONGEST_LINE);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", line, "xalign", 0.0, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  gtk_widget_add_css_class (label, style);
  gtk_box_append (GTK_BOX (box), label);
}

static void
fill_list (TdadProblemBar *self)
{
  GPtrArray *problems = tdad_navigator_get_status (self->navigator)->problems;

  tdad_look_clear_box (self->list);
  for (guint i = 0; i < MIN (problems->len, MOST_LISTED); i++) {
    const TdadProblem *problem = problems->pdata[i];
    GtkWidget *entry = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

    append_line (entry, problem->file, "caption-heading");
    append_line (entry, problem->message,
                 problem->severity == TDAD_SEVERITY_ERROR ? "error" : "body");
    gtk_box_append (self->list, entry);
  }
  if (problems->len > MOST_LISTED)
    append_line (GTK_WIDGET (self->list), _("“tdad status” lists the rest."), "dim-label");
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
  tdad_look_set_class (GTK_WIDGET (self), "severe", worst->severity == TDAD_SEVERITY_ERROR);
  gtk_menu_button_set_label (self->button, count);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  count, -1);
}

static void
on_navigated (TdadProblemBar *self, TdadChange change)
{
  GPtrArray *problems = tdad_navigator_get_status (self->navigator)->problems;

  if (!(change & TDAD_CHANGE_STATUS))
    return;
  gtk_widget_set_visible (GTK_WIDGET (self), problems->len > 0);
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
  gtk_widget_class_bind_template_callback (widget_class, fill_list);
}

static void
tdad_problem_bar_init (TdadProblemBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
