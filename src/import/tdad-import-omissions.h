#pragma once
#include <glib.h>

/* What an import has read and not made into features, links or scenarios. Each is named to the
 * user, so that no requirement is dropped silently. */
typedef struct TdadImportOmissions TdadImportOmissions;

typedef enum {
  TDAD_OMITTED_FILE,      /* has a plan's name, and no known format */
  TDAD_OMITTED_WITHDRAWN, /* cancelled, removed or archived */
  TDAD_OMITTED_GROUP,     /* has no feature left, and so gets no folder for its text */
  TDAD_OMITTED_OUTSIDER,  /* an issue whose author is no member of the project */
  TDAD_OMITTED_LINK,
  TDAD_OMITTED_SCENARIOS,
  TDAD_OMITTED_SECTION, /* belongs to no single feature */
  TDAD_OMITTED_FIELD,
  TDAD_N_OMISSIONS,
} TdadOmission;

TdadImportOmissions *tdad_import_omissions_new (void);
void tdad_import_omissions_free (TdadImportOmissions *self);

/* A @name that is there already is not added again. */
void tdad_import_omit (TdadImportOmissions *self, TdadOmission kind, const char *name);

/* The sentence that names those of one kind, or NULL if there are none. */
char *tdad_import_omissions_dup_note (const TdadImportOmissions *self, TdadOmission kind);

/* Appends a sentence for each kind to @notes. */
void tdad_import_omissions_explain (const TdadImportOmissions *self, GPtrArray *notes);
