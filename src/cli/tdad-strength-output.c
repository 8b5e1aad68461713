#include "cli/tdad-strength-output.h"

#include "cli/tdad-cli.h"
#include "status/tdad-strength-wording.h"

void
tdad_cli_print_strength (const TdadStrength *strength)
{
  g_autofree char *mutants = tdad_strength_describe_mutants (strength);
  g_autofree char *caveat = tdad_strength_describe_caveat (strength);

  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s %s\n", _("Challenge:"),
                      tdad_strength_describe_challenge (strength));
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s %s", _("Mutants:"), mutants);
  if (caveat != NULL)
    tdad_console_print (stdout, TDAD_INK_DIM, " · %s", caveat);
  putchar ('\n');
  for (guint i = 0; i < strength->survivors->len; i++) {
    const TdadSurvivor *survivor = strength->survivors->pdata[i];
    g_autofree char *words = tdad_survivor_describe (survivor);

    tdad_console_print (stdout, TDAD_INK_AMBER, "  %s:%u", survivor->file, survivor->line);
    tdad_console_print (stdout, TDAD_INK_PLAIN, "  %s\n", words);
  }
}

void
tdad_cli_print_marked_diff (const TdadStrength *strength, const char *diff, FILE *marks_stream)
{
  g_autofree char *marked = tdad_strength_mark_diff (strength, diff);
  char *rest = marked;

  for (char *mark; (mark = strstr (rest, "\n" TDAD_DIFF_MARK)) != NULL;) {
    g_autofree char *above = g_strndup (rest, mark - rest);
    int length = (int)strcspn (mark + 1, "\n");

    tdad_console_print_diff (above + (above[0] == '\n'));
    fflush (stdout);
    tdad_console_print (marks_stream, TDAD_INK_AMBER, "%.*s\n", length, mark + 1);
    rest = mark + 1 + length;
  }
  tdad_console_print_diff (rest + (rest[0] == '\n'));
}
