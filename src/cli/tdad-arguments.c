#include "cli/tdad-arguments.h"
#include "base/tdad-error.h"

static gboolean
has_one_value (const GOptionEntry *option)
{
  return option->arg == G_OPTION_ARG_FILENAME || option->arg == G_OPTION_ARG_INT
         || option->arg == G_OPTION_ARG_DOUBLE;
}

/* GLib would also take `010` for eight, `nan` and `0x10`. */
static gboolean
set_number (const GOptionEntry *option, const char *text, GError **error)
{
  gboolean is_whole = option->arg == G_OPTION_ARG_INT;
  const char *pattern = is_whole ? "^\\d{1,9}\\z" : "^(\\d{1,9}(\\.\\d*)?|\\.\\d+)\\z";
  double number = g_regex_match_simple (pattern, text, 0, 0) ? g_ascii_strtod (text, NULL) : 0;

  if (number <= 0)
    return tdad_fail_invalid (error,
                              is_whole ? _("--%s takes a whole number above 0, not “%s”")
                                       : _("--%s takes a number above 0, such as 2.50, not “%s”"),
                              option->long_name, text);
  if (is_whole)
    *(int *)option->arg_data = (int)number;
  else
    *(double *)option->arg_data = number;
  return TRUE;
}

static gboolean
names_option (const GOptionEntry *options, const char *word)
{
  for (const GOptionEntry *each = options; each->long_name != NULL; each++)
    if (g_str_has_prefix (word, "--") && g_str_equal (word + strlen ("--"), each->long_name))
      return TRUE;
  return FALSE;
}

static gboolean
set_value (const GOptionEntry *options, const GOptionEntry *option, GStrv values, GError **error)
{
  /* GLib takes the next word as the value, even if that word is another option. */
  if (names_option (options, values[0]))
    return tdad_fail_invalid (error, _("--%s needs a value, but %s follows it"), option->long_name,
                              values[0]);
  for (guint i = 1; values[i] != NULL; i++)
    if (!g_str_equal (values[0], values[i]))
      return tdad_fail_invalid (error, _("--%s takes one value, but got “%s” and “%s”"),
                                option->long_name, values[0], values[i]);
  if (option->arg != G_OPTION_ARG_FILENAME)
    return set_number (option, values[0], error);
  *(char **)option->arg_data = g_strdup (values[0]);
  return TRUE;
}

/* GLib keeps only the last of several values, so each such option is parsed as a list. */
static gboolean
parse_options (GOptionContext *context, const GOptionEntry *options, char **argv, GError **error)
{
  g_auto (GStrv) words = g_strdupv (argv);
  guint count = 0;

  while (options != NULL && options[count].long_name != NULL)
    count++;

  g_autofree GOptionEntry *lists = g_new0 (GOptionEntry, count + 1);
  g_autofree GStrv *values = g_new0 (GStrv, count + 1);
  for (guint i = 0; i < count; i++) {
    lists[i] = options[i];
    if (has_one_value (&options[i])) {
      lists[i].arg = G_OPTION_ARG_FILENAME_ARRAY;
      lists[i].arg_data = &values[i];
    }
  }
  g_option_context_add_main_entries (context, lists, GETTEXT_PACKAGE);

  gboolean is_valid = g_option_context_parse_strv (context, &words, error);
  for (guint i = 0; i < count; i++) {
    is_valid
        = is_valid && (values[i] == NULL || set_value (options, &options[i], values[i], error));
    g_strfreev (values[i]);
  }
  return is_valid;
}

GStrv
tdad_cli_parse_arguments (const TdadCliCommand *command, char **argv, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (command->arguments);
  g_autofree char *program = g_strconcat ("tdad ", command->name, NULL);
  g_auto (GStrv) arguments = NULL;
  const GOptionEntry rest[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments, NULL, NULL },
    G_OPTION_ENTRY_NULL,
  };

  g_autofree char *summary = command->choices != NULL
                                 ? g_strdup_printf (_("%s\nThe first argument is one of: %s"),
                                                    _ (command->summary), command->choices)
                                 : g_strdup (_ (command->summary));

  g_set_prgname (program);
  g_option_context_set_summary (context, summary);
  g_option_context_add_main_entries (context, rest, GETTEXT_PACKAGE);
  if (!parse_options (context, command->options, argv, error))
    return NULL;
  if (arguments == NULL)
    arguments = g_new0 (char *, 1);
  if (g_strv_length (arguments) >= command->min_arguments
      && g_strv_length (arguments) <= command->max_arguments)
    return g_steal_pointer (&arguments);
  tdad_fail_invalid (error, _("usage: %s %s"), program, command->arguments);
  return NULL;
}

static gboolean
is_given (const GOptionEntry *option)
{
  if (option->arg == G_OPTION_ARG_NONE || option->arg == G_OPTION_ARG_INT)
    return *(int *)option->arg_data != 0;
  return option->arg == G_OPTION_ARG_DOUBLE ? *(double *)option->arg_data > 0
                                            : *(gpointer *)option->arg_data != NULL;
}

gboolean
tdad_cli_allow_only (const GOptionEntry *options, const char *use, const char *allowed,
                     GError **error)
{
  g_auto (GStrv) names = g_strsplit (allowed, " ", -1);

  for (const GOptionEntry *each = options; each->long_name != NULL; each++)
    if (is_given (each) && !g_strv_contains ((const char *const *)names, each->long_name))
      return tdad_fail_invalid (error, _("--%s does not apply to `tdad %s`"), each->long_name,
                                use);
  return TRUE;
}
