/* Kiro's .kiro/specs/NAME/requirements.md has numbered requirements, each with a user story and
 * numbered criteria. */

#include "import/parsing/tdad-import-sections.h"

#define NUMBER_AND_TITLE "(?<id>\\d+(?:\\.\\d+)*[a-z]?)(?![a-z])[*\\s:：.)–—-]*(?<title>.*)"

static const TdadSectionsShape requirements = {
  .id = "kiro",
  .heading = "(?i)^\\W*(?:Requirement|REQ|要件|需求|요구 ?사항|Requisito|Requerimiento|Exigence"
             "|Anforderung|Требование)[ -]?" NUMBER_AND_TITLE,
  .criteria = TDAD_CRITERIA_NUMBERED,
};

/* In Kiro's own folder, a requirement may be called anything before its number. */
static const TdadSectionsShape numbered = {
  .id = "kiro",
  .heading = "^\\W*(?:\\p{L}++[ -]?){0,2}" NUMBER_AND_TITLE,
  .criteria = TDAD_CRITERIA_NUMBERED,
};

static TdadImportOutcome
read_requirements (const TdadImportFile *file, GPtrArray *items, GError **error)
{
  TdadImportOutcome outcome = tdad_import_read_sections (file, &requirements, NULL, items, error);

  return outcome == TDAD_IMPORT_OTHER_FORMAT && strstr (file->path, "/.kiro/") != NULL
                 && g_str_has_suffix (file->path, "/requirements.md")
             ? tdad_import_read_sections (file, &numbered, NULL, items, error)
             : outcome;
}

const TdadImportFormat tdad_import_kiro = {
  .name = "Kiro",
  .named = TDAD_IMPORT_MARKDOWN_NAME,
  /* Spec Kit has a checklist of this name. */
  .found = "(?<!/checklists)/requirements\\.md$",
  .places = { ".kiro/specs" },
  .read = read_requirements,
};
