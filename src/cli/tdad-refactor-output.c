#include "cli/tdad-refactor-output.h"

#include "cli/tdad-console.h"
#include "git/tdad-git.h"
#include "graph/tdad-lookup.h"
#include "prompt/tdad-quote.h"
#include "status/tdad-refactor.h"
#include <glib/gi18n.h>

gboolean
tdad_cli_print_refactor (const TdadProject *project, const TdadNode *feature)
{
  g_autoptr (TdadRefactor) refactor = tdad_store_read_proposal (project->root, feature->key, NULL);

  if (refactor == NULL)
    return FALSE;

  g_autofree char *diff = tdad_store_read_refactor_diff (project->root, refactor, NULL);
  g_autofree char *caveat = tdad_refactor_dup_caveat (refactor, project->root);
  g_autofree char *target = tdad_node_dup_target (feature);
  g_autofree char *word = tdad_quote_word (target);
  putchar ('\n');
  tdad_console_print (stdout, TDAD_INK_BOLD, _("Refactor proposed for %s"), feature->key);
  tdad_console_print (stdout, TDAD_INK_DIM, " · %s\n", tdad_git_shorten_branch (refactor->branch));
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n\n", refactor->reason);
  tdad_console_print_diff (diff != NULL ? diff : "");
  putchar ('\n');
  if (caveat != NULL)
    tdad_console_print (stdout, TDAD_INK_AMBER, _("Note: %s\n"), caveat);
  tdad_console_print (
      stdout, TDAD_INK_PLAIN,
      refactor->state == TDAD_REFACTOR_ACCEPTED
          ? _("You have accepted it. `tdad approve %s` lands it, and `tdad reject %s` drops it.\n")
          : _("Answer with `tdad approve %s`, or `tdad reject %s --note WHY`.\n"),
      word, word);
  return TRUE;
}
