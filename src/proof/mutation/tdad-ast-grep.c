#include "proof/mutation/tdad-ast-grep.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "process/tdad-command.h"
#include "process/tdad-search-path.h"
#include "runner/tdad-install.h"
#include <errno.h>
#include <glib/gi18n.h>

/* The rules name the kinds of syntax as this version's grammars do. */
#define PACKAGE "@ast-grep/cli@0.51.3"
#define SCOPE "node_modules/@ast-grep"

#define CONFIG "sgconfig.yml"
#define MAX_COMPLAINT_CHARS 300

static char *
dup_tools_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "tdad", "tools", NULL);
}

/* Never by its other name, `sg`, which is also a program of the system's. */
char *
tdad_ast_grep_find (void)
{
  g_autofree char *tools = dup_tools_folder ();
  g_autoptr (GPtrArray) packages = tdad_file_list (tools, SCOPE);
  char *program = tdad_search_path_find ("ast-grep");

  /* The program itself is in a package for this kind of machine. */
  for (guint i = 0; program == NULL && i < packages->len; i++) {
    g_autofree char *own = g_build_filename (tools, SCOPE, packages->pdata[i], "ast-grep", NULL);

    if (g_str_has_prefix (packages->pdata[i], "cli-"))
      program = tdad_search_path_find (own);
  }
  return program;
}

gboolean
tdad_ast_grep_install (const TdadRunOptions *options, GError **error)
{
  g_autofree char *tools = dup_tools_folder ();
  g_autofree char *npm = tdad_search_path_find ("npm");

  if (npm == NULL)
    return tdad_fail_cannot_run (
        error, "%s", _("ast-grep is installed with npm, which is not on PATH; install either"));
  if (g_mkdir_with_parents (tools, 0700) != 0)
    return tdad_fail_cannot_run (error, "%s: %s", tools, g_strerror (errno));
  return tdad_install_run (tools,
                           "npm install --prefix . --ignore-scripts --no-audit --no-fund " PACKAGE,
                           options, error);
}

static void
free_match (gpointer data)
{
  TdadSyntaxMatch *match = data;

  g_free (match->rule);
  g_free (match->fix);
  g_free (match->message);
  g_free (match);
}

static gsize
get_inner_number (JsonObject *range, const char *outer, const char *inner)
{
  return (gsize)tdad_json_get_number (tdad_json_get_object (range, outer), inner, 0);
}

static void
add_match (GPtrArray *matches, JsonObject *json, GPtrArray *contents)
{
  JsonObject *captures
      = tdad_json_get_object (tdad_json_get_object (json, "metaVariables"), "single");
  JsonObject *it = tdad_json_get_object (captures, "IT");
  JsonObject *range = tdad_json_get_object (it != NULL ? it : json, "range");
  const char *file = tdad_json_get_string (json, "file");
  const char *rule = tdad_json_get_string (json, "ruleId");

  if (file == NULL || rule == NULL)
    return;

  TdadSyntaxMatch match = { .file = strtoul (file, NULL, 10),
                            .start = get_inner_number (range, "byteOffset", "start"),
                            .end = get_inner_number (range, "byteOffset", "end"),
                            .first_line = get_inner_number (range, "start", "line") + 1,
                            .last_line = get_inner_number (range, "end", "line") + 1 };
  if (match.file >= contents->len || match.start >= match.end
      || match.end > g_bytes_get_size (contents->pdata[match.file]))
    return;
  match.rule = g_strdup (rule);
  match.fix = g_strdup (tdad_json_get_string (json, "replacement"));
  match.message = g_strdup (tdad_json_get_string (json, "message"));
  g_ptr_array_add (matches, g_memdup2 (&match, sizeof match));
}

static GPtrArray *
read_matches (const char *output, GPtrArray *contents)
{
  GPtrArray *matches = g_ptr_array_new_with_free_func (free_match);

  for (const char *end; (end = strchr (output, '\n')) != NULL; output = end + 1) {
    g_autofree char *line = g_strndup (output, end - output);
    g_autoptr (JsonObject) json = tdad_json_parse (line, NULL);

    add_match (matches, json, contents);
  }
  return matches;
}

static TdadCommand *
scan_in (const char *folder, const char *rules, const char *ending, GPtrArray *contents,
         GError **error)
{
  g_autofree char *program = tdad_ast_grep_find ();
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add_many (builder, program != NULL ? program : "ast-grep", "scan", "--config",
                           CONFIG, "--json=stream", "--inline-rules", rules, NULL);
  for (guint i = 0; i < contents->len; i++) {
    g_autofree char *name = g_strdup_printf ("%u.%s", i, ending);

    if (!tdad_file_write (folder, name, contents->pdata[i], error))
      return NULL;
    g_strv_builder_add (builder, name);
  }

  g_auto (GStrv) argv = g_strv_builder_end (builder);
  return tdad_file_write_text (folder, CONFIG, "ruleDirs: []\n", error)
             ? tdad_command_run (folder, (const char *const *)argv, NULL, error)
             : NULL;
}

/* On copies, with a config of our own: one in the project could make ast-grep load any library. */
GPtrArray *
tdad_ast_grep_scan (const char *rules, const char *ending, GPtrArray *contents, GError **error)
{
  g_autofree char *made = g_dir_make_tmp ("tdad-syntax-XXXXXX", error);
  g_autofree char *folder = made != NULL ? tdad_file_follow_links (made, NULL, NULL) : NULL;

  if (folder == NULL)
    return NULL;

  g_autoptr (TdadCommand) scan = scan_in (folder, rules, ending, contents, error);
  g_autofree char *above = g_path_get_dirname (folder);
  tdad_file_remove_tree (above, strrchr (folder, '/') + 1);
  if (scan == NULL)
    return NULL;
  if (scan->exit_code == 0)
    return read_matches (g_bytes_get_data (scan->output, NULL), contents);

  g_autofree char *complaint = tdad_text_to_line (scan->complaint, MAX_COMPLAINT_CHARS);
  tdad_fail_cannot_run (error, _("ast-grep failed, and may be too old: %s"), complaint);
  return NULL;
}
