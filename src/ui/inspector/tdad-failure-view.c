#include "ui/inspector/tdad-failure-view.h"
#include "base/tdad-text.h"
#include "runner/evidence/tdad-lines.h"
#include "ui/inspector/tdad-code-card.h"
#include "ui/inspector/tdad-output-label.h"
#include "ui/inspector/tdad-request-table.h"
#include "ui/inspector/tdad-screenshot.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

#define MAX_FILES 12
#define MAX_RANGES 6

struct _TdadFailureView {
  AdwBin parent_instance;
  GtkWidget *error;
  GtkWidget *screenshot;
  GtkWidget *screenshot_button;
  GtkPicture *picture;
  GtkWidget *caught_errors;
  GtkWidget *requests;
  GtkWidget *console;
  GtkWidget *server_output;
  GtkWidget *output;
  GtkWidget *executed;
  GtkListBox *files;
  GtkWidget *action_result;
  GtkExpander *snapshot;
  GtkWidget *trace_button;
};

G_DEFINE_FINAL_TYPE (TdadFailureView, tdad_failure_view, ADW_TYPE_BIN)

/* A part is hidden until it has something to show. */
static void
add_to (GtkWidget *part, GtkWidget *child)
{
  gtk_box_append (GTK_BOX (part), child);
  gtk_widget_show (part);
}

static void
add_text (GtkWidget *part, const char *text, const TdadCapture *capture, const char *tone)
{
  if (!tdad_text_is_blank (text))
    add_to (part, tdad_output_label_new (text, capture, tone));
}

static void
show_error (TdadFailureView *self, const TdadTestResult *test)
{
  g_autoptr (TdadExcerpt) excerpt = tdad_excerpt_find (test);
  g_autoptr (GString) stack = g_string_new (excerpt->after);

  add_text (self->error, excerpt->before, &test->capture, "fault");
  if (excerpt->code)
    add_to (self->error, tdad_code_card_new (excerpt));
  g_string_replace (stack, "\n    at ", "\nat ", 0);
  add_text (self->error, stack->str, &test->capture, NULL);
}

static void
show_console (TdadFailureView *self, const TdadCapture *capture)
{
  for (guint i = 0; i < capture->console->len; i++) {
    const TdadConsoleEntry *entry = capture->console->pdata[i];
    g_autofree char *text = g_strjoin ("\n", entry->text, entry->location, NULL);

    add_text (self->console, text, capture,
              g_strcmp0 (entry->level, "error") == 0 ? "fault" : "caution");
  }
  for (guint i = 0; i < capture->page_errors->len; i++) {
    g_autofree char *text
        = g_strdup_printf (_("Uncaught %s"), (char *)capture->page_errors->pdata[i]);

    add_text (self->console, text, capture, "fault");
  }
}

static char *
describe_lines (const TdadExecutedFile *executed)
{
  gboolean stands_out = executed->only_failing->len > 0;
  g_autofree char *lines = tdad_lines_format (
      stands_out ? executed->only_failing : tdad_executed_file_get_main_lines (executed),
      MAX_RANGES);
  g_autoptr (GArray) changed = tdad_executed_file_dup_changed_and_run (executed);
  g_autofree char *changed_lines = tdad_lines_format (changed, MAX_RANGES);

  if (executed->origin == TDAD_EXECUTED_GUESSED)
    return g_strdup (_("May be the source of a built file that ran"));
  if (executed->origin == TDAD_EXECUTED_BUILT)
    return g_strdup (
        _("Built without a source map; turn source maps on to see the lines that ran"));
  if (executed->stack_line > 0)
    return g_strdup_printf (_("In the stack at line %u"), executed->stack_line);
  if (changed->len > 0)
    /* Translators: %s lists line numbers, such as 3-7, 12 */
    return g_strdup_printf (_("Ran the changed lines %s"), changed_lines);
  /* Translators: %s lists line numbers, such as 3-7, 12 */
  return g_strdup_printf (stands_out ? _("Only failing tests ran %s") : _("Ran %s"), lines);
}

