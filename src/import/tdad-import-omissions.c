#include "import/tdad-import-omissions.h"

#include "base/tdad-text.h"
#include <glib/gi18n.h>

#define MOST_NAME_CHARS 120

struct TdadImportOmissions {
  GHashTable *names[TDAD_N_OMISSIONS];
};

TdadImportOmissions *
tdad_import_omissions_new (void)
{
  TdadImportOmissions *self = g_new0 (TdadImportOmissions, 1);

  for (guint i = 0; i < TDAD_N_OMISSIONS; i++)
    self->names[i] = tdad_text_set_new ();
  return self;
}

void
tdad_import_omissions_free (TdadImportOmissions *self)
{
  for (guint i = 0; i < TDAD_N_OMISSIONS; i++)
    g_hash_table_unref (self->names[i]);
  g_free (self);
}

void
tdad_import_omit (TdadImportOmissions *self, TdadOmission kind, const char *name)
{
  g_hash_table_add (self->names[kind], tdad_text_to_line (name, MOST_NAME_CHARS));
}

/* A list of names is shortened only if their text was imported anyway, or was cancelled. */
char *
tdad_import_omissions_dup_note (const TdadImportOmissions *self, TdadOmission kind)
{
  g_autoptr (GPtrArray) names = tdad_text_set_list (self->names[kind]);

  if (names->len == 0)
    return NULL;

  g_autofree char *all = g_strjoinv (", ", (GStrv)names->pdata);
  g_autofree char *some = tdad_text_list (names);

  switch (kind) {
  case TDAD_OMITTED_FILE:
    return g_strdup_printf (_("Not imported, since the format is unknown: %s. Import such a file "
                              "by itself to have an agent plan from it."),
                            all);
  case TDAD_OMITTED_WITHDRAWN:
    return g_strdup_printf (_("Left out as cancelled, removed or archived: %s."), some);
  case TDAD_OMITTED_GROUP:
    return g_strdup_printf (
        _("These groups have no feature left to import, so their own text was left out too: %s."),
        all);
  case TDAD_OMITTED_OUTSIDER:
    return g_strdup_printf (_("Left out, since people outside the project wrote them: %s. Read "
                              "them, and import those that you want by number."),
                            all);
  case TDAD_OMITTED_LINK:
    return g_strdup_printf (
        _("These prerequisites name no imported feature, and are only mentioned "
          "in the descriptions: %s."),
        some);
  case TDAD_OMITTED_SCENARIOS:
    return g_strdup_printf (_("The scenarios of these features could not be made into a spec, and "
                              "are in their descriptions: %s."),
                            some);
  case TDAD_OMITTED_SECTION:
    return g_strdup_printf (
        _("These parts belong to no single feature, so they describe the folder "
          "and have no scenarios: %s."),
        some);
  default:
    return g_strdup_printf (_("These fields were not imported: %s."), all);
  }
}

void
tdad_import_omissions_explain (const TdadImportOmissions *self, GPtrArray *notes)
{
  for (TdadOmission kind = 0; kind < TDAD_N_OMISSIONS; kind++) {
    char *note = tdad_import_omissions_dup_note (self, kind);

    if (note != NULL)
      g_ptr_array_add (notes, note);
  }
}
