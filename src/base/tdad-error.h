#pragma once
#include <glib.h>

/* TDAD's own errors. Users see a message as it is, so it must name the cause, and the file if
 * there is one. */
#define TDAD_ERROR (tdad_error_quark ())

typedef enum {
  TDAD_ERROR_INVALID,    /* bad usage or a bad file */
  TDAD_ERROR_CANNOT_RUN, /* something that the work needs is missing or broken */
  TDAD_ERROR_NO_SANDBOX, /* the sandbox cannot start, and the user may choose to work without it */
} TdadError;

GQuark tdad_error_quark (void);

/* Both set @error and return FALSE, so that a failure is one statement. */
gboolean tdad_fail_invalid (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
gboolean tdad_fail_cannot_run (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