static GtkWidget *
make_file_row (const TdadExecutedFile *executed)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  g_autofree char *lines = describe_lines (executed);
  GtkWidget *row = g_object_new (
      GTK_TYPE_LIST_BOX_ROW, "child", box, "tooltip-text", _("Open in Editor"), "action-target",
      g_variant_new ("(su)", executed->file, tdad_executed_file_get_likeliest_line (executed)),
      "action-name", "results.edit", NULL);

  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", executed->file, "xalign", 0.0, "ellipsize",
                                PANGO_ELLIPSIZE_START, "css-classes",
                                (const char *[]){ "caption-heading", "accent", NULL }, NULL));
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", lines, "xalign", 0.0, "wrap", TRUE,
                                "css-classes", (const char *[]){ "caption", "quiet", NULL }, NULL));
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  executed->file, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, lines, -1);
  return row;
}

/* Nothing depends on the debug folder, so the user may have emptied it. */
static void
on_picture_loaded (gpointer owner, TdadBackgroundCall *call)
{
  TdadFailureView *self = owner;

  if (!call->result)
    return;
  gtk_picture_set_paintable (self->picture, call->result);
  g_object_set (self->screenshot_button, "action-target", g_variant_new_string (call->name),
                "action-name", "results.view", NULL);
  gtk_widget_show (self->screenshot);
}

static void
show_files (TdadFailureView *self, const char *root, const TdadCapture *capture)
{
  for (guint i = 0; i < MIN (capture->executed->len, MAX_FILES); i++)
    gtk_list_box_append (self->files, make_file_row (capture->executed->pdata[i]));
  gtk_widget_set_visible (self->executed, capture->executed->len > 0);
  if (capture->trace_file)
    g_object_set (self->trace_button, "visible", TRUE, "action-target",
                  g_variant_new ("(su)", capture->trace_file, 0), "action-name", "results.edit",
                  NULL);
  if (capture->screenshot_file)
    tdad_screenshot_load (self, root, capture->screenshot_file, on_picture_loaded);
}

GtkWidget *
tdad_failure_view_new (const char *root, const TdadTestResult *test)
{
  TdadFailureView *self = g_object_new (TDAD_TYPE_FAILURE_VIEW, NULL);
  const TdadCapture *capture = &test->capture;

  show_error (self, test);
  add_text (self->caught_errors, capture->caught_errors, capture, "caution");
  if (capture->api_calls->len > 0)
    add_to (self->requests, tdad_request_table_new (capture->api_calls));
  show_console (self, capture);
  add_text (self->server_output, capture->server_output, capture, NULL);
  add_text (self->output, capture->output, capture, NULL);
  add_text (self->action_result, capture->action_result, NULL, NULL);
  if (capture->snapshot)
    g_object_set (self->snapshot, "visible", TRUE, "child",
                  tdad_output_label_new (capture->snapshot, NULL, NULL), NULL);
  show_files (self, root, capture);
  return GTK_WIDGET (self);
}

static void
tdad_failure_view_class_init (TdadFailureViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("failure-view"));
  gtk_widget_class_bind_template_child (widget_class, TdadFailureView, error);
  gtk_widget_class_bind_template_child (widget_class, TdadFailureView, screenshot);
  gtk_widget_class_bind_template_child (widget_class, TdadFailureView, screenshot_button);
  gtk_widget_class_bind_template_child (widget_class, TdadFailureView, picture);
  gtk_widget_class_bind_template_child (widget_class, TdadFailureView, caught_errors);
  gtk_widget_class_bind_template_child (widget_class, TdadFailureView, requests);
  gtk_widget_class_bind_template_child (widget_class, TdadFailureView, console);
  gtk_widget_class_bind_template_child (widget_class, TdadFailureView, server_output);
  gtk_widget_class_bind_template_child (widget_class, TdadFailureView, output);
  gtk_widget_class_bind_template_child (widget_class, TdadFailureView, executed);
  gtk_widget_class_bind_template_child (widget_class, TdadFailureView, files);
  gtk_widget_class_bind_template_child (widget_class, TdadFailureView, action_result);
  gtk_widget_class_bind_template_child (widget_class, TdadFailureView, snapshot);
  gtk_widget_class_bind_template_child (widget_class, TdadFailureView, trace_button);
}

static void
tdad_failure_view_init (TdadFailureView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
