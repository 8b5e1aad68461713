/* OpenSpec's spec.md has requirements with named scenarios. Those in openspec/specs/ describe the
 * product, and those in openspec/changes/ what a change adds, modifies or removes. */

#include "import/parsing/tdad-import-sections.h"

#include "base/tdad-text.h"

static const TdadSectionsShape requirements = {
  .id = "openspec",
  .heading = "(?i)^(?:Requirement|需求) ?[:：]\\s*(?<title>.+)",
  .withdrawn = "(?i)^REMOVED\\b",
  .criteria = TDAD_CRITERIA_LABELLED,
};

static TdadImportOutcome
read_spec (const TdadImportFile *file, GPtrArray *items, GError **error)
{
  g_autofree char *path = g_filename_display_name (file->path);
  g_autofree char *change
      = tdad_text_capture ("/changes/(?:archive/)?([^/]+/specs/.+)/[^/]+$", path);
  g_auto (GStrv) parts
      = change != NULL ? g_strsplit (g_strdelimit (change, "-", ' '), "/specs/", 2) : NULL;
  g_autofree char *category = parts != NULL ? g_strjoinv (": ", parts) : NULL;

  /* An archived change is part of the product's specs. */
  if (!file->is_named && change != NULL && strstr (path, "/changes/archive/") != NULL) {
    tdad_import_omit (file->omissions, TDAD_OMITTED_WITHDRAWN, "changes/archive");
    return TDAD_IMPORT_READ;
  }
  if (category != NULL)
    category[0] = g_ascii_toupper (category[0]);
  return tdad_import_read_sections (file, &requirements, category, items, error);
}

const TdadImportFormat tdad_import_openspec = {
  .name = "OpenSpec",
  .named = TDAD_IMPORT_MARKDOWN_NAME,
  .found = "/spec\\.md$",
  .places = { "openspec" },
  .read = read_spec,
};
