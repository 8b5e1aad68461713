#include "setup/proposal/tdad-proposal-parts.h"

#include "base/tdad-file.h"
#include "prompt/tdad-quote.h"

#define NOT_THE_APP "^(\\.|(node_modules|docs?|examples?|tests?|e2e|dist|build|vendor)$)"

static void
add_packages_in (const char *root, const char *parent, GPtrArray *folders)
{
  g_autoptr (GPtrArray) names = tdad_file_list (root, parent);

  for (guint i = 0; i < names->len; i++) {
    g_autofree char *folder = g_build_filename (parent, names->pdata[i], NULL);
    g_autofree char *manifest = g_build_filename (folder, "package.json", NULL);

    if (g_utf8_validate (folder, -1, NULL) && tdad_file_exists (root, manifest)
        && !g_regex_match_simple (NOT_THE_APP, names->pdata[i], 0, 0))
      g_ptr_array_add (folders, g_steal_pointer (&folder));
  }
}

GPtrArray *
tdad_proposal_list_packages (const char *root)
{
  GPtrArray *folders = g_ptr_array_new_with_free_func (g_free);

  if (tdad_file_exists (root, "package.json"))
    g_ptr_array_add (folders, g_strdup (""));
  add_packages_in (root, "", folders);
  add_packages_in (root, "apps", folders);
  add_packages_in (root, "packages", folders);
  return folders;
}

char *
tdad_proposal_dup_in_folder (const char *folder, const char *command)
{
  g_autofree char *relative = g_strconcat (folder[0] == '-' ? "./" : "", folder, NULL);
  g_autofree char *word = tdad_quote_word (relative);

  return folder[0] != '\0' ? g_strdup_printf ("cd %s && %s", word, command) : g_strdup (command);
}
