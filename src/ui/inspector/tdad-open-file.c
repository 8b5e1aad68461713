#include "ui/inspector/tdad-open-file.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "ui/tdad-feedback.h"
#include <glib/gi18n.h>

/* A desktop entry cannot pass a line number, so each editor gets its own arguments for one. */
static const struct {
  const char *programs;
  const char *arguments;
} editors[] = {
  { "^(code|code-insiders|code-oss|codium|cursor|windsurf)$", "--goto {file}:{line}" },
  { "^(zed|zeditor|subl|sublime_text)$", "{file}:{line}" },
  { "^(gnome-text-editor|gedit|geany|gvim|emacs|pluma|xed)$", "+{line} {file}" },
  { "^(kate|kwrite|(idea|webstorm|pycharm|clion)(\\.sh)?)$", "--line {line} {file}" },
};

static const char *
find_arguments (GAppInfo *app)
{
  const char *program = g_app_info_get_executable (app);
  g_autofree char *name = g_path_get_basename (program ? program : "");

  for (guint i = 0; i < G_N_ELEMENTS (editors); i++)
    if (g_regex_match_simple (editors[i].programs, name, 0, 0))
      return editors[i].arguments;
  return NULL;
}

static gboolean
edits_text (GAppInfo *app)
{
  const char **types = g_app_info_get_supported_types (app);

  return find_arguments (app) || (types && g_strv_contains (types, "text/plain"));
}

/* The program for a file's own type may be a browser, or for `.ts` a video player. */
static GAppInfo *
find_editor (const char *file)
{
  g_autofree char *type = g_content_type_guess (file, NULL, 0, NULL);
  g_autoptr (GAppInfo) app = g_app_info_get_default_for_type (type, FALSE);

  return app && edits_text (app) ? g_steal_pointer (&app)
                                 : g_app_info_get_default_for_type ("text/plain", FALSE);
}

static GAppLaunchContext *
new_context (GtkWidget *widget)
{
  return G_APP_LAUNCH_CONTEXT (
      gdk_display_get_app_launch_context (gtk_widget_get_display (widget)));
}

/* No shell reads this command line: GIO splits it as it does a desktop entry's. */
static gboolean
launch_at_line (GtkWidget *widget, GAppInfo *editor, const char *file, guint line, GError **error)
{
  g_autofree char *program = g_shell_quote (g_app_info_get_executable (editor));
  g_autofree char *quoted = g_shell_quote (file);
  g_autofree char *number = g_strdup_printf ("%u", line);
  g_autofree char *arguments
      = tdad_text_fill (find_arguments (editor), "file", quoted, "line", number, NULL);
  g_autoptr (GString) command = g_string_new (NULL);

  g_string_printf (command, "%s %s", program, arguments);
  g_string_replace (command, "%", "%%", 0);

  g_autoptr (GAppLaunchContext) context = new_context (widget);
  g_autoptr (GAppInfo) app = g_app_info_create_from_commandline (
      command->str, g_app_info_get_name (editor), G_APP_INFO_CREATE_NONE, error);
  return app && g_app_info_launch (app, NULL, context, error);
}

static gboolean
launch (GtkWidget *widget, GAppInfo *app, const char *file, GError **error)
{
  g_autoptr (GAppLaunchContext) context = new_context (widget);
  g_autofree char *uri = g_filename_to_uri (file, NULL, NULL);

  if (app)
    return g_app_info_launch_uris (app, &(GList){ .data = uri }, context, error);
  /* Inside the Flatpak, GIO sees none of the host's programs. The desktop then asks the user for
   * one. */
  gtk_show_uri (GTK_WINDOW (gtk_widget_get_root (widget)), uri, GDK_CURRENT_TIME);
  return TRUE;
}

static char *
locate (GtkWidget *widget, const char *root, const char *path)
{
  if (tdad_file_check_inside (root, path, NULL) && tdad_file_exists (root, path))
    return g_build_filename (root, path, NULL);
  tdad_feedback_toast (widget, _("“%s” is gone, or has not landed yet"), path);
  return NULL;
}

void
tdad_open_in_editor (GtkWidget *widget, const char *root, const char *path, guint line)
{
  g_autofree char *file = locate (widget, root, path);
  g_autoptr (GAppInfo) editor = file ? find_editor (file) : NULL;
  g_autoptr (GError) error = NULL;

  if (editor && line > 0 && find_arguments (editor))
    launch_at_line (widget, editor, file, line, &error);
  else if (file)
    launch (widget, editor, file, &error);
  if (error)
    tdad_feedback_error (widget, _("The Editor Did Not Start"), error->message);
}

void
tdad_open_in_viewer (GtkWidget *widget, const char *root, const char *path)
{
  g_autofree char *file = locate (widget, root, path);
  g_autoptr (GAppInfo) viewer = g_app_info_get_default_for_type ("image/png", FALSE);
  g_autoptr (GError) error = NULL;

  if (file && !launch (widget, viewer, file, &error))
    tdad_feedback_error (widget, _("The Viewer Did Not Start"), error->message);
}
