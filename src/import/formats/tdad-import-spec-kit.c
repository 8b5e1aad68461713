/* Spec Kit's specs/NNN-name/spec.md has user stories with numbered Given/When/Then lines. */

#include "import/parsing/tdad-import-sections.h"

#define PLAN_NAME "(?i)^Feature Specification: *(.+)"

static const TdadSectionsShape stories = {
  .id = "spec-kit",
  .heading = "(?i)^\\W*(?:User Story|Story|US|用户故事|使用者故事|ユーザーストーリー)[ -]?"
             "(?<id>\\d+(?:\\.\\d+)*[a-z]?|(?<= )(?-i:[A-Z])(?= "
             "?[:：.–—-]))(?![a-z])[*\\s:：.–—-]*(?<title>.*)",
  .name = PLAN_NAME,
  .criteria = TDAD_CRITERIA_LABELLED,
};

/* Its first template had one story, with the scenarios in a section beside it. */
static const TdadSectionsShape one_story = {
  .id = "spec-kit",
  .heading = "(?i)^User Scenarios (&|and) Testing",
  .name = PLAN_NAME,
  .criteria = TDAD_CRITERIA_LABELLED,
};

static TdadImportOutcome
read_spec (const TdadImportFile *file, GPtrArray *items, GError **error)
{
  TdadImportOutcome outcome = tdad_import_read_sections (file, &stories, NULL, items, error);

  return outcome != TDAD_IMPORT_OTHER_FORMAT
             ? outcome
             : tdad_import_read_sections (file, &one_story, NULL, items, error);
}

const TdadImportFormat tdad_import_spec_kit = {
  .name = "Spec Kit",
  .named = TDAD_IMPORT_MARKDOWN_NAME,
  .found = "/spec\\.md$",
  .places = { "specs", ".specify/specs" },
  .read = read_spec,
};
