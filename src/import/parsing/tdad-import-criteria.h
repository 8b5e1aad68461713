#pragma once
#include "import/parsing/tdad-markdown.h"
#include "import/tdad-import-items.h"
#include "import/tdad-import-omissions.h"

/* Finding the acceptance criteria in a feature's text, and making them its spec. They are the items
 * below a label such as “Acceptance Criteria”, and the steps below “Scenario: NAME”. */

typedef enum {
  /* Free text. It gives a spec only if each criterion is a scenario, since a spec with some of them
   * would leave the others untested. */
  TDAD_CRITERIA_IF_ALL_SCENARIOS,
  /* Each criterion is a scenario, if need be of one step. So is a Given … Then without a label. */
  TDAD_CRITERIA_LABELLED,
  /* The same; and where there is no label that we know, numbered items are criteria. */
  TDAD_CRITERIA_NUMBERED,
} TdadCriteriaStyle;

/* Sets the spec of @item, if @blocks give one. Returns the TdadBlocks that are not in it, borrowed.
 */
GPtrArray *tdad_import_take_criteria (TdadImportItem *item, GPtrArray *blocks,
                                      TdadCriteriaStyle style, TdadImportOmissions *omissions);

/* Whether @block is a label that criteria or a scenario follow. */
gboolean tdad_import_is_criteria_label (const TdadBlock *block);
