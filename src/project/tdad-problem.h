#pragma once
#include <glib.h>

/* Loading a project collects what is wrong with its files in a list of problems, and continues. A
 * caller that needs a file to be right turns its first error into a GError with
 * tdad_problems_check(). */

typedef enum {
  TDAD_SEVERITY_WARNING,
  TDAD_SEVERITY_ERROR, /* part of the project could not be read */
} TdadSeverity;

/* Something wrong in one of the project's files. The message does not repeat the file's name. */
typedef struct {
  TdadSeverity severity;
  char *file;
  char *message;
} TdadProblem;

GPtrArray *tdad_problems_new (void);
GPtrArray *tdad_problems_copy (GPtrArray *problems);
void tdad_problems_add (GPtrArray *problems, TdadSeverity severity, const char *file,
                        const char *format, ...) G_GNUC_PRINTF (4, 5);

/* Adds an error from reading @file, which names that file already. */
void tdad_problems_add_unreadable (GPtrArray *problems, const char *file, const GError *error);

gboolean tdad_problems_have_error (GPtrArray *problems);

/* Fails with the first error, of @file only unless that is NULL. */
gboolean tdad_problems_check (GPtrArray *problems, const char *file, GError **error);
