#pragma once
#include <glib.h>

/* One criterion as the steps of a scenario. It reads Given/When/Then in one sentence, and the EARS
 * notation of Kiro: `WHEN a file is dropped, THE editor SHALL open it`. No word but a keyword is
 * changed. */

/* In the order in which they follow each other. */
typedef enum {
  TDAD_CLAUSE_NONE,
  TDAD_CLAUSE_GIVEN,
  TDAD_CLAUSE_WHEN,
  TDAD_CLAUSE_THEN,
  TDAD_CLAUSE_AND,
  TDAD_CLAUSE_BUT,
} TdadClause;

typedef struct {
  TdadClause clause;
  char *text;
  GString *detail; /* the lines of a list, a table or code that go with it; or NULL */
} TdadImportStep;

/* An array of TdadImportStep. */
GPtrArray *tdad_import_steps_new (void);
void tdad_import_steps_add (GPtrArray *steps, TdadClause clause, const char *text);

/* The clause that @text begins with. */
TdadClause tdad_import_read_clause (const char *text);

/* Adds the steps of @text, which begins with a clause. */
void tdad_import_steps_split (GPtrArray *steps, const char *text);
