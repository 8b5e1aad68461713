#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "cli/tdad-reference.h"
#include "tdad-build-info.h"

static void
append_escaped (GString *roff, const char *text)
{
  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at)) {
    gunichar character = g_utf8_get_char (at);

    if (character == '\\')
      g_string_append (roff, "\\e");
    else if (character == '-')
      g_string_append (roff, "\\-");
    else if (character > 127)
      g_string_append_printf (roff, "\\[u%04X]", character);
    else
      g_string_append_c (roff, *at);
  }
}

static void
append_entry (GString *roff, const char *name, const char *arguments, const char *description)
{
  g_string_append (roff, ".TP\n\\fB");
  append_escaped (roff, name);
  if (!tdad_text_is_blank (arguments)) {
    g_string_append (roff, " \\fI");
    append_escaped (roff, arguments);
  }
  g_string_append (roff, "\\fR\n\\&");
  append_escaped (roff, description);
  g_string_append (roff, ".\n");
}

static void
append_command (GString *roff, const TdadCliCommand *command)
{
  g_autofree char *summary
      = g_strjoin (". The first argument is one of: ", command->summary, command->choices, NULL);

  append_entry (roff, command->name, command->arguments, summary);
  if (command->options == NULL)
    return;
  g_string_append (roff, ".RS\n");
  for (const GOptionEntry *option = command->options; option->long_name != NULL; option++) {
    g_autofree char *names
        = option->short_name != '\0'
              ? g_strdup_printf ("-%c, --%s", option->short_name, option->long_name)
              : g_strconcat ("--", option->long_name, NULL);

    append_entry (roff, names, option->arg_description, option->description);
  }
  g_string_append (roff, ".RE\n");
}

void
tdad_cli_print_manual (const TdadCliCommand *const *commands)
{
  g_autoptr (GString) roff = g_string_new (NULL);

  for (; *commands != NULL; commands++)
    append_command (roff, *commands);

  g_autofree char *page
      = tdad_text_fill (tdad_resource_get_text ("resources/manual/tdad.1"), "version", TDAD_VERSION,
                        "commands", g_strchomp (roff->str), NULL);
  fputs (page, stdout);
}
