#pragma once
#include <json-glib/json-glib.h>

/* What a feature's agents said when they had finished a step, such as what they had to assume.
 * These are their own words, which nobody has checked. A list of notes has the oldest first. */

typedef struct {
  char *step; /* its id */
  char *text;
} TdadNote;

GPtrArray *tdad_notes_new (void);

/* Unless the list has that very note. */
void tdad_notes_add (GPtrArray *notes, const char *step, const char *text);

/* Sets `notes`, as `status --json` prints it. @notes may be NULL. */
void tdad_notes_write (const GPtrArray *notes, JsonObject *object);

/* As the store has them. @stored may be NULL. */
char *tdad_notes_format (const GPtrArray *notes);
GPtrArray *tdad_notes_parse (const char *stored);
