#include "base/tdad-error.h"

G_DEFINE_QUARK (tdad_error, tdad_error)

G_GNUC_PRINTF (3, 0)
static void
fail (GError **error, TdadError code, const char *format, va_list args)
{
  g_propagate_error (error, g_error_new_valist (TDAD_ERROR, code, format, args));
}

gboolean
tdad_fail_invalid (GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  fail (error, TDAD_ERROR_INVALID, format, args);
  va_end (args);
  return FALSE;
}

gboolean
tdad_fail_cannot_run (GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  fail (error, TDAD_ERROR_CANNOT_RUN, format, args);
  va_end (args);
  return FALSE;
}
